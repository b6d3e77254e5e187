//! The commands. Each module adds its own to the top level.

mod blob;
mod check;
mod diff;
mod export;
mod hqr;
mod info;
mod install;
mod lsp;
mod mods;
mod nav;
mod play;
mod preview;
mod project;
mod refs;
mod save;
mod shell;
mod studio;
mod trace;
mod verify;

use anyhow::Result;

#[derive(clap::Subcommand)]
pub(crate) enum Command {
    #[command(flatten)]
    Project(project::Command),
    #[command(flatten)]
    Verify(verify::Command),
    #[command(flatten)]
    Studio(studio::Command),
    #[command(flatten)]
    Lsp(lsp::Command),
    #[command(flatten)]
    Preview(preview::Command),
    #[command(flatten)]
    Play(play::Command),
    #[command(flatten)]
    Nav(nav::Command),
    #[command(flatten)]
    Trace(trace::Command),
    #[command(flatten)]
    Install(install::Command),
    #[command(flatten)]
    Mods(mods::Command),
    #[command(flatten)]
    Check(check::Command),
    #[command(flatten)]
    Diff(diff::Command),
    #[command(flatten)]
    Refs(refs::Command),
    #[command(flatten)]
    Export(export::Command),
    #[command(flatten)]
    Info(info::Command),
    #[command(flatten)]
    Hqr(hqr::Command),
    #[command(flatten)]
    Blob(blob::Command),
    #[command(flatten)]
    Save(save::Command),
    #[command(flatten)]
    Shell(shell::Command),
}

impl Command {
    pub(crate) fn run(self) -> Result<()> {
        match self {
            Self::Project(command) => command.run(),
            Self::Verify(command) => command.run(),
            Self::Studio(command) => command.run(),
            Self::Lsp(command) => command.run(),
            Self::Preview(command) => command.run(),
            Self::Play(command) => command.run(),
            Self::Nav(command) => command.run(),
            Self::Trace(command) => command.run(),
            Self::Install(command) => command.run(),
            Self::Mods(command) => command.run(),
            Self::Check(command) => command.run(),
            Self::Diff(command) => command.run(),
            Self::Refs(command) => command.run(),
            Self::Export(command) => command.run(),
            Self::Info(command) => command.run(),
            Self::Hqr(command) => command.run(),
            Self::Blob(command) => command.run(),
            Self::Save(command) => command.run(),
            Self::Shell(command) => command.run(),
        }
    }
}
