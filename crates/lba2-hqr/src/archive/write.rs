//! Lays out an edited archive, then emits it.

use super::{Archive, Slot};
use crate::Error;

pub(super) fn write(archive: &Archive) -> Result<Vec<u8>, Error> {
    let order = physical_order(archive);
    let mut offsets = vec![0; archive.regions.len()];
    let mut end = 4 * (archive.len() as u64 + 1);
    for &index in &order {
        let region = &archive.regions[index];
        offsets[index] = end as u32;
        end += region.parts.iter().map(|part| part.written_size() as u64).sum::<u64>();
        end += region.spare.len() as u64;
    }

    let mut out = Vec::with_capacity(Error::check_size(end)?);
    // The first offset gives the table's size, so it has to be an entry's.
    let mut is_sized = false;
    for slot in &archive.slots {
        is_sized |= matches!(slot, Slot::Region(_));
        let word = match *slot {
            Slot::Region(index) => offsets[index],
            Slot::AtEnd if is_sized => end as u32,
            Slot::AtEnd | Slot::Blank => 0,
        };
        out.extend(word.to_le_bytes());
    }
    out.extend((end as u32).to_le_bytes());
    for region in order.into_iter().map(|index| &archive.regions[index]) {
        region.parts.iter().for_each(|part| part.write(&mut out));
        out.extend_from_slice(&region.spare);
    }
    Ok(out)
}

/// The regions in use. The first slot's comes first, those that were read keep their order, and
/// a new one follows those of all earlier slots.
fn physical_order(archive: &Archive) -> Vec<usize> {
    let mut ranked = Vec::new();
    let mut furthest = 0;
    for slot in (0..archive.len()).filter(|&slot| archive.repeat_of(slot).is_none()) {
        let Some(index) = archive.region_index(slot) else { continue };
        let rank = match index < archive.regions_read {
            _ if ranked.is_empty() => 0,
            true => index + 1,
            false => furthest,
        };
        furthest = furthest.max(rank);
        ranked.push((rank, index));
    }
    ranked.sort_by_key(|&(rank, _)| rank);
    ranked.into_iter().map(|(_, index)| index).collect()
}
