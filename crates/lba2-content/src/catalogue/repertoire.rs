//! What each entity can look like and do.

use std::collections::BTreeMap;

use lba2_formats::entity::{Entity, Record};
use lba2_formats::vocabulary::{GenericAnimation, GenericBody};
use lba2_formats::{AnimationId, CharacterId};

use crate::Content;
use crate::table::Table;

/// The bodies and animations of an entity, each with the word or number that scripts ask for it by.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Repertoire {
    /// Its bodies, by their ids.
    pub bodies: Vec<(String, CharacterId)>,
    /// Its animations, by their ids.
    pub animations: Vec<(String, AnimationId)>,
}

impl Content {
    /// That of each entity, in order.
    pub fn repertoires(&self) -> Vec<Repertoire> {
        let items = self.game.items(Table::Entities).unwrap_or_default();
        items.iter().map(|item| Repertoire::of(&Entity::read(item))).collect()
    }
}

impl Repertoire {
    fn of(entity: &Entity) -> Self {
        let (mut bodies, mut animations) = (BTreeMap::new(), BTreeMap::new());
        // Backwards, because of two records with one id the engine takes the first.
        for record in entity.records.iter().rev().map(Record::as_played) {
            match record {
                Record::Body { number, entry, .. } => bodies.insert(number.into(), entry),
                Record::Animation { number, entry, .. } => animations.insert(number.into(), entry),
                _ => None,
            };
        }
        let body_word = |id| Some(GenericBody::from_number(id)?.name());
        let animation_word = |id| Some(GenericAnimation::from_number(id)?.name());
        Self {
            bodies: labelled(bodies, body_word, CharacterId),
            animations: labelled(animations, animation_word, AnimationId),
        }
    }
}

fn labelled<T>(
    entries: BTreeMap<i64, i16>,
    word: fn(i64) -> Option<&'static str>,
    asset: fn(i16) -> T,
) -> Vec<(String, T)> {
    let label = |id: i64| word(id).map_or_else(|| id.to_string(), String::from);
    let present = entries.into_iter().filter(|&(_, entry)| entry >= 0);
    present.map(|(id, entry)| (label(id), asset(entry))).collect()
}
