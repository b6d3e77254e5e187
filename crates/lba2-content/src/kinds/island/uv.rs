//! A cube's texture coordinates: a list in TOML, and a picture of which each triangle takes.

use lba2_formats::island::{Cube, TextureCoordinates, Triangle};
use png::{BitDepth, ColorType};
use serde::Deserialize;
use toml::Spanned;

use super::layers::{TRIANGLES, encode, per_triangle};
use crate::asset::Sources;
use crate::forms::picture::{Decoded, decode};
use crate::forms::toml::Exactly;
use crate::{Cause, File, Finding};

pub(super) const LIST: &str = "uv.toml";
pub(super) const PICTURE: &str = "uv.png";
const STEPS_PER_TEXEL: f64 = 256.0;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Written {
    corners: Vec<Spanned<Line>>,
}

type Line = Exactly<Exactly<f64, 2>, 3>;

/// The colour that stands for an index. Its bits are dealt out to the channels from the top
/// down, so that neighbours in the list look unlike.
fn colour(index: u16) -> [u8; 3] {
    [0, 1, 2].map(|channel| {
        (0..5).map(|rank| ((index >> (3 * rank + channel)) as u8 & 1) << (7 - rank)).sum()
    })
}

fn index(rgb: [u8; 3]) -> Option<u16> {
    let index = (0..13).map(|bit| u16::from(rgb[bit % 3] >> (7 - bit / 3) & 1) << bit).sum();
    (colour(index) == rgb).then_some(index)
}

pub(super) fn print(list: &[TextureCoordinates]) -> String {
    let line = |(index, corners): (usize, &TextureCoordinates)| {
        let texels = corners.0.map(|corner| corner.map(|at| f64::from(at) / STEPS_PER_TEXEL));
        let corners = texels.map(|[u, v]| format!("[{u}, {v}]")).join(", ");
        format!("[{corners}], # {index}: #{}\n", hex::encode(colour(index as u16)))
    };
    let lines = String::from_iter(list.iter().enumerate().map(line));
    format!(
        "# Three places on the ground page, in pixels. A line's colour paints it in the uv picture.
corners = [\n{lines}]\n"
    )
}

pub(super) fn parse(sources: &Sources) -> Result<Vec<TextureCoordinates>, Vec<Finding>> {
    if sources.optional(LIST).is_none() {
        // The engine loads the entry whether or not a triangle is textured.
        return Ok(vec![TextureCoordinates::default()]);
    }
    let (written, text) = sources.toml::<Written>(LIST)?;
    let line = |line: &Spanned<Line>| {
        let corners = line.get_ref().0.map(|corner| corner.0);
        if !corners.as_flattened().iter().all(|at| (0.0..=256.0).contains(at)) {
            return Err(text.error(Some(line.span()), "the page runs from 0 to 256"));
        }
        let steps = |at: f64| (at * STEPS_PER_TEXEL).round() as u16;
        Ok(TextureCoordinates(corners.map(|corner| corner.map(steps))))
    };
    written.corners.iter().map(line).collect()
}

pub(super) fn to_png(cube: &Cube) -> Result<Vec<u8>, Cause> {
    let triangles = cube.triangles.values().as_flattened().iter();
    let pixels = Vec::from_iter(triangles.flat_map(|triangle| colour(triangle.coordinates)));
    encode(TRIANGLES, (ColorType::Rgb, BitDepth::Eight), &[], &pixels)
}

pub(super) fn apply(file: &File, cube: &mut Cube) -> Result<(), Vec<Finding>> {
    let read = |triangles: &mut [Triangle]| -> Result<(), Cause> {
        let Decoded { width, height, pixels, .. } = decode(&file.content)?;
        let indexes = pixels.iter().enumerate().map(|(at, pixel)| {
            index(if pixel.opaque { pixel.rgb } else { [0; 3] }).ok_or_else(|| {
                let (x, y, rgb) = (at % width, at / width, hex::encode(pixel.rgb));
                format!("#{rgb} at {x}, {y} is not the colour of any line of texture coordinates")
            })
        });
        let indexes = per_triangle([width, height], &indexes.collect::<Result<Vec<_>, _>>()?)?;
        triangles.iter_mut().zip(indexes).for_each(|(triangle, n)| triangle.coordinates = n);
        Ok(())
    };
    read(cube.triangles.values_mut().as_flattened_mut()).map_err(|cause| file.error(cause))
}

#[test]
fn every_index_has_a_colour_of_its_own() {
    assert!((0..Triangle::MAX_COORDINATES as u16).all(|n| index(colour(n)) == Some(n)));
}
