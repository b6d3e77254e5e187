//! What the engine keeps of a game, in a checkpoint or a save, and how it carries on from there.

use lba2_formats::scene::Zone;
use lba2_formats::vocabulary::{GenericBody, ZoneKind};
use lba2_formats::{SceneId, Vec3};

use super::patches;
use crate::Assets;
use crate::effects::Effects;
use crate::world::actor::{BodyNumber, level_distance};
use crate::world::actors::Actors;
use crate::world::buggy::Buggy;
use crate::world::camera::{self, Camera};
use crate::world::darts::Darts;
use crate::world::hero::{self, Hero, Resumed};
use crate::world::overlay::Overlays;
use crate::world::rain::Rain;
use crate::world::script::Scripts;
use crate::world::{
    Actor, ActorId, Outcome, Progress, Time, World, appearance, entering, movement,
};

#[derive(Debug)]
pub(super) struct Moment {
    pub(super) scene: SceneId,
    pub(super) time: Time,
    pub(super) progress: Progress,
    pub(super) hero: Hero,
    /// `None` if the scene has been edited since, and has to start again.
    pub(super) state: Option<SceneState>,
}

/// The part of a [`Moment`] that fits only the very scene that it was taken in.
#[derive(Debug)]
pub(super) struct SceneState {
    pub(super) actors: Actors,
    pub(super) scripts: Scripts,
    pub(super) zones: Vec<Zone>,
    pub(super) darts: Darts,
    pub(super) buggy: Buggy,
    pub(super) effects: Effects,
    pub(super) overlays: Overlays,
    pub(super) camera: Camera,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Occasion {
    /// The hero stands still.
    Clover,
    /// The hero goes on with what he was doing.
    Load,
}

impl Moment {
    /// The present, with `hero` in the hero's place.
    pub(super) fn of(world: &World, hero: Actor) -> Self {
        let mut state = SceneState {
            actors: world.actors.clone(),
            scripts: world.scripts.clone(),
            zones: world.zones.clone(),
            darts: world.darts.clone(),
            buggy: world.buggy.clone(),
            effects: world.effects.clone(),
            overlays: world.overlays.clone(),
            camera: world.camera.clone(),
        };
        *state.actors.hero_mut() = hero;
        let (progress, hero) = (world.progress.clone(), world.hero.clone());
        Self { scene: world.scene, time: world.now(), progress, hero, state: Some(state) }
    }

    /// For a world that is in the moment's scene. The clock is set last, so every animation is
    /// first brought to the time that is being left.
    pub(super) fn restore(
        &self,
        world: &mut World,
        assets: &Assets<'_>,
        occasion: Occasion,
    ) -> Outcome {
        // The engine scatters its raindrops anew, even indoors.
        let camera = self.state.as_ref().map_or(&world.camera, |state| &state.camera);
        world.rain = Rain::scattered(camera.target, &mut world.random);
        world.progress = self.progress.clone();
        let Hero { jump, pushing, shadow_height, aimed_at, .. } = world.hero;
        world.hero = Hero { jump, pushing, shadow_height, aimed_at, ..self.hero.clone() };
        match &self.state {
            Some(state) => state.restore(world, assets, occasion)?,
            None => start_again(world, assets)?,
        }
        camera::look_at(world, world.camera.cell);
        world.clock.now = self.time;
        Ok(())
    }
}

impl SceneState {
    fn restore(&self, world: &mut World, assets: &Assets<'_>, occasion: Occasion) -> Outcome {
        let scene = assets.scene(world.scene)?;
        let values = patches::read(scene, &self.scripts)?;
        world.scripts = patches::write(scene, &world.scripts, &values)?;
        let left = std::mem::replace(&mut world.actors, self.actors.clone());
        for (id, left) in world.actors.ids().zip(left.iter()) {
            let actor = &mut world.actors[id];
            (actor.film.started, actor.rail_zone) = (left.film.started, left.rail_zone);
        }
        (world.zones, world.darts) = (self.zones.clone(), self.darts.clone());
        world.effects.go_back_to(&self.effects);
        (world.overlays, world.buggy) = (self.overlays.clone(), self.buggy.clone());
        let Camera { noted, is_displaced, has_lost_sight, .. } = world.camera;
        world.camera = Camera { noted, is_displaced, has_lost_sight, ..self.camera.clone() };
        // Fragments are laid, but none is ever taken up.
        for zone in &self.zones {
            if zone.known_kind() == Some(ZoneKind::Fragment) && zone.info2 != 0 {
                world.land.set_fragment(zone, true, assets)?;
            }
        }
        resume_hero(world, assets, occasion)?;
        for id in world.actors.ids() {
            if let Some(carrier) = world.actors[id].carried_by() {
                world.actors[id].carried_radius =
                    level_distance(world.actors[carrier].position, world.actors[id].position);
            }
            if id != ActorId::HERO {
                resume_actor(world, assets, id).map_err(|error| error.of_actor(id, None))?;
            }
        }
        // The engine poses the buggy by making one more move.
        if world.actors.hero().drives() {
            movement::advance(world, assets, ActorId::HERO, world.leftovers.drift)?;
        }
        Ok(())
    }
}

fn resume_hero(world: &mut World, assets: &Assets<'_>, occasion: Occasion) -> Outcome {
    let Actor { generic_body, animation, repetition, ref playback, .. } = *world.actors.hero();
    if generic_body == BodyNumber::NONE {
        return appearance::set_body(world, assets, ActorId::HERO, generic_body);
    }
    let frame = if playback.reached == -1 { 1 } else { playback.reached };
    let with = match occasion {
        Occasion::Clover => Resumed::IDLE,
        Occasion::Load => Resumed { animation, repetition, frame },
    };
    hero::resume_in_mode(world, assets, world.hero.mode, with)?;
    appearance::set_frame(world, assets, ActorId::HERO, frame)
}

fn resume_actor(world: &mut World, assets: &Assets<'_>, id: ActorId) -> Outcome {
    let actor = &mut world.actors[id];
    if actor.body.take().is_none() {
        return Ok(());
    }
    if actor.is_sprite() {
        return appearance::set_sprite(actor, assets, actor.sprite);
    }
    let body = actor.generic_body;
    appearance::set_body(world, assets, id, body)?;
    let actor = &mut world.actors[id];
    let Some(animation) = actor.playback.animation(assets)? else { return Ok(()) };
    actor.playback.drop_frozen_pose();
    // It turns as far as it would have, but neither moves nor acts.
    if let Some(turn) = actor.playback.advance(animation, world.clock.now).turn {
        actor.rotate(turn);
    }
    Ok(())
}

/// Here alone, the engine neither drops the hero to the floor nor puts the penguin away.
fn start_again(world: &mut World, assets: &Assets<'_>) -> Outcome {
    let described = &assets.scene(world.scene)?.actors;
    let (start, hero) = (&described[0].attributes, world.actors.hero_mut());
    hero.position = Vec3::from([start.x, start.y, start.z]);
    hero.generic_body = GenericBody::Tunic.into();
    hero::set_mode(world, assets, world.hero.mode)?;
    camera::recentre(world);
    for (id, actor) in world.actors.ids().zip(described).skip(1) {
        world.actors[id] = Actor::described(&actor.attributes, world.now());
        entering::start_actor(world, assets, id).map_err(|error| error.of_actor(id, None))?;
    }
    Ok(())
}
