//! From the screen back into the world, for tools.

use lba2_formats::Vec3;

use super::View;

/// A ray's direction is turned in whole numbers, so it is first made this much longer.
const FINENESS: f64 = 256.0;
/// Towards the horizon, a pixel stands for no place in particular.
const FARTHEST: f64 = 1_000_000.0;

impl View {
    /// The place at `height` that shows at a position on screen, unless that is sky.
    pub fn place_under(&self, [x, y]: [f64; 2], height: i32) -> Option<Vec3> {
        let (base, [across, along]) = if self.is_isometric() {
            let base = Vec3 { y: height, ..self.origin };
            let [left, top] = self.isometric_place(base)?.map(f64::from);
            let [wide, deep] = Self::ISOMETRIC_AXES[0].map(f64::from);
            let (difference, sum) = ((x - left) / wide, (y - top) / deep);
            (base, [(sum + difference) / 2.0, (sum - difference) / 2.0])
        } else {
            let (right, up) = (x - f64::from(self.centre.x), f64::from(self.centre.y) - y);
            let [x, y, z] =
                [right, up, -f64::from(self.focal_length)].map(|it| (it * FINENESS) as i32);
            let ray = self.rotation.inverse().apply(Vec3::new(x, y, z));
            let reach = (f64::from(height) - f64::from(self.eye.y)) / f64::from(ray.y);
            let offset = [ray.x, ray.z].map(|it| f64::from(it) * reach);
            (Vec3 { y: height, ..self.eye }, (reach > 0.0).then_some(offset)?)
        };
        (across.hypot(along) < FARTHEST)
            .then(|| base + Vec3::new(across.round() as i32, 0, along.round() as i32))
    }
}

#[cfg(test)]
mod tests {
    use lba2_formats::Angle;

    use super::*;
    use crate::{Camera, Rounding, Screen};

    #[test]
    fn a_place_is_found_under_its_own_pixel() {
        let (target, place) = (Vec3::new(9000, 512, 7000), Vec3::new(10_500, 1024, 6200));
        let (alpha, beta) = (Angle(300), Angle(700));
        let outdoors = Camera::Perspective { target, alpha, beta, distance: 10_000 };
        for camera in [Camera::Isometric { target }, outdoors] {
            let view = View::new(camera, Screen::default(), Rounding::Nearest);
            let pixel = view.locate(place).unwrap();
            let found = view.place_under([pixel.x.into(), pixel.y.into()], place.y).unwrap();
            assert!((found - place).to_array().iter().all(|it| it.abs() < 40), "{found:?}");
            assert_eq!(view.place_under([0.0, -5000.0], 0).is_some(), view.is_isometric());
        }
    }
}
