//! Heights and solid points, against what the engine's own functions give for `vectors/media`.

use std::fs;

use lba2_formats::Vec3;
use lba2_formats::island::{Half, IslandFiles};
use lba2_sim::{Assets, Obstacle, Terrain};
use serde::Deserialize;
use serde_json::Value;
use sha2::{Digest, Sha256};
use testkit::{Game, vector};

#[derive(Deserialize)]
struct Expected {
    map_x: usize,
    map_y: usize,
    ground: Vec<[i32; 8]>,
    solid: Vec<[i32; 4]>,
    ground_lattice_sha256: String,
}

/// Each cube, with every game variable at 0.
fn cubes() -> Vec<(Terrain, Expected)> {
    let text = fs::read_to_string(vector("media/expected.json")).unwrap();
    let all: Value = serde_json::from_str(&text).unwrap();
    let game = Game::open(&vector("media/game"));
    let (assets, mut cubes) = (Assets::new(&game), Vec::new());
    for (stem, island) in all["islands"].as_object().unwrap() {
        let files = *IslandFiles::ALL.iter().find(|it| it.stem.eq_ignore_ascii_case(stem)).unwrap();
        for expected in Vec::<Expected>::deserialize(&island["cubes"]).unwrap() {
            let id = assets.island_map(files).unwrap().cube(expected.map_x, expected.map_y);
            let cube = assets.cube(files, id.unwrap()).unwrap().clone();
            cubes.push((Terrain::new(cube, |_| false), expected));
        }
    }
    assert_eq!(cubes.len(), 5);
    cubes
}

#[test]
fn the_ground_is_the_engines() {
    for (terrain, expected) in cubes() {
        for row @ [x, z, height, ..] in expected.ground {
            let at = Vec3::new(x, height, z);
            let found = [
                x,
                z,
                terrain.height(at, false),
                terrain.bed(at),
                terrain.height(at, true),
                (terrain.half(at) == Half::East).into(),
                terrain.is_blocked(at).into(),
                u8::from(terrain.footing(at)).into(),
            ];
            assert_eq!(found, row);
        }
    }
}

#[test]
fn solid_points_are_the_engines() {
    for (terrain, expected) in cubes() {
        for [x, y, z, class] in expected.solid {
            let found = match terrain.obstacle(Vec3::new(x, y, z), false) {
                None => 0,
                Some(Obstacle::Decor(_) | Obstacle::Cliff) => 1,
                Some(Obstacle::Ground) => 3,
            };
            assert_eq!(found, class, "at {x}, {y}, {z}");
        }
    }
}

#[test]
fn heights_all_over_a_cube_are_the_engines() {
    let across = || (0..32768).step_by(101);
    for (terrain, expected) in cubes() {
        let points = across().flat_map(|z| across().map(move |x| Vec3::new(x, 0, z)));
        let heights: Vec<_> =
            points.flat_map(|at| terrain.height(at, false).to_le_bytes()).collect();
        assert_eq!(format!("{:x}", Sha256::digest(heights)), expected.ground_lattice_sha256);
    }
}
