//! Islands: the terrain of an `.ile` archive, and the decor that stands on it.

mod files;

pub use files::IslandFiles;
