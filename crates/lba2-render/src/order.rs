//! The order in which overlapping things are drawn.
//!
//! The engine has no depth buffer for these. It compares every pair of boxes, and then follows
//! the verdicts, which can form cycles.

use lba2_formats::{Bounds, Vec3};
use lba2_sim::Camera;
use lba2_sim::maths::{fixed_cos, fixed_sin};

/// A set of items, one bit each. The pools hold 60 between them.
type Set = u64;
pub(crate) const CAPACITY: usize = Set::BITS as usize;

/// The indexes of `boxes`, from back to front.
pub(crate) fn back_to_front(boxes: &[Bounds], camera: Camera) -> Vec<usize> {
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
    let mut undrawn: Set = (1 << boxes.len()) - 1;
    while undrawn != 0 {
        let next = hindmost(&mut behind, undrawn, boxes);
        undrawn &= !(1 << next);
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
#[inline]
fn compare_all<T>(items: &[T], verdict: impl Fn(&T, &T) -> i32) -> [Set; CAPACITY] {
    let mut behind = [0; CAPACITY];
    for (index, later) in items.iter().enumerate() {
        let mut behind_later = 0;
        for (other, (earlier, behind_earlier)) in items[..index].iter().zip(&mut behind).enumerate()
        {
            match verdict(earlier, later) {
                1.. => *behind_earlier |= 1 << index,
                0 => {}
                ..0 => behind_later |= 1 << other,
            }
        }
        behind[index] = behind_later;
    }
    behind
}

/// Walks to an item with nothing undrawn behind it. A cycle loses the walk's loosest step.
fn hindmost(behind: &mut [Set; CAPACITY], undrawn: Set, boxes: &[Bounds]) -> usize {
    let lowest = |set: Set| set.trailing_zeros() as usize % CAPACITY;
    let mut start = lowest(undrawn);
    loop {
        let (mut current, mut visited): (_, Set) = (start, 0);
        while visited & 1 << current == 0 {
            visited |= 1 << current;
            if behind[current] & undrawn == 0 {
                return current;
            }
            current = lowest(behind[current] & undrawn);
        }
        let (mut from, mut loosest) = (start, (-1, start, start));
        for _ in 0..visited.count_ones() {
            let to = lowest(behind[from] & undrawn);
            let gap = gap(boxes[from], boxes[to]);
            if gap > loosest.0 {
                loosest = (gap, from, to);
            }
            from = to;
        }
        let (_, from, to) = loosest;
        behind[from] &= !(1 << to);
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
