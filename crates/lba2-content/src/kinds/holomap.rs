//! The holomap.

use super::Kind;

pub(super) const KINDS: &[&dyn Kind] = &[];
