//! The font, as a sheet of 16 × 16 glyphs and their measures.

use std::collections::BTreeMap;

use lba2_formats::EntryId;
use lba2_formats::font::{Font, Glyph};
use lba2_formats::palette::Palette;
use lba2_lang::Spot;
use serde::Deserialize;
use toml::Spanned;

use crate::asset::{Asset, Compiled, Context, Decompiled, Sources};
use crate::check::{At, rules};
use crate::forms::picture::{Decoded, Picture, Pixel};
use crate::kinds::{Kind, Layout};
use crate::project::Stem;
use crate::record::RecordId;
use crate::{Cause, Finding, Rule};

rules! {
    "The font"
    SHORT_FONT: Note "short-font",
        "A font with fewer than 256 glyphs.",
        "It draws other memory for a character past the last.",
        "Build the font from its sheet, which always gives 256.";
}

const STEM: &str = "font";
const COLUMNS: usize = 16;
/// Cells are a multiple of this, which suits an editor's grid.
const CELL_STEP: usize = 8;
/// Two darks that tell cells apart, and the ink.
const SHADES: [u8; 3] = [0, 48, 255];
const INK: u8 = 2;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Form {
    #[serde(default)]
    glyphs: BTreeMap<String, Spanned<Measures>>,
}

#[derive(Clone, Copy, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Measures {
    #[serde(deserialize_with = "crate::forms::toml::exactly")]
    size: [u8; 2],
    #[serde(deserialize_with = "crate::forms::toml::exactly")]
    offset: [i8; 2],
}

pub(super) struct Sheet;

impl Kind for Sheet {
    fn layout(&self) -> Layout {
        Layout::new("fonts", "images/font", &["png", "toml"])
    }

    fn owner(&self, record: &RecordId) -> Option<RecordId> {
        (*record == RecordId::entry(EntryId::FONT)).then(|| record.clone())
    }

    fn stem(&self, _: &RecordId) -> String {
        STEM.into()
    }

    fn recognise(&self, stem: &Stem) -> Option<RecordId> {
        (stem.word == STEM).then(|| RecordId::entry(EntryId::FONT))
    }

    fn decompile(&self, asset: Asset<'_>, _: &Context<'_>) -> Result<Decompiled, Cause> {
        let Font(glyphs) = Font::read(&asset.content()?)?;
        let mut text = String::from(
            "# By byte. A glyph grows past its size to hold what is drawn in its cell.\n[glyphs]\n",
        );
        for (byte, Glyph { width, height, hot, .. }) in (0..=u8::MAX).zip(&glyphs) {
            let letter = byte.is_ascii_graphic().then(|| format!(" # {}", char::from(byte)));
            let comment = letter.unwrap_or_default();
            text +=
                &format!("{byte} = {{ size = [{width}, {height}], offset = {hot:?} }}{comment}\n");
        }
        let palette = Palette(std::array::from_fn(|n| [SHADES.get(n).copied().unwrap_or(0); 3]));
        Ok(Decompiled::default().with("png", sheet(&glyphs).to_png(&palette)?).with("toml", text))
    }

    fn compile(&self, sources: &Sources, _: &Context<'_>) -> Result<Compiled, Vec<Finding>> {
        let (file, measures) = (sources.file("png")?, measures(sources)?);
        let Decoded { width, height, pixels, .. } = Decoded::of(file)?;
        if !width.is_multiple_of(COLUMNS) || !height.is_multiple_of(COLUMNS) {
            return Err(
                file.error(format!("{width} × {height} pixels are not 16 × 16 equal cells"))
            );
        }
        let (ink, cell) = (ink(&pixels), [width / COLUMNS, height / COLUMNS]);
        let glyph = |(byte, measures)| {
            let [left, top] = [byte % COLUMNS * cell[0], byte / COLUMNS * cell[1]];
            let inked = |x, y| x < cell[0] && y < cell[1] && ink[(top + y) * width + left + x];
            let fail = || file.error(format!("glyph {byte} has a side of more than 255 pixels"));
            cut_out(measures, cell, inked).ok_or_else(fail)
        };
        let font = Font(measures.into_iter().enumerate().map(glyph).collect::<Result<_, _>>()?);
        let entry = font.to_bytes().map_err(|error| file.error(error.cause()))?;
        Ok(Compiled::default().with(sources.id.clone(), entry))
    }

    fn rules(&self) -> &'static [&'static Rule] {
        RULES
    }

    fn check(&self, asset: Asset<'_>, at: &mut At<'_, '_>) -> Result<(), Cause> {
        let count = Font::read(&asset.content()?)?.0.len();
        let message = format_args!("the font has {count} glyphs");
        at.raise_if(count < Font::GLYPHS, SHORT_FONT, Spot::whole(), message);
        Ok(())
    }
}

fn sheet(glyphs: &[Glyph]) -> Picture {
    let side = |of: fn(&Glyph) -> u8| {
        (usize::from(glyphs.iter().map(of).max().unwrap_or(0)) + 1).next_multiple_of(CELL_STEP)
    };
    let (across, down) = (side(|glyph| glyph.width), side(|glyph| glyph.height));
    let (width, height) = (across * COLUMNS, down * COLUMNS);
    let pixel = |at: usize| {
        let (column, row) = (at % width / across, at / width / down);
        let (x, y) = (at % across, at / width % down);
        let inked = glyphs.get(row * COLUMNS + column).is_some_and(|glyph| {
            let width = usize::from(glyph.width);
            x < width && glyph.pixels.get(y * width + x) == Some(&true)
        });
        Some(if inked { INK } else { ((column + row) % 2) as u8 })
    };
    Picture { width, height, pixels: (0..width * height).map(pixel).collect() }
}

fn measures(sources: &Sources) -> Result<[Measures; Font::GLYPHS], Vec<Finding>> {
    let mut all = [Measures::default(); Font::GLYPHS];
    if sources.optional("toml").is_some() {
        let (form, text) = sources.toml::<Form>("toml")?;
        for (key, measures) in form.glyphs {
            let fail = |_| text.error(Some(measures.span()), format!("`{key}` is not 0 to 255"));
            all[usize::from(key.parse::<u8>().map_err(fail)?)] = *measures.get_ref();
        }
    }
    Ok(all)
}

/// Which pixels stand out from the background, which is clear, dark or bright as most of them are.
fn ink(pixels: &[Pixel]) -> Vec<bool> {
    let bright = |p: &Pixel| p.opaque.then(|| p.rgb.map(u16::from).iter().sum::<u16>() >= 3 * 128);
    let count = |look: &Option<bool>| pixels.iter().filter(|pixel| bright(pixel) == *look).count();
    let background = [None, Some(true), Some(false)].into_iter().max_by_key(count).flatten();
    pixels.iter().map(|pixel| pixel.opaque && bright(pixel) != background).collect()
}

/// The glyph in one cell, unless it is too large.
fn cut_out(
    measures: Measures,
    cell: [usize; 2],
    inked: impl Fn(usize, usize) -> bool,
) -> Option<Glyph> {
    let places = |[width, height]: [usize; 2]| {
        (0..height).flat_map(move |y| (0..width).map(move |x| (x, y)))
    };
    let grow =
        |[width, height]: [usize; 2], (x, y): (usize, usize)| [width.max(x + 1), height.max(y + 1)];
    let size =
        places(cell).filter(|&(x, y)| inked(x, y)).fold(measures.size.map(usize::from), grow);
    let (width, height) = (size[0].try_into().ok()?, size[1].try_into().ok()?);
    let pixels = places(size).map(|(x, y)| inked(x, y)).collect();
    Some(Glyph { width, height, hot: measures.offset, pixels })
}
