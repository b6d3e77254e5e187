//! A cache saves work, and changes no result.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::io;
use std::sync::{Arc, LazyLock, Mutex};

use bytes::Bytes;
use lba2_content::{Cache, Content, Files, Game, Key, Manifest, unpack};
use proptest::strategy::{Strategy, ValueTree};
use proptest::test_runner::TestRunner;

use crate::fixture::vector_game;

type Sources = BTreeMap<String, Bytes>;

static BASE: LazyLock<(Game, Sources)> = LazyLock::new(|| {
    let stems = "anim body lba_bkg objfix ress samples scene spriraw sprites text video/video";
    let names = Vec::from_iter(stems.split(' ').map(|stem| format!("{stem}.hqr")));
    let game = vector_game("game", &Vec::from_iter(names.iter().map(String::as_str)));
    let sources = unpack(&game).unwrap().files.into_iter().map(|file| {
        let mut content = Vec::new();
        io::copy(&mut file.open(), &mut content).unwrap();
        (file.path, content.into())
    });
    let sources = sources.collect();
    (game, sources)
});

#[derive(Default)]
struct Memory(Mutex<HashMap<Key, Bytes>>);

impl Cache for Memory {
    fn get(&self, key: Key) -> Option<Bytes> {
        self.0.lock().unwrap().get(&key).cloned()
    }

    fn put(&self, key: Key, value: Bytes) {
        self.0.lock().unwrap().insert(key, value);
    }
}

struct Watched(Sources, Mutex<BTreeSet<String>>);

impl Files for Watched {
    fn list(&self) -> Vec<String> {
        self.0.keys().cloned().collect()
    }

    fn read(&self, path: &str) -> io::Result<Bytes> {
        self.1.lock().unwrap().insert(path.into());
        self.0.get(path).cloned().ok_or(io::ErrorKind::NotFound.into())
    }

    fn stamp(&self, path: &str) -> Option<Key> {
        self.0.get(path).map(Key::of)
    }
}

/// The project, and the sources that were read to compile it.
fn compile(sources: &Sources, base: &Game) -> (Content, Vec<String>) {
    let files = Arc::new(Watched(sources.clone(), Mutex::default()));
    let content = Content::compile(files.clone(), Manifest::read(&*files).unwrap(), base.clone());
    let read = files.1.lock().unwrap().clone().into_iter();
    (content, read.filter(|path| path.contains('/') && !path.ends_with(".smk")).collect())
}

fn assert_alike(cached: &Content, plain: &Content) {
    assert_eq!(cached.check(), plain.check());
    assert_eq!(Vec::from_iter(cached.changes()), Vec::from_iter(plain.changes()));
    let files = |content: &Content| {
        let whole = |file: lba2_content::File| {
            let mut content = Vec::new();
            io::copy(&mut file.open(), &mut content).unwrap();
            (file.path, content)
        };
        Vec::from_iter(content.game().changed_files().unwrap().into_iter().map(whole))
    };
    assert!(files(cached) == files(plain));
}

#[test]
fn after_edits_of_every_kind_it_gives_what_a_full_build_does() {
    let (base, mut sources) = BASE.clone();
    let cached = base.clone().with_cache(Arc::new(Memory::default()));
    compile(&sources, &cached).0.check();
    let mut alike = BTreeMap::<_, Vec<_>>::new();
    for path in sources.keys() {
        let (folder, file) = path.rsplit_once('/').unwrap_or_default();
        let suffix = file.split_once('.').unwrap_or_default().1;
        alike.entry((folder.to_owned(), suffix.to_owned())).or_default().push(path.clone());
    }
    let groups = Vec::from_iter(alike.into_values().skip(1).filter(|paths| paths.len() > 1));
    let mut runner = TestRunner::deterministic();
    let mut below = |end: usize| (0..end).new_tree(&mut runner).unwrap().current();
    for groups in groups.chunks(groups.len().div_ceil(6)) {
        for paths in groups {
            let [from, to] = [(); 2].map(|()| &paths[below(paths.len())]);
            sources.insert(to.clone(), sources[from].clone());
        }
        assert_alike(&compile(&sources, &cached).0, &compile(&sources, &base).0);
    }
    let [cached, plain] = [cached, base].map(|base| compile(&sources, &base).0);
    assert!(plain.changes().count() > 10);
    assert_eq!([cached.check_build(), cached.check_build()], [(); 2].map(|()| plain.check_build()));
}

#[test]
fn only_what_an_edit_touches_is_compiled_again() {
    let (base, mut sources) = BASE.clone();
    let base = base.with_cache(Arc::new(Memory::default()));
    compile(&sources, &base);
    let mut read_after = |folder: &str| {
        let paths = Vec::from_iter(sources.keys().filter(|it| it.starts_with(folder)).cloned());
        sources.insert(paths[0].clone(), sources[&paths[1]].clone());
        compile(&sources, &base).1
    };
    assert_eq!(read_after("effects/impacts/"), ["effects/impacts/000.imp"]);

    let read = read_after("images/palettes/");
    let has = |folder| read.iter().any(|path| path.starts_with(folder));
    assert!(has("bodies/") && !has("audio/") && !has("scenes/"), "{read:?}");
}

#[test]
fn a_rule_about_uses_sees_a_new_use() {
    let (base, mut sources) = BASE.clone();
    sources.retain(|path, _| !path.contains('/'));
    sources.insert("raw/flow/200.bin".into(), vec![0; lba2_formats::flow::Flow::SIZE].into());
    let base = base.with_cache(Arc::new(Memory::default()));
    let warns = |sources: &Sources| {
        let findings = compile(sources, &base).0.check();
        findings.iter().any(|it| it.rule == "dot-count" && it.location.to_string().contains("200"))
    };
    assert!(!warns(&sources));
    sources.insert("effects/impacts/100.imp".into(), "flow flow=200".into());
    assert!(warns(&sources));
}
