//! The scenery as the hero's box meets it, without playing a tick.

use lba2_formats::room::{Code, Collision, Ground};
use lba2_formats::{Bounds, Vec3};

use super::aim::distance;
use crate::Terrain;
use crate::terrain::crosses;
use crate::world::World;
use crate::world::land::Land;
use crate::world::movement::{MARGIN, is_deadly};
use crate::world::room::{CELL, LAYERS, Room, WIDTH};

/// The distance between the places at which a line is tested.
const STRIDE: i32 = 128;
/// The most that a slope rises or falls in one stride.
const SLOPE: i32 = 96;
/// The highest decor that he steps onto.
const KERB: i32 = 128;
/// Decor is listed by squares of this size.
const BLOCK: i32 = 2048;
const BLOCKS: usize = (WIDTH / BLOCK) as usize;
/// Where in an island's cell he may fit, in order of preference, if the middle is taken.
const NUDGES: [[i32; 2]; 9] =
    [[0, 0], [1, 1], [-1, -1], [1, -1], [-1, 1], [1, 0], [-1, 0], [0, 1], [0, -1]];
const NUDGE: i32 = 170;

pub(super) struct Floors {
    pub(super) land: Land,
    own: Bounds,
    /// For each square, the decor that he can touch from within it.
    decor: Vec<Vec<(Bounds, Ground)>>,
}

/// What he stands on.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Floor {
    pub(super) place: Vec3,
    pub(super) ground: Ground,
}

/// What comes of walking somewhere.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Tread {
    Stands(Floor),
    /// He falls, and lands on this or on nothing that he can stand on.
    Falls(Option<Floor>),
    Stopped,
}

impl Floor {
    pub(super) fn is_deadly(self) -> bool {
        is_deadly(self.ground)
    }
}

impl Floors {
    pub(super) fn of(world: &World) -> Self {
        let own = world.actors.hero().bounds;
        let near = |terrain: &Terrain, block: usize| {
            let corner =
                Vec3::new((block % BLOCKS) as i32, 0, (block / BLOCKS) as i32).map(|n| n * BLOCK);
            let reach = Bounds { min: corner + own.min, max: corner.map(|n| n + BLOCK) + own.max };
            let pieces =
                terrain.decor().map(|(_, it)| (it.bounds, Code(it.footing.into()).ground()));
            pieces.filter(|&(bounds, _)| crosses(reach, bounds)).collect()
        };
        let blocks = |terrain| (0..BLOCKS * BLOCKS).map(|block| near(terrain, block)).collect();
        Self {
            land: world.land.clone(),
            own,
            decor: world.land.terrain().map(blocks).unwrap_or_default(),
        }
    }

    /// A place on each floor of a cell where he fits, from the lowest up.
    pub(super) fn in_cell(&self, [x, z]: [i32; 2]) -> Vec<Floor> {
        let middle = Vec3::new(x * CELL.x + CELL.x / 2, 0, z * CELL.z + CELL.z / 2);
        let mut floors = Vec::<Floor>::new();
        let mut try_at = |place: Vec3| {
            if let Tread::Stands(floor) = self.tread(place)
                && floors
                    .iter()
                    .all(|other| (other.place.y - floor.place.y).abs() >= self.own.max.y)
            {
                floors.push(floor);
            }
        };
        match &self.land {
            Land::Room(room) => {
                let layers = (0..LAYERS).map(|layer| Vec3 { y: layer * CELL.y, ..middle });
                for (place, cell) in layers.map(|place| (place, room.probe(place))) {
                    let is_roofed =
                        || room.collision(Vec3 { y: cell.top(), ..place }) != Collision::FREE;
                    if cell.collision != Collision::FREE && !is_roofed() {
                        try_at(Vec3 { y: cell.slope_under(place).unwrap_or(cell.top()), ..place });
                    }
                }
            }
            Land::Island(island) => {
                for place in NUDGES.map(|[x, z]| middle + Vec3::new(x * NUDGE, 0, z * NUDGE)) {
                    try_at(Vec3 { y: island.terrain.bed(place), ..place });
                    self.decor_across(place)
                        .for_each(|(it, _)| try_at(Vec3 { y: it.max.y, ..place }));
                }
            }
        }
        floors.sort_by_key(|floor| floor.place.y);
        floors
    }

    /// Walks straight towards `to`, until he is there, falls, is stopped or is on deadly ground.
    /// `on_the_way` is told of each place that he passes.
    pub(super) fn walk(&self, from: Vec3, to: Vec3, mut on_the_way: impl FnMut(Floor)) -> Tread {
        let strides = distance(from, Vec3 { y: from.y, ..to }) / (STRIDE + 1) + 1;
        let (mut height, mut last) = (from.y, Tread::Stopped);
        for stride in 1..=strides {
            let between = |from: i32, to: i32| {
                from + (i64::from(to - from) * i64::from(stride) / i64::from(strides)) as i32
            };
            last = self.tread(Vec3::new(between(from.x, to.x), height, between(from.z, to.z)));
            match last {
                Tread::Stands(floor) if !floor.is_deadly() => {
                    height = floor.place.y;
                    on_the_way(floor);
                }
                _ => break,
            }
        }
        last
    }

    /// What comes of moving to the x and z of `to`, from its height.
    pub(super) fn tread(&self, to: Vec3) -> Tread {
        if ![to.x, to.z].iter().all(|at| (MARGIN..=WIDTH - MARGIN).contains(at)) {
            return Tread::Stopped;
        }
        match &self.land {
            Land::Room(room) => self.tread_in(room, to),
            Land::Island(island) => self.tread_on(&island.terrain, to),
        }
    }

    fn tread_in(&self, room: &Room, mut to: Vec3) -> Tread {
        if room.collision(to) == Collision::SOLID && room.probe(to).top() - to.y <= SLOPE {
            to.y = room.probe(to).top();
        }
        let (cell, Bounds { min, max }) = (room.probe(to), self.own.moved(to));
        let is_stopped = |(x, z)| {
            let corner = Vec3::new(x, min.y, z);
            let corner = Vec3 { y: cell.settle(corner, false), ..corner };
            room.collision_up_to(corner, self.own.max.y) == Collision::SOLID
        };
        let corners = [(min.x, min.z), (max.x, min.z), (max.x, max.z), (min.x, max.z)];
        if cell.collision == Collision::SOLID || corners.into_iter().any(is_stopped) {
            return Tread::Stopped;
        }
        let layers =
            (0..=(to.y / CELL.y).min(LAYERS)).rev().map(|layer| Vec3 { y: layer * CELL.y, ..to });
        let under = layers
            .map(|place| (place, room.probe(place)))
            .find(|it| it.1.collision != Collision::FREE);
        let floor = under.map(|(place, cell)| Floor {
            place: Vec3 { y: cell.slope_under(to).unwrap_or(cell.top()), ..to },
            ground: room.code(place).ground(),
        });
        floor.filter(|it| to.y - it.place.y <= SLOPE).map_or(Tread::Falls(floor), Tread::Stands)
    }

    fn tread_on(&self, terrain: &Terrain, to: Vec3) -> Tread {
        let bed = terrain.bed(to);
        let (feet, mut top) = (to.y.max(bed), None::<(i32, Ground)>);
        for (Bounds { min, max }, ground) in self.decor_across(to) {
            if max.y > feet + KERB && min.y <= feet + self.own.max.y {
                return Tread::Stopped;
            } else if (bed..=feet + KERB).contains(&max.y) && top.is_none_or(|(y, _)| y <= max.y) {
                top = Some((max.y + 1, ground));
            }
        }
        let Some(triangle) = terrain.triangle(to).filter(|it| top.is_some() || !it.blocked) else {
            // A cliff holds back only those who walk.
            return if to.y - bed > 2 * STRIDE { Tread::Falls(None) } else { Tread::Stopped };
        };
        let (y, ground) = top.unwrap_or((bed, Code(triangle.footing.into()).ground()));
        let floor = Floor { place: Vec3 { y, ..to }, ground };
        // He keeps to the ground however steep it is, and that is never as steep as this.
        if to.y - y > 2 * STRIDE { Tread::Falls(Some(floor)) } else { Tread::Stands(floor) }
    }

    fn decor_across(&self, place: Vec3) -> impl Iterator<Item = (Bounds, Ground)> {
        let [x, z] = [place.x, place.z].map(|at| (at.clamp(0, WIDTH - 1) / BLOCK) as usize);
        let space = self.own.moved(place);
        self.decor[z * BLOCKS + x]
            .iter()
            .copied()
            .filter(move |&(bounds, _)| crosses(space, bounds))
    }

    /// Whether a place is deep inside scenery, and not merely sunk a little into a floor.
    pub(super) fn is_in_wall(&self, place: Vec3) -> bool {
        [0, CELL.y].into_iter().all(|up| {
            let point = place + Vec3::new(0, up, 0);
            match &self.land {
                Land::Room(room) => room.collision(point) == Collision::SOLID,
                Land::Island(_) => self.decor_across(point).any(|(it, _)| it.contains(point)),
            }
        })
    }
}
