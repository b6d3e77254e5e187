//! One body by itself, framed to fit.

use lba2_formats::animation::Key;
use lba2_formats::body::Body;
use lba2_formats::{Angle, Vec3};
use lba2_sim::posing::Posed;
use lba2_sim::{Camera, Light, Pixel, Rounding, Screen, View};

use crate::{Frame, Renderer};

/// From above, and a little to one side of the camera.
const LIGHT: Light = Light { alpha: Angle(400), beta: Angle(3750) };
/// The camera's distance, in radii of the body. So far off, it distorts little.
const DISTANCE: i32 = 6;
/// How much of the frame the body fills at rest, in hundredths. The rest is room to move.
const FILL: i32 = 84;

/// How a body is to be shown.
#[derive(Debug, Clone, Copy)]
#[non_exhaustive]
pub struct Portrait<'a> {
    /// The body, whose parts all use points and normals that it has.
    pub body: &'a Body,
    /// A key for each bone after the first, or `None` for a body with no skeleton.
    pub keys: Option<&'a [Key]>,
    /// How far it is turned from facing the camera.
    pub yaw: Angle,
    /// How far the camera looks down.
    pub pitch: Angle,
}

impl Renderer {
    /// Draws a body in the middle of `frame`. Its size depends on neither its pose nor the angles.
    pub fn draw_portrait(&self, frame: &mut Frame, portrait: Portrait<'_>) {
        let Portrait { body, keys, yaw, pitch } = portrait;
        let screen = frame.screen();
        let (target, radius) = portrait.enclosing_sphere();
        let focal_length = screen.width().min(screen.height()) * DISTANCE * FILL / 200;
        let centre = Pixel { x: screen.width() / 2, y: screen.height() / 2 };
        let view = looking_at(target, pitch, yaw, radius * DISTANCE, screen);
        let view = view.with_lens(centre, focal_length as u16, radius);
        let mut bodies = self.clear_bodies(&view, LIGHT);
        // The light goes round with the camera, so that no side is left in the dark.
        bodies.light_as(LIGHT, &looking_at(target, pitch, Angle(0), 0, screen));
        match keys {
            Some(keys) => bodies.pose(body, keys, Vec3::ZERO, [Angle(0); 3]),
            None => bodies.place(body, Vec3::ZERO, Angle(0), Angle(0)),
        }
        bodies.draw_posed(frame, body);
    }
}

impl<'a> Portrait<'a> {
    /// A body with no skeleton, seen level from the front.
    pub fn of(body: &'a Body) -> Self {
        Self { body, keys: None, yaw: Angle(0), pitch: Angle(0) }
    }

    /// The centre and radius of the body at rest. Its stored bounds may be only what collides.
    fn enclosing_sphere(&self) -> (Vec3, i32) {
        let view = looking_at(Vec3::ZERO, Angle(0), Angle(0), 0, Screen::default());
        let mut posed = Posed::default();
        match self.keys {
            Some(_) => posed.animated(&view, self.body, &[], Vec3::ZERO, [Angle(0); 3]),
            None => posed.rigid(&view, self.body, Vec3::ZERO, *view.rotation()),
        }
        let points = posed.points();
        let spheres = self.body.spheres.iter().filter_map(|sphere| {
            Some((points.get(usize::from(sphere.centre))?.offset, i32::from(sphere.radius)))
        });
        let balls = points.iter().map(|point| (point.offset, 0)).chain(spheres);
        let [x, y, z] = [0, 1, 2].map(|axis| {
            let ends = balls.clone().flat_map(|(at, r)| [-r, r].map(|r| at.to_array()[axis] + r));
            (ends.clone().min().unwrap_or(0) + ends.max().unwrap_or(0)) / 2
        });
        let centre = Vec3::new(x, y, z);
        let reach = |(at, radius): (Vec3, i32)| {
            let squares = (at - centre).to_array().map(|it| i64::from(it).pow(2));
            squares.iter().sum::<i64>().isqrt() as i32 + radius
        };
        (centre, balls.map(reach).fold(1, i32::max))
    }
}

fn looking_at(target: Vec3, alpha: Angle, beta: Angle, distance: i32, screen: Screen) -> View {
    View::new(Camera::Perspective { target, alpha, beta, distance }, screen, Rounding::Nearest)
}
