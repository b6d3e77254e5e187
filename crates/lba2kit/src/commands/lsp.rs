//! `lsp`.

use std::io;

use anyhow::Result;

#[derive(clap::Subcommand)]
pub(crate) enum Command {
    /// Serve an editor with the Language Server Protocol, on standard input and output.
    Lsp {
        /// Changes nothing. Some editors always pass it.
        #[arg(long)]
        stdio: bool,
    },
}

impl Command {
    pub(crate) fn run(self) -> Result<()> {
        Ok(lba2_lsp::serve(io::stdin(), io::stdout())?)
    }
}
