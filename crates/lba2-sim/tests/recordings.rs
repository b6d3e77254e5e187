//! Each recording of a scene is a test. A new one is a new folder under `vectors/`.

use std::fs::{self, File};
use std::io;
use std::path::Path;

use flate2::read::GzDecoder;
use lba2_sim::{Assets, Difference, Player, SceneCase, World};
use libtest_mimic::{Arguments, Trial};
use testkit::{Game, vector};

/// These need a renderer's depth. They are run, and must fail.
const KNOWN_FAILURES: [&str; 1] = ["decor"];

fn main() {
    let folders = ["scenes", "exterior", "recorded", "buggy"]
        .into_iter()
        .flat_map(|set| fs::read_dir(vector(set)))
        .flatten();
    let cases =
        folders.map(|entry| entry.unwrap().path()).filter(|path| path.join("case.json").exists());
    let mut trials: Vec<_> = cases
        .map(|folder| {
            let name = folder.file_name().unwrap().to_str().unwrap().to_owned();
            let is_known = KNOWN_FAILURES.contains(&&*name);
            Trial::test(name, move || match (replay(&folder), is_known) {
                (Ok(()), true) => Err("this known failure passes now".into()),
                (Err(_), true) => Ok(()),
                (outcome, false) => Ok(outcome?),
            })
        })
        .collect();
    trials.sort_by_key(|trial| trial.name().to_owned());
    libtest_mimic::run(&Arguments::from_args(), trials).exit();
}

fn replay(folder: &Path) -> Result<(), String> {
    let case = SceneCase::parse(&fs::read_to_string(folder.join("case.json")).unwrap()).unwrap();
    let player = Player::new(&case).unwrap();
    let game = Game::open(&folder.join(case.game.as_ref().unwrap()));
    let assets = Assets::new(&game);
    let recorded =
        io::read_to_string(GzDecoder::new(File::open(folder.join("trace.jsonl.gz")).unwrap()))
            .unwrap();

    let mut world = World::new(&assets, player.start()).map_err(|error| error.to_string())?;
    let mut before = None;
    for (tick, expected) in recorded.lines().enumerate() {
        let line = world.trace(before.as_ref()).to_string();
        if line != expected {
            let found = Difference::between(&line, expected).unwrap();
            let found: Vec<_> = found.iter().take(6).map(Difference::to_string).collect();
            return Err(format!("tick {tick}: {}", found.join("; ")));
        }
        before = Some(world.progress().clone());
        player.step(&mut world, &assets).map_err(|error| format!("tick {}: {error}", tick + 1))?;
    }
    assert_eq!(world.ticks() + 1, recorded.lines().count() as u64, "the recording ends early");
    Ok(())
}
