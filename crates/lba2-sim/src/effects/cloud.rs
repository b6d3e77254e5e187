//! Clouds: the dots that one `flow` command makes.

use std::cmp::Reverse;
use std::sync::OnceLock;

use lba2_formats::{Bounds, Colour, FlowId, Vec3, save};

use super::emitter::Emitter;
use super::particle::Particle;
use crate::Rounding;
use crate::maths::velocity;
use crate::time::Time;

const MAX_DOTS: i16 = 100;

/// A running flow.
#[derive(Debug, Clone)]
pub struct Cloud {
    flow: FlowId,
    origin: Vec3,
    /// Relative to the origin.
    pub(super) bounds: Bounds,
    start: Time,
    /// Its age at the latest tick. Before its first, that is less than any delay.
    age: i32,
    /// By index. The dead leave a gap.
    particles: Vec<Option<Particle>>,
    /// The index of each living particle, with the age from which it may die. The soonest is last.
    watched: Vec<(i32, u8)>,
    /// Worked out on request, since a tick needs to know only which die.
    dots: OnceLock<Vec<Dot>>,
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
        let particles = (0..count.clamp(0, MAX_DOTS) as u8).map(particle);
        let cloud = Self::of(particles, origin, bounds, start);
        (count != 0).then_some(Self { flow, endless: count < 0, ..cloud })
    }

    fn of(
        particles: impl Iterator<Item = Particle>,
        origin: Vec3,
        bounds: Bounds,
        start: Time,
    ) -> Self {
        let watch = |particle: Particle| {
            let safe_until = particle.safe_until(origin, bounds.moved(origin));
            ((safe_until, particle.dot.index), Some(particle))
        };
        let (mut watched, particles): (Vec<_>, _) = particles.map(watch).unzip();
        watched.sort_unstable_by_key(|&(age, _)| Reverse(age));
        Self {
            flow: FlowId(0),
            origin,
            bounds,
            start,
            age: i32::MIN,
            particles,
            watched,
            dots: OnceLock::new(),
            endless: false,
            visible: false,
        }
    }

    pub(super) fn saved(saved: &save::Flow) -> Self {
        let particle = |(dot, index): (&save::Dot, u8)| Particle {
            dot: Dot { index, position: dot.position, colour: Colour(dot.colour as u8) },
            velocity: dot.velocity,
            weight: dot.weight,
            delay: dot.delay.0.max(0),
            waiting: dot.mode == save::Dot::WAITING,
        };
        let particles = saved.dots.iter().zip(0..=u8::MAX).map(particle);
        Self::of(particles, saved.origin, saved.bounds, Time(saved.start.0))
    }

    /// Ages the dots, drops those that have left the box, and tells whether the cloud lives on.
    pub(super) fn advance(&mut self, now: Time) -> bool {
        let (age, origin) = (now - self.start, self.origin);
        if age < self.age {
            self.freeze();
        }
        (self.age, self.dots) = (age, OnceLock::new());
        for place in (0..self.watched.len()).rev() {
            let (safe_until, index) = self.watched[place];
            if age < safe_until {
                break;
            }
            let particle = &mut self.particles[usize::from(index)];
            let dot = particle.as_ref().and_then(|particle| particle.at(origin, age));
            if dot.is_some_and(|dot| !self.bounds.moved(origin).contains(dot.position)) {
                *particle = None;
                self.watched.remove(place);
            }
        }
        self.endless || !self.watched.is_empty()
    }

    /// When the clock is put back to before a dot started, the dot stays where it is.
    #[cold]
    fn freeze(&mut self) {
        for particle in self.particles.iter_mut().flatten() {
            if let Some(dot) = particle.at(self.origin, self.age) {
                (particle.dot, particle.waiting) = (dot, false);
            }
        }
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
        self.dots.get_or_init(|| self.place_dots()).iter()
    }

    fn place_dots(&self) -> Vec<Dot> {
        let place = |particle: &Option<Particle>| particle.as_ref()?.at(self.origin, self.age);
        let mut dots = Vec::with_capacity(self.watched.len());
        dots.extend(self.particles.iter().filter_map(place));
        dots
    }

    /// How many dots have yet to start.
    pub fn waiting(&self) -> usize {
        self.watched.len() - self.dots().count()
    }
}

#[cfg(test)]
mod tests {
    use lba2_formats::Millis;
    use proptest::array::uniform3;
    use proptest::collection::vec;
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;
    use crate::flight::dot_position;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn it_is_as_if_every_dot_moved_on_every_tick_even_when_the_clock_goes_back(
            dots in vec((uniform3(-90..90), -9..60, 0..400), 1..12),
            ticks in vec(-120..200, 1..60),
        ) {
            let origin = Vec3::new(500, 256, 900);
            let bounds = Bounds { min: Vec3::new(-800, -300, -700), max: Vec3::new(600, 900, 800) };
            let particle = |((velocity, weight, delay), index): (([i32; 3], _, _), _)| {
                let dot = Dot { index, position: origin, colour: Colour(0) };
                Particle { dot, velocity: velocity.into(), weight, delay, waiting: true }
            };
            let mut moved: Vec<_> = dots.into_iter().zip(0..).map(particle).collect();
            let mut cloud = Cloud::of(moved.iter().cloned(), origin, bounds, Time(0));
            let mut age = 0;
            for tick in ticks {
                age += tick;
                for particle in moved.iter_mut().filter(|particle| age >= particle.delay) {
                    let Particle { velocity, weight, delay, .. } = *particle;
                    let position = dot_position(origin, velocity, weight, Millis(age - delay));
                    (particle.dot.position, particle.waiting) = (position, false);
                }
                moved.retain(|particle| bounds.moved(origin).contains(particle.dot.position));
                prop_assert_eq!(cloud.advance(Time(age as u32)), !moved.is_empty());
                let flying: Vec<_> = moved.iter().filter(|it| !it.waiting).map(|it| it.dot).collect();
                prop_assert_eq!(cloud.waiting(), moved.len() - flying.len());
                prop_assert_eq!(cloud.dots().copied().collect::<Vec<_>>(), flying);
            }
        }
    }
}
