//! The font.
