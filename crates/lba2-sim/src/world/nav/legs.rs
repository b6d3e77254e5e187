//! Playing one leg of a path, in each of the manners that might work.

use lba2_formats::vocabulary::{GenericAnimation, HeroMode, Inputs, WorkFlags};
use lba2_formats::{Angle, Millis, Vec3};

use super::Hindrance;
use super::graph::Way;
use super::pilot::{A_WHILE, Attempt, Gait, Pilot};
use crate::world::actor::{bearing, level_distance};
use crate::world::room::CELL;
use crate::{Rounding, maths};

/// How near he comes to a spot before he heads for the next.
const ON_THE_SPOT: i32 = 48;
/// A script may need this long to open a door that he has walked into, or to move an actor.
const A_DOOR_OPENING: Millis = Millis(3000);
const LONGEST_CLIMB: Millis = Millis(60_000);
/// From where a jump is tried, by how far that is short of the middle of the last cell.
const TAKE_OFFS: [i32; 8] = [-200, -100, 0, 150, 300, 500, 700, 900];
/// He jumps further once he has run for a whole stride. These are the lengths of run that are tried.
const RUN_UPS: [i32; 3] = [1500, 2000, 2600];

pub(super) const GAITS: [Gait; 6] = [
    Gait::PLAIN,
    Gait { veer: 110, ..Gait::PLAIN },
    Gait { veer: -110, ..Gait::PLAIN },
    Gait { veer: 400, ..Gait::PLAIN },
    Gait { veer: -400, ..Gait::PLAIN },
    Gait { patience: A_DOOR_OPENING, veer: 0 },
];

#[derive(Debug, Clone, Copy)]
pub(super) struct Leg {
    pub(super) from: Vec3,
    pub(super) to: Vec3,
    pub(super) way: Way,
}

/// Tries each of `manners` on a copy of `pilot`, until one works. Otherwise the first failure tells why.
pub(super) fn first_success<'a, 'b, M>(
    pilot: &Pilot<'a, 'b>,
    manners: impl IntoIterator<Item = M>,
    attempt: impl Fn(&mut Pilot<'a, 'b>, M) -> Attempt,
) -> Attempt<Pilot<'a, 'b>> {
    let mut first = None;
    for manner in manners {
        let mut trial = pilot.clone();
        match attempt(&mut trial, manner) {
            Ok(()) => return Ok(trial),
            Err(hindrance) => _ = first.get_or_insert(hindrance),
        }
    }
    Err(first.unwrap_or(Hindrance::Wall))
}

impl Leg {
    /// Only the plain manner, for a shortcut that has single steps to fall back on.
    pub(super) fn try_plainly<'a, 'b>(self, pilot: &Pilot<'a, 'b>) -> Attempt<Pilot<'a, 'b>> {
        first_success(pilot, [Gait::PLAIN], |pilot, gait| self.walk(pilot, gait))
    }

    pub(super) fn try_hard<'a, 'b>(self, pilot: &Pilot<'a, 'b>) -> Attempt<Pilot<'a, 'b>> {
        match self.way {
            Way::Walk | Way::Drop => {
                first_success(pilot, GAITS, |pilot, gait| self.walk(pilot, gait)).or_else(|first| {
                    let afresh = |pilot: &mut Pilot<'_, '_>, pause| {
                        pilot.walk_to(self.from, ON_THE_SPOT, Gait::PLAIN)?;
                        pilot.wait(pause)?;
                        self.walk(pilot, Gait::PLAIN)
                    };
                    first_success(pilot, [Millis(0), A_DOOR_OPENING], afresh).map_err(|_| first)
                })
            }
            Way::Ladder => {
                first_success(pilot, [0, 150, -150], |pilot, aside| self.climb(pilot, aside))
            }
            Way::Jump => {
                let standing = TAKE_OFFS.map(|short| (short, 0));
                let running =
                    RUN_UPS.into_iter().flat_map(|run| TAKE_OFFS.map(|short| (short, run)));
                first_success(pilot, standing.into_iter().chain(running), |pilot, manner| {
                    self.jump(pilot, manner)
                })
            }
        }
    }

    fn walk(self, pilot: &mut Pilot<'_, '_>, gait: Gait) -> Attempt {
        pilot.walk_to(self.to, ON_THE_SPOT, gait)?;
        if !pilot.is_free() {
            pilot.come_to_rest(A_WHILE)?;
        }
        self.confirm(pilot, CELL.x / 2)
    }

    fn jump(self, pilot: &mut Pilot<'_, '_>, (short, run): (i32, i32)) -> Attempt {
        let (mode, take_off) = (pilot.world.hero.mode, self.along(-short, 0));
        pilot.walk_to(self.along(-short - run, 0), ON_THE_SPOT / 2, Gait::PLAIN)?;
        pilot.face(self.heading())?;
        pilot.set_mode(HeroMode::Athletic)?;
        pilot.come_to_rest(A_WHILE)?;
        let keys = if run == 0 { Inputs::ACTION } else { Inputs::ACTION | Inputs::UP };
        if run != 0 {
            pilot.walk_to(take_off, ON_THE_SPOT, Gait::PLAIN)?;
        }
        let jumps =
            [GenericAnimation::Jump, GenericAnimation::JumpLeft, GenericAnimation::JumpRight];
        pilot.hold(keys, Gait::PLAIN.patience, |it| it.hero().plays(&jumps))?;
        pilot.come_to_rest(A_WHILE)?;
        pilot.set_mode(mode)?;
        // He may land well past the spot, or short of it on the same floor.
        let beyond = level_distance(pilot.place(), self.from) - level_distance(self.to, self.from);
        if beyond > 0 { self.confirm(pilot, i32::MAX) } else { self.walk(pilot, Gait::PLAIN) }
    }

    fn climb(self, pilot: &mut Pilot<'_, '_>, aside: i32) -> Attempt {
        let is_up = self.to.y > self.from.y;
        pilot.walk_to(self.along(0, aside), ON_THE_SPOT, Gait::PLAIN)?;
        // He goes down a ladder backwards.
        pilot.face(self.heading() + Angle::wrapping(if is_up { 0 } else { Angle::TURN / 2 }))?;
        let keys = if is_up { Inputs::UP } else { Inputs::DOWN };
        let is_on_it = |it: &Pilot<'_, '_>| it.hero().is(WorkFlags::WEIGHTLESS);
        if pilot.hold(keys, A_DOOR_OPENING, is_on_it)? {
            let is_off =
                |it: &Pilot<'_, '_>| !is_on_it(it) && (it.place().y - self.to.y).abs() < CELL.y / 2;
            pilot.hold(keys, LONGEST_CLIMB, is_off)?;
        }
        pilot.come_to_rest(A_WHILE)?;
        self.walk(pilot, Gait::PLAIN)
    }

    fn confirm(self, pilot: &Pilot<'_, '_>, near: i32) -> Attempt {
        match self.to.y - pilot.place().y {
            rise if rise.abs() >= CELL.y * 3 / 4 => Err(Hindrance::Height(rise)),
            _ if level_distance(pilot.place(), self.to) > near => Err(pilot.hindrance()),
            _ => Ok(()),
        }
    }

    fn heading(self) -> Angle {
        bearing(self.from, self.to)
    }

    /// The place that is so far ahead of its start, and so far to one side.
    fn along(self, ahead: i32, aside: i32) -> Vec3 {
        let [x, z] = maths::rotate([aside, ahead], self.heading(), Rounding::Nearest);
        self.from + Vec3::new(x, 0, z)
    }
}
