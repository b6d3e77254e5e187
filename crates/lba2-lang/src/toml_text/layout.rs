//! The layout of TOML. It changes white space only, and keeps the user's line breaks.

use toml_parser::Source;
use toml_parser::lexer::TokenKind;

/// A longer line does not push its neighbours' comments to the right.
const WIDEST_ALIGNED: usize = 40;

#[derive(Default)]
struct Line<'a> {
    code: String,
    comment: Option<&'a str>,
}

impl Line<'_> {
    fn is_blank(&self) -> bool {
        self.code.is_empty() && self.comment.is_none()
    }

    /// The width of the code, if the line has a comment to align after it.
    fn aligned_width(&self) -> Option<usize> {
        let width = self.code.chars().count();
        let trailing = self.comment.is_some() && !self.code.trim().is_empty();
        (trailing && width <= WIDEST_ALIGNED).then_some(width)
    }
}

/// Lays out `text`, which is valid TOML.
pub(crate) fn lay_out(text: &str) -> String {
    let mut lines = lines(text);
    lines.dedup_by(|a, b| a.is_blank() && b.is_blank());
    lines.pop_if(|line| line.is_blank());
    let first = usize::from(lines.first().is_some_and(Line::is_blank));
    let both_aligned = |a: &Line, b: &Line| a.aligned_width().and(b.aligned_width()).is_some();
    let mut out = String::new();
    for run in lines[first..].chunk_by(both_aligned) {
        let width = run.iter().filter_map(Line::aligned_width).max().unwrap_or(0);
        for Line { code, comment } in run {
            out += &match comment {
                Some(comment) if code.trim().is_empty() => format!("{code}{comment}\n"),
                Some(comment) => format!("{code:width$}  {comment}\n"),
                None => format!("{code}\n"),
            };
        }
    }
    out
}

fn lines(text: &str) -> Vec<Line<'_>> {
    use TokenKind::*;

    let mut lines = Vec::new();
    let mut line = Line::default();
    let mut depth = 0usize;
    let mut previous = Newline;
    for token in Source::new(text).lex() {
        let (kind, word) = (token.kind(), &text[token.span().start()..token.span().end()]);
        if matches!(kind, RightSquareBracket | RightCurlyBracket) {
            depth = depth.saturating_sub(1);
        }
        match (previous, kind) {
            (_, Whitespace) => continue,
            (_, Newline | Eof) => lines.push(std::mem::take(&mut line)),
            (Newline, _) => line.code = "  ".repeat(depth),
            (_, Comment | Comma | Dot | RightSquareBracket)
            | (Dot | LeftSquareBracket, _)
            | (LeftCurlyBracket, RightCurlyBracket) => {}
            _ => line.code.push(' '),
        }
        match kind {
            Newline | Eof => {}
            Comment => line.comment = Some(word.trim_end()),
            _ => line.code += &word.replace("\r\n", "\n"),
        }
        depth += usize::from(matches!(kind, LeftSquareBracket | LeftCurlyBracket));
        previous = kind;
    }
    lines
}
