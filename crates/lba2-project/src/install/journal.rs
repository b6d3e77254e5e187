//! The stored record of what is installed in a game. `docs/formats/backups.md` describes it.

use std::io::Read;
use std::path::Path;

use lba2_formats::ArchiveName;
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use crate::{Error, file};

/// The version of the backup format that this release writes, and the newest that it reads.
const FORMAT: u32 = 1;

/// The SHA-256 of a file, or nothing where there is no file.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Fingerprint(pub(super) Option<String>);

impl Fingerprint {
    /// That of `content`, which errors call `path`.
    pub(super) fn of(content: Option<impl Read>, path: &Path) -> Result<Self, Error> {
        let Some(mut content) = content else { return Ok(Self(None)) };
        let mut hasher = Sha256::new();
        file::pour(&mut content, &mut hasher).map_err(Error::io("read", path))?;
        Ok(Self(Some(hex::encode(hasher.finalize()))))
    }

    pub(super) fn is_absent(&self) -> bool {
        self.0.is_none()
    }
}

#[derive(Debug, Serialize, Deserialize)]
pub(super) struct Journal {
    format: u32,
    /// Whether some files may not yet be as `installed` says.
    pub(super) pending: bool,
    pub(super) files: Vec<Tracked>,
    /// The folders that installs made.
    pub(super) folders: Vec<String>,
}

/// A file of the game that an install replaced or added.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub(super) struct Tracked {
    pub(super) path: String,
    pub(super) original: Fingerprint,
    /// What was there when the latest change began, and may be overwritten while that is pending.
    pub(super) previous: Fingerprint,
    pub(super) installed: Fingerprint,
}

impl Default for Journal {
    fn default() -> Self {
        Self { format: FORMAT, pending: false, files: Vec::new(), folders: Vec::new() }
    }
}

impl Journal {
    pub(super) fn parse(path: &Path, bytes: &[u8]) -> Result<Self, Error> {
        #[derive(Deserialize)]
        struct Version {
            format: u32,
        }
        let damaged = |cause: String| {
            let remedy =
                "copy each NAME.original beside it over the game's NAME, then delete its folder";
            Error::unfit(path, format!("damaged: {cause}; {remedy}"))
        };
        let text = lba2_lang::decode(bytes).map_err(|cause| damaged(cause.to_string()))?;
        let Version { format } =
            serde_json::from_str(text).map_err(|cause| damaged(cause.to_string()))?;
        if format > FORMAT {
            let cause = format!("backup format {format} needs a newer lba2kit");
            return Err(Error::unfit(path, cause));
        }
        let journal: Self =
            serde_json::from_str(text).map_err(|cause| damaged(cause.to_string()))?;
        // Only the names of archives are followed, so that none leads out of the game.
        let files = journal.files.iter().map(|file| file.path.clone());
        let folders = journal.folders.iter().filter(|name| !is_archive_folder(name)).cloned();
        match files.filter(|name| ArchiveName::parse(name).is_none()).chain(folders).next() {
            Some(name) => Err(damaged(format!("`{name}` is not part of a game"))),
            None => Ok(journal),
        }
    }

    pub(super) fn find(&self, path: &str) -> Option<&Tracked> {
        self.files.iter().find(|file| file.path.eq_ignore_ascii_case(path))
    }
}

fn is_archive_folder(name: &str) -> bool {
    ["vox", "video"].iter().any(|folder| folder.eq_ignore_ascii_case(name))
}

impl Tracked {
    /// Whether the file is to be as it was before any install.
    pub(super) fn is_undone(&self) -> bool {
        self.installed == self.original
    }

    /// Whether `found` is the work of something else. A missing file holds nothing to lose.
    pub(super) fn is_foreign(&self, found: &Fingerprint, pending: bool) -> bool {
        let ours = [&self.original, &self.installed].contains(&found);
        !(ours || found.is_absent() || pending && *found == self.previous)
    }

    pub(super) fn backup_name(&self) -> String {
        self.stored_name("original")
    }

    pub(super) fn draft_name(&self) -> String {
        self.stored_name("new")
    }

    fn stored_name(&self, extension: &str) -> String {
        format!("{}.{extension}", self.path.to_ascii_lowercase().replace(['/', '\\'], "+"))
    }
}
