//! The container: a table of slots over a series of entries.

mod read;
mod write;

use std::hash::{Hash, Hasher};

use bytes::Bytes;
use smallvec::SmallVec;

use crate::{Entry, Error, Kind};

/// An archive in memory. The default has no slots.
#[derive(Debug, Clone, Default)]
pub struct Archive {
    slots: Vec<Slot>,
    /// Those that were read, in physical order, and then those added since.
    regions: Vec<Region>,
    regions_read: usize,
    /// The file, until the first edit.
    source: Option<Source>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
enum Slot {
    Blank,
    /// Points at the file's end, where there is no entry.
    AtEnd,
    Region(usize),
}

/// What lies between one offset of the table and the next higher one.
#[derive(Debug, Clone, Default, Hash)]
struct Region {
    parts: SmallVec<[Entry; 1]>,
    spare: Bytes,
    first_slot: usize,
    slot_count: usize,
}

#[derive(Debug, Clone)]
struct Source {
    file: Bytes,
    final_slot: usize,
}

/// Hashes all that decides the bytes of the file, without making them.
impl Hash for Archive {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.source.is_some().hash(state);
        match &self.source {
            Some(source) => source.file.hash(state),
            None => (&self.slots, &self.regions, self.regions_read).hash(state),
        }
    }
}

impl Archive {
    /// Finds the entries of a file, without decoding or copying any.
    ///
    /// Fails if the file is empty, or if its table or an entry does not fit in it.
    pub fn parse(file: Bytes) -> Result<Self, Error> {
        read::parse(file)
    }

    /// The file. Until an edit, that is the one that was parsed.
    ///
    /// After an edit, the other entries keep their bytes, their order and the spare bytes that
    /// follow them, except that the first slot's entry always follows the table.
    ///
    /// Fails if the file would be larger than [`MAX_SIZE`](crate::MAX_SIZE).
    pub fn to_bytes(&self) -> Result<Bytes, Error> {
        match &self.source {
            Some(source) => Ok(source.file.clone()),
            None => write::write(self).map(Bytes::from),
        }
    }

    /// The number of slots, blank ones included.
    pub fn len(&self) -> usize {
        self.slots.len()
    }

    /// Whether there are no slots.
    pub fn is_empty(&self) -> bool {
        self.slots.is_empty()
    }

    /// A slot's entry and then the hidden ones that follow it. A blank or missing slot has none,
    /// and a repeat has those of its target.
    pub fn parts(&self, slot: usize) -> &[Entry] {
        self.region_index(slot).map_or(&[], |index| &self.regions[index].parts)
    }

    /// The first slot that points at the same entry as `slot`, if that is an earlier one.
    pub fn repeat_of(&self, slot: usize) -> Option<usize> {
        Some(self.regions[self.region_index(slot)?].first_slot).filter(|&first| first != slot)
    }

    /// Gives a slot these parts, or blanks it if there are none. Other slots keep what they had,
    /// including repeats of this one. The table grows with blank slots as needed.
    pub fn set(&mut self, slot: usize, parts: Vec<Entry>) {
        if slot < self.len() && self.parts(slot) == parts {
            return;
        }
        self.source = None;
        if slot >= self.len() {
            self.slots.resize(slot + 1, Slot::Blank);
        }
        match self.region_index(slot).map(|index| &mut self.regions[index]) {
            _ if parts.is_empty() => self.blank(slot),
            Some(region) if region.slot_count == 1 => region.parts = parts.into(),
            _ => {
                self.blank(slot);
                self.slots[slot] = Slot::Region(self.regions.len());
                let (parts, spare) = (parts.into(), Bytes::new());
                self.regions.push(Region { parts, spare, first_slot: slot, slot_count: 1 });
            }
        }
    }

    /// Puts `count` blank slots before `slot`, or at the end if there is no such slot.
    pub fn insert(&mut self, slot: usize, count: usize) {
        let slot = slot.min(self.len());
        self.source = None;
        self.slots.splice(slot..slot, std::iter::repeat_n(Slot::Blank, count));
        let moved = self.regions.iter_mut().filter(|region| region.first_slot >= slot);
        moved.for_each(|region| region.first_slot += count);
    }

    /// Removes the slots from `len` onwards.
    pub fn truncate(&mut self, len: usize) {
        for slot in (len..self.len()).rev() {
            self.source = None;
            self.blank(slot);
            self.slots.pop();
        }
    }

    /// Gives a blank slot 0 an empty entry, without which the engine loads nothing. Voice banks,
    /// known by their `file_name`, do not need one and are left alone.
    pub fn fill_first_slot(&mut self, file_name: &str) {
        if self.parts(0).is_empty() && Kind::of(file_name) != Kind::Voices {
            self.set(0, vec![Entry::default()]);
        }
    }

    pub(crate) fn points_at_end(&self, slot: usize) -> bool {
        self.slots.get(slot) == Some(&Slot::AtEnd)
    }

    pub(crate) fn has_false_final_slot(&self) -> bool {
        self.source.as_ref().is_some_and(|source| source.final_slot != source.file.len())
    }

    fn region_index(&self, slot: usize) -> Option<usize> {
        match self.slots.get(slot)? {
            Slot::Region(index) => Some(*index),
            Slot::Blank | Slot::AtEnd => None,
        }
    }

    fn blank(&mut self, slot: usize) {
        let old = std::mem::replace(&mut self.slots[slot], Slot::Blank);
        let Slot::Region(index) = old else { return };
        let region = &mut self.regions[index];
        region.slot_count -= 1;
        if region.slot_count == 0 {
            *region = Region::default();
        } else if region.first_slot == slot {
            region.first_slot += self.slots[slot..].iter().take_while(|&&s| s != old).count();
        }
    }
}
