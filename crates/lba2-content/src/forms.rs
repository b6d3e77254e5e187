//! The ordinary file formats that several kinds of asset are written in.

pub(crate) mod gltf;
pub(crate) mod picture;
pub(crate) mod toml;
