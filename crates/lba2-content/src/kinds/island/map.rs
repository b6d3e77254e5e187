//! `islands/NAME/island.*`: the map and the two texture pages.

use std::fmt::Write;

use lba2_formats::EntryId;
use lba2_formats::island::{CacheSizes, CubeId, IslandFiles, Map, Page};
use serde::Deserialize;
use toml::Spanned;

use super::{FOLDER, Terrain, caches, check};
use crate::asset::{Asset, Compiled, Context, Decompiled, Sources};
use crate::check::At;
use crate::forms::picture::{Colours, Picture};
use crate::kinds::{Kind, Layout};
use crate::project::Stem;
use crate::record::{Changes, RecordId};
use crate::{Cause, Finding, Game, Rule};

const STEM: &str = "island";
/// The map, and then the pages, each at the index of its slot.
const SUFFIXES: &[&str] = &["toml", "ground.png", "decor.png"];

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Written {
    map: Vec<Spanned<Place>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Place {
    cube: usize,
    x: usize,
    y: usize,
    #[serde(default)]
    spare: bool,
}

pub(super) struct Islands;

fn terrain(asset: &RecordId) -> Terrain {
    Terrain::holding(asset).expect("an island is known by its map").0
}

impl Kind for Islands {
    fn layout(&self) -> Layout {
        Layout::new("islands", FOLDER, SUFFIXES).exact()
    }

    fn owner(&self, record: &RecordId) -> Option<RecordId> {
        let (terrain, slot) = Terrain::holding(record)?;
        (slot < SUFFIXES.len()).then(|| terrain.record(Map::SLOT))
    }

    fn records(&self, asset: Asset<'_>) -> Vec<RecordId> {
        (0..SUFFIXES.len()).map(|slot| terrain(asset.id).record(slot)).collect()
    }

    fn stem(&self, asset: &RecordId) -> String {
        format!("{}/{STEM}", terrain(asset).0.name)
    }

    fn recognise(&self, stem: &Stem) -> Option<RecordId> {
        let ([island], STEM) = (&stem.folders[..], &*stem.word) else { return None };
        Some(Terrain(IslandFiles::named(island)?).record(Map::SLOT))
    }

    fn decompile(&self, asset: Asset<'_>, context: &Context<'_>) -> Result<Decompiled, Cause> {
        let terrain = terrain(asset.id);
        let colours = Colours::of(&terrain.0.colours(), context);
        let mut files = Decompiled::default().with("toml", print(&Map::read(&asset.content()?)?)?);
        for slot in Page::ALL.map(Page::slot) {
            let page = Picture::opaque(Page::SIDE, Page::SIDE, &terrain.entry(asset.game, slot)?)?;
            files = files.with(SUFFIXES[slot], page.to_png(&colours.base)?);
        }
        Ok(files)
    }

    fn compile(&self, sources: &Sources, context: &Context<'_>) -> Result<Compiled, Vec<Finding>> {
        let terrain = terrain(&sources.id);
        let colours = Colours::of(&terrain.0.colours(), context);
        let mut compiled = Compiled::default().with(sources.id.clone(), parse(sources)?.to_bytes());
        for slot in Page::ALL.map(Page::slot) {
            let mut texels = vec![0; Page::SIZE];
            if let Some(file) = sources.optional(SUFFIXES[slot]) {
                let (page, warning) = Picture::from_png(file, &colours, 0)?;
                texels = page.sized(Page::SIDE, Page::SIDE).map_err(|cause| file.error(cause))?;
                compiled = compiled.warn(warning);
            }
            compiled = compiled.with(terrain.record(slot), texels);
        }
        Ok(compiled)
    }

    fn derived(&self) -> Vec<EntryId> {
        vec![CacheSizes::ENTRY]
    }

    fn derive(&self, game: &Game, changes: &Changes) -> Vec<(EntryId, Vec<u8>)> {
        Vec::from_iter(caches::raised(game, changes))
    }

    fn rules(&self) -> &'static [&'static Rule] {
        check::RULES
    }

    fn check(&self, asset: Asset<'_>, at: &mut At<'_, '_>) -> Result<(), Cause> {
        check::island(terrain(asset.id), asset.game, at)
    }
}

fn print(map: &Map) -> Result<String, Cause> {
    let mut text = "# x runs east and y south, from 0 to 15. The rest is open sea.\n".to_owned();
    text += "map = [\n";
    for (y, row) in map.0.iter().enumerate() {
        for (x, &place) in row.iter().enumerate().filter(|&(_, &place)| place != 0) {
            let spare = if place & Map::SPARE == 0 { "" } else { ", spare = true" };
            writeln!(text, "{{ cube = {}, x = {x}, y = {y}{spare} }},", place & !Map::SPARE)?;
        }
    }
    Ok(text + "]\n")
}

fn parse(sources: &Sources) -> Result<Map, Vec<Finding>> {
    let (written, text) = sources.toml::<Written>("toml")?;
    let mut map = Map::default();
    for place in &written.map {
        let fail = |message: String| text.error(Some(place.span()), message);
        let &Place { cube, x, y, spare } = place.get_ref();
        if cube != 0 && CubeId::new(cube).is_none() {
            return Err(fail(format!("cubes are numbered from 1 to 127, not {cube}")));
        }
        match map.0.get_mut(y).and_then(|row| row.get_mut(x)) {
            Some(free @ 0) => *free = cube as u8 | if spare { Map::SPARE } else { 0 },
            Some(_) => return Err(fail(format!("the place {x}, {y} is given twice"))),
            None => return Err(fail(format!("{x}, {y} is off the map, which ends at 15, 15"))),
        }
    }
    Ok(map)
}
