//! Cutting a polygon to the clip rectangle, and into triangles.

use std::ops::RangeInclusive;

use super::paint::{self, Blend, Paint};
use super::triangle::{self, Span, Vertex};
use super::{shade, texture};
use crate::Frame;

/// A polygon needs four cuts at most, unless its arithmetic wraps and throws corners off screen.
const MAX_CUTS: usize = 8;
/// Dithered light keeps clear of the ends of a ramp, so that its noise stays in the ramp.
const DITHERED_LIGHT: RangeInclusive<u16> = 256..=14 * 256 - 1;

#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Corner {
    /// On screen, as `[x, y]`.
    pub(crate) at: [i32; 2],
    /// In 256ths of a shade.
    pub(crate) light: u16,
    /// In 256ths of a texel.
    pub(crate) uv: [u16; 2],
    /// 2^30 over its z, for textures in perspective.
    pub(crate) nearness: i32,
}

/// An edge of the clip rectangle.
#[derive(Clone, Copy)]
struct Limit {
    axis: usize,
    value: i32,
    /// The sign of the way out.
    outward: i32,
}

pub(crate) fn draw(frame: &mut Frame, corners: &[Corner], paint: Paint<'_>) {
    draw_within(frame, corners, paint, MAX_CUTS);
}

fn draw_within(frame: &mut Frame, corners: &[Corner], paint: Paint<'_>, cuts_left: usize) {
    // A span stops short of its right end, so that limit is one past the last column.
    let [least, most] = frame.clip();
    let (left, top, right, bottom) = (least.x, least.y, most.x + 1, most.y);
    let inside = |&Corner { at: [x, y], .. }: &Corner| {
        (x - left) as u32 <= (right - left) as u32 && (y - top) as u32 <= (bottom - top) as u32
    };
    if corners.iter().all(inside) {
        return fill(frame, corners, paint);
    }
    let limits = [(0, left, -1), (0, right, 1), (1, top, -1), (1, bottom, 1)]
        .map(|(axis, value, outward)| Limit { axis, value, outward });
    let hidden = limits.iter().any(|limit| corners.iter().all(|corner| limit.excludes(corner)));
    let crossed = limits.iter().find(|limit| corners.iter().any(|corner| limit.excludes(corner)));
    if let Some(limit) = crossed.filter(|_| !hidden && cuts_left > 0) {
        let perspective = matches!(paint, Paint::Textured(surface) if surface.perspective);
        draw_within(frame, &limit.cut(corners, perspective), paint, cuts_left - 1);
    }
}

#[inline(always)]
fn fill(frame: &mut Frame, corners: &[Corner], paint: Paint<'_>) {
    let plain = |_: &Corner| [];
    let smooth = |corner: &Corner| [i64::from(corner.light) << 8];
    let dithered = |corner: &Corner| {
        [i64::from(corner.light.clamp(*DITHERED_LIGHT.start(), *DITHERED_LIGHT.end())) << 8]
    };
    match paint {
        Paint::Solid(colour) => fan(frame, corners, plain, |span| span.pixels.fill(colour.0)),
        Paint::Tint(colour) => fan(frame, corners, plain, |span| paint::tint(span.pixels, colour)),
        Paint::Screen(colour) => {
            // The pattern runs on through the polygon, and slips after each part of a triangle.
            let mut phase = false;
            for triangle in triangles(corners, plain) {
                let paint = |span: Span<'_, 0>| shade::screen(span, colour, &mut phase);
                let parts = triangle::scan::<0, false>(frame, &triangle, paint);
                phase ^= parts == 1;
            }
        }
        Paint::Ramp(colour, Blend::Smooth, remap) => {
            fan(frame, corners, smooth, move |span| shade::ramp(span, colour, remap));
        }
        Paint::Ramp(colour, Blend::Dithered, remap) => {
            fan(frame, corners, dithered, |span| shade::dithered_ramp(span, colour, remap));
        }
        Paint::Shaded(colour, Blend::Smooth, shading) => {
            fan(frame, corners, smooth, |span| shade::table(span, colour, shading));
        }
        Paint::Shaded(colour, Blend::Dithered, shading) => {
            fan(frame, corners, dithered, |span| shade::dithered_table(span, colour, shading));
        }
        Paint::Textured(surface) if surface.perspective => {
            let values = |corner: &Corner| {
                let ([u, v], nearness) = (corner.uv.map(i64::from), i64::from(corner.nearness));
                [i64::from(corner.light) << 16, u * nearness, v * nearness, nearness << 8]
            };
            for triangle in triangles(corners, values) {
                triangle::scan::<4, true>(frame, &triangle, |it| texture::perspective(it, surface));
            }
        }
        Paint::Textured(surface) => {
            let is_dithered = paint.blend() == Some(Blend::Dithered);
            let values = |corner: &Corner| {
                let [light] = if is_dithered { dithered(corner) } else { smooth(corner) };
                [light, i64::from(corner.uv[0]) << 8, i64::from(corner.uv[1]) << 8]
            };
            fan(frame, corners, values, |span| texture::affine(span, surface));
        }
    }
}

/// Fills a polygon across which `values` change evenly.
#[inline(always)]
fn fan<const N: usize>(
    frame: &mut Frame,
    corners: &[Corner],
    values: impl Fn(&Corner) -> [i64; N],
    paint: impl Fn(Span<'_, N>) + Copy,
) {
    for triangle in triangles(corners, values) {
        triangle::scan::<N, false>(frame, &triangle, paint);
    }
}

#[inline(always)]
fn triangles<const N: usize>(
    corners: &[Corner],
    values: impl Fn(&Corner) -> [i64; N],
) -> impl Iterator<Item = [Vertex<N>; 3]> {
    let vertex = move |corner: &Corner| Vertex { at: corner.at, values: values(corner) };
    corners[1..]
        .windows(2)
        .map(move |pair| [vertex(&corners[0]), vertex(&pair[0]), vertex(&pair[1])])
}

impl Limit {
    fn excludes(self, corner: &Corner) -> bool {
        (corner.at[self.axis] - self.value) * self.outward > 0
    }

    fn cut(self, corners: &[Corner], perspective: bool) -> Vec<Corner> {
        let mut kept = Vec::with_capacity(2 * corners.len());
        let previous = corners.last().into_iter().chain(corners);
        for (corner, previous) in corners.iter().zip(previous) {
            if self.excludes(corner) != self.excludes(previous) {
                kept.push(self.crossing(corner, previous, perspective));
            }
            if !self.excludes(corner) {
                kept.push(*corner);
            }
        }
        kept
    }

    fn crossing(self, from: &Corner, to: &Corner, perspective: bool) -> Corner {
        let (axis, other) = (self.axis, 1 - self.axis);
        let (part, whole) = (self.value - from.at[axis], to.at[axis] - from.at[axis]);
        let share = |change: i32| (i64::from(change) * i64::from(part) / i64::from(whole)) as i32;
        let between = |from: i32, to: i32| from.wrapping_add(share(to.wrapping_sub(from)));
        let slide = share((to.at[other] - from.at[other]) << 16) >> 16;
        let mut at = [self.value; 2];
        at[other] = ((from.at[other] + slide) as i16).into();

        let nearness = between(from.nearness, to.nearness);
        let uv = [0, 1].map(|n| {
            if !perspective || nearness == 0 {
                return between(from.uv[n].into(), to.uv[n].into()) as u16;
            }
            let weighted =
                |it: &Corner| ((i64::from(it.uv[n]) * i64::from(it.nearness)) >> 8) as i32;
            ((i64::from(between(weighted(from), weighted(to))) << 8) / i64::from(nearness)) as u16
        });
        Corner { at, light: between(from.light.into(), to.light.into()) as u16, uv, nearness }
    }
}
