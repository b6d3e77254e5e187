//! A made-up game with as many assets of each kind as the retail one, or a multiple of that.
//!
//! Its scenes are those of `vectors/scripts`, its sound and video are noise, and the rest is the
//! starter's assets over and over.

use std::collections::BTreeMap;
use std::fmt::Write;
use std::fs;
use std::path::Path;
use std::sync::Arc;

use lba2_content::{Content, Game, Manifest, MemoryFiles};
use lba2_hqr::{Archive, Bytes, Entry, Method, Rules};
use walkdir::WalkDir;

/// Multiples of the retail counts, in tenths.
#[derive(Clone, Copy)]
pub(crate) struct Scale {
    /// Of the kinds that the formats let grow tenfold.
    pub(crate) open: usize,
    /// Of the others: rooms, bricks, islands, flows, text and video.
    pub(crate) capped: usize,
}

const OPEN: [(&str, usize); 7] = [
    ("animations", 2083),
    ("bodies/characters", 469),
    ("bodies/fixed", 105),
    ("effects/impacts", 42),
    ("entities", 330),
    ("images/screens", 39),
    ("sprites/actors", 425),
];
const CAPPED: [(&str, usize); 3] =
    [("effects/flows", 96), ("effects/shapes", 11), ("rooms/bricks", 17_000)];
const ISLANDS: [&str; 14] = [
    "desert", "citadel", "citabau", "emeraude", "otringal", "celebrat", "celebra2", "platform",
    "mosquibe", "knartas", "ilotcx", "ascence", "souscelb", "moon",
];
const LANGUAGES: [&str; 6] = ["en", "fr", "de", "sp", "it", "po"];

type Sources = BTreeMap<String, Bytes>;

/// Writes the game into the new folder `root`.
pub(crate) fn write(root: &Path, scale: Scale) {
    let open = |count: usize| (count * scale.open).div_ceil(10);
    let capped = |count: usize| (count * scale.capped).div_ceil(10);
    let mut sources = starter();
    OPEN.iter().for_each(|&(folder, count)| repeat(&mut sources, folder, 0..open(count)));
    CAPPED.iter().for_each(|&(folder, count)| repeat(&mut sources, folder, 0..capped(count)));
    add_rooms(&mut sources, capped(148), capped(18));
    add_islands(&mut sources, &ISLANDS[..capped(ISLANDS.len())]);
    add_dialogue(&mut sources, capped(140));
    add_scenes(&mut sources, open(222), capped(148));

    let sources = Arc::new(MemoryFiles::from_iter(sources));
    let content = Content::compile(sources, Manifest::default(), Game::default());
    let errors = content.findings().iter().filter(|finding| finding.is_error());
    assert_eq!(Vec::from_iter(errors.map(|finding| finding.render())), [""; 0]);
    lba2_project::file::write_all(root, &content.game().changed_files().unwrap()).unwrap();

    let mut noise = Noise(1);
    fill(&root.join("SAMPLES.HQR"), open(607), || noise.sound(9_500));
    fs::create_dir(root.join("VOX")).unwrap();
    for bank in 0..scale.open {
        fill(&root.join(format!("VOX/EN_{bank:03}.VOX")), 123, || noise.sound(44_000));
    }
    fill(&root.join("VIDEO/VIDEO.HQR"), capped(34), || noise.video(7_000_000));
}

fn starter() -> Sources {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("starter");
    let files = WalkDir::new(&root).into_iter().map(|entry| entry.unwrap().into_path());
    let read = |path: &Path| {
        let name = path.strip_prefix(&root).unwrap().to_str().unwrap().replace('\\', "/");
        (name, fs::read(path).unwrap().into())
    };
    files.filter(|path| path.is_file()).map(|path| read(&path)).collect()
}

/// Gives each free one of `numbers` in `folder` a copy of an asset that is there.
fn repeat(sources: &mut Sources, folder: &str, numbers: std::ops::Range<usize>) {
    let mut assets = BTreeMap::<usize, Vec<_>>::new();
    for (path, content) in &*sources {
        if let Some((stem, suffix)) = path.strip_prefix(folder).and_then(|it| it.split_once('.'))
            && let Some(Ok(number)) = stem.split(['/', '-']).nth(1).map(str::parse)
        {
            assets.entry(number).or_default().push((suffix.to_owned(), content.clone()));
        }
    }
    for (number, files) in numbers.filter(|n| !assets.contains_key(n)).zip(assets.values().cycle())
    {
        for (suffix, content) in files {
            sources.insert(format!("{folder}/{number:03}.{suffix}"), content.clone());
        }
    }
}

fn add_rooms(sources: &mut Sources, rooms: usize, libraries: usize) {
    repeat(sources, "rooms", 0..rooms);
    repeat(sources, "rooms/libraries", 0..libraries);
    for room in 0..rooms {
        if let Some(text) = sources.get_mut(&format!("rooms/{room:03}.toml")) {
            let library = format!("library = {}", room % libraries);
            *text =
                str::from_utf8(text).unwrap().replace("library = \"gull_rock\"", &library).into();
        }
    }
    // The scenes name three fragments. Each is one empty cell.
    let fragment = |n| (format!("raw/fragment/{n}.bin"), Bytes::from_static(&[1, 1, 1, 0, 0]));
    sources.extend((0..3).map(fragment));
}

/// Each has five cubes and 63 models, which are the retail means.
fn add_islands(sources: &mut Sources, names: &[&str]) {
    const FOLDER: &str = "islands/desert";
    repeat(sources, &format!("{FOLDER}/cubes"), 1..6);
    repeat(sources, &format!("{FOLDER}/decor"), 0..63);
    let cubes = (1..6).map(|cube| format!("{{ cube = {cube}, x = {}, y = 8 }}", cube + 6));
    let map = format!("map = [{}]", Vec::from_iter(cubes).join(", "));
    sources.insert(format!("{FOLDER}/island.toml"), map.into());
    for (path, content) in sources.clone() {
        let copy =
            |name| Some((format!("islands/{name}{}", path.strip_prefix(FOLDER)?), content.clone()));
        sources.extend(names.iter().filter_map(copy));
    }
}

fn add_dialogue(sources: &mut Sources, lines: usize) {
    const LINE: &str = "The lamp is out, the ferry is due, and my knees have retired.";
    for (language, island) in LANGUAGES.iter().flat_map(|it| (0..12).map(move |n| (it, n))) {
        let mut bank = String::new();
        for id in 0..lines {
            let place = format!("position={id:03} id={id} box=normal");
            _ = writeln!(bank, "msgctxt \"{place}\"\nmsgid \"{id}\"\nmsgstr \"{id}. {LINE}\"\n");
        }
        sources.entry(format!("text/{language}/{island:03}.po")).or_insert(bank.into());
    }
}

fn add_scenes(sources: &mut Sources, count: usize, rooms: usize) {
    let path = testkit::vector("scripts/SCENE.HQR");
    let scenes = Archive::parse(fs::read(path).unwrap().into()).unwrap();
    // The starter's six stay, because its other sources name them.
    for (slot, original) in (7..=count).zip((1..scenes.len()).cycle()) {
        let scene = scenes.parts(original)[0].content().unwrap();
        sources.insert(format!("raw/scene.hqr/{slot}.bin"), scene);
    }
    let rows = (0..256).map(|scene| format!("{{ scene = {scene}, room = {} }}", scene % rooms));
    let list = format!("scenes = [{}]", Vec::from_iter(rows).join(", "));
    sources.insert("rooms/rooms.toml".into(), list.into());
}

/// Fills the blank ones among an archive's first `count` slots.
fn fill(path: &Path, count: usize, mut content: impl FnMut() -> Vec<u8>) {
    let old = fs::read(path).map(|file| Archive::parse(file.into()).unwrap());
    let mut archive = old.unwrap_or_default();
    for slot in 0..count {
        if archive.parts(slot).is_empty() {
            let entry = Entry::pack(content().into(), Method::Stored, Rules::default());
            archive.set(slot, vec![entry.unwrap()]);
        }
    }
    fs::write(path, archive.to_bytes().unwrap()).unwrap();
}

struct Noise(u64);

impl Noise {
    /// Large ADPCM codes are rare in it, as in speech, or the sound would only clip.
    fn bytes(&mut self, count: usize) -> impl Iterator<Item = u8> {
        (0..count).map(|_| {
            self.0 = self.0.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
            let [a, b, c, ..] = self.0.to_be_bytes();
            a & (b & c | 0xbb)
        })
    }

    /// IMA ADPCM in a WAV file. Its first byte is the flag that ends a voice.
    fn sound(&mut self, size: u32) -> Vec<u8> {
        let mut file = [b"\0IFF", &(size + 40).to_le_bytes()[..], b"WAVEfmt \x14\0\0\0"].concat();
        let format = [17_u16, 1, 22_050, 0, 11_100, 0, 512, 4, 2, 1017];
        file.extend(format.into_iter().flat_map(u16::to_le_bytes));
        file.extend([*b"data", size.to_le_bytes()].concat());
        // A block starts with a sample and a step.
        let head = |(at, byte)| if at % 512 < 4 { 0 } else { byte };
        file.extend(self.bytes(size as usize).enumerate().map(head));
        file
    }

    fn video(&mut self, size: usize) -> Vec<u8> {
        b"SMK2\x40\x01\0\0\xc8\0\0\0".iter().copied().chain(self.bytes(size)).collect()
    }
}
