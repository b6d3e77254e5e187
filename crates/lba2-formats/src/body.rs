//! Bodies: the 3D models of `body.hqr` and `objfix.hqr`.

mod polygon;

pub use polygon::{Mapping, Material, Polygon};

use crate::field::record;
use crate::reader::Reader;
use crate::{Bounds, Error, Vec3};

const HEADER_SIZE: usize = 96;
const SECTION_TABLE: usize = 32;

/// A model. Its indexes are kept as stored, so they may point past their lists.
///
/// The writer lays the sections out in order, with no gaps. It does not keep padding.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Body {
    /// The format's version in the low byte, and flags such as [`Self::ANIMATED`].
    pub flags: u32,
    /// The box around it.
    pub bounds: Bounds,
    /// The skeleton, parents first.
    pub bones: Vec<Bone>,
    /// The points in bone order, each relative to its bone's pivot.
    pub points: Vec<Vertex>,
    /// One normal for each point. A length of 16384 spans 15 shades.
    pub point_normals: Vec<Vertex>,
    /// The normals of flat-shaded faces, in bone order.
    pub face_normals: Vec<Vertex>,
    /// The faces. Neighbours of one kind are stored as one run.
    pub polygons: Vec<Polygon>,
    /// The lines.
    pub lines: Vec<Line>,
    /// The spheres.
    pub spheres: Vec<Sphere>,
    /// The parts of the texture page that its faces use.
    pub textures: Vec<Texture>,
}

record! {
    /// A rigid part of a body.
    Bone {
        /// The bone that it hangs from; 65535 for the first.
        parent: u16,
        /// The point that it turns about.
        pivot: u16,
        /// How many points it has.
        point_count: u16,
        /// How many face normals it has.
        face_normal_count: u16,
    }
}

record! {
    /// A point or a normal.
    Vertex {
        /// Across.
        x: i16,
        /// Up.
        y: i16,
        /// Forward.
        z: i16,
        /// The bone that moves it.
        bone: i16,
    }
}

record! {
    /// A line one pixel wide.
    Line {
        /// Always 0.
        kind: u16,
        /// The palette index, in the low byte.
        colour: u16,
        /// The point where it starts.
        from: u16,
        /// The point where it ends.
        to: u16,
    }
}

record! {
    /// A ball, drawn as a disc.
    Sphere {
        /// The number of its material.
        kind: u16,
        /// The palette index, in the low byte.
        colour: u16,
        /// The point at its centre.
        centre: u16,
        /// Its radius in world units.
        radius: u16,
    }
}

record! {
    /// A repeating patch of the 256 × 256 texture page.
    Texture {
        /// The index of its first pixel in the page.
        offset: u16,
        /// The mask that wraps u.
        u_mask: u8,
        /// The mask that wraps v.
        v_mask: u8,
    }
}

impl Vertex {
    /// The three coordinates.
    #[inline]
    pub fn vector(&self) -> Vec3 {
        [self.x, self.y, self.z].into()
    }
}

impl Body {
    /// The version that the game's bodies have in the low byte of their flags.
    pub const VERSION: u32 = 16;
    /// The flag of a body that its bones pose.
    pub const ANIMATED: u32 = 1 << 8;
    /// The flag of a body whose parts are drawn in stored order.
    pub const UNSORTED: u32 = 1 << 9;
    /// The flag of a body that has transparent parts.
    pub const TRANSPARENT: u32 = 1 << 10;

    /// Reads an archive entry.
    pub fn read(data: &[u8]) -> Result<Self, Error> {
        let mut header = Reader::new(data);
        let flags = header.u32("the flags")?;
        header.u32("the header's size")?;
        let mut axis = || Ok::<_, Error>([header.i32("the box")?, header.i32("the box")?]);
        let [x, y, z] = [axis()?, axis()?, axis()?];
        let [min, max] = [0, 1].map(|end| Vec3::new(x[end], y[end], z[end]));

        let mut next = || Section::read(&mut header, data);
        let (bones, points, point_normals, face_normals) = (next()?, next()?, next()?, next()?);
        let (polygons, mut lines, spheres, mut textures) = (next()?, next()?, next()?, next()?);
        // The engine ends the polygons at the lines, and looks for spheres straight after those.
        let polygons = polygon::read_runs(polygons.records, lines.records.position())?;
        Ok(Self {
            flags,
            bounds: Bounds { min, max },
            bones: { bones }.list(Bone::read_from)?,
            points: { points }.list(Vertex::read_from)?,
            point_normals: { point_normals }.list(Vertex::read_from)?,
            face_normals: { face_normals }.list(Vertex::read_from)?,
            polygons,
            lines: lines.list(Line::read_from)?,
            spheres: lines.records.list(spheres.count, Sphere::read_from)?,
            textures: textures.list(Texture::read_from)?,
        })
    }

    /// The stored entry. Fails if a polygon's mapping does not suit its material.
    pub fn to_bytes(&self) -> Result<Vec<u8>, Error> {
        let Bounds { min, max } = self.bounds;
        let header =
            [self.flags as i32, HEADER_SIZE as i32, min.x, max.x, min.y, max.y, min.z, max.z];
        let mut out = header.map(i32::to_le_bytes).concat();
        out.resize(HEADER_SIZE, 0);

        write_section(&mut out, 0, &self.bones, Bone::write_to);
        write_section(&mut out, 1, &self.points, Vertex::write_to);
        write_section(&mut out, 2, &self.point_normals, Vertex::write_to);
        write_section(&mut out, 3, &self.face_normals, Vertex::write_to);
        begin_section(&mut out, 4, self.polygons.len());
        polygon::write_runs(&self.polygons, &mut out)?;
        write_section(&mut out, 5, &self.lines, Line::write_to);
        write_section(&mut out, 6, &self.spheres, Sphere::write_to);
        write_section(&mut out, 7, &self.textures, Texture::write_to);
        match i32::try_from(out.len()) {
            Ok(_) => Ok(out),
            Err(_) => Err(Error::new(out.len(), "the body passes 2 GiB")),
        }
    }
}

struct Section<'a> {
    count: usize,
    records: Reader<'a>,
}

impl<'a> Section<'a> {
    fn read(header: &mut Reader<'_>, data: &'a [u8]) -> Result<Self, Error> {
        let count = header.u32("a section's count")? as usize;
        let offset = header.u32("a section's offset")? as usize;
        Ok(Self { count, records: Reader::at(data, offset) })
    }

    fn list<T>(&mut self, read: fn(&mut Reader<'a>) -> Result<T, Error>) -> Result<Vec<T>, Error> {
        self.records.list(self.count, read)
    }
}

fn begin_section(out: &mut [u8], index: usize, count: usize) {
    let entry = [count as u32, out.len() as u32].map(u32::to_le_bytes);
    out[SECTION_TABLE + 8 * index..][..8].copy_from_slice(entry.as_flattened());
}

fn write_section<T>(out: &mut Vec<u8>, index: usize, records: &[T], write: fn(&T, &mut Vec<u8>)) {
    begin_section(out, index, records.len());
    records.iter().for_each(|record| write(record, out));
}
