//! Clouds: the dots that one `flow` command makes.

use lba2_formats::{Bounds, Colour, FlowId, Millis, Vec3, save};

use super::emitter::Emitter;
use crate::Rounding;
use crate::flight::dot_position;
use crate::maths::velocity;
use crate::world::Time;

const MAX_DOTS: i16 = 100;

/// A running flow.
#[derive(Debug, Clone)]
pub struct Cloud {
    flow: FlowId,
    origin: Vec3,
    /// Relative to the origin.
    pub(super) bounds: Bounds,
    start: Time,
    particles: Vec<Particle>,
    /// A negative count holds its slot for good, with no dots.
    endless: bool,
    pub(crate) visible: bool,
}

/// A dot that is in flight.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct Dot {
    /// Its number within its cloud.
    pub index: u8,
    /// Where it is.
    pub position: Vec3,
    /// Its colour.
    pub colour: Colour,
}

/// A dot that has not died.
#[derive(Debug, Clone)]
struct Particle {
    dot: Dot,
    velocity: Vec3,
    weight: i32,
    delay: i32,
    waiting: bool,
}

impl Cloud {
    /// Draws every dot's values. A count of 0 makes no cloud.
    pub(super) fn new(
        flow: FlowId,
        mut emitter: Emitter<'_>,
        origin: Vec3,
        start: Time,
        rounding: Rounding,
    ) -> Option<Self> {
        let (count, bounds) = (emitter.flow.count, emitter.flow.bounds());
        let particle = |index| {
            let speed = emitter.speed();
            let weight = emitter.weight();
            let alpha = emitter.alpha();
            let beta = emitter.beta();
            let delay = emitter.delay();
            let colour = emitter.colour();
            let dot = Dot { index, position: origin, colour };
            let velocity = velocity(speed, alpha, beta, rounding);
            Particle { dot, velocity, weight, delay, waiting: true }
        };
        let particles = (0..count.clamp(0, MAX_DOTS) as u8).map(particle).collect();
        let endless = count < 0;
        (count != 0).then_some(Self {
            flow,
            origin,
            bounds,
            start,
            particles,
            endless,
            visible: false,
        })
    }

    pub(super) fn saved(saved: &save::Flow) -> Self {
        let particle = |(dot, index): (&save::Dot, u8)| Particle {
            dot: Dot { index, position: dot.position, colour: Colour(dot.colour as u8) },
            velocity: dot.velocity,
            weight: dot.weight,
            delay: dot.delay.0.max(0),
            waiting: dot.mode == save::Dot::WAITING,
        };
        Self {
            flow: FlowId(0),
            origin: saved.origin,
            bounds: saved.bounds,
            start: Time(saved.start.0),
            particles: saved.dots.iter().zip(0..=u8::MAX).map(particle).collect(),
            endless: false,
            visible: false,
        }
    }

    /// Moves the dots, drops those that have left the box, and tells whether the cloud lives on.
    pub(super) fn advance(&mut self, now: Time) -> bool {
        let (age, origin) = (now - self.start, self.origin);
        let bounds = self.bounds.moved(origin);
        self.particles.retain_mut(|particle| {
            if age < particle.delay {
                return true;
            }
            let flown = Millis(age - particle.delay);
            particle.dot.position = dot_position(origin, particle.velocity, particle.weight, flown);
            particle.waiting = false;
            bounds.contains(particle.dot.position)
        });
        self.endless || !self.particles.is_empty()
    }

    /// The record that it was made from. A save does not say, so its clouds give 0.
    pub fn flow(&self) -> FlowId {
        self.flow
    }

    /// Where its dots start.
    pub fn origin(&self) -> Vec3 {
        self.origin
    }

    /// The dots in flight, in index order.
    #[inline]
    pub fn dots(&self) -> impl Iterator<Item = &Dot> {
        self.particles.iter().filter(|particle| !particle.waiting).map(|particle| &particle.dot)
    }

    /// How many dots have yet to start.
    pub fn waiting(&self) -> usize {
        self.particles.iter().filter(|particle| particle.waiting).count()
    }
}
