//! The engine's tables, computed at compile time so that no platform's maths library has a say.

use lba2_formats::Angle;

const QUARTER: usize = 1024;
const EIGHTH: usize = QUARTER / 2;

static SINES: [f32; 4 * QUARTER] = {
    let mut table = [0.0; 4 * QUARTER];
    let mut steps = 0;
    while steps < table.len() {
        table[steps] = sine(steps) as f32;
        steps += 1;
    }
    table
};

/// 2^30 times the tangent, over the first eighth of a turn.
static TANGENTS: [u32; EIGHTH + 1] = {
    let mut table = [0; EIGHTH + 1];
    let mut steps = 0;
    while steps < table.len() {
        table[steps] = ((1 << 30) as f64 * sine(steps) / sine(steps + QUARTER) + 0.5) as u32;
        steps += 1;
    }
    table
};

/// Tangents are looked up by the bits above these. Two steps are further apart than that.
const LOW_BITS: u32 = 20;

/// For each range of tangents, the step nearest to its first, and the last one nearest to that step.
static ARCTANGENTS: [(i32, u32); (1 << (30 - LOW_BITS)) + 1] = {
    let mut table = [(EIGHTH as i32, u32::MAX); _];
    let (mut range, mut steps) = (0, 0);
    while steps < EIGHTH {
        let halfway = TANGENTS[steps].midpoint(TANGENTS[steps + 1]);
        while range <= halfway >> LOW_BITS {
            table[range as usize] = (steps as i32, halfway);
            range += 1;
        }
        steps += 1;
    }
    table
};

/// The Taylor series, on the angle folded into the first quarter.
const fn sine(steps: usize) -> f64 {
    let half = steps % (2 * QUARTER);
    let folded = if half > QUARTER { 2 * QUARTER - half } else { half };
    let x = folded as f64 * std::f64::consts::FRAC_PI_2 / QUARTER as f64;
    let (mut series, mut power) = (1.0, 23);
    while power > 1 {
        series = 1.0 - series * x * x / (power * (power - 1)) as f64;
        power -= 2;
    }
    if steps > 2 * QUARTER { -x * series } else { x * series }
}

#[inline]
pub(super) fn sin(angle: Angle) -> f32 {
    SINES[angle.steps() as usize]
}

#[inline]
pub(super) fn cos(angle: Angle) -> f32 {
    sin(angle + Angle(QUARTER as i16))
}

/// The sine times 16384, as the engine's integer table has it.
pub fn fixed_sin(angle: Angle) -> i32 {
    (16384.0 * sine(angle.steps() as usize)).round() as i32
}

/// The cosine times 16384, as the engine's integer table has it.
pub fn fixed_cos(angle: Angle) -> i32 {
    fixed_sin(angle + Angle(QUARTER as i16))
}

/// The step whose entry in [`TANGENTS`] is nearest, or the lower of two.
#[inline]
fn arctangent(tangent: u32) -> i32 {
    let (steps, halfway) = ARCTANGENTS[(tangent >> LOW_BITS) as usize];
    steps + i32::from(tangent > halfway)
}

/// The direction of a vector in the plane, from +z towards +x.
#[inline(always)]
pub(crate) fn heading(x: i32, z: i32) -> Angle {
    let (across, along) = (u64::from(x.unsigned_abs()), u64::from(z.unsigned_abs()));
    let (small, large) = (across.min(along), across.max(along).max(1));
    let steps = arctangent((((small << 30) + large / 2) / large) as u32);
    let steps = if across > along { 1024 - steps } else { steps };
    let steps = if z < 0 { 2048 - steps } else { steps };
    Angle::wrapping(if x < 0 { -steps } else { steps })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_tables_follow_their_formulas() {
        let radians = |steps: i16| f64::from(steps) * std::f64::consts::PI / 2048.0;
        for steps in 0..4096 {
            let expected = if steps == 2048 { 0.0 } else { radians(steps).sin() };
            assert_eq!(sin(Angle(steps)), expected as f32, "{steps}");
            assert_eq!(fixed_sin(Angle(steps)), (16384.0 * expected).round() as i32, "{steps}");
        }
        for (steps, entry) in (0..).zip(TANGENTS) {
            assert_eq!(entry, (2f64.powi(30) * radians(steps).tan()).round() as u32, "{steps}");
        }
    }

    #[test]
    fn an_arctangent_is_the_nearest_step() {
        for (steps, pair) in (0..).zip(TANGENTS.windows(2)) {
            let halfway = pair[0].midpoint(pair[1]);
            let found = [pair[0], halfway, halfway + 1, pair[1]].map(arctangent);
            assert_eq!(found, [steps, steps, steps + 1, steps + 1]);
        }
    }

    #[test]
    fn headings_go_round_from_z_towards_x() {
        let vectors = [(0, 0), (0, 9), (9, 9), (9, 0), (0, -9), (-9, -9), (i32::MIN, 0)];
        assert_eq!(vectors.map(|(x, z)| heading(x, z).0), [0, 0, 512, 1024, 2048, 2560, 3072]);
    }
}
