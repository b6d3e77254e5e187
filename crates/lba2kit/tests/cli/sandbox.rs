//! A scratch folder in which to run the binary.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use tempfile::TempDir;
use walkdir::WalkDir;

/// The path of a file or folder under the repository's `vectors/`.
pub(crate) fn vector(path: &str) -> String {
    format!("{}/../../vectors/{path}", env!("CARGO_MANIFEST_DIR"))
}

pub(crate) struct Sandbox(TempDir);

pub(crate) struct Outcome {
    pub(crate) status: Option<i32>,
    pub(crate) stdout: String,
    pub(crate) stderr: String,
}

impl Sandbox {
    pub(crate) fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    pub(crate) fn path(&self, path: &str) -> PathBuf {
        self.0.path().join(path)
    }

    pub(crate) fn command(&self, args: &[&str]) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_lba2kit"));
        command.args(args).current_dir(&self.0).env_remove("LBA2_GAME_DIR");
        command
    }

    pub(crate) fn run(&self, args: &[&str]) -> Outcome {
        let output = self.command(args).output().unwrap();
        Outcome {
            status: output.status.code(),
            stdout: String::from_utf8(output.stdout).unwrap(),
            stderr: String::from_utf8(output.stderr).unwrap(),
        }
    }

    /// Runs a command that must succeed, and gives its standard output.
    #[track_caller]
    pub(crate) fn ok(&self, args: &[&str]) -> String {
        let outcome = self.run(args);
        assert_eq!(outcome.status, Some(0), "{args:?}\n{}{}", outcome.stdout, outcome.stderr);
        outcome.stdout
    }

    #[track_caller]
    pub(crate) fn json(&self, args: &[&str]) -> serde_json::Value {
        serde_json::from_str(&self.ok(args)).unwrap()
    }

    /// Runs a command that must fail with status 1, say each of `words` and change no file.
    #[track_caller]
    pub(crate) fn refused(&self, args: &[&str], words: &[&str]) {
        let before = self.tree("");
        let Outcome { status, stderr, .. } = self.run(args);
        assert_eq!(status, Some(1), "{args:?}\n{stderr}");
        for word in words {
            assert!(stderr.contains(word), "{args:?} does not say `{word}`:\n{stderr}");
        }
        assert!(self.tree("") == before, "{args:?} failed but changed files");
    }

    pub(crate) fn read(&self, path: &str) -> Vec<u8> {
        fs::read(self.path(path)).unwrap_or_else(|error| panic!("{path}: {error}"))
    }

    pub(crate) fn text(&self, path: &str) -> String {
        String::from_utf8(self.read(path)).unwrap()
    }

    pub(crate) fn write(&self, path: &str, content: impl AsRef<[u8]>) {
        let path = self.path(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, content).unwrap();
    }

    /// Replaces the first `old` in a text file.
    #[track_caller]
    pub(crate) fn edit(&self, path: &str, old: &str, new: &str) {
        let text = self.text(path);
        assert!(text.contains(old), "{path} lacks `{old}`:\n{text}");
        self.write(path, text.replacen(old, new, 1));
    }

    /// Copies a folder, which may be outside the sandbox.
    pub(crate) fn copy(&self, from: &str, to: &str) {
        for (path, content) in self.tree(from) {
            self.write(&format!("{to}/{path}"), content);
        }
    }

    /// Every file under a folder, which may be outside the sandbox.
    pub(crate) fn tree(&self, folder: &str) -> BTreeMap<String, Vec<u8>> {
        let root = self.path(folder);
        let name =
            |path: &Path| path.strip_prefix(&root).unwrap().to_string_lossy().replace('\\', "/");
        let entries = WalkDir::new(&root).into_iter().map(Result::unwrap);
        let files = entries.filter(|entry| entry.file_type().is_file());
        files.map(|file| (name(file.path()), fs::read(file.path()).unwrap())).collect()
    }
}
