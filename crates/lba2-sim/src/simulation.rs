//! The whole state, and the order of a tick.

use lba2_formats::Millis;

use crate::effects::surroundings::{ActorId, FlatWorld};
use crate::effects::{Context, Effects};
use crate::random::Random;
use crate::{
    Assets, Camera, Cloud, Error, Events, Extra, Firing, Light, Owner, Profile, Screen, View,
    Visible,
};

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
    world: FlatWorld,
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
            world: FlatWorld { floor: setup.floor, actor: setup.owner },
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
        let owner = self.world.actor.map(|_| ActorId(0));
        let mut context = Context {
            now: self.now(),
            profile: self.profile,
            assets,
            world: &self.world,
            view: &self.view,
            random: &mut self.random,
            events: &mut self.events,
        };
        self.effects.update(&mut context)?;
        for &Firing { impact, position, owned } in fired {
            self.effects.fire(impact, position, owner.filter(|_| owned), &mut context)?;
        }
        self.effects.gather(&context)?;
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
