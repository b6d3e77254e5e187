//! Looking at a world from somewhere other than the game's camera.

use lba2_formats::island::{CUBE_SIZE, Map};
use lba2_formats::{Angle, Vec3};

use crate::world::room::{CELL, Room};
use crate::world::{Outcome, World, extras};
use crate::{Assets, Camera, Pixel, Rounding, Screen, View};

/// Pixels around a room's cells, for its bricks' edges and for whoever stands on them.
const BORDER: Pixel = Pixel { x: 48, y: 100 };
/// How far above an island the camera is that takes all of it in.
pub(super) const ALTITUDE: i32 = 16 * CUBE_SIZE;
/// The sea around such an island.
const MARGIN: i32 = CUBE_SIZE / 8;

impl World {
    /// A copy to draw, whose screen takes in the whole room. Played on, it would not match the game.
    ///
    /// Outdoors it keeps the game's camera.
    pub fn overview(&self, assets: &Assets<'_>) -> Outcome<Self> {
        match self.land.room() {
            Some(room) => self.seen_through(whole(room, self.profile.rounding), assets),
            None => Ok(self.clone()),
        }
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

/// The view straight down that just holds all the cubes of a map.
pub(super) fn from_above(map: &Map, rounding: Rounding) -> View {
    let [(x, width), (z, depth)] = [0, 1].map(|axis| {
        let places = || map.cubes().map(|(place, _)| place[axis] as i32);
        let (least, most) = (places().min().unwrap_or(0), places().max().unwrap_or(0) + 1);
        ((least + most) * CUBE_SIZE / 2, (most - least) * CUBE_SIZE + 2 * MARGIN)
    });
    let units_per_pixel = ((width.max(depth) as u32).div_ceil(Screen::MAX_SIDE.into()))
        .next_power_of_two()
        .max(32) as i32;
    let [width, height] = [width, depth].map(|side| (side / units_per_pixel) as u16);
    let screen = Screen::new(width, height).unwrap_or_default();
    let (target, alpha, beta) = (Vec3::new(x, 0, z), Angle(1024), Angle(0));
    let camera = Camera::Perspective { target, alpha, beta, distance: ALTITUDE };
    let focal_length = (ALTITUDE / units_per_pixel) as u16;
    View::new(camera, screen, rounding).with_lens(screen.centre(), focal_length, View::NEAR)
}
