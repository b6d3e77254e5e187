//! Allowing a rule: in a comment at one place, or in the manifest.

use lba2_lang::with_suggestion;

use super::{Fault, Rule, Subject};
use crate::record::RecordId;
use crate::{Content, Finding, Location, thing};

const COMMENT_MARKS: [char; 2] = ['#', ';'];

/// Whether `allow(rule)` is in a comment on the location's line, or in those just above it.
/// `allow-file(rule)` may be anywhere.
pub(super) fn by_comment(rule: &Rule, location: &Location) -> bool {
    commented(location).iter().any(|name| name.eq_ignore_ascii_case(rule.name))
}

/// A name in those comments that is no rule, and so was probably meant to allow this finding.
pub(super) fn slip(location: &Location) -> Option<String> {
    commented(location).into_iter().find(|name| Rule::named(name).is_none())
}

fn commented(location: &Location) -> Vec<String> {
    let Location::Text { text, span, .. } = location else { return Vec::new() };
    let line_start = text[..span.start].rfind('\n').map_or(0, |end| end + 1);
    let (before, from_here) = text.split_at(line_start);
    let above =
        before.lines().rev().take_while(|line| line.trim_start().starts_with(COMMENT_MARKS));
    let names = |line: &str, opening: &str| -> Vec<String> {
        let comment = line.split_once(COMMENT_MARKS).map_or("", |(_, rest)| rest).to_lowercase();
        let lists = comment.split(opening).skip(1).filter_map(|rest| rest.split_once(')'));
        lists.flat_map(|(list, _)| list.split(',')).map(|name| name.trim().into()).collect()
    };
    let near = from_here.lines().take(1).chain(above).flat_map(|line| names(line, "allow("));
    let anywhere =
        text.match_indices("-file(").map(|(at, _)| text[..at].rfind('\n').map_or(0, |end| end + 1));
    near.chain(
        anywhere.flat_map(|start| names(text[start..].lines().next().unwrap_or(""), "allow-file(")),
    )
    .collect()
}

impl Content {
    pub(super) fn manifest_allows(&self, fault: &Fault) -> bool {
        let record = match &fault.subject {
            Subject::Record(record) => Some(record),
            Subject::Archive(_) => None,
        };
        let carried =
            record.is_some_and(|r| self.allowed.contains(&(fault.rule.name.into(), r.clone())));
        carried
            || self.manifest.allow.iter().flat_map(|line| self.allowance(line.get_ref())).any(
                |(rule, only)| rule == fault.rule && (only.is_none() || only.as_ref() == record),
            )
    }

    /// The errors in the manifest's `allow` list.
    pub(super) fn unknown_allowances(&self) -> impl Iterator<Item = Finding> {
        self.manifest.allow.iter().flat_map(|line| match self.allowance(line.get_ref()) {
            Ok(_) => Vec::new(),
            Err(message) => self.manifest.text.error(Some(line.span()), message),
        })
    }

    /// Reads `rule` or `rule in THING`.
    fn allowance(&self, line: &str) -> Result<(&'static Rule, Option<RecordId>), String> {
        let (name, thing) = line.split_once(" in ").map_or((line, None), |(a, b)| (a, Some(b)));
        let rule = Rule::named(name.trim()).ok_or_else(|| {
            let message = format!("there is no rule `{name}` to allow");
            with_suggestion(message, name, Rule::all().map(|rule| rule.name))
        })?;
        let record = thing.map(|thing| thing::record(thing, &self.names)).transpose();
        Ok((rule, record.map_err(|error| error.to_string())?))
    }
}
