//! POF shapes: flat line drawings that are scaled and turned on screen.

use crate::reader::Reader;
use crate::{Colour, Error};

/// A line drawing.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Shape {
    /// The colour of every line.
    pub colour: Colour,
    /// Offsets `[x, y]` from the centre, with y down the screen.
    pub points: Vec<[i16; 2]>,
    /// Pairs of indexes into `points`. Files may hold an index that is past them.
    pub lines: Vec<[u8; 2]>,
}

impl Shape {
    /// The most points, and the most lines, that a shape can hold.
    pub const MAX_PARTS: usize = u8::MAX as usize;

    /// Reads a shape from the start of `data`.
    pub fn read(data: &[u8]) -> Result<Self, Error> {
        let mut reader = Reader::new(data);
        let colour = Colour(reader.u8("the colour")?);
        let count = reader.u8("the number of points")?;
        let points = reader.list(count.into(), |r| Ok([r.i16("a point")?, r.i16("a point")?]))?;
        let count = reader.u8("the number of lines")?;
        let lines = reader.list(count.into(), |r| r.array("a line"))?;
        Ok(Self { colour, points, lines })
    }

    /// The stored item. Fails with more than [`Self::MAX_PARTS`] points or lines.
    pub fn to_bytes(&self) -> Result<Vec<u8>, Error> {
        let count = |length: usize, offset: usize, what: &str| {
            u8::try_from(length).map_err(|_| {
                Error::new(offset, format!("a shape holds at most 255 {what}, not {length}"))
            })
        };
        let mut out = vec![self.colour.0, count(self.points.len(), 1, "points")?];
        out.extend(self.points.as_flattened().iter().flat_map(|value| value.to_le_bytes()));
        out.push(count(self.lines.len(), out.len(), "lines")?);
        out.extend(self.lines.as_flattened());
        Ok(out)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_and_writes_known_bytes() {
        let bytes = [79, 2, 0xff, 0xff, 2, 0, 0, 1, 4, 0, 1, 0, 1];
        let shape =
            Shape { colour: Colour(79), points: vec![[-1, 2], [256, 4]], lines: vec![[0, 1]] };
        assert_eq!(Shape::read(&bytes).as_ref(), Ok(&shape));
        assert_eq!(shape.to_bytes().unwrap(), bytes);
        assert_eq!(Shape::read(&bytes[..12]).unwrap_err().offset(), 11);
    }

    #[test]
    fn too_many_points_are_refused() {
        let shape = Shape { points: vec![[0, 0]; 256], ..Shape::default() };
        assert!(shape.to_bytes().unwrap_err().cause().contains("255 points"));
    }
}
