//! Rooms whose bricks do not fit the buffers that `lba_bkg.hqr` declares.

use std::collections::BTreeMap;

use lba2_formats::room::{Header, mask_size, used_bricks};
use lba2_formats::{ArchiveName, Entries};
use lba2_lang::Spot;

use super::Checker;
use super::archives::TOO_LARGE;
use crate::record::RecordId;

const OFFSET_SIZE: usize = 4;

pub(super) fn check(checker: &mut Checker<'_>) {
    let game = checker.game;
    let read =
        |slot| game.read(&ArchiveName::BACKGROUNDS.entry(slot)).ok().flatten().unwrap_or_default();
    let Ok(header) = Header::read(&read(0)) else { return };
    let mut sizes = BTreeMap::new();
    for slot in header.first_grid.into()..header.first_fragment.into() {
        let grid = read(slot);
        let Some(&library) = grid.first() else { continue };
        let Ok(bricks) =
            used_bricks(&grid, &read(usize::from(header.first_library) + usize::from(library)))
        else {
            continue;
        };
        let mut totals = [OFFSET_SIZE * (bricks.len() + 1); 2];
        for brick in bricks {
            let (picture, mask) = *sizes.entry(brick).or_insert_with(|| {
                let picture = read(usize::from(header.first_brick) + brick);
                (picture.len(), mask_size(&picture).unwrap_or(0))
            });
            totals = [totals[0] + picture, totals[1] + mask];
        }
        for (what, total, room) in
            [("bricks", totals[0], header.brick_room), ("masks", totals[1], header.mask_room)]
        {
            let message =
                format_args!("the grid's {what} take {total} bytes, but entry 0 declares {room}");
            let record = RecordId::entry(ArchiveName::BACKGROUNDS.entry(slot));
            checker.at(record).raise_if(total > room as usize, TOO_LARGE, Spot::whole(), message);
        }
    }
}
