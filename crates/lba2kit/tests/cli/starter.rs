//! The game that `new` writes, and its effects template.

use serde_json::{Value, json};

use crate::sandbox::Sandbox;

fn game() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.ok(&["new", "game"]);
    sandbox
}

fn lines(text: &str) -> Vec<Value> {
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn trace(sandbox: &Sandbox, case: &Value) -> Vec<Value> {
    sandbox.write("game/case.json", case.to_string());
    lines(&sandbox.ok(&["trace", "game/case.json"]))
}

#[test]
fn its_cases_pass_and_the_engine_can_take_the_walkthrough() {
    let sandbox = game();
    assert!(sandbox.ok(&["test", "game"]).contains("tests/walkthrough.json"));
    let case: Value = serde_json::from_str(&sandbox.text("game/tests/walkthrough.json")).unwrap();
    assert!(case["inputs"].as_array().unwrap().len() <= 250);
    assert_eq!((case.get("answers"), case.get("items")), (None, None));
}

#[test]
fn the_first_tick_of_the_title_changes_no_state() {
    let ticks = trace(&game(), &json!({"scene": "title", "ticks": 1}));
    assert_eq!((&ticks[1]["game_vars"], &ticks[1]["cube_vars"]), (&json!({}), &json!({})));
    for field in ["cube", "hero", "rng"] {
        assert_eq!(ticks[0].get(field).unwrap(), &ticks[1][field], "{field}");
    }
}

#[test]
fn the_cottage_is_quiet_at_first_and_the_hero_can_walk() {
    let sandbox = game();
    // Built once, it is quicker to load again and again.
    sandbox.ok(&["build", "game", "-o", "out"]);
    for keys in ["up:1-200", "down:1-200", "left:1-50,up:51-200", "right:1-50,up:51-200"] {
        let run = ["run", "out", "1", "--ticks", "200", "--keys", keys, "--json"];
        let events = lines(&sandbox.ok(&run));
        let is_quiet = |event: &Value| event["event"] == "zone" && event["scene"] == 1;
        assert!(events[1..].iter().all(is_quiet), "{keys}: {events:?}");
    }
    let inputs = json!([{"from": 1, "to": 20, "keys": ["up"]}]);
    let case = json!({"game": "../out", "scene": 1, "ticks": 20, "inputs": inputs});
    let ticks = trace(&sandbox, &case);
    assert_ne!(ticks[0]["objects"][0]["pos"], ticks[20]["objects"][0]["pos"]);
}

#[test]
fn the_effects_template_is_a_part_of_the_game_that_builds_alone() {
    let sandbox = game();
    sandbox.ok(&["new", "effects", "--template", "effects"]);
    assert_eq!(sandbox.json(&["build", "effects", "-o", "out", "--json"])["findings"], json!([]));
    let (whole, mut part) = (sandbox.tree("game"), sandbox.tree("effects"));
    part.retain(|path, content| whole.get(path) != Some(content) && !path.starts_with('.'));
    assert_eq!(Vec::from_iter(part.into_keys()), ["lba2kit.toml"]);
}
