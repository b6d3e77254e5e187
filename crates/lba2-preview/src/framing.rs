//! Finding the shot that shows a whole effect.
//!
//! How much room a sprite, shape or body takes is the renderer's business, so the effect is simply
//! filmed a few times, and the camera corrected by what was drawn.

use lba2_formats::{Colour, Millis};
use lba2_render::{Frame, Renderer};

use crate::arena::Arena;
use crate::picture::Area;
use crate::shot::Shot;
use crate::{Error, Note};

/// The share of the picture's width or height that the effect should take.
const FILL: f64 = 0.9;
/// The width of the first view that is tried, in world units.
const FIRST_VIEW: f64 = 8000.0;
/// The width of the closest view, so that a tiny effect still has ground round it.
const CLOSEST_VIEW: f64 = 1500.0;
const TRIES: usize = 10;
/// What never ends may also never stop spreading, so only this much of it is framed.
const ENDLESS_FRAMED: Millis<u32> = Millis(2000);

/// The shot of `size` that the effect fills, or a note on why there is none and the best there is.
pub(crate) fn fit(
    arena: &Arena,
    renderer: &Renderer,
    size: [usize; 2],
    background: Colour,
) -> Result<(Shot, Option<Note>), Error> {
    let [width, height] = size.map(|side| side as f64);
    let mut shot = Shot::new(arena.options.projection, size, arena.origin(), width / FIRST_VIEW);
    // Something fast can be out of the first view by the time that it is first drawn.
    let widest = shot.zoomed(0.0);
    if exposure(arena, renderer, &shot, background)?.is_none() {
        if exposure(arena, renderer, &widest, background)?.is_none() {
            return Ok((shot, Some(Note::Invisible)));
        }
        shot = widest;
    }
    let mut best = None::<Shot>;
    for _ in 0..TRIES {
        let Some(area) = exposure(arena, renderer, &shot, background)? else { break };
        let screen = shot.screen();
        let sides = [(area.columns, screen.width()), (area.rows, screen.height())];
        // The engine leaves out a dot that is not wholly on screen, hence the second pixel.
        let inside = sides.iter().all(|(span, all)| span.start > 1 && span.end + 2 < *all as usize);
        let [across, down] = sides
            .map(|(span, _)| span)
            .map(|span| [span.start, span.end].map(|pixel| pixel as f64 * shot.enlargement()));
        let offset = [(across[0] + across[1] - width) / 2.0, (down[0] + down[1] - height) / 2.0];
        let taken = f64::max((across[1] - across[0]) / width, (down[1] - down[0]) / height);
        let factor = match (inside, best) {
            (true, _) => (FILL / taken).min(width / CLOSEST_VIEW / shot.scale),
            // Perspective makes near things grow faster than the zoom, so a step can overshoot.
            (false, Some(best)) => (best.scale / shot.scale).sqrt().min(FILL),
            (false, None) => 0.5,
        };
        let next = shot.panned(offset).zoomed(factor).sharpened();
        if inside {
            best = Some(shot);
            let centred = offset[0].abs() < 0.02 * width && offset[1].abs() < 0.02 * height;
            if centred && (next.scale / shot.scale - 1.0).abs() < 0.05 {
                break;
            }
        }
        shot = next;
    }
    Ok(best.map_or((shot, Some(Note::Cropped)), |best| (best, None)))
}

/// The part of the screen that the effect ever draws on.
fn exposure(
    arena: &Arena,
    renderer: &Renderer,
    shot: &Shot,
    background: Colour,
) -> Result<Option<Area>, Error> {
    let (camera, screen) = (shot.camera(), shot.screen());
    let ticks = match arena.course(camera, screen)? {
        (_, true) => arena.options.ticks_in(ENDLESS_FRAMED),
        (loads, false) => loads.len(),
    };
    let blank = Frame::new(screen, background);
    let mut frame = blank.clone();
    for simulation in arena.ticks(camera, screen).take(ticks) {
        renderer.draw(&mut frame, &simulation?, &arena.assets)?;
    }
    Ok(Area::of_change(blank.pixels(), frame.pixels(), screen.width() as usize))
}
