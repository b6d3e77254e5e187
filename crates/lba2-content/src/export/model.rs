//! Bodies, and entities with their animations, as glTF.

use std::collections::BTreeSet;

use lba2_formats::Namespace;
use lba2_formats::animation::Animation;
use lba2_formats::body::Body;
use lba2_formats::entity::{Entity, Record};
use lba2_formats::vocabulary::GenericAnimation;

use super::stored;
use crate::kinds::animation::rig::{Rig, characters};
use crate::{Cause, Game};

/// A character or a fixed object, at rest.
pub(super) fn body(game: &Game, namespace: Namespace, number: i64) -> Result<Rig, Cause> {
    let body = Body::read(&stored(game, namespace, number)?);
    Ok(Rig::of(&body.map_err(|cause| format!("{namespace} {number}, {cause}"))?, game))
}

/// An entity's first body, with a clip for each of its animations.
pub(super) fn entity(game: &Game, number: i64) -> Result<Rig, Cause> {
    let entity = Entity::read(&stored(game, Namespace::Entity, number)?);
    let mut rig = match characters(&entity).next() {
        Some(character) => body(game, Namespace::Character, character.into())?,
        None => Rig::default(),
    };
    let mut seen = BTreeSet::new();
    for record in &entity.records {
        if let &Record::Animation { number, entry, .. } = record
            && seen.insert(number)
        {
            let name = GenericAnimation::from_number(number.into());
            let name = name.map_or_else(|| format!("generic_{number}"), |word| word.name().into());
            let animation = stored(game, Namespace::Animation, entry.into())?;
            let added = Animation::read(&animation).map_err(Cause::from);
            let added = added.and_then(|animation| rig.add_clip(&name, &animation));
            added.map_err(|cause| format!("animation {entry}, {cause}"))?;
        }
    }
    Ok(rig)
}
