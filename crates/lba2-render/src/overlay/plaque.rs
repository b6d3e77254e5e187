//! An object that turns on a black square with a bevelled edge and round corners.

use lba2_formats::body::Body;
use lba2_formats::{Angle, Vec3};
use lba2_sim::{Camera, Light, Pixel, View, World};

use crate::{Frame, Renderer};

const SIDE: i32 = 60;
const CAMERA: Camera =
    Camera::Perspective { target: Vec3::ZERO, alpha: Angle(240), beta: Angle(0), distance: 16000 };
const FOCAL_LENGTH: u16 = 200;
const NEAR: i32 = 128;
const LIGHT: Light = Light { alpha: Angle(414), beta: Angle(136) };
const LIT_EDGE: u8 = 175;
const DARK_EDGE: u8 = 169;
/// For the rows nearest the top or the bottom: how far in the edge starts, and where it ends.
const ROUNDING: [[i32; 2]; 5] = [[5, SIDE], [3, 5], [2, 3], [1, 2], [1, 2]];

pub(super) fn draw(
    frame: &mut Frame,
    renderer: &Renderer,
    body: &Body,
    corner: Pixel,
    world: &World,
) {
    let last = Pixel { x: corner.x + SIDE - 1, y: corner.y + SIDE - 1 };
    frame.within([corner, last], |frame| {
        let [least, most] = frame.clip();
        let mut behind = Vec::new();
        for y in least.y..=most.y {
            let row = frame.span(y, least.x, most.x + 1);
            behind.push(row.to_vec());
            row.fill(0);
        }

        let centre = Pixel { x: least.x + SIDE / 2, y: least.y + SIDE / 2 };
        let view = View::new(CAMERA, frame.screen(), world.view().rounding());
        let view = view.with_lens(centre, FOCAL_LENGTH, NEAR);
        renderer.clear_bodies(&view, LIGHT).draw(frame, body, Vec3::ZERO, Angle(0), world.spin());

        for (y, behind) in (least.y..).zip(behind) {
            let (above, below) = (y - least.y, most.y - y);
            let [start, end] = ROUNDING.get(above.min(below) as usize).copied().unwrap_or([0, 1]);
            for ((x, pixel), behind) in
                (least.x..).zip(frame.span(y, least.x, most.x + 1)).zip(behind)
            {
                let (left, right) = (x - least.x, most.x - x);
                let is_lit = if left < right { below > 1 } else { above <= 2 };
                if left.min(right) < start {
                    *pixel = behind;
                } else if left.min(right) < end {
                    *pixel = if is_lit { LIT_EDGE } else { DARK_EDGE };
                }
            }
        }
    });
}
