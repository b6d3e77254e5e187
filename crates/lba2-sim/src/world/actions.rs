//! What an animation does on reaching a frame.

use super::{ActorId, Outcome, World};
use crate::Assets;

/// In place of a frame: the animation has started, or has come round again.
pub(super) const START: i32 = -1;

pub(super) fn run(_world: &mut World, _assets: &Assets<'_>, _id: ActorId, _frame: i32) -> Outcome {
    Ok(())
}
