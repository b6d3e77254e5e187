//! The pictures in which a cube's ground is painted. Each shows one field, one colour to a value.
//!
//! A picture of triangles has two pixels side by side for each cell.

use lba2_formats::island::{CELLS, Cube, Diagonal, Fill, Texturing, Triangle, VERTICES, Vertex};
use lba2_formats::palette::Palette;
use png::{BitDepth, ColorType};

use crate::forms::picture::{Colours, Picture};
use crate::{Cause, File, Finding};

pub(super) const LIGHT: &str = "light.png";
const SPARE: &str = "spare.png";
pub(super) const TRIANGLES: [usize; 2] = [2 * CELLS, CELLS];

/// A colour for each ground code that suggests it. They serve for footsteps too.
const CODES: &[u32] = &[
    0x000000, 0x0000c0, 0xffff00, 0x800080, 0xff00ff, 0x8080ff, 0xffa0c0, 0x804000, 0x808080,
    0xc00000, 0xffffff, 0x008000, 0x00ffff, 0xff8000, 0x00ff00, 0x0080ff,
];
const SWITCH: Legend = Legend::Fixed(&[0x000000, 0xffffff]);
const MODES: Legend = Legend::Fixed(&[0x000000, 0xff0000, 0x00ff00, 0x0000ff]);

pub(super) struct Layer {
    pub(super) suffix: &'static str,
    legend: Legend,
    field: Field,
}

enum Legend {
    Fixed(&'static [u32]),
    /// Sixteen greys. Any other is rounded without a word, so soft brushes work.
    Greys,
    /// The base colour of each of the palette's ramps.
    Ramps,
}

/// How to get and set a value.
enum Field {
    Triangle(fn(&Triangle) -> u8, fn(&mut Triangle, u8)),
    Vertex(fn(&Vertex) -> u8, fn(&mut Vertex, u8)),
}

const fn of_triangles(
    suffix: &'static str,
    legend: Legend,
    get: fn(&Triangle) -> u8,
    set: fn(&mut Triangle, u8),
) -> Layer {
    Layer { suffix, legend, field: Field::Triangle(get, set) }
}

const fn of_vertices(
    suffix: &'static str,
    get: fn(&Vertex) -> u8,
    set: fn(&mut Vertex, u8),
) -> Layer {
    Layer { suffix, legend: Legend::Greys, field: Field::Vertex(get, set) }
}

#[rustfmt::skip]
pub(super) const LAYERS: [Layer; 10] = [
    of_triangles("code.png", Legend::Fixed(CODES), |t| t.footing.code.0, |t, n| t.footing.code.0 = n),
    of_triangles("footstep.png", Legend::Fixed(CODES), |t| t.footing.footstep, |t, n| t.footing.footstep = n),
    of_triangles("blocked.png", SWITCH, |t| t.blocked.into(), |t, n| t.blocked = n != 0),
    of_triangles("ramp.png", Legend::Ramps, |t| t.ramp, |t, n| t.ramp = n),
    of_triangles("fill.png", MODES, |t| t.fill as u8, |t, n| t.fill = Fill::ALL[n as usize]),
    of_triangles("texture.png", MODES, |t| t.texturing as u8, |t, n| t.texturing = Texturing::ALL[n as usize]),
    of_triangles("diagonal.png", SWITCH, |t| t.diagonal as u8, |t, n| t.diagonal = Diagonal::ALL[n as usize]),
    of_triangles(SPARE, SWITCH, |t| t.spare.into(), |t, n| t.spare = n != 0),
    of_vertices(LIGHT, |v| v.light, |v, n| v.light = n),
    of_vertices("depth.png", |v| v.depth, |v, n| v.depth = n),
];

impl Legend {
    fn colours(&self, palette: &Palette) -> Vec<[u8; 3]> {
        match self {
            Self::Fixed(colours) => {
                colours.iter().map(|colour| colour.to_be_bytes()).map(|[_, rgb @ ..]| rgb).collect()
            }
            Self::Greys => (0..16).map(|level| [17 * level; 3]).collect(),
            Self::Ramps => (0..16).fold(Vec::new(), |mut colours, ramp| {
                let index = Triangle { ramp, ..Triangle::default() }.colour().0;
                let [r, g, b] = palette.0[usize::from(index)];
                // Equal ramps are set a shade apart, so that a true-colour save keeps them.
                let unlike = (0..16).map(|n| [r, g, b ^ n]).find(|rgb| !colours.contains(rgb));
                colours.extend(unlike);
                colours
            }),
        }
    }
}

impl Layer {
    fn values(&self, cube: &Cube) -> ([usize; 2], Vec<u8>) {
        match self.field {
            Field::Triangle(get, _) => {
                (TRIANGLES, cube.triangles.values().as_flattened().iter().map(get).collect())
            }
            Field::Vertex(get, _) => {
                ([VERTICES; 2], cube.vertices.values().iter().map(get).collect())
            }
        }
    }

    pub(super) fn is_worth_showing(&self, cube: &Cube) -> bool {
        self.suffix != SPARE || self.values(cube).1.contains(&1)
    }

    pub(super) fn to_png(&self, cube: &Cube, palette: &Palette) -> Result<Vec<u8>, Cause> {
        let (size, values) = self.values(cube);
        encode(size, (ColorType::Indexed, BitDepth::Eight), &self.legend.colours(palette), &values)
    }

    /// Sets this layer's field all over `cube`, with a warning if some colour had to be guessed.
    pub(super) fn apply(
        &self,
        file: &File,
        colours: &Colours,
        cube: &mut Cube,
    ) -> Result<Option<Finding>, Vec<Finding>> {
        let legends = [&colours.base, &colours.now].map(|palette| self.legend.colours(palette));
        let count = legends[0].len();
        let [base, now] = legends.map(|legend| Palette(std::array::from_fn(|n| legend[n % count])));
        let (picture, warning) = Picture::from_png(file, &Colours { base, now }, 0)?;
        let value = |index: u8| index % count as u8;
        let fail = |cause| file.error(cause);
        match self.field {
            Field::Triangle(_, set) => {
                let pixels = per_triangle([picture.width, picture.height], &picture.pixels);
                let triangles = cube.triangles.values_mut().as_flattened_mut().iter_mut();
                triangles.zip(pixels.map_err(fail)?).for_each(|(t, n)| set(t, n.map_or(0, value)));
                let help = "paint with the colours that `unpack` gives this layer, and hard edges";
                Ok(warning.map(|warning| warning.with_help(help)))
            }
            Field::Vertex(_, set) => {
                let pixels = picture.sized(VERTICES, VERTICES).map_err(fail)?;
                cube.vertices
                    .values_mut()
                    .iter_mut()
                    .zip(pixels)
                    .for_each(|(v, n)| set(v, value(n)));
                Ok(None)
            }
        }
    }
}

/// A pixel for each triangle, from a picture that has one for each triangle or for each cell.
pub(super) fn per_triangle<T: Copy>(size: [usize; 2], pixels: &[T]) -> Result<Vec<T>, Cause> {
    match size {
        TRIANGLES => Ok(pixels.into()),
        [CELLS, CELLS] => Ok(pixels.iter().flat_map(|&pixel| [pixel; 2]).collect()),
        [width, height] => {
            let needed = "128 × 64, one for each triangle, or 64 × 64, one for each cell";
            Err(format!("it has {width} × {height} pixels, and needs {needed}").into())
        }
    }
}

pub(super) fn encode(
    [width, height]: [usize; 2],
    (colour, depth): (ColorType, BitDepth),
    legend: &[[u8; 3]],
    data: &[u8],
) -> Result<Vec<u8>, Cause> {
    let mut png = Vec::new();
    let mut encoder = png::Encoder::new(&mut png, width as u32, height as u32);
    encoder.set_color(colour);
    encoder.set_depth(depth);
    if colour == ColorType::Indexed {
        encoder.set_palette(legend.as_flattened());
    }
    let mut writer = encoder.write_header()?;
    writer.write_image_data(data)?;
    writer.finish()?;
    Ok(png)
}
