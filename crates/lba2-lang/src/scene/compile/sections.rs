//! The statements at the top of a scene, and the parts of its record that they make.

use lba2_formats::Vec3;
use lba2_formats::field::Width;
use lba2_formats::scene::{Actor, Ambient, Attributes, Patch, Scene, Settings, Sound};
use lba2_formats::vocabulary::ActorFlags;

use super::scope::{self, Scope};
use super::{record, twice};
use crate::Diagnostic;
use crate::diagnostic::Errors;
use crate::scene::checksum;
use crate::scene::lexer::Kind;
use crate::scene::properties::{self, Group};
use crate::scene::tree::{Statement, Values};
use crate::words::{quote, suggest};

const SECTIONS: &[&str] = &[
    "settings", "sound", "var", "hero", "actor", "zone", "point", "checksum", "patches", "spare",
    "raw",
];

/// The statements at the top of a file, by their word. The hero is the first actor.
#[derive(Default)]
pub(super) struct Sections<'a> {
    pub(super) settings: Option<&'a Statement<'a>>,
    pub(super) sound: Option<&'a Statement<'a>>,
    pub(super) hero: Option<&'a Statement<'a>>,
    pub(super) checksum: Option<&'a Statement<'a>>,
    pub(super) patches: Option<&'a Statement<'a>>,
    pub(super) actors: Vec<&'a Statement<'a>>,
    pub(super) zones: Vec<&'a Statement<'a>>,
    pub(super) points: Vec<&'a Statement<'a>>,
    pub(super) vars: Vec<&'a Statement<'a>>,
    pub(super) spare: Vec<&'a Statement<'a>>,
    pub(super) raw: Vec<&'a Statement<'a>>,
}

impl<'a> Sections<'a> {
    pub(super) fn sort(tree: &'a [Statement<'a>], errors: &mut Errors) -> Self {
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

    pub(super) fn ambients(&self) -> impl Iterator<Item = &'a Statement<'a>> {
        self.sound
            .into_iter()
            .flat_map(Statement::children)
            .filter(|child| child.head.is("ambient"))
    }

    /// Everything but the scripts and what follows from them.
    pub(super) fn records(&self, scope: &mut Scope<'a>, errors: &mut Errors) -> Scene {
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
    pub(super) fn finish(&self, mut scene: Scene, errors: &mut Errors) -> Vec<u8> {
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
