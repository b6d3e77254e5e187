//! How busy an effect keeps the engine.

use lba2_sim::Simulation;

/// How many slots of each of the engine's two pools are taken.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct Load {
    /// Clouds of dots.
    pub flows: usize,
    /// Sprites, shapes and bodies.
    pub extras: usize,
}

impl Load {
    pub(crate) fn of(simulation: &Simulation) -> Self {
        Self { flows: simulation.clouds().count(), extras: simulation.extras().count() }
    }
}
