//! What the TOML forms share: values with spans, checked access to them, and a layout.

pub(crate) mod edit;
mod layout;
mod table;

use std::fmt::Write;

use lba2_formats::field::Width;
use toml::Spanned;
use toml::de::{DeTable, DeValue};

pub(crate) use layout::lay_out;
pub(crate) use table::Table;

use crate::diagnostic::Errors;
use crate::{Diagnostic, Span, raw, value};

/// Runs `read` on the root table of `text`, and gives its result or the errors of both.
pub(crate) fn read<T>(
    text: &str,
    read: impl FnOnce(Table<'_>, &mut Errors) -> T,
) -> Result<T, Vec<Diagnostic>> {
    let (root, faults) = DeTable::parse_recoverable(text);
    let mut syntax = Errors::default();
    let mut broken_lines: Vec<Span> = Vec::new();
    let is_in = |lines: &[Span], at| lines.iter().any(|line| (line.start..=line.end).contains(&at));
    for fault in &faults {
        let span = fault.span().unwrap_or_default();
        if !syntax.is_full() && !is_in(&broken_lines, span.start) {
            let line = line_around(text, span.start);
            let error = odd_space(text, &line);
            syntax.push(error.unwrap_or_else(|| syntax_error(span, fault.message())));
            broken_lines.push(line);
        }
    }
    let mut errors = Errors::default();
    let top = Value { text, span: 0..0, inner: None, whole: faults.is_empty() };
    let result = read(Table::new(root.get_ref(), &top), &mut errors);
    // What the parser made of a broken line is a guess, and not worth a second error.
    errors.retain(|error| !is_in(&broken_lines, error.span.start));
    errors.merge(syntax);
    errors.finish(result)
}

/// Lays out any TOML text, or gives its syntax errors.
pub fn format(text: &str) -> Result<String, Vec<Diagnostic>> {
    read(text, |_, _| ()).map(|()| lay_out(text))
}

/// The spans that `find` picks from the root table of `text`.
pub(crate) fn locate<T>(text: &str, find: impl FnOnce(Table<'_>) -> Option<T>) -> Option<T> {
    read(text, |root, _| find(root)).ok()?
}

fn line_around(text: &str, offset: usize) -> Span {
    let (before, after) = text.split_at(text.floor_char_boundary(offset));
    before.rfind('\n').map_or(0, |at| at + 1)
        ..before.len() + after.find('\n').unwrap_or(after.len())
}

/// Text pasted from a web page may hold spaces that TOML refuses and nobody can see.
fn odd_space(text: &str, line: &Span) -> Option<Diagnostic> {
    let code = text[line.clone()].split('#').next()?;
    let (at, space) = code.char_indices().find(|(_, c)| c.is_whitespace() && !c.is_ascii())?;
    let span = line.start + at..line.start + at + space.len_utf8();
    let message = format!("this is a special space, U+{:04X}", u32::from(space));
    Some(Diagnostic::error(span, message).with_help("type an ordinary space instead"))
}

fn syntax_error(span: Span, message: &str) -> Diagnostic {
    if message.contains("recursion") {
        return Diagnostic::error(span, "arrays and tables are nested more than 80 deep");
    }
    // The parser guesses a stray word's type from its first letter, but most keys want a number.
    let guesses = ["must be quoted", "invalid boolean", "invalid float"];
    if guesses.iter().any(|guess| message.contains(guess)) {
        return Diagnostic::error(span, "this is neither a number nor text in quotes")
            .with_help("write a whole number such as `-12`, and start a comment with `#`");
    }
    Diagnostic::error(span, message).with_help(if message.contains("duplicate") {
        "keep only one of them"
    } else {
        "this is TOML: write `key = 12` or `key = [1, 2]`, and start a comment with `#`"
    })
}

/// Appends `key = "hex"` with a comment.
pub(crate) fn print_hex(out: &mut String, key: &str, bytes: &[u8], comment: &str) {
    let _ = match &raw::rows(bytes).collect::<Vec<_>>()[..] {
        rows @ ([] | [_]) => writeln!(out, "\n# {comment}\n{key} = \"{}\"", rows.concat()),
        rows => writeln!(out, "\n# {comment}\n{key} = \"\"\"\n{}\n\"\"\"", rows.join("\n")),
    };
}

/// A value and where it is written.
#[derive(Clone)]
pub(crate) struct Value<'a> {
    text: &'a str,
    pub(crate) span: Span,
    inner: Option<&'a DeValue<'a>>,
    /// False after a syntax error, when a key that seems to be missing may only be unread.
    whole: bool,
}

impl<'a> Value<'a> {
    fn child(&self, value: &'a Spanned<DeValue<'a>>) -> Self {
        Self { span: value.span(), inner: Some(value.get_ref()), ..*self }
    }

    fn wrong_type(&self, what: &str, wanted: &str) -> Diagnostic {
        let found = match self.inner.map_or("table", DeValue::type_str) {
            "integer" => "a number",
            "float" => "a fraction",
            "array" => "a list",
            "string" => "text",
            other => &format!("a {other}"),
        };
        Diagnostic::error(self.span.clone(), format!("`{what}` takes {wanted}, not {found}"))
    }

    pub(crate) fn integer(&self, what: &str, width: Width) -> Result<i64, Diagnostic> {
        let integer = self.inner.and_then(DeValue::as_integer);
        let number =
            integer.and_then(|n| value::saturating(n.as_str(), n.radix())).ok_or_else(|| {
                self.wrong_type(what, "a whole number").with_help(value::expected(width))
            })?;
        let word = self.text.get(self.span.clone()).unwrap_or_default();
        value::fit(number, width, what, word, self.span.clone())
    }

    pub(crate) fn string(&self, what: &str) -> Result<&'a str, Diagnostic> {
        let string = self.inner.and_then(DeValue::as_str);
        string.ok_or_else(|| self.wrong_type(what, "text").with_help("put it in double quotes"))
    }

    pub(crate) fn hex(&self, what: &str) -> Result<Vec<u8>, Diagnostic> {
        raw::parse(self.string(what)?, self.span.clone())
    }

    /// The keys of a table. `header` shows how it starts.
    pub(crate) fn table(&self, what: &str, header: &str) -> Result<Table<'a>, Diagnostic> {
        let table = self.inner.and_then(DeValue::as_table).map(|table| Table::new(table, self));
        table.ok_or_else(|| self.wrong_type(what, "a table").with_help(format!("write `{header}`")))
    }

    /// The entries of a list. `form` shows how it is written.
    pub(crate) fn list(&self, what: &str, form: &str) -> Result<Vec<Self>, Diagnostic> {
        let array = self.inner.and_then(DeValue::as_array);
        let array = array
            .ok_or_else(|| self.wrong_type(what, "a list").with_help(format!("write `{form}`")))?;
        Ok(array.iter().map(|entry| self.child(entry)).collect())
    }

    /// The entries of a list that must have `N`.
    pub(crate) fn tuple<const N: usize>(
        &self,
        what: &str,
        form: &str,
    ) -> Result<[Self; N], Diagnostic> {
        self.list(what, form)?.try_into().map_err(|entries: Vec<_>| {
            let message = format!("expected {N} numbers here, found {}", entries.len());
            Diagnostic::error(self.span.clone(), message).with_help(format!("write `{form}`"))
        })
    }
}
