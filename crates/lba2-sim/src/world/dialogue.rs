//! Everything that stops the game to show or ask something.

use lba2_formats::TextId;
use lba2_formats::scene::Zone;

use super::{Outcome, World};
use crate::Assets;

pub(super) fn read_sign(
    _world: &mut World,
    _assets: &Assets<'_>,
    _text: TextId,
    _view: Option<&Zone>,
) -> Outcome {
    Ok(())
}
