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
    fn named(word: &str) -> Option<Self> {
        let (name, digits) = word.split_at(word.find(char::is_numeric).unwrap_or(word.len()));
        let number = || if digits.is_empty() { Some(0) } else { digits.parse().ok() };
        Some(match name {
            "line" => Self::Line(number()?),
            "sphere" => Self::Sphere(number()?),
            "fill" => Self::Face(Material(digits.parse().ok()?)),
            _ => Self::Face(Material(FILLS.iter().position(|&fill| fill == word)? as u8)),
        })
    }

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

    fn named(words: &[&str]) -> Option<Self> {
        let [size, _, x, y] = words else { return None };
        let (width, height) = size.split_once('x')?;
        let mask = |size: &str| u8::try_from(size.parse::<u16>().ok()?.checked_sub(1)?).ok();
        let corner = [x.parse().ok()?, y.parse().ok()?];
        Some(Self { corner, masks: [mask(width)?, mask(height)?] })
    }

    pub(super) fn texture(self) -> Texture {
        let [u_mask, v_mask] = self.masks;
        Texture { offset: u16::from_le_bytes(self.corner), u_mask, v_mask }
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

    /// What a material's name says, and whether that includes the colour.
    ///
    /// Blender's `.001` is passed over, and so are words of the author's own at the end.
    pub(super) fn named(name: &str) -> Option<(Self, bool)> {
        let name = name.split('.').next()?.to_lowercase();
        let words: Vec<_> = name.split(['_', ' ', '-']).filter(|word| !word.is_empty()).collect();
        let fill = Fill::named(words.first()?)?;
        let colour = words.get(1).and_then(|word| word.parse().ok());
        let mut paint = Self::plain(fill, colour.unwrap_or(0));
        if matches!(fill, Fill::Face(material) if material.is_textured()) {
            paint.patch = Some(match words.iter().position(|&word| word == "at") {
                Some(at) => Patch::named(words.get(at - 1..at + 3)?)?,
                None => Patch::PAGE,
            });
            paint.mirror =
                words.iter().skip_while(|&&w| w != "mirror").find_map(|w| w.parse().ok());
        }
        Some((paint, colour.is_some()))
    }

    pub(super) fn lighting(&self) -> Lighting {
        if let Fill::Face(material) = self.fill { Lighting::of(material) } else { Lighting::None }
    }

    /// Whether the normals of its points show.
    pub(super) fn needs_normals(&self) -> bool {
        self.lighting() == Lighting::Smooth || self.mirror.is_some()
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

/// A channel of glTF in sRGB.
pub(super) fn encoded(channel: f32) -> u8 {
    let value = match channel {
        ..=0.003_130_8 => channel * 12.92,
        _ => channel.powf(2.4_f32.recip()) * 1.055 - 0.055,
    };
    (value * 255.0).round() as u8
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_paint_comes_back_from_a_name_that_blender_keeps() {
        let faces = (0..=u8::MAX).map(|number| Fill::Face(Material(number)));
        for fill in faces.chain([Fill::Line(0), Fill::Line(7), Fill::Sphere(0), Fill::Sphere(2)]) {
            let mut paint = Paint::plain(fill, u16::MAX);
            if matches!(fill, Fill::Face(material) if material.is_textured()) {
                paint.patch = Some(Patch { corner: [128, 192], masks: [255, 127] });
                paint.mirror = Some(u16::MAX);
            }
            let name = format!("{paint}.001");
            assert!(name.len() <= 63, "{name}");
            assert_eq!(Paint::named(&name), Some((paint, true)));
        }
    }
}
