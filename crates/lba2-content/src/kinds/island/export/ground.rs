//! A cube's terrain and sea as meshes. Its light is carried by the vertices' colours.

use std::collections::HashMap;

use lba2_formats::island::{
    CELL_SIZE, CUBE_SIZE, Cube, Diagonal, Fill, Half, Page, SEA_LEVEL, Settings, Texturing,
};
use lba2_formats::palette::Palette;
use serde_json::{Value, json};

use super::metres;
use crate::Cause;
use crate::forms::gltf::Document;
use crate::forms::picture::Picture;

/// The light at which a colour shows as the palette has it.
const FULL_LIGHT: f32 = 13.0;
const GAMMA: f32 = 2.2;
/// How far a texture floats over its triangle's fill, so that viewers draw it on top.
const LIFT: i32 = 4;
const SEA_TILE: usize = 128;
/// The sea of a game that lacks its texture.
const PLAIN_SEA: [f32; 4] = [0.02, 0.12, 0.35, 1.0];

pub(super) struct Materials {
    fill: usize,
    texture: usize,
    /// The same texture with texel 0 clear.
    overlay: usize,
    sea: usize,
}

impl Materials {
    pub(super) fn new(
        document: &mut Document,
        palette: &Palette,
        ground: &[u8],
        sky: &[u8],
    ) -> Result<Self, Cause> {
        let mut add = |name: &str, picture: Option<Picture>| -> Result<_, Cause> {
            let mut material = json!({"name": name, "pbrMetallicRoughness": {"metallicFactor": 0}});
            if let Some(picture) = &picture {
                let index = document.texture(name, picture.to_png(palette)?);
                material["pbrMetallicRoughness"]["baseColorTexture"] = json!({"index": index});
                if picture.pixels.contains(&None) {
                    material["alphaMode"] = "MASK".into();
                }
            } else if name == "sea" {
                material["pbrMetallicRoughness"]["baseColorFactor"] = json!(PLAIN_SEA);
            }
            Ok(document.push("materials", material))
        };
        let solid = corner_of(ground, Page::SIDE);
        let mut holed = solid.clone();
        holed.pixels.iter_mut().for_each(|pixel| *pixel = pixel.filter(|&index| index != 0));
        Ok(Self {
            fill: add("fill", None)?,
            texture: add("ground", Some(solid))?,
            overlay: add("ground_over_fill", Some(holed))?,
            sea: add("sea", (!sky.is_empty()).then(|| corner_of(sky, SEA_TILE)))?,
        })
    }

    /// The meshes that a cube has, each with its name.
    pub(super) fn meshes(
        &self,
        document: &mut Document,
        cube: &Cube,
        palette: &Palette,
    ) -> Vec<(&'static str, usize)> {
        let [fill, texture, overlay] = terrain(cube, palette);
        let land = vec![(fill, self.fill), (texture, self.texture), (overlay, self.overlay)];
        let mesh = |(name, surfaces): (_, Vec<(Surface, usize)>)| {
            let drawn = surfaces.iter().filter(|(surface, _)| !surface.indexes.is_empty());
            let primitives = Vec::from_iter(drawn.map(|(surface, material)| {
                surface.primitive(document, *material, *material != self.fill)
            }));
            let mesh = json!({"name": name, "primitives": primitives});
            (!primitives.is_empty()).then(|| (name, document.push("meshes", mesh)))
        };
        let sea = vec![(sea(&cube.settings), self.sea)];
        [("terrain", land), ("sea", sea)].into_iter().filter_map(mesh).collect()
    }
}

/// The top left square of a page. What the page lacks is colour 0.
fn corner_of(page: &[u8], side: usize) -> Picture {
    let texel = |at| Some(page.get(at / side * Page::SIDE + at % side).copied().unwrap_or(0));
    Picture { width: side, height: side, pixels: (0..side * side).map(texel).collect() }
}

/// The fills, the textures that stand alone, and those that lie over a fill.
fn terrain(cube: &Cube, palette: &Palette) -> [Surface; 3] {
    let [mut fill, mut texture, mut overlay] = <[Surface; 3]>::default();
    for (triangle, vertices) in cube.faces() {
        let smooth = vertices.map(|at| f32::from(cube.vertices[at].light) / FULL_LIGHT);
        let flat = [smooth.iter().sum::<f32>() / 3.0; 3];
        let corners = |light: [f32; 3], rgb: [u8; 3], uv: [[u16; 2]; 3], lift: i32| {
            std::array::from_fn(|n| {
                let [x, z] = vertices[n].map(|at| at as i32 * CELL_SIZE);
                Corner {
                    at: [x, i32::from(cube.heights[vertices[n]]) + lift, z],
                    rgb: rgb.map(|channel| (f32::from(channel) * light[n]).round() as u8),
                    uv: uv[n],
                }
            })
        };
        if triangle.fill != Fill::None {
            let light = if triangle.fill == Fill::Flat { flat } else { smooth };
            fill.add(corners(light, palette.0[usize::from(triangle.colour().0)], [[0; 2]; 3], 0));
        }
        let light = match triangle.texturing {
            Texturing::None => continue,
            Texturing::Unlit => [1.0; 3],
            Texturing::Flat => flat,
            Texturing::Smooth => smooth,
        };
        let uv = cube.coordinates.get(usize::from(triangle.coordinates)).copied();
        let (surface, lift) =
            if triangle.fill == Fill::None { (&mut texture, 0) } else { (&mut overlay, LIFT) };
        surface.add(corners(light, [u8::MAX; 3], uv.unwrap_or_default().0, lift));
    }
    [fill, texture, overlay]
}

fn sea(settings: &Settings) -> Surface {
    let (mut surface, side) = (Surface::default(), Settings::SEA_PATCHES);
    let patches = (0..side * side).map(|patch| (patch % side, patch / side));
    for (column, row) in patches.filter(|&(column, row)| settings.has_sea(column, row)) {
        let corner = |offset @ [across, down]: [usize; 2]| {
            let [x, z] = [column + across, row + down].map(|n| n as i32 * CUBE_SIZE / side as i32);
            let uv = offset.map(|end| end as u16 * u16::MAX);
            Corner { at: [x, SEA_LEVEL, z], rgb: [u8::MAX; 3], uv }
        };
        for half in Half::ALL {
            surface.add(Diagonal::Main.corners(half).map(corner));
        }
    }
    surface
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Corner {
    at: [i32; 3],
    rgb: [u8; 3],
    /// In 65536ths of the picture.
    uv: [u16; 2],
}

/// The triangles of one material.
#[derive(Default)]
struct Surface {
    corners: Vec<Corner>,
    known: HashMap<Corner, u32>,
    indexes: Vec<u32>,
}

impl Surface {
    fn add(&mut self, triangle: [Corner; 3]) {
        self.indexes.extend(triangle.map(|corner| {
            *self.known.entry(corner).or_insert_with(|| {
                self.corners.push(corner);
                self.corners.len() as u32 - 1
            })
        }));
    }

    fn primitive(&self, document: &mut Document, material: usize, textured: bool) -> Value {
        let corners = || self.corners.iter();
        let linear = |channel| (f32::from(channel) / 255.0).powf(GAMMA);
        let mut attributes = json!({
            "POSITION": document.attribute(&Vec::from_iter(corners().map(|c| metres(c.at)))),
            "COLOR_0": document.attribute(&Vec::from_iter(corners().map(|c| c.rgb.map(linear)))),
        });
        if textured {
            let uv = corners().map(|corner| corner.uv.map(|at| f32::from(at) / 65536.0));
            attributes["TEXCOORD_0"] = document.attribute(&Vec::from_iter(uv)).into();
        }
        let indexes = document.indexes(&self.indexes);
        json!({"attributes": attributes, "indices": indexes, "material": material})
    }
}
