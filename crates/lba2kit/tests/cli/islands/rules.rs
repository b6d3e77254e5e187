//! Each of the engine's limits on islands raises its rule.

use super::{DEEP_GREY, GREY, NEW, built, encode, new_island};
use crate::sandbox::Sandbox;

fn report(sandbox: &Sandbox, path: &str) -> String {
    let outcome = sandbox.run(&["check", path]);
    outcome.stdout + &outcome.stderr
}

fn decor(keys: &str) -> String {
    format!("[[decor]]\nmodel = 0\nposition = [0, 0]\nbox = {{ min = [1, 1, 1], {keys}\n")
}

#[test]
fn limits_in_sources() {
    let map = |count: usize| {
        let place = |n| format!("{{ cube = {}, x = {}, y = {} }},", n + 1, n % 16, n / 16);
        format!("map = [{}]", String::from_iter((0..count).map(place)))
    };
    let plain = decor("max = [1, 1, 1] }");
    for (file, [good, bad], rule) in [
        ("island.toml", [1, 2].map(map), "missing-cube"),
        ("island.toml", [20, 21].map(map), "too-many-cubes"),
        ("cubes/01.toml", [200, 201].map(|count| plain.repeat(count)), "too-much-decor"),
        ("cubes/01.toml", [plain.clone() + "unused = true", plain.clone()], "missing-decor-model"),
        ("cubes/01.toml", [255, 256].map(|n| format!("{plain}hidden_by = {n}")), "decor-variable"),
        ("cubes/01.toml", [plain.clone(), decor("max = [1, 0, 1] }")], "decor-box"),
        ("cubes/01.toml", [47_999, 48_000].map(|n| format!("fog_start = {n}")), "fog-range"),
        (
            "cubes/01.toml",
            [57_568, 57_569].map(|n| format!("animated_tiles = [0, -1, 0, {n}]")),
            "animated-tile",
        ),
        (
            "cubes/01.uv.toml",
            ["[[0, 0], [0, 1], [1, 1]]", ""].map(|lines| format!("corners = [{lines}]")),
            "missing-texture-coordinates",
        ),
    ] {
        let sandbox = new_island();
        sandbox.write(&format!("{NEW}/cubes/01.uv.png"), encode([64; 2], GREY, &[0; 64 * 64]));
        for (content, raised) in [(good, false), (bad, true)] {
            sandbox.write(&format!("{NEW}/{file}"), content);
            let report = report(&sandbox, "p");
            assert_eq!(report.contains(&format!("[{rule}]")), raised, "{rule}:\n{report}");
        }
    }
}

#[test]
fn edges_that_differ_are_noted() {
    let sandbox = new_island();
    let flat = encode([65; 2], DEEP_GREY, &[0; 2 * 65 * 65]);
    sandbox.write(&format!("{NEW}/cubes/02.height.png"), flat);
    for (x, raised) in [(2, false), (4, true)] {
        let map = format!("map = [{{ cube = 1, x = 3, y = 4 }}, {{ cube = 2, x = {x}, y = 4 }}]");
        sandbox.write(&format!("{NEW}/island.toml"), map);
        assert_eq!(report(&sandbox, "p").contains("differ in 65 heights"), raised);
    }
}

#[test]
fn entries_of_the_wrong_size_are_raised() {
    let counting_one = [&[0; 8][..], &[1], &[0; 31]].concat();
    for (slot, content, rule) in [
        (1, vec![0; 9], "island-entry-size"),
        (3, counting_one, "island-entry-size"),
        (7, vec![0; 8449], "island-entry-size"),
        (6, vec![0; 13], "island-excess-bytes"),
    ] {
        let sandbox = new_island();
        let mut entries = built(&sandbox, "ILOTCX.ILE");
        entries[slot] = content;
        sandbox.write("q/lba2kit.toml", "format = 1");
        for (slot, entry) in entries.iter().enumerate().filter(|(_, entry)| !entry.is_empty()) {
            sandbox.write(&format!("q/raw/ilotcx.ile/{slot:03}.bin"), entry);
        }
        assert!(report(&sandbox, "q").contains(rule), "entry {slot}");
    }
}
