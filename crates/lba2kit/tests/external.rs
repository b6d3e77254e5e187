//! Tests on files that the repository cannot hold: retail saves and another project's archives.
//!
//! `LBA2KIT_EXTERNAL_VECTORS` names a folder with `hqr/` and `saves/`. Without it they are ignored.

use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};
use std::{env, fs};

use lba2_formats::save::Save;
use lba2_hqr::Archive;
use lba2_hqr::lz::Codec;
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

fn main() -> ExitCode {
    let vectors = env::var_os("LBA2KIT_EXTERNAL_VECTORS").filter(|path| !path.is_empty());
    let trials = SUITES.iter().flat_map(|&(suite, index, check)| match &vectors {
        Some(vectors) => trials(suite, &Path::new(vectors).join(index), check),
        None => {
            let needs_vectors = || Err("LBA2KIT_EXTERNAL_VECTORS is not set".into());
            vec![Trial::test(suite, needs_vectors).with_ignored_flag(true)]
        }
    });
    libtest_mimic::run(&Arguments::from_args(), trials.collect()).exit_code()
}

fn trials(suite: &str, index: &Path, check: Check) -> Vec<Trial> {
    let cases: Map<String, Value> = serde_json::from_slice(&read(index)).unwrap();
    let trial = |(name, expected): (String, Value)| {
        let path: PathBuf = index.with_file_name(&name);
        Trial::test(format!("{suite}::{name}"), move || {
            check(&path, &expected);
            Ok(())
        })
    };
    cases.into_iter().map(trial).collect()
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
