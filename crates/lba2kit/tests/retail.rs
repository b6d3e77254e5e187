//! Tests on a whole game, which the repository cannot hold.
//!
//! `LBA2_GAME_DIR` names its folder or disc image. Without it they are ignored. Nothing is written
//! there, and each test goes through everything before it fails.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};
use std::{env, fs};

use lba2_content::Comparison;
use lba2_formats::offset_table::OffsetTable;
use lba2_formats::{ArchiveName, Entries, EntryId};
use lba2_project::{GAME_DIR_VARIABLE, open_game};
use libtest_mimic::{Arguments, Failed, Trial};
use serde_json::{Value, json};
use tempfile::TempDir;

type Test = fn(&Path) -> Result<(), Failed>;

const TESTS: &[(&str, Test)] = &[
    ("the_game_rebuilds_identically", the_game_rebuilds_identically),
    ("the_published_figures_agree", the_published_figures_agree),
    ("no_error_stops_a_build", no_error_stops_a_build),
    ("every_scene_plays", every_scene_plays),
    ("every_impact_previews", every_impact_previews),
];

fn main() -> ExitCode {
    let game = env::var_os(GAME_DIR_VARIABLE).filter(|path| !path.is_empty()).map(PathBuf::from);
    let trial = |&(name, test): &(&str, Test)| match game.clone() {
        Some(game) => Trial::test(name, move || test(&game)),
        None => {
            Trial::test(name, || Err("LBA2_GAME_DIR is not set".into())).with_ignored_flag(true)
        }
    };
    libtest_mimic::run(&Arguments::from_args(), TESTS.iter().map(trial).collect()).exit_code()
}

/// What a command printed, or why it failed.
fn run(arguments: &[&dyn AsRef<OsStr>]) -> Result<Vec<u8>, String> {
    let output = Command::new(env!("CARGO_BIN_EXE_lba2kit")).args(arguments).output().unwrap();
    if output.status.success() {
        return Ok(output.stdout);
    }
    Err(String::from_utf8_lossy(&output.stderr).into())
}

/// Tries each of `numbers`, and fails with every failure.
fn each(
    noun: &str,
    numbers: Vec<usize>,
    attempt: impl Fn(String) -> Result<Vec<u8>, String>,
) -> Result<(), Failed> {
    assert!(!numbers.is_empty(), "the game has no {noun}");
    let failure = |n: usize| Some(format!("{noun} {n}: {}", attempt(n.to_string()).err()?));
    none_of(numbers.into_iter().filter_map(failure).collect())
}

fn none_of(failures: Vec<String>) -> Result<(), Failed> {
    if failures.is_empty() { Ok(()) } else { Err(failures.join("\n").into()) }
}

fn the_game_rebuilds_identically(game: &Path) -> Result<(), Failed> {
    let verified: Value = serde_json::from_slice(&run(&[&"verify", &game, &"--json"])?)?;
    assert_eq!(verified["identical"], true);
    Ok(())
}

fn the_published_figures_agree(game: &Path) -> Result<(), Failed> {
    let comparison = Comparison::of(&open_game(game)?);
    if !comparison.is_retail {
        return Err("this is not a retail game".into());
    }
    let differing = comparison.figures.iter().filter(|figure| !figure.agrees);
    none_of(differing.map(|figure| format!("{figure:?}")).collect())
}

/// An untouched project changes nothing, and the game's own faults do not stop an edit.
fn no_error_stops_a_build(game: &Path) -> Result<(), Failed> {
    let scratch = TempDir::new()?;
    let (project, out) = (scratch.path().join("project"), scratch.path().join("out"));
    run(&[&"unpack", &game, &project])?;
    let build = || -> Result<Value, Failed> {
        let built = run(&[&"build", &project, &"-o", &out, &"--json"])?;
        Ok(serde_json::from_slice::<Value>(&built)?["changes"].take())
    };
    assert_eq!(build()?, json!([]));
    fs::write(project.join("effects/impacts/000.imp"), "flow flow=0\nflow flow=0\n")?;
    assert_eq!(build()?, json!(["impact 0"]));
    Ok(())
}

fn every_scene_plays(game: &Path) -> Result<(), Failed> {
    let entries = open_game(game)?;
    let exists = |slot: &usize| entries.read(&ArchiveName::SCENE.entry(*slot)) != Ok(None);
    let slots = (1..entries.slot_count(&ArchiveName::SCENE)).filter(exists);
    let scenes = slots.map(|slot| slot - 1).collect();
    each("scene", scenes, |scene| run(&[&"run", &game, &scene, &"--ticks", &"100"]))
}

fn every_impact_previews(game: &Path) -> Result<(), Failed> {
    let impacts = open_game(game)?.read(&EntryId::IMPACTS)?.unwrap_or_default();
    let scratch = TempDir::new()?;
    let sheet = scratch.path().join("sheet.png");
    each("impact", (0..OffsetTable::read(&impacts)?.items().len()).collect(), |impact| {
        run(&[&"preview", &game, &impact, &"-o", &sheet, &"--frames", &"4"])
    })
}
