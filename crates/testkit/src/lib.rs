//! What the crates' tests and benchmarks share.

use std::collections::BTreeMap;
use std::hint::black_box;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use bytes::Bytes;
use lba2_formats::{ArchiveName, Entries, EntryError, EntryId};
use lba2_hqr::Archive;

/// The path of a file or folder under the repository's `vectors/`.
pub fn vector(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../../vectors").join(path)
}

/// The archives of one folder.
#[derive(Clone)]
pub struct Game {
    archives: BTreeMap<ArchiveName, Archive>,
    /// Contents that stand in for what the archives have.
    pub replaced: BTreeMap<EntryId, Bytes>,
}

impl Game {
    /// Reads the archives in `folder`.
    pub fn open(folder: &Path) -> Self {
        let archive = |path: PathBuf| {
            let name = ArchiveName::parse(path.file_name()?.to_str()?)?;
            Some((name, Archive::parse(fs::read(path).unwrap().into()).unwrap()))
        };
        let files = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
        Self { archives: files.filter_map(archive).collect(), replaced: BTreeMap::new() }
    }
}

impl Entries for Game {
    fn slot_count(&self, archive: &ArchiveName) -> usize {
        self.archives.get(archive).map_or(0, Archive::len)
    }

    fn read(&self, entry: &EntryId) -> Result<Option<Bytes>, EntryError> {
        let stored = || {
            let archive = self.archives.get(&entry.archive)?;
            Some(archive.parts(entry.slot).first()?.content().unwrap())
        };
        Ok(self.replaced.get(entry).cloned().or_else(stored).filter(|content| !content.is_empty()))
    }
}

/// Does `work`, whose instructions [`instructions`] counts.
#[inline(never)]
pub fn measured(work: &mut dyn FnMut()) {
    work();
    black_box(());
}

/// Under `cargo bench`, runs this program again under callgrind, and gives the instructions spent
/// inside [`measured`]. That run, like one by `cargo test`, does `work` and gets `None`.
pub fn instructions(work: impl FnOnce()) -> Option<u64> {
    if !env::args().any(|argument| argument == "--bench") {
        work();
        return None;
    }
    let program = env::current_exe().unwrap();
    let report = program.with_extension("callgrind");
    let status = Command::new("valgrind")
        .args(["--quiet", "--tool=callgrind", "--toggle-collect=testkit::measured"])
        .arg(format!("--callgrind-out-file={}", report.display()))
        .arg(program)
        .status()
        .expect("this benchmark needs valgrind");
    assert!(status.success(), "the run under callgrind failed");
    let report = fs::read_to_string(report).unwrap();
    let total = report.lines().find_map(|line| line.strip_prefix("totals: ")?.parse().ok());
    Some(total.filter(|&total| total > 0).expect("callgrind counted nothing"))
}

/// The decoder that the format's description suggests. Benchmarks count in its time.
#[inline(never)]
pub fn plain_decode(stream: &[u8], size: usize) -> Vec<u8> {
    let mut out = vec![0; size];
    let (mut read, mut written) = (0, 0);
    while written < size {
        let flags = stream[read];
        read += 1;
        for bit in 0..8 {
            if written == size {
                break;
            }
            if flags >> bit & 1 == 1 {
                out[written] = stream[read];
                (read, written) = (read + 1, written + 1);
            } else {
                let word = usize::from(u16::from_le_bytes([stream[read], stream[read + 1]]));
                read += 2;
                for _ in 0..((word & 15) + 2).min(size - written) {
                    out[written] = out[written - (word >> 4) - 1];
                    written += 1;
                }
            }
        }
    }
    out
}
