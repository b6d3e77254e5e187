//! A game: archives that are opened when first needed.

mod records;
mod stand_ins;

use std::collections::BTreeMap;
use std::io::{Seek, SeekFrom};
use std::sync::{Arc, OnceLock};

use bytes::Bytes;
use lba2_formats::{ArchiveName, Entries, EntryError, EntryId};
use lba2_hqr::{Archive, Entry, Method, Rules};

use self::records::Items;
pub(crate) use self::stand_ins::{StandIns, hash};
use crate::files::Extent;
use crate::record::RecordId;
use crate::table::Table;
use crate::workers::InTurn;
use crate::{File, Files, MemoryFiles, Stream, Workers};

/// The archives of a game, which may be partial. Cloning is cheap.
#[derive(Clone)]
pub struct Game {
    files: Arc<dyn Files>,
    archives: BTreeMap<ArchiveName, Arc<Member>>,
    pub(crate) stand_ins: Arc<StandIns>,
    pub(crate) workers: Arc<dyn Workers>,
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

/// How to pack each of an archive's new entries, by slot and part.
type ToPack = BTreeMap<(usize, usize), Method>;

/// One archive of a game.
#[derive(Default)]
struct Member {
    path: String,
    archive: OnceLock<Result<Archive, GameError>>,
    /// Entries that changed. They stay stored until the archive is written,
    /// since checking and running a project need no packing.
    to_pack: Option<ToPack>,
    tables: OnceLock<BTreeMap<Table, Result<Items, GameError>>>,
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
        let member = |(name, path)| (name, Arc::new(Member { path, ..Member::default() }));
        let archives = archives.into_iter().map(member).collect();
        Self { files, archives, stand_ins: Arc::default(), workers: Arc::new(InTurn) }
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

    /// The archives that differ from the files they came from, packed and ready to write.
    pub fn changed_files(&self) -> Result<Vec<File>, GameError> {
        let changed = self.archives.iter().filter(|(_, member)| member.to_pack.is_some());
        changed.map(|(name, _)| self.pack(name)).collect()
    }

    /// The file that an archive came from, with stand-ins for videos.
    fn file(&self, name: &ArchiveName) -> Result<Bytes, GameError> {
        let path = self.path(name);
        let file = if *name == ArchiveName::VIDEO {
            self.open(name).and_then(|file| self.stand_ins.shrink(&Extent::of(file)?))
        } else {
            self.files.read(&path)
        };
        file.map_err(|cause| GameError::new(path, cause))
    }

    pub(crate) fn open(&self, name: &ArchiveName) -> std::io::Result<Box<dyn Stream>> {
        self.files.open(&self.path(name))
    }

    /// The size of the file that an archive came from, if there is one and it can be opened.
    pub(crate) fn size(&self, name: &ArchiveName) -> Option<u64> {
        self.archives.get(name)?;
        self.open(name).and_then(|mut file| file.seek(SeekFrom::End(0))).ok()
    }

    /// The same game, less the archives that cannot be read.
    pub(crate) fn without_unreadable(&self) -> Self {
        let mut game = self.clone();
        game.archives.retain(|name, _| self.archive(name).is_ok());
        game
    }

    pub(crate) fn archive(&self, name: &ArchiveName) -> Result<Option<&Archive>, GameError> {
        let Some(member) = self.archives.get(name) else { return Ok(None) };
        let parse = || {
            Archive::parse(self.file(name)?).map_err(|cause| GameError::new(&member.path, cause))
        };
        member.archive.get_or_init(parse).as_ref().map(Some).map_err(Clone::clone)
    }

    /// The entry of a slot and the hidden ones after it.
    pub(crate) fn parts(&self, entry: &EntryId) -> Result<&[Entry], GameError> {
        Ok(self.archive(&entry.archive)?.map_or(&[], |archive| archive.parts(entry.slot)))
    }

    /// Puts `archive` in place of the one of that name. `to_pack` lists its new entries.
    pub(crate) fn replace(&mut self, name: &ArchiveName, archive: Archive, mut to_pack: ToPack) {
        let earlier = self.archives.get(name).and_then(|member| member.to_pack.as_ref());
        to_pack.extend(earlier.into_iter().flatten());
        self.install(name, archive, to_pack);
    }

    fn install(&mut self, name: &ArchiveName, archive: Archive, to_pack: ToPack) {
        let member = Member {
            path: self.path(name),
            archive: Ok(archive).into(),
            to_pack: Some(to_pack),
            tables: OnceLock::new(),
        };
        self.archives.insert(name.clone(), Arc::new(member));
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

    /// The file of an archive as it now is.
    pub(crate) fn pack(&self, name: &ArchiveName) -> Result<File, GameError> {
        let mut archive = self.archive(name)?.cloned().unwrap_or_default();
        let member = self.archives.get(name);
        let waiting: Vec<_> = member.iter().flat_map(|m| m.to_pack.iter().flatten()).collect();
        let packed = self.each("Packing", &waiting, |&(&(slot, part), &method)| {
            let content = archive.parts(slot).get(part)?.content().ok()?;
            Entry::pack(content, method, Rules::for_slot(name.as_str(), slot, &archive)).ok()
        });
        for ((&(slot, part), _), packed) in waiting.into_iter().zip(packed) {
            // What is too large for its slot stays stored: whether it may be built is for the checks.
            let Some(packed) = packed else { continue };
            let mut parts = archive.parts(slot).to_vec();
            parts[part] = packed;
            archive.set(slot, parts);
        }
        let path = self.path(name);
        let file = archive.to_bytes().map_err(|cause| GameError::new(&path, cause))?;
        if *name != ArchiveName::VIDEO {
            return Ok(File::new(path, file));
        }
        let file = self.stand_ins.expand(file).map_err(|cause| GameError::new(&path, cause))?;
        Ok(File::streamed(&path, file))
    }
}

impl Entries for Game {
    fn slot_count(&self, archive: &ArchiveName) -> usize {
        self.archive(archive).ok().flatten().map_or(0, Archive::len)
    }

    fn read(&self, entry: &EntryId) -> Result<Option<Bytes>, EntryError> {
        let content = self.loaded(&RecordId::entry(entry.clone()));
        let content = content.map_err(|error| EntryError::new(entry, error.cause))?;
        Ok(content.filter(|content| !content.is_empty()))
    }
}
