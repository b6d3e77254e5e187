//! Bodies.

use crate::sandbox::{Sandbox, vector};

/// The first character of `vectors/game`, imported and exported again by Blender 3.4.
const FROM_BLENDER: &[u8] = include_bytes!("../fixtures/blender-character.glb");
const HERO: &str = "mod/bodies/characters/000.glb";

fn unpacked() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.ok(&["unpack", &vector("game"), "mod", "--only", "characters"]);
    sandbox
}

#[test]
fn a_trip_through_blender_changes_nothing() {
    let sandbox = unpacked();
    sandbox.write(HERO, FROM_BLENDER);
    sandbox.ok(&["build", "mod", "-o", "out"]);
    assert!(sandbox.tree("out") == sandbox.tree(&vector("game")));
}

#[test]
fn a_file_that_is_cut_short_is_refused() {
    let sandbox = unpacked();
    for length in [0, 6, 40, FROM_BLENDER.len() - 8] {
        sandbox.write(HERO, &FROM_BLENDER[..length]);
        sandbox.refused(&["build", "mod", "-o", "out"], &["000.glb", "not a readable glTF"]);
    }
}
