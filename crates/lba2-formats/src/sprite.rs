//! The uncompressed sprites of `spriraw.hqr`, and the boxes that place sprites in the world.

use crate::field::record;
use crate::reader::Reader;
use crate::{Bounds, Error, offset_table};

/// An uncompressed picture.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Sprite {
    /// Pixels across.
    pub width: u8,
    /// Pixels down.
    pub height: u8,
    /// The offset `[x, y]` from its anchor to its top left corner, which scales with it.
    pub hot: [i8; 2],
    /// Palette indexes, row by row. 0 is clear.
    pub pixels: Vec<u8>,
}

impl Sprite {
    /// Reads an archive entry: an offset table with one picture.
    pub fn read(entry: &[u8]) -> Result<Self, Error> {
        let start = Reader::new(entry).u32("the picture's offset")?;
        let mut reader = Reader::at(entry, start as usize);
        let (width, height) = (reader.u8("the width")?, reader.u8("the height")?);
        let hot = [reader.i8("the hot spot")?, reader.i8("the hot spot")?];
        let pixels = reader.bytes(usize::from(width) * usize::from(height), "the pixels")?.into();
        Ok(Self { width, height, hot, pixels })
    }

    /// The stored entry. Fails unless there are `width` × `height` pixels.
    pub fn to_bytes(&self) -> Result<Vec<u8>, Error> {
        let Self { width, height, hot: [x, y], ref pixels } = *self;
        if pixels.len() != usize::from(width) * usize::from(height) {
            let cause = format!("{} pixels do not fill {width} × {height}", pixels.len());
            return Err(Error::new(12, cause));
        }
        offset_table::write(&[[&[width, height, x as u8, y as u8], &pixels[..]].concat()])
    }
}

record! {
    /// Where a sprite sits on screen, and the room that it takes in the world.
    SpriteBox {
        /// Pixels right from the projected position, never scaled.
        screen_x: i16,
        /// Pixels down from the projected position, never scaled.
        screen_y: i16,
        /// The least x offset.
        min_x: i16,
        /// The greatest x offset.
        max_x: i16,
        /// The least y offset.
        min_y: i16,
        /// The greatest y offset.
        max_y: i16,
        /// The least z offset.
        min_z: i16,
        /// The greatest z offset.
        max_z: i16,
    }
}

impl SpriteBox {
    /// Reads every whole record of a box table. As in the engine, spare bytes are ignored.
    pub fn read_table(data: &[u8]) -> Vec<Self> {
        let records = data.chunks_exact(Self::SIZE);
        records.flat_map(|record| Self::read_from(&mut Reader::new(record))).collect()
    }

    /// The box, relative to the sprite's position.
    pub fn bounds(&self) -> Bounds {
        Bounds {
            min: [self.min_x, self.min_y, self.min_z].into(),
            max: [self.max_x, self.max_y, self.max_z].into(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_and_writes_a_known_sprite() {
        let bytes = [8, 0, 0, 0, 14, 0, 0, 0, 2, 1, 0xff, 3, 0, 9];
        let sprite = Sprite { width: 2, height: 1, hot: [-1, 3], pixels: vec![0, 9] };
        assert_eq!(Sprite::read(&bytes).as_ref(), Ok(&sprite));
        assert_eq!(sprite.to_bytes().unwrap(), bytes);
        assert_eq!(Sprite::read(&bytes[..13]).unwrap_err().offset(), 12);
        assert!(Sprite { height: 2, ..sprite }.to_bytes().is_err());
    }

    #[test]
    fn reads_and_writes_a_known_box() {
        let bytes = [1, 0, 2, 0, 3, 0, 4, 0, 5, 0, 6, 0, 7, 0, 8, 0];
        let [record] = SpriteBox::read_table(&bytes)[..] else { panic!("one record") };
        assert_eq!(record.bounds(), Bounds { min: [3, 5, 7].into(), max: [4, 6, 8].into() });
        assert_eq!(record.to_bytes(), bytes);
    }
}
