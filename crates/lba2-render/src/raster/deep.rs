//! Filling a polygon against the depth buffer. Each paint differs in small ways from its plain self.
//!
//! The last value of a span is its depth, in 24.8.

use std::cell::Cell;

use lba2_formats::Colour;

use super::depth::Depths;
use super::paint::{self, Blend, Lighting, Paint, Surface};
use super::polygon::{self, Corner, fan, triangles};
use super::shade;
use super::texture::{self, LIGHT, U, V};
use super::triangle::{HALF, Span, scan};
use crate::Frame;

/// Tells whether any of it was on screen and had an area, hidden or not.
pub(crate) fn draw(
    frame: &mut Frame,
    depths: Depths<'_>,
    corners: &[Corner],
    paint: Paint<'_>,
) -> bool {
    let corners = &*polygon::clipped(frame, corners, paint.is_in_perspective());
    let lit = |corner: &Corner| [corner.light_for(paint.blend()), depth_of(corner)];
    match paint {
        Paint::Solid(colour) => plain(frame, depths, corners, move |_| Some(colour.0)),
        Paint::Tint(colour) => {
            plain(frame, depths, corners, move |under| Some(paint::tinted(under, colour)))
        }
        Paint::Screen(colour) => screen(frame, depths, corners, colour),
        Paint::Ramp(colour, blend, remap) => fan(frame, corners, lit, |span| {
            shaded(span, depths, blend, |level| remap[usize::from(colour.0.wrapping_add(level))]);
        }),
        Paint::Shaded(colour, blend, &shading) => fan(frame, corners, lit, |span| {
            shaded(span, depths, blend, |level| shading.lit(level)[usize::from(colour.0)]);
        }),
        Paint::Textured(surface) if surface.perspective => {
            let values = |corner: &Corner| {
                let [light, u, v, nearness] = corner.in_perspective();
                [light, u, v, nearness, depth_of(corner) << 8]
            };
            let paint = |span: Span<'_, 5>| {
                let samples = texture::in_perspective(&span, surface);
                evenly(span, depths, samples, |sample, _| surface.colour(sample));
            };
            triangles(corners, values)
                .fold(false, |any, it| any | (scan::<5, 4>(frame, &it, paint) > 0))
        }
        Paint::Textured(surface) => {
            let values = |corner: &Corner| {
                let [u, v] = corner.uv.map(|along| i64::from(along) << 8);
                [corner.light_for(paint.blend()), u, v, depth_of(corner)]
            };
            // Copies, so that nothing is looked up again or decided again for each pixel.
            match surface.lighting {
                Lighting::Even(remap) => fan(frame, corners, values, |span| {
                    unlit(span, depths, &Surface { lighting: Lighting::Even(remap), ..*surface });
                }),
                Lighting::Corners(blend, shading) => fan(frame, corners, values, |span| {
                    let lighting = Lighting::Corners(blend, &{ *shading });
                    lit_texture(span, depths, &Surface { lighting, ..*surface });
                }),
            }
        }
    }
}

/// Whether any pixel of a polygon would show. Nothing is drawn.
pub(crate) fn shows(frame: &mut Frame, depths: Depths<'_>, corners: &[Corner]) -> bool {
    let (corners, found) = (polygon::clipped(frame, corners, false), Cell::new(false));
    plain(frame, depths, &corners, |_| {
        found.set(true);
        None
    });
    found.get()
}

#[inline(always)]
fn depth_of(corner: &Corner) -> i64 {
    i64::from(corner.depth) << 8
}

/// Fills a span whose depth changes evenly, from the edge itself.
#[inline(always)]
fn evenly<const N: usize, T>(
    span: Span<'_, N>,
    depths: Depths<'_>,
    mut next: impl FnMut() -> T,
    colour: impl Fn(T, u8) -> Option<u8>,
) {
    let (mut depth, step) = (span.left[N - 1], span.across[N - 1]);
    let next = || {
        let here = (depth >> 8) as u16;
        depth = depth.wrapping_add(step);
        (here, next())
    };
    depths.lay(span.pixels, span.index, next, colour);
}

fn plain(
    frame: &mut Frame,
    depths: Depths<'_>,
    corners: &[Corner],
    colour: impl Fn(u8) -> Option<u8> + Copy,
) -> bool {
    let paint = |span: Span<'_, 1>| evenly(span, depths, || (), |(), under| colour(under));
    fan(frame, corners, |corner| [depth_of(corner)], paint)
}

/// The depth moves on only in the middle of each pair of dots, counted from the end of the span.
fn screen(frame: &mut Frame, depths: Depths<'_>, corners: &[Corner], colour: Colour) -> bool {
    let (mut phase, mut any) = (false, false);
    for triangle in triangles(corners, |corner| [depth_of(corner)]) {
        let parts = scan::<1, 0>(frame, &triangle, |span| {
            let odd = span.pixels.len() / 2 % 2;
            for (n, at) in shade::screened(&span, &mut phase).enumerate() {
                let gain = span.across[0].wrapping_mul((n + 1 - odd) as i32 & !1);
                if depths.admit(span.index + at, (span.left[0].wrapping_add(gain) >> 8) as u16) {
                    span.pixels[at] = colour.0;
                }
            }
        });
        (phase, any) = (phase ^ (parts == 1), any || parts > 0);
    }
    any
}

/// `shown` gives the colour for a level of light.
#[inline(always)]
fn shaded(span: Span<'_, 2>, depths: Depths<'_>, blend: Blend, shown: impl Fn(u8) -> u8) {
    let colour = |level, _| Some(shown(level));
    if blend == Blend::Smooth {
        let (mut light, step) = (span.first(LIGHT).wrapping_add(HALF), span.across[LIGHT]);
        let next = move || {
            let level = (light >> 16) as u8;
            light = light.wrapping_add(step);
            level
        };
        return evenly(span, depths, next, colour);
    }
    // Each pixel's fraction of a shade is carried on to the next, and scrambled after every pair.
    let ((mut light, step), length) = (shade::coarse_light(&span), span.pixels.len() as u32);
    let [fraction, mut level] = light.wrapping_add(light & 0xff).to_le_bytes();
    let (mut fraction, mut done) = (fraction.rotate_left(length % 2 * (length / 2)), 0);
    let next = move || {
        light = light.wrapping_add(step);
        let [rest, whole] = light.wrapping_add(fraction.into()).to_le_bytes();
        fraction = if done % 2 == 0 { rest } else { rest.rotate_left(length / 2 - done / 2) };
        done += 1;
        std::mem::replace(&mut level, whole)
    };
    evenly(span, depths, next, colour);
}

/// A texture coordinate with its texel in the top byte, and the depth below its fraction. The
/// engine keeps the two in one register, and the carries between them show.
#[inline(always)]
fn pack(along: i32, depth: u32) -> u64 {
    (along as u64) << 40 | u64::from(depth) << 16
}

/// An evenly lit texture, in which u shares with the depth.
#[inline(always)]
fn unlit(span: Span<'_, 4>, depths: Depths<'_>, surface: &Surface<'_>) {
    let (mut u, mut v) = (pack(span.first(U), span.left[3] as u32), (span.first(V) as u32) << 8);
    let (u_step, v_step) =
        (pack(span.across[U], span.across[3] as u32 & 0xff_ffff), (span.across[V] as u32) << 8);
    let u_mask = u64::from(surface.patch.u_mask) << 56 | u64::MAX >> 8;
    let v_mask = u32::from(surface.patch.v_mask) << 24 | u32::MAX >> 8;
    // When that register's step is all ones, a carry into it is never carried out of it.
    let loss = u64::from((u_step >> 24) as u32 == u32::MAX) << 56;
    let next = move || {
        let here = ((u >> 24) as u16, [(u >> 56) as u8, (v >> 24) as u8, 0]);
        let carries = ((u >> 16) as u8).overflowing_add((u_step >> 16) as u8).1;
        u = (u & u_mask).wrapping_add(u_step).wrapping_sub(if carries { loss } else { 0 });
        v = (v & v_mask).wrapping_add(v_step);
        here
    };
    depths.lay(span.pixels, span.index, next, |sample, _| surface.colour(sample));
}

/// A texture with a light at each corner, in which v shares with the depth. It is never dithered.
#[inline(always)]
fn lit_texture(span: Span<'_, 4>, depths: Depths<'_>, surface: &Surface<'_>) {
    let (mut u, mut v) = ((span.first(U) as u32) << 8, pack(span.first(V), span.left[3] as u32));
    let (u_step, v_step) =
        ((span.across[U] as u32) << 8, pack(span.across[V], span.across[3] as u32));
    let mut light = (span.first(LIGHT).wrapping_add(HALF) >> 8) as u16;
    let light_step = (span.across[LIGHT] >> 8) as u16;
    let u_mask = u32::from(surface.patch.u_mask) << 24 | u32::MAX >> 8;
    let v_mask = u64::from(surface.patch.v_mask) << 56 | u64::MAX >> 8;
    let next = move || {
        let here = ((v >> 24) as u16, [(u >> 24) as u8, (v >> 56) as u8, (light >> 8) as u8]);
        (u, v) = ((u & u_mask).wrapping_add(u_step), (v & v_mask).wrapping_add(v_step));
        light = light.wrapping_add(light_step);
        here
    };
    depths.lay(span.pixels, span.index, next, |sample, _| surface.colour(sample));
}
