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
const HALF_OPAQUE: u8 = 128;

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
    pub(crate) fn from_png(
        file: &File,
        colours: &Colours,
        lowest: u8,
    ) -> Result<(Self, Option<Finding>), Vec<Finding>> {
        Matching { colours, usable: &|index| index >= lowest, old: None }.read(file)
    }
}

/// How the pixels of a PNG become indexes.
///
/// An index stays as it is where the file gives it the palette's colour, old or new. So equal
/// colours stay apart, and editing a palette recolours the pictures that use it.
pub(crate) struct Matching<'a> {
    pub(crate) colours: &'a Colours,
    /// Whether an index may be chosen for its colour alone.
    pub(crate) usable: &'a dyn Fn(u8) -> bool,
    /// The base's picture. A pixel that looks as it did keeps its index, even in true colour.
    pub(crate) old: Option<&'a Picture>,
}

impl<'a> Matching<'a> {
    pub(crate) fn any(colours: &'a Colours, old: Option<&'a Picture>) -> Self {
        Self { colours, usable: &|_| true, old }
    }

    pub(crate) fn read(&self, file: &File) -> Result<(Picture, Option<Finding>), Vec<Finding>> {
        Ok(self.apply(&Decoded::of(file)?, file))
    }

    /// The picture, and a warning if some colour of `file` had to be replaced.
    pub(crate) fn apply(&self, decoded: &Decoded, file: &File) -> (Picture, Option<Finding>) {
        let (&Decoded { width, height, ref pixels, .. }, Colours { base, now }) =
            (decoded, self.colours);
        let shows = |index: u8, rgb| [now, base].iter().any(|p| p.0[usize::from(index)] == rgb);
        let in_order = pixels.iter().all(|p| p.opaque && p.index.is_some_and(|i| shows(i, p.rgb)));
        let old = self.old.filter(|old| (old.width, old.height) == (width, height));
        let mut nearest = HashMap::new();
        let (mut inexact, mut first) = (0, None);
        let mut index_of = |at: usize, Pixel { rgb, index, .. }| {
            // A reserved index is meant only where the file has the game's own palette.
            let own = index.filter(|&index| in_order || (self.usable)(index));
            let mut known = own.into_iter().chain(old.and_then(|old| old.pixels[at]));
            known.find(|&index| shows(index, rgb)).unwrap_or_else(|| {
                let usable = (0..=u8::MAX).filter(|&index| (self.usable)(index));
                let found = *nearest.entry(rgb).or_insert_with(|| closest_of(now, rgb, usable));
                if now.0[usize::from(found)] != rgb {
                    inexact += 1;
                    first.get_or_insert((at, rgb, found));
                }
                found
            })
        };
        let pixels = pixels.iter().enumerate();
        let pixels = pixels.map(|(at, &pixel)| pixel.opaque.then(|| index_of(at, pixel))).collect();
        let warning = first.map(|(at, rgb, index): (usize, _, _)| {
            let (x, y, colour) = (at % width, at / width, hex::encode(rgb));
            let message = format!("the palette lacks the colour of {inexact} of its pixels; the first, #{colour} at {x}, {y}, becomes colour {index}");
            Finding::warning("inexact-colour", &file.path, message).with_help("paint with the game's palette to choose each colour yourself")
        });
        (Picture { width, height, pixels }, warning)
    }
}

/// The index, from `lowest` up, whose colour is nearest to `rgb`.
pub(crate) fn closest(palette: &Palette, rgb: [u8; 3], lowest: u8) -> u8 {
    palette.nearest(rgb, lba2_formats::Colour(lowest)).0
}

fn closest_of(palette: &Palette, rgb: [u8; 3], indexes: impl Iterator<Item = u8>) -> u8 {
    let distance = |&index: &u8| {
        let [r, g, b] = palette.0[index as usize];
        let (r, g, b) =
            (r as i32 - rgb[0] as i32, g as i32 - rgb[1] as i32, b as i32 - rgb[2] as i32);
        // The eye is keenest for green.
        3 * r * r + 4 * g * g + 2 * b * b
    };
    indexes.min_by_key(distance).unwrap_or_default()
}

/// A PNG of any colour type and depth.
pub(crate) struct Decoded {
    pub(crate) width: usize,
    pub(crate) height: usize,
    pub(crate) pixels: Vec<Pixel>,
    /// The colours that an indexed file lists.
    pub(crate) palette: Vec<[u8; 3]>,
}

impl Decoded {
    pub(crate) fn of(file: &File) -> Result<Self, Vec<Finding>> {
        decode(&file.content).map_err(|cause| file.error(cause))
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Pixel {
    pub(crate) rgb: [u8; 3],
    pub(crate) opaque: bool,
    /// In an indexed file of eight bits.
    pub(crate) index: Option<u8>,
}

pub(crate) fn decode(png: &[u8]) -> Result<Decoded, Cause> {
    let not_png = |cause| format!("this is not a readable PNG: {cause}");
    if !png.starts_with(b"\x89PNG") {
        return Err("this is not a readable PNG: it has another format; export it as PNG".into());
    }
    let mut decoder = png::Decoder::new(Cursor::new(png));
    let &png::Info { width, height, color_type, bit_depth, .. } =
        decoder.read_header_info().map_err(not_png)?;
    if u64::from(width) * u64::from(height) > MOST_PIXELS {
        return Err(format!("{width} × {height} is past the limit of {MOST_PIXELS} pixels").into());
    }
    let is_indexed = (color_type, bit_depth) == (ColorType::Indexed, BitDepth::Eight);
    if !is_indexed {
        decoder.set_transformations(Transformations::ALPHA | Transformations::STRIP_16);
    }
    let mut reader = decoder.read_info().map_err(not_png)?;
    let mut data = vec![0; reader.output_buffer_size().unwrap_or_default()];
    let frame = reader.next_frame(&mut data).map_err(not_png)?;
    let (data, info) = (&data[..frame.buffer_size()], reader.info());
    let mut palette = Vec::new();
    let pixels = if is_indexed {
        palette = info.palette.as_ref().ok_or("the PNG lacks its palette")?.as_chunks().0.to_vec();
        let alphas = info.trns.as_deref().unwrap_or_default();
        let pixel = |&index: &u8| Pixel {
            rgb: palette.get(usize::from(index)).copied().unwrap_or_default(),
            opaque: alphas.get(usize::from(index)).is_none_or(|&alpha| alpha >= HALF_OPAQUE),
            index: Some(index),
        };
        data.iter().map(pixel).collect()
    } else {
        let pixel = |values: &[u8]| Pixel {
            rgb: if let [r, g, b, ..] = *values { [r, g, b] } else { [values[0]; 3] },
            opaque: !matches!(*values, [_, alpha] | [_, _, _, alpha] if alpha < HALF_OPAQUE),
            index: None,
        };
        data.chunks_exact(frame.color_type.samples()).map(pixel).collect()
    };
    Ok(Decoded { width: frame.width as usize, height: frame.height as usize, pixels, palette })
}
