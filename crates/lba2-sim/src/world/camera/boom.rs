//! Where the exterior camera is, from the point that it looks at.

use lba2_formats::scene::Zone;
use lba2_formats::{Angle, Vec3};

use crate::{Camera, Rounding, Screen, View};

/// The height of screen for which [`View::NEAR`] is meant. A taller one sees nearer.
const CLASSIC_HEIGHT: i32 = 480;

/// The two views between which the player can choose.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(in crate::world) enum Range {
    Near,
    Far,
}

impl Range {
    pub(in crate::world) const fn tilt(self) -> Angle {
        match self {
            Self::Near => Angle(300),
            Self::Far => Angle(530),
        }
    }

    pub(in crate::world) const fn distance(self) -> i32 {
        match self {
            Self::Near => 10_500,
            Self::Far => 17_000,
        }
    }
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(in crate::world) struct Boom {
    /// How far it looks down.
    pub(in crate::world) alpha: Angle,
    /// How far it is turned about the target.
    pub(in crate::world) beta: Angle,
    /// How far it is rolled.
    pub(in crate::world) gamma: Angle,
    pub(in crate::world) distance: i32,
}

impl Boom {
    pub(super) fn of_zone(zone: &Zone) -> Self {
        let [alpha, beta, gamma] = [zone.info3, zone.info4, zone.info5].map(Angle::wrapping);
        Self { alpha, beta, gamma, distance: zone.info6 }
    }

    pub(super) fn at(self, range: Range) -> Self {
        Self { alpha: range.tilt(), distance: range.distance(), ..self }
    }

    pub(super) fn facing(self, heading: Angle) -> Self {
        Self { beta: mirrored(heading), ..self }
    }

    /// The way that it looks, as an actor's heading.
    pub(super) fn heading(self) -> Angle {
        mirrored(self.beta)
    }

    pub(in crate::world) fn view(self, target: Vec3, screen: Screen, rounding: Rounding) -> View {
        let Self { alpha, beta, gamma, distance } = self;
        let camera = Camera::Perspective { target, alpha, beta, distance };
        let near = View::NEAR * CLASSIC_HEIGHT / screen.height().max(CLASSIC_HEIGHT);
        let view = View::rolled(camera, gamma, screen, rounding);
        view.with_lens(screen.centre(), View::FOCAL_LENGTH, near)
    }
}

fn mirrored(angle: Angle) -> Angle {
    Angle::wrapping(Angle::TURN / 2 - angle.steps())
}
