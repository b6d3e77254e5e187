use lba2_formats::Colour;
use lba2_sim::{Pixel, Screen};

use crate::raster;

/// A screen of palette indexes.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Frame {
    screen: Screen,
    /// The rows, then [`Self::SLACK`] spare bytes.
    pub(crate) pixels: Vec<u8>,
}

impl Frame {
    /// Lets the last row be drawn in whole groups of pixels, as the others are.
    pub(crate) const SLACK: usize = 16;

    /// A frame of one colour.
    pub fn new(screen: Screen, background: Colour) -> Self {
        let size = (screen.width() * screen.height()) as usize;
        let mut pixels = vec![background.0; size + Self::SLACK];
        pixels[size..].fill(0);
        Self { screen, pixels }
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

    /// The pixels, to draw on directly.
    pub fn pixels_mut(&mut self) -> &mut [u8] {
        let size = self.pixels().len();
        &mut self.pixels[..size]
    }

    /// Draws a line as the engine does, both ends included. They may be off screen.
    pub fn line(&mut self, from: Pixel, to: Pixel, colour: Colour) {
        raster::line::draw(self, from, to, colour);
    }

    /// The part of row `y` that is on screen from `left` up to, but not including, `right`.
    #[inline]
    pub(crate) fn span(&mut self, y: i32, left: i32, right: i32) -> &mut [u8] {
        let width = self.screen.width();
        let (left, right) = (left.max(0), right.min(width));
        if left >= right || !(0..self.screen.height()).contains(&y) {
            return &mut [];
        }
        &mut self.pixels[(y * width + left) as usize..(y * width + right) as usize]
    }
}
