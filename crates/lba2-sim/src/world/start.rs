//! What a new game is given.

use lba2_formats::{GameVarId, Millis, SceneId, TextId};

use crate::{Profile, Screen};

/// How a new game starts.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Start {
    /// The first scene.
    pub scene: SceneId,
    /// The game's clock in milliseconds, from which the random stream starts too.
    pub seed: u32,
    /// The length of a tick.
    pub tick: Millis,
    /// Variables to set before the scene loads.
    pub game_vars: Vec<(GameVarId, i16)>,
    /// The answers to the first questions that scripts ask. See [`World::answer`](crate::World::answer).
    pub answers: Vec<TextId>,
    /// Whether this is the game's self-playing demonstration.
    pub demo: bool,
    /// The screen's size, which decides when the camera moves.
    pub screen: Screen,
    /// The engine to behave as.
    pub profile: Profile,
}

impl Start {
    /// The reference engine at 640 × 480, with ticks of 20 ms and the clock at one second.
    pub fn new(scene: SceneId) -> Self {
        let (screen, profile, game_vars, answers) = Default::default();
        Self {
            scene,
            seed: 1000,
            tick: Millis(20),
            game_vars,
            answers,
            demo: false,
            screen,
            profile,
        }
    }
}
