//! A project's cache on disk.
//!
//! It is a folder of packs, which are written once and never changed. A build adds one pack with what
//! it has learnt. Any may be missing, damaged or another program's, and that costs only time, so
//! nothing here fails.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::SystemTime;
use std::{env, fs};

use bytes::Bytes;
use foldhash::HashMap;
use lba2_content::{Cache, Key};
use tempfile::NamedTempFile;

use crate::file;
use crate::stamp::Stamp;

const FOLDER: &str = ".lba2kit-cache";
const EXTENSION: &str = "pack";
/// Past this many, the packs give way to one with only what the build has used.
const MOST_PACKS: usize = 32;

type Values = HashMap<Key, Bytes>;

/// The default belongs to no project, and holds nothing.
#[derive(Default)]
pub(crate) struct DiskCache {
    home: Option<Home>,
    /// Each value of the packs, and whether it has been asked for.
    known: HashMap<Key, (Bytes, AtomicBool)>,
    /// What has been put since, if it is learning.
    learnt: Option<Mutex<Values>>,
}

struct Home {
    folder: PathBuf,
    /// Stands for this executable and this project, which alone may trust the packs.
    owner: Key,
    packs: Vec<PathBuf>,
    has_bad_pack: bool,
}

impl DiskCache {
    pub(crate) fn of(project: &Path) -> Self {
        let Some(owner) = owner(project) else { return Self::default() };
        let folder = project.join(FOLDER);
        let listed = fs::read_dir(&folder).into_iter().flatten().flatten().map(|it| it.path());
        let is_pack = |it: &PathBuf| it.extension() == Some(EXTENSION.as_ref()) && it.is_file();
        let mut packs = Vec::from_iter(listed.filter(is_pack));
        packs.sort();
        let (mut known, mut has_bad_pack) = (HashMap::default(), false);
        for values in packs.iter().map(|pack| read_pack(pack, owner)) {
            has_bad_pack |= values.is_none();
            let values = values.unwrap_or_default().into_iter();
            known.extend(values.map(|(key, it)| (key, (it, false.into()))));
        }
        Self { home: Some(Home { folder, owner, packs, has_bad_pack }), known, learnt: None }
    }

    /// Has it keep what is put. One in an editor must not, or it would grow with each keystroke.
    pub(crate) fn learning(self) -> Self {
        Self { learnt: Some(Mutex::default()), ..self }
    }

    pub(crate) fn is_of_use(&self) -> bool {
        self.learnt.is_some() || !self.known.is_empty()
    }

    /// Writes down what it has learnt.
    pub(crate) fn save(&self) {
        let (Some(home), Some(mut values)) = (&self.home, self.learnt()) else { return };
        let used = self.known.iter().filter(|(_, (_, used))| used.load(Ordering::Relaxed));
        // A build that did most of its work anew, as when the base has changed, needs no older pack.
        let is_fresh_start = values.len() > used.clone().count();
        let sweeps = home.has_bad_pack || home.packs.len() >= MOST_PACKS || is_fresh_start;
        for (&key, (value, _)) in used.filter(|_| sweeps) {
            values.entry(key).or_insert_with(|| value.clone());
        }
        if !values.is_empty() && home.write_pack(&values).is_ok() && sweeps {
            home.packs.iter().for_each(|pack| _ = fs::remove_file(pack));
        }
    }

    fn learnt(&self) -> Option<MutexGuard<'_, Values>> {
        Some(self.learnt.as_ref()?.lock().unwrap_or_else(PoisonError::into_inner))
    }
}

impl Cache for DiskCache {
    fn get(&self, key: Key) -> Option<Bytes> {
        let Some((value, used)) = self.known.get(&key) else {
            return self.learnt()?.get(&key).cloned();
        };
        used.store(true, Ordering::Relaxed);
        Some(value.clone())
    }

    fn put(&self, key: Key, value: Bytes) {
        if let Some(mut learnt) = self.learnt() {
            learnt.insert(key, value);
        }
    }
}

impl Home {
    /// A pack is a seal and then pairs of key and value. Its name sorts after the older ones'.
    fn write_pack(&self, values: &Values) -> io::Result<()> {
        _ = fs::create_dir(&self.folder);
        // A link could lead the writing and sweeping out of the project.
        if !self.folder.symlink_metadata()?.is_dir() {
            return Err(io::ErrorKind::NotADirectory.into());
        }
        _ = fs::File::create_new(self.folder.join(".gitignore")).map(|mut it| it.write_all(b"*\n"));
        let values = Vec::from_iter(values);
        let pack = (Key::of((self.owner, &values)), values);
        let draft = io::BufWriter::new(NamedTempFile::new_in(&self.folder)?);
        let draft = postcard::to_io(&pack, draft).map_err(io::Error::other)?.into_inner()?;
        let now = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_nanos();
        draft.persist(self.folder.join(format!("{now:024}.{EXTENSION}")))?;
        Ok(())
    }
}

fn read_pack(path: &Path, owner: Key) -> Option<Vec<(Key, Bytes)>> {
    let pack = Bytes::from(file::read(path).ok()?);
    let (seal, values): (Key, Vec<(Key, &[u8])>) = postcard::from_bytes(&pack).ok()?;
    let share = |&(key, value): &(Key, &[u8])| (key, pack.slice_ref(value));
    (seal == Key::of((owner, &values))).then(|| values.iter().map(share).collect())
}

fn owner(project: &Path) -> Option<Key> {
    let program = Stamp::of(&env::current_exe().ok()?)?;
    Some(Key::of((env!("CARGO_PKG_VERSION"), program, dunce::canonicalize(project).ok()?)))
}
