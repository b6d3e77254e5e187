//! One emitter as TOML: a key for each of [`Flow::FIELDS`], with the box as `min` and `max`.

use std::fmt::Write;

use lba2_formats::field::Field;
use lba2_formats::flow::Flow;

use crate::diagnostic::Errors;
use crate::splice::splice;
use crate::toml_text::{self, Table, Value};
use crate::{Diagnostic, Names, Span, Spot};

/// The one field that may be left out, as the engine never reads it.
const OPTIONAL: &str = "flags";

/// The text of any bytes. It compiles back to them.
pub fn decompile(bytes: &[u8], names: &Names) -> String {
    let text = toml_text::lay_out(&print(bytes, true));
    if compile(&text, names).is_ok_and(|again| again == bytes) {
        return text;
    }
    toml_text::lay_out(&print_cut(bytes))
}

/// Whether the text of `bytes` needs no hexadecimal.
pub fn is_readable(bytes: &[u8]) -> bool {
    bytes.len() == Flow::SIZE
}

/// The bytes of `text`, or all its errors. A flow refers to nothing, so names play no part.
pub fn compile(text: &str, _names: &Names) -> Result<Vec<u8>, Vec<Diagnostic>> {
    toml_text::read(text, read)
}

/// `text` in the standard layout, with its comments. Only syntax errors are reported.
pub fn format(text: &str) -> Result<String, Vec<Diagnostic>> {
    toml_text::format(text)
}

/// Where `text` gives the value of the field that each spot names.
pub fn locate(text: &str, spots: &[Spot]) -> Vec<Option<Span>> {
    spots.iter().map(|spot| span_of(text, spot.field?)).collect()
}

fn span_of(text: &str, name: &str) -> Option<Span> {
    let index = Flow::FIELDS.iter().position(|field| field.name == name)?;
    toml_text::locate(text, |mut table| {
        Some(take_fields(&mut table, &mut Errors::default()).swap_remove(index)?.span)
    })
}

/// `text` with one field's value changed, and nothing else. It must compile before and after.
pub fn set(text: &str, field: &Field, value: i64) -> Result<String, Vec<Diagnostic>> {
    let flow = Flow::read(&toml_text::read(text, read)?).unwrap_or_default();
    let Some(span) = span_of(text, field.name) else {
        let message = format!("this flow has no `{}` to change", field.name);
        return Err(vec![Diagnostic::error(0..0, message)]);
    };
    if Flow::FIELDS.iter().zip(flow.values()).any(|present| present == (field, value)) {
        return Ok(text.into());
    }
    let text = splice(text, [(span, value.to_string())]);
    toml_text::read(&text, read).map(|_| text)
}

/// The key under which `field` is one of three axes.
fn vector(field: &Field) -> Option<&'static str> {
    ["_x", "_y", "_z"].iter().find_map(|axis| field.name.strip_suffix(axis))
}

/// The fields of each key: one, or the three of a vector.
fn keys() -> impl Iterator<Item = &'static [Field]> {
    Flow::FIELDS.chunk_by(|a, b| vector(a).is_some() && vector(a) == vector(b))
}

pub(crate) fn print(bytes: &[u8], with_help: bool) -> String {
    let Ok(flow) = Flow::read(bytes) else { return print_cut(bytes) };
    let mut values = flow.values().into_iter().map(|value| value.to_string());
    let mut out = String::new();
    let mut in_box = false;
    for fields in keys() {
        let field = &fields[0];
        let value = values.by_ref().take(fields.len()).collect::<Vec<_>>().join(", ");
        if with_help && in_box != vector(field).is_some() {
            out.push('\n');
        }
        in_box = vector(field).is_some();
        let _ = match vector(field) {
            Some(key) => write!(out, "{key} = [{value}]"),
            None => write!(out, "{} = {value}", field.name),
        };
        if with_help {
            let _ = write!(out, " # {}", field.help().replace(" x ", " [x, y, z] "));
        }
        out.push('\n');
    }
    if let spare @ [_, ..] = &bytes[Flow::SIZE..] {
        toml_text::print_hex(&mut out, "spare", spare, "Bytes after the record.");
    }
    out
}

fn print_cut(bytes: &[u8]) -> String {
    let mut out = String::new();
    toml_text::print_hex(&mut out, "cut", bytes, "Too few bytes for a record.");
    out
}

pub(crate) fn read(mut table: Table<'_>, errors: &mut Errors) -> Vec<u8> {
    if let Some(cut) = table.take_rare("cut", errors) {
        table.finish("flow that is cut short", errors);
        return errors.keep(cut.hex("cut")).unwrap_or_default();
    }
    let written = take_fields(&mut table, errors);
    let number = |(field, value): (&Field, Option<Value>)| {
        value.and_then(|value| errors.keep(value.integer(field.name, field.width))).unwrap_or(0)
    };
    let values: Vec<_> = Flow::FIELDS.iter().zip(written).map(number).collect();
    let mut bytes = Flow::from_values(&values).expect("each value fits its field").to_bytes();
    if let Some(spare) = table.take_rare("spare", errors) {
        bytes.extend(errors.keep(spare.hex("spare")).unwrap_or_default());
    }
    table.finish("flow", errors);
    bytes
}

/// What is written for each of [`Flow::FIELDS`].
fn take_fields<'a>(table: &mut Table<'a>, errors: &mut Errors) -> Vec<Option<Value<'a>>> {
    let mut values = Vec::new();
    for fields in keys() {
        let key = vector(&fields[0]);
        let together = key.and_then(|key| Some((key, table.take(key, &[], errors)?)));
        let apart: Vec<_> =
            fields.iter().map(|field| table.take(field.name, field.aliases, errors)).collect();
        if let Some((key, list)) = together {
            for again in apart.into_iter().flatten() {
                errors.add(again.span, format!("`{key}` already gives this"), "keep only one");
            }
            let axes = errors.keep(list.tuple::<3>(key, "[x, y, z]"));
            values.extend(axes.map_or([None, None, None], |axes| axes.map(Some)));
            continue;
        }
        let missing_key = key.filter(|_| apart.iter().all(Option::is_none));
        for (field, value) in fields.iter().zip(apart) {
            if value.is_none() && field.name != OPTIONAL {
                table.miss(missing_key.unwrap_or(field.name));
            }
            values.push(value);
        }
    }
    values
}
