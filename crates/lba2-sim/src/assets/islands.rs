//! The terrain of islands.

use std::sync::Arc;

use lba2_formats::body::Body;
use lba2_formats::island::{Cube, CubeId, CubePart, IslandFiles, Map};

use super::{Assets, Lazy, Slots, fault, soundness, text};
use crate::Error;

/// One more than the highest number that a map can hold.
const CUBES: usize = 128;

/// In the order of [`IslandFiles::ALL`].
pub(super) struct IslandAssets(Slots<OfIsland>);

struct OfIsland {
    map: Lazy<Map>,
    cubes: Slots<Arc<Cube>>,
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

    /// The model of a piece of decor, whose parts all use points and normals that it has.
    pub fn decor_model(&self, island: IslandFiles, model: u16) -> Result<&Body, Error> {
        let (models, what) = (&self.island(island)?.models, format_args!("decor model {model}"));
        self.entry(models, island.models(), what, model as i16, |data| {
            soundness::body(Body::read(data).map_err(text)?)
        })
    }

    fn island(&self, island: IslandFiles) -> Result<&OfIsland, Error> {
        let mut all = IslandFiles::ALL.iter().zip(&self.islands.0.0);
        let (_, slot) = all
            .find(|(files, _)| **files == island)
            .ok_or_else(|| fault(island.stem, "there is no such island"))?;
        slot.get(|| {
            let models = Slots::new(self.entries.slot_count(&island.models()));
            Ok(OfIsland { map: Lazy::new(), cubes: Slots::new(CUBES), models })
        })
    }
}
