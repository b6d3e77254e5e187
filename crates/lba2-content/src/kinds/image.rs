//! Palettes and pictures.

use super::Kind;

pub(super) const KINDS: &[&dyn Kind] = &[];
