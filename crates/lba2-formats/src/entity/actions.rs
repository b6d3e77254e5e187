//! The table of what an animation can do.

use crate::Namespace::{FixedBody, Flow, Impact, Sample, Sprite};
use crate::field::Meaning::{Angle, Number, Reference};
use crate::field::Width::{I16, I32, U8};
use crate::field::{Field, Meaning, Width};
use crate::reader::Reader;

/// The description of one action.
#[derive(Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ActionSpec {
    /// Its first byte.
    pub code: u8,
    /// Its name.
    pub name: &'static str,
    /// Its operands, in stored order.
    pub operands: &'static [Field],
    doc: &'static str,
}

/// One action with a value for each of its operands.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Action {
    spec: &'static ActionSpec,
    values: Vec<i64>,
}

const fn field(name: &'static str, width: Width, meaning: Meaning, doc: &'static str) -> Field {
    Field { name, aliases: &[], width, meaning, doc }
}

const FRAME: Field = field("frame", U8, Number, "0 at the start or a loop, n at key frame n - 1.");
const LAST_FRAME: Field = field("last_frame", U8, Number, "Where it ends, counted as `frame` is.");
const X: Field = field("x", I16, Number, "Sideways from the actor.");
const Y: Field = field("y", I16, Number, "Up from the actor's feet.");
const Z: Field = field("z", I16, Number, "Forwards from the actor.");
const MIN_X: Field = field("min_x", I16, Number, "The lowest x, not turned.");
const MIN_Y: Field = field("min_y", I16, Number, "The lowest y.");
const MIN_Z: Field = field("min_z", I16, Number, "The lowest z, not turned.");
const MAX_X: Field = field("max_x", I16, Number, "The highest x, not turned.");
const MAX_Y: Field = field("max_y", I16, Number, "The highest y.");
const MAX_Z: Field = field("max_z", I16, Number, "The highest z, not turned.");
const HALF_SIDE: Field = field("half_side", I16, Number, "Half the side of the cube.");
const FORCE: Field = field("force", U8, Number, "The damage done.");
const ALPHA: Field = field("alpha", I16, Angle, "The pitch of the throw.");
const BETA: Field = field("beta", I16, Angle, "The heading, relative to the actor's.");
const SPEED: Field = field("speed", I16, Number, "The speed at the start.");
const WEIGHT: Field = field("weight", U8, Number, "How fast it falls.");
const TARGET: Field = field("target", U8, Number, "The actor that it flies to.");
const AMOUNT: Field = field("amount", U8, Number, "The life that it gives.");
const POINT: Field = field("point", I16, Number, "A point of the actor's body.");
const SCALE: Field = field("scale", I32, Number, "The scale at which it is drawn.");
const REPEATS: Field = field("repeats", I16, Number, "How often it plays.");
const SPREAD: Field = field("spread", I16, Number, "The range of the random change of pitch.");
const VOLUME: Field = field("volume", U8, Number, "How loud it is.");
const PITCH: Field = field("pitch", I16, Number, "How high it is.");
const SAMPLE: Field = field("sample", I16, Reference(Sample), "The sound.");
const SPRITE: Field =
    field("sprite", U8, Reference(Sprite), "Of `spriraw.hqr` below 100, else of `sprites.hqr`.");
const BODY: Field = field("body", I16, Reference(FixedBody), "The model thrown.");
const FLOW: Field = field("flow", U8, Reference(Flow), "The emitter.");
const IMPACT: Field = field("impact", I16, Reference(Impact), "The effect.");

macro_rules! actions {
    ($(#[doc = $doc:literal] $code:literal $name:ident($($operand:ident)*);)*) => {
        impl ActionSpec {
            /// Every action, in order of code. Any other code ends an animation's list.
            pub const ALL: &[Self] = &[$(Self {
                code: $code,
                name: stringify!($name),
                operands: &[$($operand),*],
                doc: $doc,
            }),*];
        }
    };
}

actions! {
    /// Hurts whom the actor touches.
    5 hit(FRAME FORCE);
    /// Plays a sound.
    6 sound(FRAME SAMPLE);
    /// Plays a sound at a random pitch.
    7 random_sound(FRAME SAMPLE SPREAD);
    /// Throws a sprite.
    8 throw(FRAME Y SPRITE ALPHA BETA SPEED WEIGHT FORCE);
    /// Throws the magic ball.
    9 magic_ball(FRAME Y ALPHA SPEED WEIGHT);
    /// Plays a sound several times.
    10 repeat_sound(FRAME SAMPLE REPEATS SPREAD VOLUME PITCH);
    /// Fires a shot that follows an actor.
    11 homing_shot(FRAME Y SPRITE TARGET SPEED FORCE);
    /// Throws a sprite, adding the pitch to the hero.
    12 aimed_throw(FRAME Y SPRITE ALPHA BETA SPEED WEIGHT FORCE);
    /// Stops a sound.
    13 stop_sound(FRAME SAMPLE);
    /// Changes the actor's box.
    14 set_box(FRAME MIN_X MIN_Y MIN_Z MAX_X MAX_Y MAX_Z);
    /// Plays the left footstep.
    15 left_step(FRAME);
    /// Plays the right footstep.
    16 right_step(FRAME);
    /// Hurts with the hero's force, which follows the magic level.
    17 hero_hit(FRAME);
    /// As `throw`, from an offset.
    18 throw_from(FRAME X Y Z SPRITE ALPHA BETA SPEED WEIGHT FORCE);
    /// As `aimed_throw`, from an offset.
    19 aimed_throw_from(FRAME X Y Z SPRITE ALPHA BETA SPEED WEIGHT FORCE);
    /// As `homing_shot`, from an offset.
    20 homing_shot_from(FRAME X Y Z SPRITE TARGET SPEED FORCE);
    /// As `magic_ball`, from an offset.
    21 magic_ball_from(FRAME X Y Z ALPHA SPEED WEIGHT);
    /// Hurts whoever is within a cube.
    22 hit_within(FRAME FORCE X Y Z HALF_SIDE);
    /// Throws a model.
    23 throw_body(FRAME X Y Z BODY ALPHA BETA SPEED WEIGHT FORCE);
    /// Starts an emitter.
    26 flow(FRAME X Y Z FLOW);
    /// Throws a dart. The engine skips a byte too many on other frames, so it must come last.
    27 dart(FRAME Y ALPHA SPEED WEIGHT);
    /// Makes the actor immune between two frames.
    28 immune(FRAME LAST_FRAME);
    /// Plays the sound of the magic ball.
    29 magic_ball_sound(FRAME);
    /// Drops a heart from the conch.
    30 conch_heart(FRAME X Y Z AMOUNT);
    /// Undoes `set_box`.
    31 restore_box(FRAME);
    /// Gives the last thing thrown an effect on contact.
    32 thrown_impact(IMPACT);
    /// Deflects projectiles.
    33 deflect(FRAME);
    /// Lets the last thing thrown be deflected, and then do this damage.
    34 thrown_deflectable(FORCE);
    /// Makes the last thing thrown transparent.
    35 thrown_transparent();
    /// Scales the last thing thrown.
    36 thrown_scale(SCALE);
    /// The next running jump is off the left foot.
    37 left_jump(FRAME);
    /// The next running jump is off the right foot.
    38 right_jump(FRAME);
    /// Plays a sound with a volume and a pitch.
    39 tuned_sound(FRAME SAMPLE SPREAD VOLUME PITCH);
    /// Plays an effect.
    40 impact(FRAME X Y Z IMPACT);
    /// Throws a sprite from a point of the body.
    41 throw_from_point(FRAME POINT SPRITE ALPHA SPEED WEIGHT);
    /// Casts the lightning spell.
    42 lightning(FRAME);
}

impl ActionSpec {
    /// The action with this code.
    pub fn of(code: u8) -> Option<&'static Self> {
        Self::ALL.iter().find(|spec| spec.code == code)
    }

    /// One sentence on what the action does.
    pub fn help(&self) -> &'static str {
        self.doc.trim()
    }

    /// The action with these values, if there is one for each operand and each fits.
    pub fn action(&'static self, values: &[i64]) -> Option<Action> {
        let fit = self.operands.iter().zip(values).all(|(f, v)| f.width.range().contains(v));
        (fit && values.len() == self.operands.len())
            .then(|| Action { spec: self, values: values.into() })
    }
}

impl Action {
    /// What it is.
    pub fn spec(&self) -> &'static ActionSpec {
        self.spec
    }

    /// One value for each of its [`ActionSpec::operands`].
    pub fn values(&self) -> &[i64] {
        &self.values
    }

    pub(super) fn read_from(reader: &mut Reader<'_>) -> Option<Self> {
        let spec = ActionSpec::of(reader.u8("an action").ok()?)?;
        let values = spec.operands.iter().map(|field| field.width.read(reader, field.name).ok());
        Some(Self { spec, values: values.collect::<Option<_>>()? })
    }

    pub(super) fn write_to(&self, out: &mut Vec<u8>) {
        out.push(self.spec.code);
        for (field, &value) in self.spec.operands.iter().zip(&self.values) {
            field.width.write(value, out);
        }
    }
}
