//! Findings as the page shows them.

use lba2_content::{Finding, Location};
use serde::Serialize;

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
