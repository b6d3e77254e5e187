//! Sounds, synthesised from sine waves and filtered noise. Times are in seconds.

use std::f32::consts::TAU;

use lba2_formats::sound::Sound;

use crate::maths::{mix, progress, random, sine, swell};

const RATE: f32 = 22050.0;
/// Leaves room for two sounds to play at once.
const PEAK: f32 = 22000.0;

pub(crate) struct Recipe {
    pub(crate) name: &'static str,
    length: f32,
    play: fn(&mut Tape),
}

pub(crate) const ALL: &[Recipe] = &[
    Recipe { name: "boom", length: 1.3, play: boom },
    Recipe { name: "clang", length: 0.6, play: clang },
    Recipe { name: "splash", length: 0.9, play: splash },
    Recipe { name: "whoosh", length: 0.8, play: whoosh },
    Recipe { name: "chime", length: 1.2, play: chime },
    Recipe { name: "crackle", length: 1.5, play: crackle },
    Recipe { name: "rocket", length: 1.5, play: rocket },
    Recipe { name: "crack", length: 0.5, play: crack },
    Recipe { name: "tinkle", length: 0.9, play: tinkle },
    Recipe { name: "zap", length: 0.5, play: zap },
    Recipe { name: "gurgle", length: 1.2, play: gurgle },
];

impl Recipe {
    pub(crate) fn record(&self) -> Sound {
        let mut tape = Tape(vec![0.0; (self.length * RATE) as usize]);
        (self.play)(&mut tape);
        let gain = PEAK / tape.0.iter().fold(0.0, |peak, level| level.abs().max(peak));
        let samples = tape.0.iter().enumerate().map(|(index, level)| {
            let fade = progress(self.length, 0.8 * self.length, index as f32 / RATE);
            (level * gain * fade) as i16
        });
        Sound { rate: RATE as u32, channels: 1, samples: samples.collect() }
    }
}

struct Tape(Vec<f32>);

impl Tape {
    /// Adds `wave`, under the envelope `level`, from `start` to the end of the tape.
    fn add(&mut self, start: f32, level: impl Fn(f32) -> f32, mut wave: impl FnMut(f32) -> f32) {
        for (index, sample) in self.0.iter_mut().skip((start * RATE) as usize).enumerate() {
            let time = index as f32 / RATE;
            *sample += level(time) * wave(time);
        }
    }

    /// A sine wave whose frequency follows `hertz`.
    fn tone(&mut self, start: f32, level: impl Fn(f32) -> f32, hertz: impl Fn(f32) -> f32) {
        let mut phase = 0.0;
        self.add(start, level, |time| {
            phase = (phase + hertz(time) / RATE) % 1.0;
            sine(phase)
        });
    }

    /// Noise with little above the frequency `hertz`.
    fn hiss(&mut self, start: f32, level: impl Fn(f32) -> f32, hertz: impl Fn(f32) -> f32) {
        let (mut once, mut twice) = (0.0, 0.0);
        self.add(start, level, |time| {
            let share = 1.0 - libm::expf(-TAU * hertz(time) / RATE);
            let white = 2.0 * random((start * RATE) as i32, (time * RATE) as i32) - 1.0;
            once = mix(once, white, share);
            twice = mix(twice, once, share);
            twice / libm::sqrtf(share)
        });
    }

    /// Struck metal, whose overtones are out of tune and die first.
    fn bell(&mut self, start: f32, peak: f32, decay: f32, hertz: f32) {
        for overtone in [1.0, 2.76, 5.4].into_iter().filter(|ratio| ratio * hertz < RATE / 2.0) {
            self.tone(start, hit(peak / overtone, decay / overtone), |_| hertz * overtone);
        }
    }

    /// Clicks scattered between two times.
    fn clicks(&mut self, count: i32, [from, to]: [f32; 2], peak: f32) {
        for click in 0..count {
            let start = mix(from, to, random(count, click));
            self.hiss(start, hit(peak * random(click, 5), 0.004), |_| 5000.0);
        }
    }

    /// The rising notes of bubbles, scattered up to the time `to`.
    fn bubbles(&mut self, count: i32, to: f32, peak: f32, hertz: f32) {
        for bubble in 0..count {
            let hertz = hertz * mix(0.6, 1.6, random(bubble, 9));
            let start = to * (bubble as f32 + random(count, bubble)) / count as f32;
            self.tone(start, hit(peak, 0.025), |time| hertz * (1.0 + 14.0 * time.min(0.2)));
        }
    }
}

/// An envelope that jumps to `peak`, just slowly enough not to click, and dies away.
fn hit(peak: f32, decay: f32) -> impl Fn(f32) -> f32 {
    move |time| peak * progress(0.0, 0.001, time) * libm::expf(-time / decay)
}

/// An envelope that rises to `peak` and falls again within `length`.
fn surge(peak: f32, length: f32) -> impl Fn(f32) -> f32 {
    move |time| peak * swell(libm::sqrtf(progress(0.0, length, time)))
}

/// A frequency that starts at `from` and settles at `to`.
fn glide(from: f32, to: f32, decay: f32) -> impl Fn(f32) -> f32 {
    move |time| mix(to, from, libm::expf(-time / decay))
}

fn boom(tape: &mut Tape) {
    tape.hiss(0.0, hit(2.0, 0.35), glide(3500.0, 130.0, 0.09));
    tape.tone(0.0, hit(1.0, 0.22), glide(150.0, 42.0, 0.07));
    tape.clicks(14, [0.3, 1.0], 0.2);
}

fn clang(tape: &mut Tape) {
    tape.bell(0.0, 1.0, 0.16, 1180.0);
    tape.bell(0.0, 0.7, 0.12, 1710.0);
    tape.hiss(0.0, hit(1.2, 0.012), |_| 6000.0);
    tape.clicks(18, [0.05, 0.5], 0.4);
}

fn splash(tape: &mut Tape) {
    tape.tone(0.0, hit(0.8, 0.05), glide(130.0, 420.0, 0.08));
    tape.hiss(0.01, surge(1.0, 0.5), glide(5000.0, 1200.0, 0.2));
    tape.bubbles(13, 0.7, 0.22, 900.0);
}

fn whoosh(tape: &mut Tape) {
    tape.hiss(0.0, surge(1.0, 0.8), glide(1800.0, 250.0, 0.25));
}

fn chime(tape: &mut Tape) {
    for (note, hertz) in [659.3, 784.0, 987.8, 1174.7, 1568.0, 1975.5].into_iter().enumerate() {
        tape.bell(0.075 * note as f32, 1.0, 0.28, hertz);
        tape.tone(0.075 * note as f32, hit(0.4, 0.35), |_| hertz + 5.0);
    }
}

fn crackle(tape: &mut Tape) {
    tape.hiss(0.0, surge(0.45, 1.6), |time| 320.0 + 90.0 * sine(7.0 * time));
    tape.clicks(36, [0.0, 1.4], 1.3);
}

fn rocket(tape: &mut Tape) {
    tape.tone(0.0, surge(0.2, 0.42), glide(1100.0, 2900.0, 0.25));
    for start in [0.38, 0.6, 0.74, 0.98] {
        tape.hiss(start, hit(1.4, 0.07), glide(4000.0, 250.0, 0.03));
    }
    tape.clicks(48, [0.55, 1.45], 0.5);
}

fn crack(tape: &mut Tape) {
    for (start, peak, hertz) in [(0.0, 1.0, 170.0), (0.035, 0.7, 290.0), (0.1, 0.4, 230.0)] {
        tape.hiss(start, hit(1.4 * peak, 0.035), glide(4500.0, 700.0, 0.02));
        tape.bell(start, peak, 0.045, hertz);
    }
    tape.clicks(12, [0.05, 0.4], 0.5);
}

fn tinkle(tape: &mut Tape) {
    tape.hiss(0.0, hit(0.8, 0.04), |_| 8000.0);
    for piece in 0..16 {
        let order = piece as f32 / 16.0;
        let hertz = mix(2200.0, 3900.0, random(piece, 2));
        tape.bell(0.7 * order * order, 0.8 - 0.6 * order, 0.06, hertz);
    }
}

fn zap(tape: &mut Tape) {
    for start in [0.0, 0.2] {
        let buzz = |time| hit(1.0, 0.08)(time) * (1.0 - 95.0 * time % 1.0);
        tape.hiss(start, buzz, |_| 7000.0);
        tape.tone(start, hit(0.35, 0.06), glide(3200.0, 120.0, 0.03));
    }
}

fn gurgle(tape: &mut Tape) {
    tape.bubbles(15, 1.05, 1.0, 300.0);
    tape.hiss(0.0, surge(0.12, 1.2), |_| 3500.0);
}
