//! The whole state, and the order of a tick.

use lba2_formats::{Angle, Bounds, ImpactId, Millis, Vec3};

use crate::effects::{self, CELL, Context, Effects, GRID_CELLS, Surroundings, Waking, sound};
use crate::maths::overlap;
use crate::random::Random;
use crate::time::Time;
use crate::{
    ActorId, Assets, Camera, Cloud, Error, Events, Extra, Firing, Hit, Light, Profile, Screen,
    View, Visible,
};

/// An actor, as effects see one.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct Owner {
    /// Where it stands.
    pub position: Vec3,
    /// The heading that it adds to the impacts it owns.
    pub facing: Angle,
    /// Its box, relative to its position.
    pub bounds: Bounds,
}

impl Owner {
    /// An actor that stands still.
    pub fn new(position: Vec3, facing: Angle, bounds: Bounds) -> Self {
        Self { position, facing, bounds }
    }
}

/// How a simulation over a flat floor starts.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Setup {
    /// The point of view.
    pub camera: Camera,
    /// The screen's size.
    pub screen: Screen,
    /// The light on bodies.
    pub light: Light,
    /// The engine to behave as.
    pub profile: Profile,
    /// The random stream's starting value.
    pub seed: u32,
    /// The length of a tick.
    pub tick: Millis,
    /// The height of the floor, which is solid for x and z from 0 to 32767.
    pub floor: i32,
    /// The one actor, which is invisible and unharmed by hits.
    pub owner: Option<Owner>,
}

impl Setup {
    /// The reference engine at 640 × 480, with seed 1, ticks of 20 ms, no floor and no actor.
    pub fn new(camera: Camera) -> Self {
        Self {
            camera,
            screen: Screen::default(),
            light: Light::default(),
            profile: Profile::default(),
            seed: 1,
            tick: Millis(20),
            floor: 0,
            owner: None,
        }
    }
}

/// A world and the effects in it.
#[derive(Debug, Clone)]
pub struct Simulation {
    profile: Profile,
    view: View,
    light: Light,
    floor: i32,
    owner: Option<Owner>,
    tick_length: Millis,
    pub(crate) ticks: u64,
    pub(crate) random: Random,
    pub(crate) effects: Effects,
    events: Events,
}

impl Simulation {
    /// The state before the first tick.
    pub fn new(setup: &Setup) -> Self {
        Self {
            profile: setup.profile,
            view: View::new(setup.camera, setup.screen, setup.profile.rounding),
            light: setup.light,
            floor: setup.floor,
            owner: setup.owner,
            tick_length: setup.tick,
            ticks: 0,
            random: Random::new(setup.seed),
            effects: Effects::default(),
            events: Events::default(),
        }
    }

    /// Moves everything, runs the `fired` impacts in order, then finds what is on screen.
    ///
    /// After an error, the state is that of the tick as far as it went.
    pub fn tick(&mut self, assets: &Assets<'_>, fired: &[Firing]) -> Result<&Events, Error> {
        self.ticks += 1;
        self.events = Events::default();
        effects::update(self, assets)?;
        for &Firing { impact, position, owned } in fired {
            let owner = self.owner.filter(|_| owned).map(|_| ActorId::HERO);
            self.fire(assets, impact, position, owner)?;
        }
        self.effects.gather(assets, &self.view, Surroundings::now(self), Waking::default())?;
        Ok(&self.events)
    }

    /// The time of the latest tick. The first is at 0.
    pub fn now(&self) -> Millis {
        Millis((self.ticks.saturating_sub(1) as i32).wrapping_mul(self.tick_length.0))
    }

    /// What happened in the latest tick.
    pub fn events(&self) -> &Events {
        &self.events
    }

    /// The camera's projection.
    pub fn view(&self) -> &View {
        &self.view
    }

    /// The light on bodies.
    pub fn light(&self) -> Light {
        self.light
    }

    /// The running flows, in slot order.
    pub fn clouds(&self) -> impl Iterator<Item = &Cloud> {
        self.effects.clouds.iter().map(|(_, cloud)| cloud)
    }

    /// The extras, in slot order, with those that are still waiting.
    pub fn extras(&self) -> impl Iterator<Item = &Extra> {
        self.effects.extras.iter().map(|(_, extra)| extra)
    }

    /// What the latest tick found on screen, which includes shapes that it ended.
    pub fn visible(&self) -> impl Iterator<Item = Visible<'_>> {
        self.effects.visible()
    }
}

impl Surroundings for Simulation {
    fn effects(&mut self) -> &mut Effects {
        &mut self.effects
    }

    fn now(&self) -> Time {
        Time(Self::now(self).0 as u32)
    }

    fn is_solid(&self, point: Vec3) -> bool {
        (0..self.floor).contains(&point.y)
            && (0..GRID_CELLS * CELL.x).contains(&point.x)
            && (0..GRID_CELLS * CELL.z).contains(&point.z)
    }

    fn strike(&mut self, assets: &Assets<'_>, extra: &mut Extra) -> Result<Option<ActorId>, Error> {
        let bounds = extra.bounds(assets)?;
        let struck = self.owner.is_some_and(|actor| {
            extra.can_hit(ActorId::HERO, overlap(bounds, actor.bounds.moved(actor.position)))
        });
        if struck && extra.owner.is_some() && extra.force != 0 {
            self.events.hits.push(Hit { force: extra.force });
        }
        Ok(struck.then_some(ActorId::HERO))
    }

    fn fire(
        &mut self,
        assets: &Assets<'_>,
        impact: ImpactId,
        at: Vec3,
        owner: Option<ActorId>,
    ) -> Result<(), Error> {
        let facing = owner.and(self.owner).map_or(Angle(0), |actor| actor.facing);
        let (now, profile) = (Surroundings::now(self), self.profile);
        let Self { effects, random, events, view, .. } = self;
        let play = &mut |sample, at, random: &mut Random| {
            events.sounds.extend(sound::play(sample, at, view, assets, random)?);
            Ok(())
        };
        effects.fire(impact, at, owner, facing, &mut Context { now, profile, assets, random, play })
    }
}
