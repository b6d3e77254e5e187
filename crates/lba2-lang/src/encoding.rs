//! Source files are UTF-8.

/// Bytes that are not UTF-8.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[error("line {line} is not UTF-8 text; save the file as UTF-8")]
pub struct NotUtf8 {
    line: usize,
}

/// The text of a source file, without its byte order mark.
pub fn decode(bytes: &[u8]) -> Result<&str, NotUtf8> {
    let text = str::from_utf8(bytes).map_err(|error| NotUtf8 {
        line: bytes[..error.valid_up_to()].split(|&byte| byte == b'\n').count(),
    })?;
    Ok(text.trim_start_matches('\u{feff}'))
}
