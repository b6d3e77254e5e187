//! The depth buffer, and the fog that goes by the same distances.

use std::cell::Cell;

/// The level of fog at which nothing else shows.
const THICKEST: i32 = 15;

/// How far one can see.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Fog {
    start: i32,
    far: i32,
    /// 2^32 over `far`.
    scale: u32,
}

impl Fog {
    pub(crate) fn new([start, far]: [i32; 2]) -> Self {
        Self { start, far, scale: (1u64 << 32).checked_div(far as u64).unwrap_or(0) as u32 }
    }

    /// The distance at which it is total.
    #[inline]
    pub(crate) fn far(self) -> i32 {
        self.far
    }

    /// A distance as a share of the furthest, in 16.16. It wraps beyond that.
    #[inline]
    pub(crate) fn fine_depth(self, distance: i32) -> u32 {
        (distance as u32).wrapping_mul(self.scale)
    }

    /// A distance as the depth buffer holds it.
    #[inline]
    pub(crate) fn depth(self, distance: i32) -> u16 {
        (self.fine_depth(distance) >> 16) as u16
    }

    /// The depth at which it starts.
    pub(super) fn first_depth(self) -> u16 {
        self.depth(self.start)
    }

    /// From 0 to 15.
    #[inline]
    pub(crate) fn level(self, distance: i32) -> u8 {
        let (part, whole) = (distance.wrapping_sub(self.start), self.far.wrapping_sub(self.start));
        match part {
            ..=0 => 0,
            _ if part >= whole => THICKEST as u8,
            _ => (i64::from(THICKEST) * i64::from(part) / i64::from(whole)) as u8,
        }
    }
}

/// A depth for each pixel of a frame. What is drawn shows unless it is further.
#[derive(Clone, Copy)]
pub(crate) struct Depths<'a> {
    pub(crate) values: &'a [Cell<u16>],
    /// Whether what shows leaves its own depth there.
    pub(crate) records: bool,
}

impl Depths<'_> {
    /// Tells whether something shows at a place in the frame, and records it if so.
    #[inline]
    pub(crate) fn admit(self, index: usize, depth: u16) -> bool {
        let (held, shows) = (&self.values[index], depth <= self.values[index].get());
        if shows && self.records {
            held.set(depth);
        }
        shows
    }

    /// Fills the pixels that start at `index`. For each, `next` gives a depth and a sample, and
    /// where that shows, `colour` makes it and what is under it into a colour or a hole.
    #[inline(always)]
    pub(crate) fn lay<T>(
        self,
        pixels: &mut [u8],
        index: usize,
        mut next: impl FnMut() -> (u16, T),
        colour: impl Fn(T, u8) -> Option<u8>,
    ) {
        let held = &self.values[index..][..pixels.len()];
        for (pixel, held) in pixels.iter_mut().zip(held) {
            let (depth, sample) = next();
            if depth <= held.get()
                && let Some(colour) = colour(sample, *pixel)
            {
                *pixel = colour;
                if self.records {
                    held.set(depth);
                }
            }
        }
    }
}
