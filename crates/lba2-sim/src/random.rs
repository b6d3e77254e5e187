//! The engine's one random stream: the additive generator of glibc's `rand()`.

const LONG_LAG: usize = 31;
const SHORT_LAG: usize = 3;
const DISCARDED: usize = 310;

#[derive(Debug, Clone)]
pub(crate) struct Random {
    history: [u32; LONG_LAG],
    oldest: usize,
    recent: usize,
    draws: u64,
}

impl Random {
    pub(crate) fn new(seed: u32) -> Self {
        let mut value = seed.max(1) as i32;
        let history = std::array::from_fn(|_| {
            let next = 16807 * (value % 127_773) - 2836 * (value / 127_773);
            std::mem::replace(&mut value, if next < 0 { next + i32::MAX } else { next }) as u32
        });
        let mut random = Self { history, oldest: SHORT_LAG, recent: 0, draws: 0 };
        for _ in 0..DISCARDED {
            random.advance();
        }
        random
    }

    fn advance(&mut self) -> u32 {
        let sum = self.history[self.oldest].wrapping_add(self.history[self.recent]);
        self.history[self.oldest] = sum;
        let next = |index| if index + 1 == LONG_LAG { 0 } else { index + 1 };
        (self.oldest, self.recent) = (next(self.oldest), next(self.recent));
        sum >> 1
    }

    /// A number below the magnitude of `bound`. A bound of 0 gives 0 and costs no draw.
    #[inline(always)]
    pub(crate) fn below(&mut self, bound: impl Into<i32>) -> i32 {
        let bound = bound.into().unsigned_abs();
        if bound == 0 {
            return 0;
        }
        self.draws += 1;
        (self.advance() % bound) as i32
    }

    pub(crate) fn draws(&self) -> u64 {
        self.draws
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn seeds_0_and_1_give_the_stream_of_glibc() {
        for mut random in [0, 1].map(Random::new) {
            assert_eq!([random.advance(), random.advance()], [1_804_289_383, 846_930_886]);
        }
    }
}
