//! Filling a triangle that is wholly on screen. Positions and shades are in 16.16 fixed point.

use std::ops::Range;

use super::paint::{self, Paint};
use super::polygon::Corner;
use crate::Frame;

const HALF: i32 = 1 << 15;
/// Only spans longer than this start from the shade at their first pixel's centre.
const SHORT_SPAN: usize = 16;

/// One side of the triangle, on the current row.
struct Edge {
    x: i32,
    x_step: i32,
    shade: i32,
    shade_step: i32,
    bottom: i32,
}

pub(super) fn draw(frame: &mut Frame, corners: [Corner; 3], paint: Paint<'_>) {
    match paint {
        Paint::Solid(colour) => scan(frame, corners, |span, _, _| span.fill(colour.0)),
        Paint::Tint(colour) => scan(frame, corners, |span, _, _| paint::tint(span, colour)),
        Paint::Gouraud(colour, remap) => scan(frame, corners, |span, left, across| {
            let lead = if span.len() > SHORT_SPAN { !left.x & 0xffff } else { 0 };
            let lead = ((i64::from(lead) * i64::from(across)) >> 16) as i32;
            let start = (left.shade + (i32::from(colour.0) << 16)).wrapping_add(lead);
            paint::shade(span, start, across, remap);
        }),
    }
}

/// Calls `paint` with each span, the left edge there and the change of shade per pixel.
#[inline(never)]
fn scan(frame: &mut Frame, [p, q, r]: [Corner; 3], paint: impl Fn(&mut [u8], &Edge, i32) + Copy) {
    let y = |corner: Corner| corner.at[1];
    let [a, b, c] = if y(r) <= y(p).min(y(q)) {
        [r, p, q]
    } else if y(q) <= y(p) {
        [q, r, p]
    } else {
        [p, q, r]
    };
    let cross = |value: fn(Corner) -> i32| {
        i64::from(value(c) - value(a)) * i64::from(y(b) - y(a))
            - i64::from(value(b) - value(a)) * i64::from(y(c) - y(a))
    };
    let area = cross(|corner| corner.at[0]);
    if area == 0 {
        return;
    }
    let across = quotient(256 * cross(|corner| corner.light), area);
    let side = |first, second| Edge::new(a, first).or_else(|| Edge::new(first, second));
    let (Some(mut left), Some(mut right)) = (side(b, c), side(c, b)) else { return };

    let (middle, bottom) = (left.bottom.min(right.bottom), left.bottom.max(right.bottom));
    fill(frame, y(a)..middle + 1, [&mut left, &mut right], across, paint);
    // The engine skips a lower part that is only one row high.
    if bottom - middle >= 2 {
        let (ended, [from, to]) =
            if left.bottom == middle { (&mut left, [b, c]) } else { (&mut right, [c, b]) };
        let Some(next) = Edge::new(from, to) else { return };
        *ended = next;
        ended.step();
        fill(frame, middle + 1..bottom + 1, [&mut left, &mut right], across, paint);
    }
}

#[inline(always)]
fn fill(
    frame: &mut Frame,
    rows: Range<i32>,
    [left, right]: [&mut Edge; 2],
    across: i32,
    paint: impl Fn(&mut [u8], &Edge, i32),
) {
    let width = frame.screen().width() as usize;
    let rows = &mut frame.pixels[rows.start as usize * width..rows.end as usize * width];
    for row in rows.chunks_exact_mut(width) {
        if let Some(span) = row.get_mut((left.x >> 16) as usize..(right.x >> 16) as usize) {
            paint(span, left, across);
        }
        left.step();
        right.step();
    }
}

impl Edge {
    /// The edge between two corners, if it goes down.
    #[inline]
    fn new(from: Corner, to: Corner) -> Option<Self> {
        let rows = i64::from(to.at[1] - from.at[1]);
        (rows > 0).then(|| Self {
            x: (from.at[0] << 16) + HALF,
            x_step: quotient(i64::from(to.at[0] - from.at[0]) << 16, rows) + 1,
            shade: (from.light << 8) + HALF,
            shade_step: quotient(i64::from(to.light - from.light) << 8, rows),
            bottom: to.at[1],
        })
    }

    #[inline]
    fn step(&mut self) {
        self.x += self.x_step;
        self.shade += self.shade_step;
    }
}

/// The engine multiplies by a reciprocal rounded toward zero. Unless that is exact, a quotient that
/// should be whole falls just short, and is truncated to one less.
#[inline]
fn quotient(dividend: i64, divisor: i64) -> i32 {
    let shortfall = if divisor.unsigned_abs().is_power_of_two() { 0 } else { dividend.signum() };
    ((dividend - shortfall) / divisor) as i32
}
