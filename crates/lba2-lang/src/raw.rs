//! Bytes with no readable form, as hexadecimal pairs.

use crate::{Diagnostic, Span};

const BYTES_PER_ROW: usize = 24;

/// One row of spaced pairs for each line of text.
pub(crate) fn rows(bytes: &[u8]) -> impl Iterator<Item = String> {
    let pair = |&byte: &u8| hex::encode([byte]);
    bytes.chunks(BYTES_PER_ROW).map(move |row| row.iter().map(pair).collect::<Vec<_>>().join(" "))
}

pub(crate) fn parse(text: &str, span: Span) -> Result<Vec<u8>, Diagnostic> {
    let groups: Result<Vec<_>, _> = text.split_whitespace().map(hex::decode).collect();
    groups.map(|groups| groups.concat()).map_err(|_| {
        Diagnostic::error(span, "these are not hexadecimal bytes")
            .with_help("write two digits for each byte, as in `0b ff`")
    })
}
