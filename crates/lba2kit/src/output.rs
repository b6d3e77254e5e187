//! Results go to standard output, and everything else to standard error.

use std::io::{self, BufWriter, Write};
use std::process::ExitCode;

use anyhow::Result;
use serde::Serialize;

/// Standard output. Unlike `println!`, writing to it does not panic on a closed pipe.
pub(crate) fn stdout() -> impl Write {
    BufWriter::new(io::stdout().lock())
}

/// Prints a result and a line end.
pub(crate) fn line(text: impl std::fmt::Display) -> Result<()> {
    let mut out = stdout();
    writeln!(out, "{text}")?;
    Ok(out.flush()?)
}

/// Prints a result as JSON.
pub(crate) fn json(value: &impl Serialize) -> Result<()> {
    line(serde_json::to_string_pretty(value)?)
}

/// Prints progress or a diagnostic. There is nobody to tell if that fails.
pub(crate) fn status(text: impl std::fmt::Display) {
    let _ = writeln!(anstream::stderr(), "{text}");
}

/// Reports why a command failed, and gives the exit status.
pub(crate) fn failure(error: &anyhow::Error) -> ExitCode {
    let reader_left =
        error.downcast_ref::<io::Error>().is_some_and(|e| e.kind() == io::ErrorKind::BrokenPipe);
    if reader_left {
        return ExitCode::SUCCESS;
    }
    status(format_args!("error: {error:#}"));
    ExitCode::FAILURE
}
