//! How to point at an actor, and at an instruction.

use std::fmt;

use lba2_formats::SceneId;
use lba2_formats::script::Language;

/// An actor's position in its scene's list.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ActorId(pub u8);

impl ActorId {
    /// The hero.
    pub const HERO: Self = Self(0);
    /// The actor that the engine uses for the mechanical penguin.
    pub const PENGUIN: Self = Self(1);
}

impl fmt::Display for ActorId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "actor {}", self.0)
    }
}

/// One instruction of a scene.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct ScriptPlace {
    /// The scene.
    pub scene: SceneId,
    /// Whose script it is in.
    pub actor: ActorId,
    /// Which of the two.
    pub language: Language,
    /// Its offset in that script.
    pub offset: usize,
}
