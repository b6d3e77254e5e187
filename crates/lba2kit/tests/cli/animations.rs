//! Animations.
