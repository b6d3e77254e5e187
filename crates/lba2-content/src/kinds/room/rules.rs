//! The engine's limits on rooms, fragments and libraries.

use std::collections::BTreeMap;

use lba2_formats::room::{Cell, Cells, Collision, Grid, GridHeader, Library};
use lba2_lang::Spot;

use super::list::hidden_brick;
use crate::Cause;
use crate::check::{At, rules};

rules! {
    "Rooms"
    MISSING_BLOCK: Error "missing-block",
        "A room or a fragment uses a block that the room's library does not have.",
        "It takes other memory for the block, and may crash as the scene loads.",
        "Add the block, or use one that exists. Blocks count from 1.";
    MISSING_PART: Warning "missing-block-part",
        "A cell shows a part that its block does not have.",
        "It collides with other data. The 1997 engine also draws that.",
        "Give the symbol the block's size. Parts count from 0.";
    UNLOADED_BLOCK: Warning "unloaded-block",
        "A room or its fragment shows a block that the room does not mark as used.",
        "It draws the wrong bricks there, or none.",
        "Add the block to the room's `also_load`.";
    UNREACHABLE_BLOCK: Warning "unreachable-block",
        "A library has more than 255 blocks, or a block more than 256 parts.",
        "No cell can show the rest.",
        "Split the library or the block.";
    UNKNOWN_COLLISION: Warning "unknown-collision",
        "A collision number past 13.",
        "It has no shape for it.",
        "Use one of the named collisions.";
    UNEVEN_COLUMN: Warning "uneven-column",
        "A room's column whose runs do not add up to 25 cells.",
        "It keeps cells of the room before, or writes past the column.",
        "Edit the room's source, which writes all its columns again.";
    CROWDED_VIEW: Warning "crowded-view",
        "More than 256 bricks of one diagonal of a room can be on a 640 × 480 screen at once.",
        "It shows an error message, and the rest do not cover actors.",
        "Hollow out the solid parts, or give their inner cells the hidden brick.";
    FRAGMENT_OUTSIDE: Error "fragment-outside",
        "A fragment that passes the edge of the room, where its zone puts it.",
        "It writes into other columns, or past the room's memory.",
        "Move the zone, or make the fragment smaller.";
    HIDDEN_BRICK: Warning "hidden-brick-number",
        "The hidden brick's number is 20,000 or more.",
        "It reads past its table of bricks, and may hide any of them.",
        "Name a brick that exists, or leave `hidden_brick` out.";
}

const MOST_BRICKS_IN_STRIP: usize = 256;
/// The screen's height and a brick's, in pixels.
const STRIP_HEIGHT: usize = 480 + 38;

fn in_legend(block: u8) -> Spot {
    Spot::item(block.into()).with_field("legend")
}

pub(super) fn room(bytes: &[u8], at: &mut At<'_, '_>) -> Result<(), Cause> {
    let Grid { header, cells: all } = Grid::read(bytes)?;
    if let Some(([x, z], height)) = Grid::uneven_column(bytes) {
        let message = format_args!("the column at x {x}, z {z} has {height} cells");
        at.raise(UNEVEN_COLUMN, Spot::whole(), message);
    }
    let Some(library) = super::library(at.game, header.library) else { return Ok(()) };
    cells(&all, &header, &library, at);
    let shown = all.blocks();
    for block in header.loaded.iter().filter(|&n| !shown.contains(n) && library.block(n).is_none())
    {
        let message = format_args!("{} has no block {block} to load", header.library);
        at.raise(MISSING_BLOCK, Spot::field("also_load"), message);
    }
    crowding(&all, &library, at);
    Ok(())
}

/// Checks cells, which may be a fragment's, against the room that shows them.
pub(crate) fn cells(cells: &Cells, room: &GridHeader, library: &Library, at: &mut At<'_, '_>) {
    let mut highest = BTreeMap::new();
    for (place, Cell { block, part }) in cells.occupied() {
        let known = highest.entry(block).or_insert((part, place));
        *known = if part > known.0 { (part, place) } else { *known };
    }
    for (block, (part, place)) in highest {
        let (rule, fault) = match library.block(block).map_or(0, |block| block.parts.len()) {
            _ if block == 0 && Collision(part).name().is_some() => continue,
            _ if block == 0 => (UNKNOWN_COLLISION, format!("collision {part} is unknown")),
            0 => (MISSING_BLOCK, format!("{} has no block {block}", room.library)),
            parts if parts <= part.into() => {
                (MISSING_PART, format!("block {block} of {} has no part {part}", room.library))
            }
            _ if room.loaded.contains(block) => continue,
            _ => (UNLOADED_BLOCK, format!("the room does not load block {block}")),
        };
        at.raise(rule, in_legend(block), format_args!("{fault} (cell {place:?})"));
    }
}

/// Cells with the same x − z are drawn above one another, and the engine lists them together.
fn crowding(cells: &Cells, library: &Library, at: &mut At<'_, '_>) {
    let [_, height, depth] = Grid::SIZE.map(usize::from);
    let (hidden, mut strips) = (hidden_brick(at.game), vec![Vec::new(); 2 * depth]);
    for ([x, y, z], cell) in cells.occupied() {
        if library.part(cell).and_then(|part| part.brick).is_some_and(|brick| brick != hidden) {
            strips[x + depth - z].push(12 * (x + z) + 15 * (height - y));
        }
    }
    let crowded = strips.iter_mut().position(|tops| {
        tops.sort_unstable();
        let mut runs = tops.windows(MOST_BRICKS_IN_STRIP + 1);
        runs.any(|run| run[MOST_BRICKS_IN_STRIP] - run[0] < STRIP_HEIGHT)
    });
    if let Some(diagonal) = crowded.map(|strip| strip as isize - depth as isize) {
        let message = format_args!("too many bricks can show where x − z is {diagonal}");
        at.raise(CROWDED_VIEW, Spot::whole(), message);
    }
}

pub(super) fn library(library: &Library, at: &mut At<'_, '_>) {
    for (number, block) in (1..).zip(&library.blocks).filter(|(_, block)| !block.parts.is_empty()) {
        let (spot, parts) = (Spot::item(number), block.parts.len());
        let message = format_args!("cells cannot reach all of block {number}");
        at.raise_if(number > 255 || parts > 256, UNREACHABLE_BLOCK, spot, message);
        if let Some(part) = block.parts.iter().find(|part| part.collision.name().is_none()) {
            let message = format_args!("collision {} is unknown", part.collision.0);
            at.raise(UNKNOWN_COLLISION, spot, message);
        }
    }
}
