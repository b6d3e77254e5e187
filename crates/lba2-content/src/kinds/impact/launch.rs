//! The extremes of what a command can throw, over every random draw and every facing.

use std::f64::consts::{SQRT_2, TAU};
use std::ops::RangeInclusive;

use lba2_formats::flow::Flow;
use lba2_formats::impact::{Command, ThrowBody, ThrowShape, ThrowSprite};
use lba2_formats::{Angle, FlowId};

use crate::Game;
use crate::table::Table;

pub(crate) const MOST_DOTS: i16 = 100;
pub(crate) const MOST_EXTRAS: i16 = 10;

#[derive(Debug, Clone)]
pub(crate) struct Launch {
    pub(crate) count: i16,
    pub(crate) speed: RangeInclusive<i32>,
    pub(crate) weight: RangeInclusive<i32>,
    pub(crate) longest_delay: i32,
    alpha: RangeInclusive<i32>,
}

/// A velocity, in units per step, with its heading left open.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Aim {
    pub(crate) up: f64,
    pub(crate) level: f64,
}

impl Aim {
    /// The least that it moves along x or z, whichever is more. The engine rounds toward zero.
    pub(crate) fn least_drift(self) -> f64 {
        (self.level.trunc() / SQRT_2).trunc()
    }
}

/// `least` plus the engine's random number below the size of `bound`.
fn plus_random(least: i32, bound: i32) -> RangeInclusive<i32> {
    least..=least + (bound.abs() - 1).max(0)
}

pub(crate) fn flow(game: &Game, id: FlowId) -> Option<Flow> {
    Flow::read(game.items(Table::Flows).ok()?.get(usize::from(id.0))?).ok()
}

impl Launch {
    pub(crate) fn of_flow(flow: &Flow) -> Self {
        let and_up_to_half = |value: i16| plus_random(value.into(), i32::from(value) >> 1);
        let spread = i32::from(flow.alpha_spread.0);
        Self {
            count: flow.count,
            speed: and_up_to_half(flow.speed),
            weight: and_up_to_half(flow.weight),
            longest_delay: *plus_random(0, flow.delay.0.into()).end(),
            alpha: plus_random(i32::from(flow.alpha.0) - (spread >> 1), spread),
        }
    }

    /// The launch of a command whose extras fly.
    pub(crate) fn of_extras(command: Command, game: &Game) -> Option<Self> {
        let id = match command {
            Command::Throw(throw) if throw.sprite.0 == -1 => return None,
            Command::Throw(ThrowSprite { alpha, speed, weight, .. })
            | Command::ThrowPof(ThrowShape { alpha, speed, weight, .. })
            | Command::ThrowObj(ThrowBody { alpha, speed, weight, .. }) => {
                let [alpha, speed, weight] = [alpha.0, speed, weight].map(|n| n.into()..=n.into());
                return Some(Self { count: 1, speed, weight, longest_delay: 0, alpha });
            }
            Command::FlowSprite(emit) => emit.flow,
            Command::FlowObj(emit) => emit.flow,
            Command::FlowPof(emit) => emit.flow,
            _ => return None,
        };
        flow(game, id).map(|flow| Self::of_flow(&flow))
    }

    /// The velocities at which anything is greatest or least: the ends of the ranges, and each
    /// quarter turn with its neighbours.
    pub(crate) fn aims(&self) -> impl Iterator<Item = Aim> + Clone {
        const QUARTER: i32 = Angle::TURN / 4;
        let (first, last) = (*self.alpha.start(), *self.alpha.end());
        let quarters =
            (first.div_euclid(QUARTER)..).take(6).flat_map(|n| n * QUARTER - 1..=n * QUARTER + 1);
        let alphas = quarters.filter(|alpha| self.alpha.contains(alpha)).chain([first, last]);
        alphas.flat_map(|alpha| {
            let (sin, cos) = (f64::from(alpha) * TAU / f64::from(Angle::TURN)).sin_cos();
            [*self.speed.start(), *self.speed.end()]
                .map(f64::from)
                .map(|speed| Aim { up: speed * sin, level: (speed * cos).abs() })
        })
    }

    /// The least weight of an extra, which keeps only the low byte.
    pub(crate) fn least_extra_weight(&self) -> i32 {
        let (first, last) = (*self.weight.start(), *self.weight.end());
        if first >> 8 == last >> 8 { first & 0xff } else { 0 }
    }

    /// Whether a dot can have no weight and no velocity.
    pub(crate) fn can_stand_still(&self) -> bool {
        self.weight.contains(&0)
            && self.aims().any(|aim| aim.up.abs() < 1.0 && aim.least_drift() == 0.0)
    }

    /// Whether an extra can miss the floor for ever. One that `stops_at_border` must miss that too.
    pub(crate) fn can_float(&self, stops_at_border: bool) -> bool {
        let floats = |aim: Aim| aim.up > -1.0 && (!stops_at_border || aim.least_drift() == 0.0);
        self.count > 0 && self.least_extra_weight() == 0 && self.aims().any(floats)
    }
}
