//! Allowing a rule: in a comment at one place, or in the manifest.

use std::collections::BTreeMap;

use lba2_lang::with_suggestion;

use super::{Fault, Rule, Subject};
use crate::record::RecordId;
use crate::{Content, Finding, Location, thing};

const COMMENT_MARKS: [char; 2] = ['#', ';'];

/// Reads what comments allow.
#[derive(Default)]
pub(super) struct Comments {
    /// The names in `allow-file(…)`, by path, so that a file is searched only once.
    file_wide: BTreeMap<String, Vec<String>>,
}

impl Comments {
    /// The names for the whole file, and those in `allow(…)` on the line or in comments just above.
    pub(super) fn allowed_at(&mut self, location: &Location) -> Vec<String> {
        let Location::Text { path, text, span } = location else { return Vec::new() };
        let line_start = text[..span.start].rfind('\n').map_or(0, |end| end + 1);
        let (before, from_here) = text.split_at(line_start);
        let above =
            before.lines().rev().take_while(|line| line.trim_start().starts_with(COMMENT_MARKS));
        let near = from_here.lines().take(1).chain(above);
        let search = || text.lines().flat_map(|line| named_after("allow-file(", line)).collect();
        let file_wide = self.file_wide.entry(path.clone()).or_insert_with(search);
        near.flat_map(|line| named_after("allow(", line)).chain(file_wide.clone()).collect()
    }
}

fn named_after(opening: &str, line: &str) -> Vec<String> {
    let comment = line.split_once(COMMENT_MARKS).map_or("", |(_, rest)| rest).to_lowercase();
    let lists = comment.split(opening).skip(1).filter_map(|rest| rest.split_once(')'));
    lists.flat_map(|(list, _)| list.split(',')).map(|name| name.trim().into()).collect()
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
