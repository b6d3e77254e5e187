//! Keeping the promised cache sizes large enough for every island.

use lba2_formats::island::{Cache, CacheSizes, IslandFiles};
use lba2_formats::{ArchiveName, EntryId};

use crate::Game;
use crate::record::{Changes, RecordId};

/// The entry with the sizes, if `changes` make one of them too small. None is ever lowered.
pub(super) fn raised(game: &Game, changes: &Changes) -> Option<(EntryId, Vec<u8>)> {
    changes.keys().find_map(|record| IslandFiles::of(&record.archive()))?;
    // A game in part is not given a `ress.hqr` that would hide the real one.
    game.archive(&ArchiveName::RESS).ok()??;
    let stored = game.record(&RecordId::entry(CacheSizes::ENTRY)).ok()?.unwrap_or_default();
    let mut sizes = CacheSizes::read(&stored).unwrap_or_default();
    for name in game.archive_names().filter(|name| IslandFiles::of(name).is_some()) {
        let Ok(Some(archive)) = game.archive(name) else { continue };
        let mut models = 0;
        for slot in 0..archive.len() {
            let Some(cache) = Cache::of(&name.clone().entry(slot)) else { continue };
            let size = archive.parts(slot).first().map_or(0, |entry| entry.size());
            sizes.raise(cache, size);
            models += if cache == Cache::Model { size } else { 0 };
        }
        sizes.raise(Cache::AllModels, models);
    }
    let mut content = sizes.to_bytes();
    content.extend(stored.get(content.len()..).unwrap_or_default());
    (content != stored).then_some((CacheSizes::ENTRY, content))
}
