//! What happens in a tick that a host may want to show, play or note.

use lba2_formats::script::Language;
use lba2_formats::vocabulary::{HeroMode, Inputs, ZoneKind};
use lba2_formats::{SampleId, SceneId, Vec3};

use super::ActorId;

/// Something that happened.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Event {
    /// What it was.
    pub what: Happening,
    /// The instruction that did it, if a script did.
    pub place: Option<ScriptPlace>,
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

/// The kinds of [`Event`].
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub enum Happening {
    /// A scene was loaded.
    Entered(SceneId),
    /// An actor came into a zone.
    #[non_exhaustive]
    InZone {
        /// Who did.
        actor: ActorId,
        /// The zone's kind.
        kind: ZoneKind,
        /// The number by which scripts know it.
        number: i32,
    },
    /// An actor was hit.
    #[non_exhaustive]
    Hit {
        /// Who was.
        actor: ActorId,
        /// By whom: itself, for a floor or a zone.
        by: ActorId,
        /// The life points lost, after armour.
        damage: i32,
    },
    /// An actor other than the hero died.
    Died(ActorId),
    /// The hero came back to life.
    UsedClover,
    /// The hero changed his behaviour, outfit or vehicle.
    Mode(HeroMode),
    /// A sound started.
    #[non_exhaustive]
    Sound {
        /// What plays.
        sample: SampleId,
        /// Where, unless it is heard everywhere.
        position: Option<Vec3>,
    },
    /// A key was pressed that opens a screen of the host's, such as a menu or the inventory.
    Screen(Inputs),
    /// The game ended.
    Ended(Ending),
}

/// How a game ends.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Ending {
    /// The hero died with no clover left, or a script said so.
    GameOver,
    /// The story is over.
    TheEnd,
    /// A script left the game.
    Exit,
}

impl Ending {
    /// Its name in traces and case files.
    pub const fn name(self) -> &'static str {
        match self {
            Self::GameOver => "game_over",
            Self::TheEnd => "the_end",
            Self::Exit => "exit",
        }
    }
}
