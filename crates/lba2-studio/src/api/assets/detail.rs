//! One asset: where it comes from, what it holds and what uses it.

use std::sync::Arc;

use axum::Json;
use lba2_content::{Content, Location, Repertoire, Translation, Use};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::shelves::{Item, items};
use super::{Kind, sounds};
use crate::api::findings::mark;
use crate::desk::Desk;
use crate::refusal::{Refusal, Reply};

#[derive(Deserialize)]
pub(super) struct Chosen {
    kind: Kind,
    key: String,
}

#[derive(Serialize)]
pub(super) struct Detail {
    #[serde(flatten)]
    item: Item,
    sources: Vec<Value>,
    uses: Vec<Value>,
    /// What is particular to its kind.
    about: Value,
}

pub(super) fn describe(desk: &Arc<Desk>, Chosen { kind, key }: Chosen) -> Reply<Json<Detail>> {
    let content = desk.content();
    let missing = || Refusal::missing("There is no such asset.");
    if kind == Kind::Text {
        return Ok(Json(of_text(&content, &key).ok_or_else(missing)?));
    }
    let item = items(&content, kind).into_iter().find(|it| it.key == key).ok_or_else(missing)?;
    let number = item.number;
    let (sources, uses) = match kind.namespace() {
        Some(namespace) => {
            let all = content.assets_by_path().into_iter();
            let own = all.filter(|&(_, asset)| asset == (namespace, number));
            let sources = own.map(|(path, _)| Location::Described(path.into())).collect();
            (sources, content.uses(&format!("{namespace} {number}"))?.uses)
        }
        None => (Vec::from_iter(content.locate_clip(number)), content.uses_of_clip(number)),
    };
    let about = match kind {
        Kind::Entity | Kind::Character | Kind::Animation => repertoire(&content, kind, number),
        Kind::Sample => sounds::about(&content, number).unwrap_or_default(),
        _ => Value::Null,
    };
    let sources = sources.iter().map(place).collect();
    Ok(Json(Detail { item, sources, uses: uses.iter().map(used).collect(), about }))
}

fn of_text(content: &Content, key: &str) -> Option<Detail> {
    let (bank, id) = key.split_once('-')?;
    let id: u16 = id.parse().ok()?;
    let phrase = content.phrases().into_iter().find(|it| (it.bank.name(), it.id) == (bank, id))?;
    let shown = |Translation { code, language, line, .. }| {
        let (words, source) = line.map(|(words, location)| (words, place(&location))).unzip();
        json!({ "code": code, "language": language, "words": words, "source": source })
    };
    Some(Detail {
        item: Item::of_phrase(&phrase, content),
        sources: Vec::new(),
        uses: content.uses_of_phrase(&phrase).iter().map(used).collect(),
        about: content.translations(&phrase).into_iter().map(shown).collect(),
    })
}

/// That of an entity, or of the first entity that has a character or can show an animation.
fn repertoire(content: &Content, kind: Kind, number: usize) -> Value {
    let fits = |(entity, Repertoire { bodies, animations, .. }): &(usize, _)| match kind {
        Kind::Entity => *entity == number,
        Kind::Character => bodies.iter().any(|(_, it)| it.0 as usize == number),
        _ => !bodies.is_empty() && animations.iter().any(|(_, it)| it.0 as usize == number),
    };
    let found = content.repertoires().into_iter().enumerate().find(fits);
    let Repertoire { bodies, animations, .. } = found.map(|(_, it)| it).unwrap_or_default();
    json!({
        "bodies": Vec::from_iter(bodies.iter().map(|(label, it)| (label, it.0))),
        "animations": Vec::from_iter(animations.iter().map(|(label, it)| (label, it.0))),
    })
}

fn place(location: &Location) -> Value {
    json!({ "location": location, "mark": mark(location) })
}

fn used(Use { user, by, location, asset, .. }: &Use) -> Value {
    let asset = asset.map(|(namespace, number)| (namespace.noun(), number));
    json!({ "user": user, "by": by, "asset": asset, "place": location.as_ref().map(place) })
}
