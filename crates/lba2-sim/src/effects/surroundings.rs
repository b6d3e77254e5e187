//! What effects need of the place that they run in.

use lba2_formats::{ImpactId, Vec3};

use super::{Effects, Extra};
use crate::time::Time;
use crate::{ActorId, Assets, Error};

/// The size of a cell of the collision grid.
pub(crate) const CELL: Vec3 = Vec3::new(512, 256, 512);
/// The cells along each side of the grid.
pub(crate) const GRID_CELLS: i32 = 64;

/// What becomes of an extra.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Fate {
    Lives,
    Ends,
}

/// The points in an extra's update at which the surroundings can overrule the general rules.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Moment {
    /// It has yet to move. A fate ends its update.
    Turn,
    /// It has moved, and would end if it is `outside` the world. A fate ends its update.
    Flown { outside: bool },
    /// It has hit an actor and fired its impact. If it lives, it goes on to meet the scenery.
    Struck(ActorId),
    /// It has come from `before` into the scenery, and left its spark or fired its impact.
    Landed { before: Vec3 },
}

/// The scenery and the actors: a scene, or a flat floor.
pub(crate) trait Surroundings {
    fn effects(&mut self) -> &mut Effects;

    fn now(&self) -> Time;

    /// Whether the scenery stops what flies to `point`.
    fn is_solid(&self, point: Vec3) -> bool;

    /// Hits the first actor that the extra touches.
    fn strike(&mut self, assets: &Assets<'_>, extra: &mut Extra) -> Result<Option<ActorId>, Error>;

    fn fire(
        &mut self,
        assets: &Assets<'_>,
        impact: ImpactId,
        at: Vec3,
        owner: Option<ActorId>,
    ) -> Result<(), Error>;

    /// `None` leaves the extra to the general rules.
    fn intervene(
        &mut self,
        _assets: &Assets<'_>,
        _slot: usize,
        _extra: &mut Extra,
        _moment: Moment,
    ) -> Result<Option<Fate>, Error> {
        Ok(None)
    }
}
