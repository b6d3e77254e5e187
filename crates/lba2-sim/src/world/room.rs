//! An interior as collisions see it: a grid of cells.

use std::sync::Arc;

use lba2_formats::room::{Block, Cell, Cells, Code, Collision, Grid, GridHeader, Library, Part};
use lba2_formats::scene::Zone;
use lba2_formats::{Bounds, RoomId, SceneId, Vec3};

use super::Outcome;
use crate::{Assets, Error};

/// The size of a cell.
pub(crate) const CELL: Vec3 = Vec3::new(512, 256, 512);
/// The cells along x and along z.
pub(crate) const SIDE: i32 = 64;
pub(super) const LAYERS: i32 = 25;
/// The size of a room, or of a cube of an island, along x and along z.
pub(super) const WIDTH: i32 = SIDE * CELL.x;

/// Cloning shares the cells, until a fragment changes some.
#[derive(Debug, Clone, Default)]
pub(super) struct Room(Arc<Layout>);

/// Rooms are equal only while they share their cells.
impl PartialEq for Room {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

#[derive(Debug, Clone, Default)]
struct Layout {
    source: Option<(RoomId, GridHeader)>,
    library: Arc<Library>,
    /// By z, then x.
    columns: Vec<Column>,
    /// The solid cells again, by layer, then z, with a bit for each x.
    solid: Vec<[u64; SIDE as usize]>,
}

#[derive(Debug, Clone, Copy, Default)]
struct Column {
    cells: [Cell; LAYERS as usize],
    collisions: [Collision; LAYERS as usize],
    codes: [Code; LAYERS as usize],
    /// A bit for each layer that holds anything, even something that does not collide.
    filled: u32,
}

/// What is in one cell.
#[derive(Debug, Clone, Copy)]
pub(super) struct Probe {
    pub(super) collision: Collision,
    /// The cell's lowest corner.
    corner: Vec3,
}

impl Room {
    pub(super) fn of(scene: SceneId, assets: &Assets<'_>) -> Outcome<Self> {
        Self::load(assets.room_of(scene)?, assets)
    }

    pub(super) fn load(id: RoomId, assets: &Assets<'_>) -> Outcome<Self> {
        let Grid { header, cells } = assets.grid(id)?;
        let library = assets.library(header.library)?.clone();
        let columns = vec![Column::default(); (SIDE * SIDE) as usize];
        let solid = vec![[0; _]; LAYERS as usize];
        let mut layout = Layout { source: Some((id, *header)), library, columns, solid };
        for (place, cell) in cells.occupied() {
            layout.set(place.map(|n| n as i32).into(), cell);
        }
        Ok(Self(Arc::new(layout)))
    }

    /// The low corner of each cell that holds a block.
    pub(super) fn blocks(&self) -> impl Iterator<Item = Vec3> {
        (0..).zip(&self.0.columns).flat_map(|(index, column)| {
            let layers = (0..).zip(column.cells).filter(|(_, cell)| cell.block != 0);
            layers.map(move |(y, _)| {
                Vec3::new(index % SIDE, y, index / SIDE).zip(CELL, i32::wrapping_mul)
            })
        })
    }

    #[inline]
    fn column(&self, point: Vec3) -> Option<&Column> {
        let [x, z] = [point.x, point.z].map(|at| at as u32 as usize / CELL.x as usize);
        self.0.columns.get(z * SIDE as usize + x).filter(|_| x < SIDE as usize)
    }

    /// Anything outside the grid is free, and that includes below it.
    pub(super) fn collision(&self, point: Vec3) -> Collision {
        self.column(point)
            .and_then(|column| column.collisions.get(layer(point)).copied())
            .unwrap_or_default()
    }

    pub(super) fn cell(&self, point: Vec3) -> Cell {
        self.column(point)
            .and_then(|column| column.cells.get(layer(point)).copied())
            .unwrap_or_default()
    }

    pub(super) fn part(&self, point: Vec3) -> Option<&Part> {
        self.0.library.part(self.cell(point))
    }

    pub(super) fn probe(&self, point: Vec3) -> Probe {
        Probe { collision: self.collision(point), corner: point.zip(CELL, |at, size| at & -size) }
    }

    /// Whether the four lower corners of `space` are on the grid, and none is in a solid cell.
    #[inline(always)]
    pub(super) fn has_corners_free(&self, Bounds { min, max }: Bounds) -> bool {
        let [x0, x1, z0, z1] = [min.x, max.x, min.z, max.z].map(|at| at as u32 / CELL.x as u32);
        let Some(rows) = self.0.solid.get(layer(min)) else { return false };
        (x0 | x1 | z0 | z1) < SIDE as u32
            && (rows[z0 as usize] | rows[z1 as usize]) & (1 << x0 | 1 << x1) == 0
    }

    /// Whether `point` is in an open cell, and right on top of a solid one.
    #[inline(always)]
    pub(super) fn is_level_floor(&self, point: Vec3) -> bool {
        let layer = layer(point);
        let cells = self
            .column(point)
            .and_then(|at| at.collisions.get(layer.wrapping_sub(1)..)?.first_chunk());
        point.y % CELL.y == 0 && cells == Some(&[Collision::SOLID, Collision::FREE])
    }

    /// As [`Self::collision`], but anything at all within `height` above the cell is solid.
    pub(super) fn collision_up_to(&self, point: Vec3, height: i32) -> Collision {
        let Some(column) = self.column(point).filter(|_| point.y < LAYERS * CELL.y) else {
            let below = point.y < 0 && (0..WIDTH).contains(&point.x);
            return if below { Collision::SOLID } else { Collision::FREE };
        };
        if point.y < 0 {
            return Collision::SOLID;
        }
        // A box of no height counts as reaching the ceiling.
        let layers = Some((height + CELL.y - 1) / CELL.y)
            .filter(|n| (1..LAYERS).contains(n))
            .unwrap_or(LAYERS);
        let overhead = (column.filled >> (layer(point) + 1)) & ((1 << layers) - 1);
        if overhead != 0 { Collision::SOLID } else { column.collisions[layer(point)] }
    }

    #[inline]
    pub(super) fn code(&self, point: Vec3) -> Code {
        self.column(point)
            .and_then(|column| column.codes.get(layer(point)).copied())
            .unwrap_or_default()
    }

    /// The first block at or below `point`, or else the lowest cell. Invisible obstacles do not count.
    pub(super) fn floor_under(&self, point: Vec3) -> Probe {
        let within = Vec3::new(
            point.x.clamp(0, WIDTH - 1),
            point.y.clamp(0, LAYERS * CELL.y - 1),
            point.z.clamp(0, WIDTH - 1),
        );
        let mut layers =
            (0..=layer(within) as i32).rev().map(|layer| Vec3 { y: layer * CELL.y, ..within });
        match layers.find(|&point| self.cell(point).block != 0) {
            Some(point) => self.probe(point),
            None => Probe { collision: Collision::FREE, ..self.probe(Vec3 { y: 0, ..within }) },
        }
    }

    /// Lays a zone's fragment over the grid, from the zone's low corner.
    pub(super) fn add_fragment(&mut self, zone: &Zone, assets: &Assets<'_>) -> Outcome {
        let id = self.0.source.and_then(|(_, header)| header.fragment(zone.info0));
        let id =
            id.ok_or_else(|| Error::new(format_args!("the room has no fragment {}", zone.info0)))?;
        let origin = zone.bounds().min.zip(CELL, |at, size| at / size);
        let layout = Arc::make_mut(&mut self.0);
        for (place, cell) in assets.fragment(id)?.0.iter() {
            layout.set(origin + place.map(|n| n as i32).into(), cell);
        }
        Ok(())
    }

    /// Gives every cell that a zone touches back what the grid has there.
    pub(super) fn remove_fragment(&mut self, zone: &Zone, assets: &Assets<'_>) -> Outcome {
        let Some((id, _)) = self.0.source else { return Ok(()) };
        let original: &Cells = &assets.grid(id)?.cells;
        let span = |low: i32, high: i32, size: i32, count: i32| {
            (low / size).max(0)..=(high / size).min(count - 1)
        };
        let layout = Arc::make_mut(&mut self.0);
        for z in span(zone.z0, zone.z1, CELL.z, SIDE) {
            for x in span(zone.x0, zone.x1, CELL.x, SIDE) {
                for y in span(zone.y0, zone.y1, CELL.y, LAYERS) {
                    layout.set(
                        Vec3::new(x, y, z),
                        original.get([x, y, z].map(|n| n as usize)).unwrap_or_default(),
                    );
                }
            }
        }
        Ok(())
    }
}

/// Out of range for a point below the grid.
fn layer(point: Vec3) -> usize {
    (point.y as u32 / CELL.y as u32) as usize
}

impl Layout {
    fn set(&mut self, Vec3 { x, y, z }: Vec3, cell: Cell) {
        if (0..SIDE).contains(&x) && (0..LAYERS).contains(&y) && (0..SIDE).contains(&z) {
            let column = &mut self.columns[(z * SIDE + x) as usize];
            column.cells[y as usize] = cell;
            column.collisions[y as usize] = self.library.collision(cell);
            column.codes[y as usize] =
                self.library.block(cell.block).map(Block::code).unwrap_or_default();
            column.filled = column.filled & !(1 << y) | u32::from(cell != Cell::EMPTY) << y;
            let row = &mut self.solid[y as usize][z as usize];
            *row = *row & !(1 << x)
                | u64::from(column.collisions[y as usize] == Collision::SOLID) << x;
        }
    }
}

impl Probe {
    /// The height of the cell's top.
    pub(super) fn top(self) -> i32 {
        self.corner.y + CELL.y
    }

    /// The height of `point` once it stands on the cell's slope, if it has one. What is
    /// `weightless` is raised, but never lowered.
    #[inline]
    pub(super) fn settle(self, point: Vec3, weightless: bool) -> i32 {
        if matches!(self.collision, Collision::FREE | Collision::SOLID) {
            return point.y;
        }
        match self.slope_under(point) {
            Some(floor) if floor != 0 && !(weightless && point.y > floor) => floor,
            _ => point.y,
        }
    }

    #[inline(never)]
    pub(super) fn slope_under(self, point: Vec3) -> Option<i32> {
        let Vec3 { x, z, .. } = point - self.corner;
        let [up_x, up_z] = [x, z].map(|across| across.clamp(0, CELL.x) * CELL.y / CELL.x);
        let [down_x, down_z] = [CELL.y - up_x, CELL.y - up_z];
        // A corner is two slopes that meet on a diagonal. Rounding makes them differ there.
        let pick = |side: bool, this, that| if side { this } else { that };
        let (left, near) = (x < z, x + z < CELL.x);
        let height = match self.collision {
            Collision::SLOPE_PLUS_X => up_x,
            Collision::SLOPE_PLUS_Z => up_z,
            Collision::SLOPE_MINUS_Z => down_z,
            Collision::SLOPE_MINUS_X => down_x,
            Collision::INNER_PLUS_X_PLUS_Z => pick(left, up_z, up_x),
            Collision::INNER_MINUS_X_MINUS_Z => pick(left, down_x, down_z),
            Collision::INNER_PLUS_X_MINUS_Z => pick(near, down_z, up_x),
            Collision::INNER_MINUS_X_PLUS_Z => pick(near, down_x, up_z),
            Collision::OUTER_PLUS_X_PLUS_Z => pick(left, up_x, up_z),
            Collision::OUTER_MINUS_X_MINUS_Z => pick(left, down_z, down_x),
            Collision::OUTER_PLUS_X_MINUS_Z => pick(near, up_x, down_z),
            Collision::OUTER_MINUS_X_PLUS_Z => pick(near, up_z, down_x),
            _ => return None,
        };
        Some(self.corner.y + height)
    }
}
