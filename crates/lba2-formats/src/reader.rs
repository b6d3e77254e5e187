//! The one bounds-checked cursor that every format reads through.

use crate::Error;

#[derive(Debug, Clone)]
pub(crate) struct Reader<'a> {
    data: &'a [u8],
    position: usize,
}

macro_rules! integers {
    ($($int:ident),*) => {$(
        #[allow(dead_code, reason = "one method per width, whether or not a format has it")]
        #[inline]
        pub(crate) fn $int(&mut self, what: &str) -> Result<$int, Error> {
            self.array(what).map($int::from_le_bytes)
        }
    )*};
}

impl<'a> Reader<'a> {
    pub(crate) fn new(data: &'a [u8]) -> Self {
        Self::at(data, 0)
    }

    /// A cursor that starts at `position`. If that is past the end, the first read says so.
    pub(crate) fn at(data: &'a [u8], position: usize) -> Self {
        Self { data, position }
    }

    pub(crate) fn position(&self) -> usize {
        self.position
    }

    #[inline]
    pub(crate) fn rest(&self) -> &'a [u8] {
        self.data.get(self.position..).unwrap_or_default()
    }

    pub(crate) fn bytes(&mut self, count: usize, what: &str) -> Result<&'a [u8], Error> {
        let bytes = self.rest().get(..count).ok_or_else(|| self.cut_short(count, what))?;
        self.position += count;
        Ok(bytes)
    }

    pub(crate) fn array<const N: usize>(&mut self, what: &str) -> Result<[u8; N], Error> {
        let bytes = self.rest().first_chunk().ok_or_else(|| self.cut_short(N, what))?;
        self.position += N;
        Ok(*bytes)
    }

    integers!(u8, i8, u16, i16, u32, i32);

    /// Reads `count` items. Memory grows with what is read, so a false count costs nothing.
    pub(crate) fn list<T>(
        &mut self,
        count: usize,
        mut item: impl FnMut(&mut Self) -> Result<T, Error>,
    ) -> Result<Vec<T>, Error> {
        (0..count).map(|_| item(self)).collect()
    }

    #[cold]
    fn cut_short(&self, count: usize, what: &str) -> Error {
        let left = self.rest().len();
        let unit = if count == 1 { "byte" } else { "bytes" };
        Error::new(self.position, format!("expected {what} ({count} {unit}), found {left}"))
    }
}
