//! Building a project again, with the cache that the first build left.

use std::fs;
use std::path::{Path, PathBuf};
use std::thread::sleep;
use std::time::Duration;

use lba2_formats::{Entries, EntryId};
use lba2_project::{Template, build, create_from, open, open_game, open_with_errors, unpack};
use tempfile::TempDir;

const IMPACT: &str = "effects/impacts/000.imp";
const CACHE: &str = ".lba2kit-cache";

struct Folders(TempDir);

impl Folders {
    /// A project over a base, with one edit, built once.
    fn built() -> Self {
        let it = Self(TempDir::new().unwrap());
        create_from(Template::Effects, &it.at("origin")).unwrap();
        build(&it.at("origin"), &it.at("game")).unwrap();
        unpack(&it.at("game"), &it.at("mod")).unwrap();
        fs::write(it.at("mod").join(IMPACT), "flow flow=1").unwrap();
        // A file that has only just changed is not cached.
        sleep(Duration::from_millis(50));
        assert_eq!(it.build("out"), ["impact 0"]);
        it
    }

    fn at(&self, path: &str) -> PathBuf {
        self.0.path().join(path)
    }

    fn build(&self, output: &str) -> Vec<String> {
        build(&self.at("mod"), &self.at(output)).unwrap().changes
    }

    fn packs(&self) -> Vec<PathBuf> {
        let files = fs::read_dir(self.at("mod").join(CACHE)).unwrap().map(|it| it.unwrap().path());
        files.filter(|path| path.extension().is_some()).collect()
    }

    fn assert_rebuild_is_as_a_full_build(&self) {
        let changes = self.build("out");
        fs::remove_dir_all(self.at("mod").join(CACHE)).unwrap();
        assert_eq!(changes, self.build("full"));
        let ress = |folder| fs::read(self.at(folder).join("RESS.HQR")).unwrap();
        assert!(ress("out") == ress("full"));
    }
}

fn modified(file: &Path) -> std::time::SystemTime {
    fs::metadata(file).unwrap().modified().unwrap()
}

#[test]
fn with_no_edit_nothing_is_written() {
    let it = Folders::built();
    let before = (it.packs(), modified(&it.at("out/RESS.HQR")));
    assert_eq!(it.build("out"), ["impact 0"]);
    assert_eq!((it.packs(), modified(&it.at("out/RESS.HQR"))), before);
}

#[cfg(unix)]
#[test]
fn an_edit_that_keeps_size_and_time_is_noticed() {
    let it = Folders::built();
    let file = it.at("mod").join(IMPACT);
    let time = modified(&file);
    fs::write(&file, "flow flow=2").unwrap();
    fs::File::options().write(true).open(&file).unwrap().set_modified(time).unwrap();
    it.assert_rebuild_is_as_a_full_build();
}

#[cfg(unix)]
#[test]
fn swapping_a_folder_for_one_with_the_same_sizes_and_times_is_noticed() {
    let it = Folders::built();
    let (impacts, file) = (it.at("mod/effects/impacts"), it.at("mod").join(IMPACT));
    fs::create_dir(it.at("other")).unwrap();
    fs::write(it.at("other/000.imp"), "flow flow=2").unwrap();
    let time = modified(&file);
    let files = [file, it.at("other/000.imp")].map(|it| fs::File::open(it).unwrap());
    files.iter().for_each(|file| file.set_modified(time).unwrap());
    sleep(Duration::from_millis(50));
    it.build("out");
    fs::rename(&impacts, it.at("old")).unwrap();
    fs::rename(it.at("other"), &impacts).unwrap();
    it.assert_rebuild_is_as_a_full_build();
}

#[cfg(unix)]
#[test]
fn a_copy_that_has_changed_and_kept_its_size_and_time_is_made_again() {
    let it = Folders::built();
    let [original, copy] = ["game", "out"].map(|folder| it.at(folder).join("SAMPLES.HQR"));
    let (time, size) = (modified(&copy), fs::read(&copy).unwrap().len());
    sleep(Duration::from_millis(50));
    fs::write(&copy, vec![0; size]).unwrap();
    fs::File::open(&copy).unwrap().set_modified(time).unwrap();
    it.build("out");
    assert!(fs::read(copy).unwrap() == fs::read(original).unwrap());
}

#[test]
fn an_archive_that_was_replaced_in_the_output_is_made_again() {
    let it = Folders::built();
    fs::copy(it.at("game/RESS.HQR"), it.at("out/RESS.HQR")).unwrap();
    it.assert_rebuild_is_as_a_full_build();
}

#[test]
fn undoing_an_edit_gives_the_earlier_archive() {
    let it = Folders::built();
    for text in ["flow flow=2", "flow flow=1"] {
        fs::write(it.at("mod").join(IMPACT), text).unwrap();
        it.build("out");
    }
    it.assert_rebuild_is_as_a_full_build();
}

#[cfg(unix)]
#[test]
fn a_source_that_links_to_nowhere_is_an_error_but_an_editors_lock_is_not() {
    let it = Folders::built();
    let link = |path| std::os::unix::fs::symlink(it.at("gone"), it.at("mod").join(path)).unwrap();
    link("effects/impacts/.#000.imp");
    assert_eq!(it.build("out"), ["impact 0"]);
    fs::remove_file(it.at("mod").join(IMPACT)).unwrap();
    link(IMPACT);
    let project = open_with_errors(&it.at("mod")).unwrap();
    let [error] = project.findings() else { panic!("{:?}", project.findings()) };
    assert!(error.is_error() && error.render().contains(IMPACT), "{}", error.render());
}

#[test]
fn a_source_that_undoes_a_raw_entry_is_pointed_out() {
    let it = Folders::built();
    let edited = open_game(&it.at("out")).unwrap().read(&EntryId::IMPACTS).unwrap().unwrap();
    unpack(&it.at("game"), &it.at("raw")).unwrap();
    fs::create_dir_all(it.at("raw/raw/ress.hqr")).unwrap();
    fs::write(it.at("raw/raw/ress.hqr/047.bin"), edited).unwrap();
    let warnings = || {
        let project = open_with_errors(&it.at("raw")).unwrap();
        Vec::from_iter(project.findings().iter().map(|finding| finding.render()))
    };
    let [warning] = &warnings()[..] else { panic!("{:?}", warnings()) };
    assert!(warning.contains("undone-entry") && warning.contains(IMPACT), "{warning}");
    fs::remove_file(it.at("raw").join(IMPACT)).unwrap();
    assert_eq!(warnings(), [""; 0]);
}

#[test]
fn a_change_of_the_base_is_noticed() {
    let it = Folders::built();
    fs::copy(it.at("out/RESS.HQR"), it.at("game/RESS.HQR")).unwrap();
    assert_eq!(it.build("out"), [""; 0]);
}

#[test]
fn a_damaged_cache_is_replaced() {
    let it = Folders::built();
    let [pack] = &it.packs()[..] else { panic!("one build leaves one pack") };
    let mut bytes = fs::read(pack).unwrap();
    bytes.iter_mut().skip(100).step_by(97).for_each(|byte| *byte ^= 1);
    fs::write(pack, bytes).unwrap();
    assert_eq!(it.build("out"), ["impact 0"]);
    assert!(!pack.exists());
    it.assert_rebuild_is_as_a_full_build();
}

#[test]
fn many_builds_leave_few_packs() {
    let it = Folders::built();
    for pitch in 0..40 {
        let script = format!("sample sample=0 pitch={} spread=0 volume=9", 4000 + pitch);
        fs::write(it.at("mod").join(IMPACT), script).unwrap();
        it.build("out");
    }
    assert!(it.packs().len() <= 32);
    it.assert_rebuild_is_as_a_full_build();
}

#[test]
fn only_a_build_that_succeeds_leaves_a_cache() {
    let it = Folders::built();
    let cache = it.at("mod").join(CACHE);
    fs::remove_dir_all(&cache).unwrap();
    open(&it.at("mod")).unwrap().check();
    fs::write(it.at("mod").join(IMPACT), "flow flow=250").unwrap();
    assert!(build(&it.at("mod"), &it.at("out")).is_err());
    assert!(!cache.exists());
}

#[test]
fn a_cache_that_cannot_be_kept_stops_nothing() {
    let it = Folders::built();
    fs::remove_dir_all(it.at("mod").join(CACHE)).unwrap();
    fs::write(it.at("mod").join(CACHE), "a file").unwrap();
    assert_eq!(it.build("out"), ["impact 0"]);
}
