//! Reading and writing single files, within limits and all or nothing.

use std::fs::{self, File};
use std::io::{self, BufReader, Read, Write};
use std::path::Path;

use lba2_formats::ArchiveName;
use lba2_formats::save::Save;

use crate::Error;
use crate::batch::Batch;

/// The largest binary file that is read whole. The largest retail archive has 234 MB.
pub(crate) const MAX_BINARY_SIZE: u64 = 1 << 30;
/// The largest text file that is read.
pub const MAX_TEXT_SIZE: u64 = 16 << 20;
/// The largest saved game that is read. It is several times what its lists can hold.
const MAX_SAVE_SIZE: u64 = 4 << 20;

/// Reads a binary file.
pub fn read(path: &Path) -> Result<Vec<u8>, Error> {
    read_up_to(path, MAX_BINARY_SIZE)
}

/// Reads a UTF-8 file, without its byte order mark.
pub fn read_text(path: &Path) -> Result<String, Error> {
    let bytes = read_up_to(path, MAX_TEXT_SIZE)?;
    lba2_lang::decode(&bytes).map(String::from).map_err(|cause| Error::unfit(path, cause))
}

/// Reads a saved game.
pub fn read_save(path: &Path) -> Result<Save, Error> {
    let bytes = read_up_to(path, MAX_SAVE_SIZE)?;
    if bytes.is_empty() {
        return Err(Error::unfit(path, "the file is empty"));
    }
    Save::read(&bytes)
        .map_err(|cause| Error::unfit(path, format!("not a save game, or cut short: {cause}")))
}

/// Reads a file of at most `limit` bytes, a whole number of MiB. A larger one is refused unread.
pub fn read_up_to(path: &Path, limit: u64) -> Result<Vec<u8>, Error> {
    let too_large = || Error::unfit(path, format!("larger than the limit of {} MiB", limit >> 20));
    let file = File::open(path).map_err(Error::io("read", path))?;
    let size = file.metadata().map_err(Error::io("read", path))?.len();
    if size > limit {
        return Err(too_large());
    }
    // A pipe has no size, so the limit also bounds the read itself.
    let mut bytes = Vec::with_capacity(size as usize);
    file.take(limit + 1).read_to_end(&mut bytes).map_err(Error::io("read", path))?;
    if bytes.len() as u64 > limit { Err(too_large()) } else { Ok(bytes) }
}

/// Writes a file whole or not at all, creating its folder.
pub fn write(path: &Path, content: &[u8]) -> Result<(), Error> {
    let folder = path.parent().filter(|folder| *folder != Path::new("")).unwrap_or(Path::new("."));
    fs::create_dir_all(folder).map_err(Error::io("create", folder))?;
    let attempt = || {
        let mut draft = tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?;
        draft.write_all(content)?;
        draft.as_file().sync_all()?;
        // Not `persist`, which on Windows cannot replace a file that a reader has open.
        replace(&draft.into_temp_path(), path)
    };
    attempt().map_err(Error::io("write", path))
}

/// Writes `files` under `folder`, all or none, creating folders.
pub fn write_all(folder: &Path, files: &[lba2_content::File]) -> Result<(), Error> {
    let mut batch = Batch::new(folder)?;
    files.iter().try_for_each(|file| batch.add(file))?;
    batch.commit()
}

/// Puts the closed file `from` in the place of `to`, in one step.
pub(crate) fn replace(from: &Path, to: &Path) -> io::Result<()> {
    // Only Windows will not replace a read-only file, such as any that was copied from a disc.
    if cfg!(windows) && fs::metadata(to).is_ok_and(|old| old.permissions().readonly()) {
        fs::set_permissions(to, fs::metadata(from)?.permissions())?;
    }
    fs::rename(from, to)
}

/// Whether every system can hold a file or folder with this name. Windows is the strictest.
pub(crate) fn is_portable(name: &str) -> bool {
    let stem = name.split('.').next().unwrap_or(name).trim_end().to_ascii_lowercase();
    let is_device = matches!(
        stem.as_bytes(),
        b"con"
            | b"prn"
            | b"aux"
            | b"nul"
            | [b'c', b'o', b'm', b'0'..=b'9']
            | [b'l', b'p', b't', b'0'..=b'9']
    );
    let is_barred = |it: char| it.is_control() || r#"<>:"/\|?*"#.contains(it);
    !(name.is_empty() || is_device || name.ends_with(['.', ' ']) || name.contains(is_barred))
}

/// Copies a stream in large blocks.
pub(crate) fn pour(from: &mut dyn Read, to: &mut impl Write) -> io::Result<()> {
    io::copy(&mut BufReader::with_capacity(1 << 16, from), to).map(drop)
}

/// Whether `path` is an existing file with the name of a game's archive.
pub fn is_archive(path: &Path) -> bool {
    let name = path.file_name().and_then(|name| ArchiveName::parse(name.to_str()?));
    name.is_some() && path.is_file()
}

/// Fails if writing something that is not an archive to `output` would destroy one.
pub fn refuse_archive(output: &Path) -> Result<(), Error> {
    if is_archive(output) {
        let cause = "this would overwrite a whole archive; `hqr replace` changes one entry";
        return Err(Error::unfit(output, cause));
    }
    Ok(())
}

/// Fails if `output` is the same file or folder as `input`, under whatever name.
pub fn refuse_same(input: &Path, output: &Path) -> Result<(), Error> {
    // `new/../game` is `game` as soon as `new` has been created.
    let same = |output: &Path| same_file::is_same_file(input, output).unwrap_or(false);
    if same(output) || same(&path_clean::clean(output)) {
        return Err(Error::unfit(output, "the output is the input; choose another path"));
    }
    Ok(())
}
