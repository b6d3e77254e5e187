//! The one question of the simulation that takes a picture to answer.

use crate::{ActorId, Assets, Error, World};

/// Knows the depth of an island's scenery on screen. See [`Assets::with_sight`].
pub trait Occlusion {
    /// Whether the scenery, seen through [`World::view`], hides all of an actor's body.
    ///
    /// It is asked outdoors only, at most twice a drawing, about the actor whom the camera follows,
    /// and only if that has a body which reaches the screen and has no depth test of its own.
    /// [`World::stage`] is by then that of the drawing.
    fn hides(&self, world: &World, assets: &Assets<'_>, actor: ActorId) -> Result<bool, Error>;
}
