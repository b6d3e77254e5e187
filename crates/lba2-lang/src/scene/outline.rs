//! A scene as rows to compare.

use lba2_formats::scene::Scene;

use super::parsed;
use super::print::{self, Scripts};
use super::tree::Statement;
use crate::Names;

/// A statement's place, its first word and its values.
type Row = (String, String, String);

/// Each statement of a scene as its place, its first word and its values. Empty if it is unreadable.
///
/// A name that only says where something stands, such as `actor_3`, is part of the place, so that an
/// insertion does not make all that follows it differ. Of `checksum`, only the value is
/// given: when it differs, old saves restart the scene.
pub fn outline(bytes: &[u8]) -> Vec<Row> {
    let Ok(scene) = Scene::read(bytes) else { return Vec::new() };
    let (text, mut rows) =
        (print::scene(&scene, &Names::default(), &|_, _| None, Scripts::Readable), Vec::new());
    _ = parsed(&text, |tree, _| walk(&text, "", tree, &mut rows));
    rows
}

fn walk(text: &str, around: &str, block: &[Statement<'_>], rows: &mut Vec<Row>) {
    let mut zones = 0..;
    for statement in block {
        let head = statement.head.text;
        let values = text[statement.head.span().end..statement.span().end].trim();
        let within = |name: &str| format!("{around} {name}").trim().to_owned();
        // Where the statement and its block are, and the values of its own row if it has one.
        let (place, values) = match (around, head, &statement.block) {
            ("", "var", _) => continue,
            ("", "checksum", _) => (within(""), values.split(',').next()),
            ("", "zone", _) => (format!("zone {}", zones.next().unwrap_or(0)), Some(values)),
            ("", "point", _) => {
                let (name, position) = values.split_once(' ').unwrap_or_default();
                (within(name), Some(position))
            }
            (_, "actor" | "behaviour", Some(_)) => (within(values), None),
            ("", _, Some(_)) | (_, "life" | "track", Some(_)) => (within(head), None),
            _ => (within(""), Some(values)),
        };
        rows.extend(values.map(|values| (place.clone(), head.into(), values.into())));
        walk(text, &place, statement.children(), rows);
        // Without this, moving a statement into or out of a block would change no row.
        if statement.block.is_some() && around.contains(" life") {
            rows.push((place, format!("end of {head}"), String::new()));
        }
    }
}
