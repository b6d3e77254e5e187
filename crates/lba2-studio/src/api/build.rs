//! Building and installing. The places written to follow from the project, never from the page.

use std::path::Path;
use std::sync::Arc;

use axum::{Json, Router};
use lba2_content::Finding;
use lba2_project::Error;
use lba2_project::install::{self, Overwrite, Report};
use serde::Serialize;

use super::findings::{Placed, placed};
use super::{Nothing, Routes, acting, reading};
use crate::desk::Desk;
use crate::refusal::{Refusal, Reply};

const OUTPUT: &str = "out";

pub(super) fn routes() -> Routes {
    Router::new()
        .route("/build", acting(build))
        .route("/install", reading(destination).merge(acting(install)))
        .route("/uninstall", acting(uninstall))
}

#[derive(Serialize)]
struct Destination {
    game: String,
    installed: bool,
}

/// Nothing was written if a finding is an error.
#[derive(Default, Serialize)]
struct Outcome {
    place: String,
    written: Vec<String>,
    restored: Vec<String>,
    findings: Vec<Placed>,
}

fn destination(desk: &Arc<Desk>, Nothing {}: Nothing) -> Reply<Json<Option<Destination>>> {
    Ok(Json(desk.root().and_then(|root| install::destination(&root)).ok().map(|game| {
        Destination { installed: install::is_installed_in(&game), game: game.display().to_string() }
    })))
}

fn build(desk: &Arc<Desk>, Nothing {}: Nothing) -> Reply<Json<Outcome>> {
    let root = desk.root()?;
    let output = root.join(OUTPUT);
    if output.is_symlink() {
        let cause = "is a link, and the studio writes only inside the project; use `lba2kit build`";
        return Err(Refusal::unfit(format!("{} {cause}", output.display())));
    }
    let built = lba2_project::build(&root, &output);
    answer(desk, built.map(|built| (Outcome::of(&output, built.archives), built.findings)))
}

fn install(desk: &Arc<Desk>, Nothing {}: Nothing) -> Reply<Json<Outcome>> {
    let report = desk.changing_base(|root| install::project(root, None, Overwrite::OnlyOurs));
    answer(desk, report.map(reported))
}

fn uninstall(desk: &Arc<Desk>, Nothing {}: Nothing) -> Reply<Json<Outcome>> {
    let restore =
        |root: &Path| install::uninstall(&install::destination(root)?, Overwrite::OnlyOurs);
    answer(desk, desk.changing_base(restore).map(reported))
}

fn reported(report: Report) -> (Outcome, Vec<Finding>) {
    let Report { game, archives, restored, findings, .. } = report;
    (Outcome { restored, ..Outcome::of(&game, archives) }, findings)
}

fn answer(desk: &Desk, result: Result<(Outcome, Vec<Finding>), Error>) -> Reply<Json<Outcome>> {
    let (outcome, findings) = match result {
        Err(Error::Findings(findings)) => (Outcome::default(), findings),
        result => result?,
    };
    Ok(Json(Outcome { findings: placed(&findings, &desk.content()), ..outcome }))
}

impl Outcome {
    fn of(place: &Path, written: Vec<String>) -> Self {
        Self { place: place.display().to_string(), written, ..Self::default() }
    }
}
