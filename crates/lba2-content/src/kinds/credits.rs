//! The end credits.

use super::Kind;

pub(super) const KINDS: &[&dyn Kind] = &[];
