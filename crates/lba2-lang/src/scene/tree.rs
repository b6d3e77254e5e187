//! The one shape that everything in a scene has: a word, its values and perhaps a block.

use super::lexer::{Kind, Token};
use crate::diagnostic::Errors;
use crate::words::quote;
use crate::{Diagnostic, Span};

/// The deepest nesting of blocks, and of brackets in a test.
pub(super) const MAX_DEPTH: usize = 100;

#[derive(Debug)]
pub(super) struct Statement<'a> {
    pub(super) head: Token<'a>,
    values: &'a [Token<'a>],
    pub(super) block: Option<Vec<Statement<'a>>>,
}

impl<'a> Statement<'a> {
    /// Its word and its values, without its block.
    pub(super) fn span(&self) -> Span {
        self.head.span().start..self.values.last().unwrap_or(&self.head).span().end
    }

    pub(super) fn children(&self) -> &[Self] {
        self.block.as_deref().unwrap_or_default()
    }

    pub(super) fn values(&self) -> Values<'a> {
        Values { rest: self.values, last: self.head }
    }

    pub(super) fn refuse_block(&self) -> Result<(), Diagnostic> {
        let error =
            || Diagnostic::error(self.span(), format!("{} takes no block", quote(self.head.text)));
        if self.block.is_some() { Err(error().with_help("remove the braces")) } else { Ok(()) }
    }

    pub(super) fn need_block(&self) -> Result<&[Self], Diagnostic> {
        let error =
            || Diagnostic::error(self.span(), format!("{} needs a block", quote(self.head.text)));
        self.block.as_deref().ok_or_else(|| error().with_help("put what belongs to it in `{ }`"))
    }
}

/// The statements of a text, or `None` if its braces do not match.
pub(super) fn parse<'a>(
    tokens: &'a [Token<'a>],
    errors: &mut Errors,
) -> Option<Vec<Statement<'a>>> {
    let mut rest = tokens;
    errors.keep(block(&mut rest, None, 0))
}

fn block<'a>(
    rest: &mut &'a [Token<'a>],
    opening: Option<&Token<'_>>,
    depth: usize,
) -> Result<Vec<Statement<'a>>, Diagnostic> {
    let error = |token: &Token<'_>, message: &str, help| {
        Err(Diagnostic::error(token.span(), message).with_help(help))
    };
    let mut statements = Vec::new();
    while let Some(head) = rest.split_off_first() {
        match head.kind {
            Kind::LineEnd | Kind::Semicolon => continue,
            Kind::Close if opening.is_some() => return Ok(statements),
            Kind::Close => {
                return error(
                    head,
                    "this `}` closes nothing",
                    "remove it, or look for a missing `{` above",
                );
            }
            Kind::Open => {
                return error(
                    head,
                    "this `{` belongs to no statement",
                    "put a statement before it",
                );
            }
            _ => {}
        }
        let ends = |t: &Token<'_>| {
            matches!(
                t.kind,
                Kind::LineEnd | Kind::Semicolon | Kind::Open | Kind::Close | Kind::Colon
            )
        };
        let end = rest.iter().position(ends).unwrap_or(rest.len());
        let (values, after) = rest.split_at(end);
        *rest = after;
        let mut statement = Statement { head: *head, values, block: None };
        match after.first() {
            Some(colon) if colon.kind == Kind::Colon => *rest = &after[1..],
            Some(open) if open.kind == Kind::Open && depth >= MAX_DEPTH => {
                return error(open, "blocks are nested more than 100 deep", "split the behaviour");
            }
            Some(open) if open.kind == Kind::Open => {
                *rest = &after[1..];
                statement.block = Some(block(rest, Some(open), depth + 1)?);
            }
            _ => {}
        }
        statements.push(statement);
    }
    opening.map_or(Ok(statements), |open| {
        error(open, "this block is never closed", "a `}` is missing here or in a block within it")
    })
}

/// The values of a statement, taken from the front.
#[derive(Debug, Clone, Copy)]
pub(super) struct Values<'a> {
    rest: &'a [Token<'a>],
    /// The token taken last, where a missing one is reported.
    last: Token<'a>,
}

impl<'a> Values<'a> {
    pub(super) fn is_empty(&self) -> bool {
        self.rest.is_empty()
    }

    pub(super) fn last(&self) -> Token<'a> {
        self.last
    }

    pub(super) fn take_if(&mut self, wanted: impl FnOnce(&Token<'a>) -> bool) -> Option<Token<'a>> {
        self.last = *self.rest.first().filter(|token| wanted(token))?;
        self.rest = &self.rest[1..];
        Some(self.last)
    }

    pub(super) fn take(&mut self, kind: Kind) -> Option<Token<'a>> {
        self.take_if(|token| token.kind == kind)
    }

    pub(super) fn expect(&mut self, kind: Kind, what: &str) -> Result<Token<'a>, Diagnostic> {
        self.take(kind).ok_or_else(|| self.expected(what))
    }

    /// The next value. The comma before it is optional.
    pub(super) fn value(&mut self, what: &str) -> Result<Token<'a>, Diagnostic> {
        self.take(Kind::Comma);
        let is_value =
            |t: &Token<'_>| matches!(t.kind, Kind::Word | Kind::Number | Kind::Anchor | Kind::Text);
        self.take_if(is_value).ok_or_else(|| self.expected(&format!("a value for `{what}`")))
    }

    pub(super) fn expected(&self, what: &str) -> Diagnostic {
        let Some(found) = self.rest.first() else {
            return Diagnostic::error(
                self.last.span(),
                format!("expected {what} after {}", quote(self.last.text)),
            );
        };
        let error = Diagnostic::error(
            found.span(),
            format!("expected {what}, found {}", quote(found.text)),
        );
        match found.text {
            "=" => {
                error.with_help("compare with `==`; other values follow their word with no sign")
            }
            "&" | "|" => error.with_help("join tests with `and` or `or`"),
            "/" => error.with_help("a comment starts with `#`"),
            _ => error,
        }
    }

    pub(super) fn finish(&self) -> Result<(), Diagnostic> {
        if self.is_empty() { Ok(()) } else { Err(self.expected("the end of the statement")) }
    }
}
