//! Counts the instructions that simulating and drawing the `play-barrage` case takes.

use std::fs;
use std::hint::black_box;

use lba2_render::{Frame, Renderer};
use lba2_sim::{Assets, Case, Simulation};
use testkit::{Game, instructions, measured, vector};

const BUDGET: u64 = 12_000_000;

fn main() {
    if let Some(count) = instructions(play) {
        println!("play-barrage: {count} instructions (budget {BUDGET})");
        assert!(count <= BUDGET, "over the budget");
    }
}

fn play() {
    let folder = vector("effects/play-barrage");
    let case = Case::parse(&fs::read_to_string(folder.join("case.json")).unwrap()).unwrap();
    let game = Game::open(&folder.join(&case.game));
    let (assets, renderer) =
        (Assets::new(&game), Renderer::load(&game, case.setup.camera).unwrap());

    // Assets load on first use, so a first run that draws nothing does the loading.
    let mut simulation = Simulation::new(&case.setup);
    for tick in 0..case.ticks {
        simulation.tick(&assets, case.fired_at(tick)).unwrap();
    }

    measured(&mut || simulation = Simulation::new(&case.setup));
    for tick in 0..case.ticks {
        let mut frame = Frame::new(case.setup.screen, case.background);
        measured(&mut || {
            simulation.tick(&assets, case.fired_at(tick)).unwrap();
            renderer.draw(&mut frame, &simulation, &assets).unwrap();
        });
        black_box(frame);
    }
}
