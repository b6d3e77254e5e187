//! The two cameras, and the way from the world to the screen.

mod picking;

use lba2_formats::{Angle, Bounds, Vec3};

use crate::maths::{Extended, Matrix, Rounding, length};

/// A point of view. It affects the simulation too: what is off screen does not age.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Camera {
    /// The fixed view of interiors.
    Isometric {
        /// The point near the middle of the screen.
        target: Vec3,
    },
    /// The free view of exteriors.
    Perspective {
        /// The point at the middle of the screen.
        target: Vec3,
        /// How far it looks down.
        alpha: Angle,
        /// How far it is turned about the target.
        beta: Angle,
        /// How far it is from the target.
        distance: i32,
    },
}

/// The direction of the light on bodies.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Light {
    /// Its elevation.
    pub alpha: Angle,
    /// Its heading.
    pub beta: Angle,
}

/// A place on the screen or off it, from the top left.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Pixel {
    /// To the right.
    pub x: i32,
    /// Down.
    pub y: i32,
}

/// The size of the screen: 640 × 480 by default.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Screen {
    width: u16,
    height: u16,
}

impl Screen {
    /// The most pixels along either side.
    pub const MAX_SIDE: u16 = 8192;

    /// A screen of this size, if each side is from 1 to [`Self::MAX_SIDE`].
    pub fn new(width: u16, height: u16) -> Option<Self> {
        let fits = |side| (1..=Self::MAX_SIDE).contains(&side);
        (fits(width) && fits(height)).then_some(Self { width, height })
    }

    /// Pixels across.
    #[inline]
    pub fn width(self) -> i32 {
        self.width.into()
    }

    /// Pixels down.
    #[inline]
    pub fn height(self) -> i32 {
        self.height.into()
    }

    /// Whether any of the rectangle between two corners, both included, is on screen.
    #[inline]
    pub fn meets(self, top_left: Pixel, bottom_right: Pixel) -> bool {
        bottom_right.x >= 0
            && bottom_right.y >= 0
            && top_left.x < self.width()
            && top_left.y < self.height()
    }

    #[inline]
    pub(crate) fn centre(self) -> Pixel {
        Pixel { x: self.width() / 2, y: self.height() / 2 }
    }
}

impl Default for Screen {
    fn default() -> Self {
        Self { width: 640, height: 480 }
    }
}

/// A camera set up on a screen.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct View {
    camera: Camera,
    screen: Screen,
    rounding: Rounding,
    rotation: Matrix,
    /// The camera's place after the rotation.
    origin: Vec3,
    eye: Vec3,
    centre: Pixel,
    focal_length: u16,
    near: i32,
}

impl View {
    /// The depth at which one unit is one pixel, under the perspective camera.
    pub const FOCAL_LENGTH: u16 = 600;
    /// The least depth that the perspective camera shows.
    pub const NEAR: i32 = 3000;
    /// Where the isometric camera puts its target, from the middle of the screen.
    const ISOMETRIC_SHIFT: Pixel = Pixel { x: -9, y: 1 };
    /// The pixels across and down that it makes of a unit along each axis.
    pub(crate) const ISOMETRIC_AXES: [[f32; 2]; 3] =
        [[3.0 / 64.0, 6.0 / 256.0], [0.0, -15.0 / 256.0], [-3.0 / 64.0, 6.0 / 256.0]];

    /// Sets `camera` up.
    pub fn new(camera: Camera, screen: Screen, rounding: Rounding) -> Self {
        Self::rolled(camera, Angle(0), screen, rounding)
    }

    /// Sets `camera` up with the roll that a zone can give a perspective one.
    pub fn rolled(camera: Camera, roll: Angle, screen: Screen, rounding: Rounding) -> Self {
        let (rotation, origin) = match camera {
            Camera::Isometric { target } => {
                (Matrix::rotation(Angle(0), Angle(0), rounding), target)
            }
            Camera::Perspective { target, alpha, beta, distance } => {
                let rotation = Matrix::orientation([alpha, beta, roll], rounding);
                (rotation, rotation.apply(target) + Vec3::new(0, 0, distance))
            }
        };
        let (centre, focal_length, near) = (screen.centre(), Self::FOCAL_LENGTH, Self::NEAR);
        let eye = rotation.inverse().apply(origin);
        Self { camera, screen, rounding, rotation, origin, eye, centre, focal_length, near }
    }

    /// The same with its target at `centre`, and another focal length and least depth.
    pub fn with_lens(self, centre: Pixel, focal_length: u16, near: i32) -> Self {
        Self { centre, focal_length, near: near.max(1), ..self }
    }

    #[inline]
    pub(crate) fn focal_length(&self) -> u16 {
        self.focal_length
    }

    /// The camera.
    #[inline]
    pub fn camera(&self) -> Camera {
        self.camera
    }

    /// The same lens and angles from another [place](Self::eye), as for a neighbouring cube.
    /// [`Self::camera`] stays as it was.
    pub(crate) fn seen_from(self, eye: Vec3) -> Self {
        Self { origin: self.rotation.apply(eye), eye, ..self }
    }

    /// The same as it was set up, with another rounding from now on.
    pub fn used_in(self, rounding: Rounding) -> Self {
        Self { rounding, rotation: self.rotation.used_in(rounding), ..self }
    }

    /// The least depth that it shows, in perspective.
    #[inline]
    pub fn near(&self) -> i32 {
        self.near
    }

    /// The screen.
    #[inline]
    pub fn screen(&self) -> Screen {
        self.screen
    }

    /// The rounding mode of its arithmetic.
    #[inline]
    pub fn rounding(&self) -> Rounding {
        self.rounding
    }

    /// The rotation from the world's axes to the camera's.
    #[inline]
    pub fn rotation(&self) -> &Matrix {
        &self.rotation
    }

    /// Whether the camera is [`Camera::Isometric`].
    #[inline]
    pub fn is_isometric(&self) -> bool {
        matches!(self.camera, Camera::Isometric { .. })
    }

    /// The pixel of a point of the world, unless it is behind the near plane.
    #[inline(always)]
    pub fn locate(&self, point: Vec3) -> Option<Pixel> {
        self.project(self.relative(point))
    }

    /// A point of the world in camera space. In perspective, its depth is `-z`.
    #[inline(always)]
    pub fn relative(&self, point: Vec3) -> Vec3 {
        (if self.is_isometric() { point } else { self.rotation.apply(point) }) - self.origin
    }

    /// The pixel of a point in camera space, unless it is behind the near plane.
    #[inline(always)]
    pub fn project(&self, point: Vec3) -> Option<Pixel> {
        if self.is_isometric() {
            return Some(self.project_isometric(point));
        }
        let depth = point.z.wrapping_neg();
        if depth < self.near {
            return None;
        }
        let Self { rounding, centre, focal_length, .. } = *self;
        let zoom = f64::from(focal_length) / f64::from(depth);
        let scale = |offset: i32| {
            rounding.integer(f64::from(offset) * zoom, move || {
                Extended::ratio(focal_length, depth, rounding).times(offset, rounding)
            })
        };
        Some(Pixel { x: centre.x + scale(point.x), y: centre.y - scale(point.y) })
    }

    #[inline]
    fn project_isometric(&self, point: Vec3) -> Pixel {
        let ([across, down], centre, shift) = (slant(point), self.centre, Self::ISOMETRIC_SHIFT);
        Pixel { x: centre.x + shift.x + (across >> 6), y: centre.y + shift.y + (down >> 8) }
    }

    /// Where the isometric camera puts a point of the world, before it rounds down to a pixel.
    pub(crate) fn isometric_place(&self, point: Vec3) -> Option<[f32; 2]> {
        let ([across, down], Pixel { x, y }) =
            (slant(point - self.origin), self.project_isometric(Vec3::ZERO));
        self.is_isometric()
            .then(|| [x as f32 + across as f32 / 64.0, y as f32 + down as f32 / 256.0])
    }

    /// Where the camera is in the world.
    pub fn eye(&self) -> Vec3 {
        self.eye
    }

    /// Whether something at `position`, inside `bounds`, counts as being on screen.
    #[inline(always)]
    pub(crate) fn sees(&self, position: Vec3, bounds: Bounds) -> bool {
        let rectangle = if self.is_isometric() {
            Some(self.around_corners(bounds))
        } else {
            self.around_sphere(position, bounds)
        };
        rectangle.is_some_and(|[top_left, bottom_right]| self.screen.meets(top_left, bottom_right))
    }

    #[inline(always)]
    fn around_corners(&self, Bounds { min, max }: Bounds) -> [Pixel; 2] {
        let corner = |x, y, z| self.project_isometric(Vec3::new(x, y, z) - self.origin);
        [
            Pixel { x: corner(min.x, min.y, max.z).x, y: corner(min.x, max.y, min.z).y },
            Pixel { x: corner(max.x, min.y, min.z).x, y: corner(max.x, min.y, max.z).y },
        ]
    }

    /// Whether something is far enough in front of the camera to be drawn at all.
    #[inline(always)]
    pub(crate) fn faces(&self, position: Vec3, bounds: Bounds) -> bool {
        self.is_isometric() || self.around_sphere(position, bounds).is_some()
    }

    #[inline(never)]
    fn around_sphere(&self, position: Vec3, Bounds { min, max }: Bounds) -> Option<[Pixel; 2]> {
        if self.relative(position).z.wrapping_neg() < self.near {
            return None;
        }
        let middle = (min + max).map(|sum| sum >> 1);
        let (centre, radius) = (self.relative(middle), length((max - middle).to_array()));
        let Pixel { x, y } = self.project(centre)?;
        let half = self.project(centre + Vec3::new(radius, 0, 0))?.x - x;
        Some([Pixel { x: x - half, y: y - half }, Pixel { x: x + half, y: y + half }])
    }
}

/// The isometric projection, in 64ths of a pixel across and 256ths down.
#[inline]
fn slant(Vec3 { x, y, z }: Vec3) -> [i32; 2] {
    [
        x.wrapping_sub(z).wrapping_mul(3),
        x.wrapping_add(z).wrapping_mul(6).wrapping_sub(y.wrapping_mul(15)),
    ]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn projection_has_64_bits_where_doubles_would_give_128() {
        let (alpha, beta) = (Angle(0), Angle(0));
        let camera = Camera::Perspective { target: Vec3::ZERO, alpha, beta, distance: 3040 };
        let view = View::new(camera, Screen::default(), Rounding::Nearest);
        assert_eq!(view.locate(Vec3::new(646, 0, 0)), Some(Pixel { x: 320 + 127, y: 240 }));
        assert_eq!(view.locate(Vec3::new(0, 0, 41)), None);
    }
}
