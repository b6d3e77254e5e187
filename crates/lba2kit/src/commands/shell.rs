//! `completions` and `man`.

use std::io;
use std::path::PathBuf;

use anyhow::Result;
use clap::CommandFactory;
use clap_complete::{Generator, Shell};
use clap_mangen::Man;
use lba2_content::File;
use lba2_project::file;

use crate::Cli;
use crate::output::{self, counted};

#[derive(clap::Subcommand)]
pub(crate) enum Command {
    /// Print a script that completes commands and options in a shell.
    Completions {
        /// The shell that will read it.
        shell: Shell,
    },
    /// Write a man page for each command.
    Man {
        /// The folder to write them in.
        #[arg(short, long, value_name = "DIR")]
        output: PathBuf,
    },
}

impl Command {
    pub(crate) fn run(self) -> Result<()> {
        let mut cli = Cli::command().bin_name("lba2kit").disable_help_subcommand(true);
        cli.build();
        match self {
            Self::Completions { shell } => {
                let mut script = Vec::new();
                shell.try_generate(&cli, &mut script)?;
                output::line(String::from_utf8(script)?.trim_end())
            }
            Self::Man { output: folder } => {
                let pages = pages(&cli)?;
                file::write_all(&folder, &pages)?;
                let pages = counted(pages.len(), "page");
                output::line(format_args!("Wrote {pages} to {}", folder.display()))
            }
        }
    }
}

/// The page of `command`, and those of the commands under it.
fn pages(command: &clap::Command) -> io::Result<Vec<File>> {
    let man = Man::new(command.clone()).source(concat!("lba2kit ", env!("CARGO_PKG_VERSION")));
    let mut page = Vec::new();
    man.render(&mut page)?;
    let mut all = vec![File::new(man.get_filename(), page)];
    for inner in command.get_subcommands() {
        all.extend(pages(inner)?);
    }
    Ok(all)
}
