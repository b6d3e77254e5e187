//! Entities: the bodies and animations that an actor can have.

mod check;
mod parse;
mod print;

use lba2_formats::Namespace;
use lba2_formats::entity::{Entity, Record};
use lba2_formats::field::Meaning;
use lba2_lang::Spot;

use super::{Kind, Layout};
use crate::asset::{Asset, Compiled, Context, Decompiled, Sources};
use crate::check::At;
use crate::diff::compare_rows;
use crate::record::RecordId;
use crate::refs::{Reference, References};
use crate::{Cause, Detail, Finding, Location, Rule};

/// The first entities are the hero's, one for each of these.
pub(crate) const BEHAVIOURS: usize = 14;

pub(super) const KINDS: &[&dyn Kind] = &[&Entities];

const TOML: &str = "toml";
/// From here on, an action's sprite is one of `sprites.hqr`.
const FIRST_ACTOR_SPRITE: i64 = 100;
/// What a record has for its character or animation when it has none.
const NONE: i64 = -1;

struct Entities;

impl Kind for Entities {
    fn layout(&self) -> Layout {
        Layout::new("entities", "entities", &[TOML]).of(Namespace::Entity).exact()
    }

    fn decompile(&self, asset: Asset<'_>, context: &Context<'_>) -> Result<Decompiled, Cause> {
        let entity = Entity::read(&asset.content()?);
        let partly_raw = entity.records.iter().any(|record| matches!(record, Record::Raw(_)));
        let source = Decompiled { partly_raw, ..Decompiled::default() };
        Ok(source.with(TOML, print::source(&entity, context.names)))
    }

    fn compile(&self, sources: &Sources, context: &Context<'_>) -> Result<Compiled, Vec<Finding>> {
        let (source, text) = sources.toml::<parse::Source>(TOML)?;
        Ok(Compiled::default().with(sources.id.clone(), source.to_bytes(context.names, &text)?))
    }

    fn locate(
        &self,
        sources: &Sources,
        _: &RecordId,
        spots: &[Spot],
        _: &Context<'_>,
    ) -> Vec<Option<Location>> {
        let Ok((source, text)) = sources.toml::<parse::Source>(TOML) else { return Vec::new() };
        let blocks = source.blocks();
        let span = |spot: &Spot| {
            let place = Place::of(spot)?;
            blocks.get(place.record)?.span_of(place.action, spot.field)
        };
        spots.iter().map(|spot| span(spot).map(|span| text.location(span))).collect()
    }

    fn describe(&self, spot: &Spot) -> String {
        match Place::of(spot) {
            Some(Place { record, action: Some(n) }) => format!("record {record}, action {n}"),
            Some(Place { record, action: None }) => format!("record {record}"),
            None => String::new(),
        }
    }

    fn references(&self, asset: Asset<'_>) -> References {
        let Ok(bytes) = asset.content() else { return References::UNKNOWN };
        let mut found = Vec::new();
        for (index, record) in Entity::read(&bytes).records.iter().enumerate() {
            let (namespace, entry, actions) = match record.as_played() {
                Record::Body { entry, .. } => (Namespace::Character, entry, Vec::new()),
                Record::Animation { entry, actions, .. } => (Namespace::Animation, entry, actions),
                _ => continue,
            };
            if i64::from(entry) != NONE {
                let spot = Place::record(index).with_field(namespace.noun());
                found.push(Reference::to(namespace, entry.into(), spot, namespace.noun()));
            }
            for (position, action) in actions.iter().enumerate() {
                for (field, &value) in action.spec().operands.iter().zip(action.values()) {
                    let Meaning::Reference(to) = field.meaning else { continue };
                    let spot = Place::action(index, position).with_field(field.name);
                    found.push(Reference::to(home(to, value), value, spot, action.spec().name));
                }
            }
        }
        References { found, partial: false }
    }

    fn rules(&self) -> &'static [&'static Rule] {
        check::RULES
    }

    fn check(&self, asset: Asset<'_>, at: &mut At<'_, '_>) -> Result<(), Cause> {
        check::entity(&asset.content()?, at)
    }

    fn compare(&self, sides: [(Asset<'_>, &Context<'_>); 2]) -> Vec<Detail> {
        let [Ok(old), Ok(new)] = sides.map(|(asset, _)| asset.content()) else { return Vec::new() };
        let [old, new] = [old, new].map(|bytes| print::outline(&Entity::read(&bytes)));
        compare_rows(&old, &new)
    }
}

/// The namespace of an operand that has this value.
fn home(namespace: Namespace, value: i64) -> Namespace {
    match namespace {
        Namespace::Sprite if value >= FIRST_ACTOR_SPRITE => Namespace::ActorSprite,
        _ => namespace,
    }
}

/// A record or one of its actions. Both share a [`Spot`]'s one index.
struct Place {
    record: usize,
    action: Option<usize>,
}

impl Place {
    /// The record itself, and the most actions that its count can state.
    const PER_RECORD: usize = 1 + u8::MAX as usize;

    fn record(record: usize) -> Spot {
        Spot::item(record * Self::PER_RECORD)
    }

    fn action(record: usize, action: usize) -> Spot {
        Spot::item(record * Self::PER_RECORD + 1 + action)
    }

    fn of(spot: &Spot) -> Option<Self> {
        let (record, within) = (spot.index? / Self::PER_RECORD, spot.index? % Self::PER_RECORD);
        Some(Self { record, action: within.checked_sub(1) })
    }
}
