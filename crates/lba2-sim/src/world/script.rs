//! The two script machines.

mod cursor;
mod life;
mod reader;
mod sound;
mod track;

use std::sync::Arc;

use lba2_formats::SampleId;
use lba2_formats::scene::Scene;
use lba2_formats::script::Language;

pub(super) use self::life::run as run_life;
pub(super) use self::track::run as run_track;
use super::{ActorId, Outcome, World, combat, zones};
use crate::Assets;

/// Where an actor is in its scripts. An offset of `None` is stopped.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Cursors {
    pub(super) life: Option<usize>,
    pub(super) track: Option<usize>,
    /// The last label that the Track passed, and its offset.
    pub(super) label: Option<i16>,
    pub(super) label_offset: i16,
    /// What scripts have put aside to come back to.
    pub(super) saved_track: i16,
    pub(super) saved_behaviour: i16,
    /// What Life last switched on.
    pub(super) switch: life::Reading,
    pub(super) looped_sample: Option<SampleId>,
}

impl Cursors {
    /// As a scene starts. What the hero has put aside outlives the last one.
    pub(super) fn starting(old: &Self) -> Self {
        Self { life: Some(0), track: None, label: None, looped_sample: None, ..*old }
    }
}

/// The scene's scripts, which keep their timers and latches in their own bytes.
#[derive(Debug, Clone, Default)]
pub(super) struct Scripts(Vec<ActorScripts>);

#[derive(Debug, Clone)]
struct ActorScripts {
    life: Arc<[u8]>,
    track: Arc<[u8]>,
    tests: life::Tests,
}

impl Scripts {
    pub(super) fn of(scene: &Scene) -> Self {
        let scripts = scene.actors.iter().map(|actor| ActorScripts {
            life: actor.life[..].into(),
            track: actor.track[..].into(),
            tests: life::Tests::of(&actor.life),
        });
        Self(scripts.collect())
    }

    #[inline]
    pub(super) fn get(&self, id: ActorId, language: Language) -> &[u8] {
        let ActorScripts { life, track, .. } = &self.0[usize::from(id.0)];
        if language == Language::Track { track } else { life }
    }

    #[inline]
    fn tests(&self, id: ActorId) -> &life::Tests {
        &self.0[usize::from(id.0)].tests
    }

    fn patch(&mut self, id: ActorId, language: Language, at: usize, bytes: &[u8]) -> Outcome {
        let ActorScripts { life, track, tests } = &mut self.0[usize::from(id.0)];
        let script = Arc::make_mut(if language == Language::Track { track } else { life });
        let changed = at..at + bytes.len();
        script.get_mut(changed.clone()).ok_or_else(reader::past_the_end)?.copy_from_slice(bytes);
        if language == Language::Life {
            tests.refresh(script, changed);
        }
        Ok(())
    }
}

/// For an actor that a script has put somewhere else. Nothing rides along, and a fall is forgotten.
fn arrive(world: &mut World, assets: &Assets<'_>, id: ActorId) -> Outcome {
    zones::revisit(world, assets, id)?;
    combat::drop_riders(world, id);
    world.actors[id]
        .carrier
        .take_if(|carrier| matches!(carrier, super::movement::Carrier::Actor(_)));
    if id == ActorId::HERO {
        world.hero.fell_from = 0;
    }
    Ok(())
}
