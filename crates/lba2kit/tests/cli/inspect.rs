//! `check`, `diff` and `refs`.

use serde_json::{Value, json};

use crate::project::unpacked;
use crate::sandbox::{Sandbox, vector};

#[test]
fn the_starter_has_no_findings() {
    let sandbox = Sandbox::new();
    sandbox.ok(&["new", "starter"]);
    let report = sandbox.json(&["check", "starter", "--json"]);
    assert_eq!(report["findings"], json!([]));
    assert_eq!(report["budgets"][0]["name"], "explosion");
    assert!(sandbox.ok(&["check", "starter", "--budgets"]).contains("impact 0 explosion"));
}

#[test]
fn an_error_is_shown_at_its_line_and_stops_the_build() {
    let sandbox = unpacked();
    sandbox.write("mod/effects/impacts/042.imp", "flow 65\nthrow_pof 0 500 0 50 30 0\n");
    let outcome = sandbox.run(&["check", "mod", "--json"]);
    let finding = &serde_json::from_str::<Value>(&outcome.stdout).unwrap()["findings"][0];
    assert_eq!(outcome.status, Some(1));
    assert_eq!([&finding["rule"], &finding["severity"]], ["zero-scale", "error"]);
    assert_eq!(finding["location"], "effects/impacts/042.imp:2:25");
    sandbox
        .refused(&["build", "mod", "-o", "out"], &["zero-scale", "042.imp:2:", "divides by zero"]);
}

#[test]
fn a_file_that_cannot_be_parsed_is_a_finding() {
    for (file, target, rule) in [
        ("mod/effects/flows/065.toml", "mod", "invalid-source"),
        ("mod/lba2kit.toml", "mod", "invalid-source"),
        ("game/SAMPLES.HQR", "game", "unreadable-archive"),
    ] {
        let sandbox = unpacked();
        sandbox.write(file, "nonsense");
        let outcome = sandbox.run(&["check", target, "--json"]);
        let report: Value = serde_json::from_str(&outcome.stdout).unwrap();
        let errors: Vec<_> = report["findings"]
            .as_array()
            .unwrap()
            .iter()
            .filter(|f| f["severity"] == "error")
            .collect();
        assert_eq!(outcome.status, Some(1));
        assert!(
            !errors.is_empty() && errors.iter().all(|error| error["rule"] == rule),
            "{errors:?}"
        );
    }
}

#[test]
fn the_recorded_games_have_no_errors() {
    for game in ["effects/games/standard", "effects/games/edge", "game", "exterior/game"] {
        assert!(Sandbox::new().ok(&["check", &vector(game)]).contains("0 errors"), "{game}");
    }
    let case = vector("effects/edge-sounds-persp/case.json");
    assert!(Sandbox::new().ok(&["check", &case]).contains("distant-sound"));
}

#[test]
fn diff_speaks_of_fields_and_commands() {
    let sandbox = unpacked();
    assert_eq!(sandbox.json(&["diff", "game", "mod", "--json"]), json!({"differences": []}));
    sandbox.edit("mod/effects/impacts/000.imp", "volume=116\n", "volume=5\nthrow 1 2 3 4 5 0\n");
    sandbox.edit("mod/effects/impacts/000.imp", "flow=81", "flow=81 flow 12");
    sandbox.edit("mod/effects/flows/065.toml", "speed = 83", "speed = 90");
    sandbox.edit("mod/effects/shapes/001.toml", "[49, 49]", "[49, 50]");
    sandbox.write("mod/effects/impacts/042-new.imp", "");
    let expected = "\
~ impact 0
    command 1 (sample): volume 116 -> 5
  + command 2: throw sprite=1 alpha=2 beta=3 speed=4 weight=5 force=0
  + command 6: flow flow=12
+ impact 42 (new)
~ flow 65
    speed 83 -> 90
~ shape 1
    point 1: y 49 -> 50
";
    assert_eq!(sandbox.ok(&["diff", "game", "mod"]), expected);
    sandbox.ok(&["build", "mod", "-o", "out"]);
    assert_eq!(sandbox.ok(&["diff", "out", "mod"]), "");
    assert!(sandbox.ok(&["diff", "out", "game"]).contains("- impact 42"));
}

#[test]
fn refs_finds_users_in_sources_and_in_archives() {
    let sandbox = unpacked();
    sandbox.write("mod/names.toml", "[flow]\nburst = 81");
    let found = sandbox.json(&["refs", "mod", "burst", "--json"]);
    assert_eq!(found["thing"], "flow 81 (burst)");
    assert_eq!(found["uses"][0]["user"], "impact 0");
    assert!(
        found["uses"][0]["location"].as_str().unwrap().starts_with("effects/impacts/000.imp:4:")
    );
    assert!(
        sandbox.ok(&["refs", "game", "sprite", "10"]).contains("entry 47, impact 0, command 2")
    );
    assert!(sandbox.ok(&["refs", "game", "shape:1"]).contains("engine"));
    assert!(sandbox.ok(&["refs", "game", "body:999"]).contains("does not exist"));
    sandbox.refused(&["refs", "mod", "flow:brust"], &["did you mean `burst`"]);
}
