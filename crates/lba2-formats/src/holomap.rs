//! The holomap: its places, its globe, and the cameras of its views of islands.

use crate::island::IslandFiles;
use crate::reader::Reader;
use crate::{ArchiveName, EntryId, Error, SceneId, Vec3};

/// The width and height of a planet's relief: a byte for every 128 steps of angle.
pub const RELIEF_SIZE: [usize; 2] = [32, 17];
/// How many planets there are.
pub const PLANETS: usize = 4;
/// The texture page of the sun, which the engine never loads.
pub const SUN: EntryId = ArchiveName::HOLOMAP.entry(9);

/// The relief of a planet and its texture page.
pub const fn planet_entries(planet: usize) -> [EntryId; 2] {
    [ArchiveName::HOLOMAP.entry(1 + 2 * planet), ArchiveName::HOLOMAP.entry(2 + 2 * planet)]
}

/// Each island that has a view, with the view's picture and its camera.
pub fn views() -> impl Iterator<Item = (IslandFiles, [EntryId; 2])> {
    let by_number = (0..12).map(|n| IslandFiles::ALL.iter().copied().find(|i| i.number == n));
    let islands = by_number.chain(["citabau", "celebra2"].map(IslandFiles::named)).flatten();
    let entries = |slot| [slot, slot + 1].map(|slot| ArchiveName::HOLOMAP.entry(slot));
    islands.zip((18..).step_by(2).map(entries))
}

/// A spot on the globe, or where a scene is: a record of [`EntryId::PLACES`].
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Place {
    /// Where it is on its island.
    pub position: Vec3,
    /// Its latitude on the globe, of 4096 steps to the turn.
    pub pitch: i32,
    /// Its longitude.
    pub heading: i32,
    /// How high its arrow is on the globe.
    pub altitude: i32,
    /// Its line in the text bank `gam`.
    pub text: i32,
    /// The engine does not read this.
    pub unused: i8,
    /// [`Self::SHOWN`], [`Self::CLEARED`] and [`Self::EXTERIOR`].
    pub flags: u8,
    /// Its planet.
    pub planet: u8,
    /// Its island.
    pub island: u8,
}

impl Place {
    /// The size of a record.
    pub const SIZE: usize = 32;
    /// How many records the engine has room for.
    pub const COUNT: usize = 305;
    /// The index of scene 0. Earlier records are the globe's, of which the first 12 are islands.
    pub const FIRST_SCENE: usize = 50;
    /// The flag of a place that has an arrow.
    pub const SHOWN: u8 = 1;
    /// The flag of a place whose arrow has been cleared.
    pub const CLEARED: u8 = 2;
    /// The flag of a scene out of doors, which can be entered across a neighbour's edge.
    pub const EXTERIOR: u8 = 4;

    /// Reads a record from the start of `data`.
    pub fn read(data: &[u8]) -> Result<Self, Error> {
        let mut reader = Reader::new(data);
        let [x, y, z, pitch, heading, altitude, text] = words(&mut reader, "a field of a place")?;
        let unused = reader.i8("a spare byte")?;
        let [flags, planet, island] = reader.array("the flags, the planet and the island")?;
        let position = Vec3::new(x, y, z);
        Ok(Self { position, pitch, heading, altitude, text, unused, flags, planet, island })
    }

    /// Reads record `index` of the whole table, if it has one.
    pub fn at(table: &[u8], index: usize) -> Option<Self> {
        Self::read(table.as_chunks::<{ Self::SIZE }>().0.get(index)?).ok()
    }

    /// Reads a scene's record from the whole table, if it has one.
    pub fn of_scene(table: &[u8], scene: SceneId) -> Option<Self> {
        Self::at(table, Self::FIRST_SCENE + usize::try_from(scene.0).ok()?)
    }

    /// Whether it has [`Self::EXTERIOR`].
    pub const fn is_exterior(&self) -> bool {
        self.flags & Self::EXTERIOR != 0
    }

    /// The stored record.
    pub fn to_bytes(&self) -> Vec<u8> {
        let Vec3 { x, y, z } = self.position;
        let words = [x, y, z, self.pitch, self.heading, self.altitude, self.text];
        let bytes = [self.unused as u8, self.flags, self.planet, self.island];
        [words.map(i32::to_le_bytes).as_flattened(), &bytes].concat()
    }
}

/// The camera with which an island's picture was taken. Angles have 4096 steps to the turn.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Camera {
    /// The column and row of the island's map at which it looks.
    pub cell: [i32; 2],
    /// The x and z of its target within that cell.
    pub offset: [i32; 2],
    /// How far it looks down.
    pub pitch: i32,
    /// Which way it looks.
    pub heading: i32,
    /// How far it is from its target.
    pub distance: i32,
    /// The light's pitch and heading.
    pub light: [i32; 2],
}

impl Camera {
    /// The size of its entry.
    pub const SIZE: usize = 36;

    /// Reads a camera from the start of `data`.
    pub fn read(data: &[u8]) -> Result<Self, Error> {
        let [column, row, x, z, pitch, heading, distance, light @ ..] =
            words::<9>(&mut Reader::new(data), "a field of a camera")?;
        Ok(Self { cell: [column, row], offset: [x, z], pitch, heading, distance, light })
    }

    /// The stored entry.
    pub fn to_bytes(&self) -> Vec<u8> {
        let aim = [self.pitch, self.heading, self.distance];
        let words = [&self.cell[..], &self.offset, &aim, &self.light].concat();
        words.into_iter().flat_map(i32::to_le_bytes).collect()
    }
}

/// For each vertex of the globe, row by row, its `[u, v]` in 256ths of a texture's pixel.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Globe(pub [[[u16; 2]; Self::COLUMNS]; Self::ROWS]);

impl Globe {
    /// Where it is.
    pub const ENTRY: EntryId = ArchiveName::HOLOMAP.entry(0);
    /// The vertices of a row. The last is where the first is.
    pub const COLUMNS: usize = 33;
    /// The rows, from pole to pole.
    pub const ROWS: usize = 17;
    /// The size of its entry.
    pub const SIZE: usize = 4 * Self::COLUMNS * Self::ROWS;

    /// Reads the coordinates from the start of `data`.
    pub fn read(data: &[u8]) -> Result<Self, Error> {
        let (mut reader, mut globe) = (Reader::new(data), Self([[[0; 2]; _]; _]));
        for value in globe.0.as_flattened_mut().as_flattened_mut() {
            *value = reader.u16("a texture coordinate")?;
        }
        Ok(globe)
    }

    /// The stored entry.
    pub fn to_bytes(&self) -> Vec<u8> {
        self.0.as_flattened().as_flattened().iter().flat_map(|value| value.to_le_bytes()).collect()
    }
}

fn words<const N: usize>(reader: &mut Reader<'_>, what: &str) -> Result<[i32; N], Error> {
    let mut words = [0; N];
    for word in &mut words {
        *word = reader.i32(what)?;
    }
    Ok(words)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn counting(words: u8) -> Vec<u8> {
        (1..=words).flat_map(|word| [word, 0, 0, 0]).collect()
    }

    #[test]
    fn a_scenes_place_follows_the_globes() {
        let bytes = [counting(7), vec![0xff, 5, 2, 9]].concat();
        let table = [vec![0; 51 * Place::SIZE], bytes.clone()].concat();
        let place = Place::of_scene(&table, SceneId(1)).unwrap();
        assert_eq!((place.position.z, place.pitch, place.text, place.unused), (3, 4, 7, -1));
        assert_eq!((place.is_exterior(), place.planet, place.island), (true, 2, 9));
        assert_eq!(place.to_bytes(), bytes);
        assert_eq!([2, -1].map(|scene| Place::of_scene(&table, SceneId(scene))), [None; 2]);
    }

    #[test]
    fn reads_and_writes_a_known_camera() {
        let camera = Camera::read(&counting(9)).unwrap();
        assert_eq!((camera.offset, camera.distance, camera.light), ([3, 4], 7, [8, 9]));
        assert_eq!(camera.to_bytes(), counting(9));
        let (last, [_, entry]) = views().last().unwrap();
        assert_eq!((last.stem, entry.slot), ("celebra2", 45));
    }
}
