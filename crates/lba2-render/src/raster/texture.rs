//! Filling a span from a texture.
//!
//! The engine packs several values into one register, and the carries between them show.

use super::paint::{Blend, Lighting, Surface};
use super::triangle::{HALF, Span, quotient};

/// The places of a span's values. Under perspective, u and v are multiplied by the nearness.
pub(super) const LIGHT: usize = 0;
pub(super) const U: usize = 1;
pub(super) const V: usize = 2;
pub(super) const NEARNESS: usize = 3;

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
    let samples = in_perspective(&span, surface);
    surface.lay(span.pixels, samples);
}

/// Gives each pixel's u, v and level of light in turn.
#[inline(always)]
pub(super) fn in_perspective<const N: usize>(
    span: &Span<'_, N>,
    surface: &Surface<'_>,
) -> impl FnMut() -> [u8; 3] + use<N> {
    let mut strides = Strides::<STRIDE>::new(span);
    let (mut light, light_step) = (span.left[LIGHT].wrapping_add(HALF), span.across[LIGHT]);
    let carries = matches!(surface.lighting, Lighting::Even(_));
    let ([[mut u, mut v], [mut u_step, mut v_step]], mut left) = ([[0; 2]; 2], 0);
    move || {
        if left == 0 {
            ([[u, v], [u_step, v_step]], left) = (strides.next(), STRIDE);
        }
        let sample = [(u >> 8) as u8, (v >> 8) as u8, (light >> 16) as u8];
        let (next, carry) = u.overflowing_add(u_step);
        (u, v) = (next, v.wrapping_add(v_step).wrapping_add((carry && carries).into()));
        (light, left) = (light.wrapping_add(light_step), left - 1);
        sample
    }
}

/// The way along a span in perspective, `LENGTH` pixels at a time.
pub(super) struct Strides<const LENGTH: usize> {
    /// Of u, v and the nearness.
    values: [i32; 3],
    steps: [i32; 3],
    place: [i32; 2],
}

impl<const LENGTH: usize> Strides<LENGTH> {
    #[inline(always)]
    pub(super) fn new<const N: usize>(span: &Span<'_, N>) -> Self {
        let mut strides = Self {
            values: [U, V, NEARNESS].map(|n| span.first_if_over(LENGTH, n)),
            steps: [U, V, NEARNESS].map(|n| span.across[n].wrapping_mul(LENGTH as i32)),
            place: [0; 2],
        };
        strides.settle();
        strides
    }

    /// At the start of the next stride.
    #[inline(always)]
    pub(super) fn nearness(&self) -> i32 {
        self.values[2]
    }

    /// The place in the texture at which the next stride starts, and its change with each pixel.
    #[inline(always)]
    pub(super) fn next(&mut self) -> [[u16; 2]; 2] {
        let from = self.place;
        self.values = [0, 1, 2].map(|n| self.values[n].wrapping_add(self.steps[n]));
        self.settle();
        let step = [0, 1].map(|n| (self.place[n].wrapping_sub(from[n]) >> LENGTH.ilog2()) as u16);
        [from.map(|along| along as u16), step]
    }

    #[inline(always)]
    fn settle(&mut self) {
        let [u, v, nearness] = &mut self.values;
        if (-1..=1).contains(nearness) {
            *nearness = 2;
        }
        self.place = [*u, *v].map(|value| quotient(i64::from(value) << 8, (*nearness).into()));
    }
}

impl Surface<'_> {
    /// `next` gives each pixel's u, v and level of light.
    #[inline(always)]
    fn lay(&self, pixels: &mut [u8], mut next: impl FnMut() -> [u8; 3]) {
        for pixel in pixels {
            if let Some(colour) = self.colour(next()) {
                *pixel = colour;
            }
        }
    }

    /// What shows at a u and v under a level of light, unless there is a hole.
    #[inline(always)]
    pub(super) fn colour(&self, [u, v, level]: [u8; 3]) -> Option<u8> {
        let within = u16::from_le_bytes([u & self.patch.u_mask, v & self.patch.v_mask]);
        let index = usize::from(self.patch.offset.wrapping_add(within));
        let texel = self.page.get(index).copied().unwrap_or(0);
        let remap = match self.lighting {
            Lighting::Even(remap) => remap,
            Lighting::Corners(_, shading) => shading.lit(level),
        };
        (texel != 0 || !self.keyed).then(|| remap[usize::from(texel)])
    }
}
