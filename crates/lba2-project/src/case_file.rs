//! Scene cases on disk, and the files that they name.

use std::path::{self, Path, PathBuf};
use std::{fs, io};

use lba2_content::{Content, Manifest, Playthrough};
use lba2_sim::nav::Route;
use lba2_sim::{Case, SceneCase};

use crate::{Error, file};

const TESTS_FOLDER: &str = "tests";

/// A scene case, and the place from which its paths count.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct CaseFile {
    /// The file, or what errors call a case that has none.
    pub path: PathBuf,
    /// What it holds.
    pub case: SceneCase,
}

impl CaseFile {
    /// `case`, as if it had been read from `path`.
    pub fn new(path: &Path, case: SceneCase) -> Self {
        Self { path: path.into(), case }
    }

    /// Reads a scene case.
    pub fn read(path: &Path) -> Result<Self, Error> {
        let text = file::read_text(path)?;
        if !SceneCase::recognises(&text) {
            return Err(Error::unfit(path, "this is an effect case; run it with `trace`"));
        }
        Ok(Self::new(path, SceneCase::parse(&text).map_err(|cause| Error::unfit(path, cause))?))
    }

    /// The paths within the project at `root`, in order, of its tests that have `filter` in their
    /// names. It is an error if there is none.
    pub fn tests(root: &Path, filter: &str) -> Result<Vec<String>, Error> {
        let (folder, mut names) = (root.join(TESTS_FOLDER), Vec::new());
        if folder.is_dir() {
            let name =
                |entry: io::Result<fs::DirEntry>| Ok(entry?.file_name().display().to_string());
            let listed = fs::read_dir(&folder).and_then(|entries| entries.map(name).collect());
            names = listed.map_err(Error::io("read", &folder))?;
        }
        names.retain(|name| name.to_lowercase().ends_with(".json") && !name.starts_with('.'));
        if names.is_empty() {
            return Err(Error::unfit(&folder, "there is no case (*.json) here"));
        }
        names.retain(|name| name.to_lowercase().contains(&filter.to_lowercase()));
        if names.is_empty() {
            return Err(Error::unfit(&folder, format!("no case has `{filter}` in its name")));
        }
        names.sort();
        Ok(names.iter().map(|name| format!("{TESTS_FOLDER}/{name}")).collect())
    }

    /// Its `game`, or else the project that holds it.
    pub fn game(&self) -> Option<PathBuf> {
        let named = self.case.game.as_ref().map(|game| self.path.with_file_name(game));
        named.or_else(|| project_around(&self.path))
    }

    /// The case at tick 0, from its save if it names one.
    pub fn start<'a>(&self, content: &'a Content) -> Result<Playthrough<'a>, Error> {
        let save = self.save().map(|path| file::read_save(&path)).transpose();
        let save = save.map_err(|cause| Error::unfit(&self.path, format!("save: {cause}")))?;
        Playthrough::new(content, &self.case, save.as_ref())
            .map_err(|cause| Error::unfit(&self.path, cause))
    }

    /// Makes the case go on from its last tick along `route`.
    pub fn follow(&mut self, route: &Route) -> Result<(), Error> {
        let (last, case) = (self.case.ticks, &mut self.case);
        let ticks = last + route.keys.len() as u32;
        if ticks > Case::MAX_TICKS {
            let cause = format!("the case would have over {} ticks", Case::MAX_TICKS);
            return Err(Error::unfit(&self.path, cause));
        }
        case.inputs.retain(|hold| hold.from <= last);
        case.inputs.iter_mut().for_each(|hold| hold.to = hold.to.min(last));
        case.items.retain(|item| item.tick <= last);
        case.inputs.extend(route.holds());
        case.ticks = ticks;
        Ok(())
    }

    /// Writes it at `path` as a case of `game`, which it names unless that project holds it.
    pub fn write(&self, path: &Path, game: &Path) -> Result<(), Error> {
        let is_own = project_around(path).is_some_and(|it| file::refuse_same(&it, game).is_err());
        let mut case = self.case.clone();
        case.game = (!is_own).then(|| absolute(game)).transpose()?;
        case.save = self.save().map(|save| absolute(&save)).transpose()?;
        file::write(path, case.to_json().as_bytes())
    }

    fn save(&self) -> Option<PathBuf> {
        self.case.save.as_ref().map(|save| self.path.with_file_name(save))
    }
}

fn project_around(file: &Path) -> Option<PathBuf> {
    let whole = path::absolute(file).ok()?;
    whole.ancestors().find(|folder| folder.join(Manifest::FILE).exists()).map(PathBuf::from)
}

fn absolute(path: &Path) -> Result<String, Error> {
    let whole = path::absolute(path).map_err(Error::io("read", path))?;
    whole.into_os_string().into_string().map_err(|_| Error::unfit(path, "the path is not Unicode"))
}
