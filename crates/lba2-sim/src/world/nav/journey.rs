//! Finding a way from scene to scene.

use std::cell::Cell;
use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use lba2_formats::vocabulary::{EngineVariable, HeroMode, ZoneKind};
use lba2_formats::{Millis, SceneId};
use pathfinding::directed::bfs::bfs;

use super::aim::Aim;
use super::pilot::{Allowance, Pilot};
use super::search::seek;
use super::{Goal, Hindrance, Route, Shortfall, Target};
use crate::Assets;
use crate::world::{World, zones};

/// How long a scene may keep the hero from moving when he comes in.
const LONGEST_INTRODUCTION: Millis = Millis(60_000);

/// What is left to try, by how many scenes the route would then cross at the least.
type Frontier<'a, 'b> = BTreeMap<(usize, usize), (Rc<Pilot<'a, 'b>>, usize, Target)>;

impl World {
    /// Keys that take the hero from this moment to `goal`. They have been played on a copy.
    ///
    /// He walks, drops, climbs, jumps, waits, and takes exits that are open. He does not talk,
    /// fight, ride or use items, and spends a clover only if he dies on every other way.
    pub fn route(&self, assets: &Assets<'_>, goal: Goal) -> Result<Route, Shortfall> {
        let ticks = Cell::new(goal.most_ticks);
        let search = |daring| self.search(assets, goal, daring, &ticks);
        let shortfall = match search(Daring::default()) {
            Err(shortfall)
                if matches!(shortfall.hindrance, Hindrance::Death | Hindrance::Scene(_)) =>
            {
                shortfall
            }
            outcome => return outcome,
        };
        // A script may be timing him.
        let has_clovers = self.progress.get(EngineVariable::Clovers) > 0;
        let bolder = [Daring { runs: true, dies: false }, Daring { runs: false, dies: true }];
        let mut bolder = bolder.into_iter().filter(|daring| has_clovers || !daring.dies);
        bolder.find_map(|daring| search(daring).ok()).ok_or(shortfall)
    }

    fn search(
        &self,
        assets: &Assets<'_>,
        goal: Goal,
        daring: Daring,
        ticks: &Cell<u32>,
    ) -> Result<Route, Shortfall> {
        let allowance = Allowance { ticks, clovers: daring.dies };
        let mut start = Pilot::new(self.clone(), assets, allowance);
        if daring.runs {
            let ready = start
                .come_to_rest(LONGEST_INTRODUCTION)
                .and_then(|()| start.set_mode(HeroMode::Athletic));
            ready.map_err(|hindrance| Shortfall::at(&start.world, hindrance))?;
        }
        let mut journey = Journey { goal, frontier: Frontier::new(), added: 0, best: None };
        let mut taken = BTreeSet::new();
        journey.enter(start, 0);
        while let Some((_, (pilot, crossed, target))) = journey.frontier.pop_first() {
            let scene = pilot.world.scene;
            let is_last = (scene, target) == (goal.scene, goal.target);
            let exit = if let Target::Exit(index) = target { Some((scene, index)) } else { None };
            if exit.is_some_and(|exit| taken.contains(&exit)) {
                continue;
            }
            let outcome = match Aim::at(target, &pilot.world) {
                Ok(Some(aim)) => seek(&pilot, aim),
                Ok(None) => Ok(Pilot::clone(&pilot)),
                Err(error) => Err(Shortfall::at(&pilot.world, Hindrance::Error(error))),
            };
            match outcome {
                Ok(Pilot { keys, world, .. }) if is_last => return Ok(Route { keys, end: world }),
                Ok(through) => {
                    taken.extend(exit);
                    journey.enter(through, crossed + 1);
                }
                Err(shortfall) => journey.note(assets, shortfall, is_last),
            }
        }
        let lost = || Shortfall::at(self, Hindrance::NoExit);
        Err(journey.best.map_or_else(lost, |(_, shortfall)| shortfall))
    }
}

/// What is tried when the hero does not get there at his usual pace.
#[derive(Clone, Copy, Default)]
struct Daring {
    runs: bool,
    dies: bool,
}

struct Journey<'a, 'b> {
    goal: Goal,
    frontier: Frontier<'a, 'b>,
    added: usize,
    /// The failure that came nearest, with how near it came.
    best: Option<((bool, usize, i32), Shortfall)>,
}

impl<'a, 'b> Journey<'a, 'b> {
    /// Waits until he can move, and lists what could be tried in the scene that he is in then.
    fn enter(&mut self, mut pilot: Pilot<'a, 'b>, crossed: usize) {
        while !pilot.is_free() || pilot.world.ticks == 0 {
            match pilot.come_to_rest(LONGEST_INTRODUCTION) {
                Ok(()) | Err(Hindrance::Scene(_)) => {}
                Err(hindrance) => {
                    return self.note(pilot.assets, Shortfall::at(&pilot.world, hindrance), false);
                }
            }
        }
        let pilot = Rc::new(pilot);
        let own = (pilot.world.scene == self.goal.scene).then_some((0, self.goal.target));
        let exits =
            pilot.world.zones.iter().enumerate().filter(|(_, zone)| {
                zone.known_kind() == Some(ZoneKind::Exit) && zones::is_open(zone)
            });
        let onward = exits.filter_map(|(index, zone)| {
            Some((
                1 + scenes_between(pilot.assets, SceneId(zone.number), self.goal.scene)?,
                Target::Exit(index),
            ))
        });
        for (left, target) in own.into_iter().chain(onward) {
            self.added += 1;
            self.frontier.insert((crossed + left, self.added), (pilot.clone(), crossed, target));
        }
    }

    fn note(&mut self, assets: &Assets<'_>, shortfall: Shortfall, is_last: bool) {
        let left = scenes_between(assets, shortfall.scene, self.goal.scene).unwrap_or(usize::MAX);
        let rank = (!is_last, left, shortfall.distance);
        if self.best.as_ref().is_none_or(|(best, _)| rank < *best) {
            self.best = Some((rank, shortfall));
        }
    }
}

/// The fewest exits that lead from one scene to another, whether or not they are open.
fn scenes_between(assets: &Assets<'_>, from: SceneId, to: SceneId) -> Option<usize> {
    let beyond = |&scene: &SceneId| {
        let zones = assets.scene(scene).into_iter().flat_map(|scene| &scene.zones);
        zones
            .filter(|zone| zone.known_kind() == Some(ZoneKind::Exit))
            .map(|zone| SceneId(zone.number))
    };
    bfs(&from, beyond, |&scene| scene == to).map(|path| path.len() - 1)
}

impl Shortfall {
    /// For a hero who cannot set out at all.
    fn at(world: &World, hindrance: Hindrance) -> Self {
        Self { scene: world.scene, nearest: world.actors.hero().position, distance: 0, hindrance }
    }
}
