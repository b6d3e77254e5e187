//! Effects and projectiles in a scene.

use lba2_formats::{Angle, FlowId, ImpactId, Vec3};

use super::{ActorId, Outcome, World};
use crate::Assets;

/// Moves the extras, then the flows.
pub(super) fn advance(_world: &mut World, _assets: &Assets<'_>) -> Outcome {
    Ok(())
}

pub(super) fn fire_impact(
    _world: &mut World,
    _assets: &Assets<'_>,
    _impact: ImpactId,
    _at: Vec3,
    _owner: ActorId,
) -> Outcome {
    Ok(())
}

pub(super) fn start_flow(
    _world: &mut World,
    _assets: &Assets<'_>,
    _flow: FlowId,
    _at: Vec3,
    _heading: Angle,
    _owner: ActorId,
) -> Outcome {
    Ok(())
}

/// Stars over an actor's head.
pub(super) fn hit_stars(
    _world: &mut World,
    _assets: &Assets<'_>,
    _id: ActorId,
    _force: i32,
) -> Outcome {
    Ok(())
}
