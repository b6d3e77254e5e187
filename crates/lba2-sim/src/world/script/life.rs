//! Life scripts.

use crate::Assets;
use crate::world::{ActorId, Outcome, World};

pub(in crate::world) fn run(_world: &mut World, _assets: &Assets<'_>, _id: ActorId) -> Outcome {
    Ok(())
}
