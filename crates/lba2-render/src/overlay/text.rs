//! A line of text in the game's font.

use lba2_formats::Colour;
use lba2_formats::font::{Font, Glyph};
use lba2_sim::Pixel;

use crate::Frame;

const LETTER_GAP: i32 = 2;
const SHADOW_OFFSET: Pixel = Pixel { x: 2, y: 4 };
const SHADOW_COLOUR: Colour = Colour(0);

/// Letters in the game's code page. Those that the font lacks are left out.
#[derive(Clone, Copy)]
pub(super) struct Text<'a> {
    font: &'a Font,
    letters: &'a [u8],
    space_width: i32,
}

impl<'a> Text<'a> {
    pub(super) const HEIGHT: i32 = 48;

    pub(super) fn new(font: &'a Font, letters: &'a [u8], space_width: i32) -> Self {
        Self { font, letters, space_width }
    }

    pub(super) fn width(self) -> i32 {
        self.glyphs().map(|(_, advance)| advance).sum()
    }

    /// Draws what falls inside its own box, whose top left is `corner`.
    pub(super) fn draw(self, frame: &mut Frame, corner: Pixel, colour: Colour) {
        frame.within(self.area(corner, 0), |frame| self.stamp(frame, corner, colour));
    }

    /// The same over a shadow, for which the box is a pixel wider.
    pub(super) fn draw_shadowed(self, frame: &mut Frame, corner: Pixel, colour: Colour) {
        let behind = Pixel { x: corner.x + SHADOW_OFFSET.x, y: corner.y + SHADOW_OFFSET.y };
        frame.within(self.area(corner, 1), |frame| {
            self.stamp(frame, behind, SHADOW_COLOUR);
            self.stamp(frame, corner, colour);
        });
    }

    fn area(self, corner: Pixel, margin: i32) -> [Pixel; 2] {
        [corner, Pixel { x: corner.x + self.width() + margin, y: corner.y + Self::HEIGHT }]
    }

    /// Each letter's glyph, and how far it moves the pen.
    fn glyphs(self) -> impl Iterator<Item = (Option<&'a Glyph>, i32)> {
        self.letters.iter().map(move |&letter| match self.font.0.get(usize::from(letter)) {
            _ if letter == b' ' => (None, self.space_width),
            glyph => (glyph, glyph.map_or(0, |glyph| i32::from(glyph.width) + LETTER_GAP)),
        })
    }

    fn stamp(self, frame: &mut Frame, mut pen: Pixel, colour: Colour) {
        for (glyph, advance) in self.glyphs() {
            if let Some(Glyph { width: width @ 1.., hot, pixels, .. }) = glyph {
                let (left, top) = (pen.x + i32::from(hot[0]), pen.y + i32::from(hot[1]));
                for (y, row) in (top..).zip(pixels.chunks((*width).into())) {
                    for (x, _) in (left..).zip(row).filter(|&(_, &is_set)| is_set) {
                        frame.span(y, x, x + 1).fill(colour.0);
                    }
                }
            }
            pen.x += advance;
        }
    }
}
