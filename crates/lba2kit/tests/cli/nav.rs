//! `nav`, and the checks that go by its map.

use serde_json::Value;

use crate::sandbox::{Sandbox, vector};

const SCENE: &str = "mod/scenes/001.scene";

/// The plain room of the test game, with more in its scene.
fn project(more: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.ok(&["unpack", &vector("game"), "mod", "--only", "scenes"]);
    sandbox.write(SCENE, sandbox.text(SCENE) + more);
    sandbox
}

fn last_line(sandbox: &Sandbox, case: &str) -> Value {
    serde_json::from_str(sandbox.ok(&["trace", case]).lines().last().unwrap()).unwrap()
}

#[test]
fn a_route_is_a_case_that_goes_on_from_another_and_into_other_scenes() {
    let sandbox = project(
        "point well 6144, 512, 23040
         actor guard { flags hits_actors; entity 15; position 6144, 512, 20480 }
         zone exit hatch { from 5632, 512, 21504; to 6144, 900, 22016; scene 2; arrival 20224, 768, 17408 }",
    );
    let route = |words: &str| {
        let words = format!("nav route mod {words} -o out/way.json --json");
        sandbox.json(&Vec::from_iter(words.split(' ')))
    };
    let first = route("1 --point well");
    assert_eq!(last_line(&sandbox, "out/way.json")["objects"][0]["pos"], first["position"]);
    assert!(
        route("1 --actor Guard --from out/way.json")["ticks"].as_u64() > first["ticks"].as_u64()
    );
    assert_eq!(route("1 --exit hatch")["scene"], 2);
    let far = route("2 --from 1 --to 19000,768,17435 --engine");
    assert_eq!(last_line(&sandbox, "out/way.json")["objects"][0]["pos"], far["position"]);
    assert_eq!(sandbox.json(&["nav", "engine", "out/way.json", "--json"]), far["engine"]);
}

#[test]
fn with_no_route_nothing_is_written_and_the_cause_is_named() {
    let sandbox = project("point well 6144, 512, 23040");
    let game = vector("game");
    let over_water = ["nav", "route", &game, "16", "--to", "9147,256,6284", "-o", "way.json"];
    sandbox.refused(&over_water, &["as far as 8960,256,7424", "water"]);
    sandbox.refused(&["nav", "route", "mod", "1", "--point", "wel", "-o", "way.json"], &["`well`"]);
    assert!(!sandbox.path("way.json").exists());
    assert_eq!(sandbox.run(&["nav", "route", "mod", "1", "-o", "way.json"]).status, Some(2));
}

#[test]
fn a_map_is_a_picture_or_json() {
    let (sandbox, game) = (Sandbox::new(), vector("game"));
    assert!(sandbox.ok(&["nav", "map", &game, "16", "-o", "map.png"]).contains("can reach"));
    assert!(sandbox.read("map.png").starts_with(b"\x89PNG"));
    let map = sandbox.json(&["nav", "map", &game, "16", "-o", "map.json", "--json"]);
    assert_eq!(serde_json::from_slice::<Value>(&sandbox.read("map.json")).unwrap(), map);
    for standing in ["reached", "unreached", "deadly"] {
        assert!(map["spots"].as_array().unwrap().iter().any(|it| it["standing"] == standing));
    }
}

#[test]
fn check_finds_what_is_out_of_reach_or_in_a_wall() {
    let ways = |sandbox: Sandbox| {
        let report: Value =
            serde_json::from_str(&sandbox.run(&["check", "mod", "--json"]).stdout).unwrap();
        let findings = report["findings"].as_array().unwrap().iter();
        let own = findings.filter(|it| it["location"].as_str().unwrap().starts_with("scenes/001"));
        let rules = own.map(|it| it["rule"].as_str().unwrap().to_owned());
        Vec::from_iter(rules.filter(|rule| rule.ends_with("wall") || rule.starts_with("unreach")))
    };
    let near = "zone exit { from 5632, 512, 21504; to 6144, 900, 22016; scene 2; arrival 20224, 768, 17408 }";
    assert_eq!(ways(project(near)), [""; 0]);
    let mut found = ways(project(
        "actor guard { flags hits_scenery; entity 15; position 6144, 0, 20480 }
         zone text { from 100, 512, 100; to 600, 900, 600; text 20 }
         zone exit { from 5632, 512, 21504; to 6144, 900, 22016; scene 2; arrival 20224, 0, 17408 }",
    ));
    found.sort();
    assert_eq!(found, ["actor-in-wall", "arrival-in-wall", "unreachable-zone"]);
}

#[test]
fn a_locked_door_is_named_however_far_it_is_from_the_goal() {
    let sandbox = Sandbox::new();
    sandbox.ok(&["new", "game"]);
    let words = ["nav", "route", "game", "tower", "--exit", "lamp_room", "-o", "way.json"];
    sandbox.refused(&words, &["door is in the way"]);
}
