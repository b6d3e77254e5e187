//! What each kind of zone does to an actor inside it.
//!
//! A zone's info words hold its state too, as they do in saves.

mod exit;

use lba2_formats::room::{Code, Ground};
use lba2_formats::scene::Zone;
use lba2_formats::vocabulary::{GenericAnimation, MoveType, Sides, WorkFlags, ZoneKind};
use lba2_formats::{TextId, Vec3};

pub(super) use self::exit::{arrival, ends_the_way, is_open};
use super::actor::bearing;
use super::appearance::{self, Repetition};
use super::hero::Acting;
use super::{ActorId, Happening, Outcome, Time, World};
use super::{bonus, camera, combat, dialogue, ladder};
use crate::Assets;

/// In the last info word of an exit or a camera zone: it is switched on.
pub(super) const ON: i32 = 2;
/// In the same word: the camera has been set by this zone since the actor came in.
pub(super) const AIMED: i32 = 4;
/// In the same word: outdoors the zone holds the camera, where another sets it once and lets go.
const BINDING: i32 = 8;

/// Gives a zone the state in which a scene starts.
pub(super) fn prepare(zone: &mut Zone) {
    match zone.known_kind() {
        Some(ZoneKind::Exit | ZoneKind::Camera) => {
            zone.info7 = (zone.info7 & !(ON | AIMED)) | ((zone.info7 & 1) * ON)
        }
        Some(ZoneKind::Fragment) => zone.info1 = 0,
        Some(ZoneKind::Bonus) => zone.info2 = 0,
        Some(ZoneKind::Ladder | ZoneKind::Rail) => zone.info1 = zone.info0,
        Some(ZoneKind::Damage) => zone.info3 = 0,
        _ => {}
    }
}

/// The high faces along x and z are outside, and the top is inside.
pub(super) fn contains(zone: &Zone, Vec3 { x, y, z }: Vec3) -> bool {
    (zone.x0..zone.x1).contains(&x)
        && (zone.z0..zone.z1).contains(&z)
        && (zone.y0..=zone.y1).contains(&y)
}

/// For an actor that a script may have moved.
pub(super) fn revisit(world: &mut World, assets: &Assets<'_>, id: ActorId) -> Outcome {
    // That ends its rest, which knows only of the zones where it was.
    world.actors.close();
    visit(world, assets, id)
}

#[inline(always)]
pub(super) fn visit(world: &mut World, assets: &Assets<'_>, id: ActorId) -> Outcome {
    let (is_hero, is_followed) = (id == ActorId::HERO, id == world.camera.follows);
    let (at, was_in) = world.actors.amend(id, |actor| {
        actor.work -= WorkFlags::IGNORES_GROUND;
        if actor.move_type == MoveType::Wagon {
            actor.rail_zone = None;
        }
        (Vec3 { y: actor.position.y.max(0), ..actor.position }, actor.zone.take())
    });
    if is_hero {
        (world.hero.climbing, world.hero.at_ladder) = (None, false);
    }
    if !is_followed && world.actors[id].rest.as_ref().is_some_and(|rest| rest.is_in_no_zone) {
        return Ok(());
    }
    match next_around(&mut world.zones, 0, at, is_followed) {
        Some(first) => enter_each(world, assets, id, first, at, was_in),
        None => Ok(()),
    }
}

#[inline(always)]
fn enter_each(
    world: &mut World,
    assets: &Assets<'_>,
    id: ActorId,
    first: usize,
    at: Vec3,
    was_in: Option<i16>,
) -> Outcome {
    let (is_hero, is_followed) = (id == ActorId::HERO, id == world.camera.follows);
    let (is_wagon, mut wants_camera) = (world.actors[id].move_type == MoveType::Wagon, is_followed);
    let mut next = Some(first);
    while let Some(index) = next {
        let zone = world.zones[index];
        match zone.known_kind() {
            Some(ZoneKind::Exit) if is_hero && exit::take(world, assets, &zone)? => break,
            Some(ZoneKind::Camera) if wants_camera && zone.info7 & ON != 0 => {
                if zone.info7 & (AIMED | BINDING) != AIMED || !world.land.is_outdoors() {
                    camera::fix(world, &zone);
                }
                (world.zones[index].info7, wants_camera) = (zone.info7 | AIMED, false);
            }
            Some(ZoneKind::Scenario) => {
                world.actors.amend(id, |actor| actor.zone = Some(zone.number))
            }
            Some(ZoneKind::Bonus) if is_hero => search(world, assets, index)?,
            Some(ZoneKind::Text) if is_hero => read(world, assets, &zone)?,
            Some(ZoneKind::Ladder) if is_hero && zone.info1 != 0 => {
                ladder::climb(world, assets, at, zone.y1)?
            }
            Some(ZoneKind::Conveyor) if zone.info1 != 0 => convey(world, id, &zone),
            Some(ZoneKind::Damage) => hurt(world, assets, id, index)?,
            Some(ZoneKind::Rail) if is_wagon => world.actors[id].rail_zone = Some(index),
            _ => {}
        }
        next = next_around(&mut world.zones, index + 1, at, is_followed);
    }
    if let Some(number) = world.actors[id].zone.filter(|&number| Some(number) != was_in) {
        world.emit(Happening::InZone {
            actor: id,
            kind: ZoneKind::Scenario,
            number: number.into(),
        });
    }
    Ok(())
}

/// The next zone that holds `at`. Camera zones on the way learn that the followed actor has left.
#[inline(always)]
fn next_around(zones: &mut [Zone], from: usize, at: Vec3, is_followed: bool) -> Option<usize> {
    for (index, zone) in zones.iter_mut().enumerate().skip(from) {
        if contains(zone, at) {
            return Some(index);
        }
        if is_followed && zone.known_kind() == Some(ZoneKind::Camera) {
            zone.info7 &= !AIMED;
        }
    }
    None
}

/// At the wheel, the hero also searches and reads what is at the buggy's nose.
#[cold]
pub(super) fn reach_ahead(world: &mut World, assets: &Assets<'_>) -> Outcome {
    let hero = world.actors.hero();
    let nose = hero.position + world.turned([0, hero.bounds.max.z], hero.heading);
    let mut from = 0;
    while let Some(index) = next_around(&mut world.zones, from, nose, false) {
        let zone = world.zones[index];
        match zone.known_kind() {
            Some(ZoneKind::Bonus) => search(world, assets, index)?,
            Some(ZoneKind::Text) => read(world, assets, &zone)?,
            _ => {}
        }
        from = index + 1;
    }
    Ok(())
}

#[inline(never)]
fn search(world: &mut World, assets: &Assets<'_>, index: usize) -> Outcome {
    if world.hero.acting == Acting::Yes {
        appearance::play(
            world,
            assets,
            ActorId::HERO,
            GenericAnimation::Action,
            Repetition::Insistent,
        )?;
        bonus::find_in_zone(world, assets, index)?;
        world.hero.acting = Acting::No;
    }
    Ok(())
}

/// A sign can be read by a hero who faces the side of the zone that it is on.
#[inline(never)]
fn read(world: &mut World, assets: &Assets<'_>, zone: &Zone) -> Outcome {
    let hero = world.actors.hero();
    let (heading, towards) = (hero.heading.0, |x, z| bearing(hero.position, Vec3::new(x, 0, z)).0);
    let Zone { x0, x1, z0, z1, .. } = *zone;
    let faces = || match Sides::from_bits_retain(zone.info2 as u32) {
        Sides::NORTH => (towards(x1, z0)..=towards(x0, z0)).contains(&heading),
        Sides::SOUTH => heading >= towards(x0, z1) || heading <= towards(x1, z1),
        Sides::EAST => (towards(x1, z1)..=towards(x1, z0)).contains(&heading),
        Sides::WEST => (towards(x0, z0)..=towards(x0, z1)).contains(&heading),
        _ => false,
    };
    if world.hero.acting != Acting::Yes || !faces() {
        return Ok(());
    }
    let is_view =
        |other: &&Zone| other.known_kind() == Some(ZoneKind::Camera) && other.id() == zone.info1;
    let view = world.zones.iter().find(is_view).filter(|_| zone.info1 != 0).copied();
    dialogue::read_sign(world, assets, TextId(zone.number), view.as_ref())
}

#[inline(never)]
fn convey(world: &mut World, id: ActorId, zone: &Zone) {
    let belt = match Sides::from_bits_retain(zone.info2 as u32) {
        Sides::NORTH => Ground::BELT_MINUS_Z,
        Sides::SOUTH => Ground::BELT_PLUS_Z,
        Sides::EAST => Ground::BELT_PLUS_X,
        Sides::WEST => Ground::BELT_MINUS_X,
        _ => return,
    };
    let actor = &mut world.actors[id];
    if actor.carrier.is_none() {
        actor.ground = Code::new(0, belt).unwrap_or_default();
        actor.work |= WorkFlags::IGNORES_GROUND;
    }
}

/// The zone rests between blows, whoever is in it.
#[inline(never)]
fn hurt(world: &mut World, assets: &Assets<'_>, id: ActorId, index: usize) -> Outcome {
    let (now, zone) = (world.clock.now, &mut world.zones[index]);
    let Zone { info1: force, info2: tenths, info3: resting_until, .. } = *zone;
    if resting_until == 0 && force != 0 {
        zone.info3 = (now + tenths.wrapping_mul(100)).0 as i32;
        let heading = world.actors[id].heading;
        return combat::hit(world, assets, id, id, force, Some(heading));
    }
    if now >= Time(resting_until as u32) {
        zone.info3 = 0;
    }
    Ok(())
}
