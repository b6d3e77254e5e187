//! `verify`.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use lba2_content::{Comparison, Figure, Verification};
use lba2_project::file;
use serde_json::json;

use crate::output;

#[derive(clap::Subcommand)]
pub(crate) enum Command {
    /// Unpack and rebuild a game in memory, and report whether it comes out identical
    Verify {
        /// The game's folder or disc image
        #[arg(env = lba2_project::GAME_DIR_VARIABLE)]
        game: PathBuf,
        /// Also write a file for a bug report: sizes, hashes and places, and no content of the game
        #[arg(long, value_name = "FILE")]
        report: Option<PathBuf>,
        /// Print the result as JSON
        #[arg(long)]
        json: bool,
    },
}

impl Command {
    pub(super) fn run(self) -> Result<()> {
        let Self::Verify { game: path, report, json } = self;
        let game = lba2_project::open_game(&path)?;
        report.iter().try_for_each(|report| refuse_other_file(report))?;
        let result = lba2_content::verify(&game)?;
        output::findings(&result.findings);
        if let Some(report) = report {
            let text = serde_json::to_string_pretty(&result.bug_report(&game))? + "\n";
            file::write(&report, text.as_bytes())?;
            output::status(format_args!("Wrote {}", report.display()));
        }
        if json {
            output::json(&json!({
                "identical": result.is_identical(),
                "archives": result.archives,
                "counts": result.counts,
                "findings": result.findings,
                "retail": result.retail,
            }))?;
        } else {
            print(&result)?;
        }
        ensure!(result.is_identical(), "{} does not rebuild to the same bytes", path.display());
        Ok(())
    }
}

/// `verify --report GAME/LBA2.GOG` is an easy slip, so only an earlier report is replaced.
fn refuse_other_file(report: &Path) -> Result<()> {
    let is_report = |text: String| {
        serde_json::from_str::<serde_json::Value>(&text).is_ok_and(|it| it["retail"].is_object())
    };
    ensure!(
        !report.exists() || file::read_text(report).is_ok_and(is_report),
        "{} exists and is not an earlier report; choose another path",
        report.display()
    );
    Ok(())
}

fn print(result: &Verification) -> Result<()> {
    let width = result.archives.iter().map(|archive| archive.file.len()).max().unwrap_or(0);
    for archive in &result.archives {
        let verdict = if archive.identical { "identical" } else { "DIFFERENT" };
        let (file, readable, raw) = (&archive.file, archive.readable, archive.raw);
        output::line(format_args!(
            "{file:width$}  {verdict}  {readable:>5} readable  {raw:>5} raw"
        ))?;
    }
    output::counts(&result.counts)?;
    print_comparison(&result.retail)
}

fn print_comparison(comparison: &Comparison) -> Result<()> {
    let Comparison { is_retail, release, figures, .. } = comparison;
    let tally = format!("{} of {} published figures agree", comparison.agreeing(), figures.len());
    if !is_retail {
        return output::line(format_args!("This is not a retail game: {tally}"));
    }
    output::line(format_args!("Compared with the release {release}: {tally}"))?;
    let mut unmeasured = Vec::new();
    for figure in figures.iter().filter(|figure| !figure.agrees) {
        let Figure { archive, what, published, edition, .. } = figure;
        let or_more = if figure.or_more { " or more" } else { "" };
        match figure.found {
            Some(found) => output::line(format_args!(
                "  {archive}, {what}: {found}; published {published}{or_more} for {edition}"
            ))?,
            None => unmeasured.push(*archive),
        }
    }
    unmeasured.dedup();
    if unmeasured.is_empty() {
        return Ok(());
    }
    output::line(format_args!(
        "  Absent or unreadable, wholly or in part: {}",
        unmeasured.join(", ")
    ))
}
