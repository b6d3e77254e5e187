//! Counts the instructions that simulating and drawing the `play-barrage` case takes.
//!
//! It runs itself under callgrind, which must be installed, and counts only inside [`measured`].

use std::collections::HashMap;
use std::error::Error;
use std::hint::black_box;
use std::path::Path;
use std::process::Command;
use std::{env, fs};

use bytes::Bytes;
use lba2_formats::{ArchiveName, Entries, EntryError, EntryId};
use lba2_hqr::Archive;
use lba2_render::{Frame, Renderer};
use lba2_sim::{Assets, Case, Simulation};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

const CASE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../vectors/effects/play-barrage");
const REPORT: &str = concat!(env!("CARGO_TARGET_TMPDIR"), "/barrage.callgrind");
const BUDGET: u64 = 12_000_000;

fn main() -> Result<()> {
    // Only `cargo bench` passes this. The run under callgrind does not, nor does `cargo test`.
    if !env::args().any(|argument| argument == "--bench") {
        return play();
    }
    let status = Command::new("valgrind")
        .args(["--quiet", "--tool=callgrind", "--toggle-collect=barrage::measured"])
        .arg(format!("--callgrind-out-file={REPORT}"))
        .arg(env::current_exe()?)
        .status()
        .map_err(|error| format!("cannot run valgrind: {error}"))?;
    let report = fs::read_to_string(REPORT)?;
    let total = report.lines().find_map(|line| line.strip_prefix("totals: "));
    let count: u64 = total.filter(|_| status.success()).ok_or("the run failed")?.parse()?;
    println!("play-barrage: {count} instructions (budget {BUDGET})");
    if (1..=BUDGET).contains(&count) { Ok(()) } else { Err("outside the budget".into()) }
}

#[inline(never)]
fn measured(work: &mut dyn FnMut()) {
    work();
    black_box(());
}

fn play() -> Result<()> {
    let case = Case::parse(&fs::read_to_string(Path::new(CASE).join("case.json"))?)?;
    let game = Game::open(&Path::new(CASE).join(&case.game))?;
    let (assets, renderer) = (Assets::new(&game), Renderer::load(&game, case.setup.camera)?);

    // Assets load on first use, so a first run that draws nothing does the loading.
    let mut simulation = Simulation::new(&case.setup);
    for tick in 0..case.ticks {
        simulation.tick(&assets, case.fired_at(tick))?;
    }

    measured(&mut || simulation = Simulation::new(&case.setup));
    for tick in 0..case.ticks {
        let mut frame = Frame::new(case.setup.screen, case.background);
        measured(&mut || {
            simulation.tick(&assets, case.fired_at(tick)).unwrap();
            renderer.draw(&mut frame, &simulation, &assets).unwrap();
        });
        black_box(frame);
    }
    Ok(())
}

struct Game(HashMap<ArchiveName, Archive>);

impl Game {
    fn open(folder: &Path) -> Result<Self> {
        let archive = |name: &str| {
            Ok((ArchiveName::new(name), Archive::parse(fs::read(folder.join(name))?.into())?))
        };
        let names = ["RESS.HQR", "SPRIRAW.HQR", "OBJFIX.HQR", "SAMPLES.HQR"];
        names.into_iter().map(archive).collect::<Result<_>>().map(Self)
    }
}

impl Entries for Game {
    fn slot_count(&self, archive: &ArchiveName) -> usize {
        self.0[archive].len()
    }

    fn read(&self, entry: &EntryId) -> std::result::Result<Option<Bytes>, EntryError> {
        let content = self.0[&entry.archive].parts(entry.slot).first().map(|part| part.content());
        content.transpose().map_err(|cause| EntryError::new(entry, cause))
    }
}
