//! `refs`.

use std::path::{Path, PathBuf};

use anyhow::Result;

use crate::output::{self, counted};

#[derive(clap::Subcommand)]
pub(crate) enum Command {
    /// List who uses a thing
    Refs {
        /// A game or a project
        path: PathBuf,
        /// A kind and a number or name, as in `flow:65`, `var:40` or `scene cellar`; or a name alone
        #[arg(num_args = 1..=2, required = true)]
        thing: Vec<String>,
        /// Print the result as JSON
        #[arg(long)]
        json: bool,
    },
}

impl Command {
    pub(super) fn run(self) -> Result<()> {
        let Self::Refs { path, thing, json } = self;
        refs(&path, &thing.join(" "), json)
    }
}

fn refs(path: &Path, thing: &str, json: bool) -> Result<()> {
    let found = lba2_project::open(path)?.uses(thing)?;
    if json {
        return output::json(&found);
    }
    let missing = if found.exists == Some(false) { ", which does not exist," } else { "" };
    output::line(format_args!(
        "{}{missing} has {}",
        found.thing,
        counted(found.uses.len(), "use")
    ))?;
    let width = found.uses.iter().map(|found| found.user.len() + found.by.len()).max().unwrap_or(0);
    for found in &found.uses {
        let location = found.location.as_ref().map(ToString::to_string).unwrap_or_default();
        let access = found.access.map(|access| format!("{access:<5}  ")).unwrap_or_default();
        let line = format!(
            "  {access}{}: {:<pad$}  {location}",
            found.user,
            found.by,
            pad = width - found.user.len()
        );
        output::line(line.trim_end())?;
    }
    Ok(())
}
