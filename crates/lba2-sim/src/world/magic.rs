//! The magic ball, the glove and the spells.

pub(super) mod ball;
pub(super) mod lightning;
pub(super) mod protection;

use lba2_formats::Angle;
use lba2_formats::vocabulary::GenericAnimation;

use super::actor::{bearing, level_distance};
use super::extras::Flags;
use super::room::WIDTH;
use super::{Outcome, World};
use crate::Assets;

/// A spell is two strings of sparks.
const SPARKS: i16 = 2 * Spark::PER_STRING;

#[derive(Debug, Clone, Default)]
pub(super) struct Magic {
    /// The slot of the ball, while it is out.
    pub(super) ball: Option<usize>,
    pub(super) throw: Throw,
    pub(super) course: ball::Course,
    pub(super) protection: protection::Protection,
}

/// What the throw key has done since the ball was last thrown.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Throw {
    #[default]
    Idle,
    Held,
    Released,
    Recalled,
}

/// One of the sparks of a spell.
#[derive(Clone, Copy)]
struct Spark(i16);

impl Spark {
    const PER_STRING: i16 = 8;
    /// The milliseconds between neighbours, and along a whole string.
    const LAG: i32 = 40;
    const STRING_LAG: i32 = Self::LAG * Self::PER_STRING as i32;

    /// Its place in its string.
    fn rank(self) -> i32 {
        self.0.rem_euclid(Self::PER_STRING).into()
    }

    fn lag(self) -> i32 {
        Self::LAG * self.rank()
    }

    fn is_in_second_string(self) -> bool {
        self.0 >= Self::PER_STRING
    }

    /// Whether it is the one that runs the spell.
    fn leads(self) -> bool {
        self.0 == 0
    }
}

/// Ends every extra that has any of these flags.
fn dispel(world: &mut World, flags: Flags) {
    world.effects.extras.remove_if(|extra| extra.has(flags));
}

/// The swing of the glove that meets the nearest shot.
pub(super) fn parry(world: &World) -> GenericAnimation {
    let hero = world.actors.hero();
    let shots = world.effects.extras.iter().filter(|(_, extra)| extra.has(Flags::DEFLECTABLE));
    let distance = |place: &_| level_distance(hero.position, *place);
    let nearest = shots.map(|(_, shot)| shot.position).min_by_key(distance);
    let is_left = nearest.filter(|place| distance(place) < WIDTH).is_some_and(|place| {
        let aside = hero.heading.steps() - bearing(hero.position, place).steps();
        aside.rem_euclid(Angle::TURN) <= Angle::TURN / 2
    });
    if is_left { GenericAnimation::GloveLeft } else { GenericAnimation::GloveRight }
}

pub(super) fn toggle_protection(world: &mut World, _assets: &Assets<'_>) -> Outcome {
    if world.hero.magic.protection.is_on {
        protection::end(world);
    } else {
        protection::cast(world);
    }
    Ok(())
}

pub(super) fn end_protection(world: &mut World, _assets: &Assets<'_>) -> Outcome {
    if world.hero.magic.protection.is_on {
        protection::end(world);
    }
    Ok(())
}

/// The ball is back in his hand, and a protection spell is cast anew.
pub(super) fn enter_scene(world: &mut World, _assets: &Assets<'_>) -> Outcome {
    world.hero.magic.ball = None;
    if world.hero.magic.protection.is_on {
        protection::cast(world);
    }
    Ok(())
}
