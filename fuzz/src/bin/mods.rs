//! Mod files, behind a checksum that fits; and mods made of any record.
#![no_main]

use std::sync::LazyLock;

use lba2_content::mods::{Mod, stack};
use lba2_content::{Content, File, Game};
use lba2_fuzz::games::{game, project, vectors};
use lba2_fuzz::{pick, picking};
use miniz_oxide::{deflate, inflate};
use sha2::{Digest, Sha256};

lba2_fuzz::target!(seeds, run);

const HEADER: &[u8] = b"LBA2MOD\0\x01\0\0\0";
/// The file of a project that an input is, or `None` if it is the body of a mod.
const PATHS: [Option<&str>; 7] = [
    None,
    Some("raw/samples.hqr/001.bin"),
    Some("raw/samples.hqr/002+1.bin"),
    Some("raw/scene.hqr/095.bin"),
    Some("raw/ress.hqr/047.bin"),
    Some("raw/new.ile/003.bin"),
    Some("effects/impacts/009.imp"),
];

/// It has no island, because surveying one would take nearly all the time.
static BASE: LazyLock<Game> = LazyLock::new(|| {
    let mut files = vectors("buggy/game", "");
    files.retain(|file| !file.path.ends_with(".ile"));
    game(files)
});

fn run(input: &[u8]) -> Option<()> {
    let (path, data) = pick(&PATHS, input)?;
    let made = path.map(|path| project(&BASE, [File::new(path, data.to_vec())]));
    let first = match &made {
        Some(project) => Mod::of(project).ok()?,
        None => Mod::from_bytes(&seal(data)).ok()?,
    };
    assert_eq!(Mod::from_bytes(&first.to_bytes().unwrap()).as_ref(), Ok(&first));
    let mods = [("a".into(), first)];
    let stacked = stack(&BASE, &mods);
    let files = |content: &Content| content.game().changed_files().ok();
    if let Some(project) = &made {
        assert!(files(stacked.as_ref().unwrap()) == files(project), "the mod makes another game");
    }
    let again = stack(stacked.ok()?.game(), &mods).unwrap();
    assert_eq!(again.changes().next(), None);
    Some(())
}

fn seal(body: &[u8]) -> Vec<u8> {
    let file = [HEADER, &deflate::compress_to_vec(body, 0)].concat();
    [&file[..], &Sha256::digest(&file)].concat()
}

/// Each file of each project, and the body of its mod.
fn seeds() -> Vec<Vec<u8>> {
    let mut files = Vec::from_iter(vectors("buggy", ".scene").into_iter().take(1));
    files[0].path = "scenes/094.scene".into();
    files.push(File::new("text/en/000.po", "msgctxt \"7\"\nmsgid \"\"\nmsgstr \"Hello\"\n"));
    let mut seeds = Vec::new();
    for (index, path) in PATHS.iter().enumerate() {
        files.extend(path.map(|path| File::new(path, "flow 1")));
        seeds.push(picking(index, b"flow 1"));
    }
    for file in files {
        let packed = Mod::of(&project(&BASE, [file])).unwrap().to_bytes().unwrap();
        let body = inflate::decompress_to_vec(&packed[HEADER.len()..packed.len() - 32]).unwrap();
        seeds.push(picking(0, &body));
    }
    seeds
}
