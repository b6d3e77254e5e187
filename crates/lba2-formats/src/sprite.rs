//! Sprites and their boxes.
