//! Starting a project, from a game or from the starter.

use std::path::Path;
use std::sync::{Mutex, PoisonError};
use std::{fs, io};

use lba2_content::{Selection, Unpacked};

use crate::batch::Batch;
use crate::game_folder::GameFolder;
use crate::project::BASE_LINK;
use crate::{Error, Template, file};

/// Writes the starter project, which needs no game, into the new or empty folder `root`.
pub fn create(root: &Path) -> Result<(), Error> {
    create_from(Template::Game, root)
}

/// As [`create`], from any template.
pub fn create_from(template: Template, root: &Path) -> Result<(), Error> {
    refuse_occupied(root)?;
    file::write_all(root, &template.files())
}

/// Writes the sources of the game at `game` into the new or empty folder `root`.
pub fn unpack(game: &Path, root: &Path) -> Result<Unpacked, Error> {
    unpack_only(game, root, &Selection::default())
}

/// As [`unpack`], for some kinds of asset. The project leaves the others to its base.
pub fn unpack_only(game: &Path, root: &Path, selection: &Selection) -> Result<Unpacked, Error> {
    file::refuse_same(game, root)?;
    let base = GameFolder::originals(game)?.game;
    refuse_occupied(root)?;
    let absolute = dunce::canonicalize(game).map_err(Error::io("read", game))?;
    let link = absolute.to_str().ok_or_else(|| Error::unfit(game, "the path is not Unicode"))?;

    let ignore = root.join(".gitignore");
    let ignored = if ignore.exists() { file::read_text(&ignore)? + "\n" } else { String::new() };

    let mut batch = Batch::new(root)?;
    batch.write(BASE_LINK, format!("{link}\n").as_bytes())?;
    batch.write(".gitignore", format!("{ignored}/{BASE_LINK}\n/out\n").as_bytes())?;
    let batch = Mutex::new(Ok(batch));
    let mut unpacked = lba2_content::unpack_each(&base, selection, &|file| {
        let mut state = batch.lock().unwrap_or_else(PoisonError::into_inner);
        if let Ok(Err(error)) = state.as_mut().map(|batch| batch.add(&file)) {
            *state = Err(error);
        }
    })?;
    batch.into_inner().unwrap_or_else(PoisonError::into_inner)?.commit()?;
    unpacked.file_count += 2;
    Ok(unpacked)
}

/// Hidden files do not count, so a project can start in a fresh repository.
fn refuse_occupied(root: &Path) -> Result<(), Error> {
    let entries = match fs::read_dir(root) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(()),
        entries => entries.map_err(Error::io("write in", root))?,
    };
    if entries.flatten().any(|entry| !entry.file_name().as_encoded_bytes().starts_with(b".")) {
        return Err(Error::unfit(root, "the folder is not empty; choose a new one"));
    }
    Ok(())
}
