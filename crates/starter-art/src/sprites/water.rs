//! Liquids.

use glam::Vec2;
use lba2_formats::Colour;

use super::GROUND_SQUASH;
use crate::colours::Ramp;
use crate::maths::{direction, mix, noise, progress, random, swell};

/// A crown of jets. Each is a string of drops, which merge where they are close.
pub(super) fn spout(point: Vec2, time: f32) -> Option<Colour> {
    const JETS: i32 = 13;
    const DROPS: i32 = 9;
    if point.y < -0.45 {
        return None;
    }
    let (mut density, mut slope) = (0.0, Vec2::ZERO);
    for jet in 0..JETS {
        let outward = direction(jet as f32 / JETS as f32 + 0.02);
        let height = mix(0.5, 0.8, random(jet, 3));
        for drop in 1..=DROPS {
            let speed = drop as f32 / DROPS as f32;
            let flight = time / mix(0.65, 1.02, speed);
            let centre = outward / GROUND_SQUASH * (0.16 + 0.22 * time + 0.55 * speed * flight)
                + Vec2::Y * height * speed * swell(flight);
            let radius = mix(0.15, 0.075, speed) * mix(1.0, 0.5, time);
            let offset = (point - centre) / radius;
            let share = 1.0 - offset.length_squared();
            if flight < 1.0 && share > 0.0 {
                density += share * share;
                slope += offset * share * share;
            }
        }
    }
    let light = (slope / density).dot(Vec2::new(-0.6, 0.8));
    (density > 0.4).then(|| Ramp::WATER.shade(0.62 + 0.3 * point.y + 0.85 * light))
}

/// Three rings that spread over a pool.
pub(super) fn ripple(point: Vec2, time: f32) -> Option<Colour> {
    let point = point * GROUND_SQUASH;
    let reach = point.length() + 0.03 * noise(point * 6.0);
    let front = mix(0.2, 1.0, time * (2.0 - time));
    let crest = |behind: f32| (1.0 - (front - behind - reach).abs() / 0.05) * (1.0 - behind);
    let crests = [0.04, 0.26, 0.48].map(crest).into_iter().fold(0.0, f32::max);
    let brightness = (0.28 + 0.7 * crests) * progress(1.1, 0.35, time);
    (reach < front && brightness > 0.13).then(|| Ramp::WATER.shade(brightness))
}

/// A bubble that grows, and pops in its last frame.
pub(super) fn bubble(point: Vec2, time: f32) -> Option<Colour> {
    if time > 0.875 {
        let droplet = |index| point.distance(direction(index as f32 / 7.0) * 0.85) < 0.12;
        return (0..7).any(droplet).then(|| Ramp::VENOM.shade(0.85));
    }
    let point = point / mix(0.25, 0.85, time);
    let glint = point.distance(Vec2::new(-0.35, 0.4)) < 0.25;
    let brightness = if glint { 1.0 } else { 0.15 + 0.7 * point.length_squared() };
    (point.length() < 1.0).then(|| Ramp::VENOM.shade(brightness))
}
