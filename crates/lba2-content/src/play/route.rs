//! Routes, asked for and explained in a project's words.

use lba2_formats::vocabulary::ZoneKind;
use lba2_formats::{Namespace, SceneId, Vec3};
use lba2_lang::scene::Placed;
use lba2_lang::with_suggestion;
use lba2_sim::ActorId;
use lba2_sim::nav::{Goal, Hindrance, Route, Shortfall, Target};
use serde::Serialize;

use super::{PlayError, Playthrough};

/// Something in a scene to go to. Each word is a name or a number.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub enum Destination {
    /// Anywhere in it.
    Scene,
    /// A position.
    Position(Vec3),
    /// One of its points.
    Point(String),
    /// One of its actors.
    Actor(String),
    /// An exit, by its own name or by the scene that it leads to.
    Exit(String),
}

/// Why there is no route.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, thiserror::Error)]
#[error("there is no route: {message}")]
#[non_exhaustive]
pub struct NoRoute {
    /// How near the hero can get, and what is in the way.
    pub message: String,
    /// The scene in which he comes nearest.
    pub scene: i16,
    /// The nearest place to which he can go.
    pub nearest: [i32; 3],
    /// How far short that is.
    pub distance: i32,
}

impl Playthrough<'_> {
    /// Looks up a scene, by name or number, and something in it.
    pub fn goal(&mut self, scene: &str, destination: &Destination) -> Result<Goal, PlayError> {
        let scene = self.scene_called(scene).map_err(PlayError)?;
        let (title, plan) = (self.guide.scene(scene), self.guide.directory(scene).plan.clone());
        let targets = plan.landmarks.iter().filter_map(|it| {
            let (target, number) = match (destination, it.thing) {
                (Destination::Point(_), Placed::Point(n)) => (Target::Point(n), n as i64),
                (Destination::Actor(_), Placed::Actor(n @ 1..=255)) => {
                    (Target::Actor(ActorId(n as u8)), n as i64)
                }
                (Destination::Exit(_), Placed::Zone(n)) if it.kind == Some(ZoneKind::Exit) => {
                    (Target::Exit(n), self.assets.scene(scene).ok()?.zones.get(n)?.number.into())
                }
                _ => return None,
            };
            Some((&*it.name, number, target))
        });
        let (noun, word, number) = match destination {
            Destination::Scene => return Ok(Goal::new(scene, Target::Scene)),
            Destination::Position(at) => return Ok(Goal::new(scene, Target::Position(*at))),
            Destination::Point(word) => ("point", word, word.parse().ok()),
            Destination::Actor(word) => ("other actor", word, word.parse().ok()),
            Destination::Exit(word) => {
                ("exit to or called", word, self.guide.content.resolve(Namespace::Scene, word).ok())
            }
        };
        let by_name = targets.clone().find(|it| it.0.eq_ignore_ascii_case(word));
        let found = by_name.or_else(|| targets.clone().find(|it| Some(it.1) == number));
        found.map(|(.., target)| Goal::new(scene, target)).ok_or_else(|| {
            let message = format!("{title} has no {noun} `{word}`");
            PlayError(with_suggestion(message, word, targets.map(|it| it.0)))
        })
    }

    /// Keys that take the hero from the latest tick to `goal`.
    pub fn route(&mut self, goal: Goal) -> Result<Route, NoRoute> {
        self.world.route(&self.assets, goal).map_err(|shortfall| {
            let Shortfall { scene, nearest, distance, .. } = shortfall;
            let message = self.explain_shortfall(&shortfall, goal);
            NoRoute { message, scene: scene.0, nearest: nearest.to_array(), distance }
        })
    }

    fn scene_called(&mut self, word: &str) -> Result<SceneId, String> {
        let number = self.guide.content.resolve(Namespace::Scene, word).map_err(|it| it.0)?;
        let scene = number.try_into().map(SceneId).ok();
        let exists = |&scene: &SceneId| self.guide.directory(scene).actors > 0;
        scene.filter(exists).ok_or_else(|| format!("the game has no scene {number}"))
    }

    fn explain_shortfall(&mut self, shortfall: &Shortfall, goal: Goal) -> String {
        let &Shortfall { scene, nearest: Vec3 { x, y, z }, distance, .. } = shortfall;
        let cause = match &shortfall.hindrance {
            Hindrance::Height(rise @ 1..) => format!("it is {rise} higher, and no way leads up"),
            Hindrance::Height(rise) => format!("it is {} lower, and no way leads down", -rise),
            Hindrance::Drop => "a drop is in the way".into(),
            Hindrance::DeadlyGround => "water, lava or gas is in the way".into(),
            Hindrance::Actor(actor) => format!("{} is in the way", self.guide.actor(scene, *actor)),
            Hindrance::Death => "he dies if he goes on".into(),
            Hindrance::Scene(other) => {
                format!("going on takes him to {}", self.guide.scene(*other))
            }
            Hindrance::NoExit => {
                format!("no open exit leads towards {}", self.guide.scene(goal.scene))
            }
            Hindrance::NotSteered => "he does not obey the keys".into(),
            Hindrance::Error(error) => format!("the game fails: {error}"),
            Hindrance::TooLong => "the search gave up".into(),
            _ => "a wall is in the way".into(),
        };
        let of = if scene == goal.scene { "" } else { " of an exit" };
        let short = if distance > 0 { format!(", {distance} short{of}") } else { String::new() };
        format!(
            "the hero gets as far as {x},{y},{z} in {}{short}; {cause}",
            self.guide.scene(scene)
        )
    }
}
