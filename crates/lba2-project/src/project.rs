//! A project's folder, and the link to its base.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::{env, fs};

use lba2_content::{
    Content, File, Finding, Game, Manifest, NAMES_FILE, format_sources, is_source_folder,
};

use crate::cache::DiskCache;
use crate::folder::Folder;
use crate::game_folder::GameFolder;
use crate::workers::on_all_cores;
use crate::{Error, file, open_game};

/// The environment variable that names the game, as it does for the engine.
pub const GAME_DIR_VARIABLE: &str = "LBA2_GAME_DIR";

/// Holds the path to the base. It is true of one machine only, so version control leaves it out.
pub(crate) const BASE_LINK: &str = "base.local";

pub(crate) struct Project {
    pub(crate) base: Option<GameFolder>,
    pub(crate) content: Content,
    pub(crate) cache: Arc<DiskCache>,
}

/// Opens the game or compiles the project at `path`. Fails if a source has errors.
pub fn open(path: &Path) -> Result<Content, Error> {
    let content = open_with_errors(path)?;
    refuse_errors(content.findings())?;
    Ok(content)
}

/// Like [`open`], but sources with errors are left out and listed in [`Content::findings`].
pub fn open_with_errors(path: &Path) -> Result<Content, Error> {
    if path.join(Manifest::FILE).exists() {
        Ok(Project::open(path)?.content)
    } else {
        open_game(path).map(Content::from)
    }
}

pub(crate) fn refuse_errors(findings: &[Finding]) -> Result<(), Error> {
    if findings.iter().any(Finding::is_error) {
        Err(Error::Findings(findings.into()))
    } else {
        Ok(())
    }
}

impl Project {
    pub(crate) fn open(root: &Path) -> Result<Self, Error> {
        Self::compile(root, None, || DiskCache::of(root))
    }

    /// The project and its warnings, unless it is unfit to build. Its cache is ready to be saved.
    ///
    /// `stand_in` is the base if the project does not know where its own is.
    pub(crate) fn checked(
        root: &Path,
        stand_in: Option<&Path>,
    ) -> Result<(Self, Vec<Finding>), Error> {
        let project = Self::compile(root, stand_in, || DiskCache::of(root).learning())?;
        let findings = project.content.check_build();
        refuse_errors(&findings)?;
        Ok((project, findings))
    }

    fn compile(
        root: &Path,
        stand_in: Option<&Path>,
        cache: impl FnOnce() -> DiskCache + Send,
    ) -> Result<Self, Error> {
        let (folder, cache) = rayon::join(|| scan(root), || Arc::new(cache()));
        let folder = folder?;
        let manifest = Manifest::read(&folder).map_err(Error::Findings)?;
        let path = || base_path(root).or_else(|error| stand_in.map(PathBuf::from).ok_or(error));
        let base = manifest.has_base().then(|| GameFolder::originals(&path()?)).transpose()?;
        let mut game =
            base.as_ref().map_or_else(|| on_all_cores(Game::default()), |base| base.game.clone());
        if cache.is_of_use() {
            game = game.with_cache(cache.clone());
        }
        Ok(Self { base, content: Content::compile(Arc::new(folder), manifest, game), cache })
    }

    /// The folder of the base of the project at `root`.
    pub(crate) fn base_of(root: &Path) -> Result<PathBuf, Error> {
        if !Manifest::read(&scan(root)?).map_err(Error::Findings)?.has_base() {
            return Err(Error::unfit(root, "the project has no base; name the game's folder"));
        }
        base_path(root)
    }
}

/// Whether a build may read `path`, which is relative to the project.
pub(crate) fn is_input(path: &Path) -> bool {
    let own_files = [Manifest::FILE, NAMES_FILE, BASE_LINK];
    path.iter().next().and_then(|top| top.to_str()).is_some_and(|top| {
        is_source_folder(top) || own_files.iter().any(|name| name.eq_ignore_ascii_case(top))
    })
}

pub(crate) fn refuse_non_project(root: &Path) -> Result<(), Error> {
    if fs::metadata(root).map_err(Error::io("read", root))?.is_file() {
        return Err(Error::unfit(root, "this is a file; give the folder that holds the project"));
    }
    if !root.join(Manifest::FILE).exists() {
        let cause = "not a project: it has no lba2kit.toml; make one with `unpack` or `new`";
        return Err(Error::unfit(root, cause));
    }
    Ok(())
}

pub(crate) fn scan(root: &Path) -> Result<Folder, Error> {
    refuse_non_project(root)?;
    Folder::scan(root, |entry| {
        entry.depth() > 1
            || !entry.file_type().is_dir()
            || entry.file_name().to_str().is_some_and(is_source_folder)
    })
    .map(Folder::with_broken_links)
}

fn base_path(root: &Path) -> Result<PathBuf, Error> {
    let link = root.join(BASE_LINK);
    let text = link.exists().then(|| file::read_text(&link)).transpose()?;
    // Windows puts quotes around a path that is copied as text.
    let linked = text.map(|text| root.join(text.trim().trim_matches('"')));
    let from_environment = env::var_os(GAME_DIR_VARIABLE).filter(|path| !path.is_empty());
    let remedy = format!("write the game's path in {BASE_LINK}, or set {GAME_DIR_VARIABLE}");
    match (linked, from_environment) {
        (Some(path), _) if path.exists() => Ok(path),
        (_, Some(path)) => Ok(path.into()),
        (Some(path), None) => {
            Err(Error::unfit(root, format!("its base {} is missing; {remedy}", path.display())))
        }
        (None, None) => Err(Error::unfit(root, format!("it needs a base game; {remedy}"))),
    }
}

/// Lays out the sources of the project at `root` in the standard way, and lists those it rewrote.
pub fn format(root: &Path) -> Result<Vec<String>, Error> {
    let files = reformatted(root)?;
    if !files.is_empty() {
        file::write_all(root, &files)?;
    }
    Ok(files.into_iter().map(|file| file.path).collect())
}

/// The sources that [`format()`] would rewrite.
pub fn unformatted(root: &Path) -> Result<Vec<String>, Error> {
    Ok(reformatted(root)?.into_iter().map(|file| file.path).collect())
}

fn reformatted(root: &Path) -> Result<Vec<File>, Error> {
    format_sources(&scan(root)?).map_err(Error::Findings)
}

/// Fails if `output` is an existing file that the game or project at `root` may be read from.
pub fn refuse_input(root: &Path, output: &Path) -> Result<(), Error> {
    let (Ok(root), Ok(real)) = (root.canonicalize(), output.canonicalize()) else { return Ok(()) };
    let is_source = real.strip_prefix(root).is_ok_and(is_input);
    // Any archive counts, because a project's base can be anywhere.
    if is_source || file::is_archive(&real) {
        return Err(Error::unfit(output, "the output is an input; choose another path"));
    }
    Ok(())
}
