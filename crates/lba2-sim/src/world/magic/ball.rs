//! The magic ball: out, off the walls and back, or after a key.

use lba2_formats::{FlowId, SampleId, SpriteId, Vec3};

use super::Throw;
use crate::flight::{STEP, extra_position_after};
use crate::maths::heading;
use crate::world::bonus::KEY;
use crate::world::extras::{self, Extra, Fate, Flags, Kind, Launch, Moment};
use crate::world::room::CELL;
use crate::world::{ActorId, Outcome, Rate, Time, World, land, overlay};
use crate::{Assets, Error};

/// By magic level.
const SPRITES: [i16; 5] = [8, 8, 9, 10, 11];
const FIRE_LEVEL: u8 = 4;
const FIRST_FLAME: i16 = 15;
const FLAMES: i16 = 3;
const BOUNCES: u8 = 4;
const FETCH_SPEED: i32 = 4000;
const RETURN_SPEED: i32 = 10_000;

const BURST: FlowId = FlowId(0);
const THROW_SOUND: SampleId = SampleId(0);
const FIRE_SOUND: SampleId = SampleId(1);
const KEY_SOUND: SampleId = SampleId(2);
const BOUNCE_SOUND: SampleId = SampleId(7);
const BURST_SOUND: SampleId = SampleId(8);

/// What is known of the ball's flight, beyond its extra.
#[derive(Debug, Clone, Default)]
pub(in crate::world) struct Course {
    pub(in crate::world) bounces_left: u8,
    /// How many flames have yet to follow it round its last bounce.
    flames_behind: i16,
    /// The tick on which it last turned back, and during which it stays put.
    turned_back: Option<u64>,
}

pub(in crate::world) fn sound(world: &World) -> SampleId {
    if world.progress.magic_level == FIRE_LEVEL { FIRE_SOUND } else { THROW_SOUND }
}

/// Throws it for a point of magic, without which it does not bounce. It goes for a key if one is
/// lying about.
pub(in crate::world) fn throw(
    world: &mut World,
    from: Vec3,
    launch: Launch,
) -> Outcome<Option<usize>> {
    let (level, points) = (world.progress.magic_level, world.progress.magic_points);
    let sprite = SpriteId(SPRITES[usize::from(level.min(FIRE_LEVEL))]);
    let throw =
        extras::Throw { owner: ActorId::HERO, from, launch, force: world.progress.ball_force() };
    let key = world.effects.extras.iter().find(|(_, extra)| extra.sprite() == Some(KEY));
    let slot = match (key.map(|(slot, key)| (slot, key.position)), points) {
        (Some((slot, place)), _) => extras::add(world, fetcher(world, sprite, from, slot, place)),
        (None, ..=80) => extras::throw_sprite(world, sprite, throw),
        (None, 81..=100) => {
            let cause = "the engine would send the ball for a key that does not exist";
            return Err(Error::new(format_args!("with {points} points of magic, {cause}")));
        }
        (None, _) => None,
    };
    world.hero.magic.ball = slot;
    world.hero.magic.course.bounces_left = if points == 0 { 0 } else { BOUNCES };
    world.progress.magic_points = points.saturating_sub(1);
    if let Some(ball) = extras::made(world, slot) {
        ball.flags |= Flags::BALL;
        if level == FIRE_LEVEL {
            ball.flags |= Flags::TRANSPARENT;
            (0..FLAMES).for_each(|nth| add_flame(world, nth, throw));
        }
    }
    Ok(slot)
}

fn fetcher(world: &World, sprite: SpriteId, from: Vec3, key: usize, place: Vec3) -> Extra {
    let mut ball = Extra {
        flags: Flags::FETCHES_KEY,
        owner: Some(ActorId::HERO),
        target: key as u8,
        rate: Rate::new(FETCH_SPEED, world.now()),
        // The engine keeps the key's slot in place of a start, and the flames read that.
        ..Extra::new(Kind::sprite(sprite), from, Time(key as u32))
    };
    ball.flight.origin = place;
    ball
}

fn add_flame(world: &mut World, nth: i16, throw: extras::Throw) {
    let sprite = SpriteId(FIRST_FLAME + nth);
    let slot = extras::throw_sprite(world, sprite, throw);
    if let Some(flame) = extras::made(world, slot) {
        flame.kind = Kind::Sprite { sprite, scale: 75 + 15 * i32::from(nth) };
        flame.flags = Flags::DELAYED | Flags::TRAIL | Flags::TRANSPARENT;
        (flame.start, flame.amount) = (flame.start + STEP * i32::from(nth), nth);
    }
}

pub(in crate::world) fn intervene(
    world: &mut World,
    assets: &Assets<'_>,
    slot: usize,
    ball: &mut Extra,
    moment: Moment,
) -> Outcome<Option<Fate>> {
    let magic = &mut world.hero.magic;
    match moment {
        Moment::Turn
            if magic.course.turned_back == Some(world.ticks) && magic.ball == Some(slot) =>
        {
            return Ok(Some(Fate::Lives));
        }
        Moment::Turn if ball.has(Flags::FETCHES_KEY) => {
            return fetch(world, assets, slot, ball).map(Some);
        }
        Moment::Struck(_) if ball.has(Flags::HOMES) => magic.ball = None,
        Moment::Struck(_) => burst(world, assets, ball)?,
        Moment::Landed { before } if magic.course.bounces_left > 0 => {
            bounce(world, ball, before);
            extras::reveal_floor(world, ball.position);
            return Ok(Some(Fate::Lives));
        }
        Moment::Landed { .. } => {
            extras::sound_at(world, BURST_SOUND, ball.position);
            burst(world, assets, ball)?;
            extras::reveal_floor(world, ball.position);
        }
        Moment::Flown { outside } if outside || magic.throw == Throw::Recalled => {
            extras::sound_at(world, BURST_SOUND, ball.position);
            burst(world, assets, ball)?;
        }
        Moment::Turn | Moment::Flown { .. } => return Ok(None),
    }
    Ok(Some(Fate::Ends))
}

/// It turns round along each axis that would have taken it into the scenery by itself.
fn bounce(world: &mut World, ball: &mut Extra, before: Vec3) {
    let Vec3 { x, y, z } = ball.position;
    let turned = |speed: i32, probe| {
        if land::is_solid(world, probe) { (speed as i16).wrapping_neg().into() } else { speed }
    };
    let velocity = &mut ball.flight.velocity;
    velocity.x = turned(velocity.x, Vec3 { x, ..before });
    velocity.y = turned(velocity.y, Vec3 { y, ..before });
    velocity.z = turned(velocity.z, Vec3 { z, ..before });
    extras::sound_at(world, BOUNCE_SOUND, ball.position);
    ball.position = before;
    ball.restart(before, world.now());
    let course = &mut world.hero.magic.course;
    (course.bounces_left, course.flames_behind) = (course.bounces_left - 1, FLAMES);
}

fn burst(world: &mut World, assets: &Assets<'_>, ball: &Extra) -> Outcome {
    let top = Vec3 { y: (ball.position.y / CELL.y + 1).wrapping_mul(CELL.y), ..ball.position };
    let way = heading(ball.flight.velocity.x, ball.flight.velocity.z);
    extras::start_flow(world, assets, BURST, top, way)?;
    turn_back(world, ball.position, ghost(ball));
    Ok(())
}

/// What it looks like on its way back.
fn ghost(ball: &Extra) -> SpriteId {
    SpriteId(match ball.sprite() {
        Some(SpriteId(9)) => 13,
        Some(SpriteId(10)) => 14,
        _ => 12,
    })
}

fn turn_back(world: &mut World, from: Vec3, sprite: SpriteId) {
    let slot = extras::home_in(world, None, from, sprite, ActorId::HERO, RETURN_SPEED, 0);
    (world.hero.magic.ball, world.hero.magic.course.turned_back) = (slot, Some(world.ticks));
    if let Some(ball) = extras::made(world, slot) {
        ball.flags |= Flags::BALL;
    }
}

/// The key counts as soon as the ball reaches it, unless an extra in an earlier slot is in the way.
fn fetch(world: &mut World, assets: &Assets<'_>, slot: usize, ball: &mut Extra) -> Outcome<Fate> {
    let (before, target) = (ball.position, usize::from(ball.target));
    let Some((_, key)) = world.effects.extras.iter().find(|&(slot, _)| slot == target) else {
        extras::step_towards(world, ball, ball.flight.origin);
        turn_back(world, ball.position, ghost(ball));
        return Ok(Fate::Ends);
    };
    // Should the key go, the ball takes one more step towards where it was.
    ball.flight.origin = key.position;
    let (amount, way) =
        (key.amount, extras::step_towards(world, ball, extras::centre(key.bounds(assets)?)));
    let bounds = ball.bounds(assets)?;
    for (other, extra) in world.effects.extras.iter().take_while(|&(other, _)| other <= target) {
        let met = other != slot && extras::sweeps(bounds, way, extra.bounds(assets)?);
        if met != (other == target) {
            return Ok(Fate::Lives);
        }
    }
    extras::sound_at(world, KEY_SOUND, before);
    if amount > 1 {
        overlay::show_amount(world, amount, before);
    }
    overlay::show_bonus(world, KEY.0, false);
    world.progress.keys = world.progress.keys.wrapping_add(amount as u8);
    world.effects.extras.remove(target);
    turn_back(world, ball.position, KEY);
    Ok(Fate::Ends)
}

/// Each flame flies the ball's path a step later than the one before it, until the ball turns back.
pub(in crate::world) fn trail(world: &mut World, flame: &mut Extra) -> Fate {
    let (now, magic) = (world.clock.now, &mut world.hero.magic);
    let ball = magic.ball.and_then(|slot| world.effects.extras.get(slot));
    let Some(ball) = ball.filter(|ball| !ball.has(Flags::HOMES)) else { return Fate::Ends };
    let (behind, nth) = (&mut magic.course.flames_behind, i32::from(flame.amount));
    if i32::from(*behind) == i32::from(FLAMES) - nth && now > ball.start + nth {
        flame.flight.velocity = ball.flight.velocity;
        flame.restart(ball.flight.origin, ball.start);
        *behind = behind.wrapping_sub(1);
    }
    let start = if *behind == 0 { ball.start } else { flame.start };
    // Unsigned, so a flame that is not yet due is flung far away.
    let steps = (now - (start + (nth + 1) * STEP)) as u32 / STEP as u32;
    let flight = flame.flight;
    flame.position =
        extra_position_after(flight.origin, flight.velocity, flight.weight, steps as i32);
    Fate::Lives
}
