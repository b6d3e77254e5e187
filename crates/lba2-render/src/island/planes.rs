//! The sea and the sky: level planes, in patches that each hold their texture once.

use std::array::from_fn;

use lba2_formats::Vec3;
use lba2_formats::island::{CUBE_SIZE, SEA_LEVEL, Settings};
use lba2_sim::Pixel;

use super::Painter;
use crate::raster::expanse::Expanse;
use crate::raster::paint::Shading;
use crate::raster::polygon::Corner;

const PATCHES: usize = Settings::SEA_PATCHES;
const PATCH_SIZE: i32 = CUBE_SIZE / PATCHES as i32;
/// The end of the texture, in 256ths of a texel.
const END: i32 = Expanse::SIDE as i32 * 256 - 1;

/// A corner in camera space.
#[derive(Clone, Copy)]
struct Point {
    /// Its x, its y, its u and its v.
    values: [i32; 4],
    distance: i32,
}

impl Painter<'_> {
    /// Draws the patches of one square for whose column and row `is_shown` holds.
    pub(super) fn sea(&mut self, is_shown: impl Fn(usize, usize) -> bool) {
        self.shading = Shading::in_fog(self.colours, 0);
        for (column, row) in grid(PATCHES).filter(|&(column, row)| is_shown(column, row)) {
            let [x, z] = [column, row].map(|n| n as i32 * PATCH_SIZE);
            self.patch(Vec3::new(x, SEA_LEVEL, z), [[0, 0], [0, 1], [1, 1], [1, 0]], 0);
        }
    }

    /// It lies over the square in hand and the eight around it, and faces down.
    pub(super) fn sky(&mut self) {
        for (column, row) in grid(3 * PATCHES) {
            let [x, z] = [column, row].map(|n| n as i32 * PATCH_SIZE - CUBE_SIZE);
            let origin = Vec3::new(x, self.sky_height, z);
            self.patch(origin, [[0, 0], [1, 0], [1, 1], [0, 1]], Expanse::SIDE);
        }
    }

    /// `column` is where the texture starts in the page.
    fn patch(&mut self, origin: Vec3, around: [[i32; 2]; 4], column: usize) {
        let points: [_; 4] = from_fn(|n| {
            let ([dx, dz], [u, v]) = (around[n], [[0, 0], [0, END], [END, END], [END, 0]][n]);
            let point = origin + Vec3::new(dx * PATCH_SIZE, 0, dz * PATCH_SIZE);
            let Vec3 { x, y, z } = self.view.relative(point);
            Point { values: [x, y, u, v], distance: z.wrapping_neg() }
        });
        let points = cut(&cut(&points, self.view.near() + 1, -1), self.fog.far(), 1);
        let corners: Option<Vec<_>> = points.iter().map(|point| self.corner(point)).collect();
        if let (Some(corners), Some(texels)) = (corners, self.sky[column..].first_chunk()) {
            let expanse = Expanse { texels, shade: &self.colours.shade, fog: self.fog };
            let drawn = expanse.draw(self.frame, self.depths, &corners);
            self.note(drawn);
        }
    }

    /// There is none if it is too far off screen for 16 bits.
    fn corner(&self, &Point { values: [x, y, u, v], distance }: &Point) -> Option<Corner> {
        let Pixel { x, y } = self.view.project(Vec3::new(x, y, distance.wrapping_neg()))?;
        Some(Corner {
            at: [i16::try_from(x).ok()?.into(), i16::try_from(y).ok()?.into()],
            light: 0,
            uv: [u as u16, v as u16],
            depth: self.fog.depth(distance),
            nearness: ((1 << 32) / i64::from(distance)) as i32,
        })
    }
}

/// Each column of each row.
fn grid(side: usize) -> impl Iterator<Item = (usize, usize)> {
    (0..side).flat_map(move |row| (0..side).map(move |column| (column, row)))
}

/// Takes away what is beyond `limit`, in the direction that has the sign of `outward`.
fn cut(points: &[Point], limit: i32, outward: i64) -> Vec<Point> {
    let is_out = |point: &Point| (i64::from(point.distance) - i64::from(limit)) * outward > 0;
    let mut kept = Vec::with_capacity(points.len() + 1);
    for (point, previous) in points.iter().zip(points.last().into_iter().chain(points)) {
        if is_out(point) != is_out(previous) {
            let [part, whole] = [limit, point.distance].map(|to| to.abs_diff(previous.distance));
            let values = from_fn(|n| between(previous.values[n], point.values[n], part, whole));
            kept.push(Point { values, distance: limit });
        }
        if !is_out(point) {
            kept.push(*point);
        }
    }
    kept
}

/// The engine rounds the share toward zero. Unless that is exact, the result falls just short.
fn between(from: i32, to: i32, part: u32, whole: u32) -> i32 {
    let is_exact = part.is_multiple_of(whole >> whole.trailing_zeros());
    let (from, to, part, whole) =
        (i128::from(from), i128::from(to), i128::from(part), i128::from(whole));
    let shortfall = if is_exact { 0 } else { (to - from).signum() };
    ((2 * (from * whole + (to - from) * part) - shortfall) / (2 * whole)) as i32
}

#[cfg(test)]
mod tests {
    use super::between;

    #[test]
    fn an_inexact_share_falls_short() {
        assert_eq!([between(0, 30, 1, 3), between(0, 30, 3, 6), between(30, 0, 1, 3)], [9, 15, 20]);
    }
}
