//! Each recording of a scene is a test, of its trace and of its pictures. A new one is a new folder
//! under `vectors/`.

use std::fs::{self, File};
use std::io::{self, BufReader};
use std::path::Path;

use flate2::read::GzDecoder;
use lba2_formats::Colour;
use lba2_render::{Frame, SceneRenderer};
use lba2_sim::{Difference, Player, SceneCase, World};
use libtest_mimic::{Arguments, Failed, Trial};
use testkit::{Game, vector};

const SETS: &[&str] = &["scenes", "exterior", "recorded", "buggy", "outdoors"];
/// These are run, and must fail.
const KNOWN_FAILURES: &[&str] = &["buggy-trees"];

fn main() {
    let folders = SETS.iter().flat_map(|set| fs::read_dir(vector(set))).flatten();
    let cases =
        folders.map(|entry| entry.unwrap().path()).filter(|path| path.join("case.json").exists());
    let mut trials: Vec<_> = cases
        .map(|folder| {
            let name = folder.file_name().unwrap().to_str().unwrap().to_owned();
            let is_known = KNOWN_FAILURES.contains(&&*name);
            Trial::test(name, move || match (replay(&folder), is_known) {
                (Ok(()), true) => Err("this known failure passes now".into()),
                (Err(_), true) => Ok(()),
                (outcome, false) => outcome,
            })
        })
        .collect();
    trials.sort_by_key(|trial| trial.name().to_owned());
    libtest_mimic::run(&Arguments::from_args(), trials).exit();
}

fn replay(folder: &Path) -> Result<(), Failed> {
    let case = SceneCase::parse(&fs::read_to_string(folder.join("case.json"))?)?;
    let (player, game) =
        (Player::new(&case)?, Game::open(&folder.join(case.game.as_ref().unwrap())));
    let (assets, mut renderer) = (lba2_render::assets(&game), SceneRenderer::new(&game)?);
    let recorded = io::read_to_string(GzDecoder::new(File::open(folder.join("trace.jsonl.gz"))?))?;

    let mut world = World::new(&assets, player.start())?;
    let (mut before, mut frame) = (None, Frame::new(world.view().screen(), Colour(0)));
    for (tick, expected) in (0..).zip(recorded.lines()) {
        let line = world.trace(before.as_ref()).to_string();
        if line != expected {
            let found = Difference::between(&line, expected).unwrap();
            let found: Vec<_> = found.iter().take(6).map(Difference::to_string).collect();
            return Err(format!("tick {tick}: {}", found.join("; ")).into());
        }
        // The tick before is drawn too, so that a background that is kept too long would show.
        if case.frames.contains(&tick) || case.frames.contains(&(tick + 1)) {
            renderer.draw(&mut frame, &world, &assets)?;
        }
        if case.frames.contains(&tick) {
            compare(&frame, &renderer, &folder.join(format!("frame-{tick:04}.png")))?;
        }
        before = Some(world.progress().clone());
        player.step(&mut world, &assets).map_err(|error| format!("tick {}: {error}", tick + 1))?;
    }
    assert_eq!(world.ticks() + 1, recorded.lines().count() as u64, "the recording ends early");
    assert!(
        case.frames.iter().all(|&tick| u64::from(tick) <= world.ticks()),
        "a frame is too late"
    );
    Ok(())
}

fn compare(frame: &Frame, renderer: &SceneRenderer, path: &Path) -> Result<(), Failed> {
    let mut reader = png::Decoder::new(BufReader::new(File::open(path)?)).read_info()?;
    let (mut recorded, name) = (vec![0; frame.pixels().len()], path.display());
    reader.next_frame(&mut recorded)?;

    let wrong: Vec<_> =
        (0..recorded.len()).filter(|&at| recorded[at] != frame.pixels()[at]).collect();
    if let Some(first) = wrong.first() {
        let width = frame.screen().width() as usize;
        let (count, x, y) = (wrong.len(), first % width, first / width);
        return Err(format!("{name}: {count} pixels differ, from ({x}, {y})").into());
    }
    if reader.info().palette.as_deref() != Some(renderer.palette().0.as_flattened()) {
        return Err(format!("{name}: the palette differs").into());
    }
    Ok(())
}
