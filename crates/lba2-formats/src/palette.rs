//! Palettes, and the colour tables (XPL) that shade and blend within one.

use crate::reader::Reader;
use crate::{Colour, Error};

/// The red, green and blue of each of the 256 colours, with 8 bits a channel.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Palette(pub [[u8; 3]; 256]);

impl Palette {
    /// The stored size in bytes.
    pub const SIZE: usize = 768;

    /// Reads a palette from the start of `data`.
    pub fn read(data: &[u8]) -> Result<Self, Error> {
        Self::read_from(&mut Reader::new(data))
    }

    fn read_from(reader: &mut Reader<'_>) -> Result<Self, Error> {
        let bytes: [u8; Self::SIZE] = reader.array("a palette")?;
        Ok(Self(std::array::from_fn(|colour| bytes.as_chunks().0[colour])))
    }

    /// The colour, from `lowest` up, that looks most like `rgb`.
    pub fn nearest(&self, rgb: [u8; 3], lowest: Colour) -> Colour {
        let distance = |&index: &u8| {
            let [r, g, b] = self.0[usize::from(index)];
            let square = |a: u8, b: u8| u32::from(a.abs_diff(b)).pow(2);
            // The eye is keenest for green.
            3 * square(r, rgb[0]) + 4 * square(g, rgb[1]) + 2 * square(b, rgb[2])
        };
        (lowest.0..=u8::MAX).min_by_key(distance).map_or(lowest, Colour)
    }

    /// The stored palette.
    pub fn to_bytes(&self) -> Vec<u8> {
        self.0.as_flattened().to_vec()
    }
}

/// 256 rows, each of which maps every colour to another.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct ColourTable(Box<[[u8; 256]; 256]>);

impl ColourTable {
    /// The stored size in bytes.
    pub const SIZE: usize = 256 * 256;

    /// The table that holds `entry(row, colour)`.
    pub fn from_fn(mut entry: impl FnMut(u8, Colour) -> Colour) -> Self {
        let row = |row| std::array::from_fn(|colour| entry(row as u8, Colour(colour as u8)).0);
        Self(Box::new(std::array::from_fn(row)))
    }

    /// What each colour becomes in `row`.
    #[inline]
    pub fn row(&self, row: u8) -> &[u8; 256] {
        &self.0[usize::from(row)]
    }

    /// Every entry, at 256 × row + colour.
    #[inline]
    pub fn entries(&self) -> &[u8] {
        self.0.as_flattened()
    }

    /// One row, to change.
    pub fn row_mut(&mut self, row: u8) -> &mut [u8; 256] {
        &mut self.0[usize::from(row)]
    }

    fn read_from(reader: &mut Reader<'_>, what: &str) -> Result<Self, Error> {
        let rows = reader.bytes(Self::SIZE, what)?.as_chunks().0;
        Ok(Self(Box::new(std::array::from_fn(|row| rows[row]))))
    }
}

/// The palette of a place, with its shading and blending.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct ColourTables {
    /// Never read by the engine.
    pub version: i32,
    /// The colours.
    pub palette: Palette,
    /// Row 16 × fog level + light level gives each colour under that fog and light.
    pub shade: ColourTable,
    /// The row of the colour on top gives its mix with each colour under it.
    pub blend: ColourTable,
    /// The brightness of the first and last light levels, in per cent.
    pub shade_percent: [i32; 2],
    /// The light level that stands for plain, unshaded colour.
    pub normal_shade_row: u8,
    /// The colour that distance fades into.
    pub fog_colour: i32,
    /// The range of opacity that `blend` was made with, in per cent.
    pub blend_percent: [i32; 2],
}

impl ColourTables {
    const HEADER_SIZE: usize = 44;

    /// Reads an XPL entry.
    pub fn read(data: &[u8]) -> Result<Self, Error> {
        let mut header = Reader::new(data);
        let version = header.i32("the version")?;
        let mut part = |what| header.u32(what).map(|offset| Reader::at(data, offset as usize));
        let palette = Palette::read_from(&mut part("the palette's offset")?)?;
        part("an unused offset")?;
        let shade = ColourTable::read_from(&mut part("an offset")?, "the shade table")?;
        let blend = ColourTable::read_from(&mut part("an offset")?, "the blend table")?;
        let darkest = header.i32("a percentage")?;
        let (at, row) = (header.position(), header.i32("the normal shade row")?);
        let normal_shade_row = u8::try_from(row)
            .map_err(|_| Error::new(at, format!("the normal shade row is {row}, not 0 to 255")))?;
        Ok(Self {
            version,
            palette,
            shade,
            blend,
            shade_percent: [darkest, header.i32("a percentage")?],
            normal_shade_row,
            fog_colour: header.i32("the fog colour")?,
            blend_percent: [header.i32("a percentage")?, header.i32("a percentage")?],
        })
    }

    /// The stored entry.
    pub fn to_bytes(&self) -> Vec<u8> {
        let shade_offset = Self::HEADER_SIZE + Palette::SIZE;
        let header = [
            self.version,
            Self::HEADER_SIZE as i32,
            0,
            shade_offset as i32,
            (shade_offset + ColourTable::SIZE) as i32,
            self.shade_percent[0],
            self.normal_shade_row.into(),
            self.shade_percent[1],
            self.fog_colour,
            self.blend_percent[0],
            self.blend_percent[1],
        ];
        [
            header.map(i32::to_le_bytes).as_flattened(),
            self.palette.0.as_flattened(),
            self.shade.0.as_flattened(),
            self.blend.0.as_flattened(),
        ]
        .concat()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn tables_sit_at_the_documented_offsets() {
        let tables = ColourTables {
            version: 0,
            palette: Palette([[1, 2, 3]; 256]),
            shade: ColourTable::from_fn(|row, _| Colour(row)),
            blend: ColourTable::from_fn(|_, under| under),
            shade_percent: [0, 125],
            normal_shade_row: 12,
            fog_colour: 8,
            blend_percent: [33, 66],
        };
        let bytes = tables.to_bytes();
        let header = [0, 44, 0, 812, 66348, 0, 12, 125, 8, 33, 66].map(i32::to_le_bytes);
        assert_eq!(&bytes[..44], header.as_flattened());
        assert_eq!((bytes[46], bytes[812 + 5 * 256], bytes[66348 + 7]), (3, 5, 7));
        assert_eq!(ColourTables::read(&bytes), Ok(tables));
        assert_eq!(ColourTables::read(&bytes[..131_883]).unwrap_err().offset(), 66348);
    }
}
