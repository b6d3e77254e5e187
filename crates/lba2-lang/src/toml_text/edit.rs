//! Changing a list in place, so that the comments and the layout around it stay.

use super::line_around;
use crate::Span;
use crate::splice::splice;

/// A line this long takes no more entries, if the list is laid out over several.
const FULL_LINE: usize = 72;

/// Where a list and its entries are written.
pub(crate) struct List {
    pub(crate) span: Span,
    pub(crate) entries: Vec<Span>,
}

impl List {
    /// `text` with one more entry, laid out as the last one is.
    pub(crate) fn push(&self, text: &str, entry: &str) -> String {
        let insert = |at: usize, new: String| splice(text, [(at..at, new)]);
        let Some(last) = self.entries.last() else {
            return insert(self.span.start + 1, entry.into());
        };
        let line = line_around(text, last.end);
        let whole = &text[line.clone()];
        let indent = &whole[..whole.len() - whole.trim_start().len()];
        let ends_line = text[last.end..line.end].split('#').next().map(str::trim) == Some(",");
        if !ends_line || (line.start + indent.len() < last.start && whole.len() < FULL_LINE) {
            return insert(last.end, format!(", {entry}"));
        }
        let count = self.entries.len();
        let number = self
            .number(text, count - 1)
            .map(|number| format!("{}{count}", &text[last.end + 1..number.start]));
        let (end, line_end) = match whole.strip_suffix('\r') {
            Some(_) => (line.end - 1, "\r\n"),
            None => (line.end, "\n"),
        };
        insert(end, format!("{line_end}{indent}{entry},{}", number.unwrap_or_default()))
    }

    /// `text` without an entry. Comments that only number the entries follow; the others stay.
    pub(crate) fn remove(&self, text: &str, index: usize) -> String {
        let entry = self.entries[index].clone();
        let line = line_around(text, entry.start).start..line_around(text, entry.end).end;
        let (before, after) = (&text[line.start..entry.start], &text[entry.end..line.end]);
        let comma = comma_after(text, entry.end);
        let is_bare = after.trim() == "," || (comma.is_none() && after.trim().is_empty());
        let mut cuts = Vec::new();
        if before.trim().is_empty() && (is_bare || self.number(text, index).is_some()) {
            cuts.push(line.start..line.end + 1);
        } else if let Some(comma) = comma {
            let space = text[comma + 1..].len() - text[comma + 1..].trim_start_matches(' ').len();
            let ends_line = after.trim() == ",";
            let start = if ends_line { line.start + before.trim_end().len() } else { entry.start };
            cuts.extend([start..entry.end, comma..comma + 1 + space]);
        } else {
            let kept = before.trim_end().strip_suffix(',').unwrap_or(before);
            cuts.push(line.start + kept.len()..entry.end);
        }
        let later = index + 1..self.entries.len();
        let renumbered =
            later.filter_map(|at| Some((self.number(text, at)?, (at - 1).to_string())));
        splice(text, cuts.into_iter().map(|cut| (cut, String::new())).chain(renumbered))
    }

    /// The digits of a comment that only gives an entry's number, as in `[0, 0], # 3`.
    fn number(&self, text: &str, index: usize) -> Option<Span> {
        let start = self.entries[index].end;
        let rest = text[start..line_around(text, start).end].trim_end();
        let digits = rest.strip_prefix(',')?.trim_start().strip_prefix('#')?.trim_start();
        let end = start + rest.len();
        (digits == index.to_string()).then(|| end - digits.len()..end)
    }
}

/// The comma that follows `offset`, past any space and comments.
fn comma_after(text: &str, offset: usize) -> Option<usize> {
    let mut rest = text[offset..].trim_start();
    while rest.starts_with('#') {
        rest = rest.split_once('\n')?.1.trim_start();
    }
    rest.starts_with(',').then(|| text.len() - rest.len())
}
