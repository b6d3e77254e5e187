//! Pressing keys as a player would, with an eye on where the hero is.

use std::cell::Cell;

use lba2_formats::vocabulary::{GenericAnimation, HeroMode, Inputs, MoveType, WorkFlags};
use lba2_formats::{Angle, Millis, Vec3};

use super::Hindrance;
use crate::Assets;
use crate::world::actor::{bearing, level_distance};
use crate::world::{Actor, Happening, World};

/// How long a turn, a fall or the like may take.
pub(super) const A_WHILE: Millis = Millis(6000);
/// How far to one side of a place he may be heading before he is steered.
const LEEWAY: i32 = 64;
/// He turns on the move if he is no further off course than this.
const GENTLE_TURN: i32 = 100;
/// Getting this much nearer counts as progress.
const PROGRESS: i32 = 16;

pub(super) type Attempt<T = ()> = Result<T, Hindrance>;

/// What the whole of a search may do.
#[derive(Clone, Copy)]
pub(super) struct Allowance<'a> {
    /// How many are left, for this pilot and every other.
    pub(super) ticks: &'a Cell<u32>,
    /// Whether he may die, if a clover brings him back.
    pub(super) clovers: bool,
}

/// A world, and the keys that have led to it.
#[derive(Clone)]
pub(super) struct Pilot<'a, 'b> {
    pub(super) world: World,
    pub(super) keys: Vec<Inputs>,
    pub(super) assets: &'a Assets<'b>,
    allowance: Allowance<'a>,
    /// How far he turned on the last tick that he did.
    turn_step: i32,
}

/// A way of walking to a place. The first is the usual one, and the others are for when it fails.
#[derive(Debug, Clone, Copy)]
pub(super) struct Gait {
    /// How long he keeps on with no progress.
    pub(super) patience: Millis,
    /// How far he turns aside while a wall holds him, so as to slide along it into a narrow gap.
    pub(super) veer: i32,
}

impl Gait {
    pub(super) const PLAIN: Self = Self { patience: Millis(1200), veer: 0 };
}

impl<'a, 'b> Pilot<'a, 'b> {
    pub(super) fn new(world: World, assets: &'a Assets<'b>, allowance: Allowance<'a>) -> Self {
        Self { world, keys: Vec::new(), assets, allowance, turn_step: 0 }
    }

    pub(super) fn hero(&self) -> &Actor {
        self.world.actors.hero()
    }

    pub(super) fn place(&self) -> Vec3 {
        self.hero().position
    }

    /// Plays a tick.
    pub(super) fn press(&mut self, keys: Inputs) -> Attempt {
        let Allowance { ticks, clovers } = self.allowance;
        ticks.set(ticks.get().checked_sub(1).ok_or(Hindrance::TooLong)?);
        let (scene, heading) = (self.world.scene, self.hero().heading);
        self.keys.push(keys);
        let events = self.world.tick(self.assets, keys).map_err(Hindrance::Error)?;
        let revived = events.iter().any(|event| event.what == Happening::UsedClover);
        let dies = revived || self.hero().life_points <= 0;
        if (dies && !clovers) || self.world.ending.is_some() {
            return Err(Hindrance::Death);
        } else if self.world.scene != scene {
            return Err(Hindrance::Scene(self.world.scene));
        }
        let turned = self.off_course(heading).abs();
        if turned != 0 && keys.intersects(Inputs::LEFT | Inputs::RIGHT) {
            self.turn_step = turned.min(GENTLE_TURN);
        }
        Ok(())
    }

    /// Holds keys until `is_done`, and tells whether that came in time.
    pub(super) fn hold(
        &mut self,
        keys: Inputs,
        most: Millis,
        is_done: impl Fn(&Self) -> bool,
    ) -> Attempt<bool> {
        for _ in 0..self.ticks_in(most) {
            if is_done(self) {
                return Ok(true);
            }
            self.press(keys)?;
        }
        Ok(is_done(self))
    }

    pub(super) fn wait(&mut self, time: Millis) -> Attempt {
        self.hold(Inputs::empty(), time, |_| false).map(drop)
    }

    /// Lets go of the keys until he stands still and would obey them.
    pub(super) fn come_to_rest(&mut self, most: Millis) -> Attempt {
        self.press(Inputs::empty())?;
        let rests = |it: &Self| it.is_free() && it.hero().animation == GenericAnimation::Idle;
        self.hold(Inputs::empty(), most, rests)?.then_some(()).ok_or(Hindrance::NotSteered)
    }

    /// Whether he is on his feet, and the keys steer him.
    pub(super) fn is_free(&self) -> bool {
        let hero = self.hero();
        hero.move_type == MoveType::Manual
            && hero.life_points > 0
            && !hero.is(WorkFlags::FALLING | WorkFlags::WEIGHTLESS | WorkFlags::SKATING)
            && !self.world.first_tick
            && !self.world.is_dark
    }

    pub(super) fn set_mode(&mut self, mode: HeroMode) -> Attempt {
        let key = match mode {
            HeroMode::Athletic
            | HeroMode::DivingInsideAthletic
            | HeroMode::DivingOutsideAthletic => Inputs::ATHLETIC,
            HeroMode::Aggressive => Inputs::AGGRESSIVE,
            HeroMode::Discreet => Inputs::DISCREET,
            _ => Inputs::NORMAL,
        };
        if self.world.hero.mode == mode { Ok(()) } else { self.press(key) }
    }

    /// Turns on the spot, as exactly as whole ticks allow.
    pub(super) fn face(&mut self, heading: Angle) -> Attempt {
        let side = self.off_course(heading).signum();
        let faces = |it: &Self| it.off_course(heading) * side <= (it.turn_step / 2).max(4);
        self.hold(arrow(side), A_WHILE, faces)?.then_some(()).ok_or(Hindrance::NotSteered)
    }

    /// Walks until he is within `near` of a place, seen from above, or has just passed it.
    pub(super) fn walk_to(&mut self, goal: Vec3, near: i32, gait: Gait) -> Attempt {
        let patience = self.ticks_in(gait.patience);
        let (mut best, mut idle, mut veer, mut side) = (i32::MAX, 0, 0, 0);
        for tick in 0.. {
            let (from, distance) = (self.place(), level_distance(self.place(), goal));
            let heading = bearing(from, goal) + Angle::wrapping(veer);
            let off = self.off_course(heading);
            let stride = level_distance(self.hero().previous, from);
            if distance <= near.max(stride / 2)
                || (tick > 0 && distance < 3 * LEEWAY && off.abs() > Angle::TURN / 8)
            {
                break;
            }
            (best, idle) =
                if distance <= best - PROGRESS { (distance, 0) } else { (best, idle + 1) };
            if idle > patience {
                return Err(self.hindrance());
            }
            // The angle that the leeway makes at this distance.
            let slack = (LEEWAY * 652 / distance).max(self.turn_step).max(PROGRESS);
            let slack = if veer == 0 { slack } else { self.turn_step };
            let is_walking = self.keys.last().is_some_and(|keys| keys.contains(Inputs::UP));
            if off.abs() > slack
                && (!is_walking || off.abs() > slack + GENTLE_TURN)
                && self.is_free()
            {
                self.face(heading)?;
                idle += 1;
                side = 0;
            } else if off.abs() > slack || off * side <= self.turn_step / 2 {
                side = if off.abs() > slack { off.signum() } else { 0 };
            }
            self.press(Inputs::UP | arrow(side))?;
            veer = if self.hero().grazed && idle > patience / 4 {
                gait.veer
            } else if idle == 0 {
                0
            } else {
                veer
            };
        }
        Ok(())
    }

    /// What he is up against.
    pub(super) fn hindrance(&self) -> Hindrance {
        match self.hero().touching {
            Some(actor) if self.hero().carried_by() != Some(actor) => Hindrance::Actor(actor),
            _ if self.hero().move_type != MoveType::Manual => Hindrance::NotSteered,
            _ => Hindrance::Wall,
        }
    }

    /// How far to the left a heading is from his own.
    fn off_course(&self, heading: Angle) -> i32 {
        let half = Angle::TURN / 2;
        Angle::wrapping(heading.steps() - self.hero().heading.steps() + half).steps() - half
    }

    fn ticks_in(&self, Millis(time): Millis) -> i32 {
        time / self.world.clock.tick().0.max(1) + 1
    }
}

fn arrow(side: i32) -> Inputs {
    match side {
        1 => Inputs::LEFT,
        -1 => Inputs::RIGHT,
        _ => Inputs::empty(),
    }
}
