//! Roughly where each actor is, so that a move need not be tested against them all.

use lba2_formats::Bounds;

use crate::world::ActorId;
use crate::world::room::{CELL, SIDE};

/// A set of actors, which are iterated in order.
#[derive(Debug, Clone, Copy, Default)]
pub(in crate::world) struct Company(u128);

impl Company {
    pub(super) fn first(count: usize) -> Self {
        Self((1 << count) - 1)
    }

    pub(in crate::world) fn apart_from(self, others: Self) -> Self {
        Self(self.0 & !others.0)
    }

    fn only(id: ActorId) -> u128 {
        1u128.wrapping_shl(id.0.into())
    }

    pub(in crate::world) fn with(self, id: ActorId) -> Self {
        Self(self.0 | Self::only(id))
    }

    pub(in crate::world) fn without(self, id: ActorId) -> Self {
        Self(self.0 & !Self::only(id))
    }

    /// A word at a time, which is quicker than counting the zeros of both.
    #[inline(always)]
    pub(in crate::world) fn try_each<E>(
        self,
        mut visit: impl FnMut(ActorId) -> Result<(), E>,
    ) -> Result<(), E> {
        for (start, mut word) in [(0, self.0 as u64), (64, (self.0 >> 64) as u64)] {
            while word != 0 {
                visit(ActorId(start + word.trailing_zeros() as u8))?;
                word &= word - 1;
            }
        }
        Ok(())
    }
}

impl Iterator for Company {
    type Item = ActorId;

    fn next(&mut self) -> Option<ActorId> {
        let first = std::num::NonZero::new(self.0)?.trailing_zeros();
        self.0 &= self.0 - 1;
        Some(ActorId(first as u8))
    }
}

/// The row or column of cells that each side of a box is in: low x, low z, high x, high z.
type Sides = [i32; 4];

#[derive(Debug, Clone)]
pub(super) struct Atlas {
    sides: Vec<Sides>,
    /// For each side and each row, the actors who have that side in an earlier row.
    before: [[u128; SIDE as usize + 1]; 4],
}

impl Default for Atlas {
    fn default() -> Self {
        Self { sides: Vec::new(), before: [[0; _]; _] }
    }
}

impl Atlas {
    pub(super) fn of(boxes: impl ExactSizeIterator<Item = Bounds>) -> Self {
        let mut atlas = Self { sides: vec![[0; 4]; boxes.len()], ..Self::default() };
        let everybody = Company::first(boxes.len());
        atlas.before.iter_mut().for_each(|rows| rows[1..].fill(everybody.0));
        (0..).zip(boxes).for_each(|(id, bounds)| atlas.place(ActorId(id), bounds));
        atlas
    }

    #[inline]
    pub(super) fn place(&mut self, id: ActorId, bounds: Bounds) {
        let now = sides(bounds);
        if self.sides[usize::from(id.0)] != now {
            self.shift(id, now);
        }
    }

    #[cold]
    fn shift(&mut self, id: ActorId, now: Sides) {
        let was = std::mem::replace(&mut self.sides[usize::from(id.0)], now);
        for (rows, (was, now)) in self.before.iter_mut().zip(was.into_iter().zip(now)) {
            let crossed = row(was.min(now)) + 1..row(was.max(now)) + 1;
            rows[crossed].iter_mut().for_each(|row| *row ^= Company::only(id));
        }
    }

    #[inline(always)]
    pub(super) fn near(&self, space: Bounds) -> Company {
        let [x0, z0, x1, z1] = sides(space).map(row);
        let [starts_x, starts_z, ends_x, ends_z] = &self.before;
        Company(starts_x[x1 + 1] & starts_z[z1 + 1] & !(ends_x[x0] | ends_z[z0]))
    }
}

#[inline]
fn sides(Bounds { min, max }: Bounds) -> Sides {
    [min.x, min.z, max.x, max.z].map(|at| at >> CELL.x.ilog2())
}

/// The outer rows also hold all that is beyond them.
fn row(side: i32) -> usize {
    side.clamp(0, SIDE - 1) as usize
}

#[cfg(test)]
mod tests {
    use lba2_formats::Vec3;

    use super::*;
    use crate::maths::overlap;
    use crate::random::Random;

    #[test]
    fn it_misses_no_overlap_however_boxes_move() {
        let mut random = Random::new(1);
        let mut any_box = || {
            let [x, z, wide, deep] = [40_000, 40_000, 9000, 9000].map(|most| random.below(most));
            let min = Vec3::new(x - 4000, 0, z - 4000);
            Bounds { min, max: min + Vec3::new(wide - 500, 1, deep - 500) }
        };
        let mut boxes: Vec<_> = (0..100).map(|_| any_box()).collect();
        let (mut atlas, mut named) = (Atlas::of(boxes.iter().copied()), 0);
        for id in (0..100).cycle().take(2000) {
            boxes[usize::from(id)] = any_box();
            atlas.place(ActorId(id), boxes[usize::from(id)]);
            let space = any_box();
            let near: Vec<_> = atlas.near(space).collect();
            let mut met = (0..).zip(&boxes).filter(|&(_, &other)| overlap(space, other));
            assert!(met.all(|(id, _)| near.contains(&ActorId(id))));
            named += near.len();
        }
        assert!(named < 2000 * 10, "it should leave most actors out");
    }
}
