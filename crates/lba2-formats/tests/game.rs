//! The entities and the dialogue of the vectors are read whole and written back the same.

use std::fs;

use bytes::Bytes;
use lba2_formats::entity::{Entity, Record};
use lba2_formats::offset_table::OffsetTable;
use lba2_formats::{EntryId, text};
use lba2_hqr::Archive;
use serde_json::{Value, json};

fn read(path: &str) -> Vec<u8> {
    fs::read(format!("{}/../../vectors/{path}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

fn content(archive: &Archive, slot: usize) -> Bytes {
    archive.parts(slot)[0].content().unwrap()
}

#[test]
fn entities() {
    for path in ["game/ress.hqr", "exterior/game/ress.hqr"] {
        let table = content(&Archive::parse(read(path).into()).unwrap(), EntryId::ENTITIES.slot);
        let items = OffsetTable::read(&table).unwrap().items();
        assert!(Entity::read(items[0]).has_body(0) && Entity::read(items[0]).has_animation(0));
        for (number, item) in items.into_iter().enumerate() {
            let entity = Entity::read(item);
            assert_eq!(entity.to_bytes().unwrap(), item, "{path}: {number}");
            let raw = entity.records.iter().find(|record| matches!(record, Record::Raw(_)));
            assert_eq!((raw, &entity.ending[..]), (None, &[255][..]), "{path}: {number}");
        }
    }
}

#[test]
fn dialogue() {
    let archive = Archive::parse(read("media/game/TEXT.HQR").into()).unwrap();
    let expected: Value = serde_json::from_slice(&read("media/expected.json")).unwrap();
    let mut banks = 0;
    for (language, code) in ["EN", "FR", "DE", "SP", "IT", "PO"].into_iter().enumerate() {
        for island in 0..text::ISLANDS {
            let Some(rows) = expected["text"][code][format!("{island:03}")].as_array() else {
                continue;
            };
            let slot = text::ids_entry(language, island).slot;
            let (ids, strings) = (content(&archive, slot), content(&archive, slot + 1));
            let bank = text::Bank::read(&ids, &strings).unwrap();
            let ours =
                bank.lines.iter().map(|line| json!([line.id, line.attribute, line.text.len()]));
            let length = |text: &Value| text.as_str().unwrap().chars().count();
            let theirs = rows.iter().map(|row| json!([row[0], row[1], length(&row[2])]));
            assert!(ours.eq(theirs), "{code} {island}");
            assert_eq!(bank.to_bytes().unwrap(), (ids.into(), strings.into()));
            banks += 1;
        }
    }
    assert!(banks >= text::LANGUAGES);
}
