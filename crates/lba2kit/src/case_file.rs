//! Opening what a case is played on.

use std::path::Path;

use anyhow::{Context, Result};
use lba2_content::Content;
use lba2_project::CaseFile;

use crate::{game_argument, output};

/// Whether an argument names a case, rather than a game, a project or a scene.
pub(crate) fn is_case(argument: impl AsRef<Path>) -> bool {
    argument.as_ref().extension().is_some_and(|ending| ending.eq_ignore_ascii_case("json"))
}

/// Opens a game or a project, and prints its warnings.
pub(crate) fn open(game: &Path) -> Result<Content> {
    let content = lba2_project::open(game)?;
    output::findings(content.findings());
    Ok(content)
}

/// The same for a case's own game, or else the environment's.
pub(crate) fn open_game(file: &CaseFile) -> Result<Content> {
    let name = file.path.display();
    let game = (file.game().or_else(game_argument::in_environment))
        .with_context(|| format!("{name}: it is not in a project, so it needs a `game`"))?;
    open(&game).with_context(|| format!("{name}: game"))
}
