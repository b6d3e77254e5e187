//! Which of the bonuses on offer comes out.

use lba2_formats::SpriteId;
use lba2_formats::vocabulary::{Bonuses, EngineVariable};

use super::collection::CONCH_CAPACITY;
use super::{CLOVER, GOLD, HEART, KEY, MAGIC, ZLITOS};
use crate::Assets;
use crate::world::{Actor, Outcome, World};

/// The need of someone who has exactly enough.
const CONTENT: i32 = 256;
const EXPENSIVE_CHAPTER: i16 = 4;

/// What the hero needs most, or any of them if he lacks nothing.
pub(super) fn choose(
    world: &mut World,
    assets: &Assets<'_>,
    offered: i32,
) -> Outcome<Option<SpriteId>> {
    let offered = Bonuses::from_bits_truncate(offered as _);
    let abroad = offered.contains(Bonuses::MONEY) && assets.is_on_zeelich(world.settings.island)?;
    let kinds = [
        (Bonuses::MONEY, if abroad { ZLITOS } else { GOLD }),
        (Bonuses::LIFE, HEART),
        (Bonuses::MAGIC, MAGIC),
        (Bonuses::KEY, KEY),
        (Bonuses::CLOVER, CLOVER),
    ];
    let mut sprites = kinds.iter().filter(|(kind, _)| offered.contains(*kind)).map(|kind| kind.1);
    // Of equal needs, the first wins.
    Ok(match sprites.clone().rev().max_by_key(|&sprite| need(world, sprite)) {
        Some(sprite) if need(world, sprite) > CONTENT => Some(sprite),
        _ => sprites.nth(world.random.below(sprites.clone().count() as i32) as usize),
    })
}

/// What would be enough, over what he has.
fn need(world: &World, sprite: SpriteId) -> i32 {
    let progress = &world.progress;
    let money = if progress.get(EngineVariable::Chapter) == EXPENSIVE_CHAPTER { 150 } else { 50 };
    let [life, full] = [world.actors.hero().life_points, Actor::FULL_LIFE].map(i32::from);
    // At or below `dire`, he might as well have nothing.
    let (enough, held, dire) = match sprite {
        GOLD => (money, progress.gold, 0),
        ZLITOS => (money, progress.zlitos, 0),
        HEART if progress.owns(EngineVariable::Conch) => {
            (full + CONCH_CAPACITY, life + progress.conch, 15)
        }
        HEART => (full, life, 10),
        MAGIC => (progress.full_magic().into(), progress.magic_points.into(), 0),
        _ => return 0,
    };
    enough * CONTENT / if held > dire { held } else { 1 }
}
