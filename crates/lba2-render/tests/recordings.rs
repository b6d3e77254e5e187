//! Each recording of a scene that has pictures is a test.

use std::fs::{self, File};
use std::io::BufReader;
use std::path::{Path, PathBuf};

use lba2_formats::Colour;
use lba2_render::{Frame, SceneRenderer};
use lba2_sim::{Assets, Player, SceneCase, World};
use libtest_mimic::{Arguments, Failed, Trial};
use testkit::{Game, vector};

fn main() {
    let folders =
        ["scenes", "recorded"].into_iter().flat_map(|set| fs::read_dir(vector(set))).flatten();
    let trial = |folder: PathBuf| {
        let case = SceneCase::parse(&fs::read_to_string(folder.join("case.json")).ok()?).unwrap();
        let name = folder.file_name()?.to_str()?.to_owned();
        (!case.frames.is_empty()).then(|| Trial::test(name, move || replay(&folder, &case)))
    };
    let mut trials: Vec<_> = folders.filter_map(|entry| trial(entry.unwrap().path())).collect();
    trials.sort_by_key(|trial| trial.name().to_owned());
    libtest_mimic::run(&Arguments::from_args(), trials).exit();
}

fn replay(folder: &Path, case: &SceneCase) -> Result<(), Failed> {
    let (player, game) =
        (Player::new(case)?, Game::open(&folder.join(case.game.as_ref().unwrap())));
    let assets = Assets::new(&game);
    let (mut world, mut renderer) =
        (World::new(&assets, player.start())?, SceneRenderer::new(&game)?);
    let mut frame = Frame::new(world.view().screen(), Colour(0));
    for &tick in &case.frames {
        // The tick before is drawn too, so that a background that is kept too long would show.
        for _ in world.ticks()..tick.into() {
            if world.ticks() + 1 == u64::from(tick) {
                renderer.draw(&mut frame, &world, &assets)?;
            }
            player.step(&mut world, &assets)?;
        }
        renderer.draw(&mut frame, &world, &assets)?;
        let file = File::open(folder.join(format!("frame-{tick:04}.png")))?;
        let mut reader = png::Decoder::new(BufReader::new(file)).read_info()?;
        let mut recorded = vec![0; frame.pixels().len()];
        reader.next_frame(&mut recorded)?;

        let wrong: Vec<_> =
            (0..recorded.len()).filter(|&at| recorded[at] != frame.pixels()[at]).collect();
        if let Some(first) = wrong.first() {
            let width = frame.screen().width() as usize;
            let (count, x, y) = (wrong.len(), first % width, first / width);
            return Err(format!("tick {tick}: {count} pixels differ, from ({x}, {y})").into());
        }
        if reader.info().palette.as_deref() != Some(renderer.palette().0.as_flattened()) {
            return Err(format!("tick {tick}: the palette differs").into());
        }
    }
    Ok(())
}
