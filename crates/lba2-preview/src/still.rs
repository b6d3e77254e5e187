//! One moment of an effect, for an editor that steps and scrubs.

use lba2_formats::palette::Palette;
use lba2_formats::{Entries, FlowId};

use crate::arena::Arena;
use crate::effect::Showing;
use crate::film::{ANIMATION_SIZE, Film};
use crate::{Effect, Error, Framing, Load, Note, Options, Outline};

/// The picture of one tick, and what is known of the whole effect.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Still {
    /// Palette indexes, row by row.
    pub pixels: Vec<u8>,
    /// How many are in a row.
    pub width: usize,
    /// The colours that they stand for.
    pub palette: Palette,
    /// The tick that is shown, from 0.
    pub tick: usize,
    /// The pools after each tick, to the effect's end.
    pub loads: Vec<Load>,
    /// What to give as [`Options::framing`] to keep this camera.
    pub framing: Framing,
    /// The cone and the box of the emitter that was asked for.
    pub outline: Option<Outline>,
    /// Why it may not be what was expected.
    pub notes: Vec<Note>,
}

/// Runs `effect` and draws its `tick`, or its last if it ends sooner.
///
/// It is the same picture as that frame of a [`preview`](crate::preview).
pub fn still(
    entries: &dyn Entries,
    effect: Effect,
    options: &Options,
    tick: usize,
    outlined: Option<FlowId>,
) -> Result<Still, Error> {
    options.check()?;
    let showing = Showing::new(entries, effect)?;
    let arena = Arena::new(&showing, showing.impact, options);
    let film = Film::new(&arena, ANIMATION_SIZE)?;
    let tick = tick.min(film.loads.len() - 1);
    let mut simulation = arena.fire(film.shot.camera(), film.shot.screen())?;
    for _ in 0..tick {
        simulation.tick(&arena.assets, &[])?;
    }
    let picture = film.picture(&simulation)?;
    Ok(Still {
        pixels: picture.pixels,
        width: picture.width,
        palette: film.renderer.palette().clone(),
        tick,
        outline: outlined.map(|flow| Outline::new(&arena, &film.shot, flow)).transpose()?,
        loads: film.loads,
        framing: film.framing,
        notes: film.notes,
    })
}
