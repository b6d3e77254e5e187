//! Writing the game that a project makes.

use std::collections::BTreeSet;
use std::path::Path;

use lba2_content::{Cache, Files, Finding, Game, Manifest, is_source_folder};

use crate::game_folder::GameFolder;
use crate::project::Project;
use crate::targets::{Target, write_targets};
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
    let paths: BTreeSet<_> = game.changed_archives().map(|name| game.path(name)).collect();
    let mut targets =
        Vec::from_iter(game.changed_archives().map(|name| Target::archive(game, name)));
    if let Some(GameFolder { folder, .. }) = base {
        file::refuse_same(folder.root(), output)?;
        let within = dunce::canonicalize(output).ok().zip(dunce::canonicalize(folder.root()).ok());
        let within =
            within.and_then(|(output, root)| Some(output.strip_prefix(root).ok()?.to_owned()));
        for path in folder.list() {
            if within.as_ref().is_some_and(|output| Path::new(&path).starts_with(output)) {
                refuse_archive_of(game, &path, output)?;
            } else if !paths.contains(&path) {
                targets.push(Target::copy(folder, path));
            }
        }
    }
    refuse_other_game(game, output)?;
    write_targets(targets, output, cache)?;
    Ok(paths.into_iter().collect())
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
