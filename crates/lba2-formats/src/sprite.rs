//! Sprites, raw and run-length, the boxes that place them in the world, and clips of them.

mod run_length;

pub use self::run_length::RunLengthSprite;
use crate::field::record;
use crate::reader::Reader;
use crate::{Bounds, Error, FrameId, offset_table};

/// The four bytes with which every sprite, brick and glyph starts.
#[derive(Clone, Copy)]
pub(crate) struct Header {
    pub(crate) width: u8,
    pub(crate) height: u8,
    pub(crate) hot: [i8; 2],
}

impl Header {
    pub(crate) fn read(reader: &mut Reader<'_>) -> Result<Self, Error> {
        let [width, height, x, y] = reader.array("a picture's size and hot spot")?;
        Ok(Self { width, height, hot: [x as i8, y as i8] })
    }

    fn area(self) -> usize {
        usize::from(self.width) * usize::from(self.height)
    }

    /// The start of a picture that has this many pixels.
    pub(crate) fn to_bytes(self, pixels: usize) -> Result<Vec<u8>, Error> {
        let Self { width, height, hot: [x, y] } = self;
        if pixels != self.area() {
            return Err(Error::new(0, format!("{pixels} pixels do not fill {width} × {height}")));
        }
        Ok(vec![width, height, x as u8, y as u8])
    }
}

/// A cursor at the one picture of an entry that has an offset table.
fn picture_in(entry: &[u8]) -> Result<Reader<'_>, Error> {
    Ok(Reader::at(entry, Reader::new(entry).u32("the picture's offset")? as usize))
}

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
        let mut reader = picture_in(entry)?;
        let header @ Header { width, height, hot } = Header::read(&mut reader)?;
        let pixels = reader.bytes(header.area(), "the pixels")?.into();
        Ok(Self { width, height, hot, pixels })
    }

    /// The stored entry. Fails unless there are `width` × `height` pixels.
    pub fn to_bytes(&self) -> Result<Vec<u8>, Error> {
        let Self { width, height, hot, ref pixels } = *self;
        let mut picture = Header { width, height, hot }.to_bytes(pixels.len())?;
        picture.extend(pixels);
        offset_table::write(&[picture])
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

/// A run of frames that an actor can play.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Clip {
    /// Padded with NULs. Never read by the engine.
    pub name: [u8; 4],
    /// The frame at which it starts.
    pub first: FrameId,
    /// The frame at which it ends.
    pub last: FrameId,
}

impl Clip {
    /// The stored size in bytes.
    pub const SIZE: usize = 8;

    /// Reads every whole record of the last entry of `anim3ds.hqr`.
    pub fn read_list(entry: &[u8]) -> Vec<Self> {
        let frame = |bytes| FrameId(i16::from_le_bytes(bytes));
        let clip = |&[name @ .., a, b, c, d]: &[u8; Self::SIZE]| Self {
            name,
            first: frame([a, b]),
            last: frame([c, d]),
        };
        entry.as_chunks().0.iter().map(clip).collect()
    }

    /// The stored record.
    pub fn to_bytes(&self) -> Vec<u8> {
        [&self.name[..], &self.first.0.to_le_bytes(), &self.last.0.to_le_bytes()].concat()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_and_writes_a_known_clip() {
        let bytes = *b"FAN\0\x04\0\x07\x01";
        let clip = Clip { name: *b"FAN\0", first: FrameId(4), last: FrameId(263) };
        assert_eq!(Clip::read_list(&bytes), [clip]);
        assert_eq!(clip.to_bytes(), bytes);
    }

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
