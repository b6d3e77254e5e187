//! Cutting a polygon to the clip rectangle, and into triangles.

use std::borrow::Cow;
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
    /// As the depth buffer holds it.
    pub(crate) depth: u16,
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

impl Corner {
    /// The light for a blend, in 16.16.
    #[inline(always)]
    pub(crate) fn light_for(&self, blend: Option<Blend>) -> i64 {
        i64::from(if blend == Some(Blend::Dithered) { self.dithered_light() } else { self.light })
            << 8
    }

    #[inline(always)]
    pub(crate) fn dithered_light(&self) -> u16 {
        self.light.clamp(*DITHERED_LIGHT.start(), *DITHERED_LIGHT.end())
    }

    /// Its light, u, v and nearness, for a span in perspective.
    #[inline(always)]
    pub(super) fn in_perspective(&self) -> [i64; 4] {
        let ([u, v], nearness) = (self.uv.map(i64::from), i64::from(self.nearness));
        [i64::from(self.light) << 16, u * nearness, v * nearness, nearness << 8]
    }
}

#[inline(never)]
pub(crate) fn draw(frame: &mut Frame, corners: &[Corner], paint: Paint<'_>) {
    fill(frame, &clipped(frame, corners, paint.is_in_perspective()), paint);
}

/// What the clip rectangle leaves of a polygon.
#[inline(always)]
pub(super) fn clipped<'a>(
    frame: &Frame,
    corners: &'a [Corner],
    perspective: bool,
) -> Cow<'a, [Corner]> {
    if is_inside(frame, corners) { corners.into() } else { cut(frame, corners, perspective).into() }
}

/// Whether a polygon needs no cutting.
#[inline(always)]
pub(crate) fn is_inside(frame: &Frame, corners: &[Corner]) -> bool {
    let [left, right, top, bottom] = sides(frame);
    corners.iter().all(|&Corner { at: [x, y], .. }| {
        (x - left) as u32 <= (right - left) as u32 && (y - top) as u32 <= (bottom - top) as u32
    })
}

/// A span stops short of its right end, so that limit is one past the last column.
#[inline(always)]
fn sides(frame: &Frame) -> [i32; 4] {
    let [least, most] = frame.clip();
    [least.x, most.x + 1, least.y, most.y]
}

#[inline(never)]
fn cut(frame: &Frame, corners: &[Corner], perspective: bool) -> Vec<Corner> {
    let [left, right, top, bottom] = sides(frame);
    let limits = [(0, left, -1), (0, right, 1), (1, top, -1), (1, bottom, 1)]
        .map(|(axis, value, outward)| Limit { axis, value, outward });
    let mut kept = Cow::Borrowed(corners);
    for _ in 0..=MAX_CUTS {
        if limits.iter().any(|limit| kept.iter().all(|corner| limit.excludes(corner))) {
            break;
        }
        match limits.iter().find(|limit| kept.iter().any(|corner| limit.excludes(corner))) {
            Some(limit) => kept = limit.cut(&kept, perspective).into(),
            None => return kept.into_owned(),
        }
    }
    Vec::new()
}

#[inline(always)]
fn fill(frame: &mut Frame, corners: &[Corner], paint: Paint<'_>) {
    let plain = |_: &Corner| [];
    let smooth = |corner: &Corner| [corner.light_for(Some(Blend::Smooth))];
    let dithered = |corner: &Corner| [corner.light_for(Some(Blend::Dithered))];
    match paint {
        Paint::Solid(colour) => _ = fan(frame, corners, plain, |span| span.pixels.fill(colour.0)),
        Paint::Tint(colour) => {
            fan(frame, corners, plain, |span| paint::tint(span.pixels, colour));
        }
        Paint::Screen(colour) => {
            // The pattern runs on through the polygon, and slips after each part of a triangle.
            let mut phase = false;
            for triangle in triangles(corners, plain) {
                let paint = |span: Span<'_, 0>| shade::screen(span, colour, &mut phase);
                let parts = triangle::scan::<0, 0>(frame, &triangle, paint);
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
            for triangle in triangles(corners, Corner::in_perspective) {
                triangle::scan::<4, 4>(frame, &triangle, |it| texture::perspective(it, surface));
            }
        }
        Paint::Textured(surface) => {
            let values = |corner: &Corner| {
                let [u, v] = corner.uv.map(|along| i64::from(along) << 8);
                [corner.light_for(paint.blend()), u, v]
            };
            fan(frame, corners, values, |span| texture::affine(span, surface));
        }
    }
}

/// Fills a polygon across which `values` change evenly, and tells whether it had an area.
#[inline(always)]
pub(super) fn fan<const N: usize>(
    frame: &mut Frame,
    corners: &[Corner],
    values: impl Fn(&Corner) -> [i64; N],
    paint: impl Fn(Span<'_, N>) + Copy,
) -> bool {
    let mut any = false;
    for triangle in triangles(corners, values) {
        any |= triangle::scan::<N, 0>(frame, &triangle, paint) > 0;
    }
    any
}

#[inline(always)]
pub(super) fn triangles<const N: usize>(
    corners: &[Corner],
    values: impl Fn(&Corner) -> [i64; N],
) -> impl Iterator<Item = [Vertex<N>; 3]> {
    let vertex = move |corner: &Corner| Vertex { at: corner.at, values: values(corner) };
    corners
        .get(1..)
        .unwrap_or_default()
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
        let blended = |value: fn(&Corner) -> u16| {
            if !perspective || nearness == 0 {
                return between(value(from).into(), value(to).into()) as u16;
            }
            let weighted =
                |it: &Corner| ((i64::from(value(it)) * i64::from(it.nearness)) >> 8) as i32;
            ((i64::from(between(weighted(from), weighted(to))) << 8) / i64::from(nearness)) as u16
        };
        let (uv, depth) =
            ([blended(|it| it.uv[0]), blended(|it| it.uv[1])], blended(|it| it.depth));
        Corner {
            at,
            light: between(from.light.into(), to.light.into()) as u16,
            uv,
            depth,
            nearness,
        }
    }
}
