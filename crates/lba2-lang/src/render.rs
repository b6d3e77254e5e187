//! Showing a diagnostic with its source line.

use annotate_snippets::{AnnotationKind, Group, Level, Origin, Renderer, Snippet, Title};

use crate::{Diagnostic, Severity};

/// The most bytes shown before a span, of it, and after it.
const CONTEXT: usize = 100;

/// The line and the column of byte `offset`, both from 1. Columns count characters.
pub fn line_column(text: &str, offset: usize) -> (usize, usize) {
    let before = &text[..text.floor_char_boundary(offset)];
    let line = before.bytes().filter(|&byte| byte == b'\n').count();
    (line + 1, last_line(before).chars().count() + 1)
}

fn last_line(text: &str) -> &str {
    text.rsplit('\n').next().unwrap_or(text).trim_start_matches('\u{feff}')
}

/// Lays out `diagnostic` with ANSI colours, over the line of `text` where its span starts.
///
/// `code` names the rule that was broken. A long line is cut around the span, and control
/// characters are replaced, so the result is safe to print whatever the text holds.
pub fn render(diagnostic: &Diagnostic, code: Option<&str>, path: &str, text: &str) -> String {
    let start = text.floor_char_boundary(diagnostic.span.start);
    let ahead = &text[start..text.floor_char_boundary(start + 3 * CONTEXT)];
    let rest = ahead.split(['\r', '\n']).next().unwrap_or_default();
    let length = diagnostic.span.end.saturating_sub(start).min(CONTEXT);
    let (marked, after) = rest.split_at(rest.floor_char_boundary(length));
    let (before, marked) = (keep_end(last_line(&text[..start])), printable(marked));
    let source = format!("{before}{marked}{}", keep_start(after));

    let title = title(diagnostic, code);
    let (line, column) = line_column(text, start);
    let mark = AnnotationKind::Primary.span(before.len()..before.len() + marked.len());
    let snippet = Snippet::source(source).line_start(line).annotation(mark);
    // A snippet works out its own column, which is wrong once the line's start is cut.
    let group = if before.chars().count() + 1 == column {
        title.element(snippet.path(printable(path)))
    } else {
        title.element(Origin::path(printable(path)).line(line).char_column(column)).element(snippet)
    };
    finish(group, diagnostic)
}

/// As [`render`], for a `place` that is not in a text.
pub fn render_at(diagnostic: &Diagnostic, code: Option<&str>, place: &str) -> String {
    finish(title(diagnostic, code).element(Origin::path(printable(place))), diagnostic)
}

fn title(diagnostic: &Diagnostic, code: Option<&str>) -> Title<'static> {
    let level = match diagnostic.severity {
        Severity::Note => Level::NOTE,
        Severity::Warning => Level::WARNING,
        Severity::Error => Level::ERROR,
    };
    let mut title = level.primary_title(printable(&diagnostic.message));
    if let Some(code) = code {
        title = title.id(printable(code));
    }
    title
}

fn finish(group: Group<'_>, diagnostic: &Diagnostic) -> String {
    let note = diagnostic.note.iter().map(|note| Level::NOTE.no_name().message(printable(note)));
    let help = diagnostic.help.iter().map(|help| Level::HELP.message(printable(help)));
    Renderer::styled().render(&[group.elements(note.chain(help))])
}

fn keep_start(text: &str) -> String {
    let (kept, cut) = text.split_at(text.floor_char_boundary(CONTEXT));
    printable(kept) + if cut.is_empty() { "" } else { "..." }
}

fn keep_end(text: &str) -> String {
    let (cut, kept) = text.split_at(text.ceil_char_boundary(text.len().saturating_sub(CONTEXT)));
    format!("{}{}", if cut.is_empty() { "" } else { "..." }, printable(kept))
}

/// Replaces what a terminal would obey: control characters and changes of writing direction.
fn printable(text: &str) -> String {
    let obeyed = |c: char| {
        (c.is_control() && c != '\t')
            || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
    };
    text.replace(obeyed, "\u{fffd}")
}
