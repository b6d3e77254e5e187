//! Scenes through `unpack`, `build`, `verify`, `fmt`, `diff` and mods.

use lba2_formats::scene::Scene;
use lba2_hqr::{Archive, Bytes};

use crate::sandbox::{Sandbox, vector};

const SCENE_1: &str = "mod/scenes/001.scene";

fn unpacked() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.copy(&vector("game"), "game");
    sandbox.ok(&["unpack", "game", "mod"]);
    sandbox
}

fn entry(sandbox: &Sandbox, game: &str, slot: usize) -> Bytes {
    let archive = Archive::parse(sandbox.read(&format!("{game}/scene.hqr")).into()).unwrap();
    archive.parts(slot)[0].content().unwrap()
}

#[test]
fn the_three_archives_unpack_and_build_to_the_same_files() {
    for path in ["scripts/SCENE.HQR", "game/scene.hqr", "exterior/game/scene.hqr"] {
        let sandbox = Sandbox::new();
        sandbox.write("game/scene.hqr", std::fs::read(vector(path)).unwrap());
        sandbox.ok(&["unpack", "game", "mod"]);
        assert!(sandbox.text("mod/names.toml").contains("[game_var]\nholomap = 0\n"));
        sandbox.ok(&["build", "mod", "-o", "out"]);
        assert!(sandbox.tree("out") == sandbox.tree("game"), "{path}");
    }
}

#[test]
fn verify_and_fmt_agree_with_unpack() {
    let sandbox = unpacked();
    sandbox.ok(&["verify", "game"]);
    let sources = sandbox.tree("mod");
    sandbox.edit(SCENE_1, "      set_angle 3072", "set_angle   3072");
    sandbox.ok(&["fmt", "mod"]);
    assert!(sandbox.tree("mod") == sources);
}

#[test]
fn the_size_entry_rises_with_the_largest_scene_and_never_falls() {
    let sandbox = unpacked();
    let size = |game| u32::from_le_bytes(entry(&sandbox, game, 0)[..].try_into().unwrap()) as usize;
    sandbox.edit(SCENE_1, "stop_life", "nop; stop_life");
    sandbox.ok(&["build", "mod", "-o", "small"]);
    assert_eq!(size("small"), size("game"));

    sandbox.edit(SCENE_1, "nop;", &"set_angle 1\n".repeat(size("game") / 3));
    sandbox.ok(&["build", "mod", "-o", "large"]);
    assert!(size("large") > size("game"));
    assert_eq!(size("large"), entry(&sandbox, "large", 2).len());
}

#[test]
fn a_build_says_when_saves_will_restart_a_scene() {
    let sandbox = unpacked();
    let build = || {
        let outcome = sandbox.run(&["build", "mod", "-o", "out"]);
        assert_eq!(outcome.status, Some(0), "{}", outcome.stderr);
        let checksum = |game| Scene::read(&entry(&sandbox, game, 2)).unwrap().checksum;
        (checksum("out") != checksum("game"), outcome.stderr.contains("restart"))
    };
    sandbox.edit(SCENE_1, "set_angle 3072", "set_angle 1024");
    assert_eq!(build(), (false, false));
    sandbox.edit(SCENE_1, "stop_life", "nop; stop_life");
    assert_eq!(build(), (true, true));
}

#[test]
fn diff_shows_the_statement_that_changed() {
    let sandbox = unpacked();
    sandbox.edit(SCENE_1, "set_angle 3072", "set_angle 1024");
    let diff = sandbox.ok(&["diff", "game", "mod"]);
    assert!(diff.starts_with("~ scene 1\n") && diff.contains("3072 -> 1024"), "{diff}");
    assert_eq!(diff.lines().count(), 2, "{diff}");
}

#[test]
fn mods_of_different_scenes_stack() {
    let sandbox = unpacked();
    let edit = |path| sandbox.edit(path, "behaviour start {", "behaviour start { set_angle 5");
    let original = sandbox.read(SCENE_1);
    edit(SCENE_1);
    sandbox.ok(&["mod", "pack", "mod", "-o", "a"]);
    sandbox.write(SCENE_1, original);
    edit("mod/scenes/023.scene");
    sandbox.ok(&["mod", "pack", "mod", "-o", "b"]);
    edit(SCENE_1);
    sandbox.ok(&["build", "mod", "-o", "both"]);
    sandbox.ok(&["mod", "apply", "game", "a", "b", "-o", "stacked"]);
    assert!(sandbox.tree("stacked") == sandbox.tree("both"));
    assert_ne!(entry(&sandbox, "stacked", 24), entry(&sandbox, "game", 24));
}

#[test]
fn a_mistake_stops_the_build_and_is_shown_at_its_line() {
    let sandbox = unpacked();
    sandbox.edit(SCENE_1, "stop_life", "stop_lief");
    let line = sandbox.text(SCENE_1).lines().position(|line| line.contains("lief")).unwrap() + 1;
    let place = format!("scenes/001.scene:{line}:7");
    sandbox.refused(&["build", "mod", "-o", "out"], &[&place, "`stop_life`"]);
}
