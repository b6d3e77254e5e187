//! `check`.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use lba2_content::{Budget, Finding, Severity};
use lba2_project::{GAME_DIR_VARIABLE, file};
use lba2_sim::Case;
use serde_json::json;

use crate::case_file::is_case;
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
}

impl Command {
    pub(super) fn run(self) -> Result<()> {
        let Self::Check { path, budgets, json } = self;
        check(&path, budgets, json)
    }
}

fn check(path: &Path, all_budgets: bool, json: bool) -> Result<()> {
    let (findings, budgets) = if is_case(path) {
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
