//! Mixing sounds as the engine does, with the player's volume at its highest.

use lba2_formats::sound::{MIXER_RATE, Sound};

const RECORDED_PITCH: i32 = 4096;
const FULL: i32 = 127;
const CENTRE: i32 = 64;
/// The engine fades a sample's last frames, so that it does not end with a click.
const FADE_FRAMES: f64 = 64.0;

/// One playing of a sound.
pub(crate) struct Voice<'a> {
    sound: &'a Sound,
    /// Frames of the sound for each frame of the mix.
    step: f64,
    gains: [f64; 2],
}

impl<'a> Voice<'a> {
    pub(crate) fn new(sound: &'a Sound, pitch: i32, volume: i32, pan: i32) -> Self {
        let pitch = if pitch > 0 { pitch } else { RECORDED_PITCH };
        let share = |part: i32, whole: i32| f64::from(part.clamp(0, whole)) / f64::from(whole);
        let rate = f64::from(sound.rate) * f64::from(pitch) / f64::from(RECORDED_PITCH);
        let sides = [share(FULL - pan, FULL - CENTRE), share(pan, CENTRE)];
        let gains = sides.map(|side| side * share(volume, FULL));
        Self { sound, step: rate / f64::from(MIXER_RATE), gains }
    }

    /// How many frames of the mix it lasts.
    pub(crate) fn length(&self) -> usize {
        (self.sound.frames() as f64 / self.step).ceil() as usize
    }

    /// Its first channel at `frame` of the mix.
    fn level(&self, frame: usize) -> f64 {
        let (position, frames) = (frame as f64 * self.step, self.sound.frames());
        let at = |index: usize| {
            f64::from(self.sound.samples[index.min(frames - 1) * usize::from(self.sound.channels)])
        };
        let (here, next) = (at(position as usize), at(position as usize + 1));
        let fade = ((frames as f64 - position) / FADE_FRAMES).min(1.0);
        (here + (next - here) * position.fract()) * fade
    }
}

/// `frames` of stereo sound, in which all of `voices` start together.
pub(crate) fn mix(voices: &[Voice], frames: usize) -> Sound {
    let mut sum = vec![[0.0; 2]; frames];
    for voice in voices {
        for (frame, [left, right]) in sum.iter_mut().enumerate().take(voice.length()) {
            let level = voice.level(frame);
            *left += level * voice.gains[0];
            *right += level * voice.gains[1];
        }
    }
    // The cast saturates, which is the engine's clipping.
    let samples = sum.as_flattened().iter().map(|&level| level as i16).collect();
    Sound { rate: MIXER_RATE, channels: 2, samples }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn steady(level: i16) -> Sound {
        Sound { rate: 22050, channels: 1, samples: vec![level; 1000] }
    }

    #[test]
    fn pitch_scales_the_length() {
        let lengths = [4096, 8192, 0].map(|pitch| Voice::new(&steady(1), pitch, 127, 64).length());
        assert_eq!(lengths, [2000, 1000, 2000]);
    }

    #[test]
    fn pan_only_ever_lowers_the_far_side() {
        let first = |volume, pan| mix(&[Voice::new(&steady(1270), 4096, volume, pan)], 1).samples;
        assert_eq!(first(255, 64), [1270, 1270]);
        assert_eq!(first(127, 32), [1270, 635]);
        assert_eq!(first(127, 127), [0, 1270]);
        assert_eq!(first(0, 64), [0, 0]);
    }

    #[test]
    fn voices_add_up_clip_and_end() {
        let sound = steady(20000);
        let voices = [4096, 8192].map(|pitch| Voice::new(&sound, pitch, 127, 64));
        let samples = mix(&voices, 2001).samples;
        assert_eq!([0, 1200, 2000].map(|frame| samples[2 * frame]), [i16::MAX, 20000, 0]);
    }
}
