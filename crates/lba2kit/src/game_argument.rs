//! `GAME` as a first argument that may be left out.

use std::env;
use std::path::{Path, PathBuf};

use lba2_project::GAME_DIR_VARIABLE;

use crate::output::misused;

pub(crate) struct GameThen {
    pub(crate) game: PathBuf,
    pub(crate) path: PathBuf,
}

/// Reads `[GAME] PATH`, or exits as clap does for wrong usage.
pub(crate) fn split(mut paths: Vec<PathBuf>) -> GameThen {
    let path = paths.pop().unwrap_or_default();
    GameThen { game: paths.pop().unwrap_or_else(from_environment), path }
}

/// Whether a path among mod files is meant as the game: anything but a file, or a disc image.
pub(crate) fn is_game(path: &Path) -> bool {
    !path.is_file() || lba2_project::open_game(path).is_ok()
}

/// The game that the environment names, if any.
pub(crate) fn in_environment() -> Option<PathBuf> {
    env::var_os(GAME_DIR_VARIABLE).filter(|path| !path.is_empty()).map(PathBuf::from)
}

/// The game that the environment names, or an exit as clap's for wrong usage.
pub(crate) fn from_environment() -> PathBuf {
    in_environment().unwrap_or_else(|| {
        misused(format_args!(
            "an argument is missing; GAME may be left out only when {GAME_DIR_VARIABLE} is set"
        ))
    })
}
