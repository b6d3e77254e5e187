//! The starter's raw entries are the ones that the generator makes.

use std::fs;
use std::path::Path;

use starter_art::RAW_FOLDER;
use walkdir::WalkDir;

#[test]
fn the_committed_files_are_up_to_date() {
    let files = starter_art::files().unwrap();
    for (path, content) in &files {
        let committed = fs::read(Path::new(RAW_FOLDER).join(path)).ok();
        assert!(committed.as_ref() == Some(content), "{path}: run `cargo run -p starter-art`");
    }
    let entries = WalkDir::new(RAW_FOLDER).into_iter().map(Result::unwrap);
    for file in entries.filter(|entry| entry.file_type().is_file()) {
        let generated = files.keys().any(|path| file.path().ends_with(path));
        assert!(generated, "{} is not generated; delete it", file.path().display());
    }
}
