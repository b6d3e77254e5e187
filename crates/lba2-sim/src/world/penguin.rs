//! The mechanical penguin, which walks straight ahead and blows up.

use lba2_formats::room::{Code, Collision};
use lba2_formats::vocabulary::{
    ActorFlags, EngineVariable, GenericAnimation, GenericBody, WorkFlags,
};
use lba2_formats::{Bounds, ImpactId, Vec3};

use super::actor::BodyNumber;
use super::appearance::{self, Repetition};
use super::movement::Carrier;
use super::{Actor, ActorId, Outcome, Time, World, combat, extras, overlay, placement};
use crate::{Assets, maths};

const PENGUIN: ActorId = ActorId::PENGUIN;
const BOUNDS: Bounds = Bounds { min: Vec3::new(-143, 0, -143), max: Vec3::new(143, 537, 143) };
const BLAST: ImpactId = ImpactId(0);
const BLAST_RADIUS: i32 = 2000;
/// How far in front of the hero it starts.
const LEAD: i32 = 700;
/// Its fuse in seconds, when the hero winds it up and when a script brings it to life.
const FUSE: i32 = 5;
const SCRIPTED_FUSE: i32 = 30;

/// Puts it out of play, as it is when a scene starts.
pub(super) fn stow(penguin: &mut Actor, now: Time) {
    (penguin.body, penguin.zone, penguin.life_points, penguin.bounds) = (None, None, 0, BOUNDS);
    penguin.info[..2].copy_from_slice(&[(now + 1000 * SCRIPTED_FUSE).0 as i32, -1]);
    penguin.work |= WorkFlags::DEAD;
    penguin.flags |= ActorFlags::READS_GROUND;
}

/// Sets it down in front of the hero, if there is room.
pub(super) fn release(world: &mut World, assets: &Assets<'_>) -> Outcome {
    if world.hero.penguin_out {
        return Ok(());
    }
    let (id, hero) = (world.actors.id(PENGUIN.0.into())?, world.actors.hero());
    let (heading, place) =
        (hero.heading, hero.position + world.turned([0, LEAD], hero.heading) + Vec3::new(0, 1, 0));
    let (now, penguin) = (world.clock.now, &mut world.actors[id]);
    (penguin.position, penguin.heading, penguin.ground) = (place, heading, Code::default());
    (penguin.touching, penguin.life_points) = (None, Actor::FULL_LIFE);
    if !placement::has_room(world, id, ActorId::HERO) {
        return Ok(());
    }
    let penguin = &mut world.actors[id];
    penguin.work -= WorkFlags::DEAD;
    (penguin.carrier, penguin.generic_body) =
        (Some(Carrier::Actor(ActorId::HERO)), BodyNumber::NONE);
    penguin.info[0] = (now + 1000 * FUSE).0 as i32;
    penguin.stop_turning(now);
    appearance::set_body(world, assets, id, GenericBody::Normal)?;
    appearance::play(world, assets, id, GenericAnimation::Walk, Repetition::Loop)?;
    overlay::start_countdown(world, id, FUSE);
    *world.progress.get_mut(EngineVariable::MecaPenguin) =
        world.progress.get(EngineVariable::MecaPenguin).wrapping_sub(1);
    world.hero.penguin_out = true;
    Ok(())
}

/// Whichever actor has this move type, it is actor 1 that walks and explodes.
#[cold]
pub(super) fn steer(world: &mut World, assets: &Assets<'_>, id: ActorId) -> Outcome {
    appearance::play(
        world,
        assets,
        world.actors.id(PENGUIN.0.into())?,
        GenericAnimation::Walk,
        Repetition::Loop,
    )?;
    let actor = &mut world.actors[id];
    if actor.is(WorkFlags::WEIGHTLESS) {
        return Ok(());
    }
    let burnt_down = world.clock.now >= Time(actor.info[0] as u32);
    if actor.grazed || actor.touching.is_some() {
        (actor.grazed, actor.collision, actor.rest) = (false, Collision::FREE, None);
        explode(world, assets)?;
    }
    if burnt_down { explode(world, assets) } else { Ok(()) }
}

pub(super) fn explode(world: &mut World, assets: &Assets<'_>) -> Outcome {
    let penguin = &mut world.actors[PENGUIN];
    let (centre, heading) = (penguin.position, penguin.heading);
    (penguin.life_points, penguin.body, penguin.touching) = (0, None, None);
    world.hero.penguin_out = false;
    overlay::end_countdown(world, PENGUIN);
    extras::fire_impact(world, assets, BLAST, centre, ActorId::HERO)?;
    for id in world.actors.ids() {
        let actor = &world.actors[id];
        if actor.body.is_some()
            && maths::length((actor.position - centre).to_array()) < BLAST_RADIUS
        {
            // What gets through the armour counts three times.
            let force = world.progress.ball_force();
            let force = force.wrapping_add(force.saturating_sub(actor.armour).wrapping_mul(2));
            combat::hit(world, assets, ActorId::HERO, id, force.into(), Some(heading))?;
        }
    }
    Ok(())
}
