//! The numbered assets of a game or a project, and the files that they come from.

mod clips;
mod phrases;
mod repertoire;

use std::collections::BTreeMap;

use lba2_formats::Namespace;
use serde::Serialize;

pub use self::phrases::{Phrase, Translation};
pub use self::repertoire::Repertoire;
use crate::asset::{Asset, Context};
use crate::project::source_stem;
use crate::record::RecordId;
use crate::{Content, File, kinds};

/// One numbered asset.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Listed {
    /// Its number.
    pub number: usize,
    /// The name that the project gives it.
    pub name: Option<String>,
    /// Its main source file, unless it is left to the base.
    pub path: Option<String>,
    /// Whether that source has errors, so that the game lacks it or has the base's.
    pub failed: bool,
}

impl Content {
    /// The assets of one namespace that the game has or the project has a source for, in order.
    pub fn catalogue(&self, namespace: Namespace) -> Vec<Listed> {
        let in_sources =
            self.sources().iter().filter_map(|source| source.record.number_in(namespace));
        let count = in_sources.map(|number| number + 1).chain(self.game.count(namespace)).max();
        let listed = |number| {
            let record = RecordId::of(namespace, number)?;
            let path = self.sources().get(&record).map(|source| source.path.clone());
            let name = self.names.name(namespace, number as i64).map(String::from);
            let failed = self.failed.contains(&record);
            (path.is_some() || self.game.has(&record)).then_some(Listed {
                number,
                name,
                path,
                failed,
            })
        };
        (0..count.unwrap_or(0)).filter_map(listed).collect()
    }

    /// The numbered asset that each source file belongs to, by the file's path.
    pub fn assets_by_path(&self) -> BTreeMap<&str, (Namespace, usize)> {
        let numbered = self.sources().iter().filter_map(|it| Some((it, it.record.asset()?)));
        numbered.flat_map(|(it, asset)| it.paths().map(move |path| (&**path, asset))).collect()
    }

    /// The files that `unpack` would write for an asset, if it is there and has a readable form.
    pub fn unpack_asset(&self, namespace: Namespace, number: usize) -> Option<Vec<File>> {
        let record = RecordId::of(namespace, number).filter(|record| self.game.has(record))?;
        let (kind, id) = kinds::owner(&record)?;
        let unpacked = kind.decompile(Asset { id: &id, game: &self.game }, &Context::of(self));
        let stem = source_stem(kind, &id);
        let file = |(suffix, content)| File::new(format!("{stem}.{suffix}"), content);
        Some(unpacked.ok()?.files.into_iter().map(file).collect())
    }
}
