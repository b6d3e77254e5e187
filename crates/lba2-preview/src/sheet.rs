//! Sprite sheets.

use crate::picture::Picture;

/// Which of `ticks` a sheet of `cells` shows: the middle of each equal part.
pub(crate) fn moments(ticks: usize, cells: usize) -> Vec<usize> {
    let cells = cells.min(ticks);
    (0..cells).map(|cell| (2 * cell + 1) * ticks / (2 * cells)).collect()
}

/// The number of columns that makes a sheet of `cells` nearest to square.
pub(crate) fn columns(cells: usize) -> usize {
    (cells - 1).isqrt() + 1
}

/// Copies `cell` to its place in `sheet`, counted along the rows.
pub(crate) fn paste(sheet: &mut Picture, place: usize, cell: &Picture) {
    let columns = sheet.width / cell.width;
    let (left, top) = (place % columns * cell.width, place / columns * cell.height());
    for (to, from) in sheet.pixels.chunks_mut(sheet.width).skip(top).zip(cell.rows()) {
        to[left..][..cell.width].copy_from_slice(from);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn moments_are_even_and_never_repeat() {
        assert_eq!(moments(40, 4), [5, 15, 25, 35]);
        assert_eq!(moments(3, 16), [0, 1, 2]);
        assert_eq!([1, 2, 4, 5, 16, 17].map(columns), [1, 2, 2, 3, 4, 5]);
    }
}
