//! The random values that a flow record yields. Each method is at most one draw.

use lba2_formats::flow::Flow;
use lba2_formats::{Angle, Colour};

use crate::random::Random;

pub(super) struct Emitter<'a> {
    pub(super) flow: &'a Flow,
    pub(super) facing: Angle,
    pub(super) random: &'a mut Random,
}

impl Emitter<'_> {
    pub(super) fn speed(&mut self) -> i32 {
        self.up_to_half_more(self.flow.speed)
    }

    pub(super) fn weight(&mut self) -> i32 {
        self.up_to_half_more(self.flow.weight)
    }

    pub(super) fn alpha(&mut self) -> Angle {
        self.around(self.flow.alpha, self.flow.alpha_spread)
    }

    pub(super) fn beta(&mut self) -> Angle {
        self.around(self.facing + self.flow.beta, self.flow.beta_spread)
    }

    pub(super) fn delay(&mut self) -> i32 {
        self.random.below(self.flow.delay.0)
    }

    pub(super) fn colour(&mut self) -> Colour {
        let first = 16 * i32::from(self.flow.ramp) + i32::from(self.flow.first_colour);
        Colour((first + self.random.below(self.flow.colour_range)) as u8)
    }

    fn up_to_half_more(&mut self, least: i16) -> i32 {
        let half = least >> 1;
        i32::from(least) + self.random.below(if half == 0 { 1 } else { half })
    }

    fn around(&mut self, axis: Angle, Angle(spread): Angle) -> Angle {
        Angle::wrapping(axis.steps() + self.random.below(spread) - i32::from(spread >> 1))
    }
}
