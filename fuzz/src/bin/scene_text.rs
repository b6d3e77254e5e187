//! The scene language: from text if the input is text, and otherwise from bytes.
#![no_main]

use lba2_content::Script;
use lba2_formats::ArchiveName;
use lba2_fuzz::games::{entries, vectors};
use lba2_fuzz::texts::{Form, NAMES};
use lba2_lang::scene::{self, compile, decompile, format};

lba2_fuzz::target!(seeds, run);

const FORM: Form = Form { decompile, compile, format, script: Some(Script::Scene) };

fn run(input: &[u8]) -> Option<()> {
    if let Ok(text) = str::from_utf8(input) {
        FORM.check_text(text);
        let _ = (scene::placements(text), scene::locals(text, &NAMES));
    } else {
        FORM.check_bytes(input);
        let _ = (scene::outline(input), scene::is_readable(input));
    }
    Some(())
}

fn seeds() -> Vec<Vec<u8>> {
    let mut seeds = Vec::from_iter(vectors("", ".scene").into_iter().map(|it| it.content.into()));
    for (entry, bytes) in ["game", "scripts"].into_iter().flat_map(entries) {
        if entry.archive == ArchiveName::SCENE && bytes.len() < 2000 {
            seeds.extend([decompile(&bytes, &NAMES).into_bytes(), bytes.into()]);
        }
    }
    seeds
}
