//! An entity as TOML, and as rows for `diff`.

use lba2_formats::Namespace;
use lba2_formats::entity::{Action, BodyBox, Entity, Record};
use lba2_formats::field::Meaning;
use lba2_formats::vocabulary::{GenericAnimation, GenericBody, Vocabulary};
use lba2_lang::Names;

use super::home;
use crate::diff::{Outline, Row};

const HEADING: &str = "\
# Scenes and scripts ask for a body or an animation by its `id`.
# An action's `frame` is 0 at the start or a loop, and n on reaching key frame n - 1.
";

type Fields = Vec<(&'static str, String)>;

/// One table of the source.
struct Block<'a> {
    name: &'static str,
    id: Option<String>,
    fields: Fields,
    actions: &'a [Action],
}

pub(super) fn source(entity: &Entity, names: &Names) -> String {
    let mut text = String::from(HEADING);
    if entity.ending != Entity::default().ending {
        let ending = quoted_bytes(&entity.ending);
        text += &format!("ending = {ending} # what follows the records, in place of \"ff\"\n");
    }
    for record in &entity.records {
        let Block { name, id, fields, actions } = Block::of(record, names);
        text += &format!("\n[[{name}]]\n");
        for (key, value) in id.map(|id| ("id", id)).into_iter().chain(fields) {
            text += &format!("{key} = {value}\n");
        }
        let line = |action: &Action| {
            let pairs = operands(action, names).into_iter();
            let pairs: String = pairs.map(|(key, value)| format!(", {key} = {value}")).collect();
            format!("  {{ action = \"{}\"{pairs} }},\n", action.spec().name)
        };
        if !actions.is_empty() {
            text += &format!("actions = [\n{}]\n", String::from_iter(actions.iter().map(line)));
        }
    }
    text
}

pub(super) fn outline(entity: &Entity) -> Outline {
    let (names, mut rows) = (Names::default(), Outline::new());
    for record in &entity.records {
        let Block { name, id, fields, actions } = Block::of(record, &names);
        let title = id.map_or(name.into(), |id| format!("{name} {}", id.trim_matches('"')));
        rows.push((String::new(), Row::new(&title, fields)));
        rows.extend(actions.iter().enumerate().map(|(index, action)| {
            let row = Row::new(action.spec().name, operands(action, &names));
            (format!("{title}, action {index}"), row)
        }));
    }
    rows.push((String::new(), Row::new("", [("ending", quoted_bytes(&entity.ending))])));
    rows
}

impl<'a> Block<'a> {
    fn of(record: &'a Record, names: &Names) -> Self {
        let id = |words: &Vocabulary, number: i64| Some(name_or(words.name(number), number));
        let entry = |of: Namespace, entry: i16| (of.noun(), reference(of, entry.into(), names));
        match *record {
            Record::Body { number, entry: character, bounds } => {
                let bounds = bounds.map(|BodyBox { min_x, min_y, min_z, max_x, max_y, max_z }| {
                    let [min, max] = [[min_x, min_y, min_z], [max_x, max_y, max_z]];
                    ("box", format!("{{ min = {min:?}, max = {max:?} }}"))
                });
                let fields = [entry(Namespace::Character, character)].into_iter().chain(bounds);
                let id = id(GenericBody::VOCABULARY, number.into());
                Self { name: "body", id, fields: fields.collect(), actions: &[] }
            }
            Record::Animation { number, entry: animation, ref actions } => {
                let fields = vec![entry(Namespace::Animation, animation)];
                let id = id(GenericAnimation::VOCABULARY, number.into());
                Self { name: "animation", id, fields, actions }
            }
            _ => {
                let alone = Entity { records: vec![record.clone()], ending: Vec::new() };
                let bytes = quoted_bytes(&alone.to_bytes().unwrap_or_default());
                Self { name: "raw", id: None, fields: vec![("bytes", bytes)], actions: &[] }
            }
        }
    }
}

fn operands(action: &Action, names: &Names) -> Fields {
    let pairs = action.spec().operands.iter().zip(action.values());
    let written = pairs.map(|(field, &value)| match field.meaning {
        Meaning::Reference(to) => (field.name, reference(home(to, value), value, names)),
        _ => (field.name, value.to_string()),
    });
    written.collect()
}

fn reference(namespace: Namespace, number: i64, names: &Names) -> String {
    name_or(names.name(namespace, number), number)
}

fn name_or(name: Option<&str>, number: i64) -> String {
    name.map_or_else(|| number.to_string(), |name| format!("\"{name}\""))
}

fn quoted_bytes(bytes: &[u8]) -> String {
    format!("\"{}\"", Vec::from_iter(bytes.chunks(1).map(hex::encode)).join(" "))
}
