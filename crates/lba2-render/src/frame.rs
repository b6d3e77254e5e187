use lba2_formats::Colour;
use lba2_sim::{Pixel, Screen};

use crate::raster;

/// A screen of palette indexes.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Frame {
    screen: Screen,
    /// The rows, then [`Self::SLACK`] spare bytes.
    pub(crate) pixels: Vec<u8>,
    clip: [Pixel; 2],
}

impl Frame {
    /// Lets the last row be drawn in whole groups of pixels, as the others are.
    pub(crate) const SLACK: usize = 16;

    /// A frame of one colour.
    pub fn new(screen: Screen, background: Colour) -> Self {
        let size = (screen.width() * screen.height()) as usize;
        let mut pixels = vec![background.0; size + Self::SLACK];
        pixels[size..].fill(0);
        let last = Pixel { x: screen.width() - 1, y: screen.height() - 1 };
        Self { screen, pixels, clip: [Pixel::default(), last] }
    }

    /// Its size.
    #[inline]
    pub fn screen(&self) -> Screen {
        self.screen
    }

    /// The pixels, row by row from the top.
    pub fn pixels(&self) -> &[u8] {
        &self.pixels[..self.pixels.len() - Self::SLACK]
    }

    /// Draws a line as the engine does, both ends included. They may be off screen.
    pub fn line(&mut self, from: Pixel, to: Pixel, colour: Colour) {
        raster::line::draw(self, from, to, colour);
    }

    /// Becomes a copy of `other`, without allocating if it is as large.
    pub(crate) fn copy(&mut self, other: &Self) {
        (self.screen, self.clip) = (other.screen, other.clip);
        self.pixels.clone_from(&other.pixels);
    }

    /// Takes a rectangle from a frame of the same size.
    pub(crate) fn copy_part(&mut self, other: &mut Self, [least, most]: [Pixel; 2]) {
        for y in least.y..=most.y {
            self.span(y, least.x, most.x + 1).copy_from_slice(other.span(y, least.x, most.x + 1));
        }
    }

    /// The corners of what may be drawn on, both included. It is on screen, and never empty.
    #[inline]
    pub(crate) fn clip(&self) -> [Pixel; 2] {
        self.clip
    }

    /// Calls `draw` with the clip narrowed to a rectangle, unless that leaves nothing.
    pub(crate) fn within<T>(
        &mut self,
        [from, to]: [Pixel; 2],
        draw: impl FnOnce(&mut Self) -> T,
    ) -> Option<T> {
        let outer @ [least, most] = self.clip;
        let least = Pixel { x: least.x.max(from.x), y: least.y.max(from.y) };
        let most = Pixel { x: most.x.min(to.x), y: most.y.min(to.y) };
        (least.x <= most.x && least.y <= most.y).then(|| {
            self.clip = [least, most];
            let result = draw(self);
            self.clip = outer;
            result
        })
    }

    /// The part of row `y` that is in the clip from `left` up to, but not including, `right`.
    #[inline]
    pub(crate) fn span(&mut self, y: i32, left: i32, right: i32) -> &mut [u8] {
        let (width, [least, most]) = (self.screen.width(), self.clip);
        let (left, right) = (left.max(least.x), right.min(most.x + 1));
        if left >= right || !(least.y..=most.y).contains(&y) {
            return &mut [];
        }
        &mut self.pixels[(y * width + left) as usize..(y * width + right) as usize]
    }
}
