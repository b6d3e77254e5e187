//! The description of an instruction, from which decoding, encoding, text, checks and the manual work.

use crate::Namespace;
use crate::field::Width;
use crate::vocabulary::ZoneKind;

/// One row of an opcode table.
#[derive(Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Opcode {
    /// Its byte.
    pub number: u8,
    /// Its name in source files.
    pub name: &'static str,
    /// Its name in the engine, if it has one.
    pub engine_name: &'static str,
    /// What follows the opcode, in stored order.
    pub operands: &'static [Operand],
    /// For a condition, the value that it is compared with.
    pub result: Option<Operand>,
    /// The position and the size of the bytes that the engine rewrites and a save holds.
    pub patch: Option<(u8, u8)>,
    pub(super) doc: &'static str,
}

impl Opcode {
    /// What it does, for the manual and for editors.
    pub fn help(&self) -> &'static str {
        self.doc.trim()
    }
}

/// One value of an instruction.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct Operand {
    /// What the manual calls it.
    pub name: &'static str,
    /// How it is stored.
    pub width: Width,
    /// What it stands for.
    pub role: Role,
}

/// What a value of a scene stands for.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Role {
    /// A plain quantity.
    Number,
    /// 4096 to a turn.
    Angle,
    /// 0 for off and 1 for on.
    Flag,
    /// An offset in the same script.
    Jump,
    /// An offset in the Life of the actor whose script this is.
    OwnLife,
    /// An offset in that actor's Track.
    OwnTrack,
    /// An offset in the Life of the actor that the operand before names.
    ActorLife,
    /// An offset in that actor's Track.
    ActorTrack,
    /// Rewritten at run time.
    Scratch(Start),
    /// A position in the scene's actors. The hero is 0.
    Actor,
    /// A position in the scene's points.
    Point,
    /// The number of a Track label.
    Label,
    /// The number of the zones of this kind; for exits, their id.
    Zone(ZoneKind),
    /// One of the 80 variables that a change of scene clears.
    SceneVar,
    /// One of the first 40 game variables.
    Item,
    /// A number with a meaning across the game.
    Asset(Namespace),
    /// A sprite: of `spriraw.hqr` below 100, and of `sprites.hqr` from there.
    Sprite,
    /// A line's id in the text bank of the scene's island.
    Text,
    /// A picture of `screen.hqr`.
    Picture,
    /// A piece of music.
    Music,
    /// A [`GenericBody`](crate::vocabulary::GenericBody) of an actor's entity.
    Body,
    /// A [`GenericAnimation`](crate::vocabulary::GenericAnimation) of an actor's entity.
    Animation,
    /// A [`MoveType`](crate::vocabulary::MoveType).
    MoveType,
    /// A [`HeroMode`](crate::vocabulary::HeroMode).
    HeroMode,
    /// A [`Comparison`](crate::vocabulary::Comparison).
    Comparison,
    /// A row of [`conditions`](super::conditions), which that row's operand follows.
    Condition,
    /// In a table only: the result of the instruction's condition.
    Compared,
    /// In a table only: the result of the last `switch` before it, in byte order.
    Switched,
    /// In a table only: the actor or point that some move types take.
    MoveArgument,
    /// In a table only: a video's name, ended by a zero.
    Video,
}

/// The value that a scratch operand has on disk.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Start {
    /// 0.
    Zero,
    /// -1.
    MinusOne,
    /// That of the operand before it.
    Count,
}

/// Declares a table as `ALL`, in opcode order with no gap, and a constant for each byte.
macro_rules! opcodes {
    ($(
        #[doc = $doc:literal]
        $number:literal $constant:ident $name:literal $engine_name:literal
        ($($operand:ident $width:ident $role:expr),*)
        $(patch $position:literal $size:literal)? $(-> $result_width:ident $result_role:expr)?;
    )*) => {
        $(#[doc = $doc] pub const $constant: u8 = $number;)*

        /// Every row, at the index of its byte.
        pub const ALL: &[super::Opcode] = {
            #[allow(unused_imports, reason = "each table has only some of the roles")]
            use $crate::{
                Namespace::{Flow, GameVar, Impact, Sample, Scene},
                field::Width,
                script::{Operand, Role::*, Start::*},
                vocabulary::ZoneKind::{Camera, Conveyor, Damage, Exit, Fragment, Ladder, Rail, Scenario},
            };
            &[$(super::Opcode {
                number: $number,
                name: $name,
                engine_name: $engine_name,
                operands: &[$(Operand { name: stringify!($operand), width: Width::$width, role: $role }),*],
                result: [$(Some(Operand { name: "value", width: Width::$result_width, role: $result_role }),)? None][0],
                patch: [$(Some(($position, $size)),)? None][0],
                doc: $doc,
            }),*]
        };
    };
}
pub(super) use opcodes;
