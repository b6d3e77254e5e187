//! `credits.toml` and its side files.

use std::collections::BTreeMap;
use std::fmt::Write;

use lba2_formats::credits::{Credits, Figure, Line};
use lba2_formats::text::CodePage;
use lba2_lang::{Diagnostic, Severity};
use serde::Deserialize;
use toml::{Spanned, Value};

use crate::Finding;
use crate::asset::{Compiled, Decompiled, Sources};
use crate::kinds::text::glyphs::Encoder;
use crate::project::Text;

const SHADING: &str = "shading";
const MEMORY: &str = "memory.bin";
const SPARE: &str = "spare.bin";
const LINE_END: &[u8] = &[0];

type Written = Spanned<String>;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Source {
    note: Option<Written>,
    #[serde(default)]
    lines: Vec<Written>,
    line_end: Option<Spanned<Vec<u8>>>,
    shading: Option<Written>,
    #[serde(default)]
    figure: Vec<FigureSource>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct FigureSource {
    body: Written,
    walk: Written,
    greeting: Written,
}

pub(super) fn of_note(words: &str) -> Decompiled {
    let comment = "# This game has no credits. The file only marks its folder as an install.";
    Decompiled::default().with("toml", format!("{comment}\nnote = {}\n", Value::from(words)))
}

pub(super) fn of_credits(credits: Credits, page: &CodePage) -> Decompiled {
    let Credits { figures, lines, line_end, spare, parts, shading } = credits;
    // A part is named after its first use.
    let mut names = BTreeMap::from([(shading, SHADING.to_owned())]);
    let mut out = String::from(
        "# A line is a mark, a space and the text. The marks are > for a heading, + or - for a name,\n\
         # * to keep the colour, and . to stop.\nlines = [\n",
    );
    for Line(line) in &lines {
        _ = writeln!(out, "  {},", Value::from(page.decode(line)));
    }
    out += "]\n";
    if line_end != LINE_END && !lines.is_empty() {
        _ = writeln!(out, "line_end = {line_end:?}  # the bytes after each line");
    }
    out += "\n# Each name stands for the file credits.NAME.bin. The first two figures stay put.\n";
    for (index, &Figure { body, animations: [walk, greeting], .. }) in figures.iter().enumerate() {
        out += if index == 0 { "[[figure]]\n" } else { "\n[[figure]]\n" };
        for (key, part) in [("body", body), ("walk", walk), ("greeting", greeting)] {
            let name = names.entry(part).or_insert_with(|| format!("{index:02}-{key}"));
            _ = writeln!(out, "{key} = \"{name}\"");
        }
    }

    let memory = figures.iter().flat_map(|figure| figure.memory).collect();
    let ignored = [(MEMORY.to_owned(), memory), (SPARE.to_owned(), spare)];
    let ignored = ignored.into_iter().filter(|(_, bytes)| bytes.iter().any(|&byte| byte != 0));
    let parts = names.into_values().map(|name| name + ".bin").zip(parts);
    let source = Decompiled::default().with("toml", out);
    parts.chain(ignored).fold(source, |source, (suffix, bytes)| source.with(&suffix, bytes))
}

pub(super) fn compile(sources: &Sources, page: &CodePage) -> Result<Compiled, Vec<Finding>> {
    let (source, text) = sources.toml::<Source>("toml")?;
    if let Some(note) = &source.note
        && !(source.lines.is_empty() && source.figure.is_empty())
    {
        return Err(text.error(Some(note.span()), "credits with lines or figures have no note"));
    }
    let mut encoder = Encoder::new(page);
    let mut encode = |words: &Written| encoder.encode(words.get_ref(), "\n", |_| words.span());
    let note = source.note.as_ref().map(&mut encode);
    let lines: Vec<_> = source.lines.iter().map(|line| Line(encode(line))).collect();
    let mut warnings = encoder.finish(&text)?;
    let entry = match note {
        Some(words) => [&words, LINE_END].concat(),
        None => {
            warnings.extend(check_lines(&lines, &source.lines, &text)?);
            let credits = Credits { lines, ..parade(&source, sources, &text)? };
            credits.to_bytes().map_err(|error| text.error(None, error.cause()))?
        }
    };
    Ok(Compiled::default().with(sources.id.clone(), entry).warn(warnings))
}

fn check_lines(
    lines: &[Line],
    written: &[Written],
    text: &Text,
) -> Result<Vec<Finding>, Vec<Finding>> {
    let mut warnings = Vec::new();
    for (Line(line), written) in lines.iter().zip(written) {
        let span = written.span();
        if line.is_empty() || line.iter().any(|&byte| byte < b' ') {
            let message = "a line needs a mark and cannot hold a line break; a gap is \"*\"";
            return Err(text.error(Some(span), message));
        }
        if line.get(1).is_some_and(u8::is_ascii_alphanumeric) {
            let message = "the first two characters of a line are not drawn";
            let warning = Diagnostic::new(Severity::Warning, span, message);
            warnings.push(warning.with_help("start it with a mark and a space, such as `+ `"));
        }
    }
    Ok(text.findings(warnings))
}

/// All of the credits but their lines. Parts are stored in order of first use, the shading last.
fn parade(source: &Source, sources: &Sources, text: &Text) -> Result<Credits, Vec<Finding>> {
    let (mut parts, mut indexes) = (Vec::new(), BTreeMap::new());
    let mut part = |name: &Written| {
        let suffix = name.get_ref().to_lowercase() + ".bin";
        let Some(file) = sources.optional(&suffix) else {
            let message = format!("there is no file credits.{suffix} beside this one");
            return Err(text.error(Some(name.span()), message));
        };
        Ok(*indexes.entry(suffix).or_insert_with(|| {
            parts.push(file.content.to_vec());
            parts.len() - 1
        }))
    };
    let side_file = |suffix| sources.optional(suffix).map_or(&[][..], |file| &file.content);
    let mut memories = side_file(MEMORY).as_chunks().0.iter().copied();
    let mut figures = Vec::new();
    for FigureSource { body, walk, greeting } in &source.figure {
        let memory = memories.next().unwrap_or([0; Figure::MEMORY_SIZE]);
        figures.push(Figure {
            memory,
            body: part(body)?,
            animations: [part(walk)?, part(greeting)?],
        });
    }
    let shading = part(source.shading.as_ref().unwrap_or(&Spanned::new(0..0, SHADING.into())))?;
    let line_end = match &source.line_end {
        None => LINE_END.into(),
        Some(end)
            if end.get_ref().contains(&0) && end.get_ref().iter().all(|&byte| byte < b' ') =>
        {
            end.get_ref().clone()
        }
        Some(end) => {
            return Err(text.error(Some(end.span()), "expected bytes below 32, one of them 0"));
        }
    };
    let spare = side_file(SPARE).into();
    Ok(Credits { figures, lines: Vec::new(), line_end, spare, parts, shading })
}
