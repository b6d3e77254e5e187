//! Placing a sound between the speakers.

use lba2_formats::impact::PlaySample;
use lba2_formats::{SampleId, Vec3};

use crate::maths::{length, ramp};
use crate::random::Random;
use crate::{Assets, Error, Pixel, Sound, View};

pub(crate) const NO_SAMPLE: SampleId = SampleId(-1);
const FULL_VOLUME: i32 = 127;

/// What reaches the mixer.
pub(crate) fn play(
    PlaySample { sample, pitch, spread, volume }: PlaySample,
    position: Vec3,
    view: &View,
    assets: &Assets<'_>,
    random: &mut Random,
) -> Result<Option<Sound>, Error> {
    let Some((level, pan)) = hear(position, view).filter(|_| sample != NO_SAMPLE) else {
        return Ok(None);
    };
    // A missing sample still costs its draw.
    let pitch = i32::from(pitch) - i32::from(spread) / 2 + random.below(spread);
    let volume = level * i32::from(volume) / FULL_VOLUME;
    Ok(assets.has_sample(sample)?.then_some(Sound { sample, pitch, volume, pan }))
}

/// The level and the pan of a sound at `position`, unless it is out of earshot.
fn hear(position: Vec3, view: &View) -> Option<(i32, i32)> {
    let Pixel { x, y } = view.locate(position)?;
    let (width, height) = (view.screen().width(), view.screen().height());
    let (left, right) = (-width / 2, width + width / 2 - 1);
    if !(left..=right).contains(&x) || !(-height..=2 * height).contains(&y) {
        return None;
    }
    let level = if view.is_isometric() {
        let centre = view.screen().centre();
        ramp(FULL_VOLUME, 0, 700, length([x - centre.x, y - centre.y]))
    } else {
        let distance = length((position - view.eye()).to_array());
        (distance <= 30_000).then(|| ramp(FULL_VOLUME, 0, 25_000, distance - 5000))?
    };
    // The middle half of the screen has the middle half of the pan.
    let (near_left, near_right) = (width / 4, 3 * width / 4);
    let pan = if x < near_left {
        ramp(0, 32, near_left - 1 - left, x - left)
    } else if x <= near_right {
        ramp(32, 96, near_right - near_left, x - near_left)
    } else {
        ramp(96, 127, right - near_right, x - near_right)
    };
    Some((level, pan))
}
