//! The hero in a ladder zone.

use lba2_formats::vocabulary::{GenericAnimation as Animation, Inputs, WorkFlags};
use lba2_formats::{Angle, Vec3};

use super::appearance::{self, Repetition};
use super::hero::Climb;
use super::land::is_solid;
use super::room::{CELL, WIDTH};
use super::{ActorId, Outcome, World, movement};
use crate::Assets;

/// How much of the top of a ladder the animations for getting off and on cover.
const TOP_RUNGS: i32 = 1178;
/// Turns the low corner of his box to point ahead of him.
pub(super) const CORNER_TO_FRONT: Angle = Angle(1536);

/// `at` is where he is, and `top` the height of the zone's top.
pub(super) fn climb(world: &mut World, assets: &Assets<'_>, at: Vec3, top: i32) -> Outcome {
    if !world.hero.is_on_foot() {
        return Ok(());
    }
    world.hero.at_ladder = true;
    let (hero, keys) = (world.actors.hero(), world.keys.held);
    let upwards = keys.contains(Inputs::UP)
        || hero.plays(&[Animation::Walk, Animation::Ladder, Animation::ClimbUp]);
    if upwards && hero.repetition != Repetition::Insistent {
        go_up(world, assets, at, top)
    } else if keys.contains(Inputs::DOWN)
        || hero.plays(&[Animation::BackUp, Animation::LadderDown, Animation::ClimbDown])
    {
        go_down(world, assets, at, top)
    } else {
        Ok(())
    }
}

fn go_up(world: &mut World, assets: &Assets<'_>, at: Vec3, top: i32) -> Outcome {
    let hero = world.actors.hero();
    let wall = ahead(world, [hero.bounds.min.x, hero.bounds.min.z], at.y + CELL.y);
    if at.y <= top - CELL.y && is_solid(world, wall) {
        if at.y < top - TOP_RUNGS {
            return hold_on(world, assets, Climb::Up, Animation::ClimbUp, Repetition::Loop);
        }
        world.actors.hero_mut().info[3] = top;
        return hold_on(world, assets, Climb::Up, Animation::Ladder, Repetition::Insistent);
    }
    let supported = hero.is(WorkFlags::WEIGHTLESS)
        || hero.carrier.is_some()
        || is_solid(world, at - Vec3::new(0, 2, 0));
    if supported { Ok(()) } else { let_go(world, assets) }
}

fn go_down(world: &mut World, assets: &Assets<'_>, at: Vec3, top: i32) -> Outcome {
    let (hero, below) = (world.actors.hero(), at.y - CELL.y / 2);
    let toes = ahead(world, [10, 10], below);
    if ![toes.x, toes.z].iter().all(|n| (0..WIDTH).contains(n)) {
        return Ok(());
    }
    // Outdoors the floor is sought under his toes, unless they are against something.
    let outdoors = world.land.is_outdoors();
    let foot = if outdoors && !is_solid(world, Vec3 { y: at.y, ..toes }) { toes } else { at };
    if is_solid(world, Vec3 { y: below, ..foot }) {
        let descending = hero.plays(&[Animation::ClimbDown, Animation::LadderDown]);
        return if descending { let_go(world, assets) } else { Ok(()) };
    }
    let wall = ahead(world, [hero.bounds.min.x + 1, hero.bounds.min.z + 1], below);
    if !outdoors && !is_solid(world, wall) {
        Ok(())
    } else if at.y <= top - TOP_RUNGS {
        hold_on(world, assets, Climb::Down, Animation::ClimbDown, Repetition::Loop)
    } else {
        hold_on(world, assets, Climb::Down, Animation::LadderDown, Repetition::Insistent)
    }
}

fn ahead(world: &World, corner: [i32; 2], y: i32) -> Vec3 {
    Vec3 {
        y,
        ..world.hero.aimed_at + world.turned(corner, world.actors.hero().heading + CORNER_TO_FRONT)
    }
}

fn hold_on(
    world: &mut World,
    assets: &Assets<'_>,
    way: Climb,
    animation: Animation,
    how: Repetition,
) -> Outcome {
    (world.hero.climbing, world.hero.fell_from) = (Some(way), 0);
    world.actors.hero_mut().work -= WorkFlags::FALLING;
    appearance::play(world, assets, ActorId::HERO, animation, how).map(drop)
}

fn let_go(world: &mut World, assets: &Assets<'_>) -> Outcome {
    movement::start_falling(world, assets, ActorId::HERO, world.hero.aimed_at.y)
}
