//! From any sound to one that the engine's mixer plays cleanly.

use std::f64::consts::PI;

use lba2_formats::sound::{MIXER_RATE, Sound};

/// How far the low-pass filter reaches to each side, in zero crossings.
const REACH: usize = 32;
/// The filter is tabulated at this many points between two zero crossings.
const STEPS: usize = 1024;
/// The cut-off as a share of the highest tone that can be held, so that the slope ends below it.
const CUT_OFF: f64 = 0.91;

/// The mixer steps through stereo as if it were one channel, and thins out a high rate with no
/// filter. It raises a low rate by itself. A file with no samples would have its header played.
pub(super) fn playable(Sound { rate, channels, samples }: Sound) -> Sound {
    let mean =
        |frame: &[i16]| frame.iter().copied().map(f64::from).sum::<f64>() / f64::from(channels);
    let mut samples = match channels {
        1 => samples,
        _ => samples.chunks(channels.into()).map(|frame| mean(frame).round() as i16).collect(),
    };
    if rate > MIXER_RATE {
        samples = downsample(&samples, rate);
    }
    samples.resize(samples.len().max(1), 0);
    Sound { rate: rate.min(MIXER_RATE), channels: 1, samples }
}

/// A sinc filter in a Blackman window. The resampling crates choose their arithmetic by processor,
/// and a build has to give the same bytes everywhere.
fn downsample(samples: &[i16], rate: u32) -> Vec<i16> {
    let filter = |step: usize| {
        let x = PI * step as f64 / STEPS as f64;
        let turn = x / REACH as f64;
        let window = 0.42 + 0.5 * turn.cos() + 0.08 * (2.0 * turn).cos();
        if step == 0 { 1.0 } else { window * x.sin() / x }
    };
    let filter: Vec<_> = (0..=REACH * STEPS).map(filter).collect();
    let stride = f64::from(rate) / f64::from(MIXER_RATE);
    let scale = CUT_OFF / stride;
    let reach = REACH as f64 / scale;
    let sample = |index: u64| {
        let centre = index as f64 * stride;
        let near = (centre - reach).ceil() as usize..samples.len().min((centre + reach) as usize);
        let share = |at: usize| {
            let step = (at as f64 - centre).abs() * scale * STEPS as f64;
            f64::from(samples[at]) * filter[(step + 0.5) as usize]
        };
        (scale * near.map(share).sum::<f64>()).round() as i16
    };
    let count = (samples.len() as u64 * u64::from(MIXER_RATE)).div_ceil(rate.into());
    (0..count).map(sample).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn tone(hertz: f64, rate: u32, level: f64) -> Vec<i16> {
        let at = |n| (level * (2.0 * PI * hertz * f64::from(n) / f64::from(rate)).sin()) as i16;
        (0..rate / 20).map(at).collect()
    }

    #[test]
    fn audible_tones_pass_and_higher_ones_leave_no_alias() {
        for (rate, hertz, level) in
            [(48_000, 1000.0, 2e4), (96_000, 15_000.0, 2e4), (48_000, 23_000.0, 0.0)]
        {
            let made = playable(Sound { rate, channels: 1, samples: tone(hertz, rate, 2e4) });
            let ideal = tone(hertz, MIXER_RATE, level);
            assert_eq!((made.rate, made.frames()), (MIXER_RATE, ideal.len()));
            let error = (100..2100).map(|n| made.samples[n].abs_diff(ideal[n])).max().unwrap();
            // Below -56 dB.
            assert!(error <= 31, "{hertz} Hz at {rate} is off by {error}");
        }
    }
}
