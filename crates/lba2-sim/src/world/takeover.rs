//! Where the ball, darts and spells take over from the general rules for extras.

use super::extras::{Extra, Fate, Flags, Moment};
use super::magic::{ball, lightning, protection};
use super::{Outcome, World, darts};
use crate::Assets;

/// The extras that [`intervene`] is asked about.
pub(super) const SPECIAL: Flags = Flags::BALL
    .union(Flags::TRAIL)
    .union(Flags::DART)
    .union(Flags::PROTECTION)
    .union(Flags::LIGHTNING);

/// `extra` is a copy of what is in `slot`, and replaces it afterwards. `None` leaves it to the
/// general rules.
pub(super) fn intervene(
    world: &mut World,
    assets: &Assets<'_>,
    slot: usize,
    extra: &mut Extra,
    moment: Moment,
) -> Outcome<Option<Fate>> {
    match moment {
        _ if extra.has(Flags::BALL) => ball::intervene(world, assets, slot, extra, moment),
        _ if extra.has(Flags::DART) => Ok(darts::intervene(world, extra, moment)),
        Moment::Turn if extra.has(Flags::TRAIL) => Ok(Some(ball::trail(world, extra))),
        Moment::Turn if extra.has(Flags::PROTECTION) => {
            Ok(Some(protection::advance(world, slot, extra)))
        }
        Moment::Turn => lightning::advance(world, slot, extra).map(Some),
        _ => Ok(None),
    }
}
