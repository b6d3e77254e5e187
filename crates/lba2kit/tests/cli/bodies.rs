//! Bodies.

use lba2_formats::body::Body;
use lba2_formats::{ArchiveName, Entries};
use serde_json::{Value, json};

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
fn a_buffer_may_be_a_file_of_its_own() {
    let sandbox = unpacked();
    std::fs::remove_file(sandbox.path(HERO)).unwrap();
    let length = u32::from_le_bytes(*FROM_BLENDER[12..].first_chunk().unwrap());
    let (document, buffer) = FROM_BLENDER[20..].split_at(length as usize);
    let mut document: Value = serde_json::from_slice(document).unwrap();
    let mut save_with = |name: &str| {
        document["buffers"][0]["uri"] = name.into();
        sandbox.write("mod/bodies/characters/000.gltf", document.to_string());
        sandbox.write(&format!("mod/bodies/characters/{name}"), &buffer[8..]);
    };
    save_with("000.bin");
    sandbox.ok(&["build", "mod", "-o", "out"]);
    assert!(sandbox.tree("out") == sandbox.tree(&vector("game")));
    save_with("000.bin.bak");
    sandbox.refused(&["build", "mod", "-o", "out"], &["000.bin.bak", "backup"]);
}

#[test]
fn a_file_that_is_cut_short_is_refused() {
    let sandbox = unpacked();
    for length in [0, 6, 40, FROM_BLENDER.len() - 8] {
        sandbox.write(HERO, &FROM_BLENDER[..length]);
        sandbox.refused(&["build", "mod", "-o", "out"], &["000.glb", "not a readable glTF"]);
    }
}

fn body(sandbox: &Sandbox, game: &str, archive: &str, slot: usize) -> Body {
    let game = lba2_project::open_game(&sandbox.path(game)).unwrap();
    Body::read(&game.read(&ArchiveName::new(archive).entry(slot)).unwrap().unwrap()).unwrap()
}

/// A project with every kind of body, and the game that it was unpacked from.
fn every_kind() -> Sandbox {
    let sandbox = Sandbox::new();
    for file in ["body.hqr", "objfix.hqr", "ress.hqr", "desert.obl"] {
        sandbox.write(
            &format!("game/{file}"),
            sandbox.read(&vector(&format!("exterior/game/{file}"))),
        );
    }
    sandbox.ok(&["unpack", "game", "mod", "--only", "bodies,islands"]);
    sandbox
}

const ONE_OF_EACH: [(&str, usize); 4] =
    [("body.hqr", 0), ("objfix.hqr", 0), ("ress.hqr", 7), ("desert.obl", 0)];

#[test]
fn decor_agrees_with_the_engine() {
    let sandbox = Sandbox::new();
    let expected: Value =
        serde_json::from_slice(&sandbox.read(&vector("media/expected.json"))).unwrap();
    for (island, facts) in expected["islands"].as_object().unwrap() {
        for (slot, model) in facts["bodies"].as_array().unwrap().iter().enumerate() {
            let Body { points, polygons, lines, spheres, textures, bounds, .. } =
                body(&sandbox, &vector("media/game"), &format!("{island}.obl"), slot);
            let quads = polygons.iter().filter(|polygon| polygon.quad).count();
            let counts = [
                points.len(),
                polygons.len() - quads,
                quads,
                lines.len(),
                spheres.len(),
                textures.len(),
            ];
            assert_eq!(
                counts.map(|n| json!(n)),
                ["points", "triangles", "quads", "lines", "spheres", "texture_windows"]
                    .map(|key| model[key].clone())
            );
            assert_eq!(
                json!([
                    bounds.min.x,
                    bounds.max.x,
                    bounds.min.y,
                    bounds.max.y,
                    bounds.min.z,
                    bounds.max.z
                ]),
                model["bounds"]
            );
        }
    }
}

#[test]
fn every_kind_builds_with_no_base() {
    let sandbox = every_kind();
    sandbox.write("mod/lba2kit.toml", "format = 1");
    sandbox.ok(&["build", "mod", "-o", "out"]);
    for (archive, slot) in ONE_OF_EACH {
        assert_eq!(
            body(&sandbox, "out", archive, slot),
            body(&sandbox, "game", archive, slot),
            "{archive}"
        );
    }
}

#[test]
fn moving_a_point_changes_that_point_alone() {
    let sandbox = every_kind();
    let models = sandbox
        .tree("mod")
        .into_keys()
        .filter(|path| path.ends_with("/000.glb") || path.contains("/interface/"));
    for path in models.map(|path| format!("mod/{path}")) {
        sandbox.write(&path, with_highest_points_raised(sandbox.read(&path)));
    }
    sandbox.ok(&["build", "mod", "-o", "out"]);
    for (archive, slot) in ONE_OF_EACH {
        let [old, new] = ["game", "out"].map(|game| body(&sandbox, game, archive, slot));
        let moves: Vec<_> = old
            .points
            .iter()
            .zip(&new.points)
            .map(|(old, new)| (new.vector() - old.vector()).to_array())
            .collect();
        assert!(
            moves.contains(&[0, 64, 0]) && moves.iter().all(|way| matches!(way, [0, 0 | 64, 0])),
            "{archive}: {moves:?}"
        );
        // The normals of faces that have tilted are made anew, under other numbers.
        let rest = |mut body: Body| {
            body.polygons.iter_mut().for_each(|polygon| polygon.light = 0);
            (body.polygons, body.lines, body.spheres, body.textures)
        };
        assert_eq!(rest(old), rest(new), "{archive}");
    }
    assert_eq!(
        sandbox
            .json(&["diff", "game", "out", "--json"])
            .to_string()
            .matches(r#""change":"changed""#)
            .count(),
        ONE_OF_EACH.len()
    );
}

/// Raises the highest vertices of the first mesh by 64 units.
fn with_highest_points_raised(mut glb: Vec<u8>) -> Vec<u8> {
    let length = u32::from_le_bytes(glb[12..16].try_into().unwrap()) as usize;
    let json: Value = serde_json::from_slice(&glb[20..20 + length]).unwrap();
    let index = |value: &Value| value.as_u64().unwrap() as usize;
    let is_ball = |part: &&Value| {
        json["materials"][index(&part["material"])]["name"].to_string().contains("sphere")
    };
    let primitives =
        json["meshes"][0]["primitives"].as_array().unwrap().iter().filter(|part| !is_ball(part));
    let mut heights = Vec::from_iter(primitives.flat_map(|primitive| {
        let accessor = &json["accessors"][index(&primitive["attributes"]["POSITION"])];
        let start =
            28 + length + index(&json["bufferViews"][index(&accessor["bufferView"])]["byteOffset"]);
        (0..index(&accessor["count"])).map(move |vertex| start + 12 * vertex + 4)
    }));
    let height = |glb: &[u8], at: usize| f32::from_le_bytes(glb[at..at + 4].try_into().unwrap());
    let top = heights.iter().map(|&at| height(&glb, at)).fold(f32::MIN, f32::max);
    heights.retain(|&at| height(&glb, at) == top);
    heights
        .into_iter()
        .for_each(|at| glb[at..at + 4].copy_from_slice(&(top + 64.0 / 1024.0).to_le_bytes()));
    glb
}

#[test]
fn bodies_that_the_engine_cannot_take() {
    let sandbox = Sandbox::new();
    sandbox.write("p/lba2kit.toml", "format = 1");
    let sound = body(&sandbox, &vector("game"), "body.hqr", 0);
    let (mut bony, mut stray) = (sound.clone(), sound);
    bony.bones.resize(31, Default::default());
    stray.polygons[0].points[0] = 9999;
    for (body, rule) in [(bony, "too-many-bones"), (stray, "body-index")] {
        sandbox.write("p/raw/body.hqr/000.bin", body.to_bytes().unwrap());
        sandbox.refused(&["build", "p", "-o", "out"], &[rule]);
    }
}
