//! Animated ground: the triangles that are drawn again as the tiles move on.

use std::borrow::Cow;

use lba2_formats::island::{Page, Settings, Triangle};
use lba2_sim::{Assets, Error, Landscape, TileProgress};

use super::ground;
use crate::Frame;
use crate::raster::deep;
use crate::raster::depth::Depths;
use crate::raster::paint::{Paint, Shading};
use crate::raster::polygon::Corner;

/// As many as the engine has room for.
const MOST: usize = 1665;
/// One that is no more pixels across or down than this stays still.
const SMALL: [i32; 2] = [5, 2];
/// After this many steps, every tile has shown all its frames and is back where it was.
const CYCLE: u32 = 24;

/// A textured triangle of ground on screen.
#[derive(Debug, Clone, Copy)]
pub(super) struct Ripple {
    pub(super) corners: [Corner; 3],
    pub(super) triangle: Triangle,
    /// Its levels of light and of fog.
    pub(super) level: u8,
    pub(super) fog: u8,
}

#[derive(Debug, Clone, Default)]
pub(super) struct Ripples {
    /// In the order in which they are drawn again.
    all: Vec<Ripple>,
    reached: TileProgress,
}

impl Ripple {
    /// Adds it to those that are animated, if it is large enough and there is room.
    pub(super) fn join(self, others: &mut Vec<Self>) {
        let is_large = [0, 1].into_iter().all(|axis| {
            let [a, b, c] = self.corners.map(|corner| corner.at[axis]);
            a.max(b).max(c) - a.min(b).min(c) > SMALL[axis]
        });
        if is_large && others.len() < MOST {
            others.push(self);
        }
    }
}

impl Ripples {
    /// Keeps those that the finished picture does not hide.
    pub(super) fn new(mut all: Vec<Ripple>, frame: &mut Frame, depths: Depths<'_>) -> Self {
        let mut next = 0;
        while let Some(ripple) = all.get(next) {
            if deep::shows(frame, depths, &ripple.corners) {
                next += 1;
            } else {
                all.swap_remove(next);
            }
        }
        all.reverse();
        Self { all, reached: TileProgress::default() }
    }

    pub(super) fn is_empty(&self) -> bool {
        self.all.is_empty()
    }

    pub(super) fn can_reach(&self, progress: TileProgress) -> bool {
        self.reached <= progress
    }

    /// Earlier steps count too, because a hole in a frame shows the frame before.
    pub(super) fn advance(
        &mut self,
        frame: &mut Frame,
        depths: Depths<'_>,
        landscape: &Landscape,
        to: TileProgress,
        assets: &Assets<'_>,
    ) -> Result<(), Error> {
        let from = std::mem::replace(&mut self.reached, to);
        let (colours, count) = (assets.island_colours(landscape.island())?, self.all.len());
        let done = |drawings: u8| (count / 4 * usize::from(drawings)).min(count);
        for steps in from.steps.max(to.steps.saturating_sub(CYCLE)).max(1)..=to.steps {
            let first = if steps == from.steps { done(from.drawings) } else { 0 };
            let due = &self.all[first..done(if steps == to.steps { to.drawings } else { u8::MAX })];
            if due.is_empty() {
                continue;
            }
            let page = ground_page(landscape, Some(steps), assets)?;
            for ripple in due {
                let shading = Shading::in_fog(colours, ripple.fog);
                let surface = ground::surface(ripple, &page, &shading);
                deep::draw(frame, depths, &ripple.corners, Paint::Textured(&surface));
            }
        }
        Ok(())
    }
}

/// The ground's textures when a landscape is drawn, or some steps of the tiles later.
pub(super) fn ground_page<'a>(
    landscape: &Landscape,
    steps: Option<u32>,
    assets: &'a Assets<'_>,
) -> Result<Cow<'a, [u8; Page::SIZE]>, Error> {
    let mut page = Cow::Borrowed(assets.island_page(landscape.island(), Page::Ground)?);
    let sky = assets.island_sky(landscape.island())?;
    let later = steps.into_iter().flat_map(|steps| landscape.later_tile_frames(steps));
    for tile in landscape.tile_frames().iter().copied().chain(later) {
        for row in (0..Settings::TILE_SIDE).map(|row| row * Page::SIDE) {
            let texels = &sky[tile.from + row..][..Settings::TILE_SIDE];
            let place = page.to_mut().iter_mut().skip(tile.to + row);
            place.zip(texels).for_each(|(old, &new)| *old = new);
        }
    }
    Ok(page)
}
