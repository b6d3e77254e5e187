//! One line drawing as TOML: `colour`, `points` and `lines`.

mod change;

use std::fmt::{Display, Write};

use lba2_formats::Colour;
use lba2_formats::field::Width;
use lba2_formats::shape::Shape;

pub use self::change::Change;
use crate::diagnostic::Errors;
use crate::toml_text::{self, Table, Value};
use crate::{Diagnostic, Names, Span, Spot};

/// The keys in stored order, with their aliases.
const KEYS: [(&str, &[&str]); 3] =
    [("colour", &["coul", "color"]), ("points", &[]), ("lines", &[])];

/// The text of any bytes. It compiles back to them.
pub fn decompile(bytes: &[u8], names: &Names) -> String {
    let mut text = print(bytes, true);
    if !compile(&text, names).is_ok_and(|again| again == bytes) {
        text.clear();
        toml_text::print_hex(&mut text, "cut", bytes, "Not a shape.");
    }
    toml_text::lay_out(&text)
}

/// Whether the text of `bytes` needs no hexadecimal.
pub fn is_readable(bytes: &[u8]) -> bool {
    Shape::read(bytes).is_ok_and(|shape| key_ends(&shape)[KEYS.len()] == bytes.len())
}

/// The bytes of `text`, or all its errors. A shape refers to nothing, so names play no part.
pub fn compile(text: &str, _names: &Names) -> Result<Vec<u8>, Vec<Diagnostic>> {
    toml_text::read(text, read)
}

/// `text` in the standard layout, with its comments. Only syntax errors are reported.
pub fn format(text: &str) -> Result<String, Vec<Diagnostic>> {
    toml_text::format(text)
}

/// Where `text` gives the key that each spot names, or that list's entry.
pub fn locate(text: &str, spots: &[Spot]) -> Vec<Option<Span>> {
    spots.iter().map(|spot| span_of(text, spot)).collect()
}

fn span_of(text: &str, spot: &Spot) -> Option<Span> {
    let (key, aliases) = KEYS.into_iter().find(|&(key, _)| Some(key) == spot.field)?;
    toml_text::locate(text, |mut table| {
        let value = table.take(key, aliases, &mut Errors::default())?;
        match spot.index {
            Some(index) => Some(value.list(key, "").ok()?.get(index)?.span.clone()),
            None => Some(value.span),
        }
    })
}

/// How many bytes the first 0, 1, 2 and 3 of [`KEYS`] take.
fn key_ends(shape: &Shape) -> [usize; 4] {
    let points = 2 + size_of_val(&shape.points[..]);
    [0, 1, points, points + 1 + size_of_val(&shape.lines[..])]
}

pub(crate) fn print(bytes: &[u8], with_help: bool) -> String {
    // Padding lets a cut shape be read. Only the keys that lie within the real bytes are printed.
    let padding = [0; 3 + 6 * Shape::MAX_PARTS];
    let shape = Shape::read(&[bytes, &padding].concat()).unwrap_or_default();
    let ends = key_ends(&shape);
    let whole_keys = ends.partition_point(|&end| end <= bytes.len()) - 1;
    let help = |text: &str| if with_help { format!("\n# {text}\n") } else { String::new() };
    let keys = [
        format!("{}colour = {}\n", help("The palette index of every line."), shape.colour.0),
        help("[x, y] from the centre, with y down the screen.")
            + &print_pairs("points", &shape.points, true),
        help("Each joins two points, by their numbers.")
            + &print_pairs("lines", &shape.lines, false),
    ];
    let mut out = keys[..whole_keys].concat();
    let rest = &bytes[ends[whole_keys]..];
    if whole_keys < KEYS.len() {
        toml_text::print_hex(&mut out, "cut", rest, "The rest, which is cut short.");
    } else if !rest.is_empty() {
        toml_text::print_hex(&mut out, "spare", rest, "Bytes after the shape, never read.");
    }
    out
}

fn print_pairs(key: &str, pairs: &[[impl Display; 2]], numbered: bool) -> String {
    let mut out = format!("{key} = [");
    for (index, [a, b]) in pairs.iter().enumerate() {
        let _ = write!(out, "\n[{a}, {b}],");
        if numbered {
            let _ = write!(out, " # {index}");
        }
    }
    out + if pairs.is_empty() { "]\n" } else { "\n]\n" }
}

pub(crate) fn read(mut table: Table<'_>, errors: &mut Errors) -> Vec<u8> {
    let values = KEYS.map(|(key, aliases)| table.take(key, aliases, errors));
    let cut = table.take_rare("cut", errors);
    let spare = if cut.is_none() { table.take_rare("spare", errors) } else { None };
    let last_given = values.iter().rposition(Option::is_some);
    let whole_keys = if cut.is_some() { last_given.map_or(0, |at| at + 1) } else { KEYS.len() };
    for ((key, _), value) in KEYS.iter().zip(&values).take(whole_keys) {
        if value.is_none() {
            table.miss(key);
        }
    }
    table.finish("shape", errors);

    let [colour, points, lines] = values;
    let colour = colour.and_then(|value| errors.keep(value.integer("colour", Width::U8)));
    let shape = Shape {
        colour: Colour(colour.unwrap_or(0) as u8),
        points: read_pairs(points, "points", "[x, y]", Width::I16, errors),
        lines: read_pairs(lines, "lines", "[from, to]", Width::U8, errors),
    };
    let mut bytes = shape.to_bytes().expect("neither list is too long");
    bytes.truncate(key_ends(&shape)[whole_keys]);
    for (key, value) in [("cut", cut), ("spare", spare)] {
        bytes.extend(value.and_then(|value| errors.keep(value.hex(key))).unwrap_or_default());
    }
    bytes
}

fn read_pairs<T: TryFrom<i64> + Default>(
    list: Option<Value<'_>>,
    key: &str,
    form: &str,
    width: Width,
    errors: &mut Errors,
) -> Vec<[T; 2]> {
    let entries = list.and_then(|list| errors.keep(list.list(key, &format!("[{form}, ...]"))));
    let entries = entries.unwrap_or_default();
    if let Some(extra) = entries.get(Shape::MAX_PARTS) {
        let (most, count) = (Shape::MAX_PARTS, entries.len());
        let message = format!("a shape holds at most {most} {key}, not {count}");
        errors.add(extra.span.clone(), message, "split the drawing into two shapes");
    }
    let pair = |entry: &Value| {
        let pair = errors.keep(entry.tuple(key, form))?;
        let numbers = pair.map(|value| errors.keep(value.integer(key, width)));
        Some(numbers.map(|number| number.and_then(|n| n.try_into().ok()).unwrap_or_default()))
    };
    entries.iter().take(Shape::MAX_PARTS).filter_map(pair).collect()
}
