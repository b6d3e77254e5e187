//! The bytes of a mod file, as `docs/mods.md` lays them out.
//!
//! The order of the fields and variants of the stored types is the format.

use std::collections::{BTreeMap, BTreeSet};
use std::io::{self, Read, Write};

use flate2::Compression;
use flate2::bufread::DeflateDecoder;
use flate2::write::DeflateEncoder;
use lba2_formats::ArchiveName;
use serde::{Deserialize, Serialize};

use super::{Hash, Mod, Patch, hash, printable};
use crate::record::RecordId;
use crate::table::Table;

const MAGIC: &[u8; 8] = b"LBA2MOD\0";
/// The version that this release writes, and the newest that it reads.
const FORMAT: u32 = 1;

/// Bounds the unpacked body, and also the sum of the records that it makes.
const MAX_SIZE: usize = 1 << 30;
const MAX_RECORDS: u64 = 500_000;
/// A retail game has fewer than 100.
const MAX_ARCHIVES: usize = 256;

/// Why bytes cannot be read as a mod, or a mod cannot be written.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ModError {
    /// It is some other kind of file.
    #[error("this is not a mod; `lba2kit mod pack` makes one from a project")]
    NotAMod,
    /// A later release wrote it.
    #[error("this mod has format version {0}, and this lba2kit reads {FORMAT}; get a newer one")]
    NewerFormat(u32),
    /// It holds a kind of record that a later release added.
    #[error("this mod changes a `{0}`, which this lba2kit does not know; get a newer one")]
    UnknownTable(String),
    /// It is not as it was written.
    #[error("the mod is damaged: {0}")]
    Damaged(&'static str),
    /// It names a file that is no archive of a game.
    #[error("the mod names `{0}`, a path outside the game's archives")]
    ForeignPath(String),
    /// It is past a limit.
    #[error("the mod is past the limit of {0}")]
    TooLarge(String),
}

#[derive(Serialize, Deserialize)]
struct Header<'a> {
    name: Option<&'a str>,
    author: Option<&'a str>,
    version: Option<&'a str>,
    patches: u64,
    allowances: u64,
}

#[derive(Serialize, Deserialize)]
enum StoredRecord<'a> {
    Entry { archive: &'a str, slot: u64, part: u64 },
    Item { table: String, index: u64 },
}

#[derive(Serialize, Deserialize)]
struct StoredPatch<'a> {
    #[serde(borrow)]
    record: StoredRecord<'a>,
    before: Option<Hash>,
    after: Option<Hash>,
    size: u64,
    delta: &'a [u8],
}

impl Mod {
    /// The mod's file. The same mod always gives the same bytes.
    pub fn to_bytes(&self) -> Result<Vec<u8>, ModError> {
        let header = Header {
            name: self.name.as_deref(),
            author: self.author.as_deref(),
            version: self.version.as_deref(),
            patches: self.patches.len() as u64,
            allowances: self.allowed.len() as u64,
        };
        let mut body = Vec::new();
        append(&mut body, &header);
        for (record, &Patch { before, after, size, ref delta }) in &self.patches {
            append(&mut body, &StoredPatch { record: record.into(), before, after, size, delta });
        }
        for (rule, record) in &self.allowed {
            append(&mut body, &(rule, StoredRecord::from(record)));
        }
        // What could not be read back is never written.
        Self::from_body(&body)?;
        Ok(seal(&body))
    }

    /// Reads a mod's file.
    pub fn from_bytes(file: &[u8]) -> Result<Self, ModError> {
        Self::from_body(&unseal(file)?)
    }

    fn from_body(mut body: &[u8]) -> Result<Self, ModError> {
        let header: Header = take(&mut body)?;
        if body.len() > MAX_SIZE {
            return Err(too_many_bytes());
        }
        if header.patches.max(header.allowances) > MAX_RECORDS {
            return Err(ModError::TooLarge(format!("{MAX_RECORDS} records")));
        }
        let mut patches = BTreeMap::new();
        for _ in 0..header.patches {
            let StoredPatch { record, before, after, size, delta } = take(&mut body)?;
            let patch = Patch { before, after, size, delta: delta.into() };
            if patches.insert(record.try_into()?, patch).is_some() {
                return Err(ModError::Damaged("it holds a record twice"));
            }
        }
        let mut allowed = BTreeSet::new();
        for _ in 0..header.allowances {
            let (rule, record): (&str, StoredRecord) = take(&mut body)?;
            allowed.insert((printable(rule), record.try_into()?));
        }
        if !body.is_empty() {
            return Err(ModError::Damaged("bytes follow its last record"));
        }
        check_result_size(&patches)?;
        let [name, author, version] =
            [header.name, header.author, header.version].map(|text| text.map(printable));
        Ok(Self { name, author, version, patches, allowed })
    }
}

/// A few bytes can ask for a large record or a new archive, so both are counted before any is made.
fn check_result_size(patches: &BTreeMap<RecordId, Patch>) -> Result<(), ModError> {
    if patches.values().map(|patch| patch.size).fold(0, u64::saturating_add) > MAX_SIZE as u64 {
        return Err(too_many_bytes());
    }
    let archives: BTreeSet<_> = patches.keys().map(|record| record.archive()).collect();
    if archives.len() > MAX_ARCHIVES {
        return Err(ModError::TooLarge(format!("{MAX_ARCHIVES} archives")));
    }
    Ok(())
}

fn too_many_bytes() -> ModError {
    ModError::TooLarge(format!("{} MiB, unpacked", MAX_SIZE >> 20))
}

pub(super) fn seal(body: &[u8]) -> Vec<u8> {
    let header = [&MAGIC[..], &FORMAT.to_le_bytes()].concat();
    let mut packer = DeflateEncoder::new(header, Compression::best());
    let mut file = packer.write_all(body).and(packer.finish()).expect("a vector grows");
    file.extend(hash(&file));
    file
}

pub(super) fn unseal(file: &[u8]) -> Result<Vec<u8>, ModError> {
    let cut_short = || ModError::Damaged("it is cut short");
    let rest = file.strip_prefix(MAGIC).ok_or(ModError::NotAMod)?;
    let (format, rest) = rest.split_first_chunk().ok_or_else(cut_short)?;
    // The version comes first: a newer file may keep its checksum elsewhere.
    match u32::from_le_bytes(*format) {
        0 => return Err(ModError::Damaged("there is no format version 0")),
        FORMAT => {}
        newer => return Err(ModError::NewerFormat(newer)),
    }
    let (packed, checksum): (_, &Hash) = rest.split_last_chunk().ok_or_else(cut_short)?;
    if hash(&file[..file.len() - checksum.len()]) != *checksum {
        return Err(ModError::Damaged("its checksum does not match; get a fresh copy"));
    }
    // It is measured first, so that refusing a small file does not take a gigabyte of memory.
    let unpacker = || DeflateDecoder::new(packed).take(MAX_SIZE as u64 + 1);
    let unpackable = |_| ModError::Damaged("its body cannot be unpacked");
    let size = io::copy(&mut unpacker(), &mut io::sink()).map_err(unpackable)? as usize;
    if size > MAX_SIZE {
        return Err(too_many_bytes());
    }
    let mut body = Vec::with_capacity(size);
    unpacker().read_to_end(&mut body).map_err(unpackable)?;
    Ok(body)
}

pub(super) fn append(bytes: &mut Vec<u8>, value: &impl Serialize) {
    *bytes = postcard::to_extend(value, std::mem::take(bytes))
        .expect("the stored types are plain data, and a vector grows");
}

fn take<'a, T: Deserialize<'a>>(bytes: &mut &'a [u8]) -> Result<T, ModError> {
    let (value, rest) =
        postcard::take_from_bytes(bytes).map_err(|_| ModError::Damaged("its body is malformed"))?;
    *bytes = rest;
    Ok(value)
}

impl<'a> From<&'a RecordId> for StoredRecord<'a> {
    fn from(record: &'a RecordId) -> Self {
        match record {
            RecordId::Entry { entry, part } => Self::Entry {
                archive: entry.archive.as_str(),
                slot: entry.slot as u64,
                part: *part as u64,
            },
            RecordId::Item { table, index } => {
                Self::Item { table: table.to_string(), index: *index as u64 }
            }
        }
    }
}

impl TryFrom<StoredRecord<'_>> for RecordId {
    type Error = ModError;

    fn try_from(stored: StoredRecord<'_>) -> Result<Self, ModError> {
        let number = |number: u64| {
            let number = usize::try_from(number).ok().filter(|&n| n <= Self::MAX_NUMBER);
            number.ok_or_else(|| ModError::TooLarge(format!("{} for a slot", Self::MAX_NUMBER)))
        };
        Ok(match stored {
            StoredRecord::Entry { archive, slot, part } => {
                let name = ArchiveName::parse(archive)
                    .ok_or_else(|| ModError::ForeignPath(printable(archive)))?;
                Self::Entry { entry: name.entry(number(slot)?), part: number(part)? }
            }
            StoredRecord::Item { table: noun, index } => {
                let table = Table::named(&noun);
                let table = table.ok_or_else(|| ModError::UnknownTable(printable(&noun)))?;
                Self::Item { table, index: number(index)? }
            }
        })
    }
}
