//! Posing a body before the camera: where its points are, and which of its parts show.
//!
//! The simulation needs this as much as a renderer does, since what is off screen acts differently.

pub(crate) mod blending;
mod rehearsal;

use lba2_formats::animation::Key;
use lba2_formats::body::{Body, Polygon, Sphere, Vertex};
use lba2_formats::{Angle, Vec3};

pub use self::rehearsal::Rehearsal;
use crate::maths::Matrix;
use crate::{Pixel, View};

/// A body as one camera sees it. Pose it again to use its memory again.
#[derive(Debug, Clone, Default)]
pub struct Posed {
    centre: Vec3,
    bones: Vec<Matrix>,
    points: Vec<Point>,
}

/// A point of a posed body.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Point {
    /// From the body's [centre](Posed::centre), along the camera's axes.
    pub offset: Vec3,
    /// Its place on the screen or off it, or [`Self::LOST`].
    pub pixel: Pixel,
    /// Its place in the order of drawing. Larger is nearer.
    pub rank: i32,
}

impl Point {
    /// The pixel of a point that is behind the near plane, or too far out for 16 bits.
    pub const LOST: Pixel = Pixel { x: i16::MIN as i32, y: i16::MIN as i32 };

    /// Whether it has no place on screen.
    #[inline]
    pub fn is_lost(&self) -> bool {
        self.pixel.x == Self::LOST.x
    }

    #[inline(always)]
    fn new(view: &View, centre: Vec3, offset: Vec3) -> Self {
        let offset = offset.map(|axis| (axis as i16).into());
        let fits = |pixel: &Pixel| pixel.x.abs().max(pixel.y.abs()) <= i16::MAX.into();
        let pixel = view.project(centre + offset).filter(fits).unwrap_or(Self::LOST);
        let rank = if view.is_isometric() { (offset.x + offset.z) >> 1 } else { offset.z };
        Self { offset, pixel, rank }
    }
}

impl Posed {
    /// Poses an actor's body, with a key for each bone after the first.
    ///
    /// `angles` are about x, y and z. A bone without a key is at rest, and one whose parent or
    /// pivot does not come before it hangs from the body's centre.
    pub fn animated(
        &mut self,
        view: &View,
        body: &Body,
        keys: &[Key],
        position: Vec3,
        angles: [Angle; 3],
    ) {
        let turn = |angles| Matrix::orientation(angles, view.rounding());
        let root = view.rotation().times(&turn(angles));
        let centre = self.begin(view, position);
        let mut vertices = body.points.iter();
        for (index, bone) in body.bones.iter().enumerate() {
            let (matrix, origin) = if index == 0 {
                (root, Vec3::ZERO)
            } else {
                let key = keys.get(index - 1).copied().unwrap_or_default();
                let parent = self.bones.get(usize::from(bone.parent)).unwrap_or(&root);
                let pivot = self.points.get(usize::from(bone.pivot));
                let pivot = pivot.map_or(Vec3::ZERO, |point| point.offset);
                if key.is_translation() {
                    (*parent, pivot + parent.apply(key.values.into()))
                } else {
                    (parent.times(&turn(key.values.map(Angle))), pivot)
                }
            };
            let place = |vertex: &Vertex| {
                Point::new(view, centre, matrix.apply_from(origin, vertex.vector()))
            };
            self.points.extend(vertices.by_ref().take(bone.point_count.into()).map(place));
            self.bones.push(matrix);
        }
        self.points.resize(body.points.len(), Point::new(view, centre, Vec3::ZERO));
    }

    /// Places a body without regard to its bones. `matrix` takes its axes to the camera's.
    pub fn rigid(&mut self, view: &View, body: &Body, position: Vec3, matrix: Matrix) {
        let centre = self.begin(view, position);
        let place = |vertex: &Vertex| Point::new(view, centre, matrix.apply(vertex.vector()));
        self.points.extend(body.points.iter().map(place));
        self.bones.push(matrix);
    }

    fn begin(&mut self, view: &View, position: Vec3) -> Vec3 {
        self.bones.clear();
        self.points.clear();
        self.centre = view.relative(position);
        self.centre
    }

    /// The body's position in camera space.
    #[inline]
    pub fn centre(&self) -> Vec3 {
        self.centre
    }

    /// The body's points, in its own order.
    #[inline]
    pub fn points(&self) -> &[Point] {
        &self.points
    }

    /// For each bone, what takes its normals to camera space. A rigid body has one.
    #[inline]
    pub fn bones(&self) -> &[Matrix] {
        &self.bones
    }

    /// The rank of a polygon's farthest corner, if it faces the camera and has all its corners.
    #[inline(always)]
    pub fn rank(&self, polygon: &Polygon) -> Option<i32> {
        let point = |index: u16| self.points.get(usize::from(index)).filter(|it| !it.is_lost());
        let [a, b, c, d] = polygon.points;
        let (a, b, c) = (point(a)?, point(b)?, point(c)?);
        if faces_away(a.pixel, b.pixel, c.pixel) {
            return None;
        }
        let d = if polygon.quad { point(d)? } else { c };
        Some(a.rank.min(b.rank).min(c.rank).min(d.rank))
    }

    /// The centre and radius of a sphere on screen.
    pub fn disc(&self, view: &View, sphere: &Sphere) -> Option<(Pixel, i32)> {
        let Point { offset, pixel, .. } = self.points.get(usize::from(sphere.centre))?;
        let radius = i32::from(sphere.radius);
        let radius = if view.is_isometric() {
            (34 * radius) >> 9
        } else {
            -(i32::from(view.focal_length()).wrapping_mul(radius))
                .checked_div((self.centre + *offset).z)?
        };
        Some((*pixel, radius))
    }

    /// The corners of the rectangle around what drawing `body` touches, both included and uncut.
    ///
    /// There is none if the rectangle around its points misses `clip`, or if no part of it shows.
    pub fn extent(&self, view: &View, body: &Body, clip: [Pixel; 2]) -> Option<[Pixel; 2]> {
        let nothing = [i32::MAX, i32::MIN].map(|at| Pixel { x: at, y: at });
        let placed = self.points.iter().filter(|point| !point.is_lost());
        let [least, most] = placed.fold(nothing, |extent, point| widened(extent, point.pixel, 0));
        let meets = least.x <= clip[1].x
            && least.y <= clip[1].y
            && most.x >= clip[0].x
            && most.y >= clip[0].y;
        let has_parts = || {
            !(body.lines.is_empty() && body.spheres.is_empty())
                || body.polygons.iter().any(|polygon| self.rank(polygon).is_some())
        };
        (meets && has_parts()).then(|| {
            let discs = body.spheres.iter().filter_map(|sphere| self.disc(view, sphere));
            discs.fold([least, most], |extent, (centre, radius)| widened(extent, centre, radius))
        })
    }
}

#[inline]
fn widened([least, most]: [Pixel; 2], Pixel { x, y }: Pixel, margin: i32) -> [Pixel; 2] {
    [
        Pixel { x: least.x.min(x - margin), y: least.y.min(y - margin) },
        Pixel { x: most.x.max(x + margin), y: most.y.max(y + margin) },
    ]
}

#[inline]
fn faces_away(a: Pixel, b: Pixel, c: Pixel) -> bool {
    (b.x - a.x).wrapping_mul(a.y - c.y).wrapping_sub((b.y - a.y).wrapping_mul(a.x - c.x)) < 0
}

#[cfg(test)]
mod tests {
    use lba2_formats::body::Bone;

    use super::*;
    use crate::{Camera, Rounding, Screen};

    #[test]
    fn a_key_turns_or_shifts_its_bone_from_the_pivot() {
        let bone = Bone { parent: 0, pivot: 0, point_count: 1, face_normal_count: 0 };
        let points = [(100, 0), (0, 50)].map(|(y, z)| Vertex { x: 0, y, z, bone: 0 }).into();
        let body = Body { bones: vec![bone; 2], points, ..Body::default() };
        let camera = Camera::Isometric { target: Vec3::ZERO };
        let view = View::new(camera, Screen::default(), Rounding::Nearest);
        let tip = |keys: &[Key]| {
            let mut posed = Posed::default();
            posed.animated(&view, &body, keys, Vec3::ZERO, [Angle(0); 3]);
            posed.points()[1].offset.to_array()
        };
        assert_eq!(tip(&[]), [0, 100, 50]);
        assert_eq!(tip(&[Key::rotation([0, 1024, 0])]), [50, 100, 0]);
        assert_eq!(tip(&[Key::translation([1, 2, 3])]), [1, 102, 53]);
    }
}
