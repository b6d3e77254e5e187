//! The tokens of a scene.

use logos::Logos;

use crate::Span;
use crate::words::same;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Logos)]
#[logos(skip r"[ \t\x0c\x1a\u{a0}\u{feff}]+")]
pub(super) enum Kind {
    #[regex(
        r"[A-Za-z_\u{c0}-\u{fefe}][A-Za-z0-9_\u{c0}-\u{fefe}]*(-[A-Za-z0-9_\u{c0}-\u{fefe}]+)*"
    )]
    Word,
    #[regex(r"[-+]?[0-9][0-9A-Za-z_.]*")]
    Number,
    #[regex(r"@-?[A-Za-z0-9_\u{c0}-\u{fefe}]+")]
    Anchor,
    #[regex(r#""[^"\r\n]*""#)]
    Text,
    #[regex(r"==|!=|<=|>=|<|>")]
    Comparison,
    #[token("->")]
    Arrow,
    #[token(",")]
    Comma,
    #[token(":")]
    Colon,
    #[token(";")]
    Semicolon,
    #[regex(r"\r\n|\r|\n")]
    LineEnd,
    #[token("{")]
    Open,
    #[token("}")]
    Close,
    #[token("(")]
    OpenRound,
    #[token(")")]
    CloseRound,
    #[regex(r"#[^\r\n]*")]
    Comment,
    /// Anything else. Whoever expected another token reports it.
    Stray,
}

#[derive(Debug, Clone, Copy)]
pub(super) struct Token<'a> {
    pub(super) text: &'a str,
    start: u32,
    pub(super) kind: Kind,
}

impl Token<'_> {
    pub(super) fn span(&self) -> Span {
        self.start as usize..self.start as usize + self.text.len()
    }

    /// Whether this is the keyword `word`, in any letter case.
    #[inline]
    pub(super) fn is(&self, word: &str) -> bool {
        self.text.len() == word.len() && same(self.text, word)
    }

    /// Whether a line that ends or starts with this is joined to its neighbour.
    #[inline]
    pub(super) fn joins_lines(&self) -> bool {
        match self.kind {
            Kind::Word => self.is("and") || self.is("or"),
            kind => kind == Kind::Comma,
        }
    }
}

pub(super) fn tokens(text: &str) -> impl Iterator<Item = Token<'_>> {
    Kind::lexer(text).spanned().map(|(kind, span)| Token {
        start: span.start as u32,
        text: text.get(span).unwrap_or("?"),
        kind: kind.unwrap_or(Kind::Stray),
    })
}

pub(crate) fn is_one_word(text: &str) -> bool {
    tokens(text).next().is_some_and(|first| first.kind == Kind::Word && first.text == text)
}

/// The tokens without comments, and without the line ends that do not end a statement.
pub(super) fn significant(text: &str) -> Vec<Token<'_>> {
    let mut kept = Vec::<Token<'_>>::with_capacity(text.len() / 5);
    for token in tokens(text) {
        match token.kind {
            Kind::Comment => continue,
            Kind::LineEnd
                if kept.last().is_none_or(|t| t.kind == Kind::LineEnd || t.joins_lines()) =>
            {
                continue;
            }
            kind => {
                let continues = || kind == Kind::Open || token.joins_lines();
                kept.pop_if(|last| last.kind == Kind::LineEnd && continues());
            }
        }
        kept.push(token);
    }
    kept
}
