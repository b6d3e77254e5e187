//! Disc images: ISO 9660 in plain or raw sectors, whatever the file is called.

mod track;

use std::collections::BTreeSet;
use std::fmt;
use std::io::{self, Read, Seek};
use std::path::{Path, PathBuf};

pub(crate) use self::track::Extent;
use self::track::{SECTOR, Track};
use crate::folder::Folder;
use crate::{Error, file};

const IMAGE_EXTENSIONS: &[&str] = &["iso", "bin", "gog", "img", "mdf"];
/// GOG's sheet is `LBA2.DAT`.
const SHEET_EXTENSIONS: &[&str] = &["cue", "dat"];
/// Where the volume descriptor holds the record of the root folder.
const ROOT_RECORD: usize = 156;
/// A retail disc has under 1,000 files, in folders three deep.
const MAX_FILES: usize = 100_000;
const MAX_DEPTH: usize = 16;

/// The files on a disc, by their paths.
pub(crate) type Listing = Vec<(String, Extent)>;

fn has_extension(path: &Path, extensions: &[&str]) -> bool {
    path.extension().is_some_and(|own| extensions.iter().any(|one| own.eq_ignore_ascii_case(one)))
}

/// Whether a file that lies among a game's own is worth trying as an image.
pub(crate) fn may_be_image(path: &str) -> bool {
    !path.contains('/') && has_extension(Path::new(path), IMAGE_EXTENSIONS)
}

/// The files in the image at `path`, or in the one that the cue sheet there names. `None` if it is
/// some other kind of file.
pub(crate) fn list(path: &Path) -> Result<Option<Listing>, Error> {
    let path = if has_extension(path, SHEET_EXTENSIONS) { &image_of_sheet(path)? } else { path };
    let Some((track, descriptor)) = Track::open(path).map_err(Error::io("read", path))? else {
        return Ok(None);
    };
    let mut walk = Walk { track, files: Listing::new(), seen: BTreeSet::new() };
    let root =
        Record::read(&descriptor[ROOT_RECORD..]).ok_or_else(|| damaged("it has no root folder"));
    root.and_then(|root| walk.folder("", &root)).map_err(Error::io("read", path))?;
    Ok(Some(walk.files))
}

/// The data track is in a sheet's first file. Rips are often renamed, so case and folders are ignored.
fn image_of_sheet(sheet: &Path) -> Result<PathBuf, Error> {
    let text = String::from_utf8_lossy(&file::read(sheet)?).replace('\u{feff}', "");
    let name = text.lines().find_map(|line| {
        let (command, rest) = line.trim().split_once(char::is_whitespace)?;
        let (name, _kind) = rest.rsplit_once(char::is_whitespace)?;
        let name = name.trim().trim_matches('"').rsplit(['/', '\\']).next();
        name.filter(|_| command.eq_ignore_ascii_case("file"))
    });
    let name = name.ok_or_else(|| Error::unfit(sheet, "not a cue sheet: it has no FILE line"))?;
    let folder = std::path::absolute(sheet).map_err(Error::io("read", sheet))?.with_file_name("");
    let is_meant = |entry: &walkdir::DirEntry| {
        entry.depth() == 1 && entry.file_name().eq_ignore_ascii_case(name)
    };
    let found = Folder::scan(&folder, is_meant)?.paths().first().map(|path| folder.join(path));
    found.ok_or_else(|| Error::unfit(sheet, format!("it names {name}, which is not beside it")))
}

fn damaged(cause: &str) -> io::Error {
    io::Error::other(format!("the disc image is damaged: {cause}"))
}

fn past_limit(limit: fmt::Arguments<'_>) -> io::Error {
    io::Error::other(format!("the disc image is past the limit of {limit}"))
}

struct Record {
    name: String,
    sector: u32,
    size: u32,
    is_folder: bool,
}

impl Record {
    fn read(bytes: &[u8]) -> Option<Self> {
        let word = |at: usize| Some(u32::from_le_bytes(*bytes.get(at..)?.first_chunk()?));
        let name = String::from_utf8_lossy(bytes.get(33..33 + usize::from(*bytes.get(32)?))?);
        let name = name.split(';').next()?.trim_end_matches('.').to_owned();
        let sector = word(2)?.checked_add(bytes[1].into())?;
        Some(Self { name, sector, size: word(10)?, is_folder: bytes[25] & 2 != 0 })
    }

    /// A folder's links to itself and its parent fail this, as would a name that leads elsewhere.
    fn is_plain(&self) -> bool {
        !self.name.starts_with('.') && file::is_portable(&self.name)
    }
}

struct Walk {
    track: Track,
    files: Listing,
    /// The sectors that have been read as folders, so that no loop is followed.
    seen: BTreeSet<u64>,
}

impl Walk {
    fn folder(&mut self, prefix: &str, folder: &Record) -> io::Result<()> {
        if prefix.matches('/').count() > MAX_DEPTH {
            return Err(past_limit(format_args!("folders {MAX_DEPTH} deep")));
        }
        let mut content = self.track.extent(folder.sector, folder.size).open()?;
        for index in 0..u64::from(folder.size).div_ceil(SECTOR) {
            if !self.seen.insert(u64::from(folder.sector) + index) {
                return Err(damaged("its folders overlap"));
            }
            let mut sector = Vec::new();
            content.seek(io::SeekFrom::Start(index * SECTOR))?;
            content.by_ref().take(SECTOR).read_to_end(&mut sector)?;
            let mut rest = &sector[..];
            // A record never crosses a sector's end; zeros fill the gap.
            while let Some(&length @ 1..) = rest.first() {
                let parts = rest.split_at_checked(length.into());
                let parts = parts.and_then(|(own, next)| Some((Record::read(own)?, next)));
                let (record, next) =
                    parts.ok_or_else(|| damaged("a folder's record is cut short"))?;
                rest = next;
                let path = format!("{prefix}{}", record.name);
                match (record.is_plain(), record.is_folder) {
                    (false, _) => {}
                    (_, true) => self.folder(&(path + "/"), &record)?,
                    _ if self.files.len() == MAX_FILES => {
                        return Err(past_limit(format_args!("{MAX_FILES} files")));
                    }
                    _ => self.files.push((path, self.track.extent(record.sector, record.size))),
                }
            }
        }
        Ok(())
    }
}
