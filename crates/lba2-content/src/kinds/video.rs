//! Videos and their names.

use super::Kind;

pub(super) const KINDS: &[&dyn Kind] = &[];
