//! From statements to a scene's record.

mod blocks;
mod emitter;
mod keywords;
mod record;
mod scope;
mod sections;
pub(super) mod survey;
mod test;

use lba2_formats::script::Language;

use self::emitter::Script;
use self::scope::Scope;
use self::sections::Sections;
use super::lexer::Kind;
use super::tree::Statement;
use super::{LANGUAGES, Locals};
use crate::diagnostic::Errors;
use crate::words::quote;
use crate::{Diagnostic, Names, Part, Span, Spot, raw};

pub(super) struct Compiled<'a> {
    pub(super) bytes: Vec<u8>,
    sections: Sections<'a>,
    /// Each actor's Life and Track.
    scripts: Vec<[Script<'a>; 2]>,
}

pub(super) fn scene<'a>(
    tree: &'a [Statement<'a>],
    names: &Names,
    errors: &mut Errors,
) -> Compiled<'a> {
    let sections = Sections::sort(tree, errors);
    if !sections.raw.is_empty() && sections.raw.len() == tree.len() {
        return Compiled { bytes: hex(&sections.raw, errors), sections, scripts: Vec::new() };
    }
    if let Some(raw) = sections.raw.first() {
        errors.add(
            raw.span(),
            "`raw` here stands for the whole scene",
            "remove it, or everything else",
        );
    }
    let mut scope = Scope::declare(&sections, names, errors);
    let mut scene = sections.records(&mut scope, errors);
    let mut scripts: Vec<_> = (sections.actors.iter().enumerate())
        .map(|(actor, block)| {
            LANGUAGES.map(|language| emitter::script(block, actor, language, &scope, errors))
        })
        .collect();
    emitter::link(&mut scripts, &scope, errors);
    for (actor, [life, track]) in scene.actors.iter_mut().zip(&mut scripts) {
        (actor.life, actor.track) =
            (std::mem::take(&mut life.bytes), std::mem::take(&mut track.bytes));
    }
    scene.spare = hex(&sections.spare, errors);
    let bytes = sections.finish(scene, errors);
    Compiled { bytes, sections, scripts }
}

pub(super) fn locals(tree: &[Statement<'_>], names: &Names, errors: &mut Errors) -> Locals {
    let sections = Sections::sort(tree, errors);
    let mut scope = Scope::declare(&sections, names, errors);
    record::zones(&sections.zones, &mut scope, errors);
    scope.locals()
}

/// The bytes of `raw "hex"` lines.
fn hex(lines: &[&Statement<'_>], errors: &mut Errors) -> Vec<u8> {
    let bytes = |line: &Statement<'_>| {
        let mut values = line.values();
        let text = values.expect(Kind::Text, "hexadecimal digits in double quotes")?;
        values
            .finish()
            .and(line.refuse_block())
            .and(raw::parse(text.text.trim_matches('"'), text.span()))
    };
    lines.iter().filter_map(|line| errors.keep(bytes(line))).flatten().collect()
}

fn twice(statement: &Statement<'_>) -> Diagnostic {
    Diagnostic::error(
        statement.head.span(),
        format!("{} is given twice", quote(statement.head.text)),
    )
    .with_help("keep one of them")
}

impl Compiled<'_> {
    pub(super) fn locate(&self, spot: &Spot) -> Option<Span> {
        let sections = &self.sections;
        let block = match spot.part? {
            Part::Settings => sections.settings?,
            Part::Ambient(index) => sections.ambients().nth(index)?,
            Part::Actor(index) => sections.actors.get(index)?,
            Part::Zone(index) => sections.zones.get(index)?,
            Part::Point(index) => sections.points.get(index)?,
            Part::Script(actor, language) => {
                let script = &self.scripts.get(actor)?[usize::from(language == Language::Track)];
                let instruction = spot.index.and_then(|index| script.spans.get(index));
                return Some(instruction.unwrap_or(&script.span).clone());
            }
        };
        let line =
            spot.field.and_then(|field| block.children().iter().find(|line| line.head.is(field)));
        Some(line.unwrap_or(block).span())
    }
}
