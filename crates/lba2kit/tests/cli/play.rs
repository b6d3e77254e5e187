use serde_json::{Value, json};

use crate::sandbox::{Sandbox, vector};

const SCENE: &str = "mod/scenes/001.scene";
const CELLAR: &str = "\
settings { island 0 }
var alarm
hero { position 6144, 512, 21000 }
actor penguin { entity 14 }
actor guard {
  entity 15
  position 6144, 512, 23040
  life { behaviour watch {
    if_once zone_of(hero) == yard {
      say 20
      set_scene_var alarm, 1
      set_game_var gate, 3
      set_track patrol
    }
  } }
  track {
    label 4 patrol:
  }
}
zone scenario yard { from 5000, 0, 21500; to 7000, 2000, 22500; number 2 }
";

/// A project in which the guard speaks and opens the gate once the hero has walked into the yard.
fn project() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.ok(&["unpack", &vector("game"), "mod", "--only", "scenes"]);
    sandbox.write("mod/names.toml", "[game_var]\ngate = 100\n[scene]\ncellar = 1\n");
    sandbox.write(SCENE, CELLAR);
    sandbox
}

fn write_case(sandbox: &Sandbox, name: &str, expect: Value) {
    let inputs = json!([{"from": 1, "to": 60, "keys": ["up"]}]);
    let case = json!({"scene": "cellar", "ticks": 100, "inputs": inputs, "expect": expect});
    sandbox.write(&format!("mod/tests/{name}.json"), case.to_string());
}

#[track_caller]
fn assert_says(text: &str, parts: &[&str]) {
    parts.iter().for_each(|part| assert!(text.contains(part), "`{part}` is not in:\n{text}"));
}

#[test]
fn a_run_is_told_with_names_and_source_lines() {
    let sandbox = project();
    let told = sandbox.ok(&["run", "mod", "cellar", "--ticks", "100", "--keys", "UP:1-60"]);
    let lines = [
        "0  scene 1 (cellar) begins",
        "hero enters zone yard",
        "guard says \"The kettle is on the top shelf.\"  (scenes/001.scene:10:7)",
        "scene_var alarm goes from 0 to 1  (scenes/001.scene:11:7)",
        "game_var gate goes from 0 to 3  (scenes/001.scene:12:7)",
    ];
    assert_says(&told, &lines);
    write_case(&sandbox, "walk", json!([]));
    assert_eq!(sandbox.ok(&["run", "mod/tests/walk.json"]), told);

    let told = sandbox.ok(&["run", "mod/tests/walk.json", "--set", "gate=2", "--json"]);
    let last: Value = told.lines().last().unwrap().parse().unwrap();
    assert_eq!(json!([last["event"], last["var"], last["old"]]), json!(["game_var", 100, 2]));
}

#[test]
fn a_game_is_told_by_actor_and_instruction() {
    let told = Sandbox::new().ok(&["run", &vector("game"), "52", "--ticks", "20"]);
    assert_says(&told, &["actor 2 says \"The kettle", "actor 2, life instruction"]);
}

#[test]
fn an_endless_script_is_stopped_at_its_line() {
    let sandbox = project();
    sandbox.edit(SCENE, "label 4 patrol:", "label 4 patrol: goto patrol");
    let walk = ["run", "mod", "1", "--keys", "up:1-60"];
    sandbox.refused(&walk, &["tick ", "scenes/001.scene:17:", "guard"]);
    assert_says(&sandbox.run(&walk).stdout, &["guard says"]);
    sandbox.refused(&["run", "mod", "celar"], &["did you mean `cellar`"]);
    sandbox.refused(&["run", "mod"], &["which scene"]);
}

#[test]
fn expectations_that_are_met_pass() {
    let sandbox = project();
    let expect = json!([
        {"by": 90, "game_vars": {"gate": {"min": 1}}, "scene_vars": {"alarm": 1}, "zone": "yard"},
        {"at": 1, "game_vars": {"100": 0}, "scene": "cellar", "life": 200},
        {"at": 100, "actor": "Guard", "label": "patrol", "position": [6144, 512, 23000], "within": 40},
        {"actor": "guard", "said": "KETTLE"},
        {"said": 20},
        {"never": true, "actor": "hero", "said": 20},
        {"never": true, "by": 5, "zone": 2},
        {"never": true, "dead": true},
    ]);
    write_case(&sandbox, "gate", expect);
    let fall = json!({"cube": 12, "ticks": 200, "expect": [{"at": 200, "ending": "game_over"}]});
    let mut case: Value =
        sandbox.text(&vector("scenes/hero-fatal-fall/case.json")).parse().unwrap();
    case.as_object_mut().unwrap().extend(fall.as_object().unwrap().clone());
    case["game"] = vector("game").into();
    sandbox.write("mod/tests/fall.JSON", format!("\u{feff}{case:#}").replace('\n', "\r\n"));
    assert_eq!(sandbox.ok(&["test", "mod"]), "ok      tests/fall.JSON\nok      tests/gate.json\n");
    assert_eq!(sandbox.json(&["test", "mod", "gate", "--json"])[0]["expectations"][1]["tick"], 1);
}

#[test]
fn failures_say_what_was_found_and_stop_no_other_case() {
    let sandbox = project();
    sandbox.refused(&["test", "mod"], &["tests", "no case"]);
    write_case(&sandbox, "a", json!([{"actor": "gaurd", "dead": true}]));
    write_case(&sandbox, "b", json!([{"never": true, "said": "no such words"}]));
    write_case(&sandbox, "c", json!([{"by": 5}]));
    let unmet = json!([
        {"by": 5, "game_vars": {"gate": 3}},
        {"description": "the yard stays empty", "never": true, "zone": "yard"},
        {"actor": "guard", "dead": true},
    ]);
    write_case(&sandbox, "d", unmet);
    write_case(&sandbox, "e", json!([]));
    sandbox.refused(&["test", "mod", "--json"], &["4 of 5 cases failed"]);
    let lines = [
        "expect[0]: scene 1 (cellar) has no actor named `gaurd`; did you mean `guard`?",
        "no line of dialogue",
        "it expects nothing",
        "expected  by tick 5: game_var gate is 3\n        found     at tick 5: game_var gate is 0",
        "expected  the yard stays empty",
        ": hero is in zone yard",
        "at tick 100: guard is alive",
        "ok      tests/e.json",
    ];
    assert_says(&sandbox.run(&["test", "mod"]).stdout, &lines);
}

#[test]
fn what_could_never_hold_is_an_error_and_not_a_pass() {
    let sandbox = project();
    write_case(&sandbox, "a", json!([{"never": true, "zone": 3}]));
    write_case(&sandbox, "b", json!([{"never": true, "label": 4}]));
    write_case(&sandbox, "c", json!([{"never": true, "life": {"min": 5, "max": 2}}]));
    write_case(&sandbox, "d", json!([{"actor": "guard", "label": 4}]));
    let lines = ["has no zone 3", "has no label 4", "more than `max`", "ok      tests/d.json"];
    assert_says(&sandbox.run(&["test", "mod"]).stdout, &lines);
    sandbox.refused(&["test", "mod", "gate"], &["no case has `gate`"]);
    sandbox.refused(&["test", "mod/tests/a.json"], &["give the project"]);
    sandbox.refused(&["run", "mod/tests/a.json", "1"], &["its own scene"]);
}
