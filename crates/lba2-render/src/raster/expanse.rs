//! Filling a polygon of sea or sky, whose fog thickens along each span.

use lba2_formats::island::Page;
use lba2_formats::palette::ColourTable;

use super::depth::{Depths, Fog};
use super::polygon::{self, Corner, triangles};
use super::texture::Strides;
use super::triangle::{Span, quotient, scan};
use crate::Frame;

/// Perspective, depth and fog are worked out once for this many pixels.
const STRIDE: usize = 32;
/// The place among a span's values of the depth, multiplied by the nearness.
const DEPTH: usize = 4;
/// The level of light, whatever the island's plain level is.
const LIGHT: u8 = 12;

/// A texture of 128 × 128 that repeats.
#[derive(Clone, Copy)]
pub(crate) struct Expanse<'a> {
    /// The top half of a page, from the first column of the texture.
    pub(crate) texels: &'a [u8; Expanse::TEXELS],
    pub(crate) shade: &'a ColourTable,
    pub(crate) fog: Fog,
}

impl Expanse<'_> {
    pub(crate) const SIDE: usize = 128;
    pub(crate) const TEXELS: usize = Page::SIDE * Self::SIDE;

    /// Tells whether any of it was on screen and had an area, hidden or not.
    pub(crate) fn draw(self, frame: &mut Frame, depths: Depths<'_>, corners: &[Corner]) -> bool {
        let values = |corner: &Corner| {
            let [light, u, v, nearness] = corner.in_perspective();
            [light, u, v, nearness, i64::from(corner.depth) * i64::from(corner.nearness)]
        };
        let first = i32::from(self.fog.first_depth());
        let density = (1 << 24) / (i32::from(u16::MAX) - first).max(1);
        let paint = |span: Span<'_, 5>| self.fill(span, depths, first, density);
        triangles(&polygon::clipped(frame, corners, true), values)
            .fold(false, |any, it| any | (scan::<5, 5>(frame, &it, paint) > 0))
    }

    #[inline(always)]
    fn fill(self, span: Span<'_, 5>, depths: Depths<'_>, first: i32, density: i32) {
        if span.pixels.is_empty() {
            return;
        }
        let mut strides = Strides::<STRIDE>::new(&span);
        // The engine has this slope the wrong way round, and uses it for the depth itself too.
        let (mut weighted, step) = (span.left[DEPTH], span.across[DEPTH].wrapping_neg());
        for (pixels, index) in span.pixels.chunks_mut(STRIDE).zip((span.index..).step_by(STRIDE)) {
            let mut depth = quotient(i64::from(weighted) << 16, strides.nearness().into());
            weighted = weighted.wrapping_add(step.wrapping_mul(STRIDE as i32));
            let fog = ((depth >> 8) - first).max(0).wrapping_mul(density) >> 16;
            let remap = self.shade.row((fog as u8 & 0xf0) + LIGHT);
            // As one number, so that u carries into v.
            let [mut place, slope] = strides.next().map(|[u, v]| u32::from(v) << 16 | u32::from(u));
            let next = || {
                let here = ((depth >> 8) as u16, place);
                (depth, place) = (depth.wrapping_add(step), place.wrapping_add(slope));
                here
            };
            depths.lay(pixels, index, next, |place, _| {
                let texel = self.texels[(place >> 16 & 0x7f00 | place >> 8 & 0x7f) as usize];
                Some(remap[usize::from(texel)])
            });
        }
    }
}
