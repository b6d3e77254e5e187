//! Finding a way within one scene: plan on the graph, play the next leg, and learn from a failure.

use std::collections::{HashMap, HashSet};

use lba2_formats::{Millis, Vec3};
use pathfinding::directed::astar::astar;

use super::aim::{Aim, distance, level_gap, nearest_in};
use super::floors::{Floor, Tread};
use super::graph::{Graph, Link, Way};
use super::legs::{GAITS, Leg};
use super::pilot::{Attempt, Gait, Pilot};
use super::{Hindrance, Shortfall};
use crate::world::movement::{FATAL_FALL, next_obstacle};
use crate::world::room::CELL;
use crate::world::{ActorId, World};

/// The detour that is preferred to a place where an actor is.
const ACTOR_IN_THE_WAY: i32 = 4000;
/// When there is no way, he waits for these times in turn in case a script opens one.
const WAITS: [Millis; 2] = [Millis(2000), Millis(8000)];

/// A script or a belt that brings him back to a spot more often than this will go on doing so.
const MOST_DEPARTURES: usize = 12;

/// A step of a path. The last is to the target itself.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
enum Stop {
    Spot(Vec3),
    Target,
}

struct Search {
    aim: Aim,
    graph: Graph,
    /// The steps that have failed when played.
    struck_off: HashSet<(Vec3, Stop)>,
    /// How often he has set out from each spot.
    departures: HashMap<Vec3, usize>,
    /// Where each failed, and why.
    failures: Vec<(Vec3, Hindrance)>,
    /// The spot nearest to the target that any plan has come to, and how near that is.
    nearest: (i32, Vec3),
}

pub(super) fn seek<'a, 'b>(start: &Pilot<'a, 'b>, aim: Aim) -> Result<Pilot<'a, 'b>, Shortfall> {
    let graph = Graph::of(&start.world, start.assets);
    let (struck_off, departures, failures) = Default::default();
    let mut search =
        Search { aim, graph, struck_off, departures, failures, nearest: (i32::MAX, start.place()) };
    // The states after each leg so far. From a dead end he goes back along them.
    let (mut trail, mut waits) = (vec![start.clone()], WAITS.into_iter());
    while let Some(pilot) = trail.last() {
        if !search.graph.is_true_of(&pilot.world) {
            search.graph = Graph::of(&pilot.world, pilot.assets);
        }
        match search.plan(&pilot.world).map(|path| search.advance(pilot, &path)) {
            Some(Ok((arrived, Stop::Target))) => return Ok(arrived),
            Some(Ok((further, _))) => trail.push(further),
            Some(Err(Hindrance::TooLong)) => {
                return Err(search.shortfall(&start.world, Some(Hindrance::TooLong)));
            }
            Some(Err(_)) => {}
            None if trail.len() > 1 => trail.truncate(trail.len() / 2),
            None if waits.next().is_some_and(|time| trail[0].wait(time).is_ok()) => {}
            None => break,
        }
    }
    Err(search.shortfall(&start.world, None))
}

impl Search {
    /// The spots from the hero's own to one from which he can finish.
    fn plan(&mut self, world: &World) -> Option<Vec<Vec3>> {
        let Self { aim, ref graph, ref struck_off, ref mut nearest, .. } = *self;
        let (space, mut nearest_now) = (aim.space(world), (i32::MAX, world.actors.hero().position));
        let gap = |spot| distance(spot, nearest_in(space, spot));
        let successors = |&stop: &Stop| {
            let Stop::Spot(spot) = stop else { return Vec::new() };
            nearest_now = if gap(spot) < nearest_now.0 { (gap(spot), spot) } else { nearest_now };
            let onward =
                graph.links(spot).iter().map(|link| (Stop::Spot(link.to), cost(world, spot, link)));
            // Dear enough that he finishes from the nearest spot.
            let finish = aim.is_near(space, spot).then(|| (Stop::Target, 3 * gap(spot)));
            onward.chain(finish).filter(|&(next, _)| !struck_off.contains(&(spot, next))).collect()
        };
        let estimate = |stop: &Stop| match *stop {
            Stop::Spot(spot) => level_gap(space, spot),
            Stop::Target => 0,
        };
        let start = Stop::Spot(graph.locate(world.actors.hero().position)?);
        let Some((path, _)) = astar(&start, successors, estimate, |&stop| stop == Stop::Target)
        else {
            *nearest = if nearest_now.0 < nearest.0 { nearest_now } else { *nearest };
            return None;
        };
        Some(
            path.into_iter()
                .filter_map(|stop| if let Stop::Spot(spot) = stop { Some(spot) } else { None })
                .collect(),
        )
    }

    /// Plays as much of `path` as makes one leg, and tells where that ends.
    fn advance<'a, 'b>(
        &mut self,
        pilot: &Pilot<'a, 'b>,
        path: &[Vec3],
    ) -> Attempt<(Pilot<'a, 'b>, Stop)> {
        let (from, world) = (path[0], &pilot.world);
        let ways: Vec<_> = path.windows(2).map(|pair| self.way(pair[0], pair[1])).collect();
        let departures = self.departures.entry(from).and_modify(|n| *n += 1).or_default();
        if *departures > MOST_DEPARTURES {
            self.struck_off.insert((from, path.get(1).map_or(Stop::Target, |&it| Stop::Spot(it))));
            return Err(Hindrance::Wall);
        }
        let on_foot = ways.iter().take_while(|&&way| way == Way::Walk).count();
        let end = nearest_in(self.aim.space(world), path[path.len() - 1]);
        if on_foot == ways.len()
            && on_foot > 0
            && self.is_plain_walk(world, end)
            && let Aim::Position(_) = self.aim
            && let Ok(arrived) = self.aim.finish(pilot, &[Gait::PLAIN])
        {
            return Ok((arrived, Stop::Target));
        }
        let mut reach =
            (2..=on_foot).take_while(|&n| self.is_plain_walk(world, path[n])).last().unwrap_or(0);
        while reach > 1 {
            if let Ok(further) = (Leg { from, to: path[reach], way: Way::Walk }).try_plainly(pilot)
            {
                return Ok((further, Stop::Spot(path[reach])));
            }
            reach /= 2;
        }
        let (stop, outcome) = match ways.first() {
            Some(&way) => (Stop::Spot(path[1]), Leg { from, to: path[1], way }.try_hard(pilot)),
            None => (Stop::Target, self.aim.finish(pilot, &GAITS)),
        };
        outcome.map(|further| (further, stop)).inspect_err(|hindrance| {
            self.struck_off.insert((from, stop));
            self.failures.push((from, hindrance.clone()));
        })
    }

    fn way(&self, from: Vec3, to: Vec3) -> Way {
        let links = self.graph.links(from).iter().filter(|link| link.to == to);
        links.min_by_key(|link| link.cost).map_or(Way::Walk, |link| link.way)
    }

    /// Whether he can walk straight to a place, with nothing on the way that a plan would avoid.
    fn is_plain_walk(&self, world: &World, to: Vec3) -> bool {
        let mut is_plain = true;
        let end = self.graph.floors.walk(world.actors.hero().position, to, |floor| {
            is_plain &= self.graph.toll(floor) == 0 && actor_at(world, floor.place).is_none();
        });
        is_plain
            && matches!(end, Tread::Stands(end) if !end.is_deadly() && (end.place.y - to.y).abs() < CELL.y / 2)
    }

    fn shortfall(&self, world: &World, cause: Option<Hindrance>) -> Shortfall {
        let nearest = self.nearest.1;
        let target = nearest_in(self.aim.space(world), nearest);
        // A step is played only where the graph shows a way, so a wall is the least likely cause.
        let played = self.failures.iter().min_by_key(|(place, hindrance)| {
            (matches!(hindrance, Hindrance::Wall | Hindrance::Height(_)), distance(*place, target))
        });
        let played = played.map(|(_, hindrance)| hindrance.clone());
        let hindrance = cause.or(played).unwrap_or_else(|| self.in_the_way(nearest, target));
        Shortfall { scene: world.scene, nearest, distance: distance(nearest, target), hindrance }
    }

    fn in_the_way(&self, from: Vec3, target: Vec3) -> Hindrance {
        let rise = target.y - from.y;
        match self.graph.floors.walk(from, target, drop) {
            Tread::Stands(end) | Tread::Falls(Some(end)) if end.is_deadly() => {
                Hindrance::DeadlyGround
            }
            Tread::Falls(None) => Hindrance::Drop,
            Tread::Falls(Some(Floor { place, .. })) if from.y - place.y >= FATAL_FALL => {
                Hindrance::Drop
            }
            Tread::Stopped if rise <= CELL.y / 2 => Hindrance::Wall,
            Tread::Falls(_) if rise.abs() <= CELL.y => Hindrance::Drop,
            _ => Hindrance::Height(rise),
        }
    }
}

fn cost(world: &World, from: Vec3, link: &Link) -> i32 {
    let halfway = from.zip(link.to, i32::midpoint);
    let is_crowded = [halfway, link.to].iter().any(|&place| actor_at(world, place).is_some());
    link.cost + if is_crowded { ACTOR_IN_THE_WAY } else { 0 }
}

fn actor_at(world: &World, place: Vec3) -> Option<ActorId> {
    let space = world.actors.hero().bounds.moved(place);
    next_obstacle(&world.actors, ActorId::HERO, space, 0)
}
