//! The hazards of an impact's commands.

use lba2_formats::impact::{Animate, Command, EmitShapes, EmitSprites, Ending, Impact, PlaySample};
use lba2_formats::sprite::SpriteBox;
use lba2_formats::{EntryId, Millis, Namespace, SpriteId};
use lba2_lang::Spot;

use super::Budget;
use super::launch::{Launch, MOST_EXTRAS};
use crate::Rule;
use crate::check::references::{MISSING_SHAPE, exists};
use crate::check::{At, rules};

rules! {
    "Impacts"
    ZERO_SCALE: Error "zero-scale",
        "A shape's scale or start scale is 0, or its end scale is a multiple of 65,536.",
        "It divides by zero while the shape is visible.",
        "Use a scale from 1 to 32767.";
    SCALE_CROSSES_ZERO: Error "scale-crosses-zero",
        "A shape's start scale and its end scale, cut to 16 bits, have opposite signs.",
        "It divides by zero if a frame lands on a scale of 0.",
        "Use scales from 1 to 32767.";
    SPRITE_KIND_CODE: Error "sprite-kind-code",
        "A sprite number below -1.",
        "It takes the number for a kind of extra, and may crash or exit.",
        "Use a sprite that exists.";
    MISSING_SPRITE_BOX: Error "missing-sprite-box",
        "A sprite past the end of the box table, `ress.hqr` entry 8.",
        "It uses other memory as the sprite's box and offset.",
        "Give the sprite a box.";
    UNKNOWN_OPCODE: Error "unknown-opcode",
        "A byte that is no command.",
        "It skips that byte, and runs what was meant as operands.",
        "Remove the byte.";
    MISSING_END: Error "missing-end",
        "A script with no final 0, such as a slot equal to the next.",
        "It runs on into the next impact.",
        "End the script.";
    CUT_COMMAND: Error "cut-command",
        "A last command whose operands are cut short.",
        "It takes them from the next impact.",
        "Complete the command, or remove it.";
    ENDLESS_EXTRA: Warning "endless-extra",
        "An extra that can be weightless, and neither heads down nor, unless it is a shape, sideways.",
        "It never lands, and holds one of the 50 slots. A shape that shrinks away does so only on screen.",
        "Give it a weight from 1 to 255.";
    FULL_POOL: Warning "full-pool",
        "More than 10 flows or 50 extras at once.",
        "It drops the rest.",
        "Throw fewer.";
    WEIGHT_WRAPS: Warning "weight-wraps",
        "An extra's weight can be outside 0 to 255. A flow's weight above 171 can get there.",
        "It keeps only the low byte.",
        "Use a weight from 1 to 255, or up to 171 in a flow.";
    TEMPO_RANGE: Warning "tempo-range",
        "An animation's tempo is outside 1 to 32767.",
        "It cuts the tempo to 16 bits; at 0 or less, the first sprite shows for one tick.",
        "Use a tempo from 1 to 32767.";
    REVERSED_FRAMES: Warning "reversed-frames",
        "An animation's last sprite is below its first.",
        "It ends the animation before drawing it.",
        "Swap them.";
    STILL_SPRITE: Warning "still-sprite",
        "`flow_sprite` has a tempo or is transparent, but its first sprite is its last.",
        "It ignores both, and stops the sprites on the floor.",
        "Set tempo and transparent to 0, or give a run of sprites.";
    SCALE_WRAPS: Warning "scale-wraps",
        "A `throw_pof` scale or a `flow_pof` end scale does not fit 16 bits.",
        "It cuts the end scale; a thrown shape then ends on its second visible tick.",
        "Use a scale from 1 to 32767.";
    INSTANT_SHAPE: Warning "instant-shape",
        "A shape's scales differ and its duration is 0 or less.",
        "It ends the shape on its second visible tick.",
        "Give a duration, or make the scales equal.";
    NO_ROTATION: Warning "no-rotation",
        "A period below -1, or a spin from 1 to 19.",
        "It does not turn the extra.",
        "Use 0 for no turning, or the time of a turn.";
    EXTRA_COUNT: Warning "extra-count",
        "A command throws extras from a flow whose count is not from 1 to 10.",
        "It throws none, or 10.",
        "Use a flow with a count from 1 to 10.";
    TOO_FAST: Warning "too-fast",
        "An extra can start faster than 255 vertically or 511 horizontally.",
        "It lets the extra lag behind its path, by an amount that depends on the frame rate.",
        "Lower the speed.";
    SPEED_WRAPS: Warning "speed-wraps",
        "A command throws extras from a flow whose speed is above 21845.",
        "It can wrap the velocity at 16 bits, which reverses it.",
        "Lower the flow's speed.";
    SPRITE_SCALE: Warning "sprite-scale",
        "A sprite scale of 0 or below -1.",
        "It uses 70, as it also does for -1 outdoors.",
        "Use a scale above 0, or -1 for unscaled indoors.";
    LOUD_SAMPLE: Warning "loud-sample",
        "A volume above 127.",
        "It passes the volume on, and the mixer caps it.",
        "Use a volume up to 127.";
    ZERO_PITCH: Warning "zero-pitch",
        "A pitch that can come out as 0 or less.",
        "It passes the pitch on, and the mixer plays the recorded rate.",
        "Keep the pitch above half of the spread.";
    THROWS_NOTHING: Warning "throws-nothing",
        "`throw` with sprite -1.",
        "It does nothing.",
        "Give a sprite, or remove the command.";
    HITS_OWNER: Warning "hits-owner",
        "A force above 0 in `flow_obj` or `flow_sprite`.",
        "It lets the debris hurt the actor who fired it.",
        "Use a force of 0, unless that is meant.";
}

const SPARK_SHAPE: i64 = 1;

pub(super) fn impact(impact: &Impact, at: &mut At<'_, '_>) {
    let boxes = at.game.parts(&EntryId::RAW_SPRITE_BOXES).ok().and_then(<[_]>::first);
    let boxes = boxes.map_or(0, |entry| entry.size() / SpriteBox::SIZE);
    for (index, &command) in impact.commands.iter().enumerate() {
        Site { at, index, boxes }.command(command);
    }
    match &impact.ending {
        Ending::Closed { .. } => {}
        Ending::Open { partial } if partial.is_empty() => {
            at.raise(MISSING_END, Spot::whole(), "the script does not end")
        }
        Ending::Open { .. } => {
            at.raise(CUT_COMMAND, Spot::whole(), "the last command is cut short")
        }
    }
    if let Some(excess) =
        Budget::excess([&Budget::of(impact.commands.iter().copied(), at.game)].into_iter())
    {
        at.raise(FULL_POOL, Spot::whole(), format_args!("the impact makes {excess}"));
    }
}

/// One command under check.
struct Site<'a, 'b, 'c> {
    at: &'c mut At<'a, 'b>,
    index: usize,
    /// The length of the sprite box table.
    boxes: usize,
}

impl Site<'_, '_, '_> {
    /// Raises `rule` at an operand if it is `broken`, with the operand's value as the message.
    fn operand(
        &mut self,
        broken: bool,
        rule: &'static Rule,
        name: &'static str,
        value: impl Into<i64>,
        remark: &str,
    ) {
        let value = value.into();
        self.at.raise_if(
            broken,
            rule,
            Spot::item(self.index).with_field(name),
            format_args!("{name} is {value}{remark}"),
        );
    }

    fn command(&mut self, command: Command) {
        match command {
            Command::Unknown(opcode) => self.at.raise(
                UNKNOWN_OPCODE,
                Spot::item(self.index),
                format_args!("opcode {opcode} is no command"),
            ),
            Command::Flow(_) => {}
            Command::Sample(play) => self.sample(play),
            Command::Throw(throw) => {
                self.operand(throw.sprite.0 == -1, THROWS_NOTHING, "sprite", -1, "");
                self.sprites("sprite", throw.sprite, throw.sprite);
                self.spark(throw.sprite.0 != -1);
            }
            Command::ThrowPof(throw) => {
                self.end_scale("scale", throw.scale);
            }
            Command::ThrowObj(throw) => {
                self.operand(
                    (1..20).contains(&throw.spin.0),
                    NO_ROTATION,
                    "spin",
                    throw.spin.0,
                    " ms, less than a step",
                );
                self.spark(true);
            }
            Command::Sprite(Animate { first, last, tempo, scale, force, .. }) => {
                self.animation(first, last, Some(tempo), scale);
                self.spark(force > 0);
            }
            Command::FlowSprite(emit) => self.flow_sprite(emit),
            Command::FlowObj(emit) => {
                self.operand(emit.force > 0, HITS_OWNER, "force", emit.force, "");
                self.spark(true);
            }
            Command::FlowPof(emit) => self.flow_shape(emit),
        }
        if let Some(launch) = Launch::of_extras(command, self.at.game) {
            self.flight(command, &launch);
        }
    }

    fn sample(&mut self, PlaySample { pitch, spread, volume, .. }: PlaySample) {
        self.operand(volume > 127, LOUD_SAMPLE, "volume", volume, "");
        let lowest = i32::from(pitch) - i32::from(spread) / 2;
        self.operand(
            lowest <= 0,
            ZERO_PITCH,
            "pitch",
            pitch,
            &format!(", and can come out as {lowest}"),
        );
    }

    fn sprites(&mut self, name: &'static str, first: SpriteId, last: SpriteId) {
        self.operand(first.0 < -1, SPRITE_KIND_CODE, name, first.0, "");
        let highest = first.max(last).0;
        let boxless = usize::try_from(highest).is_ok_and(|sprite| sprite >= self.boxes);
        // A sprite that is missing altogether has its own rule.
        let there = exists(self.at.game, Namespace::Sprite, highest.into()) != Some(false);
        let message = format_args!("sprite {highest} is past the {} sprite boxes", self.boxes);
        self.at.raise_if(
            boxless && there,
            MISSING_SPRITE_BOX,
            Spot::item(self.index).with_field(name),
            message,
        );
    }

    fn animation(&mut self, first: SpriteId, last: SpriteId, tempo: Option<Millis>, scale: i32) {
        self.sprites("first", first, last);
        self.operand(
            last < first,
            REVERSED_FRAMES,
            "last",
            last.0,
            &format!(", and first is {}", first.0),
        );
        self.operand(scale == 0 || scale < -1, SPRITE_SCALE, "scale", scale, "");
        if let Some(Millis(tempo)) = tempo {
            self.operand(!(1..=i16::MAX.into()).contains(&tempo), TEMPO_RANGE, "tempo", tempo, "");
        }
    }

    fn flow_sprite(
        &mut self,
        EmitSprites { first, last, tempo, scale, transparent, force, .. }: EmitSprites,
    ) {
        let still = first == last;
        self.animation(first, last, (!still).then_some(tempo), scale);
        self.operand(
            still && (tempo.0 != 0 || transparent != 0),
            STILL_SPRITE,
            "last",
            last.0,
            ", the same as first",
        );
        self.operand(force > 0, HITS_OWNER, "force", force, "");
        self.spark(still || force > 0);
    }

    fn flow_shape(
        &mut self,
        EmitShapes { start_scale, end_scale, duration, period, .. }: EmitShapes,
    ) {
        let end = self.end_scale("end_scale", end_scale);
        self.operand(start_scale == 0, ZERO_SCALE, "start_scale", 0, "");
        let crosses = start_scale.signum() * end.signum() < 0 && duration.0 > 0;
        self.operand(
            crosses,
            SCALE_CROSSES_ZERO,
            "start_scale",
            start_scale,
            &format!(", and the scale ends at {end}"),
        );
        self.operand(
            start_scale != end && duration.0 <= 0,
            INSTANT_SHAPE,
            "duration",
            duration.0,
            "",
        );
        self.operand(period.0 < -1, NO_ROTATION, "period", period.0, "");
    }

    /// Checks a scale that the engine cuts to 16 bits, and gives what is left of it.
    fn end_scale(&mut self, name: &'static str, scale: i32) -> i32 {
        let cut = i32::from(scale as i16);
        let remark = if cut == scale { String::new() } else { format!(", which is cut to {cut}") };
        self.operand(cut == 0, ZERO_SCALE, name, scale, &remark);
        self.operand(cut != 0 && cut != scale, SCALE_WRAPS, name, scale, &remark);
        cut
    }

    fn spark(&mut self, lands: bool) {
        let missing = lands && exists(self.at.game, Namespace::Shape, SPARK_SHAPE) == Some(false);
        self.at.raise_if(
            missing,
            MISSING_SHAPE,
            Spot::item(self.index),
            "this leaves a spark on landing, and there is no shape 1",
        );
    }

    fn flight(&mut self, command: Command, launch: &Launch) {
        let thrown =
            matches!(command, Command::Throw(_) | Command::ThrowPof(_) | Command::ThrowObj(_));
        let spot = |own| Spot::item(self.index).with_field(if thrown { own } else { "flow" });
        let (count, speed) = (launch.count, *launch.speed.start());
        let at = &mut *self.at;
        at.raise_if(
            !(1..=MOST_EXTRAS).contains(&count),
            EXTRA_COUNT,
            spot(""),
            format_args!("the flow's count is {count}"),
        );
        if count <= 0 {
            return;
        }
        let wrapped = [launch.weight.start(), launch.weight.end()]
            .into_iter()
            .find(|&&w| u8::try_from(w).is_err());
        if let Some(weight) = wrapped {
            at.raise(WEIGHT_WRAPS, spot("weight"), format_args!("the weight can be {weight}"));
        }
        let ends_by_itself =
            matches!(command, Command::FlowSprite(emit) if emit.first != emit.last);
        let is_shape = matches!(command, Command::ThrowPof(_) | Command::FlowPof(_));
        at.raise_if(
            !ends_by_itself && launch.can_float(!is_shape),
            ENDLESS_EXTRA,
            spot("weight"),
            "the weight can be 0, and nothing else brings it down",
        );
        if *launch.speed.end() > i16::MAX.into() {
            at.raise(SPEED_WRAPS, spot("speed"), format_args!("the flow's speed is {speed}"));
        }
        let too_fast = launch.aims().any(|aim| aim.up.abs() >= 256.0 || aim.level >= 512.0);
        at.raise_if(
            too_fast,
            TOO_FAST,
            spot("speed"),
            format_args!("the speed can be {}", launch.speed.end()),
        );
    }
}
