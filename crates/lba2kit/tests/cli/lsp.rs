//! The language server, over its real protocol.

mod editor;
mod protocol;
mod questions;

use serde_json::{Value, json};

use self::editor::Editor;
use crate::sandbox::{Sandbox, vector};

const SCENE: &str = "my modé/scenes/000.scene";
const IMPACT: &str = "my modé/effects/impacts/001-bang.imp";
const NAMES: &str = "my modé/names.toml";

/// Its names are not ASCII, so that such text comes before the cursor on its own line.
const SCENE_TEXT: &str = "\u{feff}# 🙂\r
var été\r
point ẘell 1, 2, 3\r
zone scenario yard { number 1 }\r
hero { }\r
actor penguin { }\r
actor guard {\r
  life {\r
    behaviour start { set_scene_var été, 1; set_track patrol; set_behaviour watch }\r
    behaviour watch {\r
      if scene_var(été) == 1 and zone_of(guard) == yard { play_sample boom; say 42 }\r
      impact_at_point ẘell, bang; set_game_var 120, 1\r
    }\r
  }\r
  track { label 0 patrol: go_to ẘell; wait_seconds 1; goto patrol }\r
}\r
";
const IMPACT_TEXT: &str =
    "; 🙂\nsample sample=𝒆cho pitch=4096 spread=0 volume=9 sample boom 4096 0 127\n";

fn project() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("my modé/lba2kit.toml", "format = 1\n");
    sandbox.write(NAMES, "\u{feff}[sample]\n\"𝒆cho\" = 1\nboom = 2\n");
    sandbox.write(SCENE, SCENE_TEXT);
    sandbox.write(IMPACT, IMPACT_TEXT);
    sandbox
}

fn any(_: &Value) -> bool {
    true
}

fn is_invalid(news: &Value) -> bool {
    news.to_string().contains("invalid-source")
}

#[track_caller]
fn has(found: &[String], start: &str) {
    assert!(found.iter().any(|it| it.starts_with(start)), "no `{start}` in {found:#?}");
}

#[test]
fn errors_and_broken_rules_show_as_they_are_typed() {
    let sandbox = project();
    for encodings in [json!(["utf-16"]), json!(["utf-16", "utf-8"])] {
        let mut editor =
            Editor::with(&sandbox, json!({ "general": { "positionEncodings": encodings } }));
        assert_eq!(editor.in_utf8, encodings[1] == "utf-8");
        editor.open(SCENE);
        let found = editor.diagnostics(SCENE, any);
        assert!(!found.concat().contains("invalid-source"), "{found:?}");
        editor.replace(SCENE, "bang;", "🙂; nop; set_track patrl;");
        let found = editor.diagnostics(SCENE, any);
        has(&found, "invalid-source 🙂: expected");
        has(&found, "invalid-source patrl: there is no label `patrl`");
        editor.replace(SCENE, "🙂; nop; set_track patrl;", "7;");
        let found = editor.diagnostics(SCENE, |it| !is_invalid(it));
        has(&found, "missing-impact impact_at_point ẘell, 7: there is no impact 7\nin the engine");
        editor.close(SCENE);
        editor.diagnostics(SCENE, |it| it["diagnostics"] == json!([]));
    }
}

#[test]
fn open_files_follow_a_name_that_changes_elsewhere() {
    let sandbox = project();
    let mut editor = Editor::new(&sandbox);
    [SCENE, IMPACT, NAMES].into_iter().for_each(|path| editor.open(path));
    editor.replace(NAMES, "boom", "thud");
    has(&editor.diagnostics(SCENE, is_invalid), "invalid-source boom: no sample is named");
    has(&editor.diagnostics(IMPACT, is_invalid), "invalid-source boom");
    editor.close(NAMES);
    editor.diagnostics(SCENE, |it| !is_invalid(it));
    editor.close(IMPACT);
    std::fs::remove_file(sandbox.path(IMPACT)).unwrap();
    has(&editor.diagnostics(SCENE, is_invalid), "invalid-source bang: no impact is named");
}

#[test]
fn each_file_has_the_names_of_its_own_project_or_none() {
    let sandbox = project();
    sandbox.write("other/lba2kit.toml", "format = 1\n");
    let mut editor = Editor::new(&sandbox);
    editor.open(IMPACT);
    let elsewhere =
        ["other/effects/impacts/000.imp", "loose.IMP", "file:///c%3A/a.imp", "untitled:Untitled-1"];
    for path in elsewhere {
        editor.open_as(path, "lba2impact", IMPACT_TEXT);
        has(&editor.diagnostics(path, any), "invalid-source boom");
    }
    editor.diagnostics(IMPACT, |it| !is_invalid(it));
}

#[test]
fn a_project_whose_base_is_missing_keeps_its_names_and_recovers() {
    let sandbox = project();
    sandbox.write("my modé/lba2kit.toml", "format = 1\n[base]\n");
    let mut editor = Editor::new(&sandbox);
    editor.open(IMPACT);
    editor.replace(IMPACT, "127", "300");
    let found = editor.diagnostics(IMPACT, is_invalid);
    assert!(found.len() == 2 && found[1].contains("needs a base game"), "{found:?}");
    sandbox.write("my modé/base.local", vector("game"));
    has(
        &editor.diagnostics(IMPACT, |it| !it.to_string().contains("unchecked")),
        "invalid-source 300",
    );
}
