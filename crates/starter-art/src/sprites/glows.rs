//! Things made of light.

use glam::Vec2;
use lba2_formats::Colour;

use super::GROUND_SQUASH;
use crate::colours::Ramp;
use crate::maths::{bearing, direction, ease_out, mix, noise, progress, random, sine, swell};

fn glow(ramp: Ramp, brightness: f32) -> Option<Colour> {
    (brightness > 0.1).then(|| ramp.shade(brightness))
}

/// 1 at the centre of a four-pointed star, and 0 on its outline.
fn star(point: Vec2) -> f32 {
    1.0 - point.abs().map(libm::sqrtf).element_sum()
}

/// The distance from `point` to the stroke between two others, and how far along the nearest is.
fn stroke(point: Vec2, from: Vec2, to: Vec2) -> (f32, f32) {
    let along = ((point - from).dot(to - from) / from.distance_squared(to)).clamp(0.0, 1.0);
    (point.distance(from.lerp(to, along)), along)
}

pub(super) fn flash(point: Vec2, time: f32) -> Option<Colour> {
    let point = point / (1.0 - 1.9 * (time - 0.3) * (time - 0.3));
    let rays = star(point).max(star(direction(0.125).rotate(point) * 1.6));
    let halo = 1.0 - point.length() * 1.9;
    glow(Ramp::GOLD, (5.0 * rays).max(1.3 * halo) * (1.15 - time))
}

/// A ring that races out over the ground.
pub(super) fn ring(point: Vec2, time: f32, ramp: Ramp) -> Option<Colour> {
    let point = point * GROUND_SQUASH;
    let behind = mix(0.1, 1.0, time * (2.0 - time)) - point.length();
    let wake = mix(0.34, 0.1, time) * mix(0.55, 1.3, noise(point.normalize() * 7.0));
    glow(ramp, (behind >= 0.0).then(|| (1.0 - behind / wake) * mix(1.15, 0.35, time))?)
}

pub(super) fn twinkle(point: Vec2, time: f32) -> Option<Colour> {
    let core = star(point / (1.3 * swell(time)));
    (core > 0.0).then(|| Ramp::GOLD.shade(0.7 + core))
}

pub(super) fn ember(point: Vec2, _time: f32) -> Option<Colour> {
    (point.length() < 1.0).then(|| Ramp::FIRE.shade(1.2 - 0.9 * point.length()))
}

/// Three spiral arms that open round a bright heart, and close again.
pub(super) fn vortex(point: Vec2, time: f32) -> Option<Colour> {
    let point = (point - Vec2::Y * 0.15) / (0.85 * libm::sqrtf(swell(time)));
    let reach = point.length();
    let arms = 0.5 + 0.5 * sine(3.0 * bearing(point) + 1.7 * reach - 3.5 * time);
    let body = (1.0 - reach * reach).max(0.0) * mix(0.18, 1.0, arms * arms);
    let heart = 1.5 - 4.5 * reach;
    glow(if heart > 0.5 { Ramp::PINK } else { Ramp::VIOLET }, (1.05 * body).max(heart + 0.15))
}

/// A forked bolt that strikes the anchor twice.
pub(super) fn bolt(point: Vec2, time: f32) -> Option<Colour> {
    const JOINTS: i32 = 9;
    if point.x.abs() > 0.45 || point.y < -0.2 {
        return None;
    }
    let strike = (2.0 * time) as i32;
    let joint = |index: i32| {
        let side = if (index + strike) % 2 == 0 { 0.11 } else { -0.11 };
        let across = side * random(strike, index) * progress(0.0, 2.0, index as f32);
        Vec2::new(across, 0.93 * index as f32 / JOINTS as f32)
    };
    let trunk = (0..JOINTS).map(|index| stroke(point, joint(index), joint(index + 1)).0);
    let forks = [(4, 1.0), (7, -1.0)].map(|(index, side)| {
        let elbow = joint(index) + Vec2::new(0.15 * side, -0.07);
        let tip = elbow + Vec2::new(0.04 * side, -0.17);
        0.008 + 1.5 * stroke(point, joint(index), elbow).0.min(stroke(point, elbow, tip).0)
    });
    let gap = trunk.chain(forks).fold(0.3 * (point * GROUND_SQUASH).length(), f32::min);
    let power = (1.15 - (2.0 * time) % 1.0) * mix(1.0, 0.6, point.y);
    glow(Ramp::ICE, 0.024 * power / (gap + 0.002) - 0.25)
}

/// A spark with a tail, which bursts into two shells of stars.
pub(super) fn rocket(point: Vec2, time: f32, ramp: Ramp) -> Option<Colour> {
    const FUSE: f32 = 0.3125;
    if time < FUSE {
        let (gap, along) = stroke(point, Vec2::ZERO, Vec2::NEG_Y * (0.15 + time));
        return (gap < mix(0.05, 0.012, along)).then(|| Ramp::FIRE.shade(1.0 - 0.8 * along));
    }
    let age = progress(FUSE, 1.0, time);
    let ray = |count: i32, index: i32, reach: f32, ramp: Ramp| {
        let heading = direction((index as f32 + 0.4 * random(count, index)) / count as f32);
        let at = |age: f32| {
            heading * reach * mix(0.85, 1.0, random(index, count)) * ease_out(age)
                - Vec2::Y * 0.06 * age * age
        };
        let (gap, along) = stroke(point, at(age), at((age - 0.3).max(0.0)));
        let alight = age < mix(0.75, 1.1, random(index, 7));
        (alight && gap < mix(0.04 - 0.02 * age, 0.012, along))
            .then(|| ramp.shade(1.1 - 0.45 * age - 0.45 * along))
    };
    (0..9)
        .find_map(|index| ray(9, index, 0.5, Ramp::GOLD))
        .or_else(|| (0..20).find_map(|index| ray(20, index, 0.92, ramp)))
}
