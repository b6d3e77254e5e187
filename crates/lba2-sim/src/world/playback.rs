//! Playing one animation: which frames an actor is between, and how far that has moved it.

use std::sync::Arc;

use lba2_formats::animation::{Animation, Frame, Key};
use lba2_formats::{AnimationId, Vec3, save};

use super::buggy::Chassis;
use super::wagon::Undercarriage;
use super::{Outcome, Time};
use crate::posing::blending::{WHOLE, blend, shortest};
use crate::{Assets, Error};

#[derive(Debug, Clone, Default)]
pub(super) struct Playback {
    pub(super) entry: Option<AnimationId>,
    /// The last frame reached: -1 on the way to the first.
    pub(super) reached: i32,
    pub(super) ahead: usize,
    /// Those of the frame whose motion applies.
    pub(super) flags: u16,
    /// When it left the last frame, is due at the next, and was last moved on.
    pub(super) left: Time,
    pub(super) due: Time,
    pub(super) seen: Time,
    /// How much of the motion to the next frame has been applied.
    pub(super) moved: Vec3,
    pub(super) turned: Vec3,
    /// A new body makes the engine move the animation on although no time has passed.
    pub(super) stirred: bool,
    pub(super) rig: Rig,
    origin: Origin,
    /// The progress that the next drawing will show, if it has changed, and what the last showed.
    pending: Option<i32>,
    shown: Option<i32>,
}

/// What a vehicle lays over the pose, until that next changes.
#[derive(Debug, Clone, Copy, Default)]
pub(super) enum Rig {
    #[default]
    None,
    Wagon(Undercarriage),
    Buggy(Chassis),
}

/// The pose that an actor is moving away from.
#[derive(Debug, Clone, Default)]
enum Origin {
    /// It has had no animation.
    #[default]
    Nowhere,
    Frame(usize),
    /// As it was last drawn in an earlier animation.
    Frozen(Arc<[Key]>),
}

/// What one tick of an animation does.
#[derive(Default)]
pub(super) struct Advance {
    /// In the actor's own axes.
    pub(super) step: Vec3,
    /// About x, y and z, if the frame turns the actor.
    pub(super) turn: Option<Vec3>,
    pub(super) reached_frame: bool,
    pub(super) reached_end: bool,
}

impl Playback {
    pub(super) fn saved(
        entry: AnimationId,
        saved: &save::Animation,
        assets: &Assets<'_>,
    ) -> Outcome<Self> {
        let count = assets.animation(entry)?.frames.len();
        let index = |frame: i32| {
            usize::try_from(frame).ok().filter(|&frame| frame < count).ok_or_else(|| {
                Error::new(format_args!(
                    "the save is at frame {frame} of {entry}, which has {count}"
                ))
            })
        };
        let is_frozen = saved.last_is_pointer != 0 || saved.last.frame == -1;
        let ahead = index(saved.next.frame)?;
        Ok(Self {
            entry: Some(entry),
            reached: if is_frozen { -1 } else { saved.last.frame },
            ahead,
            flags: saved.master_flags as u16,
            left: Time(saved.last.time.0),
            due: Time(saved.next.time.0),
            seen: Time(saved.time.0),
            moved: saved.moved,
            turned: saved.turned.into(),
            origin: Origin::Frame(if is_frozen { ahead } else { index(saved.last.frame)? }),
            ..Self::default()
        })
    }

    /// Stands on the frame ahead, if it was on its way there from another animation.
    pub(super) fn drop_frozen_pose(&mut self) {
        if self.reached == -1 {
            (self.reached, self.origin) = (self.ahead as i32, Origin::Frame(self.ahead));
        }
    }

    /// Has the next animation start on its first frame, rather than travel there.
    pub(super) fn forget_pose(&mut self) {
        self.origin = Origin::Nowhere;
    }

    pub(super) fn start(&mut self, entry: AnimationId, now: Time, assets: &Assets<'_>) -> Outcome {
        if self.entry == Some(entry) {
            return Ok(());
        }
        let frames = &assets.animation(entry)?.frames;
        if matches!(self.origin, Origin::Nowhere) {
            self.depart(Some(0), 1 % frames.len(), frames, now);
            // The engine takes the flags of the frame that it starts on.
            self.flags = frames[0].flags;
        } else {
            let mut pose = self.pose(assets)?;
            pose.truncate(frames[0].keys.len());
            pose.extend(&frames[0].keys[pose.len()..]);
            self.depart(None, 0, frames, now);
            self.origin = Origin::Frozen(pose.into());
        }
        self.entry = Some(entry);
        Ok(())
    }

    /// Goes straight to a frame, if there is such a frame.
    pub(super) fn jump(&mut self, frame: i32, now: Time, assets: &Assets<'_>) -> Outcome<bool> {
        let frames = self.animation(assets)?.map_or(&[][..], |animation| &animation.frames);
        let Some(frame) = usize::try_from(frame).ok().filter(|&frame| frame < frames.len()) else {
            return Ok(false);
        };
        self.depart(Some(frame), (frame + 1) % frames.len(), frames, now);
        Ok(true)
    }

    #[inline(never)]
    fn depart(&mut self, from: Option<usize>, ahead: usize, frames: &[Frame], now: Time) {
        *self = Self {
            entry: self.entry,
            reached: from.map_or(-1, |frame| frame as i32),
            ahead,
            flags: frames[ahead].flags,
            left: now,
            due: now + i32::from(frames[ahead].duration.0),
            seen: now,
            origin: from.map_or(Origin::Nowhere, Origin::Frame),
            ..Self::default()
        };
    }

    /// Moves on to `now`. At most one frame is reached, and the time left over is lost.
    #[inline(always)]
    pub(super) fn advance(&mut self, animation: &Animation, now: Time) -> Advance {
        let stirred = std::mem::take(&mut self.stirred);
        if now < self.seen || (now == self.seen && !stirred) {
            let back = now - self.seen;
            (self.left, self.due, self.seen) = (self.left + back, self.due + back, now);
            self.pending = None;
            return Advance::default();
        }
        let progress = if now >= self.due {
            WHOLE
        } else {
            let [gone, span] = [now, self.due].map(|time| (time - self.left) as u32);
            ((gone << 16).wrapping_add(span.div_ceil(2)) / span.max(1)) as i32
        };
        let frame = &animation.frames[self.ahead];
        let increase = |applied: &mut Vec3, total: Vec3| {
            let so_far = total.map(|value| progress.wrapping_mul(value) >> 16);
            so_far - std::mem::replace(applied, so_far)
        };
        let angles = || frame.turn.map(|angle| shortest(angle.0.into())).into();
        let advance = Advance {
            step: match frame.step {
                [0, 0, 0] if self.moved == Vec3::ZERO => Vec3::ZERO,
                step => increase(&mut self.moved, step.into()),
            },
            turn: (self.flags & Frame::TURNS != 0).then(|| increase(&mut self.turned, angles())),
            reached_frame: now >= self.due,
            reached_end: now >= self.due && self.ahead + 1 == animation.frames.len(),
        };
        (self.seen, self.pending) = (now, Some(progress));
        if advance.reached_frame {
            self.depart(
                Some(self.ahead),
                animation.frame_after(self.ahead),
                &animation.frames,
                now,
            );
        }
        advance
    }

    #[inline(always)]
    pub(super) fn animation<'a>(&self, assets: &'a Assets<'_>) -> Outcome<Option<&'a Animation>> {
        self.entry.map(|entry| assets.animation(entry)).transpose()
    }

    /// Brings the pose up to date, which the engine does only for what it draws.
    pub(super) fn show(&mut self) {
        if let Some(progress) = self.pending.take() {
            (self.shown, self.stirred) = (Some(progress), false);
            self.rig = Rig::None;
        }
    }

    /// A key for each bone after the first, as last shown.
    pub(super) fn pose(&self, assets: &Assets<'_>) -> Outcome<Vec<Key>> {
        let Some(Animation { frames, .. }) = self.animation(assets)? else { return Ok(Vec::new()) };
        let from = match &self.origin {
            Origin::Nowhere => &[][..],
            Origin::Frame(frame) => &frames[*frame].keys,
            Origin::Frozen(keys) => keys,
        };
        let keys = from.iter().zip(&frames[self.ahead].keys);
        let mut pose: Vec<_> = match self.shown {
            Some(progress) => keys.map(|(&from, &to)| blend(from, to, progress)).collect(),
            None => from.into(),
        };
        match self.rig {
            Rig::None => {}
            Rig::Wagon(undercarriage) => undercarriage.apply(&mut pose),
            Rig::Buggy(chassis) => chassis.apply(&mut pose),
        }
        Ok(pose)
    }
}
