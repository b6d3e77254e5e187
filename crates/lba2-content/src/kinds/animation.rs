//! Animations of characters.

use super::Kind;

pub(super) const KINDS: &[&dyn Kind] = &[];
