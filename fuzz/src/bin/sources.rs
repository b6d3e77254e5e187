//! One source file of any form, in a project that holds only its asset: compiled, checked, formatted.
#![no_main]

use std::collections::BTreeSet;
use std::sync::LazyLock;

use lba2_content::{Content, File, Finding, Game, Manifest, MemoryFiles, format_sources, unpack};
use lba2_fuzz::games::{game, project, vectors};
use lba2_fuzz::{pick, picking};

lba2_fuzz::target!(seeds, run);

struct Source {
    base: Game,
    file: File,
    /// The other files of its asset.
    companions: Vec<File>,
}

/// The smallest file of each suffix in each folder.
static SOURCES: LazyLock<Vec<Source>> = LazyLock::new(|| {
    let (mut sources, mut seen) = (Vec::new(), BTreeSet::new());
    for base in ["buggy/game", "media/game"].map(|folder| game(vectors(folder, ""))) {
        let mut files = unpack(&base).unwrap().files;
        files.sort_by_key(|file| file.content.len());
        for file in &files {
            let (stem, suffix) = file.path.split_once('.').unwrap();
            let folder = stem.rsplit_once('/').map_or(stem, |(folder, _)| folder);
            if suffix.ends_with("bin") || !seen.insert([folder, suffix].map(String::from)) {
                continue;
            }
            let is_companion =
                |it: &&File| it.path != file.path && it.path.split('.').next() == Some(stem);
            let companions = files.iter().filter(is_companion).cloned().collect();
            sources.push(Source { base: base.clone(), file: file.clone(), companions });
        }
    }
    sources
});

fn run(input: &[u8]) -> Option<()> {
    let (source, data) = pick(&SOURCES, input)?;
    let compile = |file| project(&source.base, source.companions.iter().cloned().chain([file]));
    let file = File::new(&source.file.path, data.to_vec());
    let alone = MemoryFiles::from_iter([file.clone()]);
    if file.path == Manifest::FILE {
        return Manifest::read(&alone).ok().map(drop);
    }
    let content = compile(file);
    if content.findings().iter().any(Finding::is_error) {
        return content.findings().first().map(|finding| _ = finding.render());
    }
    content.check_file(&source.file.path).first().map(Finding::render);
    let formatted = compile(format_sources(&alone).ok()?.pop()?);
    let entries = |it: &Content| lba2_content::mods::Mod::of(it).ok();
    assert!(entries(&formatted) == entries(&content), "formatting changed the meaning");
    Some(())
}

fn seeds() -> Vec<Vec<u8>> {
    SOURCES.iter().enumerate().map(|(index, it)| picking(index, &it.file.content)).collect()
}
