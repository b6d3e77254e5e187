//! What is behind an effect: a dark ground, with a grid of the game's cells that fades outwards.

use lba2_formats::palette::Palette;
use lba2_formats::{Colour, Vec3};
use lba2_render::Frame;
use lba2_sim::{Rounding, View};

use crate::arena::GROUND;
use crate::shot::Shot;

const CELL: i32 = 512;
/// A line is drawn in pieces of this length, each in one colour.
const PIECE: i32 = CELL / 2;
const MOST_CELLS: i32 = 32;
/// A grid with fewer pixels to a cell would be a solid patch.
const FINEST_CELL: f64 = 6.0;

const DARK: [f64; 3] = [20.0, 24.0, 38.0];
const LINE: [f64; 3] = [70.0, 82.0, 116.0];

pub(crate) fn background(palette: &Palette) -> Colour {
    nearest(palette, 0.0)
}

pub(crate) fn draw_grid(frame: &mut Frame, shot: &Shot, palette: &Palette) {
    let view = View::new(shot.camera(), shot.screen(), Rounding::Nearest);
    let stride = (FINEST_CELL / (f64::from(CELL) * shot.scale)).ceil() as usize;
    let radius = (0.75 * shot.size[0] as f64 / shot.scale).max(2.0 * f64::from(CELL));
    let cells = (radius as i32 / CELL + 1).min(MOST_CELLS);
    let radius = radius.min(f64::from(MOST_CELLS * CELL));
    let shades: [Colour; 8] = std::array::from_fn(|shade| nearest(palette, shade as f64 / 7.0));
    for across in (-cells * CELL..=cells * CELL).step_by(CELL as usize * stride) {
        for along in (-cells * CELL..cells * CELL).step_by(PIECE as usize) {
            let reach = f64::from(across).hypot(f64::from(along + PIECE / 2)) / radius;
            let colour = shades[(7.9 * (1.0 - reach)) as usize];
            let ends = [along, along + PIECE];
            let pieces = [ends.map(|x| [x, 0, across]), ends.map(|z| [across, 0, z])];
            for piece in pieces {
                let pixels = piece.map(|end| view.locate(GROUND + Vec3::from(end)));
                if let [Some(from), Some(to)] = pixels {
                    frame.line(from, to, colour);
                }
            }
        }
    }
}

/// The game's colour that is most like the mix of [`DARK`] and this `share` of [`LINE`].
fn nearest(palette: &Palette, share: f64) -> Colour {
    let error = |&colour: &u8| {
        let channels = palette.0[usize::from(colour)].into_iter().zip(DARK).zip(LINE);
        let misses =
            channels.map(|((own, dark), line)| dark + (line - dark) * share - f64::from(own));
        misses.map(|miss| (miss * miss) as u32).sum::<u32>()
    };
    Colour((0..=u8::MAX).min_by_key(error).unwrap_or(0))
}
