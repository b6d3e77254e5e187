//! Results go to standard output, and everything else to standard error.

use std::io::{self, BufWriter, Write};
use std::process::ExitCode;

use anyhow::Result;
use lba2_content::Finding;
use serde::Serialize;

/// Standard output, for long listings. A closed pipe is an error, which ends the command quietly.
pub(crate) fn stdout() -> impl Write {
    BufWriter::with_capacity(64 << 10, io::stdout().lock())
}

/// Prints a result and a line end. If the reader has left, the command goes on to its verdict.
pub(crate) fn line(text: impl std::fmt::Display) -> Result<()> {
    // Findings are in colour, which this takes out unless a terminal is reading.
    let mut out = anstream::stdout();
    match writeln!(out, "{text}").and_then(|()| out.flush()) {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        written => Ok(written?),
    }
}

/// Prints a result as JSON.
pub(crate) fn json(value: &impl Serialize) -> Result<()> {
    line(serde_json::to_string_pretty(value)?)
}

/// Prints progress or a diagnostic. There is nobody to tell if that fails.
pub(crate) fn status(text: impl std::fmt::Display) {
    let _ = writeln!(anstream::stderr(), "{text}");
}

/// Prints findings as diagnostics.
pub(crate) fn findings(findings: &[Finding]) {
    findings.iter().for_each(|finding| status(format_args!("{}\n", finding.render().trim_end())));
}

/// `1 flow` or `2 flows`.
pub(crate) fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// Reports why a command failed, and gives the exit status.
pub(crate) fn failure(error: &anyhow::Error) -> ExitCode {
    let reader_left =
        error.downcast_ref::<io::Error>().is_some_and(|e| e.kind() == io::ErrorKind::BrokenPipe);
    if reader_left {
        return ExitCode::SUCCESS;
    }
    if let Some(lba2_project::Error::Findings(list)) = error.downcast_ref() {
        findings(list);
    }
    status(format_args!("error: {error:#}"));
    ExitCode::FAILURE
}
