//! Texture pages: that of the bodies, and each island's sky and sea.

use std::sync::Arc;

use lba2_formats::island::IslandFiles;
use lba2_formats::{ArchiveName, EntryId};
use lba2_lang::Spot;

use super::{Slots, in_slots};
use crate::asset::{Asset, Compiled, Context, Decompiled, Sources};
use crate::check::{At, rules};
use crate::forms::picture::{Colours, Matching, Picture};
use crate::kinds::{Kind, Layout};
use crate::record::RecordId;
use crate::{Cause, Finding, Rule};

rules! {
    "Texture pages"
    STRAY_MARK: Warning "stray-patch-mark",
        "Colour 1 in the bodies' texture page, where no animated patch starts or after the twelfth.",
        "It wipes a square there, or animates none of the patches that follow.",
        "Paint with another colour.";
    BROKEN_PATCH: Error "broken-texture-patch",
        "An animated patch that passes the page's end, or a plasma with under two pixels to a point.",
        "It writes past the page, or hangs as it starts.",
        "Move or mend the patch, or paint over its colour 1.";
}

const SIDE: usize = 256;
const PATCH_MARK: u8 = 1;
const MOST_PATCHES: usize = 12;
const PLASMA: u8 = 0;
const FIRE: u8 = 1;
const DEFAULT_PLASMA_POINTS: usize = 4;

const SLOTS: Slots = Slots(|entry| match entry.slot {
    _ if *entry == EntryId::BODY_TEXTURES => Some("bodies"),
    11..=26 => Some(island_under(entry).map_or("spare", |island| island.name)),
    _ => None,
});

fn island_under(sky: &EntryId) -> Option<&'static IslandFiles> {
    IslandFiles::ALL.iter().find(|island| island.sky() == *sky)
}

fn colours(page: &RecordId, context: &Context<'_>) -> Arc<Colours> {
    let entry = ArchiveName::RESS.entry(page.slot_in(&ArchiveName::RESS).unwrap_or_default());
    Colours::of(&island_under(&entry).map_or(EntryId::PALETTE, IslandFiles::colours), context)
}

fn has_patches(page: &RecordId) -> bool {
    *page == RecordId::entry(EntryId::BODY_TEXTURES)
}

fn read(asset: Asset<'_>) -> Result<Picture, Cause> {
    Picture::opaque(SIDE, SIDE, &asset.content()?)
}

pub(super) struct Pages;

impl Kind for Pages {
    fn layout(&self) -> Layout {
        Layout::new("textures", "images/textures", &["png"])
    }

    in_slots!(SLOTS);

    fn decompile(&self, asset: Asset<'_>, context: &Context<'_>) -> Result<Decompiled, Cause> {
        Ok(Decompiled::default()
            .with("png", read(asset)?.to_png(&colours(asset.id, context).base)?))
    }

    fn compile(&self, sources: &Sources, context: &Context<'_>) -> Result<Compiled, Vec<Finding>> {
        let (id, file) = (&sources.id, sources.file("png")?);
        let (colours, old) = (colours(id, context), read(Asset { id, game: context.base }).ok());
        let reserved = has_patches(id).then_some(PATCH_MARK);
        let usable = |index| Some(index) != reserved;
        let matching = Matching { colours: &colours, usable: &usable, old: old.as_ref() };
        let (picture, warning) = matching.read(file)?;
        let page = picture.sized(SIDE, SIDE).map_err(|cause| file.error(cause))?;
        Ok(Compiled::default().with(id.clone(), page).warn(warning))
    }

    fn rules(&self) -> &'static [&'static Rule] {
        RULES
    }

    fn check(&self, asset: Asset<'_>, at: &mut At<'_, '_>) -> Result<(), Cause> {
        if has_patches(asset.id)
            && let Some((rule, mark, fault)) = first_bad_patch(asset.content()?.to_vec())
        {
            let (x, y) = (mark % SIDE, mark / SIDE);
            at.raise(rule, Spot::whole(), format_args!("colour 1 at {x}, {y} {fault}"));
        }
        Ok(())
    }
}

/// The rule that a mark breaks, where it is and what is wrong with it.
fn first_bad_patch(mut page: Vec<u8>) -> Option<(&'static Rule, usize, &'static str)> {
    let mut mark = 0;
    for count in 0.. {
        mark += page[mark..].iter().position(|&pixel| pixel == PATCH_MARK)?;
        let pixel = |x: usize, y: usize| page.get(mark + y * SIDE + x).copied();
        let side = 2 + (1..=SIDE - mark % SIDE).take_while(|&x| pixel(x, 1) == Some(0)).count();
        let points = pixel(2, 2).filter(|&n| n > 0).map_or(DEFAULT_PLASMA_POINTS, usize::from);
        let (rule, fault) = match pixel(1, 2) {
            _ if count == MOST_PATCHES => (STRAY_MARK, "follows twelve patches"),
            _ if !side.is_power_of_two() => (STRAY_MARK, "marks a side that is no power of two"),
            _ if pixel(side - 1, side - 1).is_none() => {
                (BROKEN_PATCH, "marks a patch that passes the page's end")
            }
            Some(PLASMA) if side / points < 2 => {
                (BROKEN_PATCH, "marks a plasma with too many points")
            }
            Some(PLASMA | FIRE) => {
                // A patch's own pixels are settings, not further marks.
                (0..side).for_each(|y| page[mark + y * SIDE..][..side].fill(0));
                continue;
            }
            _ => (STRAY_MARK, "marks neither a plasma nor a fire"),
        };
        return Some((rule, mark, fault));
    }
    None
}
