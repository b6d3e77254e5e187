//! The scene language, through its public functions.

mod edits;
mod grammars;
mod manual;
mod meaning;
mod survey;
mod text;
mod vectors;

use lba2_formats::Namespace;
use lba2_formats::vocabulary::EngineVariable;
use lba2_hqr::{Archive, Bytes};
use lba2_lang::{Names, scene};

fn read(path: &str) -> Vec<u8> {
    std::fs::read(format!("{}/../../{path}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

/// The records of an archive under `vectors/`, with their scene numbers.
fn records(path: &str) -> Vec<(usize, Bytes)> {
    let archive = Archive::parse(read(&format!("vectors/{path}")).into()).unwrap();
    let record = |slot: usize| Some((slot - 1, archive.parts(slot).first()?.content().unwrap()));
    (1..archive.len()).filter_map(record).collect()
}

fn names() -> Names {
    let mut names = Names::default();
    for word in EngineVariable::VOCABULARY.words {
        names.insert(Namespace::GameVar, word.value, word.name).unwrap();
    }
    names
}

#[track_caller]
fn compile(text: &str) -> Vec<u8> {
    scene::compile(text, &names()).unwrap_or_else(|errors| {
        let line = |at: usize| text[..at].matches('\n').count();
        let source = text.lines().nth(line(errors[0].span.start)).unwrap_or_default();
        panic!("{source}\n{errors:#?}")
    })
}
