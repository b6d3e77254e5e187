//! Cells as text: a legend, and a map for each level.
//!
//! A block of several cells has one symbol. Going through the cells in order, the first that has the
//! symbol starts a copy of the block, which takes all cells of that symbol within the block's size.

mod read;
mod write;

use lba2_formats::room::{Cell, Cells, Collision};

pub(super) use self::read::{Drawing, Fill, Key, Layer, locate};
pub(super) use self::write::write;
use super::words;
use crate::Detail;

const EMPTY: char = '.';
/// A cell numbers its part with a byte.
const MOST_PARTS: usize = 256;
const MOST_CELLS_LISTED: usize = 20;

/// Each cell of a block of `size` that starts at `corner`, with its part: along x, then y, then z.
fn parts(corner: [usize; 3], size: [u8; 3]) -> impl Iterator<Item = ([usize; 3], u8)> {
    let [width, height, depth] = size.map(usize::from);
    (0..width * height * depth).zip(0..=u8::MAX).map(move |(index, part)| {
        let [x, y, z] = corner;
        ([x + index % width, y + index / width % height, z + index / width / height], part)
    })
}

fn has_usable_size(size: [u8; 3]) -> bool {
    (1..=MOST_PARTS).contains(&size.map(usize::from).iter().product())
}

fn describe(cell: Cell) -> String {
    match cell {
        Cell::EMPTY => "empty".into(),
        Cell { block: 0, part } => format!("invisible {}", words::show(part, Collision::NAMES)),
        Cell { block, part: 0 } => format!("block {block}"),
        Cell { block, part } => format!("block {block} part {part}"),
    }
}

/// The cells that differ, by place.
pub(super) fn compare(old: &Cells, new: &Cells) -> Vec<Detail> {
    if old.size() != new.size() {
        return vec![Detail::changed("", "size", [old, new].map(|c| format!("{:?}", c.size())))];
    }
    let differing: Vec<_> = old.iter().zip(new.iter()).filter(|(old, new)| old != new).collect();
    let detail = |(index, &((place, old), (_, new)))| {
        let more = match differing.len().saturating_sub(MOST_CELLS_LISTED) {
            more @ 1.. if index + 1 == MOST_CELLS_LISTED => format!(" and {more} more"),
            _ => String::new(),
        };
        Detail::changed("", &format!("cell {place:?}{more}"), [old, new].map(describe))
    };
    differing.iter().take(MOST_CELLS_LISTED).enumerate().map(detail).collect()
}
