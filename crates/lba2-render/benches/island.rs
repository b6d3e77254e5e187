//! Counts the instructions that drawing one frame of an island from nothing takes.

use std::fs;
use std::hint::black_box;

use lba2_formats::Colour;
use lba2_render::{Frame, SceneRenderer};
use lba2_sim::{Player, SceneCase, World};
use testkit::{Game, instructions, measured, vector};

/// What the reference engine takes to draw the same scenery, without its actors.
const BUDGET: u64 = 36_800_000;

fn main() {
    if let Some(count) = instructions(draw) {
        println!("track: {count} instructions (budget {BUDGET})");
        assert!(count <= BUDGET, "over the budget");
    }
}

fn draw() {
    let folder = vector("exterior/track");
    let case = SceneCase::parse(&fs::read_to_string(folder.join("case.json")).unwrap()).unwrap();
    let (player, game) = (Player::new(&case).unwrap(), Game::open(&folder.join("../game")));
    let (assets, mut renderer) = (lba2_render::assets(&game), SceneRenderer::new(&game).unwrap());
    let mut world = World::new(&assets, player.start()).unwrap();
    for _ in 0..case.frames[0] {
        player.step(&mut world, &assets).unwrap();
    }

    // Assets load on first use, so another renderer does the loading.
    let mut frame = Frame::new(world.view().screen(), Colour(0));
    renderer.clone().draw(&mut frame, &world, &assets).unwrap();
    measured(&mut || renderer.draw(&mut frame, &world, &assets).unwrap());
    black_box(frame);
}
