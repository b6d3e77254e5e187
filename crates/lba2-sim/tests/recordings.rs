//! Each recording of a scene is a test. A new one is a new folder under `vectors/`.

mod support;

use std::fs::{self, File};
use std::io;
use std::path::Path;

use flate2::read::GzDecoder;
use lba2_formats::vocabulary::Inputs;
use lba2_formats::{GameVarId, Millis, SceneId};
use lba2_sim::{Assets, Start, World};
use libtest_mimic::{Arguments, Trial};
use serde_json::Value;
use support::{Game, vector};

fn main() {
    let folders =
        ["scenes", "recorded"].into_iter().flat_map(|set| fs::read_dir(vector(set))).flatten();
    let cases =
        folders.map(|entry| entry.unwrap().path()).filter(|path| path.join("case.json").exists());
    let mut trials: Vec<_> = cases
        .map(|folder| {
            Trial::test(folder.file_name().unwrap().to_str().unwrap().to_owned(), move || {
                Ok(replay(&folder)?)
            })
        })
        .collect();
    trials.sort_by_key(|trial| trial.name().to_owned());
    libtest_mimic::run(&Arguments::from_args(), trials).exit();
}

fn replay(folder: &Path) -> Result<(), String> {
    let case: Value = serde_json::from_slice(&fs::read(folder.join("case.json")).unwrap()).unwrap();
    let number = |key: &str| case[key].as_i64().unwrap();
    let mut start = Start::new(SceneId(number("cube") as i16));
    (start.seed, start.tick) = (number("seed") as u32, Millis(number("tick_ms") as i32));
    let variables = case["game_vars"].as_object().into_iter().flatten();
    start.game_vars = variables
        .map(|(id, value)| (GameVarId(id.parse().unwrap()), value.as_i64().unwrap() as i16))
        .collect();
    let keys = |tick: u64| {
        let spans = case["inputs"].as_array().into_iter().flatten();
        let held = spans
            .filter(|span| (span["from"].as_u64()..=span["to"].as_u64()).contains(&Some(tick)));
        let bit = |key: &Value| Inputs::VOCABULARY.value(key.as_str().unwrap()).unwrap() as u32;
        Inputs::from_bits_retain(
            held.flat_map(|span| span["keys"].as_array().unwrap())
                .fold(0, |all, key| all | bit(key)),
        )
    };
    let game = Game::open(&folder.join(case["game"].as_str().unwrap()));
    let assets = Assets::new(&game);
    let recorded =
        io::read_to_string(GzDecoder::new(File::open(folder.join("trace.jsonl.gz")).unwrap()))
            .unwrap();

    let mut world = World::new(&assets, &start).map_err(|error| error.to_string())?;
    let mut before = None;
    for (tick, expected) in (0..).zip(recorded.lines()) {
        if tick > 0 {
            before = Some(world.progress().clone());
            world.tick(&assets, keys(tick)).map_err(|error| format!("tick {tick}: {error}"))?;
        }
        let line = world.trace(before.as_ref()).to_string();
        if line != expected {
            let [ours, theirs] = [&line, expected].map(|line| serde_json::from_str(line).unwrap());
            let mut found = Vec::new();
            differences("", &ours, &theirs, &mut found);
            return Err(format!("tick {tick}: {}", found[..found.len().min(6)].join("; ")));
        }
    }
    Ok(())
}

fn differences(path: &str, ours: &Value, theirs: &Value, found: &mut Vec<String>) {
    match (ours, theirs) {
        _ if ours == theirs => {}
        (Value::Object(a), Value::Object(b)) if a.keys().eq(b.keys()) => {
            a.iter().for_each(|(key, value)| {
                differences(&format!("{path}.{key}"), value, &b[key], found)
            });
        }
        (Value::Array(a), Value::Array(b)) if a.len() == b.len() && a[0].is_object() => {
            (0..a.len()).for_each(|n| differences(&format!("{path}[{n}]"), &a[n], &b[n], found));
        }
        _ => found.push(format!("{path} is {ours}, not {theirs}")),
    }
}
