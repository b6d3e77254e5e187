//! From curves to the game's frames, keeping what the base has wherever it still fits.

use std::array::from_fn;

use glam::{DQuat, DVec3};
use lba2_formats::animation::{Animation, Frame, Key};
use lba2_formats::{Angle, Millis};

use super::angles::{Angles, nearest};
use super::curve::Value;
use super::motion::{self, Bone, Motion};
use super::rig::bone_name;
use crate::Cause;

/// How long it takes to reach a pose that has no time of its own.
const LONE_POSE: f64 = 200.0;
/// The least turn or shift that the game can tell from none.
const LEAST: f64 = 0.5;

/// The frames of `bones` bones. The loop frame and the flags that `motion` does not imply are clear.
pub(super) fn animation(
    mut motion: Motion,
    bones: usize,
    base: &Animation,
    losses: &mut Vec<String>,
) -> Result<Animation, Cause> {
    if let Some(bone) = motion.bones.iter().skip(bones).position(|bone| !bone.is_at_rest()) {
        losses.push(format!("{} moves, but `bones` is {bones}", bone_name(bones + bone)));
    }
    motion.bones.resize(bones, Bone::default());
    let before = Motion::of(base);
    motion.unsample(&before);
    let (mut times, base_times) = (motion.times(), before.times());
    if times.len() < 2 {
        times = vec![0.0, LONE_POSE];
    }
    losses.extend(edited_start(&motion, &before, &times));

    // A frame stands for the base's of the same number or, if some came or went, of the same time.
    let counterpart = |index: usize| match base_times.get(1..) {
        _ if times.len() == base_times.len() => base.frames.get(index),
        ends => base
            .frames
            .get(ends?.binary_search_by(|t| t.total_cmp(&times[index + 1].round())).ok()?),
    };
    let mut frames = Vec::new();
    let mut angles = nearest(motion.bones[0].turn.at(0.0), [0; 3]);
    for (index, span) in times.windows(2).enumerate() {
        let frame = travel(&motion.bones[0], [span[0], span[1]], &mut angles, counterpart(index));
        frames.push(frame.map_err(|cause| format!("frame {index} {cause}"))?);
    }
    for (index, bone) in motion.bones[1..].iter().enumerate() {
        let (name, shifts) = (bone_name(index + 1), !bone.shift.stays_at(DVec3::ZERO));
        let only_shifts = shifts && bone.turn.stays_at(DQuat::IDENTITY);
        let mut last = if only_shifts { Key::translation([0; 3]) } else { Key::default() };
        let mut does_both = false;
        for (number, frame) in frames.iter_mut().enumerate() {
            let (turn, shift) = (bone.turn.at(times[number + 1]), bone.shift.at(times[number + 1]));
            let near = counterpart(number).and_then(|frame| frame.keys.get(index));
            last = key(turn, shift, near.copied().unwrap_or(last))
                .map_err(|cause| format!("{name} in frame {number} {cause}"))?;
            does_both |= is_turned(turn) && is_shifted(shift);
            frame.keys.push(last);
        }
        if does_both {
            losses.push(format!("{name} turns and shifts at once, and the game does only one"));
        }
    }
    Ok(Animation { frames, loop_frame: 0, spare: base.spare })
}

fn is_turned(turn: DQuat) -> bool {
    turn.gap(DQuat::IDENTITY) >= LEAST
}

fn is_shifted(shift: DVec3) -> bool {
    shift.abs().max_element() >= LEAST
}

/// A warning if the pose at time 0, which the game does not store, was edited by itself.
fn edited_start(motion: &Motion, base: &Motion, times: &[f64]) -> Option<String> {
    let is_edited = |(bone, base): (&Bone, &Bone)| {
        let known = [(base, 0.0), (bone, times[1]), (bone, times[times.len() - 1])];
        known.into_iter().all(|(other, time)| {
            bone.turn.at(0.0).gap(other.turn.at(time)) >= LEAST
                || is_shifted(bone.shift.at(0.0) - other.shift.at(time))
        })
    };
    let name = bone_name(1 + motion.bones.iter().zip(&base.bones).skip(1).position(is_edited)?);
    Some(format!("the first key of {name} is not a frame: an actor starts from the pose it has"))
}

/// A frame without keys, for the root's movement between two times. It turns `angles`.
fn travel(
    root: &Bone,
    [from, to]: [f64; 2],
    angles: &mut Angles,
    base: Option<&Frame>,
) -> Result<Frame, Cause> {
    let (start, base_turn) = (*angles, base.map(motion::turn).unwrap_or_default());
    *angles = nearest(root.turn.at(to), from_fn(|axis| start[axis] + base_turn[axis]));
    let turn: Angles = from_fn(|axis| super::angles::signed(angles[axis] - start[axis]));
    *angles = from_fn(|axis| start[axis] + turn[axis]);
    let step =
        motion::heading(start, *angles).inverse() * (root.shift.at(to) - root.shift.at(from));
    let duration = match u16::try_from((to.round() - from.round()) as i64) {
        Ok(1) if base.is_some_and(|base| base.duration.0 == 0) => 0,
        duration => duration.map_err(|_| "is more than 65535 ms after the key before it")?,
    };
    let unknown_flags = base.map_or(0, |base| base.flags & !(Frame::TURNS | Frame::WEIGHTLESS));
    let spelt = |axis: usize| match base {
        Some(base) if turn[axis] == base_turn[axis] && base.turns() => base.turn[axis],
        _ => Angle::wrapping(turn[axis]),
    };
    Ok(Frame {
        duration: Millis(duration),
        step: units(step)?,
        flags: unknown_flags | if turn == [0; 3] { 0 } else { Frame::TURNS },
        turn: base.filter(|_| turn == base_turn).map_or_else(|| from_fn(spelt), |base| base.turn),
        keys: Vec::new(),
    })
}

/// The key for a pose, spelt as much like `near` as it can be.
fn key(turn: DQuat, shift: DVec3, near: Key) -> Result<Key, Cause> {
    let shifts = match (is_turned(turn), is_shifted(shift)) {
        (turned, shifted) if turned == shifted => near.is_translation(),
        (_, shifted) => shifted,
    };
    let near = match (shifts == near.is_translation(), shifts) {
        (true, _) => near,
        (false, true) => Key::translation([0; 3]),
        (false, false) => Key::rotation([0; 3]),
    };
    if shifts {
        return Ok(Key { values: units(shift)?, ..near });
    }
    let angles = nearest(turn, near.values.map(i32::from));
    let spelt = |axis: usize| match near.values[axis] {
        kept if i32::from(kept) == angles[axis] => kept,
        _ => Angle::wrapping(angles[axis]).0,
    };
    Ok(Key { values: from_fn(spelt), ..near })
}

fn units(distance: DVec3) -> Result<[i16; 3], Cause> {
    let rounded = distance.round().to_array();
    let fits = rounded.iter().all(|units| (i16::MIN.into()..=i16::MAX.into()).contains(units));
    Ok(fits.then(|| rounded.map(|units| units as i16)).ok_or("moves further than 32 m")?)
}
