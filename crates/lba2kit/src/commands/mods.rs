use anyhow::Result;

#[derive(clap::Subcommand)]
pub(crate) enum Command {}

impl Command {
    pub(super) fn run(self) -> Result<()> {
        match self {}
    }
}
