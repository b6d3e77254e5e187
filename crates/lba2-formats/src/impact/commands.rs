//! The table of commands, from which decoding, encoding, text and the manual all work.

use crate::field::{Field, record};
use crate::reader::Reader;
use crate::{Angle, Error, FixedBodyId, FlowId, Millis, SampleId, ShapeId, SpriteId};

/// The description of one command.
#[derive(Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Spec {
    /// Its first byte.
    pub opcode: u8,
    /// Its name in source files, which is the engine's in lower case.
    pub keyword: &'static str,
    /// Its operands, in stored order.
    pub operands: &'static [Field],
    doc: &'static str,
}

impl Spec {
    /// One sentence on what the command does.
    pub fn help(&self) -> &'static str {
        self.doc.trim()
    }
}

macro_rules! commands {
    ($(#[doc = $doc:literal] $opcode:literal $keyword:ident => $variant:ident($record:ident) $operands:tt)*) => {
        $(record! { #[doc = $doc] $record $operands })*

        /// One step of a script.
        #[derive(Debug, Clone, Copy, PartialEq, Eq)]
        pub enum Command {
            $(#[doc = $doc] $variant($record),)*
            /// An opcode with no meaning. The engine skips this one byte.
            Unknown(u8),
        }

        impl Spec {
            /// Every command, in opcode order.
            pub const ALL: &[Self] = &[$(Self {
                opcode: $opcode,
                keyword: stringify!($keyword),
                operands: $record::FIELDS,
                doc: $doc,
            }),*];

            /// The command with these values, if there is one for each operand and each fits.
            pub fn command(&self, values: &[i64]) -> Option<Command> {
                match self.opcode {
                    $($opcode => $record::from_values(values).map(Command::$variant),)*
                    _ => None,
                }
            }
        }

        impl Command {
            /// The command's first byte.
            pub fn opcode(&self) -> u8 {
                match *self {
                    $(Self::$variant(_) => $opcode,)*
                    Self::Unknown(opcode) => opcode,
                }
            }

            /// One value for each of its [`Spec::operands`].
            pub fn values(&self) -> Vec<i64> {
                match self {
                    $(Self::$variant(operands) => operands.values(),)*
                    Self::Unknown(_) => Vec::new(),
                }
            }

            pub(super) fn read_operands(opcode: u8, reader: &mut Reader<'_>) -> Result<Self, Error> {
                match opcode {
                    $($opcode => $record::read_from(reader).map(Self::$variant),)*
                    _ => Ok(Self::Unknown(opcode)),
                }
            }

            pub(super) fn write_to(&self, out: &mut Vec<u8>) {
                out.push(self.opcode());
                match self {
                    $(Self::$variant(operands) => operands.write_to(out),)*
                    Self::Unknown(_) => {}
                }
            }
        }
    };
}

impl Command {
    /// The command's description, unless it is [`Command::Unknown`].
    pub fn spec(&self) -> Option<&'static Spec> {
        Spec::ALL.iter().find(|spec| spec.opcode == self.opcode())
    }

    /// Each operand with its value.
    pub fn operands(&self) -> impl Iterator<Item = (&'static Field, i64)> + use<> {
        self.spec().map_or(&[][..], |spec| spec.operands).iter().zip(self.values())
    }
}

commands! {
    /// Plays a sound at the impact's position.
    2 sample => Sample(PlaySample) {
        /// The sound; -1 plays nothing.
        sample: SampleId,
        /// The middle of the pitch range; 4096 is the recorded rate.
        pitch | freq: i16,
        /// The width of the random pitch range.
        spread | decalage: i16,
        /// The volume, up to 127.
        volume | vol: u8,
    }

    /// Starts a cloud of dots.
    3 flow => Flow(EmitDots) {
        /// The emitter.
        flow: FlowId,
    }

    /// Throws one sprite.
    4 throw => Throw(ThrowSprite) {
        /// The picture.
        sprite: SpriteId,
        /// The elevation; 1024 is straight up.
        alpha: Angle,
        /// The heading, added to the owner's facing.
        beta: Angle,
        /// The launch speed in units per 20 ms.
        speed: i16,
        /// The pull of gravity, from 0 to 255.
        weight | poids: i16,
        /// The damage to an actor that it hits.
        force: u8,
    }

    /// Throws one shape.
    5 throw_pof => ThrowPof(ThrowShape) {
        /// The line drawing.
        shape | pof: ShapeId,
        /// The elevation; 1024 is straight up.
        alpha: Angle,
        /// The heading, added to the owner's facing.
        beta: Angle,
        /// The launch speed in units per 20 ms.
        speed: i16,
        /// The pull of gravity, from 0 to 255.
        weight | poids: i16,
        /// The divisor of its size: larger is smaller.
        scale: i32,
    }

    /// Throws one body.
    6 throw_obj => ThrowObj(ThrowBody) {
        /// The model.
        body: FixedBodyId,
        /// The elevation; 1024 is straight up.
        alpha: Angle,
        /// The heading, added to the owner's facing.
        beta: Angle,
        /// The launch speed in units per 20 ms.
        speed: i16,
        /// The pull of gravity, from 0 to 255.
        weight | poids: i16,
        /// The time of one tumble; 0 is none, and below 0 it points along its path.
        spin | rot: Millis<i16>,
        /// The damage to an actor that it hits.
        force: u8,
    }

    /// Plays a run of sprites where the impact is.
    7 sprite => Sprite(Animate) {
        /// The first picture.
        first | deb: SpriteId,
        /// The last picture.
        last | fin: SpriteId,
        /// The length of the whole animation.
        tempo: Millis,
        /// The divisor of its size: larger is smaller, and -1 is unscaled indoors.
        scale: i32,
        /// Whether it blends with what is behind it: 0 or 1.
        transparent | transp: u8,
        /// The damage to an actor that it touches.
        force: u8,
    }

    /// Throws up to 10 sprites or animations from an emitter.
    8 flow_sprite => FlowSprite(EmitSprites) {
        /// The emitter.
        flow: FlowId,
        /// The first picture.
        first | deb: SpriteId,
        /// The last picture; the same as the first for still sprites.
        last | fin: SpriteId,
        /// The length of the whole animation.
        tempo: Millis,
        /// The divisor of their size: larger is smaller, and -1 is unscaled indoors.
        scale: i32,
        /// Whether they blend with what is behind them: 0 or 1.
        transparent | transp: u8,
        /// The damage to an actor that one hits.
        force: u8,
    }

    /// Throws up to 10 bodies from an emitter.
    9 flow_obj => FlowObj(EmitBodies) {
        /// The emitter.
        flow: FlowId,
        /// The model.
        body: FixedBodyId,
        /// The damage to an actor that one hits.
        force: u8,
    }

    /// Throws up to 10 shapes from an emitter.
    10 flow_pof => FlowPof(EmitShapes) {
        /// The emitter.
        flow: FlowId,
        /// The line drawing.
        shape | pof: ShapeId,
        /// The divisor of their size at launch.
        start_scale | scale_deb: i32,
        /// The divisor of their size when they end.
        end_scale | scale_fin: i32,
        /// The time from the start scale to the end scale.
        duration | tempo: Millis,
        /// The time of one turn; 0 is none, and -1 takes each one's speed.
        period | speedrot: Millis<i16>,
    }
}
