//! What a project's changes to scenes do to saved games, and to the actor that the engine borrows.

use lba2_formats::Namespace;
use lba2_formats::scene::Scene;
use lba2_lang::{Part, Spot};

use super::Checker;
use crate::kinds::scene::PENGUIN;
use crate::kinds::scene::rules::{PENGUIN_DISPLACED, SAVES_RESTART};
use crate::{Content, Game};

pub(super) fn check(checker: &mut Checker<'_>, content: &Content) {
    for record in content.changes.keys() {
        let Some(number) = record.number_in(Namespace::Scene) else { continue };
        let read = |game: &Game| Scene::read(&game.record(record).ok()??).ok();
        let (Some(old), Some(new)) = (read(&content.base), read(&content.game)) else { continue };
        let mut at = checker.at(record.clone());
        let message = format_args!("saves made in scene {number} will restart it");
        at.raise_if(old.checksum != new.checksum, SAVES_RESTART, Spot::whole(), message);

        let entity = |scene: &Scene| Some(scene.actors.get(PENGUIN)?.attributes.entity);
        if let (Some(was), Some(is)) = (entity(&old), entity(&new)) {
            let message = format_args!("actor 1 has entity {is}, where the base has {was}");
            at.raise_if(
                was != is,
                PENGUIN_DISPLACED,
                Spot::whole().within(Part::Actor(PENGUIN)),
                message,
            );
        }
    }
}
