//! What a kind of asset is given, and what it gives back.

mod batch;
mod context;
mod sources;

use std::collections::BTreeMap;

use bytes::Bytes;

pub(crate) use self::batch::Batch;
pub(crate) use self::context::Context;
pub(crate) use self::sources::Sources;
use crate::record::RecordId;
use crate::{Finding, Game, GameError};

/// One asset of a game. Its records are unpacked when they are asked for.
#[derive(Clone, Copy)]
pub(crate) struct Asset<'a> {
    /// Its first record.
    pub(crate) id: &'a RecordId,
    pub(crate) game: &'a Game,
}

impl Asset<'_> {
    /// The content of its first record, which is empty if the game has only the others.
    pub(crate) fn content(&self) -> Result<Bytes, GameError> {
        Ok(self.game.record(self.id)?.unwrap_or_default())
    }

    /// The content of a record, if the game has it.
    pub(crate) fn get(&self, record: &RecordId) -> Result<Option<Bytes>, GameError> {
        Ok(self.game.record(record)?.filter(|_| self.game.has(record)))
    }
}

/// The source of an asset, as `unpack` writes it.
#[derive(Default)]
pub(crate) struct Decompiled {
    /// Contents by suffix.
    pub(crate) files: BTreeMap<String, Bytes>,
    /// Whether some of it is shown as raw bytes.
    pub(crate) partly_raw: bool,
}

impl Decompiled {
    pub(crate) fn with(mut self, suffix: &str, content: impl Into<Bytes>) -> Self {
        let content = content.into();
        let laid_out = str::from_utf8(&content).ok().filter(|_| suffix.ends_with("toml"));
        let laid_out = laid_out.and_then(|text| lba2_lang::format_toml(text).ok());
        self.files.insert(suffix.into(), laid_out.map_or(content, Bytes::from));
        self
    }
}

/// The records that an asset's source stands for.
#[derive(Default)]
pub(crate) struct Compiled {
    pub(crate) records: BTreeMap<RecordId, Bytes>,
    pub(crate) warnings: Vec<Finding>,
}

impl Compiled {
    pub(crate) fn with(mut self, record: RecordId, content: impl Into<Bytes>) -> Self {
        self.records.insert(record, content.into());
        self
    }

    pub(crate) fn warn(mut self, warnings: impl IntoIterator<Item = Finding>) -> Self {
        self.warnings.extend(warnings);
        self
    }
}
