//! Tables whose items share an entry, or a pair of entries.

use std::ops::Range;

use bytes::Bytes;
use lba2_formats::EntryError;
use lba2_formats::offset_table::{self, OffsetTable};
use lba2_formats::text::{Bank, Line};

use super::Table;
use crate::Cause;

const MOST_ITEMS: usize = 1 << 16;
const HIDDEN_BRICK: Range<usize> = 10..12;

#[derive(Clone, Copy)]
pub(super) enum Packing {
    Offsets,
    /// One after the other, each of this size.
    Stride(usize),
    Lines,
    HiddenBrick,
}

impl Packing {
    pub(super) fn entries(self) -> usize {
        if matches!(self, Self::Lines) { 2 } else { 1 }
    }

    fn split(self, entries: &[Bytes]) -> Result<Vec<Bytes>, Cause> {
        let content = &entries[0];
        let slices = match self {
            _ if entries.iter().all(Bytes::is_empty) => Vec::new(),
            Self::Stride(size) => content.chunks(size).collect(),
            Self::Offsets => OffsetTable::read(content)?.items(),
            Self::HiddenBrick => vec![content.get(HIDDEN_BRICK).ok_or("the header is cut short")?],
            Self::Lines => {
                let lines = Bank::read(content, &entries[1])?.lines;
                return Ok(lines.iter().map(|line| line.to_item().into()).collect());
            }
        };
        if slices.len() > MOST_ITEMS {
            return Err(format!("{} items are more than can be used", slices.len()).into());
        }
        // Slots may share one large item, so a small entry could otherwise unpack to gigabytes.
        if slices.iter().map(|item| item.len()).sum::<usize>() > 64 * content.len() {
            return Err("too many of its slots share an item".into());
        }
        Ok(slices.into_iter().map(|item| content.slice_ref(item)).collect())
    }

    fn join(self, table: Table, items: &[Bytes], old: &[Bytes]) -> Result<Vec<Vec<u8>>, Cause> {
        Ok(match self {
            Self::Stride(size) => match items.iter().position(|item| item.len() != size) {
                Some(odd) if odd + 1 < items.len() => {
                    let cause = format!("{table} {odd} is not {size} bytes long");
                    return Err((cause + ", which shifts the next").into());
                }
                _ => vec![items.concat()],
            },
            Self::Offsets => vec![offset_table::write(items)?],
            Self::HiddenBrick => {
                let mut header = old[0].to_vec();
                match (header.get_mut(HIDDEN_BRICK), items) {
                    (Some(field), [item]) if item.len() == field.len() => {
                        field.copy_from_slice(item)
                    }
                    _ => return Err("there has to be one hidden brick, of two bytes".into()),
                }
                vec![header]
            }
            Self::Lines => {
                let lines = items.iter().map(|item| Line::from_item(item));
                let (ids, strings) = Bank { lines: lines.collect::<Result<_, _>>()? }.to_bytes()?;
                vec![ids, strings]
            }
        })
    }
}

impl Table {
    /// The items, given the contents of [`Self::entries`].
    pub(crate) fn split(self, entries: &[Bytes]) -> Result<Vec<Bytes>, EntryError> {
        let Ok((first, packing)) = self.storage() else { return Ok(Vec::new()) };
        packing.split(entries).map_err(|cause| EntryError::new(&first, cause))
    }

    /// The new contents of [`Self::entries`], given the `old` ones.
    pub(crate) fn join(self, items: &[Bytes], old: &[Bytes]) -> Result<Vec<Vec<u8>>, EntryError> {
        let Ok((first, packing)) = self.storage() else { return Ok(Vec::new()) };
        packing.join(self, items, old).map_err(|cause| EntryError::new(&first, cause))
    }
}
