//! Lists of assets, searched and in pages.

use std::collections::BTreeMap;
use std::sync::Arc;

use axum::Json;
use lba2_content::{Content, Listed, Phrase, Repertoire};
use lba2_formats::Namespace;
use lba2_formats::sprite::Clip;
use serde::{Deserialize, Serialize};

use super::Kind;
use crate::desk::Desk;
use crate::refusal::{Refusal, Reply};

const PAGE_SIZE: usize = 120;
const LONGEST_SEARCH: usize = 1000;

#[derive(Deserialize)]
pub(super) struct Search {
    kind: Kind,
    #[serde(default)]
    words: String,
    /// From 0. If left out, the one that has `key`.
    page: Option<usize>,
    key: Option<String>,
}

#[derive(Serialize)]
pub(super) struct Found {
    /// How many of each kind match.
    counts: BTreeMap<Kind, usize>,
    page: usize,
    pages: usize,
    items: Vec<Item>,
}

#[derive(Default, Serialize)]
pub(super) struct Item {
    /// Its number, after its bank and a dash if it is text.
    pub(super) key: String,
    pub(super) number: usize,
    name: Option<String>,
    failed: bool,
    /// For text, its bank and its words in each language. The one that matches best is first.
    bank: Option<&'static str>,
    words: Vec<String>,
    /// For a clip, its first frame and its last.
    frames: Option<[i16; 2]>,
    /// The character that shows an entity or an animation.
    character: Option<i16>,
}

pub(super) fn search(desk: &Arc<Desk>, search: Search) -> Reply<Json<Found>> {
    if search.words.len() > LONGEST_SEARCH {
        return Err(Refusal::unfit(format!("a search can have {LONGEST_SEARCH} bytes")));
    }
    let (content, words) = (desk.content(), search.words.to_lowercase());
    let words: Vec<_> = words.split_whitespace().collect();
    let matching = |kind| items(&content, kind).into_iter().filter(|item| item.matches(&words));
    let found: Vec<_> = matching(search.kind).collect();
    let count = |kind| if kind == search.kind { found.len() } else { matching(kind).count() };
    let counts = Kind::ALL.map(|kind| (kind, count(kind))).into();
    let chosen = found.iter().position(|item| Some(&item.key) == search.key.as_ref());
    let pages = found.len().div_ceil(PAGE_SIZE).max(1);
    let page = search.page.unwrap_or(chosen.unwrap_or(0) / PAGE_SIZE).min(pages - 1);
    let mut items: Vec<_> = found.into_iter().skip(page * PAGE_SIZE).take(PAGE_SIZE).collect();
    for item in &mut items {
        item.words.sort_by_cached_key(|line| !words.iter().all(|word| holds(line, word)));
    }
    Ok(Json(Found { counts, page, pages, items }))
}

pub(super) fn items(content: &Content, kind: Kind) -> Vec<Item> {
    let Some(namespace) = kind.namespace() else {
        return match kind {
            Kind::Clip => content.clips().iter().enumerate().map(Item::of_clip).collect(),
            _ => content.phrases().iter().map(|it| Item::of_phrase(it, content)).collect(),
        };
    };
    let characters = characters(content, kind);
    let item = |Listed { number, name, failed, .. }| {
        let character = characters.get(&number).copied();
        Item { key: number.to_string(), number, name, failed, character, ..Item::default() }
    };
    content.catalogue(namespace).into_iter().map(item).collect()
}

/// The first body of each entity, or of the first entity that has each animation.
fn characters(content: &Content, kind: Kind) -> BTreeMap<usize, i16> {
    let shown = |(entity, Repertoire { bodies, animations, .. })| {
        let numbers = match kind {
            Kind::Entity => vec![entity],
            _ => animations.iter().map(|(_, animation)| animation.0 as usize).collect(),
        };
        let character = bodies.first()?.1.0;
        Some(numbers.into_iter().map(move |number| (number, character)))
    };
    let has_body = matches!(kind, Kind::Entity | Kind::Animation);
    let all = if has_body { content.repertoires() } else { Vec::new() };
    all.into_iter().enumerate().rev().filter_map(shown).flatten().collect()
}

impl Item {
    fn of_clip((number, clip): (usize, &Clip)) -> Self {
        let name = String::from_iter(clip.name.map(char::from)).trim_end_matches('\0').to_owned();
        let frames = Some([clip.first.0, clip.last.0]);
        Self { key: number.to_string(), number, name: Some(name), frames, ..Self::default() }
    }

    pub(super) fn of_phrase(Phrase { bank, id, words, .. }: &Phrase, content: &Content) -> Self {
        Self {
            key: format!("{}-{id}", bank.name()),
            number: (*id).into(),
            name: content.names().name(Namespace::Text, (*id).into()).map(String::from),
            bank: Some(bank.name()),
            words: words.iter().map(|(_, words)| words.clone()).collect(),
            ..Self::default()
        }
    }

    /// Whether each word, in lower case, is its number or its bank, or is in its name or its text.
    fn matches(&self, words: &[&str]) -> bool {
        words.iter().all(|&word| {
            word.parse() == Ok(self.number)
                || self.bank == Some(word)
                || self.name.iter().chain(&self.words).any(|text| holds(text, word))
        })
    }
}

fn holds(text: &str, word: &str) -> bool {
    text.to_lowercase().contains(word)
}
