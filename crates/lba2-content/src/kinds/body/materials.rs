//! From a glTF material to a paint: by its name if that says one, and otherwise by how it looks.

use glam::Vec3;
use gltf::material::AlphaMode;
use lba2_formats::body::Material;

use super::paint::{Fill, Paint, Patch, RAMP, encoded};
use super::sketch::Notes;
use crate::forms::picture::{Colours, closest};

/// How far a channel may be from the palette's before it counts as another colour.
const TOLERANCE: u8 = 24;

pub(super) struct Brush<'a> {
    name: &'a str,
    named: Option<(Paint, bool)>,
    base: Vec3,
    sheer: bool,
    colours: &'a Colours,
}

impl<'a> Brush<'a> {
    pub(super) fn new(
        material: &gltf::Material<'a>,
        colours: &'a Colours,
        notes: &mut Notes,
    ) -> Self {
        let (name, surface) = (material.name().unwrap_or(""), material.pbr_metallic_roughness());
        let [red, green, blue, alpha] = surface.base_color_factor();
        let sheer = material.alpha_mode() == AlphaMode::Blend && alpha < 1.0;
        let (named, base) = (Paint::named(name), Vec3::new(red, green, blue));
        let mut brush = Self { name, named, base, sheer, colours };
        let rgb = base.to_array().map(encoded);
        match named {
            None if surface.base_color_texture().is_some() => {
                notes.insert(format!(
                    "material `{name}` shows the game's texture page in place of its own image"
                ));
                let paint = Paint::plain(Fill::Face(Material::TEXTURE), 0);
                brush.named = Some((Paint { patch: Some(Patch::PAGE), ..paint }, true));
            }
            Some((paint @ Paint { patch: None, colour, .. }, true))
                if ![&colours.base, &colours.now].iter().any(|p| alike(paint.shown(p), rgb)) =>
            {
                notes.insert(format!(
                    "material `{name}` is drawn in colour {colour}, as its name says, and not in \
                     #{}; take the number out of the name to go by the base colour",
                    hex::encode(rgb)
                ));
            }
            _ => {}
        }
        brush
    }

    /// The fill of a face, where the name gives none.
    pub(super) fn fill(&self, smooth: bool) -> Fill {
        Fill::Face(match (self.sheer, smooth) {
            (true, _) => Material::TRANSPARENT,
            (_, true) => Material::GOURAUD,
            _ => Material::FLAT,
        })
    }

    /// The paint of a part whose vertex colours average `tint`.
    pub(super) fn paint(&self, fill: Fill, tint: Vec3, notes: &mut Notes) -> Paint {
        let mut paint = match self.named {
            Some((paint, numbered)) if numbered || paint.patch.is_some() => return paint,
            Some((paint, _)) => paint,
            None => Paint::plain(fill, 0),
        };
        let (rgb, palette) = ((self.base * tint).to_array().map(encoded), &self.colours.now);
        let nearest = closest(palette, rgb, 0);
        let ramp = paint.fill.climbs_ramp() || paint.fill.is_transparent();
        paint.colour = if ramp { nearest - nearest % RAMP } else { nearest }.into();
        if paint.shown(palette) != rgb {
            let subject = match self.name {
                "" => "a mesh without a named material".into(),
                name => format!("material `{name}`"),
            };
            notes.insert(if tint == Vec3::ONE {
                format!("{subject} becomes `{paint}`, the nearest to #{}", hex::encode(rgb))
            } else {
                format!("the vertex colours of {subject} become one palette colour to a face")
            });
        }
        paint
    }
}

fn alike(a: [u8; 3], b: [u8; 3]) -> bool {
    a.into_iter().zip(b).all(|(a, b)| a.abs_diff(b) <= TOLERANCE)
}
