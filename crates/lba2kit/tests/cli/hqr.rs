use lba2_hqr::lz::Codec;
use serde_json::{Value, json};
use sha2::{Digest, Sha256};

use crate::sandbox::{Sandbox, vector};

fn expected(sandbox: &Sandbox, path: &str) -> serde_json::Map<String, Value> {
    serde_json::from_slice(&sandbox.read(&vector(path))).unwrap()
}

fn slots(sandbox: &Sandbox, path: &str) -> Value {
    sandbox.json(&["hqr", "list", "--json", path])["slots"].take()
}

fn extract(sandbox: &Sandbox, path: &str, slot: &str, part: &str) -> Vec<u8> {
    sandbox.ok(&["hqr", "extract", path, slot, "--part", part, "-o", "out/content"]);
    sandbox.read("out/content")
}

#[test]
fn edge_cases_list_as_recorded() {
    let sandbox = Sandbox::new();
    for (name, expected) in expected(&sandbox, "hqr/edge/expected.json") {
        let path = vector(&format!("hqr/edge/{name}"));
        assert_eq!(sandbox.json(&["hqr", "list", "--json", &path]), expected, "{name}");
    }
}

#[test]
fn another_tools_archive_extracts_as_recorded() {
    let (sandbox, path) = (Sandbox::new(), vector("hqr/PACKED.HQR"));
    let listed = slots(&sandbox, &path);
    let expected = expected(&sandbox, "hqr/expected.json");
    for (index, slot) in expected["PACKED.HQR"]["slots"].as_array().unwrap().iter().enumerate() {
        for field in ["kind", "target", "method", "size", "stored_size", "sha256"] {
            assert_eq!(listed[index][field], slot[field], "slot {index}: {field}");
        }
        let Some(hidden) = slot["hidden"].as_array() else { continue };
        for (part, entry) in [slot].into_iter().chain(hidden).enumerate() {
            let content = extract(&sandbox, &path, &index.to_string(), &part.to_string());
            assert_eq!(hex::encode(Sha256::digest(content)), entry["sha256"]);
        }
    }
}

#[test]
fn streams_have_the_smallest_recorded_sizes() {
    let sandbox = Sandbox::new();
    for (name, expected) in expected(&sandbox, "hqr/streams.json") {
        let content = sandbox.read(&vector(&format!("hqr/{name}")));
        assert_eq!(Codec::Lzss.encode(&content).len(), expected["smallest_1"], "{name}");
        assert_eq!(Codec::Lzmit.encode(&content).len(), expected["smallest_2"], "{name}");
    }
}

#[test]
fn the_games_that_the_engine_played_break_no_rule() {
    let sandbox = Sandbox::new();
    for game in ["game", "exterior/game"].map(vector) {
        let is_archive = |name: &String| [".hqr", ".ile", ".obl"].iter().any(|e| name.ends_with(e));
        for name in sandbox.tree(&game).into_keys().filter(is_archive) {
            let outcome = sandbox.run(&["hqr", "list", &format!("{game}/{name}")]);
            assert_eq!((outcome.status, &*outcome.stderr), (Some(0), ""));
        }
    }
}

#[test]
fn the_list_for_people_shows_repeats_hidden_parts_and_hazards() {
    let sandbox = Sandbox::new();
    let table = " slot  method        size      stored
    0  stored           4           4
    1  stored           3           3
       stored           6           6  hidden part 1
    2  stored           4           4  repeats slot 0
    3  stored           5           5
";
    assert_eq!(sandbox.ok(&["hqr", "list", &vector("hqr/edge/hidden-before-repeat.hqr")]), table);
    let warning = sandbox.run(&["hqr", "list", &vector("hqr/edge/margin-513.hqr")]).stderr;
    assert!(warning.contains("slot 0: decoding in place needs a margin of 513"), "{warning}");
}

#[test]
fn pack_stores_what_is_unsafe_or_no_smaller() {
    let sandbox = Sandbox::new();
    sandbox.write("noisy", extract(&sandbox, &vector("hqr/edge/noisy-tail-1.hqr"), "0", "0"));
    sandbox.write("zeros", [0; 256]);
    sandbox.write("short", "abc");
    sandbox.write("empty", "");
    let inputs = ["zeros", "zeros", "noisy", "short", "empty"];
    for (name, first) in [("new/a.hqr", 2), ("new/A.ILE", 0)] {
        sandbox.ok(&[&["hqr", "pack", name, "--method", "2"], &inputs[..]].concat());
        let slots = slots(&sandbox, name);
        for (slot, (input, method)) in inputs.iter().zip([first, 2, 0, 0, 0]).enumerate() {
            assert_eq!(slots[slot]["method"], method, "{name} {slot}");
            assert_eq!(extract(&sandbox, name, &slot.to_string(), "0"), sandbox.read(input));
        }
    }
}

#[test]
fn replace_changes_one_part_and_nothing_else() {
    let (sandbox, path) = (Sandbox::new(), vector("hqr/edge/hidden-before-repeat.hqr"));
    sandbox.write("new", "other");
    sandbox.write("old", extract(&sandbox, &path, "1", "0"));
    sandbox.ok(&["hqr", "replace", &path, "1", "new", "-o", "a.hqr"]);
    assert_eq!(extract(&sandbox, "a.hqr", "1", "0"), b"other");
    sandbox.ok(&["hqr", "replace", "a.hqr", "1", "old", "-o", "b.hqr"]);
    assert_eq!(sandbox.read("b.hqr"), sandbox.read(&path));
}

#[test]
fn the_same_content_keeps_its_stream() {
    let (sandbox, path) = (Sandbox::new(), vector("hqr/edge/every-match.hqr"));
    sandbox.write("same", extract(&sandbox, &path, "1", "0"));
    sandbox.ok(&["hqr", "replace", &path, "1", "same", "-o", "a.hqr"]);
    assert_eq!(sandbox.read("a.hqr"), sandbox.read(&path));
}

#[test]
fn replace_keeps_voice_chains_sound() {
    let sandbox = Sandbox::new();
    sandbox.write("line.wav", "RIFF....WAVE");
    let mut from = vector("hqr/edge/chain.vox");
    for (slot, part) in [("1", "1"), ("1", "2"), ("1", "3"), ("3", "0"), ("0", "0")] {
        let to = format!("{slot}-{part}.vox");
        sandbox.ok(&["hqr", "replace", &from, slot, "line.wav", "--part", part, "-o", &to]);
        assert_eq!(sandbox.json(&["hqr", "list", "--json", &to])["problems"], json!([]));
        assert_eq!(extract(&sandbox, &to, slot, part), b"RIFF....WAVE");
        from = to;
    }
    sandbox.write("raw.hqr", sandbox.read(&from));
    let flags = ["0", "1", "2", "3"].map(|part| extract(&sandbox, "raw.hqr", "1", part)[0]);
    assert_eq!(flags, [1, 1, 1, 0]);
}

#[test]
fn replace_raises_the_size_of_the_largest_scene() {
    let sandbox = Sandbox::new();
    sandbox.write("scene", vec![0; 90_000]);
    sandbox.ok(&["hqr", "replace", &vector("game/scene.hqr"), "1", "scene", "-o", "new.hqr"]);
    assert_eq!(extract(&sandbox, "new.hqr", "0", "0"), 90_000u32.to_le_bytes());
}

#[test]
fn the_table_grows_only_when_asked() {
    let (sandbox, path) = (Sandbox::new(), vector("hqr/edge/out-of-order.hqr"));
    sandbox.write("new", "new");
    sandbox.refused(&["hqr", "replace", &path, "3", "new", "-o", "a.hqr"], &["the last is 2"]);
    sandbox.ok(&["hqr", "replace", &path, "4", "new", "-o", "a.hqr", "--grow"]);
    assert_eq!(slots(&sandbox, "a.hqr")[3]["kind"], "blank");
    assert_eq!(extract(&sandbox, "a.hqr", "4", "0"), b"new");
    sandbox.refused(&["hqr", "replace", &path, "511", "new", "-o", "a.vox", "--grow"], &["511"]);
}

#[test]
fn cut_empty_and_foreign_files_are_refused() {
    let sandbox = Sandbox::new();
    let whole = sandbox.read(&vector("hqr/PACKED.HQR"));
    sandbox.write("out", "precious");
    sandbox.write("in", "content");
    let cases: [(&[u8], _); 5] = [
        (&whole[..whole.len() - 1], "cut short"),
        (&whole[..whole.len() / 2], "cut short"),
        (b"", "empty"),
        (b"\x89PNG\r\n\x1a\n and so on", "not an HQR archive"),
        (&[0; 64], "not an HQR archive"),
    ];
    for (content, cause) in cases {
        sandbox.write("bad.hqr", content);
        let words = ["bad.hqr", cause];
        sandbox.refused(&["hqr", "list", "bad.hqr"], &words);
        sandbox.refused(&["hqr", "extract", "bad.hqr", "0", "-o", "out"], &words);
        sandbox.refused(&["hqr", "replace", "bad.hqr", "0", "in", "-o", "out"], &words);
    }
    sandbox.refused(&["hqr", "pack", "out", "in", "missing/in"], &["missing/in"]);
}

#[test]
fn an_entry_that_cannot_be_read_is_named() {
    let sandbox = Sandbox::new();
    let extract = |name: &str, slot, cause| {
        let path = vector(&format!("hqr/edge/{name}"));
        sandbox.refused(&["hqr", "extract", &path, slot, "-o", "out"], &[name, slot, cause]);
    };
    extract("before-start.hqr", "0", "reaches before");
    extract("truncated-stream.hqr", "0", "too short");
    extract("chain.vox", "2", "blank");
    extract("chain.vox", "4", "the last is 3");
    sandbox.write("a.hqr", [8, 0, 0, 0, 18, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 7, 0]);
    sandbox.refused(&["hqr", "list", "a.hqr"], &["a.hqr: slot 0", "method 7"]);
}

#[test]
fn an_output_that_is_an_input_is_refused() {
    let sandbox = Sandbox::new();
    sandbox.write("in", "content");
    sandbox.ok(&["hqr", "pack", "a.hqr", "in"]);
    let words = ["the output is the input"];
    sandbox.refused(&["hqr", "extract", "a.hqr", "0", "-o", "./a.hqr"], &words);
    sandbox.refused(&["hqr", "replace", "a.hqr", "0", "in", "-o", "a.hqr"], &words);
    sandbox.refused(&["hqr", "replace", "a.hqr", "0", "in", "-o", "in"], &words);
    sandbox.refused(&["hqr", "pack", "a.hqr", "in", "a.hqr"], &words);
}
