use std::fs::{self, File};
use std::io::{self, Cursor};
use std::path::Path;

use flate2::read::GzDecoder;
use serde_json::{Value, json};

use crate::sandbox::{Sandbox, vector};

/// A new recording is a new folder under `vectors/effects`.
#[test]
fn every_recording_of_the_engine_matches() {
    let folders = fs::read_dir(vector("effects")).unwrap().map(|entry| entry.unwrap().path());
    let cases: Vec<_> = folders.filter(|folder| folder.join("case.json").exists()).collect();
    assert!(cases.len() >= 70, "only {} cases were found", cases.len());

    let failure = |folder: &Path| Some(format!("{}: {}", folder.display(), compare(folder).err()?));
    let failures: Vec<_> = cases.iter().filter_map(|folder| failure(folder)).collect();
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

fn compare(folder: &Path) -> Result<(), String> {
    let sandbox = Sandbox::new();
    let case = folder.join("case.json");
    let outcome = sandbox.run(&["trace", case.to_str().unwrap(), "--frames", "out"]);
    if outcome.status != Some(0) {
        return Err(outcome.stderr);
    }
    let expected = recorded_trace(folder);
    if outcome.stdout != expected {
        let same = outcome.stdout.lines().zip(expected.lines()).take_while(|(a, b)| a == b);
        return Err(format!("the trace differs from tick {}", same.count()));
    }
    let mut recorded = sandbox.tree(folder.to_str().unwrap());
    recorded.retain(|name, _| name.ends_with(".png"));
    let drawn = if sandbox.path("out").exists() { sandbox.tree("out") } else { [].into() };
    if !drawn.keys().eq(recorded.keys()) {
        return Err(format!("it drew {:?}, not {:?}", drawn.keys(), recorded.keys()));
    }
    match drawn.iter().find(|(name, file)| picture(file) != picture(&recorded[*name])) {
        Some((name, _)) => Err(format!("{name} differs")),
        None => Ok(()),
    }
}

fn recorded_trace(folder: &Path) -> String {
    io::read_to_string(GzDecoder::new(File::open(folder.join("trace.jsonl.gz")).unwrap())).unwrap()
}

/// The size, the palette and the indexes.
fn picture(file: &[u8]) -> ((u32, u32), Vec<u8>, Vec<u8>) {
    let mut reader = png::Decoder::new(Cursor::new(file)).read_info().unwrap();
    let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
    reader.next_frame(&mut pixels).unwrap();
    (reader.info().size(), reader.info().palette.as_deref().unwrap().to_vec(), pixels)
}

const BLAST: &str = "effects/draw-blast-persp";

/// A sandbox whose `case.json` is a recorded one, changed by `edit`.
fn with_case(edit: impl FnOnce(&mut Value)) -> Sandbox {
    let sandbox = Sandbox::new();
    let mut case: Value =
        serde_json::from_str(&sandbox.text(&vector(&format!("{BLAST}/case.json")))).unwrap();
    case["game"] = vector("effects/games/standard").into();
    edit(&mut case);
    sandbox.write("case.json", format!("{case:#}"));
    sandbox
}

#[test]
fn a_project_runs_as_its_game_does() {
    let sandbox = with_case(|case| case["game"] = "project".into());
    sandbox.ok(&["unpack", &vector("effects/games/standard"), "project"]);
    assert!(sandbox.ok(&["trace", "case.json"]) == recorded_trace(vector(BLAST).as_ref()));
}

#[test]
fn a_versioned_case_saved_on_windows_runs_the_same() {
    let sandbox = with_case(|case| case["version"] = 1.into());
    sandbox
        .write("case.json", format!("\u{feff}{}", sandbox.text("case.json").replace('\n', "\r\n")));
    assert!(
        sandbox.ok(&["trace", "case.json", "--json"]) == recorded_trace(vector(BLAST).as_ref())
    );
}

#[test]
fn a_bad_field_is_named() {
    let impact = |key: &str, value: Value| {
        let mut impact = json!({"at_tick": 0, "impact": 0, "x": 0, "y": 0, "z": 0});
        impact[key] = value;
        json!([impact])
    };
    let camera = json!({"type": "perspective", "target": [0, 0, 0], "alpha": 4096, "beta": 0, "distance": 1});
    let faults: [(&str, Value, &[&str]); 11] = [
        ("version", 2.into(), &["version 1, not 2"]),
        ("tiks", 5.into(), &["unknown field `tiks`", "line"]),
        ("ticks", 1_000_001.into(), &["ticks: 1000001", "1000000"]),
        ("tick_ms", 0.into(), &["tick_ms: 0 is outside 1"]),
        ("rounding", "up".into(), &["rounding", "toward_zero"]),
        ("floor", 100.into(), &["floor", "multiple of 256"]),
        ("camera", camera, &["camera.alpha", "0 to 4095"]),
        ("frames", json!([0, 9999]), &["frames[1]", "9999"]),
        ("impacts", impact("owned", true.into()), &["impacts[0].owned", "`owner`"]),
        ("impacts", impact("x", 0.5.into()), &["impacts[0].x", "line"]),
        ("game", "nowhere".into(), &["game", "nowhere"]),
    ];
    for (field, value, words) in faults {
        let sandbox = with_case(|case| {
            case["owner"] = Value::Null;
            case["impacts"] = json!([]);
            case[field] = value;
        });
        sandbox
            .refused(&["trace", "case.json", "--frames", "out"], &[words, &["case.json"]].concat());
    }
}

#[test]
fn a_file_that_is_no_case_is_refused() {
    let sandbox = with_case(|_| {});
    sandbox.refused(&["trace", "case.json", "--frames", "case.json"], &["case.json", "folder"]);
    sandbox.refused(&["trace", "absent.json"], &["absent.json"]);
    let whole = sandbox.read("case.json");
    for content in [&[][..], &whole[..60], b"[1, 2]", b"\x89PNG"] {
        sandbox.write("case.json", content);
        sandbox.refused(&["trace", "case.json"], &["case.json"]);
    }
}

#[test]
fn a_run_that_fails_names_the_tick_and_writes_no_frame() {
    let sandbox = with_case(|case| {
        case["frames"] = json!([0]);
        case["impacts"] = json!([{"at_tick": 3, "impact": 42, "x": 0, "y": 0, "z": 0}]);
    });
    sandbox
        .refused(&["trace", "case.json", "--frames", "out"], &["tick 3", "impact 42", "holds 42"]);
}

/// `lba2-sim` replays them all; these few go through the command, with their frames.
#[test]
fn scene_recordings_match() {
    for name in ["hero-idle", "hero-fatal-fall", "hero-cube-change", "hero-fragments"] {
        assert_eq!(compare(vector(&format!("scenes/{name}")).as_ref()), Ok(()), "{name}");
    }
}

#[test]
fn the_first_difference_from_another_trace_is_named() {
    let (sandbox, folder) = (Sandbox::new(), vector("scenes/hero-idle"));
    let (case, recorded) = (format!("{folder}/case.json"), recorded_trace(folder.as_ref()));
    let same = sandbox.ok(&["trace", &case, "--against", &format!("{folder}/trace.jsonl.gz")]);
    assert!(same.contains("167 lines"), "{same}");

    let against = ["trace", &case, "--against", "other", "--json"];
    sandbox.write(
        "other",
        format!("\u{feff}{}", recorded.replace('\n', "\r\n\r\n").replace(':', ": ")),
    );
    assert_eq!(sandbox.json(&against)["matches"], true);

    let mut lines: Vec<_> = recorded.lines().map(String::from).collect();
    lines[40] = lines[40].replacen("\"life_points\":200", "\"life_points\":7", 1);
    sandbox.write("other", lines.join("\n"));
    sandbox.refused(&against, &["tick 40", "objects[0].life_points"]);
    assert_eq!(
        sandbox.run(&against[..4]).stdout,
        "tick 40: objects[0].life_points is 200, not 7\n"
    );

    let faults = [
        (lines[..9].join("\n"), "ends before tick 9"),
        (recorded.repeat(2), "goes on to tick 167"),
        ("words".into(), "not JSON"),
    ];
    for (other, words) in faults {
        sandbox.write("other", other);
        sandbox.refused(&against, &["other", words]);
    }
    sandbox.write("other", lines[..9].join("\n"));
    let report: serde_json::Value = sandbox.run(&against).stdout.parse().unwrap();
    assert!(report["matches"] == false && report["tick"] == 9, "{report}");
}

#[test]
fn a_bad_field_of_a_scene_case_is_named() {
    let faults: [(&str, Value, &[&str]); 10] = [
        ("version", 2.into(), &["version 1, not 2"]),
        ("input", json!([]), &["unknown field `input`", "line"]),
        ("cube", Value::Null, &["`cube`", "`save`"]),
        ("cube", 999.into(), &["999"]),
        ("tick_ms", 0.into(), &["tick_ms: 0 is outside 1"]),
        ("frames", json!([6]), &["frames[0]: 6 is outside 1 to 5"]),
        ("game_vars", json!({"256": 1}), &["game_vars", "256"]),
        ("inputs", json!([{"from": 3, "to": 2, "keys": []}]), &["inputs[0].to"]),
        ("inputs", json!([{"from": 1, "to": 2, "keys": ["JUMP"]}]), &["inputs[0].keys", "`JUMP`"]),
        ("items", json!([{"tick": 1, "item": 200}]), &["items[0]", "not an item"]),
    ];
    let sandbox = Sandbox::new();
    for (field, value, words) in faults {
        let mut case = json!({"game": vector("game"), "cube": 1, "ticks": 5});
        case[field] = value;
        sandbox.write("case.json", case.to_string());
        sandbox.refused(&["trace", "case.json"], &[words, &["case.json"]].concat());
    }
}
