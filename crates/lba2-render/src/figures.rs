//! Placing flat things on screen: dots, sprites and shapes.
//!
//! Those that give two pixels give the corners of the rectangle around what they drew.

use lba2_formats::palette::ColourTable;
use lba2_formats::shape::Shape;
use lba2_formats::sprite::{Sprite, SpriteBox};
use lba2_formats::{Angle, Colour, Vec3};
use lba2_sim::maths::rotate;
use lba2_sim::{Cloud, Pixel, View};

use crate::Frame;
use crate::area::Area;
use crate::raster::sprite::{Scaler, UNSCALED};

/// The scale of a sprite that asks for 0 or less.
const DEFAULT_SPRITE_SCALE: i32 = 70;

/// What the flat things of one frame share.
pub(crate) struct Figures<'a> {
    view: &'a View,
    scaler: Scaler,
    points: Vec<Pixel>,
}

impl<'a> Figures<'a> {
    pub(crate) fn new(view: &'a View) -> Self {
        Self { view, scaler: Scaler::default(), points: Vec::new() }
    }

    /// Each dot is a block of 2 × 2, drawn whole or not at all.
    #[inline(never)]
    pub(crate) fn dots(&self, frame: &mut Frame, cloud: &Cloud) {
        let (width, [least, most]) = (frame.screen().width() as usize, frame.clip());
        let (pixels, view) = (&mut frame.pixels[..], *self.view);
        let is_within =
            |at: i32, from: i32, to: i32| (at.wrapping_sub(from) as u32) < (to - from) as u32;
        for dot in cloud.dots() {
            let Some(Pixel { x, y }) = view.locate(dot.position) else { continue };
            if is_within(x, least.x, most.x) && is_within(y, least.y, most.y) {
                let block = &mut pixels[y as usize * width + x as usize..][..width + 2];
                block[..2].fill(dot.colour.0);
                block[width..].fill(dot.colour.0);
            }
        }
    }

    /// The corners of the rectangle around a cloud's dots.
    pub(crate) fn around_dots(&self, cloud: &Cloud) -> [Pixel; 2] {
        let pixels = cloud.dots().filter_map(|dot| self.view.locate(dot.position));
        pixels.map(|pixel| Area::sized(pixel, 2, 2)).fold(Area::EMPTY, Area::with).into()
    }

    pub(crate) fn sprite(
        &mut self,
        frame: &mut Frame,
        sprite: &Sprite,
        offset: &SpriteBox,
        position: Vec3,
        scale: i32,
        blend: Option<&ColourTable>,
    ) -> Option<[Pixel; 2]> {
        let (Pixel { x, y }, height) = self.place(position)?;
        let zoom = match scale {
            -1 if self.view.is_isometric() => UNSCALED,
            ..=0 => height / DEFAULT_SPRITE_SCALE,
            _ => height / scale,
        };
        let anchor = Pixel { x: x + i32::from(offset.screen_x), y: y + i32::from(offset.screen_y) };
        self.scaler.draw(frame, sprite, anchor, zoom, blend)
    }

    pub(crate) fn shape(
        &mut self,
        frame: &mut Frame,
        shape: &Shape,
        position: Vec3,
        scale: i32,
        angle: Angle,
        colour: Colour,
    ) -> Option<[Pixel; 2]> {
        let (centre, height) = self.place(position)?;
        let zoom = height.wrapping_add(scale / 2).checked_div(scale)?;
        let along = |centre: i32, offset: i32| {
            (centre << 16 | 1 << 15).wrapping_add(offset.wrapping_mul(zoom)) / UNSCALED
        };
        self.points.clear();
        self.points.extend(shape.points.iter().map(|point| {
            let [x, y] = rotate(point.map(i32::from), angle, self.view.rounding());
            Pixel { x: along(centre.x, x), y: along(centre.y, y) }
        }));
        for &[from, to] in &shape.lines {
            frame.line(self.points[usize::from(from)], self.points[usize::from(to)], colour);
        }
        Some(self.points.iter().map(|&it| Area::from([it; 2])).fold(Area::EMPTY, Area::with).into())
    }

    /// The pixel of `position`, and the height on screen of 1000 units there, in 16.16.
    fn place(&self, position: Vec3) -> Option<(Pixel, i32)> {
        let foot = self.view.relative(position);
        let pixel = self.view.project(foot)?;
        let head = self.view.project(foot + Vec3::new(0, 1000, 0))?;
        Some((pixel, (pixel.y - head.y) << 16))
    }
}
