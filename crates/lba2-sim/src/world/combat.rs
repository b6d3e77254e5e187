//! Hits and deaths.

use lba2_formats::vocabulary::{ActorFlags, GenericAnimation, MoveType, WorkFlags};
use lba2_formats::{Angle, SampleId};

use super::appearance::{self, Repetition};
use super::movement::Carrier;
use super::{ActorId, Happening, Outcome, World, actions, extras};
use crate::Assets;
use crate::rate::Turn;

/// Nothing gets through this much armour.
pub(super) const INVULNERABLE: u8 = 51;
const CRY: SampleId = SampleId(14);

/// A blow of `force` from `by`, which spins its victim round to `facing`.
pub(super) fn hit(
    world: &mut World,
    assets: &Assets<'_>,
    by: ActorId,
    id: ActorId,
    force: i32,
    facing: Option<Angle>,
) -> Outcome {
    let (now, victim) = (world.clock.now, &mut world.actors[id]);
    let helpless = id == ActorId::HERO && by == id && victim.move_type == MoveType::Still;
    if victim.has(ActorFlags::NO_SHOCK)
        || victim.life_points <= 0
        || victim.is(WorkFlags::SHIELDED)
        || helpless
    {
        return Ok(());
    }
    victim.hit_by = Some(by);
    let damage = force - i32::from(victim.armour);
    if damage < 0 || victim.armour >= INVULNERABLE {
        return shrug_off(world, assets, by, id);
    }
    let shocks = [GenericAnimation::Shock, GenericAnimation::Shock2];
    if victim.plays(&shocks) {
        actions::run(world, assets, id, 0)?;
    } else {
        if let Some(facing) = facing.filter(|_| !victim.is(WorkFlags::TRACK_TURNS)) {
            victim.turn = Turn::resting(facing, now);
        }
        let shock = shocks[world.random.below(2) as usize];
        appearance::play(world, assets, id, shock, Repetition::Insistent)?;
    }
    extras::hit_stars(world, id, damage);
    world.hero.held_by_keys |= id == ActorId::HERO;
    let life = &mut world.actors[id].life_points;
    *life = life.wrapping_sub(damage as i16).max(0);
    world.emit(Happening::Hit { actor: id, by, damage });
    Ok(())
}

fn shrug_off(world: &mut World, assets: &Assets<'_>, by: ActorId, id: ActorId) -> Outcome {
    world.emit(Happening::Hit { actor: id, by, damage: 0 });
    if world.actors[id].animation == GenericAnimation::TakeHit {
        return actions::run(world, assets, id, 0);
    }
    appearance::play(world, assets, id, GenericAnimation::TakeHit, Repetition::Insistent).map(drop)
}

pub(super) fn cry(world: &mut World, id: ActorId) {
    world.emit(Happening::Sound { sample: CRY, position: Some(world.actors[id].position) });
}

/// Takes an actor out of the scene.
#[cold]
pub(super) fn remove(world: &mut World, id: ActorId) {
    drop_riders(world, id);
    let actor = &mut world.actors[id];
    (actor.body, actor.zone) = (None, None);
    actor.work |= WorkFlags::DEAD;
    world.emit(Happening::Died(id));
}

pub(super) fn drop_riders(world: &mut World, id: ActorId) {
    if world.actors[id].has(ActorFlags::CARRIER) {
        for rider in world.actors.ids() {
            world.actors[rider].carrier.take_if(|carrier| *carrier == Carrier::Actor(id));
        }
    }
}
