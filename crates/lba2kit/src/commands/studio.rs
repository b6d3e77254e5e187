//! `studio`.

use std::env;
use std::path::PathBuf;

use anyhow::Result;
use lba2_content::Manifest;
use lba2_studio::{Opening, Studio};

use crate::{game_argument, output};

const STARTER_FOLDER: &str = "lba2kit-starter";

#[derive(clap::Subcommand)]
pub(crate) enum Command {
    /// Edit effects and scenes in a browser, with the result in view.
    Studio {
        /// A project, or a game to look at. By default the project in this folder, else the game
        /// that LBA2_GAME_DIR names, else the starter.
        path: Option<PathBuf>,
        /// The port to listen on. 0 picks a free one.
        #[arg(long, value_name = "N", default_value_t = 0)]
        port: u16,
        /// Print the address, and do not open a browser.
        #[arg(long)]
        no_open: bool,
    },
}

impl Command {
    pub(crate) fn run(self) -> Result<()> {
        let Self::Studio { path, port, no_open } = self;
        let studio = Studio::bind(path.map_or_else(by_default, |it| Ok(Opening::Path(it)))?, port)?;
        output::line(studio.address())?;
        output::status("The studio is running. Press Ctrl+C to stop it.");
        if !no_open && let Err(cause) = open::that_detached(studio.address()) {
            output::status(format_args!(
                "No browser could be opened ({cause}); go to that address."
            ));
        }
        Ok(studio.serve()?)
    }
}

fn by_default() -> Result<Opening> {
    let here = env::current_dir()?;
    let copy_to = here.join(STARTER_FOLDER);
    let project = |folder: &PathBuf| folder.join(Manifest::FILE).exists().then(|| folder.clone());
    let found = project(&here).or_else(game_argument::in_environment).or_else(|| project(&copy_to));
    Ok(found.map_or(Opening::Starter { copy_to }, Opening::Path))
}
