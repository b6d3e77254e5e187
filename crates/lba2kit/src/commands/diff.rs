//! `diff`.

use std::path::{Path, PathBuf};

use anyhow::Result;
use lba2_content::{Change, Detail};
use serde_json::json;

use crate::output;

#[derive(clap::Subcommand)]
pub(crate) enum Command {
    /// Compare two games or projects by field and command
    Diff {
        /// A game or a project
        old: PathBuf,
        /// Another
        new: PathBuf,
        /// Print the result as JSON
        #[arg(long)]
        json: bool,
    },
}

impl Command {
    pub(super) fn run(self) -> Result<()> {
        let Self::Diff { old, new, json } = self;
        diff(&old, &new, json)
    }
}

fn diff(old: &Path, new: &Path, json: bool) -> Result<()> {
    let differences = lba2_content::diff(&lba2_project::open(old)?, &lba2_project::open(new)?)?;
    if json {
        return output::json(&json!({"differences": differences}));
    }
    if differences.is_empty() {
        output::status("No differences");
    }
    for difference in differences {
        let mark = match difference.change {
            Change::Added => '+',
            Change::Removed => '-',
            Change::Changed => '~',
        };
        output::line(format_args!("{mark} {}", difference.thing))?;
        difference.details.iter().try_for_each(print_detail)?;
    }
    Ok(())
}

fn print_detail(Detail { place, field, old, new, .. }: &Detail) -> Result<()> {
    let place = if place.is_empty() { String::new() } else { format!("{place}: ") };
    let [before, after] = [old, new].map(|side| side.as_deref().unwrap_or("none"));
    match field {
        Some(field) => output::line(format_args!("    {place}{field} {before} -> {after}")),
        None if old.is_some() && new.is_some() => {
            output::line(format_args!("    {place}{before} -> {after}"))
        }
        None if old.is_some() => output::line(format_args!("  - {place}{before}")),
        None => output::line(format_args!("  + {place}{after}")),
    }
}
