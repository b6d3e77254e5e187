//! Redrawing a shape in its text.

use lba2_formats::Colour;
use lba2_formats::shape::Shape;

use super::{read, span_of};
use crate::diagnostic::Errors;
use crate::splice::splice;
use crate::toml_text::edit::List;
use crate::{Diagnostic, Span, Spot, toml_text};

/// One change to a shape. Points and lines are given by their numbers.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Change {
    /// Gives every line this colour.
    Colour(Colour),
    /// Puts a point at `[x, y]`.
    MovePoint(u8, [i16; 2]),
    /// Adds a point after the last.
    AddPoint([i16; 2]),
    /// Removes a point and its lines. The other lines still join the same points.
    RemovePoint(u8),
    /// Joins two points.
    AddLine([u8; 2]),
    /// Removes a line.
    RemoveLine(u8),
}

impl Change {
    /// `text` with this change, its comments and layout kept. It must compile before and after.
    pub fn apply(self, text: &str) -> Result<String, Vec<Diagnostic>> {
        let shape = Shape::read(&toml_text::read(text, read)?).ok();
        let Some(text) = shape.and_then(|shape| self.rewrite(text, &shape)) else {
            return Err(vec![Diagnostic::error(0..0, "this shape has no such part")]);
        };
        toml_text::read(&text, read).map(|_| text)
    }

    fn rewrite(self, text: &str, shape: &Shape) -> Option<String> {
        let point = |number: u8| shape.points.get(usize::from(number));
        Some(match self {
            Self::Colour(Colour(colour)) => {
                splice(text, [(span_of(text, &Spot::field("colour"))?, colour.to_string())])
            }
            Self::MovePoint(number, to) => {
                let spans = pairs(text, "points")?.into_iter().nth(number.into())?;
                splice(text, changed(spans, *point(number)?, to))
            }
            Self::AddPoint([x, y]) => list(text, "points")?.push(text, &format!("[{x}, {y}]")),
            Self::RemovePoint(number) => point(number).and(remove_point(text, shape, number))?,
            Self::AddLine([from, to]) => {
                point(from.max(to))?;
                list(text, "lines")?.push(text, &format!("[{from}, {to}]"))
            }
            Self::RemoveLine(number) => remove(text, "lines", number.into())?,
        })
    }
}

fn remove_point(text: &str, shape: &Shape, gone: u8) -> Option<String> {
    let follow = |(spans, &line): (_, &[u8; 2])| {
        changed(spans, line, line.map(|point| point - u8::from(point > gone)))
    };
    let mut text =
        splice(text, pairs(text, "lines")?.into_iter().zip(&shape.lines).flat_map(follow));
    for (index, _) in shape.lines.iter().enumerate().rev().filter(|(_, it)| it.contains(&gone)) {
        text = remove(&text, "lines", index)?;
    }
    remove(&text, "points", gone.into())
}

fn remove(text: &str, key: &'static str, index: usize) -> Option<String> {
    list(text, key).filter(|list| index < list.entries.len()).map(|list| list.remove(text, index))
}

/// The new text for those numbers of a pair that differ.
fn changed<T: PartialEq + ToString>(
    spans: [Span; 2],
    old: [T; 2],
    new: [T; 2],
) -> impl Iterator<Item = (Span, String)> {
    let numbers = spans.into_iter().zip(old).zip(new);
    numbers.filter(|((_, old), new)| old != new).map(|((span, _), new)| (span, new.to_string()))
}

fn list(text: &str, key: &'static str) -> Option<List> {
    toml_text::locate(text, |mut table| {
        let value = table.take(key, &[], &mut Errors::default())?;
        let entries = value.list(key, "").ok()?.into_iter().map(|entry| entry.span).collect();
        Some(List { span: value.span, entries })
    })
}

/// Where the two numbers of each entry of a list are.
fn pairs(text: &str, key: &'static str) -> Option<Vec<[Span; 2]>> {
    toml_text::locate(text, |mut table| {
        let entries = table.take(key, &[], &mut Errors::default())?.list(key, "").ok()?;
        entries.iter().map(|entry| Some(entry.tuple(key, "").ok()?.map(|n| n.span))).collect()
    })
}
