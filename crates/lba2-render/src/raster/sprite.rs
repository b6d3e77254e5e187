//! Scaled sprites. Zooms and source positions are in 16.16 fixed point.

use std::ops::Range;

use lba2_formats::palette::ColourTable;
use lba2_formats::sprite::Sprite;
use lba2_sim::Pixel;

use crate::Frame;

/// The zoom of a sprite at its own size.
pub(crate) const UNSCALED: i32 = 1 << 16;
const CLEAR: u8 = 0;

/// The pixels that a sprite covers along one axis, and where in the sprite each reads.
struct Axis {
    covered: Range<i32>,
    first: i32,
    step: i32,
}

impl Axis {
    fn new(size: u8, hot: i8, anchor: i32, zoom: i32, screen: i32) -> Self {
        let zoomed = |length: i32| ((i64::from(length) * i64::from(zoom)) >> 16) as i32;
        let (start, length) = (anchor + zoomed(hot.into()), zoomed(size.into()));
        let step = ((1 << 32) / i64::from(zoom)) as i32;
        let centred = (i32::from(size) << 15).wrapping_sub(step.wrapping_mul(length >> 1));
        let first = if zoom == UNSCALED {
            start.min(0).wrapping_mul(-UNSCALED)
        } else if start < 0 {
            // The engine's clip counts the start twice and skips one pixel too few.
            centred.wrapping_mul(2).wrapping_add((-1 - start).wrapping_mul(step))
        } else {
            centred
        };
        Self { covered: start.max(0)..(start + length).min(screen), first, step }
    }

    fn sources(&self) -> impl Iterator<Item = u8> {
        let count = self.covered.len() as i32;
        (0..count).map(|index| (self.first.wrapping_add(index.wrapping_mul(self.step)) >> 16) as u8)
    }
}

/// Draws `sprite`, mixing it with the frame through `blend` if there is one.
pub(crate) fn draw(
    frame: &mut Frame,
    sprite: &Sprite,
    anchor: Pixel,
    zoom: i32,
    blend: Option<&ColourTable>,
) {
    let zoom = match zoom {
        0 => return,
        ..0 => i32::MAX,
        _ => zoom,
    };
    let across = Axis::new(sprite.width, sprite.hot[0], anchor.x, zoom, frame.screen().width());
    let down = Axis::new(sprite.height, sprite.hot[1], anchor.y, zoom, frame.screen().height());
    let columns: Vec<u8> = across.sources().collect();
    let width = usize::from(sprite.width);

    for (y, row) in down.covered.clone().zip(down.sources()) {
        let Some(source) = sprite.pixels.get(usize::from(row) * width..) else { continue };
        let target = frame.span(y, across.covered.start, across.covered.end);
        for (pixel, &column) in target.iter_mut().zip(&columns) {
            let colour = source.get(usize::from(column)).copied().unwrap_or(CLEAR);
            if colour != CLEAR {
                *pixel = blend.map_or(colour, |table| table.row(colour)[usize::from(*pixel)]);
            }
        }
    }
}
