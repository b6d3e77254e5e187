//! A camera, and the enlargement that makes up for what the game's cameras cannot do.
//!
//! The isometric camera has one scale, and the perspective one cannot come close. So the engine's
//! screen is made smaller than the picture, or larger, and its pixels are repeated or dropped.

use std::f64::consts::{SQRT_2, TAU};

use lba2_formats::{Angle, Vec3};
use lba2_render::Frame;
use lba2_sim::{Camera, Screen, View};

use crate::picture::Picture;
use crate::{Framing, Projection};

/// The tilt of the game's usual outdoor view.
const ALPHA: Angle = Angle(300);
/// Close to the isometric camera's heading, so that a facing means much the same under both.
const BETA: Angle = Angle(3700);
const ISOMETRIC_BETA: Angle = Angle(3584);
/// The isometric camera's pixels to a unit, across and upwards.
const ISOMETRIC_SCALE: [f64; 2] = [3.0 / 64.0 * SQRT_2, 15.0 / 256.0];

const FOCAL_LENGTH: f64 = View::FOCAL_LENGTH as f64;
/// Leaves room in front of the target, before things vanish at [`View::NEAR`].
const NEAREST: f64 = 5000.0;
/// From 30000 a sound is dropped along with its random draw, which changes the whole effect.
const FARTHEST: f64 = 26000.0;
const LEAST_ENLARGEMENT: f64 = 0.25;

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Shot {
    projection: Projection,
    pub(crate) size: [usize; 2],
    target: Vec3,
    /// Pixels of the picture to a unit of the world, across the target.
    pub(crate) scale: f64,
}

impl Shot {
    /// The view of `target` at the sharp scale that is nearest below `scale`.
    pub(crate) fn new(projection: Projection, size: [usize; 2], target: Vec3, scale: f64) -> Self {
        Self { projection, size, target, scale }.sharpened()
    }

    pub(crate) fn framed(projection: Projection, size: [usize; 2], framing: Framing) -> Self {
        Self { projection, size, target: framing.target, scale: framing.scale }
    }

    pub(crate) fn framing(&self) -> Framing {
        Framing { target: self.target, scale: self.scale }
    }

    /// A view of `target` from close by, at which its sounds have their full volume.
    pub(crate) fn close_up(projection: Projection, target: Vec3) -> Self {
        Self { projection, size: [640, 480], target, scale: FOCAL_LENGTH / NEAREST }
    }

    pub(crate) fn zoomed(self, factor: f64) -> Self {
        let widest = match self.projection {
            Projection::Isometric => ISOMETRIC_SCALE[0],
            Projection::Perspective => FOCAL_LENGTH / FARTHEST,
        };
        Self { scale: (self.scale * factor).max(widest * LEAST_ENLARGEMENT), ..self }
    }

    /// Steps back, if that avoids pixels of uneven size or doubles them for little gain.
    pub(crate) fn sharpened(self) -> Self {
        let (native, ratio) = match self.projection {
            Projection::Isometric => (ISOMETRIC_SCALE[0], self.scale / ISOMETRIC_SCALE[0]),
            Projection::Perspective => {
                (FOCAL_LENGTH / NEAREST, self.scale * NEAREST / FOCAL_LENGTH)
            }
        };
        let scale = match (self.projection, ratio) {
            (Projection::Isometric, 1.0..) | (_, 1.0..1.5) => native * ratio.floor(),
            _ => self.scale,
        };
        Self { scale, ..self }.zoomed(1.0)
    }

    /// The shot that is centred `right` and `down` from this one's centre, in picture pixels.
    pub(crate) fn panned(self, [right, down]: [f64; 2]) -> Self {
        let radians = |angle: Angle| f64::from(angle.steps()) * TAU / f64::from(Angle::TURN);
        let (heading, upright) = match self.projection {
            Projection::Isometric => (ISOMETRIC_BETA, ISOMETRIC_SCALE[1] / ISOMETRIC_SCALE[0]),
            Projection::Perspective => (BETA, radians(ALPHA).cos()),
        };
        let (sine, cosine) = radians(heading).sin_cos();
        let step = [right * cosine, -down / upright, right * sine];
        let step = step.map(|pixels| (pixels / self.scale).round() as i32);
        Self { target: self.target + step.into(), ..self }
    }

    /// Pixels of the picture to one of the screen.
    pub(crate) fn enlargement(&self) -> f64 {
        match self.projection {
            Projection::Isometric => self.scale / ISOMETRIC_SCALE[0],
            Projection::Perspective => match (FOCAL_LENGTH / self.scale).round() {
                distance @ FARTHEST.. => FARTHEST / distance,
                distance => (NEAREST / distance).ceil(),
            },
        }
    }

    pub(crate) fn camera(&self) -> Camera {
        let target = self.target;
        match self.projection {
            Projection::Isometric => Camera::Isometric { target },
            Projection::Perspective => {
                let distance = (FOCAL_LENGTH * self.enlargement() / self.scale).round() as i32;
                Camera::Perspective { target, alpha: ALPHA, beta: BETA, distance }
            }
        }
    }

    pub(crate) fn screen(&self) -> Screen {
        let [width, height] = self.size.map(|side| self.screen_pixel(side - 1) as u16 + 1);
        Screen::new(width, height).expect("the size and the enlargement are both limited")
    }

    /// The picture of a `frame` that is the size of [`Self::screen`].
    pub(crate) fn develop(&self, frame: &Frame) -> Picture {
        let ([width, height], stride) = (self.size, frame.screen().width() as usize);
        if self.enlargement() == 1.0 {
            return Picture { width, pixels: frame.pixels().into() };
        }
        let columns: Vec<_> = (0..width).map(|x| self.screen_pixel(x)).collect();
        let mut pixels = Vec::with_capacity(width * height);
        for y in 0..height {
            let row = self.screen_pixel(y);
            if y > 0 && row == self.screen_pixel(y - 1) {
                pixels.extend_from_within(pixels.len() - width..);
            } else {
                let row = &frame.pixels()[row * stride..];
                pixels.extend(columns.iter().map(|&x| row[x]));
            }
        }
        Picture { width, pixels }
    }

    fn screen_pixel(&self, picture_pixel: usize) -> usize {
        ((picture_pixel as f64 + 0.5) / self.enlargement()) as usize
    }
}
