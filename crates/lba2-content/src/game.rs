//! A game: archives that are opened when first needed.

mod footprint;
mod members;
mod packing;
mod records;
mod stand_ins;

use std::io::{Seek, SeekFrom};
use std::sync::Arc;

use bytes::Bytes;
use lba2_formats::{ArchiveName, Entries, EntryError, EntryId};
use lba2_hqr::{Archive, Entry};

pub(crate) use self::footprint::Footprint;
use self::footprint::{Read, Trace};
use self::members::{Member, Members, ToPack};
pub(crate) use self::stand_ins::{StandIns, hash};
use crate::files::Extent;
use crate::record::RecordId;
use crate::workers::InTurn;
use crate::{Cache, Files, MemoryFiles, Stream, Workers};

/// The archives of a game, which may be partial. Cloning is cheap.
#[derive(Clone)]
pub struct Game {
    files: Arc<dyn Files>,
    archives: Members,
    pub(crate) stand_ins: Arc<StandIns>,
    pub(crate) workers: Arc<dyn Workers>,
    pub(crate) cache: Option<Arc<dyn Cache>>,
    trace: Option<Arc<Trace>>,
}

/// A file of a game that cannot be read, or content that an archive cannot hold.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{place}: {cause}")]
#[non_exhaustive]
pub struct GameError {
    /// The file, and the entry if it is about one.
    pub place: String,
    /// What is wrong there.
    pub cause: String,
}

impl GameError {
    pub(crate) fn new(place: impl ToString, cause: impl ToString) -> Self {
        Self { place: place.to_string(), cause: cause.to_string() }
    }
}

impl From<EntryError> for GameError {
    fn from(error: EntryError) -> Self {
        Self::new(error.entry, error.cause)
    }
}

impl Default for Game {
    /// The game with no archives: the base of a project that has none.
    fn default() -> Self {
        Self::new(Arc::new(MemoryFiles::default()), [])
    }
}

impl Game {
    /// The game whose archives are at these paths of `files`.
    pub fn new(
        files: Arc<dyn Files>,
        archives: impl IntoIterator<Item = (ArchiveName, String)>,
    ) -> Self {
        let (archives, (stand_ins, cache, trace)) = (Members::at(archives), Default::default());
        Self { files, archives, stand_ins, workers: Arc::new(InTurn), cache, trace }
    }

    /// Has `workers` do the long jobs on this game, and on the projects that lie over it.
    #[must_use]
    pub fn with_workers(self, workers: Arc<dyn Workers>) -> Self {
        Self { workers, ..self }
    }

    /// The archives that are present.
    pub fn archive_names(&self) -> impl Iterator<Item = &ArchiveName> {
        self.archives.keys()
    }

    /// Where an archive is, or would be put, in the game's folder.
    pub fn path(&self, name: &ArchiveName) -> String {
        if let Some(member) = self.archives.get(name) {
            return member.path.clone();
        }
        // A new archive joins the others, in their letter case.
        let sibling = self.archives.iter().find(|(name, _)| !name.as_str().contains('/'));
        let Some((sibling, member)) = sibling else { return name.as_str().to_uppercase() };
        let (folder, file) = member.path.split_at(member.path.len() - sibling.as_str().len());
        let lower = file == sibling.as_str();
        folder.to_owned() + &if lower { name.to_string() } else { name.as_str().to_uppercase() }
    }

    /// The file that an archive came from, with stand-ins for videos.
    fn file(&self, name: &ArchiveName) -> Result<Bytes, GameError> {
        let path = self.path(name);
        let file = if *name == ArchiveName::VIDEO {
            self.extent(name).and_then(|file| self.shrink(&file))
        } else {
            self.files.read(&path)
        };
        file.map_err(|cause| GameError::new(path, cause))
    }

    pub(crate) fn open(&self, name: &ArchiveName) -> std::io::Result<Box<dyn Stream>> {
        self.files.open(&self.path(name))
    }

    pub(crate) fn extent(&self, name: &ArchiveName) -> std::io::Result<Extent> {
        Extent::open(&*self.files, &self.path(name))
    }

    /// The size of the file that an archive came from, if there is one and it can be opened.
    pub(crate) fn size(&self, name: &ArchiveName) -> Option<u64> {
        self.archives.get(name)?;
        self.open(name).and_then(|mut file| file.seek(SeekFrom::End(0))).ok()
    }

    /// The same game, less the archives that cannot be read.
    pub(crate) fn without_unreadable(&self) -> Self {
        let mut game = self.clone();
        game.archives.edit().retain(|name, _| self.archive(name).is_ok());
        game
    }

    pub(crate) fn archive(&self, name: &ArchiveName) -> Result<Option<&Archive>, GameError> {
        self.reading(name, Read::Whole)
    }

    /// An archive, for a caller that will look at no more of it than `read`.
    fn reading(&self, name: &ArchiveName, read: Read) -> Result<Option<&Archive>, GameError> {
        self.note(name, read);
        self.opened(name)
    }

    fn opened(&self, name: &ArchiveName) -> Result<Option<&Archive>, GameError> {
        let Some(member) = self.archives.get(name) else { return Ok(None) };
        let parse = || {
            Archive::parse(self.file(name)?).map_err(|cause| GameError::new(&member.path, cause))
        };
        member.archive.get_or_init(parse).as_ref().map(Some).map_err(Clone::clone)
    }

    /// The entry of a slot and the hidden ones after it.
    pub(crate) fn parts(&self, entry: &EntryId) -> Result<&[Entry], GameError> {
        let archive = self.reading(&entry.archive, Read::Slot(entry.slot))?;
        Ok(archive.map_or(&[], |archive| archive.parts(entry.slot)))
    }

    /// Puts `archive` in place of the one of that name. `to_pack` lists its new entries.
    pub(crate) fn replace(&mut self, name: &ArchiveName, archive: Archive, mut to_pack: ToPack) {
        let earlier = self.archives.get(name).and_then(|member| member.to_pack.as_ref());
        to_pack.extend(earlier.into_iter().flatten());
        self.install(name, archive, to_pack);
    }

    fn install(&mut self, name: &ArchiveName, archive: Archive, to_pack: ToPack) {
        let (path, archive) = (self.path(name), Ok(archive).into());
        let member = Member { path, archive, to_pack: Some(to_pack), ..Member::default() };
        self.archives.edit().insert(name.clone(), Arc::new(member));
    }

    /// Puts `count` blank slots before `slot` of an archive.
    pub(crate) fn insert_slots(
        &mut self,
        name: &ArchiveName,
        slot: usize,
        count: usize,
    ) -> Result<(), GameError> {
        let mut archive = self.archive(name)?.cloned().unwrap_or_default();
        archive.insert(slot, count);
        let waiting = self.archives.get(name).and_then(|member| member.to_pack.clone());
        let moved = waiting.into_iter().flatten().map(|((old, part), method)| {
            ((if old < slot { old } else { old + count }, part), method)
        });
        self.install(name, archive, moved.collect());
        Ok(())
    }
}

impl Entries for Game {
    fn slot_count(&self, archive: &ArchiveName) -> usize {
        self.reading(archive, Read::Length).ok().flatten().map_or(0, Archive::len)
    }

    fn read(&self, entry: &EntryId) -> Result<Option<Bytes>, EntryError> {
        let content = self.loaded(&RecordId::entry(entry.clone()));
        let content = content.map_err(|error| EntryError::new(entry, error.cause))?;
        Ok(content.filter(|content| !content.is_empty()))
    }
}
