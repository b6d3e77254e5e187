//! Models: characters, fixed objects and island decor.

use super::Kind;

pub(super) const KINDS: &[&dyn Kind] = &[];
