//! From statements to a scene's record.

mod blocks;
mod emitter;
mod keywords;
mod record;
mod scope;
pub(super) mod survey;
mod test;

use lba2_formats::Vec3;
use lba2_formats::field::Width;
use lba2_formats::scene::{Actor, Ambient, Attributes, Patch, Scene, Settings, Sound};
use lba2_formats::script::Language;
use lba2_formats::vocabulary::ActorFlags;

use self::emitter::Script;
use self::scope::Scope;
use super::lexer::Kind;
use super::properties::{self, Group};
use super::tree::{Statement, Values};
use super::{LANGUAGES, Locals, checksum};
use crate::diagnostic::Errors;
use crate::words::{quote, suggest};
use crate::{Diagnostic, Names, Part, Span, Spot, raw};

const SECTIONS: &[&str] = &[
    "settings", "sound", "var", "hero", "actor", "zone", "point", "checksum", "patches", "spare",
    "raw",
];

/// The statements at the top of a file, by their word. The hero is the first actor.
#[derive(Default)]
struct Sections<'a> {
    settings: Option<&'a Statement<'a>>,
    sound: Option<&'a Statement<'a>>,
    hero: Option<&'a Statement<'a>>,
    checksum: Option<&'a Statement<'a>>,
    patches: Option<&'a Statement<'a>>,
    actors: Vec<&'a Statement<'a>>,
    zones: Vec<&'a Statement<'a>>,
    points: Vec<&'a Statement<'a>>,
    vars: Vec<&'a Statement<'a>>,
    spare: Vec<&'a Statement<'a>>,
    raw: Vec<&'a Statement<'a>>,
}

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

impl<'a> Sections<'a> {
    fn sort(tree: &'a [Statement<'a>], errors: &mut Errors) -> Self {
        let mut sections = Self::default();
        for statement in tree {
            let mut once = |slot: &mut Option<_>| {
                if slot.replace(statement).is_some() {
                    errors.push(twice(statement));
                }
            };
            match SECTIONS.iter().find(|word| statement.head.is(word)).copied() {
                Some("settings") => once(&mut sections.settings),
                Some("sound") => once(&mut sections.sound),
                Some("hero") => once(&mut sections.hero),
                Some("checksum") => once(&mut sections.checksum),
                Some("patches") => once(&mut sections.patches),
                Some("actor") => sections.actors.push(statement),
                Some("zone") => sections.zones.push(statement),
                Some("point") => sections.points.push(statement),
                Some("var") => sections.vars.push(statement),
                Some("spare") => sections.spare.push(statement),
                Some(_) => sections.raw.push(statement),
                None => {
                    let (word, help) = (
                        statement.head,
                        suggest(statement.head.text, "a scene holds", &SECTIONS[..8]),
                    );
                    errors.add(word.span(), format!("unknown section {}", quote(word.text)), help);
                }
            }
        }
        match sections.hero {
            Some(hero) => sections.actors.insert(0, hero),
            None if sections.raw.is_empty() => {
                errors.add(0..0, "the scene has no hero", "add `hero { position X, Y, Z }`")
            }
            None => {}
        }
        sections
    }

    fn ambients(&self) -> impl Iterator<Item = &'a Statement<'a>> {
        self.sound
            .into_iter()
            .flat_map(Statement::children)
            .filter(|child| child.head.is("ambient"))
    }

    /// Everything but the scripts and what follows from them.
    fn records(&self, scope: &mut Scope<'a>, errors: &mut Errors) -> Scene {
        let zones = record::zones(&self.zones, scope, errors);
        let mut values = |block: Option<&Statement<'_>>, group: Group, nested: &[&str]| {
            block.map_or_else(
                || group.defaults(),
                |block| record::values(block, group, nested, scope, errors),
            )
        };
        let mut ambients = self.ambients();
        let mut scene = Scene {
            settings: Settings::from_values(&values(self.settings, properties::SETTINGS, &[]))
                .unwrap_or_default(),
            sound: Sound::from_values(&values(self.sound, properties::SOUND, &["ambient"]))
                .unwrap_or_default(),
            ambients: [(); 4].map(|()| {
                Ambient::from_values(&values(ambients.next(), properties::AMBIENT, &[]))
                    .unwrap_or_default()
            }),
            zones,
            ..Scene::default()
        };
        for (index, &block) in self.actors.iter().enumerate() {
            let group = if index == 0 { properties::HERO } else { properties::ACTOR };
            let attributes =
                Attributes::from_values(&values(Some(block), group, &["life", "track"]));
            scene
                .actors
                .push(Actor { attributes: attributes.unwrap_or_default(), ..Actor::default() });
        }
        for (actor, block) in scene.actors.iter().zip(&self.actors) {
            let Attributes { flags, film, film_rate, .. } = actor.attributes;
            if !flags.contains(ActorFlags::FILM) && (film, film_rate) != (0, 0) {
                errors.add(
                    block.span(),
                    "a film is stored only with the flag `film`",
                    "add it to `flags`",
                );
            }
        }
        if let Some(fifth) = ambients.next() {
            errors.add(fifth.span(), "a scene has at most four ambient sounds", "remove one");
        }
        for block in
            [self.settings, self.sound, self.hero].into_iter().flatten().chain(self.ambients())
        {
            errors.keep(block.values().finish());
        }
        scene.points =
            self.points.iter().map(|line| errors.keep(point(line)).unwrap_or_default()).collect();
        scene
    }

    /// Derives the patch table and the checksum, and writes the record.
    fn finish(&self, mut scene: Scene, errors: &mut Errors) -> Vec<u8> {
        let mut numbers = |line: Option<&Statement<'_>>, width| {
            line.and_then(|line| errors.keep(list(line.values(), width)))
        };
        let (stored, patches) =
            (numbers(self.checksum, Width::U32), numbers(self.patches, Width::I16));
        let layout = checksum::layout(&scene);
        let unchanged = matches!(stored.as_deref(), Some(&[_, of]) if of == layout.into());
        scene.checksum = match (stored.as_deref(), self.checksum) {
            (Some(&[old, _]), _) if unchanged => old as u32,
            (Some(&[old, _]), _) => checksum::renewed(layout, old as u32),
            (Some(_), Some(line)) => {
                errors.add(
                    line.span(),
                    "`checksum` takes its value and a layout",
                    "remove the line to get a new checksum",
                );
                layout
            }
            _ => layout,
        };
        scene.patches = match patches {
            Some(pairs) if unchanged => pairs.chunks(2).filter_map(Patch::from_values).collect(),
            _ => scene.derived_patches().unwrap_or_default(),
        };
        scene.to_bytes().unwrap_or_else(|error| {
            let too_long =
                |actor: &Actor| actor.life.len().max(actor.track.len()) > i16::MAX as usize;
            let place = self.actors.get(scene.actors.iter().position(too_long).unwrap_or(0));
            if let Some(block) = place {
                errors.add(block.span(), error.cause(), "make the scene smaller");
            }
            Vec::new()
        })
    }
}

fn point(line: &Statement<'_>) -> Result<Vec3, Diagnostic> {
    let mut values = line.values();
    values.take(Kind::Word);
    let mut axis =
        |name| scope::integer(values.value(name)?, Width::I32, name).map(|value| value as i32);
    let point = Vec3::new(axis("x")?, axis("y")?, axis("z")?);
    values.finish().and(line.refuse_block()).map(|()| point)
}

fn list(mut values: Values<'_>, width: Width) -> Result<Vec<i64>, Diagnostic> {
    let what = values.last().text;
    std::iter::from_fn(|| {
        (!values.is_empty()).then(|| scope::integer(values.value(what)?, width, what))
    })
    .collect()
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
