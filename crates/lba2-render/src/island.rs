//! Drawing an island, and hiding behind it what is drawn afterwards.
//!
//! Only the island has a depth for each pixel. Most other things are drawn over all of it, and then
//! it is copied back wherever it is nearer than an upright sheet in front of the thing.

mod decor;
mod ground;
mod planes;
mod rain;
mod ripples;

use std::cell::Cell;

use lba2_formats::island::{Page, Settings};
use lba2_formats::palette::ColourTables;
use lba2_formats::{Bounds, Colour, Vec3};
use lba2_sim::{Assets, Error, Landscape, Pixel, Square, TileProgress, View};

use self::ripples::{Ripple, Ripples};
use crate::Frame;
use crate::area::Area;
use crate::raster::depth::{Depths, Fog};
use crate::raster::paint::Shading;

/// The picture of a landscape.
#[derive(Debug, Clone)]
pub(crate) struct Vista {
    pub(crate) landscape: Landscape,
    pub(crate) frame: Frame,
    depths: Vec<Cell<u16>>,
    /// The camera and the fog as the drawing left them, which is how everything else is drawn.
    pub(crate) view: View,
    pub(crate) fog: Fog,
    ripples: Ripples,
}

/// What stands in for a thing when it is hidden.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Sheet {
    pub(crate) foot: Vec3,
    /// How far up its top is. At 0, all of it is as far away as its foot.
    pub(crate) height: i32,
    /// How much nearer than the thing's own place it is.
    pub(crate) lead: i32,
}

/// One drawing of a landscape.
struct Painter<'a> {
    landscape: &'a Landscape,
    frame: &'a mut Frame,
    depths: Depths<'a>,
    colours: &'a ColourTables,
    ground: &'a [u8; Page::SIZE],
    sky: &'a [u8; Page::SIZE],
    /// The camera for the square in hand.
    view: View,
    /// Those of the last cube, which a square of sea goes on using.
    fog: Fog,
    sky_height: i32,
    /// The tables that were last used.
    shading: Shading<'a>,
    ripples: Vec<Ripple>,
}

impl Vista {
    pub(crate) fn new(landscape: &Landscape, assets: &Assets<'_>) -> Result<Self, Error> {
        let (island, squares) = (landscape.island(), landscape.squares(assets)?);
        let colours = assets.island_colours(island)?;
        let mut frame = Frame::new(landscape.view().screen(), Colour(colours.fog_colour as u8));
        let depths = vec![Cell::new(u16::MAX); frame.pixels().len()];
        let ground = ripples::ground_page(landscape, None, assets)?;
        // The open sea has no settings of its own.
        let last = squares.iter().rev().find_map(|square| square.terrain.as_ref());
        let settings = last.map_or_else(Settings::default, |it| it.cube().settings);
        let (mut view, mut fog) = (*landscape.view(), fog_of(landscape, &settings));
        let mut ripples = Ripples::default();
        let drawn = frame.within(landscape.window(), |frame| {
            let mut painter = Painter {
                landscape,
                frame,
                depths: Depths { values: &depths, records: true },
                colours,
                ground: &ground,
                sky: assets.island_sky(island)?,
                view,
                fog,
                sky_height: settings.sky_height,
                shading: Shading::in_fog(colours, 0),
                ripples: Vec::new(),
            };
            squares.iter().try_for_each(|square| painter.square(square, assets))?;
            if landscape.clear_distance().is_none() {
                painter.sky();
            }
            (view, fog) = (painter.view.used_in(landscape.rounding()), painter.fog);
            ripples = Ripples::new(painter.ripples, painter.frame, painter.depths);
            Ok::<_, Error>(())
        });
        drawn.transpose()?;
        Ok(Self { landscape: landscape.clone(), frame, depths, view, fog, ripples })
    }

    /// Whether any of its ground is animated.
    pub(crate) fn is_animated(&self) -> bool {
        !self.ripples.is_empty()
    }

    /// Whether its ground has yet to pass this point of its animation.
    pub(crate) fn can_reach(&self, progress: TileProgress) -> bool {
        self.ripples.can_reach(progress)
    }

    /// Brings its animated ground up to date.
    pub(crate) fn animate(&mut self, to: TileProgress, assets: &Assets<'_>) -> Result<(), Error> {
        let depths = Depths { values: &self.depths, records: false };
        let (landscape, ripples) = (&self.landscape, &mut self.ripples);
        let drawn = self.frame.within(landscape.window(), |frame| {
            ripples.advance(frame, depths, landscape, to, assets)
        });
        drawn.unwrap_or(Ok(()))
    }

    /// Its depths, to test against.
    pub(crate) fn depths(&self) -> Depths<'_> {
        Depths { values: &self.depths, records: false }
    }

    /// The level of fog on a thing at `position`. The engine measures that from the near plane.
    pub(crate) fn fog_on(&self, position: Vec3) -> u8 {
        self.fog.level(distance(&self.view, position).wrapping_sub(self.view.near()))
    }

    /// Hides what has just been drawn in `area` behind whatever is nearer than `sheet`.
    pub(crate) fn cover(&self, frame: &mut Frame, area: Area, sheet: Sheet) {
        for (row, depth) in self.rows(area, sheet) {
            let behind = self.frame.pixels[row.clone()].iter().zip(&self.depths[row.clone()]);
            for (pixel, (&colour, held)) in frame.pixels[row].iter_mut().zip(behind) {
                *pixel = if held.get() < depth { colour } else { *pixel };
            }
        }
    }

    /// Whether [`Self::cover`] would leave nothing.
    pub(crate) fn hides(&self, area: Area, sheet: Sheet) -> bool {
        self.rows(area, sheet)
            .all(|(row, depth)| self.depths[row].iter().all(|it| it.get() < depth))
    }

    /// The pixels of each row of an area on screen, with one more as in the engine, and the depth of
    /// a sheet there.
    fn rows(
        &self,
        area: Area,
        sheet: Sheet,
    ) -> impl Iterator<Item = (std::ops::Range<usize>, u16)> {
        let [foot, top] = [0, sheet.height].map(|up| {
            let distance = distance(&self.view, sheet.foot + Vec3::new(0, up, 0));
            self.fog.fine_depth(distance.wrapping_sub(sheet.lead)) as i32
        });
        let Area { least: Pixel { x, y }, most } = area;
        let count = if area.is_empty() { 0 } else { most.y - y + 1 };
        let (step, width) = (foot.wrapping_sub(top) / count.max(1), self.frame.screen().width());
        (0..count).map(move |row| {
            let [from, to] = [x, most.x + 2].map(|x| ((y + row) * width + x) as usize);
            (
                from..to.min(self.depths.len()),
                (top.wrapping_add(step.wrapping_mul(row)) >> 16) as u16,
            )
        })
    }
}

impl Sheet {
    /// For something that is inside `bounds`.
    pub(crate) fn new(foot: Vec3, height: i32, bounds: Bounds) -> Self {
        let size = bounds.max - bounds.min;
        Self { foot, height, lead: size.x.max(size.z) / 2 }
    }
}

impl Painter<'_> {
    fn square(&mut self, square: &Square, assets: &Assets<'_>) -> Result<(), Error> {
        self.view = self.landscape.view_of(square, self.view.rounding());
        let Some(terrain) = &square.terrain else {
            self.sea(|_, _| true);
            return Ok(());
        };
        let settings = &terrain.cube().settings;
        (self.fog, self.sky_height) = (fog_of(self.landscape, settings), settings.sky_height);
        self.decor(terrain, assets)?;
        self.ground(terrain.cube());
        self.sea(|column, row| settings.has_sea(column, row));
        Ok(())
    }

    /// The engine's first triangle changes its rounding mode for good.
    #[inline]
    fn note(&mut self, has_drawn: bool) {
        if has_drawn && self.view.rounding() != self.landscape.rounding() {
            self.view = self.view.used_in(self.landscape.rounding());
        }
    }
}

fn fog_of(landscape: &Landscape, settings: &Settings) -> Fog {
    Fog::new(landscape.clear_distance().map_or(settings.fog(), |distance| [distance; 2]))
}

/// How far a point is in front of the camera.
#[inline]
fn distance(view: &View, point: Vec3) -> i32 {
    view.relative(point).z.wrapping_neg()
}
