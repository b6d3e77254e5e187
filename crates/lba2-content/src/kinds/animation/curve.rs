//! A value that changes with time, and how to find the keys behind a list of samples.

use glam::{DQuat, DVec3, DVec4};

use super::angles::STEP;

/// A gap that rounding to the game's units hides.
pub(super) const EXACT: f64 = 0.4;
/// A gap that is not worth a frame.
const CLOSE: f64 = 3.0;

/// A rotation, or a position in the game's units.
pub(super) trait Value: Copy + Default {
    /// In steps or in units.
    fn gap(self, other: Self) -> f64;
    /// The value at `part` of the way: as glTF has it, and as Blender does.
    fn blends(self, to: Self, part: f64) -> [Self; 2];
    /// For each way of blending, the end of the way of which `through` is at `part`.
    fn ends(self, through: Self, part: f64) -> [Self; 2];
}

impl Value for DVec3 {
    fn gap(self, other: Self) -> f64 {
        self.distance(other)
    }

    fn blends(self, to: Self, part: f64) -> [Self; 2] {
        [self.lerp(to, part); 2]
    }

    fn ends(self, through: Self, part: f64) -> [Self; 2] {
        self.blends(through, part.recip())
    }
}

impl Value for DQuat {
    fn gap(self, other: Self) -> f64 {
        self.dot(other).abs().min(1.0).acos() * 2.0 / STEP
    }

    fn blends(self, to: Self, part: f64) -> [Self; 2] {
        [self.slerp(to, part).normalize(), self.lerp(to, part)]
    }

    fn ends(self, through: Self, part: f64) -> [Self; 2] {
        let through = if self.dot(through) < 0.0 { -through } else { through };
        // The chord from here to the end passes the direction of `through` at this distance.
        let (rest, along) = (1.0 - part, (1.0 - part) * self.dot(through));
        let distance = along + (along * along - rest * rest + part * part).max(0.0).sqrt();
        let chord = DVec4::from(through * distance - self * rest).normalize_or(self.into());
        [self.blends(through, part.recip())[0], Self::from_vec4(chord)]
    }
}

/// A time in milliseconds, and the value then.
pub(super) type Key<V> = (f64, V);

/// Keys in order of time, joined by straight lines. Without any, the value is the default.
#[derive(Clone, Default)]
pub(super) struct Curve<V>(pub(super) Vec<Key<V>>);

/// How far `sample` is from the line between two keys.
fn miss<V: Value>(from: Key<V>, to: Key<V>, sample: Key<V>) -> f64 {
    let [a, b] = from.1.blends(to.1, (sample.0 - from.0) / (to.0 - from.0));
    a.gap(sample.1).min(b.gap(sample.1))
}

impl<V: Value> Curve<V> {
    pub(super) fn times(&self) -> impl Iterator<Item = f64> {
        self.0.iter().map(|key| key.0)
    }

    pub(super) fn at(&self, time: f64) -> V {
        match self.0.split_at(self.0.partition_point(|key| key.0 <= time)) {
            ([.., from], [to, ..]) => from.1.blends(to.1, (time - from.0) / (to.0 - from.0))[0],
            ([.., only], _) | (_, [only, ..]) => only.1,
            _ => V::default(),
        }
    }

    /// Whether it always has this value.
    pub(super) fn stays_at(&self, value: V) -> bool {
        self.0.iter().all(|key| key.1.gap(value) < EXACT)
    }

    pub(super) fn is_constant(&self) -> bool {
        self.stays_at(self.at(0.0))
    }

    /// Without the keys that the lines between the others come close to.
    pub(super) fn simplified(&self) -> Self {
        let Some(last) = self.0.len().checked_sub(1) else { return Self::default() };
        let (mut kept, mut from, mut waiting) = (vec![self.0[0]], 0, vec![last]);
        while let Some(&to) = waiting.last().filter(|&&to| to > from) {
            let misses = (from + 1..to).map(|n| (miss(self.0[from], self.0[to], self.0[n]), n));
            match misses.max_by(|a, b| a.0.total_cmp(&b.0)) {
                Some((miss, worst)) if miss > CLOSE => waiting.push(worst),
                _ => {
                    kept.push(self.0[to]);
                    from = to;
                    waiting.pop();
                }
            }
        }
        Self(kept)
    }

    /// The curve with keys at the times of `base` that these keys are samples of, if there is one.
    /// It keeps the base's values where the samples allow.
    pub(super) fn refitted(&self, base: &Self) -> Option<Self> {
        let start = self.at(0.0);
        if self.is_constant() && (self.0.len() <= 2 || base.is_constant()) {
            return Some(Self(base.times().map(|time| (time, start)).collect()));
        }
        let (mut fitted, mut samples) = (vec![(0.0, start)], self.0.get(1..)?);
        for &(time, value) in base.0.get(1..)? {
            let (from, within) = (*fitted.last()?, samples.partition_point(|s| s.0 < time + 0.01));
            let within = samples.split_off(..within)?;
            let guesses = within.last().map(|s| from.1.ends(s.1, (s.0 - from.0) / (time - from.0)));
            let keys = [value].into_iter().chain(guesses.into_iter().flatten());
            let fits = |to: &Key<V>| within.iter().all(|&sample| miss(from, *to, sample) < EXACT);
            fitted.push(keys.map(|value| (time, value)).find(fits)?);
        }
        let end = fitted.last()?.1;
        samples.iter().all(|sample| sample.1.gap(end) < EXACT).then_some(Self(fitted))
    }
}
