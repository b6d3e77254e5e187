//! Filling a span from a texture.
//!
//! The engine packs several values into one register, and the carries between them show.

use super::paint::{Blend, Lighting, Surface};
use super::triangle::{HALF, Span, quotient};

/// The places of a span's values. Under perspective, u and v are multiplied by the nearness.
const LIGHT: usize = 0;
const U: usize = 1;
const V: usize = 2;
const NEARNESS: usize = 3;

/// Perspective is worked out once for this many pixels.
const STRIDE: usize = 16;

/// Lays the texture evenly along the span.
pub(super) fn affine(span: Span<'_, 3>, surface: &Surface<'_>) {
    let dithered = matches!(surface.lighting, Lighting::Corners(Blend::Dithered, _));
    let light = if dithered { span.left[LIGHT] } else { span.first(LIGHT) }.wrapping_add(HALF);
    // Each has its texel in the top byte. Below v's fraction lies the light, in 8.8.
    let pack = |u: i32, v: i32, light: i32| {
        ((u as u32) << 8, (v as u64) << 40 | u64::from((light >> 8) as u16) << 24)
    };
    let (mut u, mut v) = pack(span.first(U), span.first(V), light);
    let (u_step, v_step) = pack(span.across[U], span.across[V], span.across[LIGHT]);
    let u_mask = u32::from(surface.patch.u_mask) << 24 | u32::MAX >> 8;
    let v_mask = u64::from(surface.patch.v_mask) << 56 | u64::MAX >> 8;
    let (mut light, kept) = ((v >> 24) as u16, if dithered { 0xff } else { 0 });
    surface.lay(span.pixels, || {
        let sample = [(u >> 24) as u8, (v >> 56) as u8, (light >> 8) as u8];
        (u, v) = ((u & u_mask).wrapping_add(u_step), (v & v_mask).wrapping_add(v_step));
        light = (light & kept).wrapping_add((v >> 24) as u16);
        sample
    });
}

/// Lays the texture in perspective.
pub(super) fn perspective(span: Span<'_, 4>, surface: &Surface<'_>) {
    let divisor = |nearness: i32| if (-1..=1).contains(&nearness) { 2 } else { nearness };
    let place = |[u, v, nearness]: [i32; 3]| {
        [u, v].map(|value| quotient(i64::from(value) << 8, nearness.into()))
    };
    let advanced =
        |value: i32, n: usize| value.wrapping_add(span.across[n].wrapping_mul(STRIDE as i32));
    let mut values = [span.first(U), span.first(V), divisor(span.first(NEARNESS))];
    let (mut from, mut light) = (place(values), span.left[LIGHT].wrapping_add(HALF));
    let carries = matches!(surface.lighting, Lighting::Even(_));
    for pixels in span.pixels.chunks_mut(STRIDE) {
        let [u, v, nearness] = values;
        values = [advanced(u, U), advanced(v, V), divisor(advanced(nearness, NEARNESS))];
        let to = place(values);
        let [u_step, v_step] =
            [0, 1].map(|n| (to[n].wrapping_sub(from[n]) >> STRIDE.ilog2()) as u16);
        let [mut u, mut v] = std::mem::replace(&mut from, to).map(|value| value as u16);
        surface.lay(pixels, || {
            let sample = [(u >> 8) as u8, (v >> 8) as u8, (light >> 16) as u8];
            let (next, carry) = u.overflowing_add(u_step);
            (u, v) = (next, v.wrapping_add(v_step).wrapping_add((carry && carries).into()));
            light = light.wrapping_add(span.across[LIGHT]);
            sample
        });
    }
}

impl Surface<'_> {
    /// `next` gives each pixel's u, v and level of light.
    #[inline(always)]
    fn lay(&self, pixels: &mut [u8], mut next: impl FnMut() -> [u8; 3]) {
        for pixel in pixels {
            let [u, v, level] = next();
            let within = u16::from_le_bytes([u & self.patch.u_mask, v & self.patch.v_mask]);
            let index = usize::from(self.patch.offset.wrapping_add(within));
            let texel = self.page.get(index).copied().unwrap_or(0);
            if texel != 0 || !self.keyed {
                *pixel = match self.lighting {
                    Lighting::Even(remap) => remap,
                    Lighting::Corners(_, shading) => shading.lit(level),
                }[usize::from(texel)];
            }
        }
    }
}
