//! The texts of impacts, flows and shapes, alone and as whole tables.
#![no_main]

use lba2_content::Script;
use lba2_formats::EntryId;
use lba2_formats::offset_table::OffsetTable;
use lba2_fuzz::games::entries;
use lba2_fuzz::texts::{Form, NAMES, check_errors};
use lba2_fuzz::{pick, picking};
use lba2_lang::blob::{self, Kind};
use lba2_lang::{flow, impact, shape};

lba2_fuzz::target!(seeds, run);

macro_rules! form {
    ($form:ident, $script:expr) => {
        Form {
            decompile: $form::decompile,
            compile: $form::compile,
            format: $form::format,
            script: $script,
        }
    };
}

static FORMS: [(Form, Kind, EntryId); 3] = [
    (form!(impact, Some(Script::Impact)), Kind::Impacts, EntryId::IMPACTS),
    (form!(flow, None), Kind::Flows, EntryId::FLOWS),
    (form!(shape, None), Kind::Shapes, EntryId::SHAPES),
];

fn run(input: &[u8]) -> Option<()> {
    let ((form, kind, _), data) = pick(&FORMS, input)?;
    let Ok(text) = str::from_utf8(data) else {
        form.check_bytes(data);
        return check_table(*kind, data);
    };
    form.check_text(text);
    let table = blob::compile(*kind, text, &NAMES).map_err(|errors| check_errors(&errors, text));
    check_table(*kind, &table.ok()?.bytes)
}

fn check_table(kind: Kind, bytes: &[u8]) -> Option<()> {
    let text = blob::decompile(kind, bytes, &NAMES).ok()?.text;
    assert_eq!(blob::compile(kind, &text, &NAMES).unwrap().bytes, bytes, "{text}");
    Some(())
}

fn seeds() -> Vec<Vec<u8>> {
    let (game, mut seeds) = (entries("game"), Vec::new());
    for (index, (form, kind, entry)) in FORMS.iter().enumerate() {
        let table = &game[entry];
        let items = match kind {
            Kind::Flows => table.chunks(36).collect(),
            _ => OffsetTable::read(table).unwrap().items(),
        };
        let texts = items.iter().map(|item| (form.decompile)(item, &NAMES));
        let texts = texts.chain([blob::decompile(*kind, table, &NAMES).unwrap().text]);
        seeds.extend(texts.map(|text| picking(index, text.as_bytes())));
        seeds.extend(items.iter().chain([&&table[..]]).map(|bytes| picking(index, bytes)));
    }
    seeds
}
