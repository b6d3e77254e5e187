//! A rough posing, straight on to the isometric screen, which mostly spares the exact one.

use lba2_formats::animation::Key;
use lba2_formats::body::{Body, Polygon, Vertex};
use lba2_formats::{Angle, Vec3};

use crate::maths::sin_cos;
use crate::{Pixel, View};

/// The most pixels by which one rounding of a point to whole units can move it.
const SLIP: f32 = 0.11;
/// The most pixels from the screen's corner at which single precision is finer than that needs.
const FARTHEST: f32 = 4096.0;
/// The most units from a body's centre at which the exact posing is sure not to wrap round.
const WIDEST: u32 = 30_000;

/// Pixels across and down.
type Step = [f32; 2];

/// What a unit along each of a bone's axes is on screen.
#[derive(Clone, Copy)]
struct Axes([Step; 3]);

impl Axes {
    #[inline(always)]
    fn apply(&self, from: Step, [x, y, z]: [f32; 3]) -> Step {
        let [a, b, c] = self.0;
        let along = |n: usize| from[n] + a[n] * x + b[n] * y + c[n] * z;
        [along(0), along(1)]
    }

    /// The axes of a bone with this [orientation](crate::maths::Matrix::orientation) to these.
    #[inline(always)]
    fn turned(&self, [alpha, beta, gamma]: [Angle; 3]) -> Self {
        let [x, y, z] = self.0;
        let (y, z) = turn(y, z, alpha);
        let (x, y) = turn(x, y, gamma);
        let (z, x) = turn(z, x, beta);
        Self([x, y, z])
    }
}

/// Turns two axes about the third, the first towards the second.
#[inline(always)]
fn turn(a: Step, b: Step, angle: Angle) -> (Step, Step) {
    if angle.steps() == 0 {
        return (a, b);
    }
    let (sin, cos) = sin_cos(angle);
    let mix = |p: f32, q: f32| [a[0] * p + b[0] * q, a[1] * p + b[1] * q];
    (mix(cos, sin), mix(-sin, cos))
}

/// The points of the bones that have been posed so far.
struct Sketch {
    points: Vec<Step>,
    least: Step,
    most: Step,
    /// The most pixels by which a point can be out.
    doubt: f32,
    /// No point is more units than this from the centre.
    span: u32,
}

impl Sketch {
    fn new(points: usize) -> Self {
        let (least, most) = ([f32::MAX; 2], [f32::MIN; 2]);
        Self { points: Vec::with_capacity(points), least, most, doubt: SLIP, span: 0 }
    }

    #[inline]
    fn add(&mut self, vertices: &[Vertex], axes: Axes, origin: Step) {
        let (mut least, mut most, mut bits) = (self.least, self.most, 0);
        for &Vertex { x, y, z, .. } in vertices {
            bits |= magnitude_bits([x, y, z]);
            let [x, y] = axes.apply(origin, [x.into(), y.into(), z.into()]);
            least = [lesser(least[0], x), lesser(least[1], y)];
            most = [greater(most[0], x), greater(most[1], y)];
            self.points.push([x, y]);
        }
        (self.least, self.most) = (least, most);
        self.allow_for(bits);
    }

    /// Takes account of one more rounded offset, of which no coordinate is larger than `size`.
    fn allow_for(&mut self, size: u16) {
        self.doubt += SLIP;
        self.span += 2 * u32::from(size);
    }

    /// How many pixels its rectangle reaches into a window. A gap is negative.
    #[inline]
    fn overlap(&self, [first, last]: [Pixel; 2]) -> f32 {
        let along = |n: usize, first: i32, last: i32| {
            lesser(self.most[n] - first as f32, (last + 1) as f32 - self.least[n])
        };
        lesser(along(0, first.x, last.x), along(1, first.y, last.y))
    }

    /// Whether a polygon faces the camera, wherever in their doubt its corners are.
    fn plainly_faces(&self, polygon: &Polygon) -> bool {
        let point = |corner: usize| self.points.get(usize::from(polygon.points[corner]));
        let last = if polygon.quad { 3 } else { 2 };
        let (Some(a), Some(b), Some(c), Some(_)) = (point(0), point(1), point(2), point(last))
        else {
            return false;
        };
        let [p, q, r, s] = [b[0] - a[0], a[1] - c[1], b[1] - a[1], a[0] - c[0]];
        let error = 1.0 + 2.0 * self.doubt;
        p * q - r * s > error * (p.abs() + q.abs() + r.abs() + s.abs() + 2.0 * error)
    }
}

/// Whether a [posed](crate::posing::Posed::animated) body has an
/// [extent](crate::posing::Posed::extent) in `window`, unless that is too close to call.
pub(super) fn shows(
    view: &View,
    body: &Body,
    keys: &[Key],
    position: Vec3,
    angles: [Angle; 3],
    window: [Pixel; 2],
) -> Option<bool> {
    let centre = view.isometric_place(position).filter(|[x, y]| x.abs() + y.abs() < FARTHEST)?;
    let root = Axes(View::ISOMETRIC_AXES).turned(angles);
    let has_strokes = !(body.lines.is_empty() && body.spheres.is_empty());
    let (mut sketch, mut vertices) = (Sketch::new(body.points.len()), &body.points[..]);
    let mut bones = Vec::with_capacity(body.bones.len());
    for (index, bone) in body.bones.iter().enumerate() {
        let (axes, origin) = if index == 0 {
            (root, centre)
        } else {
            let key = keys.get(index - 1).copied().unwrap_or_default();
            let parent: &Axes = bones.get(usize::from(bone.parent)).unwrap_or(&root);
            let pivot = *sketch.points.get(usize::from(bone.pivot)).unwrap_or(&centre);
            let [x, y, z] = key.values;
            if key.is_translation() {
                sketch.allow_for(magnitude_bits(key.values));
                (*parent, parent.apply(pivot, [x.into(), y.into(), z.into()]))
            } else {
                (parent.turned([Angle(x), Angle(y), Angle(z)]), pivot)
            }
        };
        let own;
        (own, vertices) = vertices.split_at_checked(bone.point_count.into())?;
        sketch.add(own, axes, origin);
        bones.push(axes);
        if sketch.span > WIDEST {
            return None;
        }
        // The rectangle only grows, so the first bones may settle it.
        if sketch.overlap(window) > sketch.doubt
            && (has_strokes || body.polygons.iter().any(|polygon| sketch.plainly_faces(polygon)))
        {
            return Some(true);
        }
    }
    (vertices.is_empty() && sketch.overlap(window) < -sketch.doubt).then_some(false)
}

/// A number that is at least as large as each coordinate.
#[inline(always)]
fn magnitude_bits([x, y, z]: [i16; 3]) -> u16 {
    x.unsigned_abs() | y.unsigned_abs() | z.unsigned_abs()
}

/// Unlike `f32::min`, it spends nothing on what is not a number.
#[inline(always)]
fn lesser(a: f32, b: f32) -> f32 {
    if a < b { a } else { b }
}

#[inline(always)]
fn greater(a: f32, b: f32) -> f32 {
    if a > b { a } else { b }
}

#[cfg(test)]
mod tests {
    use lba2_formats::body::Bone;
    use proptest::array::{uniform3, uniform8};
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;
    use crate::posing::Posed;
    use crate::{Camera, Rounding, Screen};

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn it_agrees_with_the_exact_posing_and_is_sure_of_a_clear_miss(
            points in uniform8(uniform3(-900i16..900)),
            [angles, knee, shift, ankle] in prop::array::uniform4(uniform3(-2048i16..2048)),
            position in uniform3(-9000..9000),
        ) {
            let bone = |n: u16| Bone {
                parent: n.saturating_sub(1),
                pivot: (2 * n).saturating_sub(1),
                point_count: 2,
                face_normal_count: 0,
            };
            let body = Body {
                bones: (0..4).map(bone).collect(),
                points: points.map(|[x, y, z]| Vertex { x, y, z, bone: 0 }).into(),
                polygons: vec![Polygon { points: [0, 3, 6, 0], ..Polygon::default() }],
                ..Body::default()
            };
            let keys = [Key::rotation(knee), Key::translation(shift), Key::rotation(ankle)];
            let (position, angles) = (position.into(), angles.map(Angle));
            let camera = Camera::Isometric { target: Vec3::ZERO };
            let view = View::new(camera, Screen::default(), Rounding::TowardZero);
            let mut posed = Posed::default();
            posed.animated(&view, &body, &keys, position, angles);
            let pixels = || posed.points().iter().map(|point| point.pixel);
            let left = pixels().map(|it| it.x).min().unwrap();
            let bottom = pixels().map(|it| it.y).max().unwrap();
            for gap in -3..=3 {
                for (x, y) in [(left - gap, -9000), (9000, bottom + gap)] {
                    let window = [Pixel { x: -9000, y }, Pixel { x, y: 9000 }];
                    let exact = posed.extent(&view, &body, window).is_some();
                    let found = shows(&view, &body, &keys, position, angles, window);
                    prop_assert_eq!(found.unwrap_or(exact), exact);
                    prop_assert!(found.is_some() || gap <= 2);
                }
            }
        }
    }
}
