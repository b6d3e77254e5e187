//! Debris: convex, flat-shaded solids.

use glam::{Vec2, Vec3};
use lba2_formats::Bounds;
use lba2_formats::body::{Body, Bone, Material, Polygon, Vertex};

use crate::colours::Ramp;
use crate::maths::{direction, mix, random};

/// The normal that would light a face through a whole ramp.
const FULL_NORMAL: f32 = 16384.0;
/// The brightness of a face that is turned to the light. Ramps end in near white.
const HIGHLIGHT: f32 = 0.85;

/// A prism along z, the axis that the engine points along a body's path, with a tip at each end.
pub(crate) struct Solid {
    sides: u16,
    /// Half the prism's size.
    extent: Vec3,
    /// How far the tips stand out at the back and at the front.
    tips: [f32; 2],
    /// How far each point may stray inwards, as a share of its distance from the centre.
    roughness: f32,
    ramp: Ramp,
    /// The brightness of a face that is turned away from the light.
    ambient: f32,
}

#[rustfmt::skip]
pub(crate) const ALL: &[(&str, Solid)] = &[
    ("plank", Solid { sides: 4, extent: Vec3::new(95.0, 32.0, 210.0), tips: [0.0, 70.0], roughness: 0.1, ramp: Ramp::WOOD, ambient: 0.38 }),
    ("splinter", Solid { sides: 3, extent: Vec3::new(34.0, 30.0, 30.0), tips: [50.0, 130.0], roughness: 0.2, ramp: Ramp::WOOD, ambient: 0.5 }),
    ("stone", Solid { sides: 5, extent: Vec3::new(90.0, 75.0, 42.0), tips: [45.0, 55.0], roughness: 0.25, ramp: Ramp::WOOD, ambient: 0.13 }),
    ("icicle", Solid { sides: 5, extent: Vec3::new(62.0, 62.0, 25.0), tips: [70.0, 260.0], roughness: 0.1, ramp: Ramp::ICE, ambient: 0.45 }),
    ("coin", Solid { sides: 10, extent: Vec3::new(105.0, 105.0, 13.0), tips: [10.0, 10.0], roughness: 0.0, ramp: Ramp::GOLD, ambient: 0.32 }),
];

impl Solid {
    pub(crate) fn body(&self) -> Body {
        let (points, faces) = (self.points(), self.faces());
        let vertex = |vector: Vec3| {
            let [x, y, z] = vector.round().to_array().map(|part| part as i16);
            Vertex { x, y, z, bone: 0 }
        };
        let normal =
            |towards: Vec3| vertex(towards.normalize() * FULL_NORMAL * (HIGHLIGHT - self.ambient));
        let face_normal = |face: &[u16; 3]| {
            let [a, b, c] = face.map(|corner| points[usize::from(corner)]);
            normal((b - a).cross(c - a))
        };
        let corner = |pick| points.iter().copied().fold(Vec3::ZERO, pick);
        let [min, max] = [Vec3::min, Vec3::max].map(|pick| vertex(corner(pick)).vector());
        let (point_count, face_normal_count) = (points.len() as u16, faces.len() as u16);
        let polygons = faces.iter().zip(point_count..).map(|(&[a, b, c], light)| Polygon {
            material: Material::FLAT,
            points: [a, b, c, 0],
            colour: self.ramp.shade(self.ambient).0.into(),
            light,
            ..Polygon::default()
        });
        Body {
            flags: Body::VERSION,
            bounds: Bounds { min, max },
            bones: vec![Bone { parent: u16::MAX, pivot: 0, point_count, face_normal_count }],
            points: points.iter().copied().map(vertex).collect(),
            point_normals: points.iter().copied().map(normal).collect(),
            face_normals: faces.iter().map(face_normal).collect(),
            polygons: polygons.collect(),
            ..Body::default()
        }
    }

    /// The back ring, the front ring, the back tip and the front tip.
    fn points(&self) -> Vec<Vec3> {
        let ring = |z| {
            (0..self.sides).map(move |side| {
                direction((f32::from(side) + 0.5) / f32::from(self.sides)).extend(z) * self.extent
            })
        };
        let tips = [-self.extent.z - self.tips[0], self.extent.z + self.tips[1]];
        let points = ring(-1.0).chain(ring(1.0)).chain(tips.map(|z| Vec2::ZERO.extend(z)));
        let stray = |index| mix(1.0, 1.0 - self.roughness, random(self.sides.into(), index));
        points.zip(0..).map(|(point, index)| point * stray(index)).collect()
    }

    /// Triangles, anticlockwise from outside.
    fn faces(&self) -> Vec<[u16; 3]> {
        let (front, back_tip, front_tip) = (self.sides, 2 * self.sides, 2 * self.sides + 1);
        let around = |this| {
            let next = (this + 1) % self.sides;
            [
                [back_tip, next, this],
                [this, next, front + next],
                [this, front + next, front + this],
                [front_tip, front + this, front + next],
            ]
        };
        (0..self.sides).flat_map(around).collect()
    }
}
