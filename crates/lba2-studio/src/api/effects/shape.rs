//! A shape's points and lines.

use std::sync::Arc;

use axum::Json;
use lba2_formats::offset_table::OffsetTable;
use lba2_formats::shape::Shape;
use lba2_formats::{Colour, EntryId};
use lba2_lang::shape::Change;
use serde::Deserialize;
use serde_json::{Value, json};

use super::{Item, Kind, Number, first_error};
use crate::api::files::{Opened, Target};
use crate::desk::Desk;
use crate::refusal::{Refusal, Reply};

/// No gesture makes more than two.
const MOST_CHANGES: usize = 8;

/// It may have lines to points that it lacks, which the editor is there to mend.
pub(super) fn describe(desk: &Arc<Desk>, Number { number }: Number) -> Reply<Json<Value>> {
    let content = desk.content();
    Item { kind: Kind::Shape, number }.compiled(&content)?;
    let table = content.entries().read(&EntryId::SHAPES)?.unwrap_or_default();
    let bytes = OffsetTable::read(&table)?.tail(number);
    let Shape { colour, points, lines } =
        Shape::read(bytes.ok_or_else(|| Refusal::missing("there is no such shape"))?)?;
    Ok(Json(json!({ "colour": colour.0, "points": points, "lines": lines })))
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "camelCase")]
enum Stroke {
    Colour(u8),
    MovePoint(u8, [i16; 2]),
    AddPoint([i16; 2]),
    RemovePoint(u8),
    AddLine([u8; 2]),
    RemoveLine(u8),
}

impl Stroke {
    /// The change, and its label for undo.
    fn meaning(self) -> (Change, &'static str) {
        match self {
            Self::Colour(colour) => (Change::Colour(Colour(colour)), "changing the colour"),
            Self::MovePoint(point, to) => (Change::MovePoint(point, to), "moving a point"),
            Self::AddPoint(place) => (Change::AddPoint(place), "adding a point"),
            Self::RemovePoint(point) => (Change::RemovePoint(point), "removing a point"),
            Self::AddLine(ends) => (Change::AddLine(ends), "adding a line"),
            Self::RemoveLine(line) => (Change::RemoveLine(line), "removing a line"),
        }
    }
}

#[derive(Deserialize)]
pub(super) struct Redrawing {
    #[serde(flatten)]
    target: Target,
    changes: Vec<Stroke>,
}

pub(super) fn redraw(
    desk: &Arc<Desk>,
    Redrawing { target, changes }: Redrawing,
) -> Reply<Json<Opened>> {
    let Some(first) = changes.first().filter(|_| changes.len() <= MOST_CHANGES) else {
        return Err(Refusal::unfit(format!("give from 1 to {MOST_CHANGES} changes")));
    };
    target.rewrite(desk, first.meaning().1, |text| {
        let apply = |text: String, stroke: &Stroke| stroke.meaning().0.apply(&text);
        changes.iter().try_fold(text.to_owned(), apply).map_err(first_error)
    })
}
