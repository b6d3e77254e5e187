//! The models that stand on a cube.

use super::Footing;
use crate::reader::Reader;
use crate::{Angle, Bounds, Error, Vec3};

/// One placed model.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Decor {
    /// A slot of the island's `.obl` archive.
    pub model: u16,
    /// Working flags. The engine sets bits 0 and 1 anew when it loads the cube.
    pub flags: u16,
    /// Where it stands in its cube.
    pub position: Vec3,
    /// What it is like to stand on.
    pub footing: Footing,
    /// Never read by the engine.
    pub spare: [u8; 3],
    /// Which way it faces.
    pub heading: Angle,
    /// Above 0: hidden while that game variable is set. Below 0: shown only while it is set.
    pub visibility: i16,
    /// All of it that collides, in the cube's coordinates.
    pub bounds: Bounds,
}

impl Decor {
    /// The stored size in bytes.
    pub const SIZE: usize = 48;
    /// The most that the engine has room for in a cube.
    pub const MAX_PER_CUBE: usize = 200;

    /// Reads every whole record of `data`.
    pub fn read_all(data: &[u8]) -> Result<Vec<Self>, Error> {
        let point = |reader: &mut Reader<'_>| {
            let mut axis = || reader.i32("a coordinate");
            Ok(Vec3::new(axis()?, axis()?, axis()?))
        };
        Reader::new(data).list(data.len() / Self::SIZE, |reader| {
            Ok(Self {
                model: reader.u16("the model")?,
                flags: reader.u16("the flags")?,
                position: point(reader)?,
                footing: reader.u8("the ground code")?.into(),
                spare: reader.array("padding")?,
                heading: Angle(reader.i16("the heading")?),
                visibility: reader.i16("the visibility")?,
                bounds: Bounds { min: point(reader)?, max: point(reader)? },
            })
        })
    }

    /// The stored record.
    pub fn to_bytes(&self) -> Vec<u8> {
        let point = |point: Vec3| point.to_array().map(i32::to_le_bytes).concat();
        [
            &self.model.to_le_bytes()[..],
            &self.flags.to_le_bytes(),
            &point(self.position),
            &[self.footing.into()],
            &self.spare,
            &self.heading.0.to_le_bytes(),
            &self.visibility.to_le_bytes(),
            &point(self.bounds.min),
            &point(self.bounds.max),
        ]
        .concat()
    }

    /// The game variable that shows or hides it. Files may name one past the last.
    pub fn variable(&self) -> Option<u16> {
        (self.visibility != 0).then_some(self.visibility.unsigned_abs())
    }

    /// Whether it is drawn and collides, given which game variables are not 0.
    pub fn is_shown(&self, is_set: impl FnOnce(u16) -> bool) -> bool {
        self.variable().is_none_or(|variable| is_set(variable) == (self.visibility < 0))
    }
}
