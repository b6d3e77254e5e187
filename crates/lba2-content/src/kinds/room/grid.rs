//! Rooms.

use std::fmt::Write;

use lba2_formats::room::{Grid, GridHeader};
use lba2_formats::{EntryId, LibraryId, Namespace};
use lba2_lang::Spot;
use serde::Deserialize;

use super::map::{self, Drawing, Fill, Key, Layer};
use super::words::Word;
use super::{loading, rules};
use crate::asset::{Asset, Compiled, Context, Decompiled, Sources};
use crate::check::At;
use crate::forms::toml::resolve;
use crate::kinds::{Kind, Layout};
use crate::project::Stem;
use crate::record::{Changes, RecordId};
use crate::refs::{Reference, References};
use crate::{Cause, Detail, Finding, Game, Location, Rule};

pub(super) struct Rooms;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Source {
    library: Word,
    first_fragment: Option<Word>,
    #[serde(default)]
    also_load: Vec<u8>,
    #[serde(default, deserialize_with = "crate::forms::toml::exactly")]
    origin: [u8; 2],
    #[serde(default)]
    legend: Vec<Key>,
    #[serde(default)]
    fill: Vec<Fill>,
    #[serde(default)]
    layer: Vec<Layer>,
}

/// The blocks that are loaded though no cell shows them.
fn also_loaded(grid: &Grid) -> Vec<u8> {
    let shown = grid.cells.blocks();
    grid.header.loaded.iter().filter(|&block| !shown.contains(block)).collect()
}

impl Kind for Rooms {
    fn layout(&self) -> Layout {
        Layout::new("rooms", "rooms", &["toml"]).of(Namespace::Room)
    }

    fn recognise(&self, stem: &Stem) -> Option<RecordId> {
        let taken = |top: &String| ["libraries", "fragments", "bricks"].contains(&top.as_str());
        RecordId::of(Namespace::Room, stem.number.filter(|_| !stem.folders.iter().any(taken))?)
    }

    fn decompile(&self, asset: Asset<'_>, _: &Context<'_>) -> Result<Decompiled, Cause> {
        let grid = Grid::read(&asset.content()?)?;
        let GridHeader { library, first_fragment, .. } = grid.header;
        let mut out = format!("library = {}\n", library.0);
        if first_fragment > 0 {
            writeln!(out, "first_fragment = {first_fragment} # the one that its scenes call 0")?;
        }
        if let blocks @ [_, ..] = &also_loaded(&grid)[..] {
            writeln!(out, "# Blocks that no cell here shows.\nalso_load = {blocks:?}")?;
        }
        out += &map::write(&grid.cells, &super::library(asset.game, library).unwrap_or_default())?;
        Ok(Decompiled::default().with("toml", out))
    }

    fn compile(&self, sources: &Sources, context: &Context<'_>) -> Result<Compiled, Vec<Finding>> {
        let (source, text) = &sources.toml::<Source>("toml")?;
        let Source { origin, legend, fill: fills, layer: layers, .. } = source;
        let number = |word, namespace| resolve::<u8>(word, namespace, context.names, text);
        let library = LibraryId(number(&source.library, Namespace::Library)?);
        let first = source.first_fragment.as_ref();
        let first_fragment = first.map_or(Ok(0), |word| number(word, Namespace::Fragment))?;

        let blocks = super::library(context.game, library).unwrap_or_default();
        let drawing = Drawing { text, origin: *origin, legend, fills, layers };
        let cells = drawing.cells(Grid::SIZE, &blocks)?;
        let mut loaded = cells.blocks();
        loaded.extend(source.also_load.iter().copied());
        let grid = Grid { header: GridHeader { library, first_fragment, loaded }, cells };
        let bytes = grid.to_bytes().map_err(|error| {
            text.error(None, format!("{}; make more of its columns alike", error.cause()))
        })?;
        Ok(Compiled::default().with(sources.id.clone(), bytes))
    }

    fn derive(&self, game: &Game, changes: &Changes) -> Vec<(EntryId, Vec<u8>)> {
        loading::derive(game, changes)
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

    fn references(&self, asset: Asset<'_>) -> References {
        let Ok(header) = GridHeader::read(&asset.content().unwrap_or_default()) else {
            return References::UNKNOWN;
        };
        let (library, spot) = (header.library.0.into(), Spot::field("library"));
        let found = vec![Reference::to(Namespace::Library, library, spot, "library")];
        References { found, partial: false }
    }

    fn rules(&self) -> &'static [&'static Rule] {
        rules::RULES
    }

    fn check(&self, asset: Asset<'_>, at: &mut At<'_, '_>) -> Result<(), Cause> {
        rules::room(&asset.content()?, at)
    }

    fn compare(&self, sides: [(Asset<'_>, &Context<'_>); 2]) -> Vec<Detail> {
        let grids = sides.map(|(asset, _)| Grid::read(&asset.content().unwrap_or_default()));
        let [Ok(old), Ok(new)] = &grids else { return Vec::new() };
        let fields = [
            ("library", [old, new].map(|grid| grid.header.library.0.to_string())),
            ("first_fragment", [old, new].map(|grid| grid.header.first_fragment.to_string())),
            ("also_load", [old, new].map(|grid| format!("{:?}", also_loaded(grid)))),
        ];
        let changed = fields.into_iter().filter(|(_, [old, new])| old != new);
        let changed = changed.map(|(field, values)| Detail::changed("", field, values));
        changed.chain(map::compare(&old.cells, &new.cells)).collect()
    }
}
