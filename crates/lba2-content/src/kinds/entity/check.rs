//! What the engine asks of an entity.

use std::collections::BTreeSet;

use bytes::Bytes;
use lba2_formats::Namespace;
use lba2_formats::body::Body;
use lba2_formats::entity::{Action, Entity, Record};
use lba2_lang::Spot;

use super::BEHAVIOURS;
use super::Place;
use crate::check::{At, rules};
use crate::record::RecordId;
use crate::{Cause, Game};

rules! {
    "Entities"
    HERO_ENTITIES: Error "hero-entities",
        "A game with scenes and fewer than 14 entities.",
        "It takes entities 0 to 13 for the hero's behaviours, and reads other memory for the rest.",
        "Add the entities up to 13.";
    DART_NOT_LAST: Error "dart-not-last",
        "A `dart` action that another action follows.",
        "It skips a byte too many on the other frames, and misreads the actions after it.",
        "Put the `dart` last.";
    LATE_ACTION: Warning "action-past-end",
        "An action whose `frame` is above its animation's number of key frames.",
        "It never runs the action.",
        "Use an earlier frame, or a longer animation.";
    MIXED_BONES: Warning "mixed-bone-counts",
        "Animations of one entity that differ in their number of bones.",
        "It reads past the intended key when it blends into one with more bones.",
        "Make all of the entity's animations for one skeleton.";
    UNANIMATED_BONES: Warning "unanimated-bones",
        "A body with more bones than its entity's animations have.",
        "It has no keys for the other bones, and can draw them out of place.",
        "Use a body and animations with the same skeleton.";
    REPEATED_ID: Warning "repeated-entity-id",
        "Two bodies, or two animations, of one entity with the same `id`.",
        "It takes the first, and never the other.",
        "Give one of them another `id`.";
}

struct AnimationHeader {
    frames: i64,
    bones: usize,
}

pub(super) fn entity(bytes: &[u8], at: &mut At<'_, '_>) -> Result<(), Cause> {
    let game = at.game;
    if at.number() == 0 && game.count(Namespace::Scene).is_some_and(|scenes| scenes > 0) {
        let count = game.count(Namespace::Entity).unwrap_or(0);
        let message = format_args!("the hero needs {BEHAVIOURS} entities, and there are {count}");
        at.raise_if(count < BEHAVIOURS, HERO_ENTITIES, Spot::whole(), message);
    }
    let entity = Entity::read(bytes);
    let (mut ids, mut bodies, mut skeleton) = (BTreeSet::new(), Vec::new(), None);
    for (index, record) in entity.records.iter().enumerate() {
        let (noun, id) = match record.as_played() {
            Record::Body { number, entry, .. } => {
                bodies.push((index, entry));
                ("body", number.into())
            }
            Record::Animation { number, entry, actions } => {
                let header = AnimationHeader::of(game, entry);
                check_actions(index, &actions, header.as_ref(), at);
                if let Some(AnimationHeader { bones, .. }) = header {
                    let (first, usual) = *skeleton.get_or_insert((entry, bones));
                    let message = format_args!(
                        "animation {entry} has {bones} bones, and animation {first} has {usual}"
                    );
                    let spot = Place::record(index).with_field("animation");
                    at.raise_if(bones != usual, MIXED_BONES, spot, message);
                }
                ("animation", number)
            }
            _ => continue,
        };
        let message = format_args!("an earlier {noun} has id {id} too");
        at.raise_if(!ids.insert((noun, id)), REPEATED_ID, Place::record(index), message);
    }
    if let Some((animation, animated)) = skeleton {
        for (index, entry) in bodies {
            let body = content(game, Namespace::Character, entry).and_then(|b| Body::read(&b).ok());
            let bones = body.map_or(0, |body| body.bones.len());
            let message = format_args!(
                "character {entry} has {bones} bones, and animation {animation} has {animated}"
            );
            let spot = Place::record(index).with_field("character");
            at.raise_if(bones > animated, UNANIMATED_BONES, spot, message);
        }
    }
    // An unused slot may be empty.
    if !bytes.is_empty() && !entity.ending.starts_with(&Entity::default().ending) {
        return Err("the records are cut short, or do not end with the byte 255".into());
    }
    Ok(())
}

fn check_actions(
    record: usize,
    actions: &[Action],
    animation: Option<&AnimationHeader>,
    at: &mut At<'_, '_>,
) {
    for (index, action) in actions.iter().enumerate() {
        let (spot, spec) = (Place::action(record, index), action.spec());
        let early_dart = spec.name == "dart" && index + 1 < actions.len();
        at.raise_if(early_dart, DART_NOT_LAST, spot, "another action follows this dart");
        if let (Some(AnimationHeader { frames, .. }), [field, ..], [frame, ..]) =
            (animation, spec.operands, action.values())
            && field.name == "frame"
        {
            let message = format_args!("`{}` is at frame {frame} of {frames}", spec.name);
            at.raise_if(frame > frames, LATE_ACTION, spot.with_field(field.name), message);
        }
    }
}

impl AnimationHeader {
    fn of(game: &Game, entry: i16) -> Option<Self> {
        let bytes = content(game, Namespace::Animation, entry)?;
        let &[frames, bones, ..] = bytes.as_chunks().0 else { return None };
        let [frames, bones] = [frames, bones].map(u16::from_le_bytes);
        Some(Self { frames: frames.into(), bones: bones.into() })
    }
}

fn content(game: &Game, namespace: Namespace, number: i16) -> Option<Bytes> {
    game.record(&RecordId::of(namespace, number.try_into().ok()?)?).ok()?
}
