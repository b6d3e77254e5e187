//! Islands: the terrain of an `.ile` archive, and the decor that stands on it.

mod caches;
mod cube;
mod decor;
mod files;
mod map;
mod settings;
mod triangle;

pub use caches::{Cache, CacheSizes};
pub use cube::{Cube, CubeId, CubePart, Lattice, TextureCoordinates, Vertex};
pub use decor::Decor;
pub use files::IslandFiles;
pub use map::{Map, Page};
pub use settings::Settings;
pub use triangle::{Diagonal, Fill, Footing, Half, Texturing, Triangle};

/// Cells along each side of a cube.
pub const CELLS: usize = 64;
/// Vertices along each side of a cube.
pub const VERTICES: usize = CELLS + 1;
/// The side of a cell in world units.
pub const CELL_SIZE: i32 = 512;
/// The side of a cube in world units.
pub const CUBE_SIZE: i32 = CELLS as i32 * CELL_SIZE;
/// The height at which the sea is drawn.
pub const SEA_LEVEL: i32 = -50;
