//! The tokens of an impact text.

use crate::Span;

/// DOS's end-of-file mark. Nothing after it is read.
pub(super) const END_OF_TEXT: char = '\x1a';

const COMMENT_MARKS: [char; 2] = [';', '#'];
const LINE_ENDS: [char; 2] = ['\n', '\r'];

/// A word, an equals sign or a comment.
#[derive(Debug, Clone, Copy)]
pub(super) struct Token<'a> {
    pub(super) text: &'a str,
    pub(super) start: usize,
    pub(super) gap: Gap,
}

/// What lies between a token and the one before.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Gap {
    Space,
    LineEnd,
    BlankLine,
}

impl Token<'_> {
    pub(super) fn span(&self) -> Span {
        self.start..self.start + self.text.len()
    }

    pub(super) fn starts_line(&self) -> bool {
        self.gap != Gap::Space
    }

    pub(super) fn is_comment(&self) -> bool {
        self.text.starts_with(COMMENT_MARKS)
    }

    pub(super) fn is_word(&self) -> bool {
        !self.is_comment() && self.text != "="
    }
}

/// A position in a text. A copy of it looks ahead.
#[derive(Debug, Clone, Copy)]
pub(super) struct Scanner<'a> {
    text: &'a str,
    position: usize,
}

impl<'a> Scanner<'a> {
    pub(super) fn new(text: &'a str) -> Self {
        Self { text: text.split(END_OF_TEXT).next().unwrap_or(text), position: 0 }
    }

    pub(super) fn position(&self) -> usize {
        self.position
    }

    pub(super) fn peek(&self) -> Option<Token<'a>> {
        self.clone().next()
    }

    pub(super) fn next_if(&mut self, wanted: impl FnOnce(&Token<'a>) -> bool) -> Option<Token<'a>> {
        self.peek().filter(wanted).and_then(|_| self.next())
    }

    /// Takes the rest of the line that starts with `first`, comment and all.
    pub(super) fn line_from(&mut self, first: Token<'a>) -> &'a str {
        self.take_until(first.start, |c| LINE_ENDS.contains(&c))
    }

    /// Takes the rest of the line that starts with `first`, up to any comment.
    pub(super) fn code_from(&mut self, first: Token<'a>) -> &'a str {
        self.take_until(first.start, |c| LINE_ENDS.contains(&c) || COMMENT_MARKS.contains(&c))
    }

    fn take_until(&mut self, start: usize, stop: impl Fn(char) -> bool) -> &'a str {
        let rest = &self.text[start..];
        let taken = rest[..rest.find(stop).unwrap_or(rest.len())].trim_end_matches(is_space);
        self.position = start + taken.len();
        taken
    }
}

impl<'a> Iterator for Scanner<'a> {
    type Item = Token<'a>;

    fn next(&mut self) -> Option<Token<'a>> {
        let rest = &self.text[self.position..];
        let (space, rest) = rest.split_at(rest.find(|c| !is_space(c))?);
        let gap = match LINE_ENDS.map(|end| space.matches(end).count()).into_iter().max() {
            Some(0) if self.position > 0 => Gap::Space,
            Some(0 | 1) => Gap::LineEnd,
            _ => Gap::BlankLine,
        };
        let start = self.position + space.len();
        let text = if rest.starts_with(COMMENT_MARKS) {
            self.take_until(start, |c| LINE_ENDS.contains(&c))
        } else if rest.starts_with('=') {
            self.take_until(start, |c| c != '=')
        } else {
            self.take_until(start, |c| is_space(c) || c == '=' || COMMENT_MARKS.contains(&c))
        };
        Some(Token { text, start, gap })
    }
}

/// As in 1997, every byte up to 0x20 separates words.
fn is_space(c: char) -> bool {
    c <= ' ' || c.is_whitespace() || c == '\u{feff}'
}
