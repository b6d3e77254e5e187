//! `check`, `diff` and `refs`.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use lba2_content::{Budget, Change, Detail, Finding, Severity};
use lba2_project::{GAME_DIR_VARIABLE, file};
use lba2_sim::Case;
use serde_json::json;

use crate::output::{self, counted};

#[derive(clap::Subcommand)]
pub(crate) enum Command {
    /// Find what would crash the engine, leak, or not do what it seems to
    Check {
        /// A game or a project; or an effect case, to check what it fires
        #[arg(env = GAME_DIR_VARIABLE)]
        path: PathBuf,
        /// List every impact's use of the pools, not only the greatest
        #[arg(long)]
        budgets: bool,
        /// Print the result as JSON
        #[arg(long)]
        json: bool,
    },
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
        match self {
            Self::Check { path, budgets, json } => check(&path, budgets, json),
            Self::Diff { old, new, json } => diff(&old, &new, json),
            Self::Refs { path, thing, json } => refs(&path, &thing.join(" "), json),
        }
    }
}

fn check(path: &Path, all_budgets: bool, json: bool) -> Result<()> {
    let (findings, budgets) = if path.extension().is_some_and(|e| e.eq_ignore_ascii_case("json")) {
        let name = path.display().to_string();
        let case = Case::parse(&file::read_text(path)?).with_context(|| name.clone())?;
        (lba2_project::open(&path.with_file_name(&case.game))?.check_case(&name, &case), Vec::new())
    } else {
        match lba2_project::open_with_errors(path) {
            Ok(content) => (content.check(), content.budgets()),
            Err(lba2_project::Error::Findings(findings)) => (findings, Vec::new()),
            Err(error) => return Err(error.into()),
        }
    };
    if json {
        output::json(&json!({"findings": findings, "budgets": budgets}))?;
    } else {
        findings
            .iter()
            .try_for_each(|finding| output::line(format_args!("{}\n", finding.render())))?;
        print_budgets(&budgets, all_budgets)?;
        let count = |severity: Severity| {
            let count = findings.iter().filter(|finding| finding.severity == severity).count();
            counted(count, &severity.to_string())
        };
        output::line([Severity::Error, Severity::Warning, Severity::Note].map(count).join(", "))?;
    }
    ensure!(!findings.iter().any(Finding::is_error), "{} has errors", path.display());
    Ok(())
}

fn print_budgets(budgets: &[Budget], all: bool) -> Result<()> {
    let mut shown: Vec<_> = budgets.iter().collect();
    if !all {
        let longest = |budget: &&Budget| budget.duration_ms.unwrap_or(u32::MAX);
        let greatest = [
            budgets.iter().max_by_key(|b| b.flows),
            budgets.iter().max_by_key(|b| b.extras),
            budgets.iter().max_by_key(longest),
        ];
        shown.retain(|budget| greatest.contains(&Some(budget)));
    }
    if shown.is_empty() {
        return Ok(());
    }
    output::line(format_args!(
        "{:<28} {:>7} {:>8} {:>9}",
        "Worst case", "flows", "extras", "lasts"
    ))?;
    for budget in &shown {
        let impact = format!("impact {} {}", budget.impact, budget.name.as_deref().unwrap_or(""));
        let lasts = budget
            .duration_ms
            .map_or("for ever".into(), |ms| format!("{:.2} s", f64::from(ms) / 1000.0));
        let (flows, extras) = (budget.flows, budget.extras);
        output::line(format_args!(
            "{impact:<28} {flows:>4}/{} {extras:>5}/{} {lasts:>9}",
            Budget::FLOW_SLOTS,
            Budget::EXTRA_SLOTS
        ))?;
    }
    match budgets.len() - shown.len() {
        0 => output::line(""),
        rest => output::line(format_args!("--budgets lists the other {rest}\n")),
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
