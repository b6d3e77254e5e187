//! What happens in a tick that a host may want to show, play or note.

use lba2_formats::vocabulary::{HeroMode, Inputs, ZoneKind};
use lba2_formats::{GameVarId, SampleId, SceneId, TextId, Vec3};

use crate::{ActorId, ScriptPlace};

/// Something that happened.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Event {
    /// What it was.
    pub what: Happening,
    /// The instruction that did it, if a script did.
    pub place: Option<ScriptPlace>,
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
    /// A sound was stopped.
    SoundStopped(SampleId),
    /// A piece of music started.
    Music(u8),
    /// An actor spoke, or the hero read a sign.
    #[non_exhaustive]
    Said {
        /// Who did.
        actor: ActorId,
        /// The island whose texts hold the line.
        island: u8,
        /// The line.
        text: TextId,
    },
    /// The hero read this line of the texts that belong to no island.
    Read(TextId),
    /// An actor asked a question, and the hero answered.
    #[non_exhaustive]
    Asked {
        /// Who asked.
        actor: ActorId,
        /// The island whose texts hold the lines.
        island: u8,
        /// The question.
        text: TextId,
        /// The answers on offer.
        choices: Vec<TextId>,
        /// The one that was given.
        answer: TextId,
    },
    /// A game variable was given another value by a script.
    #[non_exhaustive]
    GameVar {
        /// Which one.
        var: GameVarId,
        /// Its value before.
        old: i16,
        /// Its value now.
        new: i16,
    },
    /// The same for a scene variable.
    #[non_exhaustive]
    SceneVar {
        /// Which one.
        var: u8,
        /// Its value before.
        old: u8,
        /// Its value now.
        new: u8,
    },
    /// The hero held up an item that he has found.
    Found(u8),
    /// A picture filled the screen.
    #[non_exhaustive]
    Picture {
        /// Its number in scripts.
        picture: u8,
        /// How it appears.
        effect: u8,
    },
    /// The video of this name played.
    Video(String),
    /// The screen changed its palette.
    #[non_exhaustive]
    Palette {
        /// Its number in scripts.
        palette: u8,
        /// Whether it did so gradually.
        fade: bool,
    },
    /// An arrow was put on the holomap, or taken off.
    #[non_exhaustive]
    HolomapMark {
        /// The place that it points at.
        place: u8,
        /// Whether it is now there.
        on: bool,
    },
    /// A key was pressed that opens a screen of the host's, such as a menu or the inventory.
    Screen(Inputs),
    /// The game ended.
    Ended(Ending),
}

/// How a game ends.
#[derive(Debug, Clone, Copy, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "snake_case")]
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
