//! The animations. Each is a function from a point and a time to a colour.
//!
//! A point is measured from the sprite's anchor, with y up and 1 at the animation's radius. Time
//! runs from 0 to 1.

mod clouds;
mod glows;
mod water;

use glam::Vec2;
use lba2_formats::Colour;
use lba2_formats::sprite::{Sprite, SpriteBox};

use crate::colours::Ramp;

struct Animation {
    name: &'static str,
    frames: u8,
    /// In pixels.
    radius: i8,
    paint: fn(Vec2, f32) -> Option<Colour>,
}

#[rustfmt::skip]
const ANIMATIONS: &[Animation] = &[
    Animation { name: "fireball", frames: 16, radius: 80, paint: clouds::fireball },
    Animation { name: "flame", frames: 8, radius: 36, paint: clouds::flame },
    Animation { name: "smoke", frames: 12, radius: 28, paint: |p, t| clouds::puff(p, t, Ramp::SMOKE) },
    Animation { name: "dust", frames: 8, radius: 22, paint: |p, t| clouds::puff(p, t, Ramp::SAND) },
    Animation { name: "fumes", frames: 10, radius: 32, paint: clouds::fumes },
    Animation { name: "flash", frames: 5, radius: 40, paint: glows::flash },
    Animation { name: "shockwave", frames: 8, radius: 72, paint: |p, t| glows::ring(p, t, Ramp::GOLD) },
    Animation { name: "chill", frames: 8, radius: 64, paint: |p, t| glows::ring(p, t, Ramp::ICE) },
    Animation { name: "twinkle", frames: 6, radius: 14, paint: glows::twinkle },
    Animation { name: "vortex", frames: 16, radius: 48, paint: glows::vortex },
    Animation { name: "bolt", frames: 6, radius: 120, paint: glows::bolt },
    Animation { name: "pink_rocket", frames: 16, radius: 44, paint: |p, t| glows::rocket(p, t, Ramp::PINK) },
    Animation { name: "blue_rocket", frames: 16, radius: 44, paint: |p, t| glows::rocket(p, t, Ramp::ICE) },
    Animation { name: "spout", frames: 14, radius: 64, paint: water::spout },
    Animation { name: "ripple", frames: 12, radius: 64, paint: water::ripple },
    Animation { name: "bubble", frames: 8, radius: 12, paint: water::bubble },
    Animation { name: "ember", frames: 1, radius: 3, paint: glows::ember },
];

/// How much a circle on the ground is flattened, seen from the isometric camera.
const GROUND_SQUASH: Vec2 = Vec2::new(1.0, 2.0);
/// What one pixel of an unscaled sprite covers under the isometric camera.
const UNITS_PER_PIXEL: i16 = 17;

/// Every picture in slot order, with its name.
pub(crate) fn all() -> impl Iterator<Item = (String, Sprite)> {
    ANIMATIONS.iter().flat_map(|animation| {
        (0..animation.frames).map(|frame| match animation.frames {
            1 => (animation.name.into(), animation.draw(frame)),
            _ => (format!("{}_{frame}", animation.name), animation.draw(frame)),
        })
    })
}

/// A cube centred on the anchor. Sprites at one position then tie in the engine's depth sort, and
/// are drawn in the order that the script gives.
pub(crate) fn box_around(sprite: &Sprite) -> SpriteBox {
    let max = i16::from(sprite.width.max(sprite.height)) * UNITS_PER_PIXEL / 2;
    let [min_x, min_y, min_z] = [-max; 3];
    SpriteBox { min_x, min_y, min_z, max_x: max, max_y: max, max_z: max, ..SpriteBox::default() }
}

impl Animation {
    /// One frame, cropped to what it shows.
    fn draw(&self, frame: u8) -> Sprite {
        let time = (f32::from(frame) + 0.5) / f32::from(self.frames);
        let span = || -self.radius..self.radius;
        let painted: Vec<([i8; 2], Colour)> = span()
            .flat_map(|y| span().map(move |x| [x, y]))
            .filter_map(|[x, y]| {
                let point = Vec2::new(f32::from(x) + 0.5, -f32::from(y) - 0.5);
                Some(([x, y], (self.paint)(point / f32::from(self.radius), time)?))
            })
            .collect();

        // A clear pixel all round keeps the engine's scaler, which can overshoot, off the picture.
        let along = |axis: usize| painted.iter().map(move |(at, _)| at[axis]);
        let hot = [0, 1].map(|axis| along(axis).min().unwrap_or(0) - 1);
        let [width, height] =
            [0, 1].map(|axis| along(axis).max().unwrap_or(0).abs_diff(hot[axis]) + 2);
        let mut pixels = vec![0; usize::from(width) * usize::from(height)];
        for ([x, y], colour) in &painted {
            let [column, row] = [x.abs_diff(hot[0]), y.abs_diff(hot[1])].map(usize::from);
            pixels[row * usize::from(width) + column] = colour.0;
        }
        Sprite { width, height, hot, pixels }
    }
}
