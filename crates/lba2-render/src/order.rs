//! The order in which overlapping things are drawn.
//!
//! The engine has no depth buffer for these. It compares every pair of boxes, and then follows
//! the verdicts, which can form cycles.

use lba2_formats::{Bounds, Vec3};
use lba2_sim::Camera;
use lba2_sim::maths::{fixed_cos, fixed_sin};

/// The most items: a full scene's actors, extras, darts and flows, with their shadows.
const CAPACITY: usize = 512;
const WORD: usize = u64::BITS as usize;

/// A set of items, one bit each.
#[derive(Clone, Copy)]
struct Set<const WORDS: usize>([u64; WORDS]);

impl<const WORDS: usize> Set<WORDS> {
    const EMPTY: Self = Self([0; WORDS]);

    /// Tells whether the item is new to the set.
    #[inline]
    fn insert(&mut self, item: usize) -> bool {
        let (word, bit) = (&mut self.0[item / WORD % WORDS], 1 << (item % WORD));
        std::mem::replace(word, *word | bit) & bit == 0
    }

    #[inline]
    fn remove(&mut self, item: usize) {
        self.0[item / WORD % WORDS] &= !(1 << (item % WORD));
    }

    /// The first item that is in `other` too.
    #[inline]
    fn first_of(&self, other: &Self) -> Option<usize> {
        let mut words = self.0.iter().zip(other.0).map(|(a, b)| a & b).enumerate();
        words
            .find(|&(_, word)| word != 0)
            .map(|(at, word)| at * WORD + word.trailing_zeros() as usize)
    }
}

/// The indexes of `boxes`, from back to front.
pub(crate) fn back_to_front(boxes: &[Bounds], camera: Camera) -> Vec<usize> {
    match boxes.len() {
        ..=WORD => sort::<1>(boxes, camera),
        count => sort::<{ CAPACITY / WORD }>(&boxes[..count.min(CAPACITY)], camera),
    }
}

fn sort<const WORDS: usize>(boxes: &[Bounds], camera: Camera) -> Vec<usize> {
    let mut behind = match camera {
        Camera::Isometric { .. } => compare_all(boxes, |earlier, later| {
            largest(earlier.min - later.max).wrapping_sub(largest(later.min - earlier.max))
        }),
        Camera::Perspective { alpha, beta, .. } => {
            let [sin_a, cos_a, sin_b, cos_b] =
                [fixed_sin(alpha), fixed_cos(alpha), fixed_sin(beta), fixed_cos(beta)];
            // The first product wraps, so it can be taken for each box instead of each pair.
            let weights = Vec3::new(-sin_b, sin_a, cos_b);
            let weighted =
                |bounds: &Bounds| (bounds.min + bounds.max).zip(weights, i32::wrapping_mul);
            compare_all(&boxes.iter().map(weighted).collect::<Vec<_>>(), |&earlier, &later| {
                let Vec3 { x, y, z } = (earlier - later).map(|product| product >> 14);
                let (x, z) = (x.wrapping_mul(cos_a) >> 14, z.wrapping_mul(cos_a) >> 14);
                strongest([y, x, z])
            })
        }
    };
    let mut order = Vec::with_capacity(boxes.len());
    let mut undrawn = Set::<WORDS>::EMPTY;
    (0..boxes.len()).for_each(|item| _ = undrawn.insert(item));
    while let Some(first) = undrawn.first_of(&undrawn) {
        let next = hindmost(&mut behind, &undrawn, first, boxes);
        undrawn.remove(next);
        order.push(next);
    }
    order
}

/// A number with the sign of the value of greatest magnitude, or of the first such on a tie.
#[inline]
fn strongest([a, b, c]: [i32; 3]) -> i32 {
    match a.max(b).max(c) + a.min(b).min(c) {
        0 if a.abs() >= b.abs().max(c.abs()) => a,
        0 if b.abs() >= c.abs() => b,
        0 => c,
        lean => lean,
    }
}

/// For each item, those to draw before it. A positive `verdict` puts the later of a pair behind.
#[inline(never)]
fn compare_all<T, const WORDS: usize>(
    items: &[T],
    verdict: impl Fn(&T, &T) -> i32,
) -> Vec<Set<WORDS>> {
    let mut behind = vec![Set::EMPTY; items.len()];
    for (index, later) in items.iter().enumerate() {
        let mut behind_later = Set::EMPTY;
        for (other, (earlier, behind_earlier)) in items[..index].iter().zip(&mut behind).enumerate()
        {
            match verdict(earlier, later) {
                1.. => _ = behind_earlier.insert(index),
                0 => {}
                ..0 => _ = behind_later.insert(other),
            }
        }
        behind[index] = behind_later;
    }
    behind
}

/// Walks to an item with nothing undrawn behind it. A cycle loses the walk's loosest step.
fn hindmost<const WORDS: usize>(
    behind: &mut [Set<WORDS>],
    undrawn: &Set<WORDS>,
    mut start: usize,
    boxes: &[Bounds],
) -> usize {
    loop {
        let (mut current, mut visited, mut steps) = (start, Set::<WORDS>::EMPTY, 0);
        while visited.insert(current) {
            let Some(next) = behind[current].first_of(undrawn) else { return current };
            (current, steps) = (next, steps + 1);
        }
        let (mut from, mut loosest) = (start, (-1, start, start));
        for _ in 0..steps {
            let to = behind[from].first_of(undrawn).unwrap_or(from);
            let gap = gap(boxes[from], boxes[to]);
            if gap > loosest.0 {
                loosest = (gap, from, to);
            }
            from = to;
        }
        let (_, from, to) = loosest;
        behind[from].remove(to);
        start = to;
    }
}

/// How far apart two boxes are, along the axis that parts them most.
fn gap(a: Bounds, b: Bounds) -> i32 {
    largest(a.min - b.max).max(largest(b.min - a.max)).max(0)
}

#[inline]
fn largest(Vec3 { x, y, z }: Vec3) -> i32 {
    x.max(y).max(z)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn hundreds_of_boxes_in_a_row_come_out_from_the_far_end() {
        let places: Vec<_> = (0..400).map(|n| n * 7 % 400).collect();
        let unit = Bounds { min: Vec3::ZERO, max: Vec3::new(5, 5, 5) };
        let boxes: Vec<_> = places.iter().map(|n| unit.moved(Vec3::new(n * 10, 0, 0))).collect();
        let order = back_to_front(&boxes, Camera::Isometric { target: Vec3::ZERO });
        assert!(order.into_iter().map(|index| places[index]).eq(0..400));
    }
}
