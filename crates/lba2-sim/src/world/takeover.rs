//! Where the ball, darts and spells take over from the general rules for extras.

use super::extras::{Extra, Fate, Flags, Moment};
use super::{Outcome, World};
use crate::Assets;

/// The extras that [`intervene`] is asked about.
pub(super) const SPECIAL: Flags = Flags::BALL
    .union(Flags::TRAIL)
    .union(Flags::FETCHES_KEY)
    .union(Flags::DART)
    .union(Flags::PROTECTION)
    .union(Flags::LIGHTNING);

/// `extra` is a copy of what is in `slot`, and replaces it afterwards. `None` leaves it to the
/// general rules.
pub(super) fn intervene(
    _world: &mut World,
    _assets: &Assets<'_>,
    _slot: usize,
    _extra: &mut Extra,
    _moment: Moment,
) -> Outcome<Option<Fate>> {
    Ok(None)
}
