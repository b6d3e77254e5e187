//! Comparing two assets through their sources, which gives every kind a `diff` of its own.

use std::collections::BTreeSet;

use toml::{Table, Value};

use super::{Detail, Outline, Row, compare_rows};
use crate::asset::Decompiled;
use crate::forms::picture::{self, Decoded, Pixel};
use crate::project::is_text;

pub(crate) fn compare_sources(old: &Decompiled, new: &Decompiled) -> Vec<Detail> {
    let suffixes: BTreeSet<_> = old.files.keys().chain(new.files.keys()).collect();
    let file = |suffix: &String| {
        let [old, new] = [old, new].map(|side| side.files.get(suffix).map_or(&[][..], |file| file));
        let rows = |outline: fn(&str) -> Outline| {
            let [old, new] = [old, new].map(|text| outline(&String::from_utf8_lossy(text)));
            compare_rows(&old, &new)
        };
        match suffix {
            _ if old == new => Vec::new(),
            _ if suffix.ends_with("toml") => rows(tables),
            _ if is_text(suffix) => rows(lines),
            _ if let [Ok(old), Ok(new)] = [old, new].map(picture::decode) => Vec::from_iter(
                pictures(suffix.trim_end_matches("png").trim_end_matches('.'), &old, &new),
            ),
            _ => vec![Detail::of_bytes(suffix, old, new)],
        }
    };
    suffixes.into_iter().flat_map(file).collect()
}

fn lines(text: &str) -> Outline {
    let row = |(index, line): (usize, &str)| {
        (format!("line {}", index + 1), Row::new("", [(Row::VALUES, line.trim())]))
    };
    text.lines().enumerate().map(row).collect()
}

/// One row for each table, with its plain values as fields.
fn tables(text: &str) -> Outline {
    fn add(place: String, head: &str, table: &Table, rows: &mut Outline) {
        let nests = |value: &Value| {
            value.is_table()
                || value.as_array().is_some_and(|list| list.iter().any(Value::is_table))
        };
        let (nested, plain): (Vec<_>, Vec<_>) = table.iter().partition(|(_, value)| nests(value));
        let within = |name: &str| format!("{place} {name}").trim().to_owned();
        rows.push((place.clone(), Row::new(head, plain)));
        for (key, value) in nested {
            if let Value::Table(table) = value {
                add(within(key), "", table, rows);
            }
            let list = value.as_array().into_iter().flatten().filter_map(Value::as_table);
            list.enumerate()
                .for_each(|(n, table)| add(within(&format!("{key} {n}")), "", table, rows));
        }
    }
    let mut rows = Outline::new();
    add(String::new(), "", &text.parse().unwrap_or_default(), &mut rows);
    rows
}

/// Pixels count as equal by index, so a new palette does not show as a change in every picture.
fn pictures(place: &str, old: &Decoded, new: &Decoded) -> Option<Detail> {
    let sizes = [old, new].map(|side| format!("{} × {}", side.width, side.height));
    if sizes[0] != sizes[1] {
        return Some(Detail::changed(place, "size", sizes));
    }
    let shown = |pixel: &Pixel| match pixel.index {
        _ if !pixel.opaque => "clear".into(),
        Some(index) => format!("colour {index}"),
        None => format!("#{}", hex::encode(pixel.rgb)),
    };
    let pairs = old.pixels.iter().zip(&new.pixels).enumerate();
    let mut differing = pairs.filter(|(_, (old, new))| old != new && shown(old) != shown(new));
    let (at, (was, is)) = differing.next()?;
    let more =
        Some(differing.count()).filter(|&more| more > 0).map(|more| format!(" and {more} more"));
    let field = format!("pixel {}, {}{}", at % new.width, at / new.width, more.unwrap_or_default());
    Some(Detail::changed(place, &field, [was, is].map(shown)))
}
