//! The word that says how one half of a cell is drawn and walked on.

use crate::room::Ground;

/// What an actor picks up from the triangle or the decor under it.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Footing {
    /// What it does.
    pub code: Ground,
    /// How it sounds: 0 to 15, where 0 is silent.
    pub footstep: u8,
}

impl From<u8> for Footing {
    fn from(byte: u8) -> Self {
        Self { code: Ground(byte >> 4), footstep: byte & 15 }
    }
}

impl From<Footing> for u8 {
    fn from(footing: Footing) -> Self {
        footing.code.0 << 4 | footing.footstep & 15
    }
}

/// How a triangle's texture is lit.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Texturing {
    /// It has no texture.
    #[default]
    None,
    /// Not at all.
    Unlit,
    /// With one light for the whole triangle.
    Flat,
    /// With a light for each corner.
    Smooth,
}

impl Texturing {
    /// In the order of their stored values.
    pub const ALL: [Self; 4] = [Self::None, Self::Unlit, Self::Flat, Self::Smooth];
}

/// How a triangle's colour is drawn. A texture goes over it, with texel 0 clear.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Fill {
    /// Not at all.
    #[default]
    None,
    /// In one shade.
    Flat,
    /// Shaded from corner to corner.
    Smooth,
    /// Shaded and dithered.
    Dithered,
}

impl Fill {
    /// In the order of their stored values.
    pub const ALL: [Self; 4] = [Self::None, Self::Flat, Self::Smooth, Self::Dithered];
}

/// One of a cell's two triangles, by the side that it has to itself.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Half {
    /// The side of lower x.
    West,
    /// The side of higher x.
    East,
}

impl Half {
    /// In stored order.
    pub const ALL: [Self; 2] = [Self::West, Self::East];
}

/// Which way a cell is split.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Diagonal {
    /// From the corner of lowest x and z to that of highest.
    #[default]
    Main,
    /// Between the other two.
    Cross,
}

impl Diagonal {
    /// In the order of their stored values.
    pub const ALL: [Self; 2] = [Self::Main, Self::Cross];

    /// The corners `[x, z]` of one half within its cell, in the order of its texture coordinates.
    pub const fn corners(self, half: Half) -> [[usize; 2]; 3] {
        match (self, half) {
            (Self::Main, Half::West) => [[0, 0], [0, 1], [1, 1]],
            (Self::Main, Half::East) => [[1, 1], [1, 0], [0, 0]],
            (Self::Cross, Half::West) => [[1, 0], [0, 0], [0, 1]],
            (Self::Cross, Half::East) => [[0, 1], [1, 1], [1, 0]],
        }
    }
}

/// Half of a cell. It converts to and from the stored `u32` without loss.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Triangle {
    /// The ramp of the palette that its fill uses: 0 to 15.
    pub ramp: u8,
    /// How its texture is drawn.
    pub texturing: Texturing,
    /// How its colour is drawn.
    pub fill: Fill,
    /// What it is like to stand on.
    pub footing: Footing,
    /// How its cell is split. Only the west half's counts.
    pub diagonal: Diagonal,
    /// Whether it is a wall to walkers and a slide to the hero.
    pub blocked: bool,
    /// A bit that the engine never reads.
    pub spare: bool,
    /// An index into its cube's texture coordinates, below [`Self::MAX_COORDINATES`].
    pub coordinates: u16,
}

impl Triangle {
    /// How many texture coordinates a triangle can choose from.
    pub const MAX_COORDINATES: usize = 1 << 13;

    /// The base colour of its fill.
    pub const fn colour(self) -> crate::Colour {
        crate::Colour(self.ramp << 4 | 11)
    }

    /// Whether it has a texture.
    pub const fn is_textured(self) -> bool {
        !matches!(self.texturing, Texturing::None)
    }

    /// Whether it shows. One that does not still carries actors.
    pub const fn is_drawn(self) -> bool {
        self.is_textured() || !matches!(self.fill, Fill::None)
    }
}

impl From<u32> for Triangle {
    fn from(word: u32) -> Self {
        let bits = |first: u32, count: u32| (word >> first & ((1 << count) - 1)) as usize;
        Self {
            ramp: bits(0, 4) as u8,
            texturing: Texturing::ALL[bits(4, 2)],
            fill: Fill::ALL[bits(6, 2)],
            footing: Footing::from(bits(8, 8) as u8),
            diagonal: Diagonal::ALL[bits(16, 1)],
            blocked: bits(17, 1) != 0,
            spare: bits(18, 1) != 0,
            coordinates: bits(19, 13) as u16,
        }
    }
}

impl From<Triangle> for u32 {
    fn from(triangle: Triangle) -> Self {
        Self::from(triangle.ramp & 15)
            | (triangle.texturing as Self) << 4
            | (triangle.fill as Self) << 6
            | Self::from(u8::from(triangle.footing)) << 8
            | (triangle.diagonal as Self) << 16
            | Self::from(triangle.blocked) << 17
            | Self::from(triangle.spare) << 18
            | Self::from(triangle.coordinates) << 19
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_bit_has_its_field() {
        let known = Triangle {
            ramp: 5,
            texturing: Texturing::Unlit,
            fill: Fill::Smooth,
            footing: Footing { code: Ground::SHALLOW_WATER, footstep: 3 },
            diagonal: Diagonal::Cross,
            blocked: false,
            spare: true,
            coordinates: 0x1001,
        };
        assert_eq!(Triangle::from(0x800d_c395), known);
        (0..32).for_each(|bit| assert_eq!(u32::from(Triangle::from(1 << bit)), 1 << bit));
    }
}
