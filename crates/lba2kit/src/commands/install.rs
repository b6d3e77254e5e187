//! `install` and `uninstall`.

use std::path::PathBuf;

use anyhow::Result;
use lba2_project::install::{self, Overwrite, Report};
use serde_json::json;

use crate::{game_argument, output};

#[derive(clap::Subcommand)]
pub(crate) enum Command {
    /// Put a project or mods into a game, keeping its original files
    #[command(override_usage = "lba2kit install [OPTIONS] <DIR> [GAME]\n       \
                                lba2kit install [OPTIONS] <FILE>... [GAME]")]
    Install {
        /// A project, or mod files; then the game's folder: if left out, LBA2_GAME_DIR, or else
        /// the project's base
        #[arg(value_name = "PATH", required = true)]
        paths: Vec<PathBuf>,
        #[command(flatten)]
        options: Options,
    },
    /// Give a game its original files back, and remove the backups
    Uninstall {
        /// The game's folder
        #[arg(env = lba2_project::GAME_DIR_VARIABLE)]
        game: PathBuf,
        #[command(flatten)]
        options: Options,
    },
}

#[derive(clap::Args)]
pub(crate) struct Options {
    /// Go on even if something else has changed an installed file, and keep a copy of that file
    #[arg(long)]
    force: bool,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
}

impl Command {
    pub(super) fn run(self) -> Result<()> {
        match self {
            Self::Install { paths, options } => {
                let report = output::reporting(install(paths, options.overwrite()), options.json)?;
                options.print(&report, "nothing to install: no archive differs from the original")
            }
            Self::Uninstall { game, options } => {
                let report = install::uninstall(&game, options.overwrite())?;
                options.print(&report, "nothing is installed")
            }
        }
    }
}

fn install(mut paths: Vec<PathBuf>, overwrite: Overwrite) -> Result<Report, lba2_project::Error> {
    let game = match &paths[..] {
        [first, .., last] if first.is_dir() || game_argument::is_game(last) => paths.pop(),
        _ => game_argument::in_environment(),
    };
    match &paths[..] {
        [project] if !project.is_file() && (project.is_dir() || game.is_none()) => {
            install::project(project, game.as_deref(), overwrite)
        }
        several if several.iter().any(|path| path.is_dir()) => {
            output::misused("install one project, or mod files; `mod pack` makes a project a mod")
        }
        mods => {
            install::mods(mods, &game.unwrap_or_else(game_argument::from_environment), overwrite)
        }
    }
}

impl Options {
    fn overwrite(&self) -> Overwrite {
        if self.force { Overwrite::Anything } else { Overwrite::OnlyOurs }
    }

    fn print(&self, report: &Report, if_idle: &str) -> Result<()> {
        let Report { game, archives, restored, kept, findings, .. } = report;
        let game = game.display().to_string();
        let kept: Vec<_> = kept.iter().map(|copy| copy.display().to_string()).collect();
        output::findings(findings);
        for copy in &kept {
            output::status(format_args!("warning: kept what something else wrote as {copy}"));
        }
        if report.replaced {
            output::status(
                "note: this replaces the earlier install; name all mods to keep them all",
            );
        }
        if self.json {
            return output::json(&json!({
                "game": game,
                "archives": archives,
                "restored": restored,
                "kept": kept,
                "replaced": report.replaced,
                "findings": findings,
            }));
        }
        if archives.is_empty() && restored.is_empty() {
            return output::line(format_args!("{game}: {if_idle}"));
        }
        for (verb, files) in [("Restored", restored), ("Installed", archives)] {
            if !files.is_empty() {
                output::line(format_args!("{verb} {} in {game}", files.join(", ")))?;
            }
        }
        Ok(())
    }
}
