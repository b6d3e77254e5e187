//! A project that stays open while it is edited.

mod drafts;

use std::collections::BTreeMap;
use std::path::{Component, Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use bytes::Bytes;
use lba2_content::{Content, Files, Game, Manifest, MemoryFiles, Selection};
use same_file::is_same_file;

use self::drafts::Drafted;
use crate::batch::Batch;
use crate::folder::Folder;
use crate::project::{self, BASE_LINK, Project};
use crate::stamp::Stamp;
use crate::workers::on_all_cores;
use crate::{Error, Template, file, open_game};

/// What is unpacked of a game, so that its scripts have lines to show.
const READ_AS_TEXT: [&str; 2] = ["effects", "scenes"];

/// A project that is compiled again, as far as need be, whenever its files change.
pub struct Workspace {
    /// `None` where the sources are only in memory.
    root: Option<PathBuf>,
    saved: Arc<dyn Files>,
    stamps: BTreeMap<String, Option<Stamp>>,
    drafts: BTreeMap<String, Bytes>,
    content: Arc<Content>,
}

/// A change to one file, with what the file must hold beforehand. `None` is no file.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Edit {
    /// The file, relative to the project and with `/`.
    pub path: String,
    /// Its content before.
    pub old: Option<Bytes>,
    /// Its content after.
    pub new: Option<Bytes>,
}

impl Workspace {
    /// Opens the project at `path`. A game opens too, as sources that cannot be saved.
    pub fn open(path: &Path) -> Result<Self, Error> {
        if !path.join(Manifest::FILE).exists() {
            return Self::of_game(open_game(path)?);
        }
        Self::of_folder(path, |root| Ok(Project::open(root)?.content))
    }

    /// Opens a project whose base is missing or whose manifest is broken, for its sources' sake.
    pub fn open_without_base(path: &Path) -> Result<Self, Error> {
        Self::of_folder(path, |root| {
            let folder = project::scan(root)?;
            let manifest = Manifest::read(&folder).unwrap_or_default();
            Ok(Content::compile(Arc::new(folder), manifest, on_all_cores(Game::default())))
        })
    }

    fn of_folder(path: &Path, compile: fn(&Path) -> Result<Content, Error>) -> Result<Self, Error> {
        let root = dunce::canonicalize(path).map_err(Error::io("read", path))?;
        // Stamped first, so that a change made while it compiles is not missed.
        let folder = project::scan(&root)?;
        let stamps = stamps(&folder);
        let content = Arc::new(compile(&root)?);
        let (saved, drafts) = (Arc::new(folder), BTreeMap::new());
        Ok(Self { root: Some(root), saved, stamps, drafts, content })
    }

    /// The starter project, as sources that cannot be saved.
    pub fn starter() -> Result<Self, Error> {
        Self::in_memory(Template::Game.files().into_iter().collect(), on_all_cores(Game::default()))
    }

    /// No sources and no game, for drafts that belong to no project.
    pub fn empty() -> Self {
        let (saved, content) = (Arc::new(MemoryFiles::default()), Game::default().into());
        let (stamps, drafts) = Default::default();
        Self { root: None, saved, stamps, drafts, content: Arc::new(content) }
    }

    fn of_game(game: Game) -> Result<Self, Error> {
        let files = Mutex::new(Vec::new());
        let keep = |file| files.lock().unwrap_or_else(PoisonError::into_inner).push(file);
        let selection = Selection::only(READ_AS_TEXT).expect("these are folders of a project");
        lba2_content::unpack_each(&game, &selection, &keep)?;
        let files = files.into_inner().unwrap_or_else(PoisonError::into_inner);
        Self::in_memory(files.into_iter().collect(), game)
    }

    fn in_memory(files: MemoryFiles, base: Game) -> Result<Self, Error> {
        let (manifest, saved) = (Manifest::read(&files).map_err(Error::Findings)?, Arc::new(files));
        let content = Arc::new(Content::compile(saved.clone(), manifest, base));
        Ok(Self { saved, content, ..Self::empty() })
    }

    /// The project's folder, if it has one.
    pub fn root(&self) -> Option<&Path> {
        self.root.as_deref()
    }

    /// What the files and the drafts make. It does not change; a later call gives a later one.
    pub fn content(&self) -> &Arc<Content> {
        &self.content
    }

    /// Lays an editor's unsaved text over a file, or with `None` takes it away.
    pub fn set_draft(&mut self, path: &str, text: Option<Bytes>) {
        match text {
            Some(text) => self.drafts.insert(path.into(), text),
            None => self.drafts.remove(path),
        };
        self.recompile(&[path.into()]);
    }

    /// Takes up what has changed on disk, and lists those files.
    ///
    /// After an error, such as a broken manifest, it stays as it was.
    pub fn refresh(&mut self) -> Result<Vec<String>, Error> {
        let Some(root) = self.root.clone() else { return Ok(Vec::new()) };
        let folder = project::scan(&root)?;
        let stamps = stamps(&folder);
        let gone = self.stamps.keys().filter(|&path| !stamps.contains_key(path));
        let new = stamps.keys().filter(|&path| self.stamps.get(path) != stamps.get(path));
        let mut changed: Vec<_> = gone.chain(new).cloned().collect();
        if changed.iter().any(|path| decides_the_base(path)) {
            let drafts = self.drafts.clone();
            *self = Self { drafts, ..Self::open(&root)? };
            self.recompile(&Vec::from_iter(self.drafts.keys().cloned()));
        } else {
            (self.saved, self.stamps) = (Arc::new(folder), stamps);
            changed.retain(|path| project::is_input(Path::new(path)));
            self.recompile(&changed);
        }
        Ok(changed)
    }

    /// What a source or a case holds as it is saved, if it exists. No other path can be read.
    pub fn read(&self, path: &str) -> Result<Option<Bytes>, Error> {
        if self.root.is_none() {
            return Ok(self.saved.read(path).ok());
        }
        let place = self.locate(path)?;
        place.exists().then(|| file::read(&place).map(Bytes::from)).transpose()
    }

    /// Makes all the `edits` or none. It fails with [`Error::Changed`] if a file is not as expected.
    pub fn save(&mut self, edits: &[Edit]) -> Result<(), Error> {
        let mut batch = Batch::new(self.writable_root()?)?;
        // Where letter case does not count, a file that is renamed from `a` to `A` is found under
        // both names. So removals come first, and what they remove is no longer there.
        let (removals, writes): (Vec<_>, Vec<_>) = edits.iter().partition(|it| it.new.is_none());
        let mut removed = Vec::new();
        for Edit { path, old, new } in removals.into_iter().chain(writes) {
            let place = self.locate(path)?;
            let is_gone = removed.iter().any(|it| is_same_file(it, &place).unwrap_or(false));
            if self.read(path)?.filter(|_| !is_gone) != *old {
                return Err(Error::Changed(path.clone()));
            }
            match new {
                Some(_) if old.is_none() && !path.split('/').all(file::is_portable) => {
                    let cause = "Windows cannot hold a file of this name; choose another";
                    return Err(Error::unfit(Path::new(path), cause));
                }
                Some(content) => batch.write(path, content)?,
                None => {
                    batch.remove(path);
                    removed.push(place);
                }
            }
        }
        batch.commit()?;
        let only_rewrites =
            |edit: &Edit| edit.new.is_some() && self.stamps.contains_key(&edit.path);
        if !edits.iter().all(|edit| only_rewrites(edit) && !decides_the_base(&edit.path)) {
            // A file's time can be too coarse to show that it changed.
            self.stamps.iter_mut().for_each(|(path, stamp)| {
                stamp.take_if(|_| edits.iter().any(|edit| edit.path == *path));
            });
            return self.refresh().map(drop);
        }
        let changed: Vec<_> = edits.iter().map(|edit| edit.path.clone()).collect();
        for path in &changed {
            self.stamps.insert(path.clone(), Stamp::of(&self.locate(path)?));
        }
        self.recompile(&changed);
        Ok(())
    }

    fn recompile(&mut self, changed: &[String]) {
        if !changed.is_empty() {
            let files = Drafted { saved: self.saved.clone(), drafts: self.drafts.clone() };
            self.content = Arc::new(self.content.recompile(Arc::new(files), changed));
        }
    }

    fn writable_root(&self) -> Result<&Path, Error> {
        self.root().ok_or(Error::ReadOnly)
    }

    /// Where a source or a case is on disk. No part of its path, nor a link, may leave the project.
    fn locate(&self, path: &str) -> Result<PathBuf, Error> {
        let (root, inner) = (self.writable_root()?, Path::new(path));
        let is_plain = |part| matches!(part, Component::Normal(_));
        let place = root.join(inner);
        let existing = place.ancestors().find(|it| it.symlink_metadata().is_ok());
        let real = existing.and_then(|existing| dunce::canonicalize(existing).ok());
        let is_source = project::is_input(inner) && !path.eq_ignore_ascii_case(BASE_LINK);
        if (is_source || is_case(inner))
            && inner.components().all(is_plain)
            && real.is_some_and(|it| it.starts_with(root))
        {
            Ok(place)
        } else {
            Err(Error::unfit(inner, "this is not a source file inside the project"))
        }
    }
}

fn is_case(path: &Path) -> bool {
    path.parent() == Some("tests".as_ref()) && path.extension().is_some_and(|it| it == "json")
}

fn decides_the_base(path: &str) -> bool {
    [Manifest::FILE, BASE_LINK].iter().any(|name| name.eq_ignore_ascii_case(path))
}

fn stamps(folder: &Folder) -> BTreeMap<String, Option<Stamp>> {
    folder.paths().iter().map(|path| (path.clone(), Stamp::of(&folder.locate(path)))).collect()
}
