//! Numbers, words and icons over the picture.

use super::{ActorId, World};

#[derive(Debug, Clone, Default)]
pub(super) struct Overlays {}

pub(super) fn name_mode(_world: &mut World) {}

pub(super) fn start_countdown(_world: &mut World, _id: ActorId, _seconds: i32) {}

pub(super) fn end_countdown(_world: &mut World, _id: ActorId) {}
