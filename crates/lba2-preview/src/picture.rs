//! Indexed pictures of any size.

use std::ops::Range;

/// A rectangle of pixels.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Area {
    pub(crate) columns: Range<usize>,
    pub(crate) rows: Range<usize>,
}

impl Area {
    /// The smallest area that holds every difference between two pictures of this `width`.
    pub(crate) fn of_change(before: &[u8], after: &[u8], width: usize) -> Option<Self> {
        let rows = before.chunks(width).zip(after.chunks(width)).enumerate();
        let changed = rows.filter(|(_, (before, after))| before != after);
        changed.fold(None, |area: Option<Self>, (row, (before, after))| {
            let differs = |&column: &usize| before[column] != after[column];
            let known = area.as_ref().map_or(width..0, |area| area.columns.clone());
            // Most rows add nothing, which one comparison of slices shows.
            let start = (before[..known.start] != after[..known.start])
                .then(|| (0..known.start).find(differs))
                .flatten();
            let end = (before[known.end..] != after[known.end..])
                .then(|| (known.end..width).rfind(differs))
                .flatten();
            Some(Self {
                columns: start.unwrap_or(known.start)..end.map_or(known.end, |last| last + 1),
                rows: area.map_or(row, |area| area.rows.start)..row + 1,
            })
        })
    }
}

/// Palette indexes, row by row. It is never empty.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Picture {
    pub(crate) width: usize,
    pub(crate) pixels: Vec<u8>,
}

impl Picture {
    pub(crate) fn height(&self) -> usize {
        self.pixels.len() / self.width
    }

    pub(crate) fn rows(&self) -> impl Iterator<Item = &[u8]> {
        self.pixels.chunks(self.width)
    }

    pub(crate) fn crop(&self, area: &Area) -> Vec<u8> {
        let rows = self.rows().take(area.rows.end).skip(area.rows.start);
        rows.map(|row| &row[area.columns.clone()]).collect::<Vec<_>>().concat()
    }

    /// What an animation has to repaint to get here from `previous`: at least one pixel.
    pub(crate) fn repaint(&self, previous: Option<&Self>) -> Area {
        let Some(previous) = previous else {
            return Area { columns: 0..self.width, rows: 0..self.height() };
        };
        let change = Area::of_change(&previous.pixels, &self.pixels, self.width);
        change.unwrap_or(Area { columns: 0..1, rows: 0..1 })
    }
}
