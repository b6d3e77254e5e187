//! The terrain of islands, and what it takes to draw them.

use std::sync::Arc;

use lba2_formats::EntryId;
use lba2_formats::body::Body;
use lba2_formats::island::{Cube, CubeId, CubePart, IslandFiles, Map, Page};
use lba2_formats::palette::ColourTables;

use super::{Assets, Lazy, Slots, fault, soundness, text};
use crate::Error;

/// One more than the highest number that a map can hold.
const CUBES: usize = 128;

type Texels = Box<[u8; Page::SIZE]>;

/// In the order of [`IslandFiles::ALL`].
pub(super) struct IslandAssets(Slots<OfIsland>);

struct OfIsland {
    map: Lazy<Map>,
    cubes: Slots<Arc<Cube>>,
    colours: Lazy<ColourTables>,
    /// In the order of [`Page::ALL`].
    pages: Slots<Texels>,
    sky: Lazy<Texels>,
    models: Slots<Body>,
}

impl IslandAssets {
    pub(super) fn new() -> Self {
        Self(Slots::new(IslandFiles::ALL.len()))
    }
}

impl Assets<'_> {
    /// Which cube lies at each place of an island.
    pub fn island_map(&self, island: IslandFiles) -> Result<&Map, Error> {
        self.island(island)?.map.get(|| {
            let entry = island.terrain().entry(Map::SLOT);
            Map::read(&self.read("the island's map", &entry)?).map_err(|cause| fault(entry, cause))
        })
    }

    /// One square of an island.
    pub fn cube(&self, island: IslandFiles, id: CubeId) -> Result<&Arc<Cube>, Error> {
        self.island(island)?.cubes.0[usize::from(id.number())].get(|| {
            let archive = island.terrain();
            let read = |part| self.read_or_nothing(&archive.clone().entry(id.slot(part)));
            let parts = CubePart::ALL.into_iter().map(read).collect::<Result<Vec<_>, _>>()?;
            let cube = Cube::read(std::array::from_fn(|part| &parts[part][..]));
            cube.map(Arc::new).map_err(|cause| fault(format_args!("{id} of {archive}"), cause))
        })
    }

    /// An island's palette, light and fog.
    pub fn island_colours(&self, island: IslandFiles) -> Result<&ColourTables, Error> {
        self.island(island)?.colours.get(|| {
            let entry = island.colours();
            let data = self.read("the island's colour tables", &entry)?;
            ColourTables::read(&data).map_err(|cause| fault(entry, cause))
        })
    }

    /// One of an island's pages of textures.
    pub fn island_page(&self, island: IslandFiles, page: Page) -> Result<&[u8; Page::SIZE], Error> {
        let slot = &self.island(island)?.pages.0[page.slot() - Page::Ground.slot()];
        Ok(slot.get(|| self.texels(&island.terrain().entry(page.slot())))?)
    }

    /// The page with an island's sea, its sky and the frames of its animated tiles.
    pub fn island_sky(&self, island: IslandFiles) -> Result<&[u8; Page::SIZE], Error> {
        Ok(self.island(island)?.sky.get(|| self.texels(&island.sky()))?)
    }

    /// The model of a piece of decor, whose parts all use points and normals that it has.
    pub fn decor_model(&self, island: IslandFiles, model: u16) -> Result<&Body, Error> {
        let (slots, what) = (&self.island(island)?.models, format_args!("decor model {model}"));
        self.entry(slots, island.models(), what, model as i16, |data| {
            soundness::body(Body::read(data).map_err(text)?)
        })
    }

    /// What a short page lacks is 0.
    fn texels(&self, entry: &EntryId) -> Result<Texels, Error> {
        let (data, mut page) = (self.read("a page of textures", entry)?, Box::new([0; Page::SIZE]));
        page.iter_mut().zip(&data).for_each(|(texel, &stored)| *texel = stored);
        Ok(page)
    }

    fn island(&self, island: IslandFiles) -> Result<&OfIsland, Error> {
        let mut all = IslandFiles::ALL.iter().zip(&self.islands.0.0);
        let (_, slot) = all
            .find(|(files, _)| **files == island)
            .ok_or_else(|| fault(island.stem, "there is no such island"))?;
        slot.get(|| {
            Ok(OfIsland {
                map: Lazy::new(),
                cubes: Slots::new(CUBES),
                colours: Lazy::new(),
                pages: Slots::new(Page::ALL.len()),
                sky: Lazy::new(),
                models: Slots::new(self.entries.slot_count(&island.models())),
            })
        })
    }
}
