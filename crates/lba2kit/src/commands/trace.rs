//! `trace`.

mod against;

use std::fmt::Display;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use lba2_content::File;
use lba2_formats::Colour;
use lba2_project::{CaseFile, file};
use lba2_render::{Frame, Renderer, SceneRenderer};
use lba2_sim::{Assets, Case, SceneCase, Screen, Simulation};

use self::against::Comparison;
use crate::{case_file, output};

#[derive(clap::Subcommand)]
pub(crate) enum Command {
    /// Run a scene case or an effect case, and print the state after each tick as a line of JSON
    Trace {
        /// The case file
        #[arg(value_name = "CASE.json")]
        case: PathBuf,
        /// Write the ticks that the case lists under `frames` to this folder, as frame-NNNN.png
        #[arg(long, value_name = "FOLDER")]
        frames: Option<PathBuf>,
        /// Print the first tick and fields that differ from this trace, which may be gzipped
        #[arg(long, value_name = "FILE")]
        against: Option<PathBuf>,
        /// Print the result of --against as JSON. A trace is always JSON
        #[arg(long)]
        json: bool,
    },
}

impl Command {
    pub(super) fn run(self) -> Result<()> {
        let Self::Trace { case: path, frames, against, json } = self;
        let text = file::read_text(&path)?;
        if let Some(folder) = &frames {
            let name = folder.display();
            ensure!(!folder.is_file(), "{name}: this is a file, and frames need a folder");
        }
        let mut record = Record {
            out: Ok(output::stdout()),
            comparison: against.as_deref().map(Comparison::open).transpose()?,
            draws: frames.is_some(),
            pictures: Vec::new(),
        };
        if SceneCase::recognises(&text) {
            let case = SceneCase::parse(&text).with_context(|| path.display().to_string())?;
            scene(&CaseFile::new(&path, case), &mut record)?;
        } else {
            effect(&path, &text, &mut record)?;
        }
        // Held back until now, so that a run that fails leaves no frames.
        match frames {
            Some(_) if record.pictures.is_empty() => output::status(format_args!(
                "warning: {} lists no `frames` that are reached, so none is written",
                path.display()
            )),
            Some(folder) => file::write_all(&folder, &record.pictures)?,
            None => {}
        }
        record.out?.flush()?;
        record.comparison.map_or(Ok(()), |comparison| comparison.report(json))
    }
}

/// Where the lines and the frames go.
struct Record<W> {
    out: io::Result<W>,
    comparison: Option<Comparison>,
    draws: bool,
    pictures: Vec<File>,
}

impl<W: Write> Record<W> {
    fn line(&mut self, line: impl Display) -> Result<()> {
        if let Some(comparison) = &mut self.comparison {
            comparison.compare(&line.to_string())?;
        } else if let Ok(Err(error)) = self.out.as_mut().map(|out| writeln!(out, "{line}")) {
            self.out = Err(error);
        }
        Ok(())
    }

    fn picture(&mut self, tick: u64, png: Vec<u8>) {
        self.pictures.push(File::new(format!("frame-{tick:04}.png"), png));
    }

    /// A difference, or a reader that leaves early such as `head`, ends the trace but not the frames.
    fn wants_more(&self) -> bool {
        self.draws
            || self.out.is_ok() && !self.comparison.as_ref().is_some_and(Comparison::is_decided)
    }
}

fn scene(file: &CaseFile, record: &mut Record<impl Write>) -> Result<()> {
    let name = || file.path.display().to_string();
    let content = case_file::open_game(file)?;
    let mut play = file.start(&content)?;
    let mut frames = if record.draws { file.case.frames.clone() } else { Vec::new() };
    frames.sort_unstable();
    let renderer = (!frames.is_empty()).then(|| SceneRenderer::new(content.entries()));
    let mut renderer = renderer.transpose().with_context(name)?;
    let mut before = None;
    loop {
        let (world, tick) = (play.world(), play.world().ticks());
        record.line(world.trace(before.as_ref()))?;
        if let Some(renderer) = &mut renderer
            && frames.binary_search(&(tick as u32)).is_ok()
        {
            let mut frame = Frame::new(Screen::default(), Colour(0));
            let drawn = renderer.draw(&mut frame, world, play.assets());
            drawn.with_context(|| format!("{}: the frame of tick {tick}", name()))?;
            record.picture(tick, lba2_preview::png(&frame, renderer.palette())?);
        }
        before = Some(world.progress().clone());
        if !record.wants_more() || !play.step().with_context(name)? {
            return Ok(());
        }
    }
}

fn effect(path: &Path, text: &str, record: &mut Record<impl Write>) -> Result<()> {
    let name = path.display();
    let case = Case::parse(text).with_context(|| name.to_string())?;
    let game = path.with_file_name(&case.game);
    let content = case_file::open(&game).with_context(|| format!("{name}: game"))?;
    let assets = Assets::new(content.entries());
    let renderer = (record.draws && !case.frames.is_empty())
        .then(|| Renderer::load(content.entries(), case.setup.camera));
    let renderer = renderer.transpose().with_context(|| game.display().to_string())?;

    let mut simulation = Simulation::new(&case.setup);
    for tick in 0..case.ticks {
        let fired = case.fired_at(tick);
        simulation.tick(&assets, fired).with_context(|| format!("{name}: tick {tick}"))?;
        record.line(simulation.trace())?;
        if let Some(renderer) = renderer.as_ref().filter(|_| case.frames.contains(&tick)) {
            let mut frame = Frame::new(case.setup.screen, case.background);
            renderer.draw(&mut frame, &simulation, &assets)?;
            record.picture(tick.into(), lba2_preview::png(&frame, renderer.palette())?);
        }
        if !record.wants_more() {
            break;
        }
    }
    Ok(())
}
