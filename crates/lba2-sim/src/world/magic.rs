//! The magic ball, the glove and the spells.

use lba2_formats::vocabulary::GenericAnimation;

use super::{Outcome, World};
use crate::Assets;

#[derive(Debug, Clone, Default)]
pub(super) struct Magic {
    /// The slot of the ball, while it is out.
    pub(super) ball: Option<usize>,
    pub(super) throw: Throw,
}

/// What the throw key has done since the ball was last thrown.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Throw {
    #[default]
    Idle,
    Held,
    Released,
    Recalled,
}

/// The swing of the glove that meets the nearest shot.
pub(super) fn parry(_world: &World) -> GenericAnimation {
    GenericAnimation::GloveRight
}

pub(super) fn toggle_protection(_world: &mut World, _assets: &Assets<'_>) -> Outcome {
    Ok(())
}

pub(super) fn end_protection(_world: &mut World, _assets: &Assets<'_>) -> Outcome {
    Ok(())
}

/// The ball is back in his hand, and a protection spell is cast anew.
pub(super) fn enter_scene(_world: &mut World, _assets: &Assets<'_>) -> Outcome {
    Ok(())
}
