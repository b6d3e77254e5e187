//! Tests on files that the repository cannot hold: retail saves and another project's archives.
//!
//! `LBA2KIT_EXTERNAL_VECTORS` names a folder with `hqr/` and `saves/`. Without it they are ignored.

use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};
use std::{env, fs};

use lba2_formats::Millis;
use lba2_formats::save::{Dot, Save};
use lba2_hqr::Archive;
use lba2_hqr::lz::Codec;
use lba2_sim::flight::{dot_position, extra_position};
use libtest_mimic::{Arguments, Trial};
use serde_json::{Map, Value};
use sha2::{Digest, Sha256};

/// Checks one file against what an index says of it.
type Check = fn(&Path, &Value);

/// A name, an index of files, and the check for each of those.
const SUITES: &[(&str, &str, Check)] = &[
    ("archive", "hqr/expected.json", archive_lists_as_recorded),
    ("stream", "hqr/streams.json", streams_are_the_smallest),
    ("save", "saves/expected.json", save_shows_as_recorded),
];
const MOTION: &str = "particles_are_where_the_game_had_them";

fn main() -> ExitCode {
    let vectors = env::var_os("LBA2KIT_EXTERNAL_VECTORS").filter(|path| !path.is_empty());
    let mut all = Vec::new();
    if let Some(vectors) = vectors.map(PathBuf::from) {
        for &(suite, index, check) in SUITES {
            all.extend(trials(suite, &vectors.join(index), check));
        }
        all.push(Trial::test(MOTION, move || {
            particles_are_where_the_game_had_them(&vectors.join("saves"));
            Ok(())
        }));
    } else {
        for name in SUITES.iter().map(|suite| suite.0).chain([MOTION]) {
            let needs_vectors = || Err("LBA2KIT_EXTERNAL_VECTORS is not set".into());
            all.push(Trial::test(name, needs_vectors).with_ignored_flag(true));
        }
    }
    libtest_mimic::run(&Arguments::from_args(), all).exit_code()
}

fn trials(suite: &str, index: &Path, check: Check) -> Vec<Trial> {
    let trial = |(name, expected): (String, Value)| {
        let path = index.with_file_name(&name);
        Trial::test(format!("{suite}::{name}"), move || {
            check(&path, &expected);
            Ok(())
        })
    };
    cases(index).into_iter().map(trial).collect()
}

fn cases(index: &Path) -> Map<String, Value> {
    serde_json::from_slice(&read(index)).unwrap()
}

fn read(path: &Path) -> Vec<u8> {
    fs::read(path).unwrap_or_else(|error| panic!("{}: {error}", path.display()))
}

/// Whether a command succeeded, and the JSON that it printed.
fn run(command: [&str; 2], path: &Path) -> (bool, Value) {
    let mut binary = Command::new(env!("CARGO_BIN_EXE_lba2kit"));
    let output = binary.args(command).arg("--json").arg(path).output().unwrap();
    let json = serde_json::from_slice(&output.stdout);
    (output.status.success(), json.unwrap_or_else(|_| panic!("{output:?}")))
}

/// `actual` may have more fields than `expected`, at any level.
fn assert_contains(actual: &Value, expected: &Value, place: &str) {
    match (actual, expected) {
        (Value::Object(_), Value::Object(fields)) => {
            for (name, field) in fields {
                assert_contains(&actual[name], field, &format!("{place}.{name}"));
            }
        }
        (Value::Array(actual), Value::Array(expected)) if actual.len() == expected.len() => {
            for (index, item) in expected.iter().enumerate() {
                assert_contains(&actual[index], item, &format!("{place}[{index}]"));
            }
        }
        _ => assert_eq!(actual, expected, "{place}"),
    }
}

fn archive_lists_as_recorded(path: &Path, expected: &Value) {
    let (succeeded, listing) = run(["hqr", "list"], path);
    assert_eq!(succeeded, expected["error"].is_null());
    if !succeeded {
        return assert!(listing["error"].is_string());
    }
    assert_contains(&listing, expected, "");

    // An edit that is undone makes the writer lay the file out afresh.
    let mut archive = Archive::parse(read(path).into()).unwrap();
    archive.set(archive.len(), Vec::new());
    archive.truncate(archive.len() - 1);
    assert!(archive.to_bytes().unwrap() == read(path));
}

fn streams_are_the_smallest(path: &Path, expected: &Value) {
    let mut content = read(path);
    if path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("lba")) {
        content = Save::read(&content).unwrap().payload.to_bytes().unwrap();
    }
    assert_eq!(hex::encode(Sha256::digest(&content)), expected["sha256"]);
    for (codec, size) in [(Codec::Lzss, "smallest_1"), (Codec::Lzmit, "smallest_2")] {
        let stream = codec.encode(&content);
        assert_eq!(stream.len(), expected[size], "{size}");
        assert!(codec.decode(&stream, content.len()).unwrap() == content);
    }
}

fn save_shows_as_recorded(path: &Path, expected: &Value) {
    let (succeeded, shown) = run(["save", "show"], path);
    assert!(succeeded);
    assert_contains(&shown, expected, "");
    assert_eq!(shown["game_vars"], expected["game_vars"]);
    assert!(Save::read(&read(path)).unwrap().to_bytes().unwrap() == read(path));
}

fn particles_are_where_the_game_had_them(saves: &Path) {
    let (mut flying, mut waiting, mut extras) = (0, 0, 0);
    for name in cases(&saves.join("expected.json")).keys() {
        let context = Save::read(&read(&saves.join(name))).unwrap().payload.context;
        let Millis(now) = context.frame_timer().unwrap();
        let since = |Millis(start)| now.wrapping_sub(start).cast_signed();

        for flow in &context.flows {
            for dot in &flow.dots {
                let age = since(flow.start) - dot.delay.0;
                let expected = if age < 0 {
                    waiting += 1;
                    (Dot::WAITING, flow.origin)
                } else {
                    flying += 1;
                    assert!(flow.bounds.moved(flow.origin).contains(dot.position), "{name}");
                    (Dot::FLYING, dot_position(flow.origin, dot.velocity, dot.weight, Millis(age)))
                };
                assert_eq!((dot.mode, dot.position), expected, "{name}");
            }
        }
        for extra in context.extras.iter().filter(|extra| extra.is_in_free_flight()) {
            extras += 1;
            let age = Millis(since(extra.timer));
            let expected = extra_position(extra.origin, extra.velocity.into(), extra.weight, age);
            assert_eq!(extra.position, expected, "{name}");
        }
    }
    println!("{flying} flying dots, {waiting} waiting dots and {extras} flying extras agree");
    assert!(flying > 0 && waiting > 0 && extras > 0);
}
