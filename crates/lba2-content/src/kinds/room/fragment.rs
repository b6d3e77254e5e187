//! Fragments: the pieces that scenes lay over their rooms.

use lba2_formats::Namespace;
use lba2_formats::room::{Fragment, Grid, Library};
use lba2_lang::Spot;
use serde::Deserialize;
use toml::Spanned;

use super::map::{self, Drawing, Fill, Key, Layer};
use super::{loading, rules};
use crate::asset::{Asset, Compiled, Context, Decompiled, Sources};
use crate::check::At;
use crate::kinds::{Kind, Layout};
use crate::record::RecordId;
use crate::{Cause, Detail, Finding, Location};

const TOO_LARGE: &str = "a fragment cannot be larger than a room, which has 64 × 25 × 64 cells";

pub(super) struct Fragments;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Source {
    #[serde(deserialize_with = "crate::forms::toml::exactly")]
    size: Spanned<[u8; 3]>,
    #[serde(default)]
    layer: Vec<Layer>,
    #[serde(default)]
    fill: Vec<Fill>,
    #[serde(default)]
    legend: Vec<Key>,
    #[serde(default, deserialize_with = "crate::forms::toml::exactly")]
    origin: [u8; 2],
}

fn fits(size: [u8; 3]) -> bool {
    size.into_iter().zip(Grid::SIZE).all(|(own, room)| own <= room)
}

impl Kind for Fragments {
    fn layout(&self) -> Layout {
        Layout::new("fragments", "rooms/fragments", &["toml"]).of(Namespace::Fragment)
    }

    fn decompile(&self, asset: Asset<'_>, context: &Context<'_>) -> Result<Decompiled, Cause> {
        let Fragment(cells) = Fragment::read(&asset.content()?)?;
        if !fits(cells.size()) {
            return Err(TOO_LARGE.into());
        }
        // Any library gives the same cells back. The right one gives the shortest legend.
        let uses = context.shared("", || loading::fragment_uses(asset.game, |_| true));
        let number = asset.id.number_in(Namespace::Fragment);
        let used = uses.iter().find(|used| Some(used.fragment.0.into()) == number);
        let library = used.and_then(|used| super::library(asset.game, used.header.library));
        let maps = map::write(&cells, &library.unwrap_or_default())?;
        Ok(Decompiled::default().with("toml", format!("size = {:?}\n{maps}", cells.size())))
    }

    fn compile(&self, sources: &Sources, _: &Context<'_>) -> Result<Compiled, Vec<Finding>> {
        let (Source { size, origin, legend, fill: fills, layer: layers }, text) =
            &sources.toml("toml")?;
        if !fits(*size.get_ref()) {
            return Err(text.error(Some(size.span()), TOO_LARGE));
        }
        let drawing = Drawing { text, origin: *origin, legend, fills, layers };
        let cells = drawing.cells(*size.get_ref(), &Library::default())?;
        Ok(Compiled::default().with(sources.id.clone(), Fragment(cells).to_bytes()))
    }

    fn check(&self, asset: Asset<'_>, at: &mut At<'_, '_>) -> Result<(), Cause> {
        let Fragment(cells) = Fragment::read(&asset.content()?)?;
        at.raise_if(!fits(cells.size()), rules::FRAGMENT_OUTSIDE, Spot::field("size"), TOO_LARGE);
        Ok(())
    }

    fn locate(
        &self,
        sources: &Sources,
        _: &RecordId,
        spots: &[Spot],
        _: &Context<'_>,
    ) -> Vec<Option<Location>> {
        map::locate(sources, spots)
    }

    fn compare(&self, sides: [(Asset<'_>, &Context<'_>); 2]) -> Vec<Detail> {
        match sides.map(|(asset, _)| Fragment::read(&asset.content().unwrap_or_default())) {
            [Ok(old), Ok(new)] => map::compare(&old.0, &new.0),
            _ => Vec::new(),
        }
    }
}
