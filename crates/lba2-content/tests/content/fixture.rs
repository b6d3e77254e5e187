//! Games and projects to check.

use std::collections::BTreeSet;
use std::fs;
use std::sync::Arc;

use lba2_content::{Content, Finding, Game, Manifest, MemoryFiles, Severity};
use lba2_formats::ArchiveName;

pub(crate) type Sources<'a> = &'a [(&'a str, Vec<u8>)];

pub(crate) fn vector(path: &str) -> Vec<u8> {
    fs::read(format!("{}/../../vectors/{path}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

pub(crate) fn game(archives: Sources<'_>) -> Game {
    let names = archives.iter().map(|(path, _)| (ArchiveName::new(path), path.to_string()));
    Game::new(Arc::new(MemoryFiles::from_iter(archives.to_vec())), names)
}

/// The game in a folder of `vectors/`, with these of its archives.
pub(crate) fn vector_game(folder: &str, names: &[&str]) -> Game {
    let read = |name: &&'_ str| vector(&format!("{folder}/{name}"));
    game(&names.iter().map(|name| (*name, read(name))).collect::<Vec<_>>())
}

pub(crate) fn standard() -> Game {
    vector_game("effects/games/standard", &["RESS.HQR", "SAMPLES.HQR", "SPRIRAW.HQR", "OBJFIX.HQR"])
}

pub(crate) fn project(base: &Game, sources: Sources<'_>) -> Content {
    let manifest = [(Manifest::FILE, b"format = 1".to_vec())];
    let files = MemoryFiles::from_iter(manifest.into_iter().chain(sources.to_vec()));
    let manifest = Manifest::read(&files).unwrap();
    Content::compile(Arc::new(files), manifest, base.clone())
}

/// The rules of the errors and warnings among `findings`, sorted and spaced.
pub(crate) fn rules(findings: &[Finding]) -> String {
    let faults = findings.iter().filter(|finding| finding.severity > Severity::Note);
    Vec::from_iter(faults.map(|finding| finding.rule).collect::<BTreeSet<_>>()).join(" ")
}
