//! Making, copying and naming the files of effects.

use std::sync::Arc;

use axum::Json;
use bytes::Bytes;
use lba2_content::{Content, Listed};
use lba2_project::Edit;
use serde::Deserialize;

use super::{Item, Kind};
use crate::desk::Desk;
use crate::history::Step;
use crate::refusal::{Refusal, Reply};

const LONGEST_NAME: usize = 100;

const NEW_FLOW: &str = "\
alpha = 1024
beta = 0
alpha_spread = 800
beta_spread = 4096

min = [-2000, -200, -2000]  # A dot dies when it leaves this box.
max = [2000, 3000, 2000]

delay = 300
speed = 60
weight = 30
count = 60

ramp = 6
first_colour = 9
colour_range = 6
";
const NEW_SHAPE: &str = "\
colour = 111
points = [[0, -100], [87, 50], [-87, 50]]
lines = [[0, 1], [1, 2], [2, 0]]
";
const NEW_IMPACT: &str = "; Every command starts at once. Angles are 4096 to the turn.\n";

#[derive(Deserialize)]
pub(super) struct Wanted {
    kind: Kind,
    name: String,
    /// The number of the one to copy.
    original: Option<usize>,
}

/// Adds an effect after the last of its kind, and gives its number.
pub(super) fn create(
    desk: &Arc<Desk>,
    Wanted { kind, name, original }: Wanted,
) -> Reply<Json<usize>> {
    let content = desk.content();
    let listed = content.catalogue(kind.namespace());
    let item = Item { kind, number: listed.last().map_or(0, |last| last.number + 1) };
    item.effect()?;
    check_length(&name)?;
    content.names().clone().insert(kind.namespace(), item.number as i64, &name)?;
    let text = match original {
        Some(number) => source(&content, &listed, Item { kind, number })?,
        None => template(&content, kind).into(),
    };
    let suffix = if kind == Kind::Impact { "imp" } else { "toml" };
    let path = format!("effects/{}s/{:03}-{name}.{suffix}", kind.namespace(), item.number);
    let edits = vec![Edit { path, old: None, new: Some(text) }];
    desk.save(Step { label: format!("adding {}", item.title()), gesture: None, edits })?;
    Ok(Json(item.number))
}

#[derive(Deserialize)]
pub(super) struct Named {
    #[serde(flatten)]
    item: Item,
    name: String,
}

/// Renames an effect's file, and rewrites every source that uses its name.
pub(super) fn rename(desk: &Arc<Desk>, Named { item, name }: Named) -> Reply<Json<()>> {
    item.effect()?;
    check_length(&name)?;
    let content = desk.content();
    let renaming = content.rename(item.kind.namespace(), item.number as i64, &name)?;
    // A disk may find the file under its new name too, if only the letter case changes.
    let listed = content.files().list();
    let old = |path: &String| content.files().read(path).ok().filter(|_| listed.contains(path));
    let edit = |(path, new)| Edit { old: old(&path), path, new };
    let edits = renaming.outcome(content.files())?.into_iter().map(edit).collect();
    desk.save(Step { label: format!("renaming {}", item.title()), gesture: None, edits }).map(Json)
}

fn check_length(name: &str) -> Reply<()> {
    let too_long = || Refusal::unfit(format!("a name has at most {LONGEST_NAME} characters"));
    (name.chars().count() <= LONGEST_NAME).then_some(()).ok_or_else(too_long)
}

/// Its text as its author wrote it, or else as `unpack` would.
fn source(content: &Content, listed: &[Listed], item: Item) -> Reply<Bytes> {
    let path = listed.iter().find(|it| it.number == item.number).and_then(|it| it.path.as_ref());
    if let Some(path) = path.filter(|path| !path.to_lowercase().starts_with("raw/")) {
        return Ok(content.files().read(path)?);
    }
    let file = content.unpack_asset(item.kind.namespace(), item.number).and_then(|mut it| it.pop());
    let missing = || Refusal::missing(format!("there is no {} to copy", item.title()));
    Ok(file.ok_or_else(missing)?.content)
}

/// Something that shows at once.
fn template(content: &Content, kind: Kind) -> String {
    match kind {
        Kind::Flow => NEW_FLOW.into(),
        Kind::Shape => NEW_SHAPE.into(),
        Kind::Impact => {
            let flows = content.catalogue(Kind::Flow.namespace());
            let flow = flows.into_iter().find(|flow| !flow.failed);
            let word = flow.map(|flow| flow.name.unwrap_or_else(|| flow.number.to_string()));
            NEW_IMPACT.to_owned() + &word.map(|it| format!("flow flow={it}\n")).unwrap_or_default()
        }
    }
}
