//! Seeded goals where the recordings show the hero standing: how many routes arrive, and what the
//! search costs against playing its route.

#[path = "../tests/routes/goals.rs"]
mod goals;

use std::time::Instant;

use lba2_sim::{Assets, Start, World};
use testkit::{Game, vector};

const BUDGET: f64 = 200.0;
const ROUNDS: usize = 3;

fn seconds<T>(job: impl Fn() -> T) -> f64 {
    let once = |_| {
        let start = Instant::now();
        std::hint::black_box(job());
        start.elapsed().as_secs_f64()
    };
    (0..ROUNDS).map(once).fold(f64::MAX, f64::min)
}

fn main() {
    let game = Game::open(&vector("game"));
    let (assets, goals, mut ratios) =
        (Assets::new(&game), goals::seeded("scenes", 200), Vec::new());
    for &goal in &goals {
        let world = World::new(&assets, &Start::new(goal.scene)).unwrap();
        let Ok(route) = world.route(&assets, goal) else { continue };
        let play = || {
            let mut world = world.clone();
            route.keys.iter().for_each(|&keys| _ = world.tick(&assets, keys).unwrap());
            world
        };
        ratios.push(seconds(|| world.route(&assets, goal)) / seconds(play));
    }
    ratios.sort_by(f64::total_cmp);
    let (median, worst) = (ratios[ratios.len() / 2], ratios[ratios.len() - 1]);
    println!("{} of {} routes arrive", ratios.len(), goals.len());
    println!(
        "a search takes {median:.1} times its route (budget {BUDGET}), and at worst {worst:.0}"
    );
    assert!(median <= BUDGET, "over the budget");
}
