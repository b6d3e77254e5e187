//! How a cache holds the types that have no serial form of their own.

use std::sync::LazyLock;

use internment::Intern;
use lba2_formats::script::Language;
use lba2_formats::{ArchiveName, EntryId, Namespace};
use lba2_lang::{Part, Spot};
use serde::de::{DeserializeOwned, Error as _};
use serde::ser::Error as _;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::Rule;
use crate::table::Table;

/// A type that is stored as another. A field of it takes `#[serde(with = "wire")]`.
pub(crate) trait Wire: Sized {
    type Form: Serialize + DeserializeOwned;

    fn to_form(&self) -> Option<Self::Form>;
    fn from_form(form: Self::Form) -> Option<Self>;
}

pub(crate) fn serialize<T: Wire, S: Serializer>(value: &T, out: S) -> Result<S::Ok, S::Error> {
    value.to_form().ok_or_else(|| S::Error::custom("it has no stored form"))?.serialize(out)
}

pub(crate) fn deserialize<'a, T: Wire, D: Deserializer<'a>>(from: D) -> Result<T, D::Error> {
    T::from_form(T::Form::deserialize(from)?).ok_or_else(|| D::Error::custom("it is unknown"))
}

/// A word of one of the tables. It is an alias because serde would borrow a `&str` from its input.
pub(crate) type Word = &'static str;

impl Wire for Word {
    type Form = String;

    fn to_form(&self) -> Option<String> {
        Some(self.to_string())
    }

    fn from_form(word: String) -> Option<Self> {
        Some(Intern::<str>::from(word.as_str()).as_ref())
    }
}

impl Wire for ArchiveName {
    type Form = String;

    fn to_form(&self) -> Option<String> {
        Some(self.as_str().into())
    }

    fn from_form(name: String) -> Option<Self> {
        Some(Self::new(&name))
    }
}

impl Wire for EntryId {
    type Form = (String, usize);

    fn to_form(&self) -> Option<Self::Form> {
        Some((self.archive.to_form()?, self.slot))
    }

    fn from_form((archive, slot): Self::Form) -> Option<Self> {
        Some(ArchiveName::from_form(archive)?.entry(slot))
    }
}

static RULES: LazyLock<Vec<&Rule>> = LazyLock::new(|| Rule::all().collect());
static TABLES: LazyLock<Vec<Table>> = LazyLock::new(|| Table::all().collect());

/// Stores each member of a fixed list as its position.
macro_rules! by_position {
    ($($member:ty: $list:expr;)*) => {$(
        impl Wire for $member {
            type Form = usize;

            fn to_form(&self) -> Option<usize> {
                $list.iter().position(|member| member == self)
            }

            fn from_form(position: usize) -> Option<Self> {
                $list.get(position).copied()
            }
        }
    )*};
}

by_position! {
    &'static Rule: RULES;
    Table: TABLES;
    Namespace: Namespace::ALL;
}

const PARTS: [fn(usize) -> Part; 7] = [
    |_| Part::Settings,
    Part::Ambient,
    Part::Actor,
    |actor| Part::Script(actor, Language::Life),
    |actor| Part::Script(actor, Language::Track),
    Part::Zone,
    Part::Point,
];

impl Wire for Part {
    type Form = (usize, usize);

    fn to_form(&self) -> Option<Self::Form> {
        use Part::*;
        let number = match *self {
            Ambient(n) | Actor(n) | Script(n, _) | Zone(n) | Point(n) => n,
            _ => 0,
        };
        Some((PARTS.iter().position(|part| part(number) == *self)?, number))
    }

    fn from_form((position, number): Self::Form) -> Option<Self> {
        Some(PARTS.get(position)?(number))
    }
}

impl<T: Wire> Wire for Option<T> {
    type Form = Option<T::Form>;

    fn to_form(&self) -> Option<Self::Form> {
        self.as_ref().map_or(Some(None), |value| value.to_form().map(Some))
    }

    fn from_form(form: Self::Form) -> Option<Self> {
        form.map_or(Some(None), |form| T::from_form(form).map(Some))
    }
}

impl Wire for Spot {
    type Form = (Option<(usize, usize)>, Option<usize>, Option<String>);

    fn to_form(&self) -> Option<Self::Form> {
        Some((self.part.to_form()?, self.index, self.field.to_form()?))
    }

    fn from_form((part, index, field): Self::Form) -> Option<Self> {
        let mut spot = Self::whole();
        (spot.part, spot.index, spot.field) =
            (Wire::from_form(part)?, index, Wire::from_form(field)?);
        Some(spot)
    }
}
