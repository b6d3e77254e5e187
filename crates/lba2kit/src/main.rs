//! The `lba2kit` command line: arguments and printing only.

mod case_file;
mod commands;
mod game_argument;
mod output;

use std::process::ExitCode;

use clap::Parser;

/// The toolchain and deterministic runtime for Little Big Adventure 2 content.
#[derive(Parser)]
#[command(version)]
struct Cli {
    #[command(subcommand)]
    command: commands::Command,
}

fn main() -> ExitCode {
    lba2_project::show_progress();
    // No shell of Windows expands `*.bin` for a program.
    match Cli::parse_from(wild::args_os()).command.run() {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => output::failure(&error),
    }
}
