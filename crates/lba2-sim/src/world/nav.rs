//! Where the hero can go, and the keys that take him there.
//!
//! The graph of spots is only a guess from the scenery. A route is what comes of playing that
//! guess: each leg is tried on a copy of the world, and one that fails is struck off the graph.

mod aim;
mod floors;
mod graph;
mod journey;
mod legs;
mod map;
mod pilot;
mod search;

use lba2_formats::vocabulary::Inputs;
use lba2_formats::{SceneId, Vec3};

pub use self::graph::Way;
pub use self::map::{Crossing, Map, Spot, Standing};
use super::{ActorId, World};
use crate::Error;

/// Where a route is to lead.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct Goal {
    /// The scene that the target is in.
    pub scene: SceneId,
    /// What to go to there.
    pub target: Target,
    /// How many ticks the search may play in all its trials, before it gives [`Hindrance::TooLong`].
    pub most_ticks: u32,
}

impl Goal {
    /// A goal that is sought for up to 500,000 ticks.
    pub fn new(scene: SceneId, target: Target) -> Self {
        Self { scene, target, most_ticks: 500_000 }
    }
}

/// Something in a scene to go to.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Target {
    /// Anywhere in it.
    Scene,
    /// Within [`Route::NEAR`] of a position.
    Position(Vec3),
    /// The same for one of its points.
    Point(usize),
    /// Next to an actor, and facing it.
    Actor(ActorId),
    /// Through an exit, by its place among all the zones.
    Exit(usize),
}

/// Keys that have been played, and have arrived.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Route {
    /// The keys of each tick.
    pub keys: Vec<Inputs>,
    /// The world after the last of them.
    pub end: World,
}

impl Route {
    /// The most units between the end of a route and the position that it was to reach.
    pub const NEAR: i32 = 256;
}

/// Why no route was found.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Shortfall {
    /// The scene in which the hero comes nearest.
    pub scene: SceneId,
    /// The nearest place to which he can go.
    pub nearest: Vec3,
    /// How far that is from the target or, in another scene, from the exit towards it.
    pub distance: i32,
    /// What stops him there.
    pub hindrance: Hindrance,
}

/// What is in the hero's way.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub enum Hindrance {
    /// A wall, a cliff or decor, or too little room to pass.
    Wall,
    /// The target is this much higher, with no way up. It is lower if this is negative.
    Height(i32),
    /// A hole, or a fall that would kill him.
    Drop,
    /// Water, lava or gas.
    DeadlyGround,
    /// An actor.
    Actor(ActorId),
    /// He dies on the way.
    Death,
    /// He is taken to this scene on the way.
    Scene(SceneId),
    /// No exit that is open leads towards the goal's scene.
    NoExit,
    /// He does not obey the keys.
    NotSteered,
    /// The game fails on the way, or lacks the target.
    Error(Error),
    /// The search has played as many ticks as it may.
    TooLong,
}
