//! From what people type to the glyphs of the game's font, or of a project's own.

use std::collections::BTreeMap;
use std::sync::Arc;

use lba2_formats::text::CodePage;
use lba2_lang::{Diagnostic, MAX_DIAGNOSTICS, Severity, Span};
use serde::Deserialize;
use toml::Spanned;
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::{compose, is_combining_mark};

use crate::asset::Context;
use crate::project::Text;
use crate::{Files, Finding, forms};

pub(crate) const TABLE_PATH: &str = "text/codepage.toml";

/// What to type for characters that Unicode does not decompose into plainer ones.
const STAND_INS: &[(&str, &str)] = &[
    ("‘’‚′ʼ", "'"),
    ("“”„″", "\""),
    ("‐‑‒–—−", "-"),
    ("\t\r", " "),
    ("œ", "oe"),
    ("Œ", "OE"),
    ("ł", "l"),
    ("Ł", "L"),
    ("€", "EUR"),
];

/// What the project's font draws.
#[derive(Default)]
pub(crate) struct Font {
    /// The game's own, if the project has no table or a broken one.
    pub(crate) page: CodePage,
    errors: Vec<Finding>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Table {
    /// By byte, the characters of that glyph and those after it.
    glyphs: BTreeMap<String, Spanned<String>>,
}

impl Font {
    pub(crate) fn of(context: &Context<'_>) -> Arc<Self> {
        context.shared(TABLE_PATH, || match read_table(context.files) {
            Ok(page) => Self { page, errors: Vec::new() },
            Err(errors) => Self { errors, ..Self::default() },
        })
    }

    pub(crate) fn usable(&self) -> Result<&CodePage, Vec<Finding>> {
        if self.errors.is_empty() { Ok(&self.page) } else { Err(self.errors.clone()) }
    }
}

fn read_table(files: &dyn Files) -> Result<CodePage, Vec<Finding>> {
    let path = files.list().into_iter().find(|path| path.eq_ignore_ascii_case(TABLE_PATH));
    path.map_or_else(|| Ok(CodePage::default()), |path| parse_table(&Text::read(files, &path)?))
}

/// The game's code page, with the changes that `text` lists.
pub(crate) fn parse_table(text: &Text) -> Result<CodePage, Vec<Finding>> {
    let mut page = CodePage::default();
    let mut given = [false; 256];
    for (key, run) in forms::toml::parse::<Table>(text)?.glyphs {
        let fail = |message: &str| text.error(Some(run.span()), message);
        let first = key.strip_prefix("0x").map_or(key.parse(), |hex| u8::from_str_radix(hex, 16));
        let first = first.ok().filter(|&byte| byte > b' ');
        let mut bytes = first.ok_or_else(|| fail("the key must be a byte, 0x21 to 0xff"))?..=0xff;
        for character in run.get_ref().nfc() {
            let byte = bytes.next().ok_or_else(|| fail("these characters run past byte 0xff"))?;
            if character.is_control() {
                return Err(fail("a control character cannot have a glyph"));
            }
            if std::mem::replace(&mut given[usize::from(byte)], true) {
                return Err(fail(&format!("byte {byte:#x} is given twice")));
            }
            page.set(byte, character);
        }
    }
    Ok(page)
}

/// Encodes the strings of one file, and gathers what is wrong with them.
pub(crate) struct Encoder<'a> {
    page: &'a CodePage,
    original: CodePage,
    errors: Vec<Diagnostic>,
    /// The first character whose glyph the project's font has given to another.
    displaced: Option<Diagnostic>,
}

impl<'a> Encoder<'a> {
    pub(crate) fn new(page: &'a CodePage) -> Self {
        Self { page, original: CodePage::default(), errors: Vec::new(), displaced: None }
    }

    /// The glyphs for `words`. `place` finds a byte of them in the file.
    pub(crate) fn encode(
        &mut self,
        words: &str,
        line_break: &str,
        place: impl Fn(usize) -> Span,
    ) -> Vec<u8> {
        let mut glyphs = Vec::with_capacity(words.len());
        let mut characters = words.char_indices().peekable();
        while let Some((at, mut character)) = characters.next() {
            // Some systems store an accent apart from its letter.
            while let Some(whole) = characters.peek().and_then(|next| compose(character, next.1)) {
                character = whole;
                characters.next();
            }
            if character == '\n' {
                glyphs.extend(line_break.bytes());
            } else if let Some(byte) = self.page.byte(character) {
                glyphs.push(byte);
            } else if let Some(byte) = self.original.byte(character) {
                // No error, or a new font would break every language that it is not meant for.
                self.displaced.get_or_insert_with(|| {
                    let drawn = self.page.character(byte);
                    let message =
                        format!("by {TABLE_PATH}, the font draws `{drawn}` for `{character}`");
                    Diagnostic::new(Severity::Warning, place(at), message)
                });
                glyphs.push(byte);
            } else if self.errors.len() < MAX_DIAGNOSTICS {
                self.errors.push(self.missing(character, place(at)));
            }
        }
        glyphs
    }

    fn missing(&self, character: char, span: Span) -> Diagnostic {
        let listed = STAND_INS.iter().find(|(odd, _)| odd.contains(character));
        let plain: String = listed.map_or_else(
            || character.nfkd().filter(|&part| !is_combining_mark(part)).collect(),
            |&(_, plain)| plain.into(),
        );
        let usable = !plain.is_empty() && plain.chars().all(|it| self.page.byte(it).is_some());
        let mend = if usable { format!("write `{plain}`") } else { "leave it out".into() };
        let (shown, code) = (character.escape_debug(), u32::from(character));
        Diagnostic::error(span, format!("`{shown}` (U+{code:04X}) is not in the font's code page"))
            .with_help(format!("{mend}, or draw it in the font and list it in {TABLE_PATH}"))
    }

    /// The warnings, or else the errors.
    pub(crate) fn finish(self, text: &Text) -> Result<Vec<Finding>, Vec<Finding>> {
        if self.errors.is_empty() {
            Ok(text.findings(Vec::from_iter(self.displaced)))
        } else {
            Err(text.findings(self.errors))
        }
    }
}
