//! Palettes, as a swatch of 16 × 16 colours.

use lba2_formats::palette::Palette;

use super::{Slots, in_slots};
use crate::asset::{Asset, Compiled, Context, Decompiled, Sources};
use crate::check::At;
use crate::forms::picture::{Decoded, Picture};
use crate::kinds::{Kind, Layout};
use crate::{Cause, Detail, File, Finding, diff};

const SIDE: usize = 16;
const SLOTS: Slots = Slots(|entry| match entry.slot {
    0 => Some("default"),
    9 => Some("black"),
    10 => Some("lightning"),
    _ => None,
});

pub(super) struct Palettes;

impl Kind for Palettes {
    fn layout(&self) -> Layout {
        Layout::new("palettes", "images/palettes", &["png"]).exact().early()
    }

    in_slots!(SLOTS);

    fn decompile(&self, asset: Asset<'_>, _: &Context<'_>) -> Result<Decompiled, Cause> {
        Ok(Decompiled::default().with("png", to_swatch(&Palette::read(&asset.content()?)?)?))
    }

    fn compile(&self, sources: &Sources, _: &Context<'_>) -> Result<Compiled, Vec<Finding>> {
        let palette = from_swatch(sources.file("png")?)?;
        Ok(Compiled::default().with(sources.id.clone(), palette.to_bytes()))
    }

    fn check(&self, asset: Asset<'_>, _: &mut At<'_, '_>) -> Result<(), Cause> {
        Ok(Palette::read(&asset.content()?).map(drop)?)
    }

    fn compare(&self, sides: [(Asset<'_>, &Context<'_>); 2]) -> Vec<Detail> {
        compare_with_palette(self, sides, |asset| Ok(Palette::read(&asset.content()?)?))
    }
}

pub(super) fn to_swatch(palette: &Palette) -> Result<Vec<u8>, Cause> {
    Picture::opaque(SIDE, SIDE, &Vec::from_iter(0..=u8::MAX))?.to_png(palette)
}

/// Goes by what the picture shows, so it does not matter how an editor stores it.
pub(super) fn from_swatch(file: &File) -> Result<Palette, Vec<Finding>> {
    let Decoded { width, height, pixels, .. } = Decoded::of(file)?;
    let (columns, cell) = match (width, height) {
        _ if width * height == SIDE * SIDE => (width, 1),
        _ if width == height && width.is_multiple_of(SIDE) => (SIDE, width / SIDE),
        _ => {
            let needs = "a palette needs 256, or a square of 16 × 16 cells";
            return Err(file.error(format!("it has {width} × {height} pixels; {needs}")));
        }
    };
    let middle = |place: usize| place * cell + cell / 2;
    Ok(Palette(std::array::from_fn(|n| {
        pixels[middle(n / columns) * width + middle(n % columns)].rgb
    })))
}

/// What differs in an asset that has a palette: its colours, then the rest of its source.
pub(super) fn compare_with_palette(
    kind: &dyn Kind,
    sides: [(Asset<'_>, &Context<'_>); 2],
    palette: impl Fn(Asset<'_>) -> Result<Palette, Cause>,
) -> Vec<Detail> {
    let sides =
        sides.map(|(asset, context)| palette(asset).ok().zip(kind.decompile(asset, context).ok()));
    let [Some((old, old_source)), Some((new, new_source))] = sides else { return Vec::new() };
    let changed = old.0.iter().zip(&new.0).enumerate().filter(|(_, (old, new))| old != new);
    let detail = |(index, (old, new))| {
        let values = [old, new].map(|rgb: &[u8; 3]| format!("#{}", hex::encode(rgb)));
        Detail::changed("", &format!("colour {index}"), values)
    };
    changed.map(detail).chain(diff::compare_sources(&old_source, &new_source)).collect()
}
