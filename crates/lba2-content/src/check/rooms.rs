//! What is wrong between a room, its fragments and the buffers that `lba_bkg.hqr` declares.

use std::collections::BTreeSet;

use lba2_formats::Namespace;
use lba2_formats::room::{Fragment, Grid};
use lba2_lang::Spot;

use super::Checker;
use super::archives::TOO_LARGE;
use crate::kinds::room::loading::{self, FragmentUse, Placing};
use crate::kinds::room::{self, rules};
use crate::record::RecordId;

pub(super) fn buffers(checker: &mut Checker<'_>) {
    let Some(header) = loading::archive_header(checker.game) else { return };
    for (number, [bricks, masks]) in loading::needs(checker.game, &loading::headers(checker.game)) {
        let Some(record) = RecordId::of(Namespace::Room, number) else { continue };
        let mut at = checker.at(record);
        for (what, total, room) in
            [("bricks", bricks, header.brick_room), ("masks", masks, header.mask_room)]
        {
            let message =
                format_args!("the room's {what} take {total} bytes, but entry 0 declares {room}");
            at.raise_if(total > room as usize, TOO_LARGE, Spot::whole(), message);
        }
    }
}

pub(super) fn fragments(checker: &mut Checker<'_>) {
    let (game, mut seen) = (checker.game, BTreeSet::new());
    for FragmentUse { fragment, room, header, zone } in loading::fragment_uses(game, |_| true) {
        // With no zone, that the room uses the fragment is only a guess.
        let Some(Placing { scene, spot, corner }) = zone else { continue };
        let Some(Fragment(cells)) = room::fragment(game, fragment) else { continue };
        let size = cells.size();
        let fits = |axis: usize| {
            (0..=i32::from(Grid::SIZE[axis]) - i32::from(size[axis])).contains(&corner[axis])
        };
        if let Some(scene) = RecordId::of(Namespace::Scene, scene) {
            let message = format_args!("{fragment} has {size:?} cells, and starts at {corner:?}");
            checker.at(scene).raise_if(!(0..3).all(fits), rules::FRAGMENT_OUTSIDE, spot, message);
        }
        if seen.insert((fragment, room))
            && let Some(library) = room::library(game, header.library)
            && let Some(record) = RecordId::of(Namespace::Fragment, fragment.0.into())
        {
            rules::cells(&cells, &header, &library, &mut checker.at(record));
        }
    }
}
