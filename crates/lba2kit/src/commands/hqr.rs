//! `hqr`: archives, one entry at a time.

mod list;

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use lba2_hqr::{Archive, Kind, Method, Place, Problem};
use lba2_project::file;

use crate::output;

/// Far more than `lba_bkg.hqr` can use, and few enough that a slip of the finger costs nothing.
const MAX_GROWN_SLOTS: usize = 1 << 20;

#[derive(clap::Subcommand)]
pub(crate) enum Command {
    /// List, extract, replace and pack the entries of .hqr, .ile, .obl and .vox archives
    #[command(subcommand)]
    Hqr(Action),
}

#[derive(clap::Subcommand)]
pub(crate) enum Action {
    /// List an archive's slots, and what would break an engine
    List {
        /// The archive
        file: PathBuf,
        /// Print JSON, with each content's SHA-256
        #[arg(long)]
        json: bool,
    },
    /// Write one entry's content to a file
    Extract(Extract),
    /// Write a copy of an archive with one entry changed
    Replace(Replace),
    /// Make an archive with one entry per file
    Pack(Pack),
}

#[derive(clap::Args)]
pub(crate) struct Extract {
    /// The archive
    file: PathBuf,
    /// The slot, from 0
    slot: usize,
    /// The file to write
    #[arg(short, long)]
    output: PathBuf,
    /// The slot's own entry is part 0; the hidden ones that follow it count from 1
    #[arg(long, default_value_t = 0)]
    part: usize,
}

#[derive(clap::Args)]
pub(crate) struct Replace {
    /// The archive
    file: PathBuf,
    /// The slot, from 0
    slot: usize,
    /// The new content
    input: PathBuf,
    /// The archive to write
    #[arg(short, long)]
    output: PathBuf,
    /// The slot's own entry is part 0; hidden ones count from 1, and one past the last adds one
    #[arg(long, default_value_t = 0)]
    part: usize,
    /// 0 stored, 1 LZSS, 2 LZMIT [default: that of the old entry, or else 1]
    #[arg(long, value_parser = method)]
    method: Option<Method>,
    /// Add slots if the archive has too few
    #[arg(long)]
    grow: bool,
}

#[derive(clap::Args)]
pub(crate) struct Pack {
    /// The archive to write. Its name decides which of the engine's rules apply
    output: PathBuf,
    /// The content of each slot, in order
    #[arg(required = true)]
    inputs: Vec<PathBuf>,
    /// 0 stored, 1 LZSS, 2 LZMIT. An entry is stored where a stream is unsafe or no smaller
    #[arg(long, value_parser = method, default_value = "1")]
    method: Method,
}

fn method(text: &str) -> Result<Method, &'static str> {
    text.parse().ok().and_then(Method::from_number).ok_or("expected 0, 1 or 2")
}

impl Command {
    pub(super) fn run(self) -> Result<()> {
        let Self::Hqr(action) = self;
        match action {
            Action::List { file, json } => list::run(&file, json),
            Action::Extract(extract) => extract.run(),
            Action::Replace(replace) => replace.run(),
            Action::Pack(pack) => pack.run(),
        }
    }
}

impl Extract {
    fn run(self) -> Result<()> {
        let Self { file, slot, output, part } = self;
        file::refuse_same(&file, &output)?;
        file::refuse_archive(&output)?;
        let archive = open(&file)?;
        check_slot(&file, &archive, slot)?;
        let count = archive.parts(slot).len();
        ensure!(count > 0, "{}: slot {slot} is blank", file.display());
        ensure!(part < count, "{}: the last part is {}", at(&file, slot, part), count - 1);

        let content = archive.export(&file.to_string_lossy(), slot, part);
        file::write(&output, &content.with_context(|| at(&file, slot, part))?)?;
        if part == 0 && count > 1 {
            output::status(format_args!(
                "note: slot {slot} has hidden parts, up to `--part {}`",
                count - 1
            ));
        }
        Ok(())
    }
}

impl Replace {
    fn run(self) -> Result<()> {
        let Self { file, slot, input, output, part, method, grow } = self;
        file::refuse_same(&file, &output)?;
        file::refuse_same(&input, &output)?;
        let mut archive = open(&file)?;
        // Either path may be a working copy, such as `ress.bak` or `new.hqr`.
        let names = [&file, &output].map(|path| path.to_string_lossy());
        let name = names.iter().find(|name| Kind::of(name) != Kind::Other).unwrap_or(&names[0]);

        if !grow {
            check_slot(&file, &archive, slot)?;
        } else if slot >= archive.len() {
            ensure!(slot < MAX_GROWN_SLOTS, "an archive grows to at most {MAX_GROWN_SLOTS} slots");
            let last_is_directory = Kind::of(name) == Kind::SpriteAnimations;
            ensure!(!last_is_directory, "{name}: its directory has to stay in the last slot");
        }
        let count = archive.parts(slot).len();
        ensure!(part <= count, "{}: the next part is {count}", at(&file, slot, part));

        archive
            .import(name, (slot, part), file::read(&input)?.into(), method)
            .with_context(|| format!("{} as {}", input.display(), at(&file, slot, part)))?;
        save(&output, name, &archive)
    }
}

impl Pack {
    fn run(self) -> Result<()> {
        let Self { output, inputs, method } = self;
        inputs.iter().try_for_each(|input| file::refuse_same(input, &output))?;
        let mut archive = Archive::default();
        let name = output.to_string_lossy();
        for (slot, input) in inputs.iter().enumerate() {
            archive
                .import(&name, (slot, 0), file::read(input)?.into(), Some(method))
                .with_context(|| format!("{} as {}", input.display(), at(&output, slot, 0)))?;
        }
        // With OUT forgotten, the first input would be overwritten.
        ensure!(
            !output.is_file() || file::is_archive(&output) || open(&output).is_ok(),
            "{}: this file is not an archive and is left alone; the output comes first",
            output.display()
        );
        save(&output, &name, &archive)
    }
}

fn open(path: &Path) -> Result<Archive> {
    Archive::parse(file::read(path)?.into()).with_context(|| path.display().to_string())
}

/// Writes an archive unless its table would overrun the engine's, and warns of what else is wrong.
fn save(path: &Path, name: &str, archive: &Archive) -> Result<()> {
    let problems = archive.problems(name);
    if let Some((_, problem)) = problems.iter().find(|(_, p)| matches!(p, Problem::TooMany { .. }))
    {
        bail!("{}: {problem}", path.display());
    }
    file::write(path, &archive.to_bytes().with_context(|| path.display().to_string())?)?;
    warn(path, &problems);
    Ok(())
}

fn warn(path: &Path, problems: &[(Place, Problem)]) {
    for (place, problem) in problems {
        output::status(format_args!("warning: {}: {place}: {problem}", path.display()));
    }
}

fn check_slot(path: &Path, archive: &Archive, slot: usize) -> Result<()> {
    let Some(last) = archive.len().checked_sub(1) else {
        bail!("{}: the archive has no slots", path.display());
    };
    ensure!(slot <= last, "{}: there is no slot {slot}; the last is {last}", path.display());
    Ok(())
}

fn at(path: &Path, slot: usize, part: usize) -> String {
    format!("{}: {}", path.display(), Place::Slot { slot, part })
}
