//! What a project's changes do to games that were saved with its base.

use lba2_formats::Namespace;
use lba2_formats::scene::Scene;
use lba2_lang::Spot;

use super::Checker;
use crate::kinds::scene::rules::SAVES_RESTART;
use crate::{Content, Game};

pub(super) fn check(checker: &mut Checker<'_>, content: &Content) {
    for record in content.changes.keys() {
        let Some((Namespace::Scene, number)) = record.asset() else { continue };
        let checksum = |game: &Game| Some(Scene::read(&game.record(record).ok()??).ok()?.checksum);
        if let (Some(old), Some(new)) = (checksum(&content.base), checksum(&content.game)) {
            let message = format_args!("saves made in scene {number} will restart it");
            checker.at(record.clone()).raise_if(old != new, SAVES_RESTART, Spot::whole(), message);
        }
    }
}
