//! TOML sources that are read with serde.

use lba2_formats::Namespace;
use lba2_lang::{Names, Span, Spot};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use toml::Spanned;
use toml::de::{DeTable, DeValue, Deserializer};

use crate::asset::Sources;
use crate::project::Text;
use crate::{Finding, Location, thing};

/// `text` as a `T`. Keys may be in any letter case, and have `-` for `_`.
pub(crate) fn parse<T: DeserializeOwned>(text: &Text) -> Result<T, Vec<Finding>> {
    let fail = |error: toml::de::Error| text.error(error.span(), error.message());
    let (mut root, faults) = DeTable::parse_recoverable(text);
    if let Some(first) = faults.into_iter().next() {
        // The formatter reports every broken line, and in plainer words.
        return Err(format(text).err().unwrap_or_else(|| fail(first)));
    }
    fold_keys(root.get_mut()).map_err(|span| text.error(Some(span), "this key is given twice"))?;
    T::deserialize(Deserializer::from(root)).map_err(fail)
}

fn fold_keys(table: &mut DeTable<'_>) -> Result<(), Span> {
    fn within(value: &mut DeValue<'_>) -> Result<(), Span> {
        match value {
            DeValue::Table(table) => fold_keys(table),
            DeValue::Array(list) => list.iter_mut().try_for_each(|entry| within(entry.get_mut())),
            _ => Ok(()),
        }
    }
    for (mut key, mut value) in std::mem::take(table) {
        within(value.get_mut())?;
        // A single character may be a glyph, whose case matters.
        if key.get_ref().chars().count() > 1 {
            *key.get_mut() = key.get_ref().to_lowercase().replace('-', "_").into();
        }
        let span = key.span();
        table.insert(key, value).map_or(Ok(()), |_| Err(span))?;
    }
    Ok(())
}

pub(crate) fn format(text: &Text) -> Result<String, Vec<Finding>> {
    lba2_lang::format_toml(text).map_err(|errors| text.findings(errors))
}

/// Finds each spot in an asset's TOML file. A spot's field is a key, or `list.key` with an index
/// into that list.
pub(crate) fn locate(sources: &Sources, spots: &[Spot]) -> Vec<Option<Location>> {
    let Ok(text) = sources.text("toml") else { return Vec::new() };
    let Ok(mut root) = DeTable::parse(&text).map(Spanned::into_inner) else { return Vec::new() };
    _ = fold_keys(&mut root);
    let span = |spot: &Spot| {
        let (mut keys, mut index) = (spot.field?.split('.'), spot.index);
        let mut value = root.get(keys.next()?)?;
        loop {
            let inner = match value.get_ref() {
                DeValue::Array(list) => index.take().and_then(|index| list.get(index)),
                DeValue::Table(table) => keys.next().and_then(|key| table.get(key)),
                _ => None,
            };
            let Some(inner) = inner else { return Some(value.span()) };
            value = inner;
        }
    };
    spots.iter().map(|spot| span(spot).map(|span| text.location(span))).collect()
}

/// A reference to another asset, as users write it.
#[derive(Clone, Deserialize)]
#[serde(untagged, expecting = "expected a number, or a name in quotes")]
pub(crate) enum NumberOrName {
    Number(i64),
    Name(String),
}

/// The number that `written` stands for, if a `T` can hold it.
pub(crate) fn resolve<T: TryFrom<i64>>(
    written: &Spanned<NumberOrName>,
    namespace: Namespace,
    names: &Names,
    text: &Text,
) -> Result<T, Vec<Finding>> {
    let fail = |message: String| text.error(Some(written.span()), message);
    let number = match written.get_ref() {
        NumberOrName::Number(number) => *number,
        NumberOrName::Name(name) => thing::number(namespace, name, names).map_err(|e| fail(e.0))?,
    };
    T::try_from(number).map_err(|_| fail(format!("{number} cannot be the number of a {namespace}")))
}

/// A list of just this length. A plain array would drop what comes after it without a word.
#[derive(Clone, Copy, Deserialize)]
#[serde(try_from = "Vec<T>", bound = "T: Deserialize<'de>")]
pub(crate) struct Exactly<T, const N: usize>(pub(crate) [T; N]);

impl<T, const N: usize> TryFrom<Vec<T>> for Exactly<T, N> {
    type Error = String;

    fn try_from(list: Vec<T>) -> Result<Self, String> {
        let found = list.len();
        list.try_into().map(Self).map_err(|_| format!("expected {N} values, found {found}"))
    }
}

/// Reads a field that holds a plain array as [`Exactly`] would, for `deserialize_with`.
pub(crate) fn exactly<'de, D: serde::Deserializer<'de>, L: FixedList>(
    from: D,
) -> Result<L, D::Error> {
    L::Checked::deserialize(from).map(L::plain)
}

/// An array, which may be optional or have a span.
pub(crate) trait FixedList {
    type Checked: DeserializeOwned;

    fn plain(checked: Self::Checked) -> Self;
}

impl<T: DeserializeOwned, const N: usize> FixedList for [T; N] {
    type Checked = Exactly<T, N>;

    fn plain(checked: Self::Checked) -> Self {
        checked.0
    }
}

impl<L: FixedList> FixedList for Option<L> {
    type Checked = Option<L::Checked>;

    fn plain(checked: Self::Checked) -> Self {
        checked.map(L::plain)
    }
}

impl<L: FixedList> FixedList for Spanned<L> {
    type Checked = Spanned<L::Checked>;

    fn plain(checked: Self::Checked) -> Self {
        Self::new(checked.span(), L::plain(checked.into_inner()))
    }
}
