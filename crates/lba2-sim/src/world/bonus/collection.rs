//! Picking bonuses up.

use lba2_formats::vocabulary::{EngineVariable, GenericAnimation, HeroMode};
use lba2_formats::{Angle, SampleId, SpriteId};

use super::{CLOVER, GOLD, HEART, JUMP, KEY, MAGIC, ZLITOS};
use crate::Assets;
use crate::world::actor::{bearing, level_distance};
use crate::world::extras::{self, Extra, Fate, Flags, Launch};
use crate::world::room::CELL;
use crate::world::{Actor, ActorId, Outcome, World, land, overlay};

pub(in crate::world) const CONCH_CAPACITY: i32 = 100;
const CONCH_REACH: i32 = 3 * CELL.x;
const CONCH_SPEED: i32 = 8000;
const COLLECTED: SampleId = SampleId(2);
const MAX_MONEY: i32 = 999;
const LIFE_PER_HEART: i16 = 5;
const MAGIC_PER_FLASK: i16 = 2;

/// Offers a bonus that is at rest to the conch, or else to the first actor that touches it.
pub(super) fn offer(world: &mut World, assets: &Assets<'_>, bonus: &mut Extra) -> Outcome<Fate> {
    if is_near_conch(world, bonus) {
        if !draw_into_conch(world, bonus) {
            return Ok(Fate::Lives);
        }
        acknowledge(world, bonus);
    } else {
        let taker = extras::touched(world, assets, bonus)?.filter(|&id| give(world, bonus, id));
        let Some(id) = taker else { return Ok(Fate::Lives) };
        acknowledge(world, bonus);
        if let (ActorId::HERO, Some(SpriteId(sprite))) = (id, bonus.sprite()) {
            overlay::show_bonus(world, sprite, true);
        }
    }
    Ok(Fate::Ends)
}

fn acknowledge(world: &mut World, bonus: &Extra) {
    extras::sound_at(world, COLLECTED, bonus.position);
    if bonus.amount > 1 {
        overlay::show_amount(world, bonus.amount, bonus.position);
    }
}

/// Anyone takes money and hearts, though money does only the hero any good.
fn give(world: &mut World, bonus: &mut Extra, id: ActorId) -> bool {
    let (actor, progress) = (&mut world.actors[id], &mut world.progress);
    if actor.is_sprite() || actor.life_points <= 0 {
        return false;
    }
    let (is_hero, amount) = (id == ActorId::HERO, bonus.amount);
    let earn = |purse: &mut i32| *purse = purse.saturating_add(amount.into()).min(MAX_MONEY);
    match bonus.sprite() {
        Some(GOLD) if is_hero => earn(&mut progress.gold),
        Some(ZLITOS) if is_hero => earn(&mut progress.zlitos),
        Some(GOLD | ZLITOS) => {}
        Some(HEART) if actor.life_points < Actor::FULL_LIFE => {
            let life = actor.life_points.wrapping_add(amount.wrapping_mul(LIFE_PER_HEART));
            actor.life_points = life.min(Actor::FULL_LIFE);
        }
        Some(MAGIC) if is_hero && progress.magic_points < progress.full_magic() => {
            let gain = amount.wrapping_mul(MAGIC_PER_FLASK) as u8;
            progress.magic_points =
                progress.magic_points.wrapping_add(gain).min(progress.full_magic());
        }
        Some(HEART | MAGIC) => {
            bounce_over(world, bonus, id);
            return false;
        }
        Some(KEY) if is_hero => progress.keys = progress.keys.wrapping_add(amount as u8),
        Some(CLOVER) if is_hero => give_clovers(world, amount),
        _ => return false,
    }
    true
}

/// Of those that he has no box for, one restores him and another fills the conch.
fn give_clovers(world: &mut World, amount: i16) {
    let (hero, progress) = (world.actors.hero_mut(), &mut world.progress);
    let (held, boxes) = (progress.get(EngineVariable::Clovers), i16::from(progress.clover_boxes));
    let mut spare = i32::from(held) + i32::from(amount) - i32::from(boxes);
    *progress.get_mut(EngineVariable::Clovers) = held.wrapping_add(amount).min(boxes);
    let worn = hero.life_points < Actor::FULL_LIFE || progress.magic_points < progress.full_magic();
    if spare > 0 && worn {
        (hero.life_points, progress.magic_points) = (Actor::FULL_LIFE, progress.full_magic());
        spare -= 1;
    }
    if spare > 0 && progress.owns(EngineVariable::Conch) {
        progress.conch = CONCH_CAPACITY;
    }
}

fn bounce_over(world: &mut World, bonus: &mut Extra, id: ActorId) {
    let actor = world.actors[id].position;
    if land::is_solid(world, bonus.position) {
        bonus.position.y = (bonus.position.y / CELL.y + 1).wrapping_mul(CELL.y);
    }
    let beta = bearing(bonus.position, actor);
    bonus.start = world.now();
    bonus.launch(Launch { alpha: Angle(800), beta, speed: 40, weight: 16 }, world.rounding);
    bonus.flags |= Flags::RESTS_ON_SCENERY;
    extras::sound_at(world, JUMP, actor);
}

/// The conch draws in one heart at a time, while its wearer walks.
fn is_near_conch(world: &World, bonus: &Extra) -> bool {
    let hero = world.actors.hero();
    world.hero.mode == HeroMode::Conch
        && hero.animation == GenericAnimation::Walk
        && bonus.sprite() == Some(HEART)
        && world.progress.conch < CONCH_CAPACITY
        && level_distance(bonus.position, hero.position) <= CONCH_REACH
        && !world.progress.conch_busy
}

/// It reaches further round to one side than to the other.
fn draw_into_conch(world: &mut World, bonus: &Extra) -> bool {
    let hero = world.actors.hero();
    let aside = hero.heading.steps() - bearing(hero.position, bonus.position).steps();
    if (aside + 1024).rem_euclid(Angle::TURN) > 1536 {
        return false;
    }
    let slot = extras::home_in(world, None, bonus.position, HEART, ActorId::HERO, CONCH_SPEED, 0);
    if let Some(heart) = slot.and_then(|slot| world.effects.extras.get_mut(slot)) {
        heart.flags |= Flags::CONCH;
        heart.amount = bonus.amount;
        world.progress.conch_busy = true;
    }
    true
}

pub(in crate::world) fn fill_conch(world: &mut World, amount: i16) {
    world.progress.conch_busy = false;
    world.progress.conch = world.progress.conch.saturating_add(amount.into()).min(CONCH_CAPACITY);
}
