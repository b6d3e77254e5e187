//! Disc.
