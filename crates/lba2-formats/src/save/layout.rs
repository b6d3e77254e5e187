//! Declares a save's records once, for both directions.

use crate::reader::Reader;
use crate::{Bounds, Error, Millis, Vec3};

/// A value that is stored as its parts, in order and unaligned.
pub(super) trait Layout: Sized {
    fn read(reader: &mut Reader<'_>, what: &str) -> Result<Self, Error>;
    fn write(&self, out: &mut Vec<u8>) -> Result<(), Error>;
}

macro_rules! integers {
    ($($int:ident),*) => {$(
        impl Layout for $int {
            fn read(reader: &mut Reader<'_>, what: &str) -> Result<Self, Error> {
                reader.$int(what)
            }

            fn write(&self, out: &mut Vec<u8>) -> Result<(), Error> {
                out.extend(self.to_le_bytes());
                Ok(())
            }
        }
    )*};
}

integers!(u8, i8, u16, i16, u32, i32);

impl<T: Layout, const N: usize> Layout for [T; N] {
    fn read(reader: &mut Reader<'_>, what: &str) -> Result<Self, Error> {
        let items = reader.list(N, |reader| T::read(reader, what))?;
        Ok(items.try_into().unwrap_or_else(|_| unreachable!("the length is N")))
    }

    fn write(&self, out: &mut Vec<u8>) -> Result<(), Error> {
        self.iter().try_for_each(|item| item.write(out))
    }
}

impl<T: Layout> Layout for Millis<T> {
    fn read(reader: &mut Reader<'_>, what: &str) -> Result<Self, Error> {
        T::read(reader, what).map(Self)
    }

    fn write(&self, out: &mut Vec<u8>) -> Result<(), Error> {
        self.0.write(out)
    }
}

impl Layout for Vec3 {
    fn read(reader: &mut Reader<'_>, what: &str) -> Result<Self, Error> {
        <[i32; 3]>::read(reader, what).map(Self::from)
    }

    fn write(&self, out: &mut Vec<u8>) -> Result<(), Error> {
        self.to_array().write(out)
    }
}

impl Layout for Bounds {
    fn read(reader: &mut Reader<'_>, what: &str) -> Result<Self, Error> {
        Layout::read(reader, what).map(|[min, max]: [Vec3; 2]| Self { min, max })
    }

    fn write(&self, out: &mut Vec<u8>) -> Result<(), Error> {
        [self.min, self.max].write(out)
    }
}

/// Reads a count that is stored as a `C`.
pub(super) fn count<C: Layout + Into<i64>>(
    reader: &mut Reader<'_>,
    most: usize,
    what: &str,
) -> Result<usize, Error> {
    let offset = reader.position();
    let count = C::read(reader, &format!("the number of {what}"))?.into();
    let fitting = usize::try_from(count).ok().filter(|&count| count <= most);
    fitting.ok_or_else(|| Error::new(offset, format!("expected 0 to {most} {what}, found {count}")))
}

pub(super) fn write_count<C: Layout + TryFrom<usize>>(
    count: usize,
    most: usize,
    what: &str,
    out: &mut Vec<u8>,
) -> Result<(), Error> {
    match C::try_from(count) {
        Ok(stored) if count <= most => stored.write(out),
        _ => Err(Error::new(out.len(), format!("a save holds {most} {what}, not {count}"))),
    }
}

/// Declares structs with their [`Layout`]. A list is written `Vec<T> = [count's type; most]`.
macro_rules! layouts {
    ($(
        $(#[$meta:meta])*
        $record:ident {
            $($(#[$doc:meta])* $field:ident: $type:ty $(= [$count:ty; $most:expr])?,)*
        }
    )*) => {$(
        $(#[$meta])*
        #[derive(Debug, Clone, PartialEq, Eq)]
        pub struct $record {
            $($(#[$doc])* pub $field: $type,)*
        }

        impl Layout for $record {
            fn read(reader: &mut $crate::reader::Reader<'_>, _: &str) -> Result<Self, $crate::Error> {
                Ok(Self { $($field: layouts!(@read reader, $field $(, $count, $most)?),)* })
            }

            fn write(&self, out: &mut Vec<u8>) -> Result<(), $crate::Error> {
                $(layouts!(@write out, self.$field, $field $(, $count, $most)?);)*
                Ok(())
            }
        }
    )*};
    (@read $reader:ident, $field:ident) => {
        Layout::read($reader, stringify!($field))?
    };
    (@read $reader:ident, $field:ident, $count:ty, $most:expr) => {{
        let count = super::layout::count::<$count>($reader, $most, stringify!($field))?;
        $reader.list(count, |reader| Layout::read(reader, stringify!($field)))?
    }};
    (@write $out:ident, $value:expr, $field:ident) => {
        $value.write($out)?
    };
    (@write $out:ident, $value:expr, $field:ident, $count:ty, $most:expr) => {
        super::layout::write_count::<$count>($value.len(), $most, stringify!($field), $out)?;
        $value.iter().try_for_each(|item| item.write($out))?
    };
}
pub(super) use layouts;
