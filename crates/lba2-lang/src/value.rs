//! The value of a field: a number that must fit, or a name for one.

use std::num::IntErrorKind;

use lba2_formats::Namespace;
use lba2_formats::field::{Field, Meaning, Width};

use crate::words::{did_you_mean, quote};
use crate::{Diagnostic, Names, Span};

/// Reads a signed decimal or `0x` number. One too large for any field saturates.
pub(crate) fn number(word: &str) -> Option<i64> {
    if let Ok(decimal) = word.parse() {
        return Some(decimal);
    }
    let unsigned = word.strip_prefix(['-', '+']).unwrap_or(word);
    let hex = unsigned.strip_prefix("0x").or_else(|| unsigned.strip_prefix("0X"));
    let (digits, radix) = hex.map_or((unsigned, 10), |digits| (digits, 16));
    let size = digits.chars().all(|c| c.is_digit(radix)).then(|| saturating(digits, radix))??;
    Some(if word.starts_with('-') { -size } else { size })
}

pub(crate) fn saturating(digits: &str, radix: u32) -> Option<i64> {
    match i64::from_str_radix(digits, radix).map_err(|error| *error.kind()) {
        Ok(value) => Some(value),
        Err(IntErrorKind::PosOverflow) => Some(i64::MAX),
        Err(IntErrorKind::NegOverflow) => Some(i64::MIN),
        Err(_) => None,
    }
}

/// Checks that `value`, written as `word`, can be stored in `what`.
pub(crate) fn fit(
    value: i64,
    width: Width,
    what: &str,
    word: &str,
    span: Span,
) -> Result<i64, Diagnostic> {
    if width.range().contains(&value) {
        return Ok(value);
    }
    Err(Diagnostic::error(span, format!("{} does not fit `{what}`", quote(word)))
        .with_help(expected(width)))
}

pub(crate) fn expected(width: Width) -> String {
    let (least, greatest) = width.range().into_inner();
    format!("write a whole number from {least} to {greatest}")
}

/// The value that `word` gives to `field`.
pub(crate) fn resolve(
    field: &Field,
    word: &str,
    span: Span,
    names: &Names,
) -> Result<i64, Diagnostic> {
    let value = match (number(word), field.meaning) {
        (Some(value), _) => value,
        (None, Meaning::Reference(namespace)) => look_up(namespace, word, &span, names)?,
        (None, _) => {
            let message = format!("`{}` takes a number, not {}", field.name, quote(word));
            return Err(Diagnostic::error(span, message).with_help(expected(field.width)));
        }
    };
    fit(value, field.width, field.name, word, span)
}

fn look_up(
    namespace: Namespace,
    word: &str,
    span: &Span,
    names: &Names,
) -> Result<i64, Diagnostic> {
    let name = if namespace == Namespace::FixedBody { file_stem(word) } else { word };
    names.number(namespace, name).ok_or_else(|| {
        let help = did_you_mean(name, names.iter(namespace).map(|(_, name)| name))
            .unwrap_or_else(|| format!("write its number, or give a {namespace} this name"));
        Diagnostic::error(span.clone(), format!("no {namespace} is named {}", quote(name)))
            .with_help(help)
    })
}

/// Sources from 1997 give a body as its file, such as `OBJ\PLANK.O3D`.
pub(crate) fn file_stem(path: &str) -> &str {
    let file = path.rsplit(['/', '\\', ':']).next().unwrap_or(path);
    file.split_once('.').map_or(file, |(stem, _)| stem)
}

/// How `value` is written: by name if it is a reference that has one.
pub(crate) fn print(field: &Field, value: i64, names: &Names) -> String {
    let name = match field.meaning {
        Meaning::Reference(namespace) => names.name(namespace, value),
        _ => None,
    };
    name.map_or_else(|| value.to_string(), String::from)
}
