//! Every asset of a game, in runs that are checked and cached together.

use foldhash::HashSet;
use lba2_formats::{ArchiveName, Namespace};
use serde::{Deserialize, Serialize};

use crate::Game;
use crate::kinds::{self, Kind};
use crate::record::RecordId;

const MOST_ASSETS: usize = 32;

/// Neighbouring assets of one kind. There is at least one.
#[derive(Hash, Serialize, Deserialize)]
pub(crate) struct Batch(Vec<RecordId>);

impl Batch {
    /// The assets of the archives that can be opened. None is unpacked.
    pub(crate) fn all(game: &Game) -> Vec<Self> {
        let names = Vec::from_iter(game.archive_names());
        let found = game.workers.each("Listing", &names, |name| {
            game.cached(("assets", name), |game| Self::of(game, name))
        });
        let mut batches = Vec::from_iter(found.into_iter().flatten());
        // An asset may have records in two archives, as a sprite has its box.
        let mut seen = HashSet::default();
        batches.iter_mut().for_each(|batch| batch.0.retain(|id| seen.insert(id.clone())));
        batches.retain(|batch| !batch.0.is_empty());
        batches
    }

    fn of(game: &Game, name: &ArchiveName) -> Vec<Self> {
        let records = game.records_in(name).unwrap_or_default();
        let mut assets = Vec::from_iter(records.iter().filter_map(kinds::owner));
        assets.dedup_by(|(_, a), (_, b)| a == b);
        let runs = assets.chunk_by(|(a, _), (b, _)| a.layout().plural == b.layout().plural);
        let batches = runs.flat_map(|run| {
            // One of these takes as long as a batch of anything else.
            let is_large =
                matches!(run[0].0.layout().namespace, Some(Namespace::Scene | Namespace::Room));
            run.chunks(if is_large { 1 } else { MOST_ASSETS })
        });
        batches.map(|batch| Self(batch.iter().map(|(_, id)| id.clone()).collect())).collect()
    }

    pub(crate) fn assets(&self) -> &[RecordId] {
        &self.0
    }

    pub(crate) fn kind(&self) -> &'static dyn Kind {
        kinds::owner(&self.0[0]).expect("an asset owns its first record").0
    }
}
