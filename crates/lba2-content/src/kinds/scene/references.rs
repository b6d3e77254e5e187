//! What a scene uses from the rest of the game.

use lba2_formats::Namespace;
use lba2_formats::scene::{Attributes, Scene};
use lba2_formats::script::{self, Instruction, Language, Role, conditions, life};
use lba2_formats::vocabulary::{ActorFlags, EngineVariable, ZoneKind};
use lba2_lang::{Part, Spot};

use super::listing::LANGUAGES;
use crate::refs::{Access, Reference, References};

/// Sprites from this number on are in `sprites.hqr`, outside [`Namespace::Sprite`].
const FIRST_PACKED_SPRITE: i64 = 100;

pub(super) fn of(bytes: &[u8]) -> References {
    let Ok(scene) = Scene::read(bytes) else {
        return References { found: Vec::new(), partial: !bytes.is_empty() };
    };
    let (mut found, mut partial) = (Vec::new(), false);
    for (index, ambient) in scene.ambients.iter().enumerate().filter(|(_, a)| a.sample.0 != -1) {
        let spot = Spot::field("sample").within(Part::Ambient(index));
        found.push(Reference::to(Namespace::Sample, ambient.sample.0.into(), spot, "ambient"));
    }
    for (number, actor) in scene.actors.iter().enumerate() {
        let Attributes { flags, entity, sprite, .. } = actor.attributes;
        let property = match flags & (ActorFlags::SPRITE | ActorFlags::FILM) {
            ActorFlags::SPRITE if sprite >= 0 => Some((bank(sprite.into()), sprite, "sprite")),
            _ if number == 0 || flags.contains(ActorFlags::SPRITE) => None,
            _ => Some((Namespace::Entity, entity, "entity")),
        };
        found.extend(property.map(|(namespace, value, key)| {
            Reference::to(
                namespace,
                value.into(),
                Spot::field(key).within(Part::Actor(number)),
                key,
            )
        }));
        for language in LANGUAGES {
            for (index, it) in script::decode(language, actor.script(language)).enumerate() {
                let spot = Spot::item(index).within(Part::Script(number, language));
                match it {
                    Ok(it) => of_instruction(language, &it, spot, &mut found),
                    Err(_) => partial = true,
                }
            }
        }
    }
    for (index, zone) in scene.zones.iter().enumerate() {
        let (namespace, by) = match zone.known_kind() {
            Some(ZoneKind::Exit) => (Namespace::Scene, "exit"),
            Some(ZoneKind::Text) => (Namespace::Text, "text zone"),
            _ => continue,
        };
        let spot = Spot::field(namespace.noun()).within(Part::Zone(index));
        found.push(Reference::to(namespace, zone.number.into(), spot, by));
    }
    References { found, partial }
}

fn bank(sprite: i64) -> Namespace {
    if sprite < FIRST_PACKED_SPRITE { Namespace::Sprite } else { Namespace::ActorSprite }
}

/// What a Life instruction does to the variable that it names.
pub(super) fn access(it: &Instruction<'_>) -> Access {
    let reads = it.opcode == life::SET_TRACK_FROM_VAR || it.condition().is_some();
    if reads { Access::Read } else { Access::Write }
}

fn of_instruction(
    language: Language,
    it: &Instruction<'_>,
    spot: Spot,
    found: &mut Vec<Reference>,
) {
    let Some(row) = language.opcodes().get(usize::from(it.opcode)) else { return };
    let variable = |number| Reference {
        access: Some(access(it)),
        ..Reference::to(Namespace::GameVar, number, spot, row.name)
    };
    let chapter = || variable(EngineVariable::Chapter as i64);
    found.extend((language == Language::Life && it.opcode == life::NEXT_CHAPTER).then(chapter));
    for argument in it.arguments() {
        found.push(match (argument.operand.role, argument.value) {
            (Role::Asset(Namespace::GameVar), number) => variable(number),
            (Role::Item, number) if it.condition().is_some() => variable(number),
            (Role::Condition, test) if test == i64::from(conditions::CHAPTER) => chapter(),
            (Role::Asset(Namespace::Sample), -1) => continue,
            (Role::Asset(namespace), number) => Reference::to(namespace, number, spot, row.name),
            (Role::Sprite, number @ 0..) => Reference::to(bank(number), number, spot, row.name),
            (Role::Picture, number) => Reference::to(Namespace::Picture, number, spot, row.name),
            (Role::Text, number) => Reference::to(Namespace::Text, number, spot, row.name),
            _ => continue,
        });
    }
}
