//! Descriptions of fixed records.
//!
//! A record is declared once. That declaration gives its type, its reader and writer, and a table
//! of [`Field`]s from which the text forms, the checks and the manual work.

use std::convert::identity;
use std::ops::RangeInclusive;

use crate::reader::Reader;
use crate::{Angle, Colour, Error, Millis, Namespace};

/// One integer of a record.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct Field {
    /// Its name in source files.
    pub name: &'static str,
    /// Its names in the engine and in the community's tools.
    pub aliases: &'static [&'static str],
    /// How it is stored.
    pub width: Width,
    /// What kind of number it is.
    pub meaning: Meaning,
    /// One sentence for the manual and for editors, after a leading space.
    pub(crate) doc: &'static str,
}

impl Field {
    /// One sentence on what the field does.
    pub fn help(&self) -> &'static str {
        self.doc.trim()
    }
}

/// How an integer is stored. All are little-endian.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Width {
    /// One unsigned byte.
    U8,
    /// One signed byte.
    I8,
    /// Two bytes, unsigned.
    U16,
    /// Two bytes, signed.
    I16,
    /// Four bytes, unsigned.
    U32,
    /// Four bytes, signed.
    I32,
}

impl Width {
    /// The number of bytes.
    pub const fn size(self) -> usize {
        match self {
            Self::U8 | Self::I8 => 1,
            Self::U16 | Self::I16 => 2,
            Self::U32 | Self::I32 => 4,
        }
    }

    /// The values that fit.
    pub const fn range(self) -> RangeInclusive<i64> {
        let count = 1 << (8 * self.size());
        match self {
            Self::U8 | Self::U16 | Self::U32 => 0..=count - 1,
            Self::I8 | Self::I16 | Self::I32 => -count / 2..=count / 2 - 1,
        }
    }

    #[inline]
    pub(crate) fn read(self, reader: &mut Reader<'_>, what: &str) -> Result<i64, Error> {
        Ok(match self {
            Self::U8 => reader.u8(what)?.into(),
            Self::I8 => reader.i8(what)?.into(),
            Self::U16 => reader.u16(what)?.into(),
            Self::I16 => reader.i16(what)?.into(),
            Self::U32 => reader.u32(what)?.into(),
            Self::I32 => reader.i32(what)?.into(),
        })
    }

    /// Appends `value`, which the caller has checked against [`Self::range`].
    #[inline]
    pub fn write(self, value: i64, out: &mut Vec<u8>) {
        out.extend_from_slice(&value.to_le_bytes()[..self.size()]);
    }
}

/// What kind of number a field holds.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Meaning {
    /// A plain quantity.
    Number,
    /// An [`Angle`].
    Angle,
    /// A time in [`Millis`].
    Millis,
    /// A palette index.
    Colour,
    /// The number of another asset.
    Reference(Namespace),
}

/// A type that a record's field can have.
pub(crate) trait Value: Copy {
    const WIDTH: Width;
    const MEANING: Meaning;

    fn get(self) -> i64;
    /// The caller has checked that `value` fits [`Self::WIDTH`].
    fn new(value: i64) -> Self;
}

macro_rules! values {
    ($($type:ty: $width:ident $meaning:ident, $pattern:pat => $inner:ident, $wrap:expr;)*) => {$(
        impl Value for $type {
            const WIDTH: Width = Width::$width;
            const MEANING: Meaning = Meaning::$meaning;

            fn get(self) -> i64 {
                let $pattern = self;
                $inner.into()
            }

            fn new(value: i64) -> Self {
                $wrap(value as _)
            }
        }
    )*};
}

values! {
    u8: U8 Number, n => n, identity;
    i8: I8 Number, n => n, identity;
    u16: U16 Number, n => n, identity;
    i16: I16 Number, n => n, identity;
    u32: U32 Number, n => n, identity;
    i32: I32 Number, n => n, identity;
    Angle: I16 Angle, Angle(n) => n, Angle;
    Colour: U8 Colour, Colour(n) => n, Colour;
    Millis<i16>: I16 Millis, Millis(n) => n, Millis;
    Millis<i32>: I32 Millis, Millis(n) => n, Millis;
}

/// Declares a struct of consecutive integers together with its [`Field`] table.
macro_rules! record {
    (
        $(#[$meta:meta])*
        $record:ident {
            $(#[doc = $doc:literal] $field:ident $(| $alias:ident)*: $type:ty,)*
        }
    ) => {
        $(#[$meta])*
        #[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
        pub struct $record {
            $(#[doc = $doc] pub $field: $type,)*
        }

        impl $record {
            /// The fields, in stored order.
            pub const FIELDS: &[$crate::field::Field] = &[$($crate::field::Field {
                name: stringify!($field),
                aliases: &[$(stringify!($alias)),*],
                width: <$type as $crate::field::Value>::WIDTH,
                meaning: <$type as $crate::field::Value>::MEANING,
                doc: $doc,
            }),*];

            /// The stored size in bytes.
            pub const SIZE: usize = 0 $(+ <$type as $crate::field::Value>::WIDTH.size())*;

            /// One value for each of [`Self::FIELDS`].
            pub fn values(&self) -> Vec<i64> {
                vec![$($crate::field::Value::get(self.$field)),*]
            }

            /// The record with these values, if there is one for each field and each fits.
            pub fn from_values(values: &[i64]) -> Option<Self> {
                let &[$($field),*] = values else { return None };
                let fit = Self::FIELDS.iter().zip(values).all(|(f, v)| f.width.range().contains(v));
                fit.then(|| Self { $($field: $crate::field::Value::new($field)),* })
            }

            pub(crate) fn read_from(
                reader: &mut $crate::reader::Reader<'_>,
            ) -> Result<Self, $crate::Error> {
                Ok(Self {$(
                    $field: $crate::field::Value::new(
                        <$type as $crate::field::Value>::WIDTH.read(reader, stringify!($field))?,
                    ),
                )*})
            }

            /// The stored record.
            pub fn to_bytes(&self) -> Vec<u8> {
                let mut out = Vec::with_capacity(Self::SIZE);
                self.write_to(&mut out);
                out
            }

            pub(crate) fn write_to(&self, out: &mut Vec<u8>) {
                $(<$type as $crate::field::Value>::WIDTH
                    .write($crate::field::Value::get(self.$field), out);)*
            }
        }
    };
}
pub(crate) use record;
