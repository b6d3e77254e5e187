//! A cube's heights as a greyscale PNG of 16 bits.

use std::io::Cursor;

use lba2_formats::island::{Lattice, VERTICES};
use png::{BitDepth, ColorType, Transformations};
use serde::Deserialize;

use super::layers::encode;
use crate::{Cause, Detail, File, Finding};

pub(super) const SUFFIX: &str = "height.png";
const WHITE: f64 = u16::MAX as f64;

pub(super) type Heights = Lattice<i16, VERTICES>;

/// The heights that black and white stand for. Each height between them has a grey of its own.
#[derive(Clone, Copy, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct Range {
    pub(super) black: i16,
    pub(super) white: i16,
}

impl Default for Range {
    fn default() -> Self {
        Self::USUAL
    }
}

impl Range {
    pub(super) const USUAL: Self = Self { black: 0, white: 16_383 };
    const FULL: Self = Self { black: i16::MIN, white: i16::MAX };

    pub(super) fn around(heights: &Heights) -> Self {
        let usual = Self::USUAL.black..=Self::USUAL.white;
        if heights.values().iter().all(|h| usual.contains(h)) { Self::USUAL } else { Self::FULL }
    }

    fn span(self) -> f64 {
        f64::from(self.white) - f64::from(self.black)
    }

    fn grey(self, height: i16) -> u16 {
        ((f64::from(height) - f64::from(self.black)) * WHITE / self.span()).round() as u16
    }

    fn height(self, grey: u16) -> i16 {
        (f64::from(self.black) + f64::from(grey) * self.span() / WHITE).round() as i16
    }
}

pub(super) fn to_png(heights: &Heights, range: Range) -> Result<Vec<u8>, Cause> {
    let greys = heights.values().iter().flat_map(|&height| range.grey(height).to_be_bytes());
    encode([VERTICES; 2], (ColorType::Grayscale, BitDepth::Sixteen), &[], &Vec::from_iter(greys))
}

/// The heights in any grey PNG, with a warning if it is too coarse to hold them all.
pub(super) fn from_png(
    file: &File,
    range: Range,
) -> Result<(Heights, Option<Finding>), Vec<Finding>> {
    let (greys, depth) = greys(&file.content).map_err(|cause| file.error(cause))?;
    let step = (range.span().abs() / 255.0).ceil();
    let warning = (depth != BitDepth::Sixteen && step > 1.0).then(|| {
        let message = format!("with 8 bits to a pixel, heights come in steps of about {step}");
        Finding::warning("coarse-heights", &file.path, message)
            .with_help("save it as 16-bit greyscale to keep every height")
    });
    Ok((Lattice::from_fn(|x, z| range.height(greys[VERTICES * z + x])), warning))
}

fn greys(png: &[u8]) -> Result<(Vec<u16>, BitDepth), Cause> {
    let not_png = |cause| format!("this is not a readable PNG: {cause}");
    let mut decoder = png::Decoder::new(Cursor::new(png));
    decoder.set_transformations(Transformations::EXPAND);
    let mut reader = decoder.read_info().map_err(not_png)?;
    let (width, height) = reader.info().size();
    if [width, height] != [VERTICES as u32; 2] {
        let needed = format!("{VERTICES} × {VERTICES}, one for each corner of a cell");
        return Err(format!("it has {width} × {height} pixels, and needs {needed}").into());
    }
    let mut data = vec![0; reader.output_buffer_size().unwrap_or_default()];
    let frame = reader.next_frame(&mut data).map_err(not_png)?;
    let samples: Vec<_> = match frame.bit_depth {
        BitDepth::Sixteen => data.as_chunks().0.iter().copied().map(u16::from_be_bytes).collect(),
        _ => data.iter().map(|&sample| u16::from_be_bytes([sample; 2])).collect(),
    };
    let grey = |(at, pixel): (usize, &[u16])| match *pixel {
        [r, g, b, ..] if r != g || g != b => {
            let (x, y) = (at % VERTICES, at / VERTICES);
            Err(format!("pixel {x}, {y} is not grey; convert the picture to greyscale"))
        }
        _ => Ok(pixel[0]),
    };
    let greys = samples.chunks_exact(frame.color_type.samples()).enumerate().map(grey);
    Ok((greys.collect::<Result<_, _>>()?, frame.bit_depth))
}

pub(super) fn compare(old: &Heights, new: &Heights) -> Option<Detail> {
    let pairs = old.values().iter().zip(new.values()).enumerate();
    let mut differing = pairs.filter(|(_, (old, new))| old != new);
    let (at, (was, is)) = differing.next()?;
    let mut field = format!("vertex {}, {}", at % VERTICES, at / VERTICES);
    if let more @ 1.. = differing.count() {
        field += &format!(" and {more} more");
    }
    Some(Detail::changed("height", &field, [was, is].map(i16::to_string)))
}
