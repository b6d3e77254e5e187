//! The run-length pictures of `sprites.hqr`, `anim3ds.hqr` and the bricks.

use std::iter::repeat_n;

use super::{Header, picture_in};
use crate::reader::Reader;
use crate::{Error, offset_table};

const LONGEST_RUN: usize = 64;
const SKIP: u8 = 0;
const COPY: u8 = 1;
const REPEAT: u8 = 2;
/// A shorter repeat saves nothing over a copy.
const SHORTEST_REPEAT: usize = 3;

/// A picture that is stored as runs, and so can have holes beside all 256 colours.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct RunLengthSprite {
    /// Pixels across.
    pub width: u8,
    /// Pixels down.
    pub height: u8,
    /// The offset `[x, y]` from its anchor to its top left corner.
    pub hot: [i8; 2],
    /// Palette indexes, row by row. `None` is a hole, and index 0 is drawn like any other.
    pub pixels: Vec<Option<u8>>,
}

impl RunLengthSprite {
    /// Reads a sprite or a frame: an offset table with one picture.
    pub fn read(entry: &[u8]) -> Result<Self, Error> {
        Self::read_from(picture_in(entry)?)
    }

    /// Reads a brick: a picture with no offset table.
    pub fn read_brick(entry: &[u8]) -> Result<Self, Error> {
        Self::read_from(Reader::new(entry))
    }

    fn read_from(mut reader: Reader<'_>) -> Result<Self, Error> {
        let header @ Header { width, height, hot } = Header::read(&mut reader)?;
        let mut pixels = Vec::with_capacity(header.area());
        for row in 0..height {
            let (at, start) = (reader.position(), pixels.len());
            for _ in 0..reader.u8("a row's number of runs")? {
                let run = reader.u8("a run")?;
                let length = usize::from(run) % LONGEST_RUN + 1;
                match run >> 6 {
                    SKIP => pixels.extend(repeat_n(None, length)),
                    COPY => pixels.extend(reader.bytes(length, "pixels")?.iter().map(|&p| Some(p))),
                    _ => pixels.extend(repeat_n(Some(reader.u8("a pixel")?), length)),
                }
            }
            let filled = pixels.len() - start;
            if filled != usize::from(width) {
                let cause = format!("the runs of row {row} cover {filled} pixels of {width}");
                return Err(Error::new(at, cause));
            }
        }
        Ok(Self { width, height, hot, pixels })
    }

    /// The entry of a sprite or a frame. Fails unless there are `width` × `height` pixels.
    pub fn to_bytes(&self) -> Result<Vec<u8>, Error> {
        offset_table::write(&[self.to_brick_bytes()?])
    }

    /// The entry of a brick. Fails unless there are `width` × `height` pixels.
    pub fn to_brick_bytes(&self) -> Result<Vec<u8>, Error> {
        let Self { width, height, hot, ref pixels } = *self;
        let mut out = Header { width, height, hot }.to_bytes(pixels.len())?;
        for row in 0..usize::from(height) {
            let mut rest = &pixels[row * usize::from(width)..][..width.into()];
            // A run has at least one pixel, so their number fits wherever the width does.
            let count = out.len();
            out.push(0);
            while !rest.is_empty() {
                let length = write_run(&rest[..rest.len().min(LONGEST_RUN)], &mut out);
                rest = &rest[length..];
                out[count] += 1;
            }
        }
        Ok(out)
    }
}

/// Writes the run with which `pixels` start, and gives its length.
fn write_run(pixels: &[Option<u8>], out: &mut Vec<u8>) -> usize {
    let alike = |from: usize| pixels[from..].iter().take_while(|&&p| p == pixels[from]).count();
    let ends_a_copy = |&at: &usize| pixels[at].is_none() || alike(at) >= SHORTEST_REPEAT;
    let (operation, length, stored) = match (0..pixels.len()).find(ends_a_copy) {
        Some(0) if pixels[0].is_none() => (SKIP, alike(0), 0),
        Some(0) => (REPEAT, alike(0), 1),
        Some(end) => (COPY, end, end),
        None => (COPY, pixels.len(), pixels.len()),
    };
    out.push(operation << 6 | (length - 1) as u8);
    out.extend(pixels[..stored].iter().flatten());
    length
}

#[cfg(test)]
mod tests {
    use super::*;

    const BRICK: [u8; 14] = [6, 2, 0xff, 3, 3, 0x00, 0x41, 0, 7, 0x82, 9, 1, 0x85, 4];

    #[test]
    fn reads_and_writes_known_runs() {
        let first = [None, Some(0), Some(7), Some(9), Some(9), Some(9)];
        let pixels = [first, [Some(4); 6]].concat();
        let sprite = RunLengthSprite { width: 6, height: 2, hot: [-1, 3], pixels };
        assert_eq!(RunLengthSprite::read_brick(&BRICK).as_ref(), Ok(&sprite));
        assert_eq!(sprite.to_brick_bytes().unwrap(), BRICK);
        let entry = [&[8, 0, 0, 0, 22, 0, 0, 0], &BRICK[..]].concat();
        assert_eq!(sprite.to_bytes().unwrap(), entry);
        assert_eq!(RunLengthSprite::read(&entry), Ok(sprite));
    }

    #[test]
    fn runs_have_to_fill_their_row() {
        let mut short = BRICK;
        short[12] = 0x84;
        assert_eq!(RunLengthSprite::read_brick(&short).unwrap_err().offset(), 11);
    }

    #[test]
    fn the_widest_rows_survive() {
        let rows: [fn(u8) -> Option<u8>; 4] =
            [|_| None, |_| Some(0), Some, |x| (x % 2 == 0).then_some(x)];
        let pixels = rows.into_iter().flat_map(|row| (0..255).map(row)).collect();
        let sprite = RunLengthSprite { width: 255, height: 4, hot: [0; 2], pixels };
        assert_eq!(RunLengthSprite::read(&sprite.to_bytes().unwrap()), Ok(sprite));
    }
}
