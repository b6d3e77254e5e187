//! `lba2kit.toml`: what a project is and which base it was made for.

use std::collections::BTreeMap;

use lba2_formats::ArchiveName;
use serde::Deserialize;
use toml::Spanned;

use super::Text;
use crate::{File, Files, Finding, Game, GameError};

/// The version of the project format that this release writes, and the newest that it reads.
const FORMAT: u32 = 1;

const TEMPLATE: &str = r#"
# Shown to the people who install your mod.
# name = "Bigger bangs"
# author = "Your name"
# version = "1.0"

# Deleting a file brings back the base's entry. To take one out of the game, list it here.
# remove = ["impact 41", "samples.hqr entry 3"]

# Rules of `check` to pass over, everywhere or in one thing.
# allow = ["hits-owner", "too-fast in impact 3"]

# The game that this project was made for. Without this table, the project is the whole game.
[base]
"#;

/// A project's settings.
#[derive(Debug, Clone, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Manifest {
    #[serde(rename = "format")]
    _format: u32,
    /// The project's title.
    pub name: Option<String>,
    /// Who made it.
    pub author: Option<String>,
    /// Its version, in any form.
    pub version: Option<String>,
    #[serde(default)]
    pub(crate) remove: Vec<Spanned<String>>,
    #[serde(default)]
    pub(crate) allow: Vec<Spanned<String>>,
    /// The SHA-256 of each archive of the base.
    base: Option<BTreeMap<Spanned<String>, toml::Value>>,
    #[serde(skip)]
    pub(crate) text: Text,
}

impl Manifest {
    /// The file's name. A folder that has one is a project.
    pub const FILE: &str = "lba2kit.toml";

    /// Reads the manifest among a project's `files`.
    pub fn read(files: &dyn Files) -> Result<Self, Vec<Finding>> {
        #[derive(Deserialize)]
        struct Version {
            format: Spanned<u32>,
        }
        let text = Text::read(files, Self::FILE)?;
        // The version comes first: a newer file may have keys that this release does not know.
        let Version { format } = text.toml()?;
        if !(1..=FORMAT).contains(format.get_ref()) {
            let message = format!("this lba2kit reads project format {FORMAT}; get a newer one");
            return Err(text.error(Some(format.span()), message));
        }
        let manifest = Self { text: text.clone(), ..text.toml()? };
        // A line added at the end of the file lands in the last table.
        let mut archives = manifest.base.iter().flat_map(BTreeMap::keys);
        if let Some(key) = archives.find(|key| ArchiveName::parse(key.get_ref()).is_none()) {
            let message = format!("`{key}` is not an archive; a setting goes above `[base]`");
            return Err(text.error(Some(key.span()), message));
        }
        Ok(manifest)
    }

    /// Whether the project lies over a base game.
    pub fn has_base(&self) -> bool {
        self.base.is_some()
    }

    /// The manifest of a project unpacked from `base`.
    pub(crate) fn file_for(base: &Game) -> Result<File, GameError> {
        let mut text = format!("format = {FORMAT}\n{TEMPLATE}");
        for name in base.archive_names() {
            text += &format!("\"{name}\" = \"{}\"\n", fingerprint(base, name)?);
        }
        Ok(File::new(Self::FILE, text))
    }

    /// Warns if `base` has another `archive` than the project was made for.
    pub(super) fn compare_base(&self, base: &Game, archive: &ArchiveName) -> Option<Finding> {
        let expected = self.base.as_ref()?.get(archive.as_str())?.as_str()?;
        let message = match fingerprint(base, archive) {
            Ok(found) if found == expected => return None,
            Ok(_) => "the base has another version of this archive than the project was made for",
            Err(_) => "the base lacks this archive, which the project was made for",
        };
        let help = "every source that differs from this base counts as a change";
        Some(Finding::warning("different-base", base.path(archive), message).with_help(help))
    }
}

fn fingerprint(game: &Game, archive: &ArchiveName) -> Result<String, GameError> {
    let hash = game.extent(archive).and_then(|file| game.hash_of(file));
    hash.map(hex::encode).map_err(|cause| GameError::new(game.path(archive), cause))
}
