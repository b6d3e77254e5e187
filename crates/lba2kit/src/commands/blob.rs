//! `impact`, `flow` and `pof`: the text of a bare blob, and back.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use lba2_formats::Namespace;
use lba2_lang::blob::{self, Kind};
use lba2_lang::{Diagnostic, Names};
use lba2_project::file;

use crate::output;

#[derive(clap::Subcommand)]
pub(crate) enum Command {
    /// Turn a bare blob of impacts (entry 47 of ress.hqr) into text, or back
    #[command(subcommand)]
    Impact(Action),
    /// Turn a bare blob of flows (entry 45 of ress.hqr) into text, or back
    #[command(subcommand)]
    Flow(Action),
    /// Turn a bare blob of shapes (entry 46 of ress.hqr) into text, or back
    #[command(subcommand)]
    Pof(Action),
}

#[derive(clap::Subcommand)]
pub(crate) enum Action {
    /// Print all the items of a blob as one text
    Decompile {
        /// The blob, as `hqr extract` writes it
        blob: PathBuf,
        #[command(flatten)]
        names: NameArgs,
    },
    /// Compile a text to a blob
    Compile {
        /// The text; with no headers it is a blob of one item
        text: PathBuf,
        /// The blob to write
        #[arg(short, long, value_name = "BLOB")]
        output: PathBuf,
        #[command(flatten)]
        names: NameArgs,
    },
}

#[derive(clap::Args)]
pub(crate) struct NameArgs {
    /// Name a number, as in body:plank=62; may be repeated
    #[arg(long = "name", value_name = "KIND:NAME=NUMBER", value_parser = parse_name)]
    names: Vec<(Namespace, String, i64)>,
}

impl Command {
    pub(super) fn run(self) -> Result<()> {
        let (kind, action) = match self {
            Self::Impact(action) => (Kind::Impacts, action),
            Self::Flow(action) => (Kind::Flows, action),
            Self::Pof(action) => (Kind::Shapes, action),
        };
        match action {
            Action::Decompile { blob, names } => decompile(kind, &blob, &names.collect()?),
            Action::Compile { text, output, names } => {
                compile(kind, &text, &output, &names.collect()?)
            }
        }
    }
}

impl NameArgs {
    fn collect(self) -> Result<Names> {
        let mut names = Names::default();
        for (namespace, name, number) in self.names {
            names.insert(namespace, number, &name).context("--name")?;
        }
        Ok(names)
    }
}

fn parse_name(argument: &str) -> Result<(Namespace, String, i64)> {
    let parts =
        argument.split_once(':').and_then(|(kind, rest)| Some((kind, rest.split_once('=')?)));
    let (kind, (name, number)) = parts.context("write it as in body:plank=62")?;
    let Some(&namespace) = Namespace::ALL.iter().find(|n| n.noun().eq_ignore_ascii_case(kind))
    else {
        let kinds: Vec<_> = Namespace::ALL.iter().map(|namespace| namespace.noun()).collect();
        bail!("the kinds are {}", kinds.join(", "));
    };
    Ok((namespace, name.into(), number.parse()?))
}

fn decompile(kind: Kind, path: &Path, names: &Names) -> Result<()> {
    let noun = kind.namespace();
    // An archive starts with an offset table too, and would pass for a blob of odd items.
    if path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("hqr")) {
        bail!("{} is an archive: take its {noun}s out with `hqr extract` first", path.display());
    }
    let bytes = file::read_up_to(path, blob::MAX_SIZE as u64)?;
    let decompiled = blob::decompile(kind, &bytes, names)
        .with_context(|| format!("{} is not a blob of {noun}s", path.display()))?;
    if let [first, others @ ..] = &decompiled.raw_items[..] {
        let more =
            if others.is_empty() { "".into() } else { format!(" and {} more", others.len()) };
        let path = path.display();
        output::status(format_args!("warning: {path}: kept raw bytes in {noun} {first}{more}"));
    }
    output::line(decompiled.text.trim_end())
}

fn compile(kind: Kind, input: &Path, target: &Path, names: &Names) -> Result<()> {
    file::refuse_same(input, target)?;
    file::refuse_archive(target)?;
    let text = file::read_text(input)?;
    let show = |diagnostics: &[Diagnostic]| {
        for diagnostic in diagnostics {
            let shown = lba2_lang::render(diagnostic, None, &input.to_string_lossy(), &text);
            output::status(format_args!("{shown}\n"));
        }
    };
    let Ok(compiled) = blob::compile(kind, &text, names).inspect_err(|errors| show(errors)) else {
        bail!("{} does not compile, so nothing was written", input.display());
    };
    show(&compiled.notes);
    file::write(target, &compiled.bytes)?;
    let items = output::counted(compiled.items, kind.namespace().noun());
    output::status(format_args!("Wrote {items} to {}", target.display()));
    Ok(())
}
