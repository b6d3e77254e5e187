//! `trace`.

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use lba2_content::File;
use lba2_project::file;
use lba2_render::{Frame, Renderer};
use lba2_sim::{Assets, Case, Simulation};

use crate::output;

#[derive(clap::Subcommand)]
pub(crate) enum Command {
    /// Run an effect case, and print the state after each tick as a line of JSON
    Trace {
        /// The case file
        #[arg(value_name = "CASE.json")]
        case: PathBuf,
        /// Write the ticks that the case lists under `frames` to this folder, as frame-NNNN.png
        #[arg(long, value_name = "FOLDER")]
        frames: Option<PathBuf>,
        /// Has no effect: a trace is always JSON
        #[arg(long)]
        json: bool,
    },
}

impl Command {
    pub(super) fn run(self) -> Result<()> {
        let Self::Trace { case, frames, .. } = self;
        trace(&case, frames.as_deref())
    }
}

fn trace(path: &Path, folder: Option<&Path>) -> Result<()> {
    let name = path.display();
    let case = Case::parse(&file::read_text(path)?).with_context(|| name.to_string())?;
    let game = path.with_file_name(&case.game);
    let content = lba2_project::open(&game).with_context(|| format!("{name}: game"))?;
    output::findings(content.findings());
    let assets = Assets::new(content.entries());

    if let Some(folder) = folder {
        ensure!(
            !folder.is_file(),
            "{}: this is a file, and frames need a folder",
            folder.display()
        );
        if case.frames.is_empty() {
            output::status(format_args!("warning: {name} lists no `frames`, so none is written"));
        }
    }
    let renderer = folder.filter(|_| !case.frames.is_empty());
    let renderer = renderer.map(|_| Renderer::load(content.entries(), case.setup.camera));
    let renderer = renderer.transpose().with_context(|| game.display().to_string())?;

    let mut simulation = Simulation::new(&case.setup);
    let (mut out, mut pictures) = (output::stdout(), Vec::new());
    let mut printed = Ok(());
    for tick in 0..case.ticks {
        let fired = case.fired_at(tick);
        simulation.tick(&assets, fired).with_context(|| format!("{name}: tick {tick}"))?;
        // A reader that leaves early, such as `head`, ends the trace but not the frames.
        printed = printed.and_then(|()| writeln!(out, "{}", simulation.trace()));
        match &renderer {
            Some(renderer) if case.frames.contains(&tick) => {
                let mut frame = Frame::new(case.setup.screen, case.background);
                renderer.draw(&mut frame, &simulation, &assets)?;
                let picture = lba2_preview::png(&frame, renderer.palette())?;
                pictures.push(File::new(format!("frame-{tick:04}.png"), picture));
            }
            None if printed.is_err() => break,
            _ => {}
        }
    }
    // Held back until now, so that a run that fails leaves no frames.
    if let Some(folder) = folder.filter(|_| !pictures.is_empty()) {
        file::write_all(folder, &pictures)?;
    }
    Ok(printed.and_then(|()| out.flush())?)
}
