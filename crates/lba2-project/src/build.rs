//! Writing the game that a project makes.

use std::collections::BTreeSet;
use std::path::Path;

use bytes::Bytes;
use lba2_content::{Cache, Files, Finding, Game, Key, Manifest, is_source_folder};

use crate::batch::Batch;
use crate::folder::Folder;
use crate::game_folder::GameFolder;
use crate::project::Project;
use crate::stamp::Stamp;
use crate::{Error, file, open_game};

/// What a build did.
#[derive(Debug)]
#[non_exhaustive]
pub struct Built {
    /// The records that differ from the base, each in words such as `impact 3`.
    pub changes: Vec<String>,
    /// The archives that differ from the base.
    pub archives: Vec<String>,
    /// Warnings.
    pub findings: Vec<Finding>,
}

/// Compiles the project at `root` and writes a complete game folder at `output`.
///
/// Other files that are already in `output`, such as saves, stay. The project gets a cache, in
/// `.lba2kit-cache`, with which later builds do only what an edit has touched.
pub fn build(root: &Path, output: &Path) -> Result<Built, Error> {
    file::refuse_same(root, output)?;
    let (Project { base, content, cache }, findings) = Project::checked(root, None)?;
    let archives = write_game(content.game(), base.as_ref(), output, &*cache)?;
    cache.save();
    let changes = content.changes().collect();
    // Freeing a whole game's records would be a tenth of a rebuild.
    rayon::spawn(|| drop(content));
    Ok(Built { archives, changes, findings })
}

/// Writes the changed archives of `game` and copies the rest of `base`. Lists the former.
pub(crate) fn write_game(
    game: &Game,
    base: Option<&GameFolder>,
    output: &Path,
    cache: &dyn Cache,
) -> Result<Vec<String>, Error> {
    refuse_among_sources(output)?;
    let changed = game.changed_files()?;
    let paths: BTreeSet<_> = changed.iter().map(|file| file.path.clone()).collect();
    let mut copies = Vec::new();
    if let Some(GameFolder { folder, .. }) = base {
        file::refuse_same(folder.root(), output)?;
        let within = dunce::canonicalize(output).ok().zip(dunce::canonicalize(folder.root()).ok());
        let within =
            within.and_then(|(output, root)| Some(output.strip_prefix(root).ok()?.to_owned()));
        for path in folder.list() {
            if within.as_ref().is_some_and(|output| Path::new(&path).starts_with(output)) {
                refuse_archive_of(game, &path, output)?;
            } else if !paths.contains(&path) {
                copies.push(PlainCopy { original: folder.stamp(&path), folder, path });
            }
        }
    }
    refuse_other_game(game, output)?;
    copies.retain(|copy| copy.key(output).and_then(|key| cache.get(key)).is_none());
    let mut batch = Batch::new(output)?;
    changed.iter().try_for_each(|file| batch.update(file))?;
    copies.iter().try_for_each(|copy| batch.copy(copy.folder, &copy.path))?;
    batch.commit()?;
    copies.iter().filter_map(|copy| copy.key(output)).for_each(|key| cache.put(key, Bytes::new()));
    Ok(paths.into_iter().collect())
}

/// A file of the base that goes into the output as it is.
struct PlainCopy<'a> {
    folder: &'a Folder,
    path: String,
    original: Option<Key>,
}

impl PlainCopy<'_> {
    /// A cache that has this key knows that the two files are equal, so neither need be read.
    fn key(&self, output: &Path) -> Option<Key> {
        Some(Key::of(("copy", &self.path, self.original?, Stamp::of(&output.join(&self.path))?)))
    }
}

fn refuse_archive_of(game: &Game, path: &str, output: &Path) -> Result<(), Error> {
    if game.archive_names().any(|name| game.path(name) == path) {
        return Err(Error::unfit(output, "the output holds the input game; choose another path"));
    }
    Ok(())
}

/// An earlier build has the same archives. Any other game would be damaged, or mixed with this one.
fn refuse_other_game(game: &Game, output: &Path) -> Result<(), Error> {
    if crate::install::is_installed_in(output) {
        return Err(Error::unfit(output, "something is installed in this game; use `install`"));
    }
    let Ok(other) = open_game(output) else { return Ok(()) };
    let ours: BTreeSet<_> = game.archive_names().map(|name| game.path(name)).collect();
    match other.archive_names().map(|name| other.path(name)).find(|path| !ours.contains(path)) {
        Some(path) => {
            let cause = format!("{path} is not part of this build, so another game may be here");
            let remedy = "choose another path, or delete that file if an earlier build made it";
            Err(Error::unfit(output, format!("{cause}; {remedy}")))
        }
        None => Ok(()),
    }
}

fn refuse_among_sources(output: &Path) -> Result<(), Error> {
    let absolute = std::path::absolute(output).map_err(Error::io("write", output))?;
    let is_project = |folder: &Path| folder.join(Manifest::FILE).exists();
    let holds_sources = |folder: &Path| {
        folder.file_name().and_then(|name| name.to_str()).is_some_and(is_source_folder)
            && folder.parent().is_some_and(is_project)
    };
    if is_project(&absolute) || absolute.ancestors().any(holds_sources) {
        return Err(Error::unfit(output, "a project's sources are here; choose another path"));
    }
    Ok(())
}
