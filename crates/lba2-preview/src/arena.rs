//! The small world in which an impact is fired.

use lba2_formats::{Angle, Bounds, Entries, ImpactId, Millis, Vec3};
use lba2_sim::{Assets, Camera, Firing, Light, Owner, Screen, Setup, Simulation};

use crate::{Error, Load, Options};

/// The middle of the world, and high enough for dots that fall below the ground to be seen out.
pub(crate) const GROUND: Vec3 = Vec3::new(16384, 2048, 16384);
const LIGHT: Light = Light { alpha: Angle(550), beta: Angle(3850) };

pub(crate) struct Arena<'a> {
    pub(crate) entries: &'a dyn Entries,
    pub(crate) assets: Assets<'a>,
    pub(crate) options: &'a Options,
    pub(crate) impact: ImpactId,
}

impl<'a> Arena<'a> {
    pub(crate) fn new(entries: &'a dyn Entries, impact: ImpactId, options: &'a Options) -> Self {
        Self { entries, assets: Assets::new(entries), options, impact }
    }

    /// Where the impact happens.
    pub(crate) fn origin(&self) -> Vec3 {
        GROUND + Vec3::new(0, self.options.height.into(), 0)
    }

    /// The state after the first tick, in which the impact fires.
    pub(crate) fn fire(&self, camera: Camera, screen: Screen) -> Result<Simulation, Error> {
        let mut setup = Setup::new(camera);
        setup.screen = screen;
        setup.light = LIGHT;
        setup.seed = self.options.seed;
        setup.tick = Millis(self.options.tick.0.into());
        setup.floor = GROUND.y;
        // The owner is there for its facing alone, so it stands where nothing can strike it.
        let underground = Vec3::new(0, -100_000, 0);
        setup.owner = Some(Owner::new(underground, self.options.facing, Bounds::default()));
        let mut simulation = Simulation::new(&setup);
        simulation.tick(&self.assets, &[Firing::new(self.impact, self.origin()).owned()])?;
        Ok(simulation)
    }

    /// Each tick's state, from the first and without end.
    pub(crate) fn ticks(
        &self,
        camera: Camera,
        screen: Screen,
    ) -> impl Iterator<Item = Result<Simulation, Error>> {
        let mut latest: Option<Simulation> = None;
        std::iter::repeat_with(move || {
            let simulation = match &mut latest {
                Some(simulation) => {
                    simulation.tick(&self.assets, &[])?;
                    simulation
                }
                None => latest.insert(self.fire(camera, screen)?),
            };
            Ok(simulation.clone())
        })
    }

    /// The pools in each tick to film, and whether the effect is cut off by the cap on those.
    pub(crate) fn course(
        &self,
        camera: Camera,
        screen: Screen,
    ) -> Result<(Vec<Load>, bool), Error> {
        let runs_to_its_end = self.options.duration.is_none();
        let mut simulation = self.fire(camera, screen)?;
        let mut loads = Vec::new();
        loop {
            loads.push(Load::of(&simulation));
            if runs_to_its_end && has_ended(&simulation) {
                return Ok((loads, false));
            }
            if loads.len() == self.options.tick_limit() {
                return Ok((loads, runs_to_its_end));
            }
            simulation.tick(&self.assets, &[])?;
        }
    }
}

fn has_ended(simulation: &Simulation) -> bool {
    simulation.clouds().count() + simulation.extras().count() + simulation.visible().count() == 0
}
