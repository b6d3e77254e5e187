//! Results go to standard output, and everything else to standard error.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::io::{self, BufWriter, Write};
use std::process::ExitCode;
use std::sync::atomic::{AtomicBool, Ordering};

use anyhow::Result;
use clap::error::ErrorKind;
use lba2_content::Finding;
use serde::Serialize;
use serde_json::json;

static READER_LEFT: AtomicBool = AtomicBool::new(false);

/// Standard output, for long listings. A closed pipe is an error, which ends the command quietly.
pub(crate) fn stdout() -> impl Write {
    BufWriter::with_capacity(64 << 10, io::stdout().lock())
}

/// Prints a result and a line end. If the reader has left, the command goes on to its verdict.
pub(crate) fn line(text: impl Display) -> Result<()> {
    // Findings are in colour, which this takes out unless a terminal is reading.
    let mut out = anstream::stdout();
    match writeln!(out, "{text}").and_then(|()| out.flush()) {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => {
            READER_LEFT.store(true, Ordering::Relaxed);
            Ok(())
        }
        written => Ok(written?),
    }
}

/// Whether a result has gone into a closed pipe. A command with no end of its own then stops.
pub(crate) fn reader_left() -> bool {
    READER_LEFT.load(Ordering::Relaxed)
}

/// Prints a result as JSON.
pub(crate) fn json(value: &impl Serialize) -> Result<()> {
    line(serde_json::to_string_pretty(value)?)
}

/// Prints progress or a diagnostic. There is nobody to tell if that fails.
pub(crate) fn status(text: impl Display) {
    let _ = writeln!(anstream::stderr(), "{text}");
}

/// Prints findings as diagnostics.
pub(crate) fn findings(findings: &[Finding]) {
    findings.iter().for_each(|finding| status(format_args!("{}\n", finding.render().trim_end())));
}

/// Passes `result` on. With `as_json`, the findings that made it fail are printed as the result.
pub(crate) fn reporting<T>(result: Result<T, lba2_project::Error>, as_json: bool) -> Result<T> {
    if as_json && let Err(lba2_project::Error::Findings(findings)) = &result {
        json(&json!({"findings": findings}))?;
    }
    Ok(result?)
}

/// `1 flow` or `2 flows`.
pub(crate) fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// Prints how many assets there are of each kind, given the kinds' plurals.
pub(crate) fn counts(counts: &BTreeMap<&str, usize>) -> Result<()> {
    let words = |(&plural, &count): (&&str, &usize)| match count {
        1 if plural == "credits" => "the credits".into(),
        1 if let Some(stem) = plural.strip_suffix("ies") => format!("1 {stem}y"),
        1 => format!("1 {}", plural.trim_end_matches('s')),
        _ => format!("{count} {plural}"),
    };
    let counts: Vec<_> = counts.iter().map(words).collect();
    if counts.is_empty() { Ok(()) } else { line(counts.join(", ")) }
}

/// Exits as clap does for wrong usage.
pub(crate) fn misused(cause: impl Display) -> ! {
    clap::Error::raw(ErrorKind::ValueValidation, format!("{cause}\n")).exit()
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
