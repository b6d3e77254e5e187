//! A cube's light, sea, sky, fog and animated tiles.

use crate::reader::Reader;
use crate::{Angle, Error};

/// The first entry of a cube.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Settings {
    /// The pitch of the light. It replaces the scene's own.
    pub light_pitch: Angle,
    /// Bit 4 × row + column shows the sea under that patch. Rows follow z.
    pub sea_mask: u16,
    /// The heading of the light, 4096 to a turn.
    pub light_heading: i32,
    /// How many of the cube's decor records count.
    pub decor_count: i32,
    /// The height of the sky plane.
    pub sky_height: i32,
    /// As stored. See [`Self::fog`].
    pub fog_start: i32,
    /// As stored. See [`Self::fog`].
    pub far_clip: i32,
    /// As stored. See [`Self::animated_tile`].
    pub animated_tiles: [i32; 4],
}

impl Settings {
    /// The stored size in bytes.
    pub const SIZE: usize = 40;
    /// Patches of sea along each side of a cube.
    pub const SEA_PATCHES: usize = 4;
    /// Texels along each side of an animated tile.
    pub const TILE_SIDE: usize = 32;

    /// Reads the settings from the start of `data`.
    pub fn read(data: &[u8]) -> Result<Self, Error> {
        let mut reader = Reader::new(data);
        let light_pitch = Angle(reader.i16("the light's pitch")?);
        let sea_mask = reader.u16("the sea mask")?;
        let mut word = || reader.i32("a cube's setting");
        Ok(Self {
            light_pitch,
            sea_mask,
            light_heading: word()?,
            decor_count: word()?,
            sky_height: word()?,
            fog_start: word()?,
            far_clip: word()?,
            animated_tiles: [word()?, word()?, word()?, word()?],
        })
    }

    /// The stored entry.
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut out = [self.light_pitch.0.to_le_bytes(), self.sea_mask.to_le_bytes()].concat();
        let words =
            [self.light_heading, self.decor_count, self.sky_height, self.fog_start, self.far_clip];
        out.extend(words.into_iter().chain(self.animated_tiles).flat_map(i32::to_le_bytes));
        out
    }

    /// The distances at which fog starts and is total, with the engine's own in place of 0.
    pub fn fog(&self) -> [i32; 2] {
        [(self.fog_start, 12_000), (self.far_clip, 48_000)]
            .map(|(stored, default)| if stored == 0 { default } else { stored })
    }

    /// Whether the sea shows under a patch.
    pub const fn has_sea(&self, column: usize, row: usize) -> bool {
        self.sea_mask >> (Self::SEA_PATCHES * row + column) & 1 != 0
    }

    /// The byte offset in the ground page of animated tile 0 to 3, if it is in use.
    pub fn animated_tile(&self, tile: usize) -> Option<i32> {
        let offset = *self.animated_tiles.get(tile)?;
        (offset != -1 && (offset != 0 || tile < 2)).then_some(offset)
    }
}
