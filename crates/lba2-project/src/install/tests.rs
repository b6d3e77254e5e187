//! Every file operation of install, uninstall and recovery is made to fail in turn.

use std::cell::Cell;
use std::collections::BTreeMap;
use std::{fs, io, thread};

use tempfile::TempDir;
use walkdir::WalkDir;

use super::disk::Disk;
use super::store::FOLDER;
use super::*;

type Layout = &'static [(&'static str, &'static str)];

const ORIGINAL: Layout = &[("RESS.HQR", "ress"), ("samples.hqr", "samples"), ("TEXT.HQR", "text")];
const FIRST: Layout = &[("RESS.HQR", "ress 1"), ("samples.hqr", "samples 1"), ("VOX/A.VOX", "1")];
const SECOND: Layout = &[("RESS.HQR", "ress 2"), ("TEXT.HQR", "text 2"), ("BODY.HQR", "body 2")];
const NOTHING: Layout = &[];

#[derive(Debug, Clone, Copy, PartialEq)]
enum Fault {
    /// One operation fails, as on a full disk.
    Once,
    /// That operation and all later ones fail.
    Kill,
}

struct FaultyDisk {
    fault: Fault,
    at: usize,
    count: Cell<usize>,
}

impl FaultyDisk {
    fn new(fault: Fault, at: usize) -> Self {
        Self { fault, at, count: Cell::new(0) }
    }

    fn step(&self) -> Result<RealDisk, Error> {
        let index = self.count.replace(self.count.get() + 1);
        if index == self.at || index > self.at && self.fault == Fault::Kill {
            return Err(Error::io("use", Path::new("disk"))(io::ErrorKind::StorageFull.into()));
        }
        Ok(RealDisk)
    }

    fn struck(&self) -> bool {
        self.count.get() > self.at
    }
}

impl Disk for FaultyDisk {
    fn read(&self, path: &Path) -> Result<Option<Vec<u8>>, Error> {
        self.step()?.read(path)
    }
    fn open(&self, path: &Path) -> Result<Option<fs::File>, Error> {
        self.step()?.open(path)
    }
    fn list(&self, folder: &Path) -> Result<Vec<String>, Error> {
        self.step()?.list(folder)
    }
    fn open_lock(&self, path: &Path) -> Result<Option<fs::File>, Error> {
        self.step()?.open_lock(path)
    }
    fn write(&self, path: &Path, from: &mut dyn io::Read) -> Result<(), Error> {
        let mut content = Vec::new();
        from.read_to_end(&mut content).unwrap();
        if self.count.get() == self.at {
            fs::write(path, &content[..content.len() / 2]).unwrap();
        }
        self.step().map(|_| fs::write(path, content).unwrap())
    }
    fn rename(&self, from: &Path, to: &Path) -> Result<(), Error> {
        self.step().map(|_| fs::rename(from, to).unwrap())
    }
    fn remove(&self, path: &Path) -> Result<(), Error> {
        self.step()?.remove(path)
    }
    fn create_folder(&self, path: &Path) -> Result<(), Error> {
        self.step()?.create_folder(path)
    }
    fn remove_folder(&self, path: &Path) -> Result<bool, Error> {
        self.step()?.remove_folder(path)
    }
}

/// The real disk without its flushes, which are slow.
fn sound() -> FaultyDisk {
    FaultyDisk::new(Fault::Once, usize::MAX)
}

fn put(game: &Path, layout: &[(&str, &str)]) {
    for (path, content) in layout {
        fs::create_dir_all(game.join(path).parent().unwrap()).unwrap();
        fs::write(game.join(path), content).unwrap();
    }
}

fn apply(disk: &dyn Disk, game: &Path, layout: Layout) -> Result<(), Error> {
    let lock = Store::new(disk, game).lock()?;
    let files: Vec<_> = layout.iter().map(|&(path, content)| File::new(path, content)).collect();
    match layout {
        [] => lock.uninstall(Overwrite::OnlyOurs).map(drop),
        _ => lock.install(&files, Overwrite::OnlyOurs).map(drop),
    }
}

fn game_with(layout: Layout) -> TempDir {
    let game = TempDir::new().unwrap();
    put(game.path(), ORIGINAL);
    apply(&sound(), game.path(), layout).unwrap();
    game
}

/// Every file with its text, and every folder with none. Of the backups, only their folder.
fn tree(game: &Path) -> BTreeMap<PathBuf, String> {
    let paths = WalkDir::new(game).min_depth(1).into_iter().map(|entry| entry.unwrap().into_path());
    let paths = paths.filter(|path| !path.parent().unwrap().ends_with(FOLDER));
    let text = |path: &Path| fs::read_to_string(path).unwrap_or_default();
    paths.map(|path| (path.strip_prefix(game).unwrap().into(), text(&path))).collect()
}

fn expected(layout: Layout) -> BTreeMap<PathBuf, String> {
    let files = ORIGINAL.iter().chain(layout).copied();
    let folders = layout.iter().filter_map(|(path, _)| Some((path.split_once('/')?.0, "")));
    let all = files.chain(folders).chain(layout.first().map(|_| (FOLDER, "")));
    all.map(|(path, content)| (path.into(), content.into())).collect()
}

const CHANGES: [(Layout, Layout); 3] = [(NOTHING, FIRST), (FIRST, SECOND), (FIRST, NOTHING)];

/// After the next command the game is one of `allowed`, and uninstalling leaves no trace.
#[track_caller]
fn assert_whole(game: &Path, allowed: &[Layout], context: &str) {
    Store::new(&sound(), game).settle().unwrap();
    let found = tree(game);
    assert!(allowed.iter().any(|layout| found == expected(layout)), "{context}: {found:?}");
    apply(&sound(), game, NOTHING).unwrap();
    assert_eq!(tree(game), expected(NOTHING), "{context}");
}

#[test]
fn a_fault_at_any_operation_loses_nothing() {
    for (old, new) in CHANGES {
        for fault in [Fault::Once, Fault::Kill] {
            for at in 0.. {
                let (game, disk) = (game_with(old), FaultyDisk::new(fault, at));
                let allowed = match apply(&disk, game.path(), new) {
                    Ok(()) | Err(Error::Unfinished(_)) => new,
                    Err(_) => old,
                };
                assert_whole(game.path(), &[allowed], &format!("{fault:?} at {at} to {new:?}"));
                if !disk.struck() {
                    assert!(at > 20, "only {at} operations");
                    break;
                }
            }
        }
    }
}

/// A game whose change was killed as soon as it had been decided.
fn interrupted(old: Layout, new: Layout, first_try: &mut usize) -> TempDir {
    loop {
        let game = game_with(old);
        let result = apply(&FaultyDisk::new(Fault::Kill, *first_try), game.path(), new);
        if Store::new(&sound(), game.path()).journal().unwrap().pending {
            assert!(result.is_err());
            return game;
        }
        *first_try += 1;
    }
}

#[test]
fn a_fault_at_any_operation_of_recovery_loses_nothing() {
    for (old, new) in CHANGES {
        let mut decided = 0;
        for (fault, undo) in [(Fault::Once, false), (Fault::Kill, false), (Fault::Once, true)] {
            for at in 0.. {
                let (game, disk) =
                    (interrupted(old, new, &mut decided), FaultyDisk::new(fault, at));
                let (game, context) = (game.path(), format!("{fault:?} at {at} to {new:?}"));
                if undo {
                    _ = apply(&disk, game, NOTHING);
                    assert_whole(game, &[new, NOTHING], &context);
                } else {
                    _ = Store::new(&disk, game).settle();
                    assert_whole(game, &[new], &context);
                }
                if !disk.struck() {
                    break;
                }
            }
        }
    }
}

#[test]
fn recovery_leaves_a_file_that_changed_meanwhile() {
    for (old, new) in CHANGES {
        let game = interrupted(old, new, &mut 0);
        put(game.path(), &[("RESS.HQR", "foreign")]);
        let store = Store::new(&RealDisk, game.path());
        store.settle().unwrap();
        assert!(apply(&RealDisk, game.path(), NOTHING).is_err());
        assert_eq!(tree(game.path())[Path::new("RESS.HQR")], "foreign");

        let kept = store.lock().unwrap().uninstall(Overwrite::Anything).unwrap().kept;
        assert_eq!(fs::read_to_string(&kept[0]).unwrap(), "foreign");
        fs::remove_file(&kept[0]).unwrap();
        assert_eq!(tree(game.path()), expected(NOTHING));
    }
}

#[test]
fn concurrent_runs_take_turns() {
    let game = game_with(NOTHING);
    let game = game.path();
    thread::scope(|scope| {
        for layout in [FIRST, SECOND, NOTHING, NOTHING] {
            scope.spawn(move || {
                for _ in 0..20 {
                    apply(&sound(), game, layout).unwrap();
                    Store::new(&sound(), game).settle().unwrap();
                }
            });
        }
    });
    assert_whole(game, &[FIRST, SECOND, NOTHING], "in the end");
}

#[test]
fn a_file_is_found_in_another_letter_case() {
    let game = game_with(FIRST);
    fs::rename(game.path().join("RESS.HQR"), game.path().join("Ress.hqr")).unwrap();
    apply(&sound(), game.path(), NOTHING).unwrap();
    assert_eq!(fs::read_to_string(game.path().join("Ress.hqr")).unwrap(), "ress");
    assert_eq!(tree(game.path()).len(), ORIGINAL.len());
}

#[test]
fn damaged_backups_are_refused_and_kept() {
    let outside = r#"{"format": 1, "pending": true, "files": [], "folders": [".."]}"#;
    for (name, content, cause) in [
        ("ress.hqr.original", Some("rot"), "damaged"),
        ("journal.json", Some("{"), "damaged"),
        ("journal.json", Some(outside), "not part of a game"),
        ("journal.json", Some(r#"{"format": 2}"#), "newer"),
        ("journal.json", None, "missing"),
    ] {
        let game = game_with(FIRST);
        let path = game.path().join(FOLDER).join(name);
        content.map_or_else(|| fs::remove_file(&path), |text| fs::write(&path, text)).unwrap();
        let error = apply(&sound(), game.path(), NOTHING).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
        assert_eq!(tree(game.path()), expected(FIRST));
        assert!(path.with_file_name("samples.hqr.original").exists());
    }
}

/// Stored by the first release. Never change it: later ones must go on reading it.
#[test]
fn a_version_1_backup_is_finished_and_undone() {
    let game = game_with(NOTHING);
    let backups = [
        ("journal.json", include_str!("journal-v1.json")),
        ("ress.hqr.original", "ress"),
        ("samples.hqr.original", "samples"),
        ("samples.hqr.new", "samples 1"),
        ("vox+a.vox.new", "1"),
    ];
    put(&game.path().join(FOLDER), &backups);
    put(game.path(), &[("RESS.HQR", "ress 1")]);
    assert_whole(game.path(), &[FIRST], "version 1");
}
