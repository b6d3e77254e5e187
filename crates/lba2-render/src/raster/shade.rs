//! Filling a span with one colour, screened or under a light that changes along it.

use lba2_formats::Colour;

use super::paint::{Remap, Shading};
use super::triangle::{HALF, Span};

/// Fills every other pixel.
pub(super) fn screen(span: Span<'_, 0>, colour: Colour, phase: &mut bool) {
    screened(&span, phase).for_each(|at| span.pixels[at] = colour.0);
}

/// Every other place in a span. `phase` says which, and changes with each span that is wide enough.
pub(super) fn screened<const N: usize>(
    span: &Span<'_, N>,
    phase: &mut bool,
) -> impl Iterator<Item = usize> + use<N> {
    let count = span.pixels.len() / 2;
    *phase ^= count > 0;
    let skipped = (span.index + usize::from(*phase ^ span.lower)) % 2;
    (0..count).map(move |n| skipped + 2 * n)
}

#[inline(always)]
pub(super) fn ramp(span: Span<'_, 1>, colour: Colour, remap: &Remap) {
    let start = span.first(0).wrapping_add(HALF + (i32::from(colour.0) << 16));
    // With the colour in the top byte, it wraps by itself.
    let (mut shade, step) = ((start << 8) as u32, (span.across[0] << 8) as u32);
    for pixel in span.pixels {
        *pixel = remap[(shade >> 24) as usize];
        shade = shade.wrapping_add(step);
    }
}

/// Carries each pixel's fraction of a shade on to the next, and scrambles it after every pair.
pub(super) fn dithered_ramp(span: Span<'_, 1>, colour: Colour, remap: &Remap) {
    let (start, step) = coarse_light(&span);
    let mut shade = start.wrapping_add(u16::from(colour.0) << 8);
    let (pairs, last) = span.pixels.as_chunks_mut::<2>();
    let count = pairs.len() as u32;
    let mut fraction = (shade as u8).rotate_left(count * last.len() as u32);
    let mut next = |fraction: &mut u8| {
        let [rest, whole] = shade.wrapping_add((*fraction).into()).to_le_bytes();
        (*fraction, shade) = (rest, shade.wrapping_add(step));
        remap[usize::from(whole)]
    };
    for (pair, remaining) in pairs.iter_mut().zip((1..count + 1).rev()) {
        *pair = [next(&mut fraction), next(&mut fraction)];
        fraction = fraction.rotate_left(remaining);
    }
    last.fill(next(&mut fraction));
}

pub(super) fn table(span: Span<'_, 1>, colour: Colour, shading: &Shading<'_>) {
    // The engine adds the lead to the edge itself, so it builds up from row to row.
    let [step] = span.across;
    span.left[0] = span.left[0].wrapping_add(step.wrapping_mul(span.lead()) >> 16);
    let mut light = span.left[0].wrapping_add(HALF);
    for pixel in span.pixels {
        *pixel = shading.lit((light >> 16) as u8)[usize::from(colour.0)];
        light = light.wrapping_add(step);
    }
}

/// A span of one pixel comes out at the darkest, as in the engine.
pub(super) fn dithered_table(span: Span<'_, 1>, colour: Colour, shading: &Shading<'_>) {
    let ((mut light, step), length) = (coarse_light(&span), span.pixels.len() as u32);
    let scrambled = |sum: u16| u16::from(u32::from(sum as u8).rotate_left(length) as u8);
    let shown = |sum: u16| shading.lit((sum >> 8) as u8)[usize::from(colour.0)];
    let mut carried = scrambled(light);
    let (pairs, last) = span.pixels.as_chunks_mut::<2>();
    for pair in pairs {
        let (first, next) = (light.wrapping_add(carried & 0xff), light.wrapping_add(step));
        *pair = [shown(first), shown(next.wrapping_add(first & 0xff))];
        (carried, light) = (scrambled(first).wrapping_add(next), next.wrapping_add(step));
    }
    last.fill(shown(carried));
}

/// The light on the left edge and its change per pixel, in 8.8.
pub(super) fn coarse_light<const N: usize>(span: &Span<'_, N>) -> (u16, u16) {
    ((span.left[0].wrapping_add(HALF) >> 8) as u16, (span.across[0] >> 8) as u16)
}
