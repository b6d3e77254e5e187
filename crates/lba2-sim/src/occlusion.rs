//! The questions of the simulation that take a picture to answer.

use crate::{ActorId, Assets, Error, Landscape, Streak, View, World};

/// Knows the depth of an island's scenery on screen. See [`Assets::with_sight`].
pub trait Occlusion {
    /// Whether the scenery, seen through [`World::view`], hides all of an actor's body.
    ///
    /// It is asked outdoors only, at most twice a drawing, about the actor whom the camera follows,
    /// and only if that has a body which reaches the screen and has no depth test of its own.
    /// [`World::stage`] is by then that of the drawing.
    fn hides(&self, world: &World, assets: &Assets<'_>, actor: ActorId) -> Result<bool, Error>;

    /// Whether a streak of rain meets the scenery at any of its pixels. It is asked about each
    /// falling drop, at the end of every drawing in the rain.
    fn is_struck(&self, _: &World, _: &Assets<'_>, _: Streak) -> Result<bool, Error> {
        Ok(false)
    }

    /// The camera as the drawing of a landscape leaves it, if that is known.
    ///
    /// It is asked about the engine's first drawing alone, in which the camera's place is rounded
    /// in one way if a neighbouring square shows, and in another if none does.
    fn view_after(&self, _: &Landscape, _: &Assets<'_>) -> Result<Option<View>, Error> {
        Ok(None)
    }

    /// Whether any animated ground shows in a landscape. The tiles move on only while some does.
    ///
    /// The answer changes nothing but the picture.
    fn shows_animation(&self, _: &Landscape, _: &Assets<'_>) -> Result<bool, Error> {
        Ok(false)
    }
}
