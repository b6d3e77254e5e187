//! Every scene of the vectors, as text and back.

use std::collections::BTreeSet;

use lba2_lang::scene;
use serde_json::Value;

use crate::{compile, names, read, records};

/// The actors whose Life has an explicit jump, after checking that the text is exact and tidy.
fn explicit_jumps(path: &str) -> BTreeSet<(usize, usize)> {
    let mut jumps = BTreeSet::new();
    let scenes = records(path);
    assert!(!scenes.is_empty());
    for (number, bytes) in scenes {
        let text = scene::decompile(&bytes, &names());
        assert!(compile(&text) == bytes, "scene {number} differs");
        assert!(scene::is_readable(&bytes), "scene {number} is not readable");
        assert!(scene::format(&text).unwrap() == text, "formatting changes scene {number}");
        let (mut actor, mut in_life) = (0, false);
        for line in text.lines() {
            assert!(!line.trim_start().starts_with("raw "), "scene {number} has raw bytes");
            actor += usize::from(line.starts_with("actor "));
            in_life = line == "  life {" || (in_life && line != "  }");
            if in_life && (line.contains("->") || line.trim_start().starts_with("goto ")) {
                jumps.insert((number, actor));
            }
        }
    }
    jumps
}

#[test]
fn only_scripts_with_a_quirk_or_a_rare_opcode_have_explicit_jumps() {
    let expected: Value = serde_json::from_slice(&read("vectors/scripts/expected.json")).unwrap();
    let quirks = expected["quirks"].as_object().unwrap().values().map(|quirk| &quirk["scripts"]);
    let lists = quirks.chain(expected["rare"].as_object().unwrap().values());
    let number = |value: &Value| value.as_u64().unwrap() as usize;
    let odd: BTreeSet<_> = (lists.flat_map(|list| list.as_array().unwrap()))
        .filter(|script| script["script"] == "life")
        .map(|script| (number(&script["scene"]), number(&script["object"])))
        .collect();
    let jumps = explicit_jumps("scripts/SCENE.HQR");
    assert!(!jumps.is_empty());
    assert_eq!(Vec::from_iter(jumps.difference(&odd)), [] as [&(usize, usize); 0]);
}

#[test]
fn of_the_playable_scenes_only_that_of_rare_opcodes_has_explicit_jumps() {
    let jumps = explicit_jumps("game/scene.hqr");
    assert_eq!(BTreeSet::from_iter(jumps.iter().map(|&(scene, _)| scene)), [40].into());
    assert_eq!(explicit_jumps("exterior/game/scene.hqr"), [].into());
}
