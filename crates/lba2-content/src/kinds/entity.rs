//! Entities: the bodies and animations that an actor can have.

use super::Kind;

pub(super) const KINDS: &[&dyn Kind] = &[];
