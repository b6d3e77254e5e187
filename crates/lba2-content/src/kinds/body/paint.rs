//! How a part of a body is drawn. This travels in its material's name, which every editor keeps.

use std::fmt;

use lba2_formats::body::{Body, Mapping, Material, Polygon, Texture};
use lba2_formats::palette::Palette;

/// By material number.
const FILLS: [&str; 24] = [
    "solid",
    "flat",
    "transparent",
    "screened",
    "gouraud",
    "dithered",
    "gouraudtable",
    "ditheredtable",
    "texture",
    "textureflat",
    "texturegouraud",
    "texturedithered",
    "cutout",
    "cutoutflat",
    "cutoutgouraud",
    "cutoutdithered",
    "ztexture",
    "ztextureflat",
    "ztexturegouraud",
    "ztexturedithered",
    "zcutout",
    "zcutoutflat",
    "zcutoutgouraud",
    "zcutoutdithered",
];
/// The palette is made of ramps of this many shades, from dark to light.
pub(super) const RAMP: u8 = 16;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Fill {
    Face(Material),
    Line(u16),
    Sphere(u16),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Lighting {
    None,
    Flat,
    Smooth,
}

/// A repeating patch of the texture page.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Patch {
    pub(super) corner: [u8; 2],
    pub(super) masks: [u8; 2],
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Paint {
    pub(super) fill: Fill,
    pub(super) colour: u16,
    /// Of a textured face.
    pub(super) patch: Option<Patch>,
    /// The scale of a texture that is a reflection.
    pub(super) mirror: Option<u16>,
}

impl Lighting {
    pub(super) fn of(Material(number): Material) -> Self {
        match (number, number % 4) {
            (4..8, _) | (8.., 2..) => Self::Smooth,
            (_, 1) => Self::Flat,
            _ => Self::None,
        }
    }
}

impl Fill {
    /// Whether light adds to the colour's index.
    pub(super) fn climbs_ramp(self) -> bool {
        matches!(self, Self::Face(Material::FLAT | Material::GOURAUD | Material::DITHERED))
    }

    pub(super) fn is_transparent(self) -> bool {
        matches!(self, Self::Face(Material::TRANSPARENT) | Self::Sphere(2))
    }
}

impl Patch {
    pub(super) const PAGE: Self = Self { corner: [0; 2], masks: [u8::MAX; 2] };

    pub(super) fn of(texture: &Texture) -> Self {
        Self { corner: texture.offset.to_le_bytes(), masks: [texture.u_mask, texture.v_mask] }
    }

    /// After how many pixels it repeats, across and down.
    pub(super) fn size(self) -> [usize; 2] {
        self.masks.map(|mask| (usize::from(mask) + 1).next_power_of_two())
    }

    /// The stored coordinates that span it once.
    pub(super) fn span(self) -> glam::Vec2 {
        self.size().map(|pixels| pixels as f32 * 256.0).into()
    }
}

impl Paint {
    pub(super) fn plain(fill: Fill, colour: u16) -> Self {
        Self { fill, colour, patch: None, mirror: None }
    }

    pub(super) fn of(polygon: &Polygon, body: &Body) -> Self {
        let patch =
            |index: u16| Some(body.textures.get(usize::from(index)).map_or(Patch::PAGE, Patch::of));
        let (patch, mirror) = match polygon.mapping {
            Mapping::None => (None, None),
            Mapping::Corners { texture, .. } => (patch(texture), None),
            Mapping::Environment { texture, scale } => (patch(texture), Some(scale)),
        };
        Self { fill: Fill::Face(polygon.material), colour: polygon.colour, patch, mirror }
    }

    /// Its colour in half light.
    pub(super) fn shown(&self, palette: &Palette) -> [u8; 3] {
        let index = self.colour as u8;
        let light = if self.fill.climbs_ramp() { RAMP / 2 } else { 0 };
        palette.0[usize::from(index.saturating_add(light).min(index | (RAMP - 1)))]
    }
}

impl fmt::Display for Patch {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let ([x, y], [width, height]) = (self.corner, self.masks.map(|mask| u16::from(mask) + 1));
        write!(f, "{width}x{height}_at_{x}_{y}")
    }
}

impl fmt::Display for Paint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.fill {
            Fill::Face(Material(number)) => match FILLS.get(usize::from(number)) {
                Some(word) => f.write_str(word),
                None => write!(f, "fill{number}"),
            },
            Fill::Line(0) => f.write_str("line"),
            Fill::Line(kind) => write!(f, "line{kind}"),
            Fill::Sphere(0) => f.write_str("sphere"),
            Fill::Sphere(kind) => write!(f, "sphere{kind}"),
        }?;
        write!(f, "_{:03}", self.colour)?;
        self.patch.iter().try_for_each(|patch| write!(f, "_{patch}"))?;
        self.mirror.iter().try_for_each(|scale| write!(f, "_mirror_{scale}"))
    }
}

/// An sRGB channel as glTF has it.
pub(super) fn linear(channel: u8) -> f32 {
    match f32::from(channel) / 255.0 {
        dark @ ..=0.04045 => dark / 12.92,
        light => ((light + 0.055) / 1.055).powf(2.4).min(1.0),
    }
}
