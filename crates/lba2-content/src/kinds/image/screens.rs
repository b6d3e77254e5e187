//! Full screens, each of which has a palette of its own in the next slot.

use std::collections::BTreeSet;

use lba2_formats::palette::Palette;
use lba2_formats::{ArchiveName, Namespace};

use super::{palettes, quantise};
use crate::asset::{Asset, Compiled, Context, Decompiled, Sources};
use crate::check::At;
use crate::forms::picture::{Colours, Decoded, Matching, Picture, Pixel};
use crate::kinds::{Kind, Layout};
use crate::project::Stem;
use crate::record::RecordId;
use crate::{Cause, Detail, Finding};

const WIDTH: usize = 640;
const HEIGHT: usize = 480;

pub(super) enum Screens {
    Game,
    /// Those of the demo.
    Slides,
}

impl Screens {
    fn archive(&self) -> ArchiveName {
        match self {
            Self::Game => ArchiveName::SCREEN,
            Self::Slides => ArchiveName::SLIDES,
        }
    }

    fn number(&self, record: &RecordId) -> Option<usize> {
        record.slot_in(&self.archive()).map(|slot| slot / 2)
    }

    /// The records of a screen's pixels and of its palette.
    fn pair(&self, number: usize) -> [RecordId; 2] {
        [0, 1].map(|half| RecordId::entry(self.archive().entry(2 * number + half)))
    }

    fn pair_of(&self, asset: &RecordId) -> [RecordId; 2] {
        self.pair(self.number(asset).unwrap_or_default())
    }

    fn read(&self, asset: Asset<'_>) -> Result<(Picture, Palette), Cause> {
        let [_, palette] = self.pair_of(asset.id);
        let palette = asset.get(&palette)?.ok_or("the next slot lacks its palette")?;
        Ok((Picture::opaque(WIDTH, HEIGHT, &asset.content()?)?, Palette::read(&palette)?))
    }
}

impl Kind for Screens {
    fn layout(&self) -> Layout {
        match self {
            Self::Game => Layout::new("screens", "images/screens", &["png"]).of(Namespace::Picture),
            Self::Slides => Layout::new("slides", "images/slides", &["png"]),
        }
    }

    fn owner(&self, record: &RecordId) -> Option<RecordId> {
        self.pair(self.number(record)?).into_iter().next()
    }

    fn records(&self, asset: Asset<'_>) -> Vec<RecordId> {
        self.pair_of(asset.id).into()
    }

    fn stem(&self, asset: &RecordId) -> String {
        format!("{:03}", self.number(asset).unwrap_or_default())
    }

    fn recognise(&self, stem: &Stem) -> Option<RecordId> {
        self.pair(stem.number?).into_iter().next()
    }

    fn decompile(&self, asset: Asset<'_>, _: &Context<'_>) -> Result<Decompiled, Cause> {
        let (picture, palette) = self.read(asset)?;
        Ok(Decompiled::default().with("png", picture.to_png(&palette)?))
    }

    fn compile(&self, sources: &Sources, context: &Context<'_>) -> Result<Compiled, Vec<Finding>> {
        let file = sources.file("png")?;
        let mut drawn = Decoded::of(file)?;
        let Decoded { width, height, .. } = drawn;
        let size = Picture { width, height, pixels: Vec::new() };
        size.sized(WIDTH, HEIGHT).map_err(|cause| file.error(cause))?;
        // Nothing shows through a screen.
        drawn.pixels.iter_mut().for_each(|pixel| pixel.opaque = true);

        let (old, old_palette) =
            self.read(Asset { id: &sources.id, game: context.base }).ok().unzip();
        let palette =
            palette_for(&drawn, old.as_ref(), old_palette.unwrap_or(Palette([[0; 3]; 256])));
        let colours = Colours { base: palette.clone(), now: palette };
        let (picture, warning) = Matching::any(&colours, old.as_ref()).apply(&drawn, file);
        let [pixels_record, palette_record] = self.pair_of(&sources.id);
        Ok(Compiled::default()
            .with(pixels_record, Vec::from_iter(picture.pixels.into_iter().flatten()))
            .with(palette_record, colours.now.to_bytes())
            .warn(warning))
    }

    fn check(&self, asset: Asset<'_>, _: &mut At<'_, '_>) -> Result<(), Cause> {
        // An entry that is too large has a rule of its own.
        let too_large = asset.content()?.len() > WIDTH * HEIGHT;
        if too_large || !asset.game.has(asset.id) { Ok(()) } else { self.read(asset).map(drop) }
    }

    fn compare(&self, sides: [(Asset<'_>, &Context<'_>); 2]) -> Vec<Detail> {
        palettes::compare_with_palette(self, sides, |asset| Ok(self.read(asset)?.1))
    }
}

/// The file's own palette, unless it has none or an editor has merely re-ordered the old one.
fn palette_for(drawn: &Decoded, old: Option<&Picture>, mut palette: Palette) -> Palette {
    if drawn.palette.is_empty() {
        return quantise::fitting(&drawn.pixels, &palette);
    }
    let known = BTreeSet::from(palette.0);
    let moved = |p: &Pixel| p.index.is_some_and(|index| palette.0[usize::from(index)] != p.rgb);
    let indexes = drawn.pixels.iter().map(|pixel| pixel.index);
    let reordered = old.is_some_and(|old| !indexes.eq(old.pixels.iter().copied()))
        && drawn.pixels.iter().any(moved)
        && drawn.pixels.iter().all(|pixel| known.contains(&pixel.rgb));
    if !reordered {
        palette.0.iter_mut().zip(&drawn.palette).for_each(|(slot, rgb)| *slot = *rgb);
    }
    palette
}
