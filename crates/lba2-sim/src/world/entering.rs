//! Loading a scene, and putting the hero in it.

use lba2_formats::scene::{Scene, Settings};
use lba2_formats::vocabulary::{
    ActorFlags, GenericAnimation, HeroMode, MoveType, WorkFlags, ZoneKind,
};
use lba2_formats::{Angle, SceneId, Vec3};

use super::actors::MOST_ACTORS;
use super::appearance::{self, Repetition};
use super::hero::{self, Pushing, Resumed};
use super::island::OPEN_SEA;
use super::land::Land;
use super::movement::{Carrier, FARTHEST};
use super::script::{Cursors, Scripts};
use super::{Actor, ActorId, Happening, Outcome, Time, World};
use super::{camera, magic, penguin, placement, steering, zones};
use crate::random::Random;
use crate::rate::Rate;
use crate::{Assets, Error};

const START_LIFE: i16 = 200;
pub(super) const HERO_COLOUR: u8 = 12;
const HERO_FLAGS: ActorFlags = ActorFlags::HITS_ACTORS
    .union(ActorFlags::HITS_SCENERY)
    .union(ActorFlags::TESTS_ZONES)
    .union(ActorFlags::READS_GROUND)
    .union(ActorFlags::CAN_FALL);

/// A change of scene.
#[derive(Debug, Clone, Copy)]
pub(super) struct Passage {
    pub(super) scene: SceneId,
    pub(super) arrival: Arrival,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Arrival {
    /// At the scene's own start, standing still.
    NewGame,
    /// The same, in place of another arrival. The clock runs while the screen is cleared.
    Forgotten,
    /// At the scene's own start, in mid-stride.
    Start,
    /// Through an exit, in mid-stride.
    At { position: Vec3, on_floor: bool },
}

/// A drawing in the middle of a tick makes the engine forget how the hero was about to leave.
pub(super) fn forget_arrival(world: &mut World) {
    if let Some(passage) = &mut world.passage {
        passage.arrival = Arrival::Forgotten;
    }
}

pub(super) fn enter(
    world: &mut World,
    assets: &Assets<'_>,
    Passage { scene: id, mut arrival }: Passage,
) -> Outcome {
    let scene = assets.scene(id)?;
    world.random = Random::new(if world.demo { id.0 as u32 } else { world.now().0 });
    // Between two cubes of an island, the picture stays.
    let is_seamless = world.land.is_outdoors() && scene.settings.exterior != 0;
    if arrival == Arrival::Forgotten {
        (world.clock.now, arrival) = (world.clock.after((!is_seamless).into()), Arrival::NewGame);
    }
    let mut clock = world.clock.clone();
    if arrival != Arrival::NewGame {
        world.clock.now =
            if is_seamless { clock.after_pause() } else { clock.after_blanking(!world.is_dark) };
        clock.pause();
    }
    let stride = match arrival {
        Arrival::NewGame => Resumed::IDLE,
        _ => stride(world.actors.hero(), assets)?,
    };
    let loaded = load(world, assets, id, scene, arrival, stride);
    (world.clock, world.is_dark) = (clock, world.is_dark || !is_seamless);
    loaded.map_err(|error| error.in_scene(id))?;
    // A driver's animation starts once more, by the clock as it is now.
    if world.actors.hero().drives() {
        hero::resume_in_mode(world, assets, HeroMode::Buggy, stride)?;
    }
    world.emit(Happening::Entered(id));
    Ok(())
}

fn load(
    world: &mut World,
    assets: &Assets<'_>,
    id: SceneId,
    scene: &Scene,
    arrival: Arrival,
    stride: Resumed,
) -> Outcome {
    let now = world.now();
    world.first_tick = false;
    furnish(world, assets, id, scene)?;

    let own_start = &scene.actors[0].attributes;
    let (position, on_floor) = match arrival {
        Arrival::At { position, on_floor } => (position, on_floor),
        _ => ([own_start.x, own_start.y, own_start.z].into(), true),
    };
    refuse_far(position, "the hero's arrival")?;
    world.actors.hero_mut().position = position;
    let on_decor = matches!(world.actors.hero().carrier, Some(Carrier::Decor(_)));
    if on_floor && !on_decor && !world.actors.hero().is(WorkFlags::WEIGHTLESS) {
        world.hero.aimed_at = placement::on_floor(world, position);
        world.actors.hero_mut().position = world.hero.aimed_at;
    }
    restart_hero(world, assets, stride, arrival == Arrival::NewGame)?;
    if arrival != Arrival::NewGame {
        world.effects = Default::default();
    }
    for id in world.actors.ids().skip(1) {
        start_actor(world, assets, id).map_err(|error| error.of_actor(id, None))?;
    }
    if let Ok(id) = world.actors.id(ActorId::PENGUIN.0.into()) {
        penguin::stow(&mut world.actors[id], now);
    }
    world.effects.clouds = Default::default();

    // The engine goes on following the same number, whatever is left in that place of its list.
    world.camera.follows = world.actors.id(world.camera.follows.0.into()).unwrap_or(ActorId::HERO);
    world.camera.in_zone = false;
    if let Arrival::At { .. } = arrival {
        camera::look_at(world, camera::cell_at(world, world.camera.follows));
    } else {
        camera::recentre(world);
    }
    magic::enter_scene(world, assets)?;
    (world.first_tick, world.checkpoint.is_safe) = (true, false);
    Ok(())
}

/// Replaces everything that belongs to a scene. The actors have no bodies yet.
fn furnish(world: &mut World, assets: &Assets<'_>, id: SceneId, scene: &Scene) -> Outcome {
    if !(1..=MOST_ACTORS).contains(&scene.actors.len()) {
        return Err(Error::new(format_args!(
            "it has {} actors, and the most is {MOST_ACTORS}",
            scene.actors.len()
        )));
    }
    scene.points.iter().try_for_each(|&point| refuse_far(point, "a point"))?;
    let now = world.now();
    let is_adrift = id == OPEN_SEA && scene.settings.exterior != 0;
    let island = if is_adrift { world.settings.island } else { scene.settings.island };
    (world.scene, world.settings) = (id, Settings { island, ..scene.settings });
    world.land = Land::load(world, assets)?;
    if let Some(terrain) = world.land.terrain().filter(|_| !is_adrift) {
        let own = &terrain.cube().settings;
        (world.settings.light_alpha, world.settings.light_beta) =
            (own.light_pitch, Angle::wrapping(own.light_heading));
    }
    let newcomer = || Actor { life_points: START_LIFE, colour: HERO_COLOUR, ..Actor::new(now) };
    let hero = world.actors.first().cloned().unwrap_or_else(newcomer);
    let others = scene.actors[1..].iter().map(|actor| Actor::described(&actor.attributes, now));
    world.actors = [hero].into_iter().chain(others).collect();
    (world.scripts, world.points, world.zones) =
        (Scripts::of(scene), scene.points.clone(), scene.zones.clone());
    for zone in &mut world.zones {
        zones::prepare(zone);
        if zone.known_kind() == Some(ZoneKind::Fragment) && zone.info2 != 0 {
            world.land.set_fragment(zone, true, assets)?;
        }
    }
    (world.effects, world.overlays) = Default::default();
    (world.progress.scene_vars, world.progress.keys) = ([0; _], 0);
    (world.leftovers.mover, world.buggy.is_present) = (ActorId::HERO, false);
    world.sight.enter_scene(world.rounding);
    Ok(())
}

pub(super) fn refuse_far(point: Vec3, what: &str) -> Outcome {
    if point.to_array().iter().any(|n| n.unsigned_abs() > FARTHEST as u32) {
        return Err(Error::new(format_args!(
            "{what} is more than {FARTHEST} units from the scene"
        )));
    }
    Ok(())
}

/// The hero goes on with his animation, one frame further, or where it loops if it has just begun.
fn stride(hero: &Actor, assets: &Assets<'_>) -> Outcome<Resumed> {
    let playing = hero.playback.animation(assets)?;
    let (last, looped) =
        playing.map_or((-1, 0), |it| (it.frames.len() as i32 - 1, it.loop_frame.into()));
    let frame = hero.playback.reached + i32::from(hero.playback.reached < last - 1);
    let frame = if frame >= last || hero.playback.reached < 0 { looped } else { frame };
    Ok(Resumed { animation: hero.animation, repetition: hero.repetition, frame })
}

fn restart_hero(world: &mut World, assets: &Assets<'_>, stride: Resumed, afresh: bool) -> Outcome {
    let (now, state, actor) = (world.clock.now, &mut world.hero, world.actors.hero_mut());
    let (drives, driving) = (actor.drives(), actor.move_type);
    if afresh {
        actor.work = WorkFlags::empty();
    }
    (actor.flags, actor.move_type, actor.armour) = (HERO_FLAGS, MoveType::Manual.into(), 0);
    (actor.cursors, actor.zone, actor.carrier) = (Cursors::starting(&actor.cursors), None, None);
    (actor.playback.entry, actor.turn.rate) = (None, Rate::new(0, now));
    actor.playback.forget_pose();
    (state.fell_from, state.climbing, state.at_ladder, state.waterline) = (0, None, false, None);
    (state.pushing, state.flies_until, state.held_by_keys, state.penguin_out) =
        (Pushing::No, Time(0), true, false);
    let mode = if drives { HeroMode::Buggy } else { state.mode };
    hero::resume_in_mode(world, assets, mode, stride)?;

    let actor = world.actors.hero_mut();
    (actor.next_animation, actor.talk_animation) =
        (GenericAnimation::Idle.into(), GenericAnimation::Talk.into());
    if drives {
        actor.move_type = driving;
        actor.work.set(
            WorkFlags::MANUAL_FRAME,
            actor.is(WorkFlags::MANUAL_FRAME) || driving == MoveType::BuggyManual,
        );
    }
    Ok(())
}

pub(super) fn start_actor(world: &mut World, assets: &Assets<'_>, id: ActorId) -> Outcome {
    let (now, actor) = (world.clock.now, &mut world.actors[id]);
    actor.cursors = Cursors::starting(&actor.cursors);
    if actor.is_sprite() {
        actor.work.set(WorkFlags::HITTING, actor.force != 0);
        appearance::set_sprite(actor, assets, actor.sprite)?;
        if actor.has(ActorFlags::CLIPPED) {
            actor.door_origin = actor.position;
        }
        if actor.has(ActorFlags::FILM) {
            (actor.film.first, actor.film.last) =
                (actor.sprite.into(), assets.clip(actor.film.clip)?.last.0.into());
        }
    } else {
        let (body, animation) = (actor.generic_body, actor.animation);
        actor.stop_turning(now);
        appearance::set_body(world, assets, id, body)?;
        appearance::play(world, assets, id, animation, Repetition::Loop)?;
    }
    match world.actors[id].move_type.known() {
        Some(MoveType::Circle | MoveType::Circle2) => steering::start_circle(world, id)?,
        Some(MoveType::Wagon | MoveType::BuggyManual) => {
            world.actors[id].work |= WorkFlags::MANUAL_FRAME
        }
        _ => {}
    }
    Ok(())
}
