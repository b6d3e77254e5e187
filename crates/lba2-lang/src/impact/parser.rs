//! From text to statements. After an error it picks up at the next command.

mod call;
mod listing;

use lba2_formats::impact::Spec;

use super::scanner::{Scanner, Token};
use super::syntax::{Kind, RAW, RAW_END, Statement};
use crate::diagnostic::Errors;
use crate::words::{quote, same, suggest};
use crate::{raw, value};

struct Parser<'a> {
    scanner: Scanner<'a>,
    errors: Errors,
    in_footer: bool,
}

#[derive(Clone, Copy)]
enum Keyword {
    Command(&'static Spec),
    End,
    Raw,
    RawEnd,
    Header,
    Table,
    Unlisted,
}

pub(super) fn parse(text: &str) -> (Vec<Statement<'_>>, Errors) {
    let mut parser =
        Parser { scanner: Scanner::new(text), errors: Errors::default(), in_footer: false };
    let mut statements = Vec::new();
    while let (Some(first), false) = (parser.scanner.next(), parser.errors.is_full()) {
        if let Some(kind) = parser.statement(first) {
            let span = first.start..parser.scanner.position();
            statements.push(Statement { kind, span, gap: first.gap });
        }
    }
    (statements, parser.errors)
}

/// As in 1997, a word means the first keyword that it is the start of.
fn keyword(word: &str) -> Option<Keyword> {
    let starts = |full: &str| full.get(..word.len()).is_some_and(|start| same(word, start));
    let directives = [
        (RAW, Keyword::Raw),
        (RAW_END, Keyword::RawEnd),
        ("impact", Keyword::Header),
        ("impact:", Keyword::Header),
        ("table", Keyword::Table),
        ("???", Keyword::Unlisted),
    ];
    starts("end")
        .then_some(Keyword::End)
        .or_else(|| Spec::ALL.iter().find(|spec| starts(spec.keyword)).map(Keyword::Command))
        .or_else(|| Some(directives.into_iter().find(|(name, _)| same(word, name))?.1))
}

impl<'a> Parser<'a> {
    fn statement(&mut self, first: Token<'a>) -> Option<Kind<'a>> {
        if first.is_comment() {
            return Some(Kind::Comment);
        }
        if let Some(kind) = self.listing_frame(first) {
            return Some(kind);
        }
        let Some(keyword) = keyword(first.text).filter(|_| !self.at_equals()) else {
            self.unknown(first);
            return None;
        };
        match keyword {
            Keyword::Command(spec) => Some(Kind::Command(self.call(spec, first))),
            Keyword::End => {
                self.scanner.line_from(first);
                Some(Kind::End)
            }
            Keyword::Raw => self.raw(first).map(Kind::Raw),
            Keyword::RawEnd => self.raw(first).map(Kind::RawEnd),
            Keyword::Header => Some(Kind::Header(self.header(first))),
            Keyword::Table => Some(Kind::Table(self.rest_of_line().collect())),
            Keyword::Unlisted => self.unlisted(first).map(Kind::Unlisted),
        }
    }

    /// Whether the word just read is the name of an operand.
    fn at_equals(&self) -> bool {
        self.scanner.peek().is_some_and(|next| next.text == "=" && !next.starts_line())
    }

    fn rest_of_line(&mut self) -> impl Iterator<Item = Token<'a>> {
        std::iter::from_fn(|| self.scanner.next_if(|t| !t.starts_line() && !t.is_comment()))
    }

    fn raw(&mut self, keyword: Token<'a>) -> Option<Vec<u8>> {
        let digits = &self.scanner.code_from(keyword)[keyword.text.len()..];
        self.errors.keep(raw::parse(digits, keyword.start..self.scanner.position()))
    }

    fn unknown(&mut self, first: Token<'a>) {
        let word = quote(first.text);
        if self.at_equals() || value::number(first.text).is_some() {
            let message = format!("expected a command, found the operand {word}");
            self.errors.add(first.span(), message, "start with the command, as in `flow flow=3`");
        } else if first.text.starts_with('/') {
            let help = "a comment starts with `;` or `#`";
            self.errors.add(first.span(), format!("unknown command {word}"), help);
        } else {
            let keywords: Vec<_> = Spec::ALL.iter().map(|spec| spec.keyword).collect();
            let help = suggest(first.text, "the commands are", &keywords);
            self.errors.add(first.span(), format!("unknown command {word}"), help);
        }
        self.skip_operands(first);
    }

    /// Skips to what looks like the next command.
    fn skip_operands(&mut self, mut previous: Token<'a>) {
        loop {
            let before = self.scanner;
            let Some(token) = self.scanner.next() else { return };
            let may_start = token.starts_line() || keyword(token.text).is_some();
            let is_operand = self.at_equals()
                || value::number(token.text).is_some()
                || (previous.text == "=" && !token.starts_line());
            if may_start && !is_operand && !token.is_comment() {
                self.scanner = before;
                return;
            }
            previous = token;
        }
    }
}
