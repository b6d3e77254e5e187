//! Samples and voices.

use super::Kind;

pub(super) const KINDS: &[&dyn Kind] = &[];
