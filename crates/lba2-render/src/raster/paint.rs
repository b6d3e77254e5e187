//! The ways to colour the inside of a figure.

use lba2_formats::Colour;
use lba2_formats::body::Texture;
use lba2_formats::palette::{ColourTable, ColourTables};

/// What each colour becomes on screen.
pub(crate) type Remap = [u8; 256];

pub(crate) const UNCHANGED: Remap = {
    let (mut remap, mut colour) = ([0; 256], 0);
    while colour < remap.len() {
        remap[colour] = colour as u8;
        colour += 1;
    }
    remap
};

/// The tables that give colours their light and fog.
#[derive(Clone, Copy)]
pub(crate) struct Shading<'a> {
    /// For colours that take no row of the shade table.
    pub(crate) remap: &'a Remap,
    table: &'a ColourTable,
    /// The darkest of the 16 rows for this much fog.
    darkest: u8,
}

impl<'a> Shading<'a> {
    /// Indoors, where only what asks for it passes through the shade table.
    pub(crate) fn clear(table: &'a ColourTable) -> Self {
        Self { remap: &UNCHANGED, table, darkest: 0 }
    }

    /// Outdoors, where everything passes through the table, even at `level` 0 of the fog's 16.
    #[inline]
    pub(crate) fn in_fog(colours: &'a ColourTables, level: u8) -> Self {
        let (table, row) = (&colours.shade, colours.normal_shade_row.wrapping_add(level << 4));
        Self { remap: table.row(row), table, darkest: row & 0xf0 }
    }

    #[inline]
    pub(crate) fn shown(&self, colour: u8) -> Colour {
        Colour(self.remap[usize::from(colour)])
    }

    /// What colours become under a light of `level`, from 0 to 15.
    #[inline]
    pub(crate) fn lit(&self, level: u8) -> &'a Remap {
        self.table.row(self.darkest.wrapping_add(level))
    }
}

/// How the inside of a polygon is coloured.
#[derive(Clone, Copy)]
pub(crate) enum Paint<'a> {
    Solid(Colour),
    /// Moves what is behind into this colour's ramp of 16, keeping its brightness.
    Tint(Colour),
    /// Every other pixel.
    Screen(Colour),
    /// This colour plus the light.
    Ramp(Colour, Blend, &'a Remap),
    /// This colour through the light's row of the shade table.
    Shaded(Colour, Blend, &'a Shading<'a>),
    Textured(&'a Surface<'a>),
}

/// How the light goes from one corner to the next.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Blend {
    Smooth,
    Dithered,
}

/// A texture, and the way to lay it.
pub(crate) struct Surface<'a> {
    /// The page of 256 × 256. What it lacks is 0.
    pub(crate) page: &'a [u8],
    pub(crate) patch: Texture,
    /// Whether texel 0 is a hole.
    pub(crate) keyed: bool,
    pub(crate) perspective: bool,
    pub(crate) lighting: Lighting<'a>,
}

#[derive(Clone, Copy)]
pub(crate) enum Lighting<'a> {
    Even(&'a Remap),
    Corners(Blend, &'a Shading<'a>),
}

impl Paint<'_> {
    #[inline]
    pub(crate) fn is_in_perspective(self) -> bool {
        matches!(self, Self::Textured(surface) if surface.perspective)
    }

    /// Whether it uses the light at the corners, and how.
    #[inline]
    pub(crate) fn blend(self) -> Option<Blend> {
        match self {
            Self::Ramp(_, blend, _)
            | Self::Shaded(_, blend, _)
            | Self::Textured(&Surface { lighting: Lighting::Corners(blend, _), .. }) => Some(blend),
            _ => None,
        }
    }
}

#[inline]
pub(crate) fn tint(span: &mut [u8], colour: Colour) {
    span.iter_mut().for_each(|pixel| *pixel = tinted(*pixel, colour));
}

#[inline]
pub(super) fn tinted(pixel: u8, colour: Colour) -> u8 {
    colour.0 & 0xf0 | pixel & 0x0f
}
