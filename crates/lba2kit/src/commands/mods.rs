//! `mod pack`, `mod apply`, `mod show` and `prune`.

use std::path::{Path, PathBuf};

use anyhow::Result;
use lba2_project::mods::{self, PruneOptions};
use serde_json::json;

use crate::game_argument;
use crate::output::{self, counted};

#[derive(clap::Subcommand)]
pub(crate) enum Command {
    /// Make, inspect and combine mods: small files that hold only a project's changes
    #[command(subcommand)]
    Mod(ModCommand),
    /// Delete a project's unchanged sources, and keep their names in names.toml
    Prune {
        /// The project
        dir: PathBuf,
        /// Change nothing, and list what would be deleted
        #[arg(long)]
        dry_run: bool,
        /// Also delete unchanged sources whose comments or name would be lost
        #[arg(long)]
        force: bool,
        /// Print the result as JSON
        #[arg(long)]
        json: bool,
    },
}

#[derive(clap::Subcommand)]
pub(crate) enum ModCommand {
    /// Check a project and write its changes as a mod
    Pack {
        /// The project
        dir: PathBuf,
        /// The file to write, such as bangs.lba2mod
        #[arg(short, long, value_name = "FILE")]
        output: PathBuf,
        /// Print the result as JSON
        #[arg(long)]
        json: bool,
    },
    /// Write a complete game folder from a game and one or more mods
    #[command(override_usage = "lba2kit mod apply [OPTIONS] [GAME] <FILE>... --output <OUT>")]
    Apply {
        /// The game's folder or disc image, or LBA2_GAME_DIR if left out; then the mods, in any order
        #[arg(value_name = "FILE", required = true)]
        paths: Vec<PathBuf>,
        /// The folder to write
        #[arg(short, long, value_name = "OUT")]
        output: PathBuf,
        /// Print the result as JSON
        #[arg(long)]
        json: bool,
    },
    /// Say who made a mod and what it changes
    Show {
        /// The mod
        file: PathBuf,
        /// Print the result as JSON
        #[arg(long)]
        json: bool,
    },
}

impl Command {
    pub(super) fn run(self) -> Result<()> {
        match self {
            Self::Mod(ModCommand::Pack { dir, output, json }) => pack(&dir, &output, json),
            Self::Mod(ModCommand::Apply { paths, output, json }) => apply(&paths, &output, json),
            Self::Mod(ModCommand::Show { file, json }) => show(&file, json),
            Self::Prune { dir, dry_run, force, json } => {
                let mut options = PruneOptions::default();
                (options.dry_run, options.force) = (dry_run, force);
                prune(&dir, options, json)
            }
        }
    }
}

fn pack(dir: &Path, out: &Path, json: bool) -> Result<()> {
    let mods::Packed { changes, size, findings, .. } =
        output::reporting(mods::pack(dir, out), json)?;
    output::findings(&findings);
    if changes.is_empty() {
        output::status("warning: the project does not differ from its base, so the mod is empty");
    }
    if json {
        return output::json(&json!({"changes": changes, "size": size, "findings": findings}));
    }
    let records = counted(changes.len(), "record");
    output::line(format_args!("Wrote {}: {records} in {size} bytes", out.display()))
}

fn apply(paths: &[PathBuf], out: &Path, json: bool) -> Result<()> {
    let (game, files) = match paths {
        [game, files @ ..] if !files.is_empty() && game_argument::is_game(game) => {
            (game.clone(), files)
        }
        files => (game_argument::from_environment(), files),
    };
    let lba2_project::Built { changes, archives, findings, .. } =
        output::reporting(mods::apply(&game, files, out), json)?;
    output::findings(&findings);
    if json {
        return output::json(
            &json!({"changes": changes, "archives": archives, "findings": findings}),
        );
    }
    let (records, mods) = (counted(changes.len(), "record"), counted(files.len(), "mod"));
    output::line(format_args!("Built {}: {records} changed by {mods}", out.display()))
}

fn show(file: &Path, json: bool) -> Result<()> {
    let shown = mods::read(file)?;
    if json {
        let changes = shown.changes().map(|(id, action)| json!({"record": id, "action": action}));
        let allowed = shown.allowed().map(|(rule, id)| json!({"rule": rule, "record": id}));
        return output::json(&json!({
            "name": shown.name,
            "author": shown.author,
            "version": shown.version,
            "changes": changes.collect::<Vec<_>>(),
            "allowed": allowed.collect::<Vec<_>>(),
        }));
    }
    let about = [("name", &shown.name), ("author", &shown.author), ("version", &shown.version)];
    for (label, text) in about {
        text.iter().try_for_each(|text| output::line(format_args!("{label:8} {text}")))?;
    }
    if shown.changes().next().is_none() {
        output::line("changes  nothing")?;
    }
    shown.changes().try_for_each(|(id, action)| output::line(format_args!("{action:8} {id}")))?;
    shown.allowed().try_for_each(|(rule, id)| output::line(format_args!("allows   {rule} in {id}")))
}

fn prune(dir: &Path, options: PruneOptions, json: bool) -> Result<()> {
    let plan = mods::prune(dir, options)?;
    if json {
        return output::json(
            &json!({"deleted": plan.deleted, "kept": plan.kept, "names": plan.names}),
        );
    }
    for kept in &plan.kept {
        output::status(format_args!("kept {}: {}; --force deletes it", kept.path, kept.reason));
    }
    let (sources, names) =
        (counted(plan.deleted.len(), "unchanged source"), counted(plan.names, "name"));
    if options.dry_run {
        plan.deleted.iter().try_for_each(output::line)?;
        return output::line(format_args!("Would delete {sources} and move {names} to names.toml"));
    }
    output::line(format_args!("Deleted {sources} and moved {names} to names.toml"))
}
