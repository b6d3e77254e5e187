//! Turning flat figures into pixels. Nothing here knows of the world or the camera.

pub(crate) mod disc;
pub(crate) mod line;
pub(crate) mod paint;
pub(crate) mod polygon;
pub(crate) mod sprite;
mod triangle;
