//! A bank as a PO file, and back.

use std::collections::{BTreeMap, VecDeque};

use lba2_formats::text::{Bank, BankId, CodePage, Line};
use lba2_lang::{Diagnostic, MAX_DIAGNOSTICS, Severity, Span};

use super::glyphs::Encoder;
use super::label::Label;
use super::language;
use super::po::{self, Entry};
use crate::Finding;
use crate::project::Text;

/// The `msgid` of a line that is empty in English too. Editors take an empty one for the header.
const NO_WORDS: &str = "(blank)";

/// The file for `lines`. Each `msgid` is the line's counterpart in `english`, if it has one.
pub(super) fn print(bank: BankId, lines: &[Line], english: &[Line], page: &CodePage) -> String {
    let ([code, name], bank) = (language(bank), bank.name());
    let mut out = format!(
        r#"# The game shows each msgstr. In it, " @ " breaks the line and " @P " the page.
# Voices follow position. To add a line, give it a msgctxt with a new id and no position.
msgid ""
msgstr ""
"Project-Id-Version: Little Big Adventure 2, bank {bank}\n"
"PO-Revision-Date: \n"
"Last-Translator: \n"
"Language-Team: {name}\n"
"Language: {code}\n"
"MIME-Version: 1.0\n"
"Content-Type: text/plain; charset=UTF-8\n"
"Content-Transfer-Encoding: 8bit\n"
"#
    );
    let mut originals = BTreeMap::<u16, VecDeque<&Line>>::new();
    english.iter().for_each(|line| originals.entry(line.id).or_default().push_back(line));
    for (position, line) in lines.iter().enumerate() {
        let original = originals.get_mut(&line.id).and_then(VecDeque::pop_front);
        let source = page.decode(&original.filter(|it| !it.text.is_empty()).unwrap_or(line).text);
        let (id, style, blank) = (line.id, line.style(), line.text.is_empty());
        let label = Label { position: Some(position), id, style, blank };
        out.push('\n');
        po::write_field(&mut out, "msgctxt", &label.to_string());
        po::write_field(&mut out, "msgid", if source.is_empty() { NO_WORDS } else { &source });
        po::write_field(&mut out, "msgstr", &page.decode(&line.text));
    }
    out
}

/// A file's entries in the bank's order: by position, and then the new ones by id.
pub(super) fn entries(file: &str) -> Result<Vec<(Label, Entry)>, Vec<Diagnostic>> {
    let (mut entries, mut errors) = (Vec::new(), Vec::new());
    let parsed = po::parse(file)?;
    if parsed.is_empty() {
        let help =
            "delete the file to keep the base's lines, or leave its header to empty the bank";
        return Err(vec![Diagnostic::error(0..0, "this file has no entries").with_help(help)]);
    }
    for entry in parsed.into_iter().filter(|entry| !entry.is_header()) {
        match Label::parse(entry.context.as_ref().map_or("", |context| &context.value)) {
            _ if entry.translation.is_none() => {
                errors.push(Diagnostic::error(entry.span(), "this entry has no `msgstr`"));
            }
            Ok(label) => entries.push((label, entry)),
            Err(message) => errors.push(Diagnostic::error(entry.span(), message)),
        }
    }
    if !errors.is_empty() {
        errors.truncate(MAX_DIAGNOSTICS);
        return Err(errors);
    }
    entries.sort_by_key(|(label, _)| label.position.ok_or(label.id));
    for (expected, (label, entry)) in entries.iter().enumerate() {
        let (message, help) = match label.position {
            Some(position) if position < expected => (
                format!("two entries have position {position}"),
                "leave the position out of a new line, and it goes at the end",
            ),
            Some(position) if position > expected => (
                format!("no entry has position {expected}, so this line would get another's voice"),
                "put the entry back; to empty it, add `blank` to its msgctxt and clear its msgstr",
            ),
            _ => continue,
        };
        return Err(vec![Diagnostic::error(entry.span(), message).with_help(help)]);
    }
    Ok(entries)
}

/// A file's lines, and its warnings.
pub(super) fn compile(
    text: &Text,
    page: &CodePage,
) -> Result<(Vec<Line>, Vec<Finding>), Vec<Finding>> {
    let entries = entries(text).map_err(|errors| text.findings(errors))?;
    let (mut encoder, mut bank) = (Encoder::new(page), Bank::default());
    let (mut fuzzy, mut untranslated) = (Vec::new(), Vec::new());
    for (label, entry) in &entries {
        let translation = entry.translation.as_ref().filter(|it| !it.value.is_empty());
        let field = translation.or(entry.source.as_ref().filter(|_| !label.blank));
        fuzzy.extend((entry.fuzzy && translation.is_some()).then(|| entry.span()));
        untranslated.extend((translation.is_none() && !label.blank).then(|| entry.span()));
        let glyphs = field.map(|it| encoder.encode(&it.value, " @ ", |at| it.place(at, text)));
        let (id, attribute) = (label.id, label.style.bits());
        bank.lines.push(Line { id, attribute, text: glyphs.unwrap_or_default() });
    }
    let mut warnings = encoder.finish(text)?;
    if bank.to_bytes().is_err() {
        let message = "the bank's text passes 65535 bytes, which its format cannot hold";
        return Err(text.error(entries.last().map(|(_, entry)| entry.span()), message));
    }
    warnings.extend(
        text.findings(Vec::from_iter(
            [
                once(
                    &fuzzy,
                    "is marked fuzzy, and is built as it stands",
                    "review it and clear the mark",
                ),
                once(
                    &untranslated,
                    "has no translation, so its msgid is built",
                    "for an empty line, add `blank` to its msgctxt",
                ),
            ]
            .into_iter()
            .flatten(),
        )),
    );
    Ok((bank.lines, warnings))
}

/// One warning for all of `entries`, as a translation under way has hundreds.
fn once(entries: &[Span], what: &str, help: &str) -> Option<Diagnostic> {
    let (first, others) = entries.split_first()?;
    let more = if others.is_empty() { String::new() } else { format!(" ({} more)", others.len()) };
    Some(
        Diagnostic::new(Severity::Warning, first.clone(), format!("this entry {what}{more}"))
            .with_help(help),
    )
}

/// The file with a position for each new line, so that later ones cannot come before it.
pub(super) fn pin_positions(file: &str) -> Result<String, Vec<Diagnostic>> {
    let mut new: Vec<_> = entries(file)?.into_iter().enumerate().collect();
    new.retain(|(_, (label, _))| label.position.is_none());
    new.sort_by_key(|(_, (_, entry))| entry.span().start);
    let (mut out, mut copied) = (String::new(), 0);
    for (position, (label, entry)) in new {
        out.push_str(&file[copied..entry.span().start]);
        out += &format!("msgctxt \"{}\"", Label { position: Some(position), ..label });
        copied = entry.span().end;
    }
    Ok(out + &file[copied..])
}
