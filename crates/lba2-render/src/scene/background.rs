//! The bricks of a room, and putting back those that stand in front of something.
//!
//! There is no depth buffer. Each thing is drawn over the whole room, and then the background is
//! copied back through the outline of each nearby brick that a rule of thumb takes to be nearer.

use lba2_formats::room::{CELL_SIZE, Collision, Grid};
use lba2_formats::{BrickId, Colour, Vec3};
use lba2_sim::{Assets, Error, Pixel, Scenery};

use crate::Frame;
use crate::area::Area;
use crate::raster::picture;

/// Half a brick's width. Bricks are filed by the strip of this width in which they start.
const STRIP: i32 = 24;
const BRICK_HEIGHT: i32 = 38;
const MOST_IN_A_STRIP: usize = 256;
/// From the pixel of a cell's lowest corner to the anchor of its brick.
const BRICK_OFFSET: Pixel = Pixel { x: -23, y: -15 };

/// A room as one camera sees it.
#[derive(Debug, Clone)]
pub(crate) struct Background {
    pub(crate) scenery: Scenery,
    pub(crate) frame: Frame,
    strips: Vec<Vec<Brick>>,
}

#[derive(Debug, Clone, Copy)]
struct Brick {
    id: BrickId,
    cell: Vec3,
    anchor: Pixel,
    is_slope: bool,
}

/// The rules for which bricks hide something, each from a point of the world.
#[derive(Debug, Clone, Copy)]
pub(crate) enum Cover {
    /// For bodies and shadows: walls in front, and those alongside that turn a corner.
    Walls(Vec3),
    /// For flat things of this height: anything at their level or above that is not behind them.
    Flat(Vec3, i32),
    /// For what is sunk into the scenery: the same at any height, apart from the lowest layer.
    Cage(Vec3),
}

impl Background {
    pub(crate) fn new(scenery: Scenery, assets: &Assets<'_>) -> Result<Self, Error> {
        let screen = scenery.view().screen();
        let mut frame = Frame::new(screen, Colour(0));
        let mut strips = vec![Vec::new(); (screen.width() / STRIP + 2) as usize];
        let leftmost = if scenery.is_labyrinth() { -STRIP } else { 1 - 2 * STRIP };
        let [width, height, depth] = Grid::SIZE.map(i32::from);
        let columns = (0..depth).flat_map(|z| (0..width).map(move |x| (x, z)));
        for cell in columns.flat_map(|(x, z)| (0..height).map(move |y| Vec3::new(x, y, z))) {
            let Some(brick) = Brick::on_screen(&scenery, cell, leftmost) else { continue };
            if scenery.is_labyrinth() && scenery.is_maze_floor(cell) {
                continue;
            }
            let Some(picture) = assets.brick(brick.id)? else { continue };
            frame.within(scenery.window(), |frame| picture::draw(frame, picture, brick.anchor));
            if brick.anchor.x >= -STRIP {
                strips[strip_of(brick.anchor.x)].push(brick);
            }
        }
        strips.iter_mut().for_each(|strip| strip.truncate(MOST_IN_A_STRIP));
        Ok(Self { scenery, frame, strips })
    }

    /// Hides what has just been drawn in `area` behind the bricks that `cover` picks.
    pub(crate) fn cover(
        &self,
        frame: &mut Frame,
        assets: &Assets<'_>,
        area: Area,
        cover: Cover,
    ) -> Result<(), Error> {
        if area.is_empty() {
            return Ok(());
        }
        let reach = if matches!(cover, Cover::Walls(_)) { 2 } else { 1 };
        let strips = self
            .strips
            .iter()
            .take(strip_of(area.most.x) + 1)
            .skip(strip_of(area.least.x).saturating_sub(reach));
        for brick in strips.flatten() {
            let is_level =
                brick.anchor.y + BRICK_HEIGHT > area.least.y && brick.anchor.y <= area.most.y;
            if is_level
                && self.hides(brick, cover)
                && let Some(picture) = assets.brick(brick.id)?
            {
                picture::stencil(frame, &self.frame, picture, brick.anchor, area);
            }
        }
        Ok(())
    }

    fn hides(&self, brick: &Brick, cover: Cover) -> bool {
        let (Cover::Walls(point) | Cover::Flat(point, _) | Cover::Cage(point)) = cover;
        let Vec3 { x, y, z } = brick.cell - cell_of(point);
        let is_not_behind = x > 0 || z > 0 || (x, z) == (0, 0);
        match cover {
            Cover::Walls(_) => {
                let beside = |x, z| self.scenery.collision(brick.cell + Vec3::new(x, 0, z));
                let turns = |back, along| back != Collision::SOLID && along != Collision::FREE;
                y >= i32::from(brick.is_slope)
                    && (x >= 0 && z >= 0
                        || x > 0 && turns(beside(-1, 0), beside(0, 1))
                        || z > 0 && turns(beside(0, -1), beside(1, 0)))
            }
            Cover::Flat(_, height) if brick.cell.y > cell_of(point + Vec3::new(0, height, 0)).y => {
                x >= 0 || z >= 0
            }
            Cover::Flat(..) => y >= 0 && is_not_behind,
            Cover::Cage(_) => y >= 0 && brick.cell.y > 0 && is_not_behind,
        }
    }

    /// Draws the cells of a labyrinth's floor that adjoin the one at `point`.
    pub(crate) fn reveal_floor(
        &self,
        frame: &mut Frame,
        assets: &Assets<'_>,
        point: Vec3,
    ) -> Result<(), Error> {
        let mut area = Area::EMPTY;
        let around =
            (0..27).map(|n| cell_of(point) + Vec3::new(n / 3 % 3 - 1, n % 3 - 1, n / 9 - 1));
        for cell in around.filter(|&cell| self.scenery.is_maze_floor(cell)) {
            if let Some(brick) = Brick::on_screen(&self.scenery, cell, -STRIP)
                && let Some(picture) = assets.brick(brick.id)?
            {
                area = area.with(picture::draw(frame, picture, brick.anchor));
            }
        }
        let nearest = point + Vec3::new(CELL_SIZE[0], 0, CELL_SIZE[2]);
        self.cover(frame, assets, area.within(frame.clip().into()), Cover::Walls(nearest))
    }
}

impl Brick {
    fn on_screen(scenery: &Scenery, cell: Vec3, leftmost: i32) -> Option<Self> {
        let (part, view) = (scenery.part(cell)?, scenery.view());
        let corner = view.locate(cell.zip(CELL_SIZE.into(), i32::wrapping_mul))?;
        let anchor = Pixel { x: corner.x + BRICK_OFFSET.x, y: corner.y + BRICK_OFFSET.y };
        let shows = (leftmost..view.screen().width()).contains(&anchor.x)
            && (-BRICK_HEIGHT..view.screen().height()).contains(&anchor.y);
        shows.then_some(Self { id: part.brick?, cell, anchor, is_slope: is_slope(part.collision) })
    }
}

pub(crate) fn is_slope(collision: Collision) -> bool {
    collision.0 > Collision::SOLID.0
}

fn strip_of(x: i32) -> usize {
    ((x + STRIP) / STRIP) as usize
}

pub(crate) fn cell_of(point: Vec3) -> Vec3 {
    point.zip(CELL_SIZE.into(), |at, size| at / size)
}
