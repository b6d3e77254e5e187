//! Cutting a triangle that is wholly on screen into spans, with values blended between its corners.
//!
//! Positions and values are in 16.16 fixed point, and values wrap.

use std::array::from_fn;
use std::ops::Range;

use crate::Frame;

pub(super) const HALF: i32 = 1 << 15;
/// Only spans longer than this start from the values at their first pixel's centre.
const SHORT_SPAN: usize = 16;

/// A corner with `N` values. Under perspective they have 8 more bits, and the first is the light.
#[derive(Clone, Copy)]
pub(super) struct Vertex<const N: usize> {
    pub(super) at: [i32; 2],
    pub(super) values: [i64; N],
}

/// One row of a triangle.
pub(super) struct Span<'a, const N: usize> {
    pub(super) pixels: &'a mut [u8],
    /// Where the first is in the frame, and so in any buffer of the same shape.
    pub(super) index: usize,
    /// The values on the left edge. A change lasts for as long as the edge does.
    pub(super) left: &'a mut [i32; N],
    /// How they change from one pixel to the next.
    pub(super) across: [i32; N],
    /// Whether it lies below the middle corner.
    pub(super) lower: bool,
    left_x: i32,
}

impl<const N: usize> Span<'_, N> {
    /// How far the first pixel counts as being from the edge.
    #[inline]
    pub(super) fn lead(&self) -> i32 {
        if self.pixels.len() > SHORT_SPAN { !self.left_x & 0xffff } else { 0 }
    }

    /// A value at the first pixel.
    #[inline]
    pub(super) fn first(&self, value: usize) -> i32 {
        self.first_if_over(SHORT_SPAN, value)
    }

    /// The same where spans of up to `short` pixels start from the edge itself.
    #[inline]
    pub(super) fn first_if_over(&self, short: usize, value: usize) -> i32 {
        if self.pixels.len() <= short {
            return self.left[value];
        }
        let gain = (i64::from(!self.left_x & 0xffff) * i64::from(self.across[value])) >> 16;
        self.left[value].wrapping_add(gain as i32)
    }
}

/// One side of the triangle, on the current row.
struct Edge<const N: usize> {
    x: i32,
    x_step: i32,
    values: [i32; N],
    steps: [i32; N],
    bottom: i32,
}

/// Calls `paint` with each span. Gives the number of parts, upper and lower, that it went through.
///
/// The first `PERSPECTIVE` values are under perspective. If any is, the rest have 8 more bits too.
#[inline(never)]
pub(super) fn scan<const N: usize, const PERSPECTIVE: usize>(
    frame: &mut Frame,
    [p, q, r]: &[Vertex<N>; 3],
    mut paint: impl FnMut(Span<'_, N>),
) -> u8 {
    let y = |corner: &Vertex<N>| corner.at[1];
    let [a, b, c] = if y(r) <= y(p).min(y(q)) {
        [r, p, q]
    } else if y(q) <= y(p) {
        [q, r, p]
    } else {
        [p, q, r]
    };
    let cross = |at_a: i64, at_b: i64, at_c: i64| {
        (at_c - at_a) * i64::from(y(b) - y(a)) - (at_b - at_a) * i64::from(y(c) - y(a))
    };
    let area = cross(a.at[0].into(), b.at[0].into(), c.at[0].into());
    if area == 0 {
        return 0;
    }
    let across = from_fn(|n| {
        let change = cross(a.values[n], b.values[n], c.values[n]);
        match PERSPECTIVE {
            0 => quotient(change, area),
            _ if n < PERSPECTIVE => skewed_quotient(change, area << 8),
            _ => quotient(change, area << 8),
        }
    });
    // The right side needs no values.
    let bare = |corner: &Vertex<N>| Vertex { at: corner.at, values: [] };
    let [left_from, left_to] = if y(b) > y(a) { [a, b] } else { [b, c] };
    let [right_from, right_to] = if y(c) > y(a) { [a, c] } else { [c, b] };
    let Some(mut left) = Edge::new::<PERSPECTIVE>(left_from, left_to) else { return 0 };
    let Some(mut right) = Edge::new::<0>(&bare(right_from), &bare(right_to)) else { return 0 };

    let (middle, bottom) = (left.bottom.min(right.bottom), left.bottom.max(right.bottom));
    fill(frame, y(a)..middle + 1, (&mut left, &mut right), across, false, &mut paint);
    // The engine skips a lower part that is only one row high.
    if bottom - middle < 2 {
        return 1;
    }
    if left.bottom == middle {
        let Some(next) = Edge::new::<PERSPECTIVE>(b, c) else { return 1 };
        left = next;
        left.step();
    } else {
        let Some(next) = Edge::new::<0>(&bare(c), &bare(b)) else { return 1 };
        right = next;
        right.step();
    }
    fill(frame, middle + 1..bottom + 1, (&mut left, &mut right), across, true, &mut paint);
    2
}

#[inline(always)]
fn fill<const N: usize>(
    frame: &mut Frame,
    rows: Range<i32>,
    (left, right): (&mut Edge<N>, &mut Edge<0>),
    across: [i32; N],
    lower: bool,
    paint: &mut impl FnMut(Span<'_, N>),
) {
    let width = frame.screen().width() as usize;
    let mut start = rows.start as usize * width;
    for row in frame.pixels[start..rows.end as usize * width].chunks_exact_mut(width) {
        let column = (left.x >> 16) as usize;
        if let Some(pixels) = row.get_mut(column..(right.x >> 16) as usize) {
            let (index, left_x) = (start + column, left.x);
            paint(Span { pixels, index, left: &mut left.values, across, lower, left_x });
        }
        start += width;
        left.step();
        right.step();
    }
}

impl<const N: usize> Edge<N> {
    /// The edge between two corners, if it goes down.
    #[inline(always)]
    fn new<const PERSPECTIVE: usize>(from: &Vertex<N>, to: &Vertex<N>) -> Option<Self> {
        let (rows, unit) =
            (i64::from(to.at[1] - from.at[1]), if PERSPECTIVE > 0 { 256 } else { 1 });
        let (mut first, mut last) = (from.values, to.values);
        if PERSPECTIVE > 0 {
            // The engine runs the light up such an edge, not down it.
            std::mem::swap(&mut first[0], &mut last[0]);
        }
        if rows <= 0 {
            return None;
        }
        Some(Self {
            x: (from.at[0] << 16) + HALF,
            x_step: quotient(i64::from(to.at[0] - from.at[0]) << 16, rows) + 1,
            values: first.map(|value| (value / unit) as i32),
            steps: from_fn(|n| quotient(last[n] - first[n], rows * unit)),
            bottom: to.at[1],
        })
    }

    #[inline]
    fn step(&mut self) {
        self.x += self.x_step;
        self.values = from_fn(|n| self.values[n].wrapping_add(self.steps[n]));
    }
}

/// The engine multiplies by a reciprocal rounded toward zero. Unless that is exact, a quotient that
/// should be whole falls just short, and is truncated to one less.
#[inline]
pub(super) fn quotient(dividend: i64, divisor: i64) -> i32 {
    let shortfall = if divisor.unsigned_abs().is_power_of_two() { 0 } else { dividend.signum() };
    ((dividend - shortfall) / divisor) as i32
}

/// Under perspective the engine scales by 0.0000152588, which is a little more than 1/65536.
fn skewed_quotient(dividend: i64, divisor: i64) -> i32 {
    const ONE: i128 = 1 << 23;
    (i128::from(dividend) * (ONE + 6) / (i128::from(divisor) * ONE)) as i32
}
