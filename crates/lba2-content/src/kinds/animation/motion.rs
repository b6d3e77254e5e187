//! An animation as curves. Time 0 is where the actor starts, and each later key is a frame.

use std::array::from_fn;

use glam::{DQuat, DVec3};
use lba2_formats::animation::{Animation, Frame};

use super::angles::{Angles, rotation, signed};
use super::curve::{Curve, Value};

/// An hour, in milliseconds. Times in glTF are exact to the millisecond a little longer.
pub(super) const LONGEST: f64 = 3_600_000.0;
/// The longest time between an editor's samples: 20 to the second.
const SAMPLE_GAP: f64 = 50.5;

#[derive(Default)]
pub(super) struct Motion {
    /// Bone 0 is the actor, which moves through the scene.
    pub(super) bones: Vec<Bone>,
    /// Whether an editor wrote it, which may have put samples in place of the keys.
    pub(super) edited: bool,
}

/// How a bone differs from its rest, in the game's axes as its parent carries them.
#[derive(Clone, Default)]
pub(super) struct Bone {
    pub(super) turn: Curve<DQuat>,
    pub(super) shift: Curve<DVec3>,
}

impl Bone {
    fn push(&mut self, time: f64, turn: DQuat, shift: DVec3) {
        // Of a rotation's two quaternions, editors blend well only to the nearer.
        let flipped = self.turn.0.last().is_some_and(|last| last.1.dot(turn) < 0.0);
        self.turn.0.push((time, if flipped { -turn } else { turn }));
        self.shift.0.push((time, shift));
    }

    pub(super) fn is_at_rest(&self) -> bool {
        self.turn.stays_at(DQuat::IDENTITY) && self.shift.stays_at(DVec3::ZERO)
    }
}

/// How a frame changes the actor's angles.
pub(super) fn turn(frame: &Frame) -> Angles {
    frame.turn.map(|angle| if frame.turns() { signed(angle.steps()) } else { 0 })
}

/// The axes of a step that is taken while turning: those of the half-way point.
pub(super) fn heading(from: Angles, to: Angles) -> DQuat {
    rotation(from_fn(|axis| from[axis] + (to[axis] - from[axis]) / 2))
}

impl Motion {
    pub(super) fn of(animation: &Animation) -> Self {
        let Animation { frames, loop_frame, .. } = animation;
        // An animation that loops whole comes from its last pose.
        let Some(start) = (if *loop_frame == 0 { frames.last() } else { frames.first() }) else {
            return Self::default();
        };
        let mut bones = vec![Bone::default(); animation.bone_count()];
        let mut add = |time, angles, place, frame: &Frame| {
            bones[0].push(time, rotation(angles), place);
            for (bone, key) in bones[1..].iter_mut().zip(&frame.keys) {
                if key.is_translation() {
                    bone.push(time, DQuat::IDENTITY, key.values.map(f64::from).into());
                } else {
                    bone.push(time, rotation(key.values.map(i32::from)), DVec3::ZERO);
                }
            }
        };
        let (mut time, mut angles, mut place) = (0.0, [0; 3], DVec3::ZERO);
        add(time, angles, place, start);
        for frame in frames {
            let turned = from_fn(|axis| angles[axis] + turn(frame)[axis]);
            place += heading(angles, turned) * DVec3::from(frame.step.map(f64::from));
            angles = turned;
            // glTF cannot have two keys at one time.
            time += f64::from(frame.duration.0.max(1));
            add(time, angles, place, frame);
        }
        Self { bones, edited: false }
    }

    /// The times at which any curve has a key.
    pub(super) fn times(&self) -> Vec<f64> {
        let all = self.bones.iter().flat_map(|bone| bone.turn.times().chain(bone.shift.times()));
        let mut times: Vec<_> = all.collect();
        times.sort_by(f64::total_cmp);
        times.dedup_by_key(|time| time.round());
        times
    }

    /// Puts keys in place of an editor's samples, at the times of `base` if the samples fit those.
    pub(super) fn unsample(&mut self, base: &Self) {
        let (times, base_times) = (self.times(), base.times());
        let gaps: Vec<_> = times.windows(2).map(|pair| pair[1] - pair[0]).collect();
        let even = gaps.iter().all(|&gap| gap < SAMPLE_GAP && (gap - gaps[0]).abs() < 0.1);
        let still = self.bones.iter().all(|b| b.turn.is_constant() && b.shift.is_constant());
        let as_base = times.iter().map(|time| time.round()).eq(base_times.iter().copied());
        if !self.edited || as_base || !(even || (still && gaps.len() == 1)) {
            return;
        }
        let ends = times.last().zip(base_times.last());
        let same_length = ends.is_some_and(|(end, base)| (end - base).abs() < SAMPLE_GAP);
        let refit = |(bone, base): (&Bone, &Bone)| {
            let (turn, shift) = (bone.turn.refitted(&base.turn), bone.shift.refitted(&base.shift));
            Some(Bone { turn: turn?, shift: shift? }).filter(|_| same_length)
        };
        let refitted: Vec<_> = self.bones.iter().zip(&base.bones).map(refit).collect();
        let all_fit = same_length && refitted.iter().all(Option::is_some);
        for (index, bone) in self.bones.iter_mut().enumerate() {
            let moves = !(bone.turn.is_constant() && bone.shift.is_constant());
            *bone = match refitted.get(index) {
                Some(Some(refitted)) if all_fit || moves => refitted.clone(),
                _ if all_fit => Bone { turn: held(&bone.turn), shift: held(&bone.shift) },
                _ => Bone { turn: bone.turn.simplified(), shift: bone.shift.simplified() },
            };
        }
    }
}

/// The curve with as few keys as it needs, which is one if it does not move.
fn held<V: Value>(curve: &Curve<V>) -> Curve<V> {
    if curve.is_constant() { Curve(vec![(0.0, curve.at(0.0))]) } else { curve.simplified() }
}
