//! The faces of a body, which are stored in runs of one kind.

use crate::Error;
use crate::reader::Reader;

const QUAD: u16 = 1 << 15;
const ENVIRONMENT: u16 = 1 << 14;
const RUN_HEADER_SIZE: usize = 8;

/// How a face is filled. Numbers from 8 to 23 are textured.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Material(pub u8);

impl Material {
    /// One colour.
    pub const SOLID: Self = Self(0);
    /// One colour, lit by the face's normal.
    pub const FLAT: Self = Self(1);
    /// A tint on what is behind it.
    pub const TRANSPARENT: Self = Self(2);
    /// One colour on every other pixel.
    pub const SCREENED: Self = Self(3);
    /// Lit at each corner.
    pub const GOURAUD: Self = Self(4);
    /// Lit at each corner, with noise between the shades.
    pub const DITHERED: Self = Self(5);
    /// [`Self::GOURAUD`] through the shade table.
    pub const GOURAUD_TABLE: Self = Self(6);
    /// [`Self::DITHERED`] through the shade table.
    pub const DITHERED_TABLE: Self = Self(7);
    /// An unlit texture: the first of the textured materials.
    pub const TEXTURE: Self = Self(8);

    /// Whether faces of this material have a [`Mapping`].
    pub const fn is_textured(self) -> bool {
        self.0 >= Self::TEXTURE.0
    }
}

/// How a texture lies on a face.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Mapping {
    /// There is no texture.
    #[default]
    None,
    /// The texture is pinned to the corners.
    Corners {
        /// An index into the body's textures.
        texture: u16,
        /// Each corner's `[u, v]`, in 8.8 fixed point.
        uv: [[u16; 2]; 4],
    },
    /// The texture is a reflection, which follows the normals.
    Environment {
        /// An index into the body's textures.
        texture: u16,
        /// The size of the reflection.
        scale: u16,
    },
}

/// A triangle or a quadrilateral. Its front is anticlockwise, in right-handed axes.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Polygon {
    /// How it is filled.
    pub material: Material,
    /// Whether it has a fourth corner.
    pub quad: bool,
    /// The point at each corner.
    pub points: [u16; 4],
    /// The palette index, in the low byte.
    pub colour: u16,
    /// The number of the body's points plus the index of its face normal.
    pub light: u16,
    /// Its texture, if its material has one.
    pub mapping: Mapping,
}

impl Polygon {
    /// The three or four points that it uses.
    #[inline]
    pub fn corners(&self) -> &[u16] {
        &self.points[..3 + usize::from(self.quad)]
    }

    fn kind(&self) -> u16 {
        let environment = matches!(self.mapping, Mapping::Environment { .. });
        u16::from(self.material.0)
            | (u16::from(self.quad) * QUAD)
            | (u16::from(environment) * ENVIRONMENT)
    }

    fn read(kind: u16, reader: &mut Reader<'_>) -> Result<Self, Error> {
        let (material, quad) = (Material(kind as u8), kind & QUAD != 0);
        let [a, b, c, fourth, colour, light] = words(reader)?;
        // A triangle keeps its texture where a fourth point would be.
        let mapping = match (material.is_textured(), kind & ENVIRONMENT != 0, quad) {
            (false, ..) => Mapping::None,
            (true, true, _) => {
                let [scale, last] = words(reader)?;
                Mapping::Environment { texture: if quad { last } else { fourth }, scale }
            }
            (true, false, false) => {
                let uv = [words(reader)?, words(reader)?, words(reader)?, [0; 2]];
                Mapping::Corners { texture: fourth, uv }
            }
            (true, false, true) => {
                let uv = [words(reader)?, words(reader)?, words(reader)?, words(reader)?];
                let [texture, _padding] = words(reader)?;
                Mapping::Corners { texture, uv }
            }
        };
        let points = [a, b, c, if quad || mapping == Mapping::None { fourth } else { 0 }];
        Ok(Self { material, quad, points, colour, light, mapping })
    }

    fn write(&self, out: &mut Vec<u8>) {
        let [a, b, c, d] = self.points;
        let (fourth, rest) = match (self.mapping, self.quad) {
            (Mapping::None, _) => (d, Vec::new()),
            (Mapping::Environment { texture, scale }, false) => (texture, vec![scale, 0]),
            (Mapping::Environment { texture, scale }, true) => (d, vec![scale, texture]),
            (Mapping::Corners { texture, uv }, false) => (texture, uv[..3].concat()),
            (Mapping::Corners { texture, uv }, true) => {
                (d, [uv.as_flattened(), &[texture, 0]].concat())
            }
        };
        let words = [a, b, c, fourth, self.colour, self.light].into_iter().chain(rest);
        out.extend(words.flat_map(u16::to_le_bytes));
    }
}

fn words<const N: usize>(reader: &mut Reader<'_>) -> Result<[u16; N], Error> {
    let pairs = reader.bytes(2 * N, "a polygon")?.as_chunks().0;
    Ok(std::array::from_fn(|index| u16::from_le_bytes(pairs[index])))
}

pub(super) fn read_runs(mut reader: Reader<'_>, end: usize) -> Result<Vec<Polygon>, Error> {
    let mut polygons = Vec::new();
    while reader.position() < end {
        let (kind, count) = (reader.u16("a run's kind")?, reader.u16("a run's count")?);
        reader.u32("a run's size")?;
        polygons.extend(reader.list(count.into(), |reader| Polygon::read(kind, reader))?);
    }
    Ok(polygons)
}

pub(super) fn write_runs(polygons: &[Polygon], out: &mut Vec<u8>) -> Result<(), Error> {
    let unsuited =
        |polygon: &Polygon| polygon.material.is_textured() == (polygon.mapping == Mapping::None);
    if let Some(index) = polygons.iter().position(unsuited) {
        let cause = format!("polygon {index} needs a mapping if, and only if, it is textured");
        return Err(Error::new(out.len(), cause));
    }
    let kinds = polygons.chunk_by(|a, b| a.kind() == b.kind());
    for run in kinds.flat_map(|same| same.chunks(u16::MAX.into())) {
        let mut records = Vec::new();
        run.iter().for_each(|polygon| polygon.write(&mut records));
        out.extend(run[0].kind().to_le_bytes());
        out.extend((run.len() as u16).to_le_bytes());
        out.extend(((RUN_HEADER_SIZE + records.len()) as u32).to_le_bytes());
        out.extend(records);
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_layout_reads_and_writes_known_words() {
        let uv = |last| [[7, 8], [9, 10], [11, 12], last];
        let layouts: [(u16, &[u16], Mapping); 6] = [
            (0x0004, &[1, 2, 3, 0, 5, 6], Mapping::None),
            (0x8001, &[1, 2, 3, 4, 5, 6], Mapping::None),
            (
                0x0008,
                &[1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12],
                Mapping::Corners { texture: 4, uv: uv([0, 0]) },
            ),
            (
                0x8009,
                &[1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 0],
                Mapping::Corners { texture: 15, uv: uv([13, 14]) },
            ),
            (0x4008, &[1, 2, 3, 4, 5, 6, 7, 0], Mapping::Environment { texture: 4, scale: 7 }),
            (0xc008, &[1, 2, 3, 4, 5, 6, 7, 8], Mapping::Environment { texture: 8, scale: 7 }),
        ];
        for (kind, record, mapping) in layouts {
            let run = [&[kind, 1, 8 + 2 * record.len() as u16, 0], record].concat();
            let bytes: Vec<u8> = run.into_iter().flat_map(u16::to_le_bytes).collect();
            let quad = kind & QUAD != 0;
            let points = [1, 2, 3, if quad { 4 } else { 0 }];
            let material = Material(kind as u8);
            let polygons = [Polygon { material, quad, points, colour: 5, light: 6, mapping }];
            assert_eq!(read_runs(Reader::new(&bytes), bytes.len()).unwrap(), polygons);
            let mut written = Vec::new();
            write_runs(&polygons, &mut written).unwrap();
            assert_eq!(written, bytes);
        }
    }
}
