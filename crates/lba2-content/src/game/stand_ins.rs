//! Videos are too large to hold, so a game holds a small stand-in for each.
//!
//! A stand-in is a video's first bytes, its size and its hash. Equal videos have equal stand-ins,
//! so whatever compares or moves records works on them unchanged. Content that is shorter than a
//! stand-in is its own.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::io::{self, BufReader, Read};
use std::sync::{Mutex, MutexGuard, PoisonError};

use bytes::Bytes;
use lba2_formats::ArchiveName;
use lba2_formats::video::Header;
use lba2_hqr::{MAX_SIZE, Method};
use sha2::{Digest, Sha256};

use crate::files::{Extent, Splice};
use crate::record::RecordId;
use crate::{File, Game, GameError};

const SIZE: u64 = (Header::SIZE + size_of::<u64>() + size_of::<Hash>()) as u64;
const ENTRY_HEADER: u64 = 10;

type Hash = [u8; 32];

/// Where the content of each stand-in is.
#[derive(Default)]
pub(crate) struct StandIns(Mutex<HashMap<Bytes, Extent>>);

impl StandIns {
    pub(crate) fn are_for(record: &RecordId) -> bool {
        record.slot_in(&ArchiveName::VIDEO).is_some()
    }

    /// The size of what `stand_in` stands for, and bytes that tell that from any other content.
    pub(crate) fn summary(stand_in: &[u8]) -> (u64, Hash) {
        let tail = stand_in.get(Header::SIZE..).and_then(<[u8]>::split_first_chunk);
        let known = tail.and_then(|(size, hash)| Some((*size, hash.try_into().ok()?)));
        known.map_or_else(
            || (stand_in.len() as u64, Sha256::digest(stand_in).into()),
            |(size, hash)| (u64::from_le_bytes(size), hash),
        )
    }

    pub(super) fn find(&self, stand_in: &[u8]) -> Option<Extent> {
        if stand_in.len() as u64 == SIZE { self.lock().get(stand_in).cloned() } else { None }
    }

    /// The inverse of [`Game::shrink`].
    pub(super) fn expand(&self, file: Bytes) -> io::Result<Splice> {
        swap_entries(&file.into(), |content| {
            Ok(self.find(&content.slice(0..SIZE + 1).to_bytes()?).unwrap_or(content))
        })
    }

    fn lock(&self) -> MutexGuard<'_, HashMap<Bytes, Extent>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Game {
    pub(crate) fn stand_in(&self, content: Extent) -> io::Result<Bytes> {
        if within_limit(content.len())? < SIZE {
            return content.to_bytes();
        }
        let head = content.slice(0..Header::SIZE as u64).to_bytes()?;
        let hash = self.hash_of(content.clone())?;
        let stand_in = Bytes::from([&head[..], &content.len().to_le_bytes(), &hash].concat());
        self.stand_ins.lock().entry(stand_in.clone()).or_insert(content);
        Ok(stand_in)
    }

    /// The archive `file` with stand-ins for its stored entries.
    pub(super) fn shrink(&self, file: &Extent) -> io::Result<Bytes> {
        within_limit(file.len())?;
        swap_entries(file, |content| Ok(self.stand_in(content)?.into()))?.to_bytes()
    }

    /// As [`hash`], without reading a file that the cache knows.
    pub(crate) fn hash_of(&self, content: Extent) -> io::Result<Hash> {
        let key = content.key();
        if let Some(known) = key.and_then(|key| self.get(key)) {
            return Ok(known);
        }
        hash(content).inspect(|hash| key.into_iter().for_each(|key| self.put(key, hash)))
    }

    /// A record's real `content` as games hold it.
    pub(crate) fn hold(&self, record: &RecordId, content: Bytes) -> Result<Bytes, GameError> {
        if !StandIns::are_for(record) {
            return Ok(content);
        }
        self.stand_in(content.into()).map_err(|e| GameError::new(self.describe(record), e))
    }

    /// The inverse of [`Self::hold`], which reads a video into memory.
    pub(crate) fn load(&self, record: &RecordId, held: Bytes) -> Result<Bytes, GameError> {
        let content = self.source_file(record, "", held).to_bytes();
        content.map_err(|cause| GameError::new(self.describe(record), cause))
    }

    /// The real content of a record, in memory.
    pub(crate) fn loaded(&self, record: &RecordId) -> Result<Option<Bytes>, GameError> {
        self.record(record)?.map(|held| self.load(record, held)).transpose()
    }

    /// A file of `record`'s source, in which a stand-in gives way to its video.
    pub(crate) fn source_file(&self, record: &RecordId, path: &str, held: Bytes) -> File {
        match StandIns::are_for(record).then(|| self.stand_ins.find(&held)).flatten() {
            Some(video) => File::streamed(path, Splice::from_iter([video])),
            None => File::new(path, held),
        }
    }
}

pub(crate) fn hash(content: impl Read) -> io::Result<Hash> {
    let mut hasher = Sha256::new();
    io::copy(&mut BufReader::with_capacity(1 << 16, content), &mut hasher)?;
    Ok(hasher.finalize().into())
}

fn within_limit(size: u64) -> io::Result<u64> {
    let too_large = || io::Error::other(lba2_hqr::Error::TooLarge(size));
    if size <= MAX_SIZE as u64 { Ok(size) } else { Err(too_large()) }
}

/// An archive with other content in its stored entries, and every other byte kept.
///
/// One that is cut short, or whose entries overlap, stays as it is.
fn swap_entries(file: &Extent, swap: impl Fn(Extent) -> io::Result<Extent>) -> io::Result<Splice> {
    let unchanged = || Ok(Splice::from_iter([file.clone()]));
    let Some(table) = table(file) else { return unchanged() };
    let starts = Vec::from_iter(BTreeSet::from_iter(&table).into_iter().filter(|&&at| at != 0));
    let mut end = 4 * table.len() as u64;
    let (mut moved, mut pieces) = (BTreeMap::from([(0, 0), (end, end)]), Vec::new());
    for (&&start, &&next) in starts.iter().zip(&starts[1..]) {
        let region = file.slice(start..next);
        let header = region.slice(0..ENTRY_HEADER).to_bytes()?;
        let (&[size, stored_size], &[low, high]) = header.as_chunks() else { return unchanged() };
        let is_stored = u16::from_le_bytes([low, high]) == Method::Stored as u16;
        let length = u32::from_le_bytes(if is_stored { size } else { stored_size });
        let content_end = ENTRY_HEADER + u64::from(length);
        if content_end > region.len() {
            return unchanged();
        }
        if is_stored && size == stored_size {
            let content = swap(region.slice(ENTRY_HEADER..content_end))?;
            let (size, rest) = (content.len() as u32, region.slice(content_end..u64::MAX));
            let header = [&size.to_le_bytes()[..], &size.to_le_bytes(), &[low, high]].concat();
            end += ENTRY_HEADER + content.len() + rest.len();
            pieces.extend([Bytes::from(header).into(), content, rest]);
        } else {
            end += region.len();
            pieces.push(region);
        }
        moved.insert(next, within_limit(end)?);
    }
    let table: Bytes = table.iter().flat_map(|at| (moved[at] as u32).to_le_bytes()).collect();
    Ok([table.into()].into_iter().chain(pieces).collect())
}

/// An archive's offsets, if the lowest is the table's end, and the last and highest the file's.
fn table(file: &Extent) -> Option<Vec<u64>> {
    let (mut reader, mut table, mut end) = (BufReader::new(file.clone()), Vec::new(), u64::MAX);
    while 4 * (table.len() as u64) < end && table.len() <= RecordId::MAX_NUMBER + 1 {
        let mut word = [0; 4];
        reader.read_exact(&mut word).ok()?;
        let offset = u32::from_le_bytes(word).into();
        end = if offset == 0 { end } else { end.min(offset) };
        table.push(offset);
    }
    let ends_well = [table.last(), table.iter().max()] == [Some(&file.len()); 2];
    (ends_well && end == 4 * table.len() as u64).then_some(table)
}

#[cfg(test)]
mod tests {
    use lba2_hqr::{Archive, Entry, Rules};

    use super::*;

    fn archive() -> Bytes {
        let entry = |byte, method| Entry::pack(vec![byte; 999].into(), method, Rules::default());
        let [a, b, hidden] = [1, 2, 3].map(|byte| entry(byte, Method::Stored).unwrap());
        let mut archive = Archive::default();
        archive.set(0, vec![a, hidden]);
        archive.set(2, vec![entry(4, Method::Lzss).unwrap()]);
        archive.set(3, vec![b]);
        archive.to_bytes().unwrap()
    }

    #[test]
    fn only_stored_first_parts_shrink() {
        let small = Game::default().shrink(&archive().into()).unwrap();
        let small = Archive::parse(small).unwrap();
        let sizes = (0..4).flat_map(|slot| small.parts(slot)).map(|entry| entry.size() as u64);
        assert_eq!(Vec::from_iter(sizes), [SIZE, 999, 999, SIZE]);
    }

    #[test]
    fn any_archive_expands_to_what_it_was() {
        let sound = archive();
        let cut = (0..40).chain([1500, sound.len()]).map(|length| sound[..length].to_vec());
        let damaged = (0..30).flat_map(|at| [0, 1, 20, 255].map(|byte| (at, byte)));
        let damaged = damaged.map(|(at, byte)| [&sound[..at], &[byte], &sound[at + 1..]].concat());
        for file in cut.chain(damaged).map(Bytes::from) {
            let game = Game::default();
            let small = game.shrink(&file.clone().into()).unwrap();
            assert_eq!(game.stand_ins.expand(small).unwrap().to_bytes().unwrap(), file);
        }
    }
}
