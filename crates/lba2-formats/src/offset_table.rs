//! Items behind a table of `u32` offsets, whose closing slot holds the total length.
//!
//! Impacts, shapes, sprites and entities are stored this way.

use crate::Error;
use crate::reader::Reader;

const SLOT_SIZE: usize = size_of::<u32>();

/// A parsed table over the data that holds it.
#[derive(Debug, Clone)]
pub struct OffsetTable<'a> {
    data: &'a [u8],
    starts: Vec<usize>,
}

impl<'a> OffsetTable<'a> {
    /// Reads the table at the start of `data` and checks that each item starts inside it.
    pub fn read(data: &'a [u8]) -> Result<Self, Error> {
        let size = Reader::new(data).u32("the size of the offset table")? as usize;
        if size == 0 || !size.is_multiple_of(SLOT_SIZE) || size > data.len() {
            let length = data.len();
            let cause = format!("{size} cannot be the size of an offset table in {length} bytes");
            return Err(Error::new(0, cause));
        }
        let starts = Reader::new(data).list(size / SLOT_SIZE - 1, |reader| {
            let slot = reader.position();
            let start = reader.u32("an offset")? as usize;
            if (size..=data.len()).contains(&start) {
                return Ok(start);
            }
            let (item, length) = (slot / SLOT_SIZE, data.len());
            let cause = format!("item {item} starts at {start}, outside {size} to {length}");
            Err(Error::new(slot, cause))
        })?;
        Ok(Self { data, starts })
    }

    /// The number of items. The closing slot is not one.
    pub fn len(&self) -> usize {
        self.starts.len()
    }

    /// Whether there are no items.
    pub fn is_empty(&self) -> bool {
        self.starts.is_empty()
    }

    /// Everything from the start of item `index`. The engine reads items this way: it knows no end.
    pub fn tail(&self, index: usize) -> Option<&'a [u8]> {
        self.starts.get(index).map(|&start| &self.data[start..])
    }

    /// Each item's own bytes, up to the nearest later start. A slot equal to the next has none.
    pub fn items(&self) -> Vec<&'a [u8]> {
        let mut sorted = self.starts.clone();
        sorted.sort_unstable();
        let item = |(index, &start): (usize, &usize)| {
            if self.starts.get(index + 1) == Some(&start) {
                return &[][..];
            }
            let next = sorted.get(sorted.partition_point(|&other| other <= start));
            &self.data[start..next.copied().unwrap_or(self.data.len())]
        };
        self.starts.iter().enumerate().map(item).collect()
    }
}

/// Writes `items` in order behind their table.
pub fn write(items: &[impl AsRef<[u8]>]) -> Result<Vec<u8>, Error> {
    let mut out = Vec::new();
    let mut offset = (items.len() + 1) * SLOT_SIZE;
    for length in items.iter().map(|item| item.as_ref().len()).chain([0]) {
        let slot = u32::try_from(offset).map_err(|_| Error::new(offset, "the items pass 4 GiB"))?;
        out.extend(slot.to_le_bytes());
        offset += length;
    }
    items.iter().for_each(|item| out.extend_from_slice(item.as_ref()));
    Ok(out)
}

#[cfg(test)]
mod tests {
    use super::*;

    const TWO_ITEMS: &[u8] = &[12, 0, 0, 0, 14, 0, 0, 0, 15, 0, 0, 0, 1, 2, 3];

    #[test]
    fn reads_and_writes_known_bytes() {
        let table = OffsetTable::read(TWO_ITEMS).unwrap();
        assert_eq!(table.items(), [&[1, 2][..], &[3]]);
        assert_eq!(table.tail(0), Some(&[1, 2, 3][..]));
        assert_eq!(table.tail(2), None);
        assert_eq!(write(&table.items()).unwrap(), TWO_ITEMS);
    }

    #[test]
    fn a_slot_equal_to_the_next_is_empty_and_runs_on() {
        let data = write(&[&[][..], &[7]]).unwrap();
        let table = OffsetTable::read(&data).unwrap();
        assert_eq!(table.items(), [&[][..], &[7]]);
        assert_eq!(table.tail(0), Some(&[7][..]));
    }

    #[test]
    fn an_offset_past_the_end_names_its_slot() {
        assert_eq!(OffsetTable::read(&TWO_ITEMS[..13]).unwrap_err().offset(), 4);
    }
}
