//! Filming an effect.

use lba2_formats::Millis;
use lba2_render::{Frame, Renderer};
use lba2_sim::Simulation;

use crate::arena::Arena;
use crate::encode::{self, Encoder, Reel};
use crate::picture::Picture;
use crate::shot::Shot;
use crate::{Error, Frames, Framing, Load, Note, Options, Preview, framing, ground, sheet};

pub(crate) const ANIMATION_SIZE: [u16; 2] = [640, 480];
const SHEET_SIZE: [u16; 2] = [320, 240];

pub(crate) fn animation(arena: &Arena, encode: Encoder) -> Result<Preview, Error> {
    let film = Film::new(arena, ANIMATION_SIZE)?;
    let (file, count) = encode(Reel {
        pictures: &mut film.states().map(|state| film.picture(&state?)),
        count: film.loads.len(),
        size: film.shot.size,
        tick: arena.options.tick,
        palette: film.renderer.palette(),
    })?;
    Ok(film.finish(file, count, None))
}

pub(crate) fn sheet(arena: &Arena) -> Result<Preview, Error> {
    let film = Film::new(arena, SHEET_SIZE)?;
    let moments = sheet::moments(film.loads.len(), arena.options.sheet_frames.into());
    let (columns, [width, height]) = (sheet::columns(moments.len()), film.shot.size);
    let area = columns * width * moments.len().div_ceil(columns) * height;
    let background = ground::background(film.renderer.palette());
    let mut page = Picture { width: columns * width, pixels: vec![background.0; area] };
    for (tick, state) in film.states().enumerate() {
        let state = state?;
        if let Ok(place) = moments.binary_search(&tick) {
            sheet::paste(&mut page, place, &film.picture(&state)?);
        }
    }
    let file = encode::png(&page.pixels, page.width, film.renderer.palette())?;
    Ok(film.finish(file, moments.len(), Some(columns)))
}

pub(crate) struct Film<'a> {
    arena: &'a Arena<'a>,
    pub(crate) renderer: Renderer,
    pub(crate) framing: Framing,
    pub(crate) shot: Shot,
    backdrop: Frame,
    /// One for each tick.
    pub(crate) loads: Vec<Load>,
    pub(crate) notes: Vec<Note>,
}

impl<'a> Film<'a> {
    pub(crate) fn new(arena: &'a Arena, default_size: [u16; 2]) -> Result<Self, Error> {
        let Options { projection, size, zoom, grid, .. } = *arena.options;
        let camera = Shot::close_up(projection, arena.origin()).camera();
        let renderer = Renderer::load(arena.entries, camera)?;
        let background = ground::background(renderer.palette());
        let size = size.unwrap_or(default_size).map(usize::from);
        let (shot, misfit) = match arena.options.framing {
            Some(kept) => (Shot::framed(projection, size, kept), None),
            None => framing::fit(arena, &renderer, size, background)?,
        };
        let (framing, shot) = (shot.framing(), shot.zoomed(zoom));

        let mut backdrop = Frame::new(shot.screen(), background);
        if grid {
            ground::draw_grid(&mut backdrop, &shot, renderer.palette());
        }
        let (loads, cut_off) = arena.course(shot.camera(), shot.screen())?;
        let cut_off = cut_off.then_some(Note::CutOff(Options::ENDLESS_CAP));
        let notes = misfit.into_iter().chain(cut_off).collect();
        Ok(Self { arena, renderer, framing, shot, backdrop, loads, notes })
    }

    fn states(&self) -> impl Iterator<Item = Result<Simulation, Error>> {
        self.arena.ticks(self.shot.camera(), self.shot.screen()).take(self.loads.len())
    }

    pub(crate) fn picture(&self, state: &Simulation) -> Result<Picture, Error> {
        let mut frame = self.backdrop.clone();
        self.renderer.draw(&mut frame, state, &self.arena.assets)?;
        Ok(self.shot.develop(&frame))
    }

    fn finish(self, file: Vec<u8>, count: usize, columns: Option<usize>) -> Preview {
        Preview {
            file,
            duration: Millis(self.loads.len() as u32 * u32::from(self.arena.options.tick.0)),
            frames: Some(Frames { count, size: self.shot.size, columns }),
            notes: self.notes,
        }
    }
}
