//! A spot on each floor of each cell, and the ways between them. It is worked out as it is asked for.

use std::cell::OnceCell;

use lba2_formats::room::Ground;
use lba2_formats::scene::Zone;
use lba2_formats::vocabulary::{GenericAnimation, HeroMode, ZoneKind};
use lba2_formats::{Bounds, EntityId, Vec3};
use serde::Serialize;

use super::floors::{Floor, Floors, Tread};
use crate::Assets;
use crate::world::actor::level_distance;
use crate::world::movement::{FATAL_FALL, HARD_FALL};
use crate::world::room::{CELL, SIDE};
use crate::world::{Outcome, World, appearance, zones};

pub(super) const AXES: [[i32; 2]; 4] = [[1, 0], [0, 1], [-1, 0], [0, -1]];
const DIAGONALS: [[i32; 2]; 4] = [[1, 1], [-1, 1], [-1, -1], [1, -1]];
/// The longest jump that is looked for, in cells.
const LONGEST_JUMP: i32 = 16;

/// Costs are in units of walking, so these are the detours that are preferred to each.
mod detour {
    pub(super) const BELT: i32 = 300;
    pub(super) const DROP: i32 = 1000;
    pub(super) const LADDER: i32 = 1500;
    pub(super) const JUMP: i32 = 5000;
    pub(super) const HARM: i32 = 20_000;
    pub(super) const EXIT: i32 = 50_000;
}

/// How the hero gets from one spot to another.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Way {
    /// On foot.
    Walk,
    /// By stepping off a ledge.
    Drop,
    /// By a jump, in the athletic mode.
    Jump,
    /// Up or down a ladder.
    Ladder,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Link {
    pub(super) to: Vec3,
    pub(super) way: Way,
    pub(super) cost: i32,
}

struct Node {
    floor: Floor,
    links: OnceCell<Vec<Link>>,
}

/// How far and how high his longest and his highest jump go.
#[derive(Default)]
struct Leap {
    length: i32,
    rise: i32,
}

pub(super) struct Graph {
    pub(super) floors: Floors,
    /// The exits, ladders and damage zones that are switched on.
    zones: Vec<Zone>,
    leap: Leap,
    cells: Vec<OnceCell<Vec<Node>>>,
}

impl Graph {
    pub(super) fn of(world: &World, assets: &Assets<'_>) -> Self {
        Self {
            floors: Floors::of(world),
            zones: live_zones(world).collect(),
            // A hero who has no athletic mode cannot jump.
            leap: Leap::of(assets).unwrap_or_default(),
            cells: (0..SIDE * SIDE).map(|_| OnceCell::new()).collect(),
        }
    }

    /// Whether scripts have left the scenery and the zones as they were.
    pub(super) fn is_true_of(&self, world: &World) -> bool {
        let key = |zone: &Zone| (zone.kind, zone.bounds());
        self.floors.land == world.land
            && live_zones(world).map(|zone| key(&zone)).eq(self.zones.iter().map(key))
    }

    /// The floors of the cell that is so many cells from the one of `place`.
    pub(super) fn beside(&self, place: Vec3, [dx, dz]: [i32; 2]) -> impl Iterator<Item = Floor> {
        self.nodes(place + Vec3::new(dx * CELL.x, 0, dz * CELL.z)).iter().map(|node| node.floor)
    }

    /// The floors of the cells that a space is in or borders on, by z and then x.
    pub(super) fn around(&self, Bounds { min, max }: Bounds) -> impl Iterator<Item = Floor> {
        let span =
            |low: i32, high: i32| (low / CELL.x - 1).max(0)..=(high / CELL.x + 1).min(SIDE - 1);
        let cells = span(min.z, max.z).flat_map(move |z| span(min.x, max.x).map(move |x| [x, z]));
        cells.flat_map(|cell| self.beside(Vec3::ZERO, cell))
    }

    pub(super) fn all(&self) -> impl Iterator<Item = Floor> {
        self.around(Bounds { min: Vec3::ZERO, max: CELL.map(|size| size * SIDE) })
    }

    /// The spot that stands for a place that is on a floor or over one.
    pub(super) fn locate(&self, place: Vec3) -> Option<Vec3> {
        let around = [[0, 0]].into_iter().chain(AXES).chain(DIAGONALS);
        let floors = around.flat_map(|step| self.beside(place, step)).filter(|it| !it.is_deadly());
        let spots = floors.map(|floor| floor.place).filter(|spot| spot.y <= place.y + 2 * CELL.y);
        spots.min_by_key(|&spot| {
            let is_open = matches!(self.floors.walk(place, spot, drop), Tread::Stands(_));
            (!is_open, level_distance(place, spot) + (spot.y - place.y).abs())
        })
    }

    pub(super) fn links(&self, spot: Vec3) -> &[Link] {
        let node = self.nodes(spot).iter().find(|node| node.floor.place == spot);
        node.map_or(&[], |node| node.links.get_or_init(|| self.find_links(spot)))
    }

    /// The cost of being at a place, over that of getting there.
    pub(super) fn toll(&self, Floor { place, ground }: Floor) -> i32 {
        let of_zone = |zone: &Zone| match zone.known_kind() {
            Some(ZoneKind::Exit) => detour::EXIT,
            Some(ZoneKind::Damage) => detour::HARM,
            _ => 0,
        };
        let of_ground = match ground {
            Ground::SHOCK => detour::HARM,
            Ground::BELT_MINUS_X
            | Ground::BELT_PLUS_X
            | Ground::BELT_MINUS_Z
            | Ground::BELT_PLUS_Z => detour::BELT,
            _ => 0,
        };
        self.zones
            .iter()
            .filter(|zone| zones::contains(zone, place))
            .map(of_zone)
            .fold(of_ground, i32::max)
    }

    fn nodes(&self, place: Vec3) -> &[Node] {
        let cell @ [x, z] = [place.x, place.z].map(|at| at.div_euclid(CELL.x));
        if !cell.iter().all(|n| (0..SIDE).contains(n)) {
            return &[];
        }
        let node = |floor| Node { floor, links: OnceCell::new() };
        let find = || self.floors.in_cell(cell).into_iter().map(node).collect();
        self.cells[(z * SIDE + x) as usize].get_or_init(find)
    }

    fn find_links(&self, from: Vec3) -> Vec<Link> {
        let mut links = Vec::with_capacity(AXES.len() + DIAGONALS.len());
        for step in AXES {
            let on_foot = self.on_foot(from, step);
            links.extend(on_foot);
            if on_foot.is_none_or(|link| link.way != Way::Walk) {
                self.add_jumps(from, step, &mut links);
                self.add_ladders(from, step, &mut links);
            }
        }
        let slanting = DIAGONALS.into_iter().filter_map(|step| self.on_foot(from, step));
        links.extend(slanting.filter(|link| link.way == Way::Walk));
        links
    }

    fn on_foot(&self, from: Vec3, step: [i32; 2]) -> Option<Link> {
        self.beside(from, step).filter(|to| !to.is_deadly()).find_map(|to| {
            let mut toll = 0;
            let (way, end) =
                match self.floors.walk(from, to.place, |it| toll = toll.max(self.toll(it))) {
                    Tread::Stands(end) if !end.is_deadly() => (Way::Walk, end),
                    Tread::Falls(Some(end)) => (Way::Drop, end),
                    _ => return None,
                };
            let link =
                self.link(from, to, way).filter(|_| (end.place.y - to.place.y).abs() < CELL.y)?;
            Some(Link { cost: link.cost + toll, ..link })
        })
    }

    fn add_jumps(&self, from: Vec3, [dx, dz]: [i32; 2], links: &mut Vec<Link>) {
        // He takes off at one edge of a cell and lands at an edge of another.
        let cells = if self.leap.length > 0 { self.leap.length / CELL.x + 1 } else { 0 };
        for count in 1..=cells.min(LONGEST_JUMP) {
            let step = [dx * count, dz * count];
            let is_within = |to: &Floor| {
                to.place.y <= from.y + self.leap.rise && (count > 1 || to.place.y > from.y)
            };
            for to in self.beside(from, step).filter(|to| !to.is_deadly() && is_within(to)) {
                let over = |n: i32| {
                    Vec3 { y: from.y.max(to.place.y), ..from }
                        + Vec3::new(dx * n * CELL.x, 0, dz * n * CELL.z)
                };
                // The top of a cliff is level with its brink, and he is in the air by then.
                let lift = |n: i32| {
                    Vec3::new(
                        0,
                        if self.floors.land.is_outdoors() && n % count != 0 {
                            CELL.y + 1
                        } else {
                            0
                        },
                        0,
                    )
                };
                let is_clear =
                    (0..=count).all(|n| self.floors.tread(over(n) + lift(n)) != Tread::Stopped);
                links.extend(self.link(from, to, Way::Jump).filter(|_| is_clear));
            }
        }
    }

    fn add_ladders(&self, from: Vec3, [dx, dz]: [i32; 2], links: &mut Vec<Link>) {
        for zone in self.zones.iter().filter(|zone| zone.known_kind() == Some(ZoneKind::Ladder)) {
            // A spot beside decor can be a cell further off than one beside a wall.
            for to in [1, 2].into_iter().flat_map(|n| self.beside(from, [dx * n, dz * n])) {
                let [foot, head] =
                    if from.y < to.place.y { [from, to.place] } else { [to.place, from] };
                let is_on_it = |share: i32| {
                    zones::contains(
                        zone,
                        Vec3 { y: zone.y1, ..foot.zip(head, |a, b| a + (b - a) * share / 8) },
                    )
                };
                let spans = zone.y0 <= foot.y + CELL.y && (zone.y1 - head.y).abs() <= 2 * CELL.y;
                if spans && head.y - foot.y > CELL.y && (0..=4).any(is_on_it) && !to.is_deadly() {
                    links.extend(self.link(from, to, Way::Ladder));
                }
            }
        }
    }

    fn link(&self, from: Vec3, to: Floor, way: Way) -> Option<Link> {
        let fall = if way == Way::Ladder { 0 } else { from.y - to.place.y };
        let extra = match way {
            Way::Walk => 0,
            Way::Drop => detour::DROP + self.toll(to),
            Way::Jump => detour::JUMP + self.toll(to),
            Way::Ladder => detour::LADDER,
        };
        let harm = if fall >= HARD_FALL { detour::HARM } else { 0 };
        let cost = level_distance(from, to.place) + extra + harm;
        (fall < FATAL_FALL).then_some(Link { to: to.place, way, cost })
    }
}

fn live_zones(world: &World) -> impl Iterator<Item = Zone> {
    world.zones.iter().copied().filter(|zone| match zone.known_kind() {
        Some(ZoneKind::Exit) => zones::is_open(zone),
        Some(ZoneKind::Ladder | ZoneKind::Damage) => zone.info1 != 0,
        _ => false,
    })
}

impl Leap {
    fn of(assets: &Assets<'_>) -> Outcome<Self> {
        use GenericAnimation::{Jump, JumpLeft, JumpRight};
        let (mut leap, entity) = (Self::default(), EntityId(HeroMode::Athletic as _));
        for jump in [Jump, JumpLeft, JumpRight] {
            let Some(entry) = appearance::look_up(assets, entity, jump.into())?.entry else {
                continue;
            };
            let mut place = Vec3::ZERO;
            for frame in &assets.animation(entry)?.frames {
                place = place + frame.step.map(i32::from).into();
                (leap.length, leap.rise) = (leap.length.max(place.z), leap.rise.max(place.y));
            }
        }
        Ok(leap)
    }
}
