//! A cube of an island as collisions see it: ground, and the boxes of its decor.

use std::sync::Arc;

use lba2_formats::island::{
    CELL_SIZE, CELLS, Cube, Decor, Diagonal, Footing, Half, Lattice, Triangle, Vertex,
};
use lba2_formats::room::Ground;
use lba2_formats::{Angle, Bounds, Vec3};

use crate::maths::heading;

/// The last unit of a cell.
const FAR: i32 = CELL_SIZE - 1;

/// A cube, and which of its decor is there. Cloning shares the cube.
#[derive(Debug, Clone)]
pub struct Terrain {
    cube: Arc<Cube>,
    shown: Arc<[bool]>,
}

/// Terrains are equal only while they share their cube.
impl PartialEq for Terrain {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.cube, &other.cube) && self.shown == other.shown
    }
}

/// A position in a cube's list of decor.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct DecorId(pub usize);

/// What a point is inside.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Obstacle {
    /// The box of a piece of decor.
    Decor(DecorId),
    /// The ground, under a triangle that blocks walkers.
    Cliff,
    /// The ground, under any other.
    Ground,
}

impl Terrain {
    /// `is_set` tells whether a game variable is other than 0.
    pub fn new(cube: Arc<Cube>, is_set: impl Fn(u16) -> bool) -> Self {
        let shown = cube.live_decor().iter().map(|decor| decor.is_shown(&is_set)).collect();
        Self { cube, shown }
    }

    /// Deep water everywhere. It has no depths or settings of its own, and takes those of `lender`.
    pub(crate) fn open_sea(lender: Option<&Cube>) -> Self {
        let footing = Footing { code: Ground::WATER, footstep: 0 };
        let water = Triangle { footing, ..Triangle::from(0) };
        let cube = Cube {
            settings: lender.map(|cube| cube.settings).unwrap_or_default(),
            decor: Vec::new(),
            triangles: Lattice::from_fn(|_, _| [water; 2]),
            coordinates: Vec::new(),
            heights: Lattice::from_fn(|_, _| 0),
            vertices: lender.map_or_else(
                || Lattice::from_fn(|_, _| Vertex::default()),
                |cube| cube.vertices.clone(),
            ),
        };
        Self::new(Arc::new(cube), |_| false)
    }

    /// The cube as it is stored.
    pub fn cube(&self) -> &Arc<Cube> {
        &self.cube
    }

    /// The decor that is there.
    pub fn decor(&self) -> impl Iterator<Item = (DecorId, &Decor)> {
        let all = self.cube.live_decor().iter().zip(&*self.shown).enumerate();
        all.filter_map(|(index, (decor, shown))| shown.then_some((DecorId(index), decor)))
    }

    /// One piece of decor, if it is there.
    pub(crate) fn piece(&self, DecorId(index): DecorId) -> Option<&Decor> {
        self.cube.decor.get(index).filter(|_| self.shown.get(index) == Some(&true))
    }

    /// The triangle over or under `point`, unless that is outside the cube.
    pub fn triangle(&self, point: Vec3) -> Option<Triangle> {
        let halves = self.cube.triangles[cell(point)?];
        Some(halves[half(halves[0].diagonal, point) as usize])
    }

    /// The height of the ground, or -1 outside the cube. For something `wading`, it is that of the
    /// bed under the water.
    pub fn height(&self, point: Vec3, wading: bool) -> i32 {
        let Some(cell) = cell(point) else { return -1 };
        let ([h00, h01, h10, h11], [u, v]) = (self.corners(cell, wading), within_cell(point));
        let diagonal = self.cube.triangles[cell][0].diagonal;
        let (base, rise) = match (diagonal, half(diagonal, point)) {
            (Diagonal::Main, Half::West) => (h00, (h11 - h01) * u + (h01 - h00) * v),
            (Diagonal::Main, Half::East) => (h00, (h10 - h00) * u + (h11 - h10) * v),
            (Diagonal::Cross, Half::West) => (h00, (h10 - h00) * u + (h01 - h00) * v),
            (Diagonal::Cross, Half::East) => (h01, (h11 - h01) * u + (h10 - h11) * (FAR - v)),
        };
        base + rise / CELL_SIZE
    }

    /// The height at which something dropped at `point` comes to rest: under any water there.
    pub fn bed(&self, point: Vec3) -> i32 {
        self.height(point, self.triangle(point).is_some_and(|it| it.footing.code.sinks()))
    }

    /// What the ground is like under feet at `point`, if they are within two units of it.
    pub fn footing(&self, point: Vec3) -> Footing {
        let is_down = self.height(point, false) >= point.y.wrapping_sub(2);
        self.triangle(point).filter(|_| is_down).map(|it| it.footing).unwrap_or_default()
    }

    /// Whether the triangle over or under `point` stops walkers.
    pub fn is_blocked(&self, point: Vec3) -> bool {
        let [west, east] = self.halves(point);
        [west, east][half(west.diagonal, point) as usize].blocked
    }

    /// What `point` is inside, if anything. Decor that is buried there does not count.
    pub fn obstacle(&self, point: Vec3, wading: bool) -> Option<Obstacle> {
        let ground = self.height(point, wading);
        let holds = |bounds: Bounds| bounds.contains(point) && ground <= bounds.max.y;
        match self.decor().find(|(_, decor)| holds(decor.bounds)) {
            Some((id, _)) => Some(Obstacle::Decor(id)),
            None if ground <= point.y => None,
            None if self.is_blocked(point) => Some(Obstacle::Cliff),
            None => Some(Obstacle::Ground),
        }
    }

    /// The first decor, other than `apart_from`, that `space` touches.
    pub(crate) fn touched(&self, space: Bounds, apart_from: Option<DecorId>) -> Option<DecorId> {
        let mut others = self.decor().filter(|&(id, _)| Some(id) != apart_from);
        others.find(|(_, decor)| touches(space, decor.bounds)).map(|(id, _)| id)
    }

    /// The highest decor across `space` whose top is between two heights, and that top.
    pub(crate) fn ledge(&self, space: Bounds, floor: i32, ceiling: i32) -> Option<(DecorId, i32)> {
        let is_ledge = |it: Bounds| {
            crosses(space, it) && it.min.y <= ceiling && (floor..=ceiling).contains(&it.max.y)
        };
        let ledges = self.decor().filter(|(_, decor)| is_ledge(decor.bounds));
        ledges.map(|(id, decor)| (id, decor.bounds.max.y)).max_by_key(|&(_, top)| top)
    }

    /// The triangles of a cell. The engine does not check x, and so reads the next row.
    pub(crate) fn halves(&self, point: Vec3) -> [Triangle; 2] {
        let [x, z] = [point.x, point.z].map(|at| at.div_euclid(CELL_SIZE));
        let index = usize::try_from(z * CELLS as i32 + x).ok();
        let found = index.and_then(|index| self.cube.triangles.values().get(index));
        found.copied().unwrap_or([Triangle::from(0); 2])
    }

    /// Which half of its cell `point` is in.
    pub fn half(&self, point: Vec3) -> Half {
        half(self.halves(point)[0].diagonal, point)
    }

    /// The way down one triangle of the cell of `point`.
    pub(crate) fn downhill(&self, point: Vec3, diagonal: Diagonal, half: Half) -> Angle {
        let [h00, h01, h10, h11] = cell(point).map_or([0; 4], |cell| self.corners(cell, false));
        match (diagonal, half) {
            (Diagonal::Main, Half::West) => heading(h01 - h11, h00 - h01),
            (Diagonal::Main, Half::East) => heading(h00 - h10, h10 - h11),
            (Diagonal::Cross, Half::West) => heading(h00 - h10, h00 - h01),
            (Diagonal::Cross, Half::East) => heading(h01 - h11, h10 - h11),
        }
    }

    /// The heights at a cell's corners, by x and then z.
    fn corners(&self, [x, z]: [usize; 2], wading: bool) -> [i32; 4] {
        [[x, z], [x, z + 1], [x + 1, z], [x + 1, z + 1]].map(|vertex| {
            let depth = if wading { self.cube.vertices[vertex].depth.into() } else { 0 };
            i32::from(self.cube.heights[vertex]) - depth * Vertex::DEPTH_STEP
        })
    }
}

/// Whether a box meets that of a piece of decor, or rests one unit above it.
pub(crate) fn touches(space: Bounds, decor: Bounds) -> bool {
    crosses(space, decor)
        && decor.min.y <= space.max.y
        && decor.max.y >= space.min.y.wrapping_sub(1)
}

/// Whether two boxes meet when seen from above.
pub(crate) fn crosses(a: Bounds, b: Bounds) -> bool {
    b.min.x <= a.max.x && b.max.x >= a.min.x && b.min.z <= a.max.z && b.max.z >= a.min.z
}

fn cell(point: Vec3) -> Option<[usize; 2]> {
    let cell = [point.x, point.z].map(|at| (at as u32 / CELL_SIZE as u32) as usize);
    cell.iter().all(|&index| index < CELLS).then_some(cell)
}

fn within_cell(point: Vec3) -> [i32; 2] {
    [point.x, point.z].map(|at| at.rem_euclid(CELL_SIZE))
}

fn half(diagonal: Diagonal, point: Vec3) -> Half {
    let [u, v] = within_cell(point);
    let is_west = if diagonal == Diagonal::Main { u < v } else { u + v < FAR };
    if is_west { Half::West } else { Half::East }
}
