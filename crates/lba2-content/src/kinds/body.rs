//! Models: characters, fixed objects and island decor.

pub(crate) mod model;
mod paint;
mod pose;

use super::Kind;

pub(super) const KINDS: &[&dyn Kind] = &[];
