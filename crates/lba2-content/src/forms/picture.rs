//! Pictures of palette indexes, as PNG.

use std::collections::HashMap;
use std::io::Cursor;
use std::sync::Arc;

use lba2_formats::palette::{ColourTables, Palette};
use lba2_formats::{Entries, EntryId};
use png::{BitDepth, ColorType, Transformations};

use crate::asset::Context;
use crate::{Cause, File, Finding, Game};

/// The largest picture of the game has 640 × 480.
const MOST_PIXELS: u64 = 4096 * 4096;

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub(crate) struct Picture {
    pub(crate) width: usize,
    pub(crate) height: usize,
    /// Row by row. `None` is a hole.
    pub(crate) pixels: Vec<Option<u8>>,
}

/// The colours that a kind of picture is seen in.
pub(crate) struct Colours {
    /// As `unpack` wrote them.
    pub(crate) base: Palette,
    /// As the project has them.
    pub(crate) now: Palette,
}

impl Colours {
    /// Those of a palette or a set of colour tables; failing that the default ones, or greys.
    pub(crate) fn of(entry: &EntryId, context: &Context<'_>) -> Arc<Self> {
        context.shared(&entry.to_string(), || Self {
            base: palette(context.base, entry),
            now: palette(context.game, entry),
        })
    }
}

pub(crate) fn palette(game: &Game, entry: &EntryId) -> Palette {
    let read = |entry: &EntryId| match game.read(entry).ok()?? {
        tables if tables.len() > Palette::SIZE => {
            ColourTables::read(&tables).ok().map(|t| t.palette)
        }
        plain => Palette::read(&plain).ok(),
    };
    let greys = || Palette(std::array::from_fn(|index| [index as u8; 3]));
    read(entry).or_else(|| read(&EntryId::PALETTE)).unwrap_or_else(greys)
}

impl Picture {
    pub(crate) fn opaque(width: usize, height: usize, indexes: &[u8]) -> Result<Self, Cause> {
        if indexes.len() != width * height {
            return Err(format!("{} bytes are not {width} × {height} pixels", indexes.len()).into());
        }
        Ok(Self { width, height, pixels: indexes.iter().copied().map(Some).collect() })
    }

    /// The indexes of a picture that has to be of this size. Holes become 0.
    pub(crate) fn sized(&self, width: usize, height: usize) -> Result<Vec<u8>, Cause> {
        if (self.width, self.height) != (width, height) {
            let Self { width: across, height: down, .. } = self;
            return Err(
                format!("it has {across} × {down} pixels, and needs {width} × {height}").into()
            );
        }
        Ok(self.pixels.iter().map(|pixel| pixel.unwrap_or(0)).collect())
    }

    /// An indexed PNG. Holes take the lowest index that the picture does not use.
    pub(crate) fn to_png(&self, palette: &Palette) -> Result<Vec<u8>, Cause> {
        let mut used = [false; 256];
        self.pixels.iter().flatten().for_each(|&index| used[usize::from(index)] = true);
        let free = used.iter().position(|used| !used);
        let mut png = Vec::new();
        let mut encoder = png::Encoder::new(&mut png, self.width as u32, self.height as u32);
        encoder.set_compression(png::Compression::Fast);
        let data: Vec<_> = match (self.pixels.contains(&None), free) {
            (true, None) => {
                encoder.set_color(ColorType::Rgba);
                let solid = |index: u8| palette.0[usize::from(index)];
                let rgba = |pixel: &Option<u8>| {
                    pixel.map(solid).map_or([0; 4], |[r, g, b]| [r, g, b, 255])
                };
                self.pixels.iter().flat_map(rgba).collect()
            }
            (has_holes, free) => {
                let clear = free.unwrap_or(0);
                encoder.set_color(ColorType::Indexed);
                encoder.set_palette(palette.to_bytes());
                if has_holes {
                    encoder.set_trns([vec![255; clear], vec![0]].concat());
                }
                self.pixels.iter().map(|pixel| pixel.unwrap_or(clear as u8)).collect()
            }
        };
        let mut writer = encoder.write_header()?;
        writer.write_image_data(&data)?;
        writer.finish()?;
        Ok(png)
    }

    /// Reads any PNG as indexes from `lowest` up, with a warning if some colour is not among them.
    ///
    /// An index stays as it is where the file gives it the palette's colour, old or new. So equal
    /// colours stay apart, and editing a palette recolours the pictures that use it.
    pub(crate) fn from_png(
        file: &File,
        colours: &Colours,
        lowest: u8,
    ) -> Result<(Self, Option<Finding>), Vec<Finding>> {
        let Decoded { width, height, pixels } = decode(&file.content).map_err(|e| file.error(e))?;
        let mut nearest = HashMap::new();
        let (mut inexact, mut first) = (0, None);
        let mut index_of = |(at, Pixel { rgb, opaque, index })| {
            let agrees = |index: &u8| {
                *index >= lowest
                    && [&colours.now, &colours.base].iter().any(|p| p.0[usize::from(*index)] == rgb)
            };
            opaque.then(|| {
                index.filter(agrees).unwrap_or_else(|| {
                    let found =
                        *nearest.entry(rgb).or_insert_with(|| closest(&colours.now, rgb, lowest));
                    if colours.now.0[usize::from(found)] != rgb {
                        inexact += 1;
                        first.get_or_insert((at, rgb, found));
                    }
                    found
                })
            })
        };
        let pixels = pixels.into_iter().enumerate().map(&mut index_of).collect();
        let warning = first.map(|(at, rgb, index): (usize, _, _)| {
            let (x, y, colour) = (at % width, at / width, hex::encode(rgb));
            let message = format!("the palette lacks the colour of {inexact} of its pixels; the first, #{colour} at {x}, {y}, becomes colour {index}");
            Finding::warning("inexact-colour", &file.path, message).with_help("paint with the game's palette to choose each colour yourself")
        });
        Ok((Self { width, height, pixels }, warning))
    }
}

/// The index, from `lowest` up, whose colour is nearest to `rgb`.
pub(crate) fn closest(palette: &Palette, rgb: [u8; 3], lowest: u8) -> u8 {
    let distance = |&index: &u8| {
        let gaps = palette.0[usize::from(index)].into_iter().zip(rgb).map(|(a, b)| a.abs_diff(b));
        // The eye is keenest for green.
        gaps.zip([3, 4, 2]).map(|(gap, weight)| weight * u32::from(gap).pow(2)).sum::<u32>()
    };
    (lowest..=u8::MAX).min_by_key(distance).unwrap_or(lowest)
}

/// A PNG of any colour type and depth.
pub(crate) struct Decoded {
    pub(crate) width: usize,
    pub(crate) height: usize,
    pub(crate) pixels: Vec<Pixel>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Pixel {
    pub(crate) rgb: [u8; 3],
    pub(crate) opaque: bool,
    /// In an indexed file of eight bits.
    pub(crate) index: Option<u8>,
}

pub(crate) fn decode(png: &[u8]) -> Result<Decoded, Cause> {
    let read = |transformations| -> Result<_, Cause> {
        let not_png = |cause| format!("this is not a readable PNG: {cause}");
        let mut decoder = png::Decoder::new(Cursor::new(png));
        decoder.set_transformations(transformations);
        let mut reader = decoder.read_info().map_err(not_png)?;
        let &png::Info { width, height, color_type, bit_depth, .. } = reader.info();
        if u64::from(width) * u64::from(height) > MOST_PIXELS {
            return Err(
                format!("{width} × {height} is past the limit of {MOST_PIXELS} pixels").into()
            );
        }
        let mut data = vec![0; reader.output_buffer_size().unwrap_or_default()];
        let frame = reader.next_frame(&mut data).map_err(not_png)?;
        Ok((frame, data, (color_type, bit_depth) == (ColorType::Indexed, BitDepth::Eight)))
    };
    let (frame, data, indexed) = read(Transformations::ALPHA | Transformations::STRIP_16)?;
    let indexes = if indexed { read(Transformations::IDENTITY)?.1 } else { Vec::new() };
    let samples = frame.color_type.samples();
    let pixel = |(at, values): (usize, &[u8])| Pixel {
        rgb: if let [r, g, b, ..] = *values { [r, g, b] } else { [values[0]; 3] },
        opaque: samples % 2 == 1 || values[samples - 1] >= 128,
        index: indexes.get(at).copied(),
    };
    let pixels = data[..frame.buffer_size()].chunks_exact(samples).enumerate().map(pixel).collect();
    Ok(Decoded { width: frame.width as usize, height: frame.height as usize, pixels })
}
