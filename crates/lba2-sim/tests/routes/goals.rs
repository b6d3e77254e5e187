//! Goals drawn from the places where the engine's recordings show the hero standing.

use std::fs::{self, File};
use std::io;

use flate2::read::GzDecoder;
use lba2_formats::SceneId;
use lba2_sim::nav::{Goal, Target};
use proptest::test_runner::{RngAlgorithm, TestRng};
use rand::RngExt;
use serde::Deserialize;
use testkit::vector;

/// The recordings in which he has help.
const HELPED: [&str; 9] = [
    "actors-carriers",  // A script puts him on lifts and rafts,
    "actors-wagon",     // in a wagon,
    "hero-falls",       // on towers,
    "hero-cube-change", // or in other scenes.
    "hero-fragments",   // A script lays a bridge,
    "hero-protopack",   // or gives him a pack.
    "coupled-jetpack",
    "actors-melee", // He stands where a guard stood,
    "actors-doors", // or behind a door that needs a key.
];
/// The animations up to this are standing, walking, backing up and turning.
const LAST_ON_HIS_FEET: i32 = 4;

#[derive(Deserialize)]
struct Hero {
    pos: [i32; 3],
    gen_anim: i32,
    life_points: i32,
    carried_by: i32,
}

/// The value that follows a key in a line. Reading no more of it keeps this quick.
fn field<'a, T: Deserialize<'a>>(line: &'a str, key: &str) -> Option<T> {
    T::deserialize(&mut serde_json::Deserializer::from_str(line.split_once(key)?.1)).ok()
}

fn places(trace: &str) -> Vec<Goal> {
    let place = |line: &str| {
        let (hero, scene): (Hero, _) = (field(line, r#""objects":["#)?, field(line, r#""cube":"#)?);
        let stands = hero.gen_anim <= LAST_ON_HIS_FEET && hero.life_points > 0;
        let goal = Goal::new(SceneId(scene), Target::Position(hero.pos.into()));
        (stands && hero.carried_by == -1).then_some(goal)
    };
    let mut found: Vec<_> = trace.lines().skip(2).filter_map(place).collect();
    found.dedup();
    found
}

/// A recording is drawn first and then a place in it, so that long ones do not crowd out the rest.
pub(crate) fn seeded(set: &str, count: usize) -> Vec<Goal> {
    let mut folders: Vec<_> =
        fs::read_dir(vector(set)).unwrap().map(|it| it.unwrap().path()).collect();
    folders.retain(|folder| !HELPED.iter().any(|name| folder.ends_with(name)));
    folders.sort();
    let traces = folders.iter().filter_map(|folder| File::open(folder.join("trace.jsonl.gz")).ok());
    let all = traces.map(|file| places(&io::read_to_string(GzDecoder::new(file)).unwrap()));
    let all: Vec<_> = all.filter(|places| places.len() > 1).collect();
    let mut rng = TestRng::from_seed(RngAlgorithm::ChaCha, &[1; 32]);
    let draw = |_| {
        let places = &all[rng.random_range(0..all.len())];
        places[rng.random_range(0..places.len())]
    };
    (0..count).map(draw).collect()
}
