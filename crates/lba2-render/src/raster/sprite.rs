//! Scaled sprites. Zooms and source positions are in 16.16 fixed point.

use std::array;
use std::ops::Range;

use lba2_formats::palette::ColourTable;
use lba2_formats::sprite::Sprite;
use lba2_sim::Pixel;

use crate::Frame;

/// The zoom of a sprite at its own size.
pub(crate) const UNSCALED: i32 = 1 << 16;
pub(crate) const CLEAR: u8 = 0;
/// Rows are worked on in whole groups of pixels. Those past a row's end are clear, and so harmless.
const GROUP: usize = Frame::SLACK;

/// Table look-ups go a pixel at a time, so they use shorter runs, which waste less.
const RUN: usize = 8;
/// A row with room for a run from any column that a byte can name.
const ROW: usize = 256 + RUN;

type Group = [u8; GROUP];
/// For each pixel of a group, the colour under it and the colour over it.
type Pairs = [[u8; 2]; GROUP];

/// The pixels that a sprite covers along one axis, and where in the sprite each reads.
struct Axis {
    covered: Range<i32>,
    first: i32,
    step: i32,
}

impl Axis {
    fn new(size: u8, hot: i8, anchor: i32, zoom: i32, clip: Range<i32>) -> Self {
        let zoomed = |length: i32| ((i64::from(length) * i64::from(zoom)) >> 16) as i32;
        let (start, length) = (anchor + zoomed(hot.into()), zoomed(size.into()));
        let step = ((1 << 32) / i64::from(zoom)) as i32;
        let centred = (i32::from(size) << 15).wrapping_sub(step.wrapping_mul(length >> 1));
        let inset = start - clip.start;
        let first = if zoom == UNSCALED {
            inset.min(0).wrapping_mul(-UNSCALED)
        } else if inset < 0 {
            // The engine's clip counts the start twice and skips one pixel too few.
            centred.wrapping_mul(2).wrapping_add((-1 - inset).wrapping_mul(step))
        } else {
            centred
        };
        Self { covered: start.max(clip.start)..(start + length).min(clip.end), first, step }
    }

    fn sources(&self) -> impl Iterator<Item = u8> {
        let (mut next, step) = (self.first, self.step);
        self.covered.clone().map(move |_| {
            let position = next;
            next = position.wrapping_add(step);
            (position >> 16) as u8
        })
    }
}

/// Draws sprites, and keeps its buffers from one to the next.
#[derive(Default)]
pub(crate) struct Scaler {
    /// The sprite's pixels, padded so that any byte is a valid column of any row.
    source: Vec<u8>,
    /// The column that each pixel of a row on screen reads.
    columns: Vec<u8>,
    /// One row at its size on screen, padded with clear pixels.
    line: Vec<u8>,
}

impl Scaler {
    /// Draws `sprite`, through `blend` if there is one. Row 0 of that must change nothing.
    ///
    /// Gives the corners of what it covered. As in the engine, the second is a pixel too far out.
    pub(crate) fn draw(
        &mut self,
        frame: &mut Frame,
        sprite: &Sprite,
        anchor: Pixel,
        zoom: i32,
        blend: Option<&ColourTable>,
    ) -> Option<[Pixel; 2]> {
        let zoom = match zoom {
            0 => return None,
            ..0 => i32::MAX,
            _ => zoom,
        };
        let [least, most] = frame.clip();
        let across = Axis::new(sprite.width, sprite.hot[0], anchor.x, zoom, least.x..most.x + 1);
        let down = Axis::new(sprite.height, sprite.hot[1], anchor.y, zoom, least.y..most.y + 1);
        if across.covered.is_empty() || down.covered.is_empty() {
            return None;
        }
        match blend {
            Some(table) => {
                let mut pairs = Pairs::default();
                self.scan(frame, sprite, &across, &down, |under, over| {
                    mix(under, over, &mut pairs, table)
                });
            }
            None => self.scan(frame, sprite, &across, &down, cover),
        }
        let (across, down) = (across.covered, down.covered);
        Some([Pixel { x: across.start, y: down.start }, Pixel { x: across.end, y: down.end }])
    }

    #[inline(never)]
    fn scan(
        &mut self,
        frame: &mut Frame,
        sprite: &Sprite,
        across: &Axis,
        down: &Axis,
        mut combine: impl FnMut(&mut [Group], &[Group]),
    ) {
        let Self { source, columns, line, .. } = self;
        let length = across.covered.len();
        let padded = length.next_multiple_of(GROUP);
        source.clone_from(&sprite.pixels);
        source.extend([CLEAR; ROW]);
        columns.clear();
        columns.extend(across.sources());
        columns.resize(length.next_multiple_of(RUN), 0);
        line.resize(padded + GROUP, CLEAR);

        let (columns, line) = (columns.as_chunks::<RUN>().0, &mut line[..]);
        let width = frame.screen().width() as usize;
        let mut at = down.covered.start as usize * width + across.covered.start as usize;
        let (source, pixels, mut rows) = (&source[..], &mut frame.pixels[..], down.sources());
        let mut next = rows.next();
        while let Some(row) = next {
            let start = usize::from(row) * usize::from(sprite.width);
            let colours = source.get(start..start + ROW).and_then(<[u8]>::first_chunk);
            let colours = colours.unwrap_or(&[CLEAR; ROW]);
            stretch(colours, columns, line.as_chunks_mut().0, across.step <= UNSCALED);
            line[length..length + GROUP].fill(CLEAR);
            // An enlarged sprite shows each of its rows several times.
            while next == Some(row) {
                combine(pixels[at..at + padded].as_chunks_mut().0, line.as_chunks().0);
                (at, next) = (at + width, rows.next());
            }
        }
    }
}

/// Reads `columns` of `row` into `line`. If `dense`, no column is skipped.
#[inline]
fn stretch(row: &[u8; ROW], columns: &[[u8; RUN]], line: &mut [[u8; RUN]], dense: bool) {
    for (colours, columns) in line.iter_mut().zip(columns) {
        if dense && row[usize::from(columns[0])..][..RUN] == [CLEAR; RUN] {
            *colours = [CLEAR; RUN];
            continue;
        }
        for (colour, &column) in colours.iter_mut().zip(columns) {
            *colour = row[usize::from(column)];
        }
    }
}

#[inline]
fn cover(under: &mut [Group], over: &[Group]) {
    for (under, &new) in under.iter_mut().zip(over) {
        // A mask rather than a branch, so that it compiles to vector instructions.
        let old = *under;
        *under = array::from_fn(|at| new[at] | old[at] & if new[at] == CLEAR { 0xff } else { 0 });
    }
}

/// Forms the table indexes in `pairs` first, which compiles to vector instructions. It would not
/// if this were inlined, or if `pairs` were a local.
#[inline(never)]
fn mix(under: &mut [Group], over: &[Group], pairs: &mut Pairs, blend: &ColourTable) {
    for (under, over) in under.iter_mut().zip(over) {
        for at in 0..GROUP {
            pairs[at] = [under[at], over[at]];
        }
        for run in [0..RUN, RUN..GROUP] {
            if over[run.clone()] != [CLEAR; RUN] {
                for at in run {
                    under[at] = blend.entries()[usize::from(u16::from_le_bytes(pairs[at]))];
                }
            }
        }
    }
}
