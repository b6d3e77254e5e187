//! Findings as the page shows them.

use std::sync::Arc;

use axum::{Json, Router};
use lba2_content::{Content, Finding, Location, Severity};
use serde::Serialize;
use serde_json::{Value, json};

use super::{Nothing, Routes, reading};
use crate::desk::Desk;
use crate::refusal::Reply;

pub(super) fn routes() -> Routes {
    Router::new().route("/findings", reading(list)).route("/findings/count", reading(count))
}

fn list(desk: &Arc<Desk>, Nothing {}: Nothing) -> Reply<Json<Vec<Placed>>> {
    Ok(Json(placed(&desk.checker.check(|| desk.content())?, &desk.content())))
}

fn count(desk: &Arc<Desk>, Nothing {}: Nothing) -> Reply<Json<Value>> {
    let findings = desk.checker.check(|| desk.content())?;
    let count = |severity| findings.iter().filter(|it| it.severity == severity).count();
    Ok(Json(json!({ "error": count(Severity::Error), "warning": count(Severity::Warning) })))
}

/// A finding, and the numbered asset in whose source it is.
#[derive(Serialize)]
pub(super) struct Placed {
    #[serde(flatten)]
    shown: Shown,
    asset: Option<(&'static str, usize)>,
}

pub(super) fn placed(findings: &[Finding], content: &Content) -> Vec<Placed> {
    let assets = content.assets_by_path();
    let asset = |location: &Location| match location {
        Location::Described(place) => assets.get(place.split(", ").next()?),
        _ => None,
    };
    let place = |finding: &Finding| Placed {
        shown: shown(finding),
        asset: asset(&finding.location).map(|&(of, number)| (of.noun(), number)),
    };
    findings.iter().map(place).collect()
}

/// A finding, and the text to mark for it.
#[derive(Serialize)]
pub(super) struct Shown {
    #[serde(flatten)]
    finding: Finding,
    mark: Option<Mark>,
}

/// Part of a line. Lines count from 1, and columns from 0 in UTF-16 units, as JavaScript's do.
#[derive(Serialize)]
pub(super) struct Mark {
    path: String,
    line: usize,
    from: usize,
    to: usize,
}

pub(super) fn shown(finding: &Finding) -> Shown {
    Shown { finding: finding.clone(), mark: mark(&finding.location) }
}

pub(super) fn mark(location: &Location) -> Option<Mark> {
    let Location::Text { path, text, span, .. } = location else { return None };
    let (before, marked) = (text.get(..span.start)?, text.get(span.clone())?);
    let width = |text: Option<&str>| text.map_or(0, |text| text.encode_utf16().count());
    let (line, from) = (before.split('\n').count(), width(before.rsplit('\n').next()));
    Some(Mark { path: path.clone(), line, from, to: from + width(marked.lines().next()) })
}
