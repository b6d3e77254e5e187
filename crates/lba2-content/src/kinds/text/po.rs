//! The syntax of gettext PO files. Every character keeps its place, so that errors can point at it.

use std::fmt::Write;

use lba2_lang::{Diagnostic, MAX_DIAGNOSTICS, Span};

/// A keyword and its string, which may be wrapped over many lines.
#[derive(Default)]
pub(super) struct Field {
    pub(super) span: Span,
    pub(super) value: String,
    /// For each byte of `value`, where its character is in the file.
    offsets: Vec<usize>,
}

impl Field {
    /// Where in the file the character at byte `at` of the value starts.
    pub(super) fn place(&self, at: usize, file: &str) -> Span {
        let start = self.offsets[at];
        start..start + file[start..].chars().next().map_or(0, char::len_utf8)
    }

    /// Appends the string in `quoted`, which starts at `start` in the file.
    fn append(&mut self, quoted: &str, start: usize) -> Result<(), Diagnostic> {
        self.span.end = start + quoted.len();
        let fail = |at: usize, message| Diagnostic::error(at..start + quoted.len(), message);
        let mut characters = quoted.char_indices().map(|(at, c)| (start + at, c));
        let mut inside = false;
        while let Some((at, character)) = characters.next() {
            let character = match character {
                '"' => {
                    inside = !inside;
                    continue;
                }
                ' ' | '\t' if !inside => continue,
                '#' if !inside => break,
                _ if !inside => {
                    let help = r#"text goes in quotes, and a quote within it is written \""#;
                    return Err(fail(at, "this is outside the quotes").with_help(help));
                }
                '\\' => match characters.next().map(|(_, escaped)| escaped) {
                    Some(own @ ('"' | '\\')) => own,
                    Some(letter) if let Some(index) = "abtnvfr".find(letter) => {
                        char::from(7 + index as u8)
                    }
                    _ => {
                        let help = r"type the character itself, or \\ for a backslash";
                        return Err(fail(at, "this escape is unknown").with_help(help));
                    }
                },
                other => other,
            };
            self.value.push(character);
            self.offsets.resize(self.value.len(), at);
        }
        if inside { Err(fail(start, "the closing quote is missing")) } else { Ok(()) }
    }
}

/// One message.
#[derive(Default)]
pub(super) struct Entry {
    pub(super) context: Option<Field>,
    pub(super) source: Option<Field>,
    pub(super) translation: Option<Field>,
    pub(super) fuzzy: bool,
}

impl Entry {
    /// Its first field.
    pub(super) fn span(&self) -> Span {
        let fields = [&self.context, &self.source, &self.translation];
        fields.into_iter().flatten().next().map(|field| field.span.clone()).unwrap_or_default()
    }

    pub(super) fn is_header(&self) -> bool {
        self.context.is_none() && self.source.as_ref().is_some_and(|it| it.value.is_empty())
    }

    fn fields(&mut self) -> [&mut Option<Field>; 3] {
        [&mut self.context, &mut self.source, &mut self.translation]
    }
}

const KEYWORDS: [&str; 3] = ["msgctxt", "msgid", "msgstr"];

/// The entries of a file. Obsolete ones are comments, and so are left out.
pub(super) fn parse(file: &str) -> Result<Vec<Entry>, Vec<Diagnostic>> {
    let (mut entries, mut errors) = (Vec::<Entry>::new(), Vec::new());
    let (mut fuzzy, mut current, mut next_line) = (false, None, 0);
    for whole in file.split_inclusive(['\n', '\r']) {
        let (line, start) = (whole.trim(), next_line + whole.len() - whole.trim_start().len());
        next_line += whole.len();
        if let Some(flags) = line.strip_prefix("#,") {
            fuzzy |= flags.split(',').any(|flag| flag.trim() == "fuzzy");
        }
        fuzzy &= !line.starts_with("#~");
        if line.is_empty() || line.starts_with('#') {
            continue;
        }
        let span = start..start + line.len();
        let (word, quoted) = line.split_at(line.find(['"', ' ', '\t']).unwrap_or(line.len()));
        if let Some(keyword) = KEYWORDS.iter().position(|it| it.eq_ignore_ascii_case(word)) {
            if current.is_none_or(|current| keyword <= current) {
                entries.push(Entry { fuzzy: std::mem::take(&mut fuzzy), ..Entry::default() });
            }
            current = Some(keyword);
        } else if !word.is_empty() {
            current = None;
        }
        let outcome = match current.zip(entries.last_mut()) {
            Some((keyword, entry)) => entry.fields()[keyword]
                .get_or_insert(Field { span: span.clone(), ..Field::default() })
                .append(quoted, start + word.len()),
            None if word.to_lowercase().starts_with("msgid_plural") => {
                Err(Diagnostic::error(span, "the game has no plural forms"))
            }
            None => Err(Diagnostic::error(span, "expected `msgctxt`, `msgid` or `msgstr`")),
        };
        errors.extend(outcome.err());
        if errors.len() >= MAX_DIAGNOSTICS {
            break;
        }
    }
    if errors.is_empty() { Ok(entries) } else { Err(errors) }
}

/// Appends a keyword and its string, on one line.
pub(super) fn write_field(out: &mut String, keyword: &str, value: &str) {
    _ = writeln!(out, "{keyword} \"{}\"", value.replace('\\', r"\\").replace('"', "\\\""));
}
