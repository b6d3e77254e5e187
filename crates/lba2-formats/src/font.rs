//! The font: one mask for each byte of text.

use std::iter::repeat_n;

use crate::Error;
use crate::offset_table::{self, OffsetTable};
use crate::reader::Reader;
use crate::sprite::Header;

/// The shape of one character. Whoever draws it chooses the colour.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Glyph {
    /// Pixels across. The pen moves on by this and a gap.
    pub width: u8,
    /// Pixels down.
    pub height: u8,
    /// The offset `[x, y]` from the pen to its top left corner.
    pub hot: [i8; 2],
    /// Whether each pixel is drawn, row by row.
    pub pixels: Vec<bool>,
}

/// The glyphs, by the byte that stands for each.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Font(pub Vec<Glyph>);

impl Font {
    /// How many glyphs text can reach.
    pub const GLYPHS: usize = 256;

    /// Reads the glyphs that text can reach. A slot that leads to the entry's end is an empty one.
    pub fn read(entry: &[u8]) -> Result<Self, Error> {
        let table = OffsetTable::read(entry)?;
        let slots = (0..Self::GLYPHS).map_while(|byte| table.tail(byte));
        let glyph = |tail: &[u8]| match tail {
            [] => Ok(Glyph::default()),
            _ => Glyph::read(Reader::at(entry, entry.len() - tail.len())),
        };
        slots.map(glyph).collect::<Result<_, _>>().map(Self)
    }

    /// The stored entry. Fails unless each glyph has `width` × `height` pixels.
    pub fn to_bytes(&self) -> Result<Vec<u8>, Error> {
        offset_table::write(&self.0.iter().map(Glyph::to_bytes).collect::<Result<Vec<_>, _>>()?)
    }
}

impl Glyph {
    fn read(mut reader: Reader<'_>) -> Result<Self, Error> {
        let Header { width, height, hot } = Header::read(&mut reader)?;
        let mut pixels = Vec::new();
        for row in 1..=usize::from(height) {
            let counts = reader.u8("a row's number of counts")?;
            for (place, &count) in reader.bytes(counts.into(), "counts")?.iter().enumerate() {
                pixels.extend(repeat_n(place % 2 == 1, count.into()));
            }
            pixels.resize(row * usize::from(width), false);
        }
        Ok(Self { width, height, hot, pixels })
    }

    fn to_bytes(&self) -> Result<Vec<u8>, Error> {
        let Self { width, height, hot, ref pixels } = *self;
        let mut out = Header { width, height, hot }.to_bytes(pixels.len())?;
        for y in 0..usize::from(height) {
            let row = &pixels[y * usize::from(width)..][..width.into()];
            // The first count always skips.
            let mut counts = Vec::from_iter((row.first() != Some(&false)).then_some(0));
            counts.extend(row.chunk_by(bool::eq).map(|run| run.len() as u8));
            let too_many = |_| Error::new(out.len(), format!("row {y} needs over 255 counts"));
            let number = u8::try_from(counts.len()).map_err(too_many)?;
            out.push(number);
            out.extend(counts);
        }
        Ok(out)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_and_writes_a_known_glyph() {
        let bytes = [8, 0, 0, 0, 19, 0, 0, 0, 3, 2, 0, 5, 3, 0, 2, 1, 2, 2, 1];
        let pixels = vec![true, true, false, false, false, true];
        let font = Font(vec![Glyph { width: 3, height: 2, hot: [0, 5], pixels }]);
        assert_eq!(Font::read(&bytes).as_ref(), Ok(&font));
        assert_eq!(font.to_bytes().unwrap(), bytes);
        assert_eq!(Font::read(&bytes[..18]).unwrap_err().offset(), 17);
    }
}
