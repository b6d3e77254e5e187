//! What a job has read of a game, and whether that is still as it was.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};

use lba2_formats::ArchiveName;
use lba2_hqr::{Archive, Kind};
use serde::{Deserialize, Serialize};

use crate::cache::wire;
use crate::{Game, Key};

/// How much of an archive was looked at.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub(super) enum Read {
    /// Whether it opens, and how many slots it has.
    Length,
    Slot(usize),
    Whole,
}

#[derive(Clone, Default, Hash, Serialize, Deserialize)]
pub(crate) struct Footprint(Vec<Reads>);

#[derive(Clone, Hash, Serialize, Deserialize)]
struct Reads(#[serde(with = "wire")] ArchiveName, Vec<Read>);

/// The reads of a job that is under way.
#[derive(Default)]
pub(super) struct Trace(Mutex<BTreeMap<ArchiveName, BTreeSet<Read>>>);

impl Trace {
    fn lock(&self) -> MutexGuard<'_, BTreeMap<ArchiveName, BTreeSet<Read>>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// The keys of an archive's content, made when first needed.
#[derive(Default)]
pub(super) struct Keys {
    slots: OnceLock<Vec<Key>>,
    whole: OnceLock<Key>,
    bulk_stamp: OnceLock<Option<Key>>,
}

impl Keys {
    fn of(&self, archive: &Archive, read: Read) -> Option<Key> {
        let slots = || (0..archive.len()).map(|slot| Key::of(archive.parts(slot))).collect();
        match read {
            Read::Length => None,
            Read::Slot(slot) => self.slots.get_or_init(slots).get(slot).copied(),
            Read::Whole => Some(*self.whole.get_or_init(|| Key::of(archive))),
        }
    }
}

impl Game {
    pub(super) fn note(&self, name: &ArchiveName, read: Read) {
        let Some(mut reads) = self.trace.as_deref().map(Trace::lock) else { return };
        match reads.get_mut(name) {
            Some(of_archive) if of_archive.contains(&Read::Whole) => {}
            Some(of_archive) if read != Read::Whole => _ = of_archive.insert(read),
            _ => _ = reads.insert(name.clone(), [read].into()),
        }
    }

    /// Does `job` on a copy of this game that notes what is read.
    pub(crate) fn with_footprint<T>(&self, job: impl FnOnce(&Self) -> T) -> (T, Footprint) {
        let game = Self { trace: Some(Arc::default()), ..self.clone() };
        (job(&game), game.footprint())
    }

    pub(super) fn untraced(&self) -> Self {
        Self { trace: None, ..self.clone() }
    }

    /// What has been read of such a copy so far.
    pub(crate) fn footprint(&self) -> Footprint {
        let reads = self.trace.as_deref().map(Trace::lock);
        let reads = reads.iter().flat_map(|reads| reads.iter());
        Footprint(
            reads.map(|(name, all)| Reads(name.clone(), all.iter().copied().collect())).collect(),
        )
    }

    /// Counts another job's reads as this one's, which takes over its result.
    pub(crate) fn retrace(&self, footprint: &Footprint) {
        for Reads(name, reads) in &footprint.0 {
            reads.iter().for_each(|&read| self.note(name, read));
        }
    }

    /// A key that is the same for two games only if they answer those reads alike.
    pub(crate) fn state(&self, footprint: &Footprint) -> Key {
        let archives = footprint.0.iter().map(|Reads(name, reads)| self.state_of(name, reads));
        Key::of((self.archives.paths(), footprint, Vec::from_iter(archives)))
    }

    pub(super) fn state_of(&self, name: &ArchiveName, reads: &[Read]) -> Option<Key> {
        let member = self.archives.get(name)?;
        // These are most of a game's bytes and quick to check, so it pays to leave them unread.
        let bulk_stamp = || {
            let is_bulk = Kind::of(name.as_str()) == Kind::Voices || *name == ArchiveName::VIDEO;
            (is_bulk && member.to_pack.is_none()).then(|| self.files.stamp(&member.path))?
        };
        if let Some(stamp) = *member.keys.bulk_stamp.get_or_init(bulk_stamp) {
            return Some(stamp);
        }
        Some(Key::of(self.opened(name).map_err(|error| error.cause).map(|archive| {
            let keys = reads.iter().map(|&read| member.keys.of(archive?, read));
            let length = reads.first().filter(|&&read| read == Read::Length).and(archive);
            (length.map(Archive::len), Vec::from_iter(keys))
        })))
    }

    /// A key that changes with any of the game. With no cache to look in, it is not worth the reading.
    pub(crate) fn whole_state(&self) -> Key {
        if self.cache.is_none() {
            return Key::unique();
        }
        let names = Vec::from_iter(self.archive_names());
        let states =
            self.workers.each("Reading", &names, |name| self.state_of(name, &[Read::Whole]));
        Key::of((self.archives.paths(), states))
    }
}
