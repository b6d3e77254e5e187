//! FLOW records: emitters that throw a cloud of dots or a handful of extras.

use crate::field::record;
use crate::reader::Reader;
use crate::{Angle, Bounds, Error, Millis};

record! {
    /// An emitter.
    Flow {
        /// The elevation of the cone's axis; 1024 is straight up.
        alpha: Angle,
        /// The heading of the cone's axis, added to the owner's facing.
        beta: Angle,
        /// The cone's full opening in elevation.
        alpha_spread | OuvertureAlpha: Angle,
        /// The cone's full opening in heading; 4096 is all round.
        beta_spread | OuvertureBeta: Angle,
        /// The least x offset at which a dot lives.
        min_x | XMin: i16,
        /// The least y offset at which a dot lives.
        min_y | YMin: i16,
        /// The least z offset at which a dot lives.
        min_z | ZMin: i16,
        /// The greatest x offset at which a dot lives.
        max_x | XMax: i16,
        /// The greatest y offset at which a dot lives.
        max_y | YMax: i16,
        /// The greatest z offset at which a dot lives.
        max_z | ZMax: i16,
        /// The upper bound of each particle's random wait.
        delay: Millis<i16>,
        /// The least launch speed in units per 20 ms; up to half is added at random.
        speed: i16,
        /// The least pull of gravity; up to half is added at random.
        weight: i16,
        /// How many particles: at most 100 dots or 10 extras are made.
        count | NbDot: i16,
        /// The run of 16 palette colours that dots use.
        ramp | Bank: i16,
        /// The first colour within the ramp.
        first_colour | Coul: u8,
        /// How many colours from the first are picked at random.
        colour_range | Range: u8,
        /// Never read by the engine.
        flags: u32,
    }
}

impl Flow {
    /// Reads one record from the start of `data`.
    pub fn read(data: &[u8]) -> Result<Self, Error> {
        Self::read_from(&mut Reader::new(data))
    }

    /// Reads every whole record of the flow table. As in the engine, spare bytes are ignored.
    pub fn read_table(data: &[u8]) -> Vec<Self> {
        data.chunks_exact(Self::SIZE).flat_map(Self::read).collect()
    }

    /// The box, relative to the origin, outside which a dot dies.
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
    fn fields_sit_at_the_documented_offsets() {
        let mut bytes = [0; 36];
        bytes[8..10].copy_from_slice(&(-5i16).to_le_bytes());
        (bytes[2], bytes[20], bytes[26], bytes[31], bytes[35]) = (1, 2, 3, 4, 0x80);
        let flow = Flow {
            beta: Angle(1),
            min_x: -5,
            delay: Millis(2),
            count: 3,
            colour_range: 4,
            flags: 1 << 31,
            ..Flow::default()
        };
        assert_eq!(Flow::read(&bytes), Ok(flow));
        assert_eq!(flow.to_bytes(), bytes);
    }
}
