//! Values that are made on first use, and then kept.

use std::cell::OnceCell;

use crate::Error;

/// How many things a 16-bit operand can name.
pub(super) const MAX_IDS: usize = 1 << 15;

/// A value that is made on first use. Boxed, so that the many that are never used stay small.
pub(super) struct Lazy<T>(pub(super) OnceCell<Box<T>>);

impl<T> Lazy<T> {
    pub(super) fn new() -> Self {
        Self(OnceCell::new())
    }

    #[inline]
    pub(super) fn get(&self, make: impl FnOnce() -> Result<T, Error>) -> Result<&T, Error> {
        match self.0.get() {
            Some(value) => Ok(value),
            None => self.fill(make),
        }
    }

    #[cold]
    fn fill(&self, make: impl FnOnce() -> Result<T, Error>) -> Result<&T, Error> {
        let value = make()?;
        Ok(self.0.get_or_init(|| Box::new(value)))
    }
}

pub(super) struct Slots<T>(pub(super) Vec<Lazy<T>>);

impl<T> Slots<T> {
    pub(super) fn new(count: usize) -> Self {
        Self(std::iter::repeat_with(Lazy::new).take(count.min(MAX_IDS)).collect())
    }

    #[inline]
    pub(super) fn slot(&self, number: i16) -> Option<(usize, &Lazy<T>)> {
        let index = usize::try_from(number).ok()?;
        Some((index, self.0.get(index)?))
    }
}
