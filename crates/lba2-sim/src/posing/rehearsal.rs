//! An animation played on the spot, with no actor and no ticks.

use lba2_formats::Millis;
use lba2_formats::animation::{Animation, Key};

use super::blending::{WHOLE, blend};

/// One moment of an animation that starts again whenever it has come round to its loop frame.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Rehearsal {
    /// A key for each bone after the first.
    pub keys: Vec<Key>,
    /// The last key frame reached.
    pub frame: usize,
    /// How long one round takes.
    pub length: Millis<u32>,
}

impl Rehearsal {
    /// The pose at `time` after the first key frame.
    pub fn at(animation: &Animation, time: Millis<u32>) -> Self {
        let frames = &animation.frames;
        // A frame's duration is that of the way to it.
        let legs = frames.iter().enumerate().map(|(index, from)| {
            let to = frames.get(animation.frame_after(index)).unwrap_or(from);
            (index, from, to, u32::from(to.duration.0).max(1))
        });
        let length = Millis(legs.clone().fold(0u32, |sum, (.., span)| sum.saturating_add(span)));
        let mut left = time.0 % length.0.max(1);
        for (frame, from, to, span) in legs {
            if left < span {
                let progress = (left * WHOLE as u32 / span) as i32;
                let pairs = from.keys.iter().zip(&to.keys);
                let keys = pairs.map(|(&from, &to)| blend(from, to, progress)).collect();
                return Self { keys, frame, length };
            }
            left -= span;
        }
        Self::default()
    }
}

#[cfg(test)]
mod tests {
    use lba2_formats::animation::Frame;

    use super::*;

    #[test]
    fn it_blends_towards_each_frame_in_that_frames_time_and_starts_again() {
        let frame = |duration, x| Frame {
            duration: Millis(duration),
            step: [0; 3],
            flags: 0,
            turn: Default::default(),
            keys: vec![Key::translation([x, 0, 0])],
        };
        let frames = vec![frame(100, 0), frame(200, 80)];
        let animation = Animation { frames, loop_frame: 0, spare: 0 };
        let at = |time| Rehearsal::at(&animation, Millis(time));
        assert_eq!(
            [0, 50, 200, 250, 350].map(|time| at(time).keys[0].values[0]),
            [0, 20, 80, 40, 20]
        );
        assert_eq!((at(250).frame, at(250).length), (1, Millis(300)));
    }
}
