//! Turning flat figures into pixels. Nothing here knows of the world or the camera.

pub(crate) mod deep;
pub(crate) mod depth;
pub(crate) mod disc;
pub(crate) mod expanse;
pub(crate) mod line;
pub(crate) mod paint;
pub(crate) mod picture;
pub(crate) mod polygon;
mod shade;
pub(crate) mod sprite;
mod texture;
mod triangle;
