//! What the engine changes while it draws.

use super::{Outcome, World};
use crate::Assets;

#[derive(Debug, Clone, Default)]
pub(super) struct Sight {}

pub(super) fn observe(world: &mut World, _assets: &Assets<'_>) -> Outcome {
    world.camera.redraw = false;
    Ok(())
}
