//! What an impact takes from the engine's two pools at worst, and for how long.

use lba2_formats::flow::Flow;
use lba2_formats::impact::{Command, Impact};
use lba2_formats::{Namespace, Vec3};
use serde::Serialize;

use super::launch::{self, Aim, Launch, MOST_EXTRAS};
use crate::table::Table;
use crate::{Content, Game};

const STEP_MS: f64 = 20.0;
const SPARK_MS: f64 = 100.0;
/// The height above the floor from which extras are taken to fall: about an actor's.
const DROP: f64 = 1024.0;
const WORLD_WIDTH: f64 = 32_768.0;
/// What `weight` × steps² is divided by.
const DOT_LIGHTNESS: f64 = 20.0;
const EXTRA_LIGHTNESS: f64 = 16.0;

/// One impact's worst case.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Budget {
    /// Its number.
    pub impact: usize,
    /// Its name, if the project gives it one.
    pub name: Option<String>,
    /// The flow slots that it takes, of [`Budget::FLOW_SLOTS`].
    pub flows: usize,
    /// The extra slots that it takes, of [`Budget::EXTRA_SLOTS`].
    pub extras: usize,
    /// The longest that it lasts, fired 1024 units above a flat floor. `None` is for ever.
    pub duration_ms: Option<u32>,
}

impl Budget {
    /// How many flows the engine runs at once.
    pub const FLOW_SLOTS: usize = 10;
    /// How many extras the engine has at once.
    pub const EXTRA_SLOTS: usize = 50;

    pub(super) fn of(commands: impl Iterator<Item = Command>, game: &Game) -> Self {
        let (mut flows, mut extras, mut longest) = (0, 0, 0.0);
        for command in commands {
            let lasts = if let Command::Flow(emit) = command {
                let Some(flow) = launch::flow(game, emit.flow).filter(|flow| flow.count != 0)
                else {
                    continue;
                };
                flows += 1;
                dots_last(&flow)
            } else if let Command::Sprite(animation) = command {
                extras += 1;
                f64::from(animation.tempo.0 as i16).max(0.0) + 2.0 * STEP_MS
            } else {
                let Some(launch) = Launch::of_extras(command, game).filter(|l| l.count > 0) else {
                    continue;
                };
                extras += launch.count.min(MOST_EXTRAS) as usize;
                extras_last(command, &launch)
            };
            longest = lasts.max(longest);
        }
        let duration_ms =
            longest.is_finite().then(|| ((longest / STEP_MS).ceil() * STEP_MS) as u32);
        Self { impact: 0, name: None, flows, extras, duration_ms }
    }

    /// What `budgets` need together, in words, if the pools cannot hold it.
    pub(crate) fn excess<'a>(budgets: impl Iterator<Item = &'a Self>) -> Option<String> {
        let (flows, extras) =
            budgets.fold((0, 0), |(f, e), budget| (f + budget.flows, e + budget.extras));
        let pools = [(flows, Self::FLOW_SLOTS, "flows"), (extras, Self::EXTRA_SLOTS, "extras")];
        let (count, slots, pool) = pools.into_iter().find(|(count, slots, _)| count > slots)?;
        Some(format!("{count} {pool} for the engine's {slots} slots"))
    }
}

impl Content {
    /// Each impact's worst case.
    pub fn budgets(&self) -> Vec<Budget> {
        let budget = |(impact, bytes): (usize, &bytes::Bytes)| Budget {
            impact,
            name: self.names.name(Namespace::Impact, impact as i64).map(String::from),
            ..Budget::of(Impact::commands_in(bytes), &self.game)
        };
        self.game.items(Table::Impacts).unwrap_or_default().iter().enumerate().map(budget).collect()
    }
}

/// The steps until something that starts upward at `up` is `drop` below its start.
fn fall_steps(up: f64, gravity: f64, drop: f64) -> f64 {
    (up + (up * up + 4.0 * gravity * (drop.max(0.0) + 1.0)).sqrt()) / (2.0 * gravity)
}

fn greatest(launch: &Launch, of: impl Fn(Aim) -> f64) -> f64 {
    launch.aims().map(of).fold(f64::MIN, f64::max)
}

/// The least that a weightless particle moves in a step along its fastest axis.
fn least_speed(launch: &Launch) -> f64 {
    let slowest = launch.speed.start().abs().min(launch.speed.end().abs());
    (f64::from(slowest - 2) / 3f64.sqrt()).max(1.0)
}

fn dots_last(flow: &Flow) -> f64 {
    let (launch, bounds) = (Launch::of_flow(flow), flow.bounds());
    if flow.count < 0 || (launch.can_stand_still() && bounds.contains(Vec3::ZERO)) {
        return f64::INFINITY;
    }
    let reach = bounds.min.zip(bounds.max, |a, b| a.abs().max(b.abs())).to_array().map(f64::from);
    let gravity = |weight: &i32| f64::from(weight.abs()) / DOT_LIGHTNESS;
    let vertical = match flow.weight {
        1.. => fall_steps(
            greatest(&launch, |aim| aim.up),
            gravity(launch.weight.start()),
            -f64::from(bounds.min.y),
        ),
        0 => reach.into_iter().fold(0.0, f64::max) / least_speed(&launch),
        _ => fall_steps(
            greatest(&launch, |aim| -aim.up),
            gravity(launch.weight.end()),
            bounds.max.y.into(),
        ),
    };
    let sideways = greatest(&launch, |aim| (reach[0].max(reach[2]) + 1.0) / aim.least_drift());
    f64::from(launch.longest_delay) + (vertical.min(sideways) + 2.0) * STEP_MS
}

fn extras_last(command: Command, launch: &Launch) -> f64 {
    let is_shape = matches!(command, Command::ThrowPof(_) | Command::FlowPof(_));
    let flight = match launch.least_extra_weight() {
        0 if launch.can_float(!is_shape) => f64::INFINITY,
        0 => WORLD_WIDTH / least_speed(launch),
        weight => {
            fall_steps(greatest(launch, |aim| aim.up), f64::from(weight) / EXTRA_LIGHTNESS, DROP)
        }
    } * STEP_MS;
    let life = match command {
        Command::FlowSprite(emit) if emit.first != emit.last => {
            f64::from(emit.tempo.0 as i16).max(0.0) + if emit.force > 0 { SPARK_MS } else { 0.0 }
        }
        // A shape shrinks away only while it is on screen, so at worst it flies until it lands.
        _ if is_shape => flight,
        _ => flight + SPARK_MS,
    };
    f64::from(launch.longest_delay) + life + 3.0 * STEP_MS
}
