//! Looking at a world from somewhere other than the game's camera.

use lba2_formats::Vec3;

use crate::world::room::{CELL, Room};
use crate::world::{Outcome, World, extras};
use crate::{Assets, Camera, Pixel, Rounding, Screen, View};

/// Pixels around a room's cells, for its bricks' edges and for whoever stands on them.
const BORDER: Pixel = Pixel { x: 48, y: 100 };

impl World {
    /// A copy to draw, whose screen takes in the whole room. Played on, it would not match the game.
    pub fn overview(&self, assets: &Assets<'_>) -> Outcome<Self> {
        self.seen_through(
            whole(&self.land.room().cloned().unwrap_or_default(), self.profile.rounding),
            assets,
        )
    }

    fn seen_through(&self, view: View, assets: &Assets<'_>) -> Outcome<Self> {
        let mut copy = self.clone();
        (copy.camera.view, copy.camera.redraw, copy.camera.bars) = (view, true, 0);
        (copy.sight, copy.overlays, copy.hero.waterline) = Default::default();
        extras::observe(&mut copy, assets)?;
        Ok(copy)
    }
}

/// The view that just holds all of a room.
pub(super) fn whole(room: &Room, rounding: Rounding) -> View {
    let looking_at = |target, screen| View::new(Camera::Isometric { target }, screen, rounding);
    let first = looking_at(Vec3::ZERO, Screen::default());
    let pixels: Vec<_> = room.blocks().filter_map(|corner| first.locate(corner)).collect();
    let origin = first.locate(Vec3::ZERO).unwrap_or_default();
    let span = |axis: fn(&Pixel) -> i32| {
        let offsets = || pixels.iter().map(|pixel| axis(pixel) - axis(&origin));
        let (least, most) = (offsets().min().unwrap_or(0), offsets().max().unwrap_or(0));
        ((least + most) / 2, (most - least + 2 * axis(&BORDER)) as u16 & !1)
    };
    let ((x, width), (y, height)) = (span(|pixel| pixel.x), span(|pixel| pixel.y));
    // A cell along x is 24 pixels right and 12 down, and one along z is as far left and down.
    let cell = Vec3::new((2 * y + x) / 48, 0, (2 * y - x) / 48);
    looking_at(
        cell.zip(CELL, i32::wrapping_mul),
        Screen::new(width + 48, height).unwrap_or_default(),
    )
}
