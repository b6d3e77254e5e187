//! Finds an archive's layout from its table and its entries' headers alone.

use std::ops::Range;

use bytes::Bytes;
use smallvec::smallvec;

use super::{Archive, Region, Slot, Source};
use crate::entry::Header;
use crate::{Entry, Error, Method, lz};

/// Entries may overlap, but not so much that reading them all costs more than this many files.
const MAX_OVERLAP: u64 = 4;

pub(super) fn parse(file: Bytes) -> Result<Archive, Error> {
    let (offsets, final_slot) = table(&file)?;
    let mut starts = Vec::with_capacity(offsets.len());
    for (slot, &offset) in offsets.iter().enumerate() {
        if offset > file.len() || (offset == file.len() && final_slot > file.len()) {
            return Err(past_end(4 * slot, format_args!("slot {slot} starts"), offset, &file));
        }
        starts.extend(Some(offset).filter(|&offset| offset != 0 && offset != file.len()));
    }
    starts.sort_unstable();
    starts.dedup();

    let ends = starts.iter().skip(1).copied().chain([file.len()]);
    let regions = starts.iter().zip(ends).map(|(&start, end)| region(&file, start..end));
    let mut regions = regions.collect::<Result<Vec<_>, _>>()?;

    // The engine ignores the final slot, so a false one alone does not prove a cut.
    let ends_with_whole_entry = regions.last().is_some_and(|last| last.spare.is_empty());
    if final_slot > file.len() && !ends_with_whole_entry {
        return Err(past_end(4 * offsets.len(), "the archive ends", final_slot, &file));
    }
    let claimed: u64 = regions.iter().map(|region| region.parts[0].data.len() as u64).sum();
    if claimed > MAX_OVERLAP * file.len() as u64 {
        return Err(layout(0, format!("the entries overlap more than {MAX_OVERLAP} times over")));
    }

    let slot = |(slot, &offset): (usize, &usize)| match starts.binary_search(&offset) {
        Ok(index) => {
            let region = &mut regions[index];
            if region.slot_count == 0 {
                region.first_slot = slot;
            }
            region.slot_count += 1;
            Slot::Region(index)
        }
        Err(_) if offset == 0 => Slot::Blank,
        Err(_) => Slot::AtEnd,
    };
    let slots = offsets.iter().enumerate().map(slot).collect();
    let source = Some(Source { file, final_slot });
    Ok(Archive { slots, regions_read: regions.len(), regions, source })
}

/// The slots' offsets and the final slot. The table ends where the lowest entry starts.
fn table(file: &[u8]) -> Result<(Vec<usize>, usize), Error> {
    if file.is_empty() {
        return Err(Error::EmptyFile);
    }
    let words = file.as_chunks().0.iter().map(|word| u32::from_le_bytes(*word) as usize);
    let Some((index, first)) = words.clone().enumerate().find(|&(_, word)| word != 0) else {
        return Err(layout(0, "there is no table of offsets"));
    };
    if first > file.len() {
        return Err(past_end(4 * index, "the table ends", first, file));
    }

    let mut offsets = Vec::new();
    let mut table_end = first;
    for (slot, word) in words.enumerate() {
        let word_end = 4 * (slot + 1);
        if slot > index && word_end + 4 > table_end {
            return Ok((offsets, word));
        }
        if word != 0 && word < word_end + 4 {
            // With no entries at all, the final slot is what gives the table's size.
            if word == word_end && word == file.len() {
                return Ok((offsets, word));
            }
            return Err(layout(4 * slot, format!("slot {slot} points into the table, at {word}")));
        }
        if word != 0 {
            table_end = table_end.min(word);
        }
        offsets.push(word);
    }
    Err(layout(0, "the table has no end"))
}

fn region(file: &Bytes, Range { start, end }: Range<usize>) -> Result<Region, Error> {
    let entry = |at: usize, header, length: usize| {
        let data = at + Header::SIZE;
        Entry { header, data: file.slice(data..data + length) }
    };
    let header = Header::read(&file[start..])
        .ok_or_else(|| past_end(start, "an entry's header ends", start + Header::SIZE, file))?;
    let length = data_length(header, (end - start).saturating_sub(Header::SIZE));
    let mut at = (start + Header::SIZE).saturating_add(length);
    if at > file.len() {
        return Err(past_end(start, "an entry ends", at, file));
    }

    let mut parts = smallvec![entry(start, header, length)];
    while let Some(header) = file.get(at..end).and_then(Header::read)
        && header.stored_size as usize <= end - at - Header::SIZE
        && is_plausible(header)
    {
        parts.push(entry(at, header, header.stored_size as usize));
        at += Header::SIZE + header.stored_size as usize;
    }
    Ok(Region { parts, spare: file.slice(at.min(end)..end), ..Region::default() })
}

/// The engine reads a stored entry by its size alone, so its stored size may be anything.
fn data_length(header: Header, room: usize) -> usize {
    let (size, stored_size) = (header.size as usize, header.stored_size as usize);
    let is_stored = header.method == Method::Stored as u16;
    if is_stored && !(size..=room).contains(&stored_size) { size } else { stored_size }
}

/// Tells a hidden entry's header from spare bytes.
fn is_plausible(header: Header) -> bool {
    Method::from_number(header.method).is_some_and(|method| match method {
        Method::Stored => header.size == header.stored_size,
        _ => lz::could_hold(header.stored_size as usize, header.size as usize),
    })
}

fn past_end(offset: usize, what: impl std::fmt::Display, at: usize, file: &[u8]) -> Error {
    layout(offset, format!("{what} at byte {at}, but the file has {} bytes", file.len()))
}

fn layout(offset: usize, cause: impl Into<Box<str>>) -> Error {
    Error::Layout { offset, cause: cause.into() }
}
