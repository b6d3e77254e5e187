//! Fire and smoke.

use glam::{Vec2, Vec3};
use lba2_formats::Colour;

use crate::colours::Ramp;
use crate::maths::{direction, ease_out, mix, noise, progress, random, sine};

const LIGHT: Vec3 = Vec3::new(-0.45, 0.65, 0.6);

/// The normal at `point` of a heap of balls, which drift apart and shrink away as `decay` nears 1.
fn billows(point: Vec2, balls: i32, decay: f32) -> Option<Vec3> {
    let ragged = point + 0.09 * Vec2::new(noise(point * 5.0), noise(point * 5.0 + 9.0)) - 0.045;
    let surface = |ball: i32| {
        let outward = libm::sqrtf(ball as f32 / balls as f32);
        // The golden angle spreads them evenly.
        let centre = direction(0.382 * ball as f32) * outward * mix(0.62, 0.8, decay);
        let life = mix(0.85, 1.15, random(balls, ball));
        let left = 1.0 - (decay / life) * (decay / life);
        let radius = mix(0.46, 0.27, outward) * mix(0.85, 1.15, random(ball, 1)) * left;
        let offset = (ragged - centre) / radius;
        let bulge = (left > 0.0 && offset.length() < 1.0)
            .then(|| libm::sqrtf(1.0 - offset.length_squared()))?;
        Some((0.4 * (1.0 - outward * outward) + radius * bulge, offset.extend(bulge)))
    };
    let front = (0..balls).filter_map(surface).max_by(|a, b| a.0.total_cmp(&b.0));
    front.map(|(_, normal)| normal)
}

/// A ball of fire that rises, cools into smoke and breaks up.
pub(super) fn fireball(point: Vec2, time: f32) -> Option<Colour> {
    let size = mix(0.15, 0.6, ease_out(progress(0.0, 0.35, time))) + 0.12 * time;
    let point = (point - Vec2::Y * mix(0.1, 0.33, time)) / size;
    let normal = billows(point, 19, progress(0.45, 1.08, time))?;
    let grain = noise(point * 4.0 - Vec2::Y * 2.0 * time);
    let heat = 0.9 - 1.65 * time + 0.45 * normal.z + 0.2 * grain
        - 0.3 * point.length_squared()
        - 0.15 * normal.y * time;
    Some(match heat {
        0.06.. => Ramp::FIRE.shade(heat),
        _ => Ramp::SMOKE.shade(0.22 + 0.3 * normal.dot(LIGHT)),
    })
}

/// A puff that swells and breaks up.
pub(super) fn puff(point: Vec2, time: f32, ramp: Ramp) -> Option<Colour> {
    let turned = direction(0.08 * time);
    let point = turned.rotate(point) / mix(0.25, 0.92, ease_out(time));
    let normal = billows(point, 8, progress(0.4, 1.08, time))?;
    let light = turned.rotate(LIGHT.truncate()).extend(LIGHT.z);
    Some(ramp.shade(0.52 - 0.25 * time + 0.3 * normal.dot(light)))
}

/// A soft wisp that curls and thins out.
pub(super) fn fumes(point: Vec2, time: f32) -> Option<Colour> {
    let point = point / mix(0.35, 1.0, ease_out(time));
    let curled = direction(0.3 * point.length() + 0.25 * time).rotate(point);
    let wisps = 0.65 * noise(curled * 2.4 + 3.0) + 0.35 * noise(curled * 5.5);
    let density = (1.0 - point.length_squared()) * (0.2 + wisps) * progress(1.1, 0.35, time);
    (density > 0.12).then(|| Ramp::VENOM.shade(0.1 + 0.65 * density))
}

/// A tongue of flame that leaps up, reddens and dwindles.
pub(super) fn flame(point: Vec2, time: f32) -> Option<Colour> {
    let size = progress(-0.15, 0.25, time).min(mix(1.5, 0.15, time));
    let point = point / size + Vec2::Y * 0.1;
    let above = point.y.max(0.0);
    let sway = 0.2 * above * sine(0.9 * point.y - 1.3 * time);
    let width = 0.34 * (1.0 - 0.8 * above).max(0.05);
    let height = if point.y > 0.0 { 1.05 } else { 0.3 };
    let lick = noise(Vec2::new(point.x * 5.0, point.y * 2.5 - 4.0 * time)) * above;
    let core = 1.0 - Vec2::new((point.x + sway) / width, point.y / height).length() - 0.3 * lick;
    (core > 0.0).then(|| Ramp::FIRE.shade(0.68 - 0.5 * time - 0.15 * above + 0.6 * core))
}
