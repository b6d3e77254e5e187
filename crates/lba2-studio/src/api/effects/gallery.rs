//! The list of effects.

use std::collections::HashMap;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::Arc;

use axum::Json;
use lba2_content::Listed;
use lba2_formats::impact::Command;
use lba2_formats::{ArchiveName, Entries, EntryId, ShapeId};
use lba2_preview::Effect;
use lba2_sim::Assets;
use serde::Serialize;

use super::{Item, Kind};
use crate::api::Nothing;
use crate::desk::Desk;
use crate::refusal::Reply;

/// What the engine draws where debris lands.
const LANDING_SPARK: ShapeId = ShapeId(1);

#[derive(Serialize)]
pub(super) struct Card {
    kind: Kind,
    #[serde(flatten)]
    listed: Listed,
    parts: Vec<Item>,
    /// The flows of which it makes dots.
    dots: Vec<u8>,
    /// It changes when the thumbnail would.
    stamp: String,
}

pub(super) fn list(desk: &Arc<Desk>, Nothing {}: Nothing) -> Reply<Json<Vec<Card>>> {
    let content = desk.content();
    let entries = content.entries();
    let mut stamps = Stamps { entries, assets: Assets::new(entries), known: HashMap::new() };
    let mut cards = Vec::new();
    for kind in Kind::ALL {
        for listed in content.catalogue(kind.namespace()) {
            let item = Item { kind, number: listed.number };
            let (parts, mut hasher) = (item.parts(&stamps.assets), DefaultHasher::new());
            stamps.entry(EntryId::FIRST_ISLAND_COLOURS, &mut hasher);
            for effect in parts.iter().chain([&item]).flat_map(|item| item.effect()) {
                stamps.effect(effect, &mut hasher);
            }
            let dots = item.commands(&stamps.assets).iter().filter_map(|command| match command {
                Command::Flow(dots) => Some(dots.flow.0),
                _ => None,
            });
            let stamp = format!("{:x}", hasher.finish());
            cards.push(Card { kind, listed, parts, dots: dots.collect(), stamp });
        }
    }
    Ok(Json(cards))
}

/// Hashes what effects are drawn from. An entry that many share is read once.
struct Stamps<'a> {
    entries: &'a dyn Entries,
    assets: Assets<'a>,
    known: HashMap<EntryId, u64>,
}

impl Stamps<'_> {
    fn effect(&mut self, effect: Effect, hasher: &mut DefaultHasher) {
        match effect {
            Effect::Flow(id) => self.assets.flow(id).ok().map(|it| it.values()).hash(hasher),
            Effect::Shape(id) => {
                self.assets.shape(id).ok().and_then(|it| it.to_bytes().ok()).hash(hasher);
            }
            Effect::Impact(id) => {
                self.effect(Effect::Shape(LANDING_SPARK), hasher);
                for command in self.assets.impact(id).unwrap_or_default().to_vec() {
                    (command.opcode(), command.values()).hash(hasher);
                    self.media(command, hasher);
                }
            }
            _ => {}
        }
    }

    fn media(&mut self, command: Command, hasher: &mut DefaultHasher) {
        let sprites = (ArchiveName::SPRIRAW, EntryId::RAW_SPRITE_BOXES);
        let bodies = (ArchiveName::OBJFIX, EntryId::BODY_TEXTURES);
        let ((archive, shared), slots) = match command {
            Command::Throw(it) => (sprites, it.sprite.0..=it.sprite.0),
            Command::Sprite(it) => (sprites, it.first.0..=it.last.0.max(it.first.0)),
            Command::FlowSprite(it) => (sprites, it.first.0..=it.last.0.max(it.first.0)),
            Command::ThrowObj(it) => (bodies, it.body.0..=it.body.0),
            Command::FlowObj(it) => (bodies, it.body.0..=it.body.0),
            _ => return,
        };
        let count = self.entries.slot_count(&archive);
        self.entry(shared, hasher);
        for slot in slots.flat_map(usize::try_from).take_while(|&slot| slot < count) {
            self.entry(archive.clone().entry(slot), hasher);
        }
    }

    fn entry(&mut self, entry: EntryId, hasher: &mut DefaultHasher) {
        let digest = |entry: &EntryId| {
            let mut own = DefaultHasher::new();
            self.entries.read(entry).ok().hash(&mut own);
            own.finish()
        };
        self.known.entry(entry).or_insert_with_key(digest).hash(hasher);
    }
}
