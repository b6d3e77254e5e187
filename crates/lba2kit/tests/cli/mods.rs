//! `mod pack`, `mod apply`, `mod show` and `prune`.

use serde_json::json;
use sha2::{Digest, Sha256};

use crate::project::unpacked;
use crate::sandbox::Sandbox;

const IMPACT_0: &str = "mod/effects/impacts/000.imp";

/// The first two impacts that play a sound.
fn impacts_with_sound(sandbox: &Sandbox) -> [String; 2] {
    let paths = (0..42).map(|number| format!("mod/effects/impacts/{number:03}.imp"));
    let mut paths = paths.filter(|path| sandbox.text(path).contains("volume="));
    [paths.next().unwrap(), paths.next().unwrap()]
}

fn set_volume(sandbox: &Sandbox, path: &str, volume: u8) {
    let text = sandbox.text(path);
    let old = text.split_whitespace().find(|word| word.starts_with("volume=")).unwrap();
    sandbox.edit(path, old, &format!("volume={volume}"));
}

/// Packs one edit as `file`, and takes the edit back.
fn pack_volume(sandbox: &Sandbox, path: &str, volume: u8, file: &str) {
    let original = sandbox.read(path);
    set_volume(sandbox, path, volume);
    sandbox.ok(&["mod", "pack", "mod", "-o", file]);
    sandbox.write(path, original);
}

#[test]
fn two_small_mods_stack_to_the_same_files_as_one_project() {
    let sandbox = unpacked();
    let [first, second] = impacts_with_sound(&sandbox);
    pack_volume(&sandbox, &first, 5, "a");
    pack_volume(&sandbox, &second, 6, "b");
    pack_volume(&sandbox, &first, 5, "again");
    assert!(sandbox.read("a").len() < 2000 && sandbox.read("b").len() < 2000);
    assert_eq!(sandbox.read("a"), sandbox.read("again"));

    set_volume(&sandbox, &first, 5);
    set_volume(&sandbox, &second, 6);
    sandbox.ok(&["build", "mod", "-o", "both"]);
    sandbox.ok(&["mod", "apply", "game", "a", "b", "-o", "ab"]);
    let mut reversed = sandbox.command(&["mod", "apply", "b", "a", "again", "-o", "ba"]);
    assert!(reversed.env("LBA2_GAME_DIR", "game").output().unwrap().status.success());
    // Another pressing, in which only this mod's record is as in the original.
    sandbox.ok(&["mod", "apply", "game", "a", "-o", "pressing"]);
    sandbox.ok(&["mod", "apply", "pressing", "b", "-o", "in-turn"]);
    assert!(sandbox.tree("both") != sandbox.tree("game"));
    for stacked in ["ab", "ba", "in-turn"] {
        assert!(sandbox.tree(stacked) == sandbox.tree("both"), "{stacked}");
    }
}

#[test]
fn a_conflict_or_another_base_names_both_sides() {
    let sandbox = unpacked();
    pack_volume(&sandbox, IMPACT_0, 5, "soft.lba2mod");
    pack_volume(&sandbox, IMPACT_0, 99, "loud.lba2mod");
    sandbox.refused(
        &["mod", "apply", "game", "soft.lba2mod", "loud.lba2mod", "-o", "out"],
        &["soft.lba2mod changes impact 0, and loud.lba2mod changes impact 0 differently"],
    );
    sandbox.ok(&["mod", "apply", "game", "soft.lba2mod", "-o", "other"]);
    sandbox.refused(
        &["mod", "apply", "other", "loud.lba2mod", "-o", "out"],
        &["loud.lba2mod changes impact 0", "another version", "RESS.HQR entry 47"],
    );
}

#[test]
fn damaged_newer_and_escaping_mods_are_refused() {
    let sandbox = unpacked();
    pack_volume(&sandbox, IMPACT_0, 5, "good");
    let good = sandbox.read("good");
    let changed = |at: usize, byte: u8| [&good[..at], &[byte], &good[at + 1..]].concat();

    let body = b"\0\0\0\x01\0\0\x0b../ress.hqr\0\0\0\0\0\0";
    let stored_block = [1, body.len() as u8, 0, !(body.len() as u8), 0xff];
    let mut escaping = [&good[..12], &stored_block, body].concat();
    escaping.extend(Sha256::digest(&escaping));

    for (bytes, cause) in [
        (changed(20, !good[20]), "damaged"),
        (good[..30].to_vec(), "cut short"),
        (changed(8, 2), "format version 2"),
        (escaping, "`../ress.hqr`, a path outside"),
        (b"PK".to_vec(), "not a mod"),
    ] {
        sandbox.write("bad.lba2mod", bytes);
        let words = ["bad.lba2mod", cause];
        sandbox.refused(&["mod", "apply", "game", "good", "bad.lba2mod", "-o", "out"], &words);
        sandbox.refused(&["mod", "show", "bad.lba2mod"], &words);
    }
}

#[test]
fn show_lists_the_author_and_the_changes() {
    let sandbox = unpacked();
    assert!(sandbox.run(&["mod", "pack", "mod", "-o", "m"]).stderr.contains("the mod is empty"));
    assert_eq!(sandbox.ok(&["mod", "show", "m"]), "changes  nothing\n");

    sandbox.edit("mod/lba2kit.toml", "# name = \"Bigger", "name = \"\\u001b[2JBigger");
    sandbox.edit("mod/lba2kit.toml", "# remove", "remove = [\"impact 41\"] #");
    std::fs::remove_file(sandbox.path("mod/effects/impacts/041.imp")).unwrap();
    sandbox.write("mod/effects/impacts/043.imp", "flow 1");
    pack_volume(&sandbox, IMPACT_0, 5, "m");
    assert_eq!(
        sandbox.ok(&["mod", "show", "m"]),
        "name     \u{fffd}[2JBigger bangs\nchanges  impact 0\nremoves  impact 41\nadds     impact 43\n"
    );
    let shown = sandbox.json(&["mod", "show", "m", "--json"]);
    assert_eq!(shown["changes"][2], json!({"record": "impact 43", "action": "add"}));
}

#[test]
fn pack_and_prune_need_a_sound_project_with_a_base() {
    let sandbox = unpacked();
    sandbox.refused(&["mod", "pack", "mod", "-o", "game/RESS.HQR"], &["the output is an input"]);
    sandbox.write(IMPACT_0, "nonsense");
    sandbox.ok(&["new", "whole", "--template", "effects"]);
    for (dir, cause) in [("mod", "000.imp"), ("whole", "no base")] {
        sandbox.refused(&["mod", "pack", dir, "-o", "m"], &[cause]);
        sandbox.refused(&["prune", dir], &[cause]);
    }
}

#[test]
fn prune_keeps_changes_names_and_comments() {
    let sandbox = unpacked();
    for (old, new) in [("flows/001", "flows/001-sparks"), ("shapes/002", "shapes/002-star")] {
        let [old, new] = [old, new].map(|stem| sandbox.path(&format!("mod/effects/{stem}.toml")));
        std::fs::rename(old, new).unwrap();
    }
    sandbox.write("mod/names.toml", "\u{feff}# Mine\r\n[Flows]\r\ndust = 2 # grey\r\n# End\r\n");
    sandbox.write(IMPACT_0, "flow sparks");
    let commented = "mod/effects/impacts/001.imp";
    sandbox.write(commented, sandbox.text(commented) + "; the barrel\n");
    sandbox.ok(&["build", "mod", "-o", "before"]);

    let whole = sandbox.tree("mod");
    let plan = sandbox.json(&["prune", "mod", "--dry-run", "--json"]);
    assert!(sandbox.tree("mod") == whole);
    assert_eq!(sandbox.json(&["prune", "mod", "--json"]), plan);
    assert_eq!(plan["kept"][0]["path"], "effects/impacts/001.imp");
    let is_source = |path: &String| path.contains('/') && !path.starts_with('.');
    let left = || Vec::from_iter(sandbox.tree("mod").into_keys().filter(is_source));
    assert_eq!(left(), ["effects/impacts/000.imp", "effects/impacts/001.imp"]);
    assert_eq!(
        sandbox.text("mod/names.toml").replace("\r\n", "|"),
        "# Mine|[Flows]|dust = 2 # grey|sparks = 1|# End||[shape]|star = 2|"
    );

    sandbox.ok(&["prune", "mod", "--force"]);
    assert_eq!(left(), ["effects/impacts/000.imp"]);
    sandbox.ok(&["build", "mod", "-o", "after"]);
    assert!(sandbox.tree("after") == sandbox.tree("before"));
}

#[test]
fn a_crash_stops_a_mod_unless_its_author_allowed_it() {
    let sandbox = unpacked();
    sandbox.write(IMPACT_0, "flow 200");
    let checked = sandbox.run(&["check", "mod", "--json"]).stdout;
    let checked: serde_json::Value = serde_json::from_str(&checked).unwrap();
    let rule = checked["findings"][0]["rule"].as_str().unwrap();
    sandbox.refused(&["mod", "pack", "mod", "-o", "m"], &[rule]);

    sandbox.edit("mod/lba2kit.toml", "# remove", &format!("allow = [\"{rule}\"] #"));
    sandbox.ok(&["mod", "pack", "mod", "-o", "m"]);
    assert!(sandbox.ok(&["mod", "show", "m"]).contains(&format!("{rule} in impact 0")));
    sandbox.ok(&["mod", "apply", "game", "m", "-o", "out"]);
}

#[test]
fn mods_that_are_sound_apart_are_checked_together() {
    let sandbox = unpacked();
    sandbox.write("mod/effects/flows/096.toml", sandbox.read("mod/effects/flows/000.toml"));
    sandbox.ok(&["build", "mod", "-o", "larger"]);
    sandbox.ok(&["unpack", "larger", "user"]);
    sandbox.ok(&["prune", "user"]);
    sandbox.copy("user", "remover");
    sandbox.write("user/effects/impacts/000.imp", "flow 96");
    sandbox.edit("remover/lba2kit.toml", "# remove", "remove = [\"flow 96\"] #");
    sandbox.ok(&["mod", "pack", "user", "-o", "a"]);
    sandbox.ok(&["mod", "pack", "remover", "-o", "b"]);
    sandbox.refused(&["mod", "apply", "larger", "a", "b", "-o", "out"], &["impact 0", "flow 96"]);
}
