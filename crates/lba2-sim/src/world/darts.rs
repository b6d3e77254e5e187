//! The hero's three darts, which stay where they land.

use super::{Outcome, World};
use crate::Assets;

#[derive(Debug, Clone, Default)]
pub(super) struct Darts {}

pub(super) fn collect(_world: &mut World, _assets: &Assets<'_>) -> Outcome {
    Ok(())
}
