//! The archives of one game.

use std::collections::BTreeMap;
use std::ops::Deref;
use std::sync::{Arc, OnceLock};

use lba2_formats::ArchiveName;
use lba2_hqr::{Archive, Method};

use super::footprint::Keys;
use super::records::Items;
use crate::table::Table;
use crate::{GameError, Key};

/// How to pack each of an archive's new entries, by slot and part.
pub(super) type ToPack = BTreeMap<(usize, usize), Method>;

#[derive(Default)]
pub(super) struct Member {
    pub(super) path: String,
    pub(super) archive: OnceLock<Result<Archive, GameError>>,
    /// Entries that changed. They stay stored until the archive is written,
    /// since checking and running a project need no packing.
    pub(super) to_pack: Option<ToPack>,
    pub(super) tables: OnceLock<BTreeMap<Table, Result<Items, GameError>>>,
    pub(super) keys: Keys,
}

type ByName = BTreeMap<ArchiveName, Arc<Member>>;

/// Clones share their members until one is edited.
#[derive(Clone)]
pub(super) struct Members(Arc<(ByName, OnceLock<Key>)>);

impl Members {
    pub(super) fn at(paths: impl IntoIterator<Item = (ArchiveName, String)>) -> Self {
        let member = |(name, path)| (name, Arc::new(Member { path, ..Member::default() }));
        Self(Arc::new((paths.into_iter().map(member).collect(), OnceLock::new())))
    }

    pub(super) fn edit(&mut self) -> &mut ByName {
        let (members, paths) = Arc::make_mut(&mut self.0);
        paths.take();
        members
    }

    /// Stands for which archives there are and where, which any job may ask.
    pub(super) fn paths(&self) -> Key {
        let paths = self.iter().map(|(name, member)| (name, &member.path));
        *self.0.1.get_or_init(|| Key::of(Vec::from_iter(paths)))
    }
}

impl Deref for Members {
    type Target = ByName;

    fn deref(&self) -> &ByName {
        &self.0.0
    }
}
