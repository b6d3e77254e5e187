//! Counts the instructions that a tick of the `crowd-throng` case takes.

use std::fs;

use lba2_sim::{Assets, Player, SceneCase, World};
use testkit::{Game, instructions, measured, vector};

const BUDGET: u64 = 65_000;

fn main() {
    let folder = vector("scenes/crowd-throng");
    let case = SceneCase::parse(&fs::read_to_string(folder.join("case.json")).unwrap()).unwrap();
    let game = Game::open(&vector("game"));
    let (assets, player) = (Assets::new(&game), Player::new(&case).unwrap());
    let play =
        |world: &mut World| (0..case.ticks).for_each(|_| _ = player.step(world, &assets).unwrap());

    let count = instructions(|| {
        // Assets load on first use, so a first run does the loading.
        let mut world = World::new(&assets, player.start()).unwrap();
        play(&mut world.clone());
        measured(&mut || play(&mut world));
    });
    if let Some(count) = count.map(|count| count / u64::from(case.ticks)) {
        println!("crowd-throng: {count} instructions a tick (budget {BUDGET})");
        assert!(count <= BUDGET, "over the budget");
    }
}
