//! All the spots of a scene, and which of them the hero can get to.

use std::collections::HashSet;

use lba2_formats::Vec3;
use lba2_formats::scene::Zone;
use lba2_formats::vocabulary::ZoneKind;
use pathfinding::directed::bfs::bfs_reach;
use serde::Serialize;

use super::Route;
use super::aim::{distance, is_within_steps, nearest_in, space_of, within_reason};
use super::graph::{Graph, Way};
use crate::world::{World, zones};
use crate::{Assets, Rounding};

/// Where the hero can stand in a scene and what he can reach, going by its scenery and zones alone.
pub struct Map {
    graph: Graph,
    reached: HashSet<Vec3>,
    exits: Vec<Zone>,
}

/// A place where the hero fits: one for each floor of each cell.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct Spot {
    /// Where his feet would be.
    pub position: Vec3,
    /// Whether he can get there.
    pub standing: Standing,
}

/// What a spot is to the hero.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Standing {
    /// He can get there.
    Reached,
    /// He could stand there, but no way leads to it.
    Unreached,
    /// It is water, lava or gas.
    Deadly,
}

/// A way between two spots other than by walking.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct Crossing {
    /// Where it starts.
    pub from: Vec3,
    /// Where it ends.
    pub to: Vec3,
    /// How he crosses.
    pub way: Way,
}

impl World {
    /// The map of the scene as it now is, from where the hero is.
    pub fn map(&self, assets: &Assets<'_>) -> Map {
        let mut map = self.floor_plan(assets);
        map.reach_from(self.actors.hero().position);
        map
    }

    /// The same with nothing reached yet, which costs next to nothing until it is asked about.
    pub fn floor_plan(&self, assets: &Assets<'_>) -> Map {
        let is_exit = |zone: &&Zone| {
            zone.known_kind() == Some(ZoneKind::Exit) && zones::ends_the_way(zone, self)
        };
        let exits = self.zones.iter().filter(is_exit).copied().collect();
        Map { graph: Graph::of(self, assets), reached: HashSet::new(), exits }
    }

    /// Switches every ladder on and every exit off, as scripts might, so that a map shows the most
    /// that the hero could ever reach.
    pub fn open_all_ways(&mut self) {
        self.zones.retain(|zone| zone.known_kind() != Some(ZoneKind::Exit));
        let ladders =
            self.zones.iter_mut().filter(|zone| zone.known_kind() == Some(ZoneKind::Ladder));
        ladders.for_each(|ladder| ladder.info1 = 1);
    }
}

impl Map {
    /// Adds what he can reach from another place, such as one where he may arrive.
    pub fn reach_from(&mut self, place: Vec3) {
        let Some(start) =
            self.graph.locate(within_reason(place)).filter(|it| !self.reached.contains(it))
        else {
            return;
        };
        let onward = |&spot: &Vec3| {
            let leaves = spot != start && self.exits.iter().any(|exit| zones::contains(exit, spot));
            let links = if leaves { &[] } else { self.graph.links(spot) };
            links.iter().map(|link| link.to).filter(|to| !self.reached.contains(to))
        };
        let found: Vec<_> = bfs_reach(start, onward).collect();
        self.reached.extend(found);
    }

    /// Every spot, by z, then x, then height.
    pub fn spots(&self) -> impl Iterator<Item = Spot> {
        self.graph.all().map(|floor| {
            let standing = match self.reached.contains(&floor.place) {
                true => Standing::Reached,
                false if floor.is_deadly() => Standing::Deadly,
                false => Standing::Unreached,
            };
            Spot { position: floor.place, standing }
        })
    }

    /// The drops, jumps and ladders that start at spots which he can reach.
    pub fn crossings(&self) -> impl Iterator<Item = Crossing> {
        let reached = self.spots().filter(|spot| spot.standing == Standing::Reached);
        reached.flat_map(|Spot { position: from, .. }| {
            let links = self.graph.links(from).iter().filter(|link| link.way != Way::Walk);
            links.map(move |link| Crossing { from, to: link.to, way: link.way })
        })
    }

    /// Whether he can get into a zone, or so near that he probably can.
    pub fn reaches(&self, zone: &Zone) -> bool {
        let space = space_of(zone);
        self.reached.iter().any(|&spot| is_within_steps(space, spot))
    }

    /// The places in the next scene where he arrives by an exit, one for each spot at that exit.
    pub fn arrivals(&self, exit: &Zone) -> impl Iterator<Item = Vec3> {
        let space = space_of(exit);
        let floors = self.graph.around(space).filter(|floor| !floor.is_deadly());
        let within = floors.filter_map(move |floor| {
            let place = nearest_in(space, floor.place);
            (distance(place, floor.place) <= Route::NEAR).then_some(place)
        });
        within.map(|place| zones::arrival(exit, place, Rounding::Nearest))
    }

    /// Whether a game variable decides if some of the decor is there.
    pub fn has_changing_decor(&self) -> bool {
        let mut decor =
            self.graph.floors.land.terrain().into_iter().flat_map(|it| it.cube().live_decor());
        decor.any(|piece| piece.is_shown(|_| true) != piece.is_shown(|_| false))
    }

    /// Whether a place is inside a wall or a piece of decor.
    pub fn is_in_wall(&self, place: Vec3) -> bool {
        self.graph.floors.is_in_wall(within_reason(place))
    }
}
