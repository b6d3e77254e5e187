//! Entries that hold many items, each of which is a record of its own.

use bytes::Bytes;
use lba2_formats::flow::Flow;
use lba2_formats::offset_table::{self, OffsetTable};
use lba2_formats::{EntryError, EntryId};

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Table {
    Impacts,
    Flows,
    Shapes,
}

impl Table {
    pub(crate) const ALL: &[Self] = &[Self::Impacts, Self::Flows, Self::Shapes];

    pub(crate) fn in_entry(entry: &EntryId) -> Option<Self> {
        Self::ALL.iter().copied().find(|table| table.entry() == *entry)
    }

    pub(crate) fn entry(self) -> EntryId {
        match self {
            Self::Impacts => EntryId::IMPACTS,
            Self::Flows => EntryId::FLOWS,
            Self::Shapes => EntryId::SHAPES,
        }
    }

    pub(crate) fn noun(self) -> &'static str {
        match self {
            Self::Impacts => "impact",
            Self::Flows => "flow",
            Self::Shapes => "shape",
        }
    }

    /// How many items the operands that refer to them can reach.
    pub(crate) fn capacity(self) -> usize {
        match self {
            Self::Flows => 1 << 8,
            Self::Impacts | Self::Shapes => 1 << 15,
        }
    }

    /// An item that does nothing. It fills a gap, so that later items keep their numbers.
    pub(crate) fn filler(self) -> Bytes {
        Bytes::from_static(match self {
            Self::Impacts => &[0],
            Self::Flows => &[0; Flow::SIZE],
            Self::Shapes => &[0; 3],
        })
    }

    pub(crate) fn split(self, content: &Bytes) -> Result<Vec<Bytes>, EntryError> {
        let items = match self {
            Self::Flows => content.chunks(Flow::SIZE).collect(),
            Self::Impacts | Self::Shapes => OffsetTable::read(content)
                .map_err(|cause| EntryError::new(&self.entry(), cause))?
                .items(),
        };
        if items.len() > 2 * Self::Impacts.capacity() {
            let cause = format!("{} {}s are more than can be used", items.len(), self.noun());
            return Err(EntryError::new(&self.entry(), cause));
        }
        // Slots may share one large item, so a small entry could otherwise unpack to gigabytes.
        if items.iter().map(|item| item.len()).sum::<usize>() > 64 * content.len() {
            return Err(EntryError::new(&self.entry(), "too many of its slots share an item"));
        }
        Ok(items.into_iter().map(|item| content.slice_ref(item)).collect())
    }

    pub(crate) fn join(self, items: &[Bytes]) -> Result<Bytes, EntryError> {
        let fail = |cause: &dyn std::fmt::Display| EntryError::new(&self.entry(), cause);
        match self {
            Self::Flows => match items.iter().position(|item| item.len() != Flow::SIZE) {
                Some(odd) if odd + 1 < items.len() => {
                    Err(fail(&format!("flow {odd} is not 36 bytes long, which shifts the next")))
                }
                _ => Ok(items.concat().into()),
            },
            Self::Impacts | Self::Shapes => {
                offset_table::write(items).map(Bytes::from).map_err(|cause| fail(&cause))
            }
        }
    }
}
