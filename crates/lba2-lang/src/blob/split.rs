//! From a blob to its items, keeping the offset table if it is not the usual one.

use std::collections::BTreeMap;
use std::fmt;

use lba2_formats::flow::Flow;
use lba2_formats::offset_table::{self, OffsetTable};

use super::{Error, Kind, MAX_SIZE};

pub(super) const SLOT_SIZE: usize = size_of::<u32>();

pub(crate) struct Pieces<'a> {
    /// Each item with its number, in stored order.
    pub(crate) items: Vec<(usize, &'a [u8])>,
    /// The slots, unless they are the items in order and then the end.
    pub(crate) table: Option<Vec<Slot>>,
}

/// What a slot of an offset table points at. Only a fixed one does not follow edits.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Slot {
    Item(usize),
    End,
    Fixed(u32),
}

impl Slot {
    pub(crate) const EXPLANATION: &str = "An unusual offset table: what each slot points at.";

    pub(super) fn parse(word: &str) -> Option<Self> {
        match word.strip_prefix('@') {
            Some(offset) => offset.parse().ok().map(Self::Fixed),
            None if word.eq_ignore_ascii_case("end") => Some(Self::End),
            None => word.parse().ok().map(Self::Item),
        }
    }
}

impl fmt::Display for Slot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Item(number) => write!(f, "{number}"),
            Self::End => write!(f, "end"),
            Self::Fixed(offset) => write!(f, "@{offset}"),
        }
    }
}

pub(super) fn split(kind: Kind, bytes: &[u8]) -> Result<Pieces<'_>, Error> {
    match bytes.len() {
        0 => return Err(Error::Empty),
        1..=MAX_SIZE => {}
        _ => return Err(Error::TooLarge),
    }
    let pieces = split_table(bytes);
    if let Some(other) = pieces.as_ref().ok().and_then(|pieces| other_kind(kind, pieces)) {
        return Err(Error::OtherKind(other));
    }
    if kind != Kind::Flows {
        return pieces;
    }
    let (expected, found) = (bytes.len().next_multiple_of(Flow::SIZE), bytes.len());
    if expected != found {
        return Err(Error::Cut { expected, found });
    }
    Ok(Pieces { items: bytes.chunks(Flow::SIZE).enumerate().collect(), table: None })
}

/// The kind that every one of several items is, while most are not the kind `asked`.
fn other_kind(asked: Kind, pieces: &Pieces<'_>) -> Option<Kind> {
    let count = pieces.items.len();
    let readable = |kind: Kind| pieces.items.iter().filter(|(_, b)| kind.is_readable(b)).count();
    let is_doubtful = pieces.table.is_none() && count > 1 && 2 * readable(asked) < count;
    [Kind::Impacts, Kind::Shapes].into_iter().find(|&kind| is_doubtful && readable(kind) == count)
}

fn split_table(bytes: &[u8]) -> Result<Pieces<'_>, Error> {
    let table = OffsetTable::read(bytes).map_err(Error::Table)?;
    let table_size = (table.len() + 1) * SLOT_SIZE;
    let (slots, _) = bytes[..table_size].as_chunks();
    let offsets = slots.iter().map(|&slot| u32::from_le_bytes(slot));
    if let Some(expected) = offsets.clone().map(|at| at as usize).find(|&at| at > bytes.len()) {
        return Err(Error::Cut { expected, found: bytes.len() });
    }
    // Sizes are added up first, as slots that share a large item would multiply it.
    let items = table.items();
    let size = items.iter().fold(table_size, |size, item| size.saturating_add(item.len()));
    let is_usual = size == bytes.len() && offset_table::write(&items).is_ok_and(|b| b == bytes);
    if is_usual && !items.is_empty() {
        return Ok(Pieces { items: items.into_iter().enumerate().collect(), table: None });
    }

    let mut first_slots = BTreeMap::new();
    let slot = |(index, offset): (usize, u32)| match offset as usize {
        start if start == bytes.len() => Slot::End,
        start if start < table_size => Slot::Fixed(offset),
        start => Slot::Item(*first_slots.entry(start).or_insert(index)),
    };
    let table = Some(offsets.enumerate().map(slot).collect());
    let ends = first_slots.keys().copied().skip(1).chain([bytes.len()]);
    let items =
        first_slots.iter().zip(ends).map(|((&start, &slot), end)| (slot, &bytes[start..end]));
    Ok(Pieces { items: items.collect(), table })
}
