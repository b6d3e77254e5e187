//! What effects need to know of the place that they run in.

use lba2_formats::{Angle, Bounds, Vec3};

/// The size of a cell of the collision grid.
pub(crate) const CELL: Vec3 = Vec3::new(512, 256, 512);
/// The cells along each side of the grid.
pub(crate) const GRID_CELLS: i32 = 64;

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

    /// Whether a box in world space reaches into this actor's. Touching is not enough.
    pub(crate) fn overlaps(&self, other: Bounds) -> bool {
        let own = self.bounds.moved(self.position);
        let below = |a: Vec3, b: Vec3| a.x < b.x && a.y < b.y && a.z < b.z;
        below(own.min, other.max) && below(other.min, own.max)
    }
}

/// An index into [`Surroundings::actors`].
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct ActorId(pub(crate) usize);

/// The scenery and the actors.
pub(crate) trait Surroundings {
    /// Whether the scenery stops what flies to `point`.
    fn is_solid(&self, point: Vec3) -> bool;

    /// The actors that can own an impact or be struck, in the order they are tested.
    fn actors(&self) -> &[Owner];
}

/// A grid that is solid up to one height, with at most one actor on it.
#[derive(Debug, Clone)]
pub(crate) struct FlatWorld {
    pub(crate) floor: i32,
    pub(crate) actor: Option<Owner>,
}

impl Surroundings for FlatWorld {
    fn is_solid(&self, point: Vec3) -> bool {
        (0..self.floor).contains(&point.y)
            && (0..GRID_CELLS * CELL.x).contains(&point.x)
            && (0..GRID_CELLS * CELL.z).contains(&point.z)
    }

    fn actors(&self) -> &[Owner] {
        self.actor.as_slice()
    }
}
