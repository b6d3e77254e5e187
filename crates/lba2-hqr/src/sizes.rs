//! The buffer sizes that `scene.hqr` and `lba_bkg.hqr` declare in their slot 0.

use std::ops::Range;

use bytes::Bytes;

use crate::{Archive, Entry, Kind, Method};

/// Which slots of `lba_bkg.hqr` hold what.
pub(crate) struct Backgrounds {
    grids: Range<usize>,
    libraries: Range<usize>,
    pub(crate) bricks: Range<usize>,
}

impl Backgrounds {
    pub(crate) const SIZE: usize = 28;

    pub(crate) fn of(kind: Kind, archive: &Archive) -> Option<Self> {
        let header = (kind == Kind::Backgrounds).then(|| first_content(archive))??;
        let [grids, fragments, libraries, bricks, brick_count] =
            header.as_chunks().0.first_chunk()?.map(|word| usize::from(u16::from_le_bytes(word)));
        Some(Self {
            grids: grids..fragments,
            libraries: libraries..bricks,
            bricks: bricks..bricks + brick_count,
        })
    }
}

/// A word of slot 0 from which the engine sizes the buffer for a range of slots.
pub(crate) struct Declared {
    offset: usize,
    pub(crate) size: usize,
    pub(crate) slots: Range<usize>,
}

pub(crate) fn declared(kind: Kind, archive: &Archive) -> Vec<Declared> {
    let words = match Backgrounds::of(kind, archive) {
        Some(header) => vec![(12, header.grids), (16, header.libraries)],
        None if kind == Kind::Scenes => vec![(0, 1..archive.len())],
        None => return Vec::new(),
    };
    let content = first_content(archive).unwrap_or_default();
    let read = |(offset, slots)| {
        let size = u32::from_le_bytes(*content.get(offset..)?.first_chunk()?) as usize;
        Some(Declared { offset, size, slots })
    };
    words.into_iter().filter_map(read).collect()
}

fn first_content(archive: &Archive) -> Option<Bytes> {
    archive.parts(0).first()?.content().ok()
}

impl Archive {
    /// Raises the sizes of the largest scene, grid and block library, which `scene.hqr` and
    /// `lba_bkg.hqr` declare in slot 0, where an entry has outgrown them. Says whether one had.
    pub fn raise_declared_sizes(&mut self, file_name: &str) -> bool {
        let mut raised = false;
        for Declared { offset, size, slots } in declared(Kind::of(file_name), self) {
            let sizes = slots.filter_map(|slot| self.parts(slot).first()).map(Entry::size);
            let Some(largest) = sizes.max().filter(|&largest| largest > size) else { continue };
            let Some(mut content) = first_content(self).map(Vec::from) else { continue };
            content[offset..offset + 4].copy_from_slice(&(largest as u32).to_le_bytes());
            let mut parts = self.parts(0).to_vec();
            parts[0] = Entry::new(Method::Stored, content.len(), content.into());
            self.set(0, parts);
            raised = true;
        }
        raised
    }
}
