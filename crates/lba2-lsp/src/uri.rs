//! Between `file:` URIs and paths.

use std::path::{Path, PathBuf};

use lsp_types::Uri;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};

const ESCAPED: &AsciiSet =
    &NON_ALPHANUMERIC.remove(b'/').remove(b'-').remove(b'.').remove(b'_').remove(b'~').remove(b':');

/// The file that `uri` stands for. Every spelling of one URI gives the same path.
pub(crate) fn to_path(uri: &Uri) -> Option<PathBuf> {
    decode(uri.as_str(), cfg!(windows)).map(PathBuf::from)
}

pub(crate) fn of_path(path: &Path) -> Option<Uri> {
    encode(path.to_str()?, cfg!(windows)).parse().ok()
}

fn decode(uri: &str, on_windows: bool) -> Option<String> {
    let (_, rest) = uri.split_once(':').filter(|it| it.0.eq_ignore_ascii_case("file"))?;
    let rest = percent_decode_str(rest).decode_utf8().ok()?;
    let (host, path) = match rest.strip_prefix("//") {
        Some(rest) => rest.split_at(rest.find('/')?),
        None => ("", &*rest),
    };
    match (host, path.as_bytes()) {
        ("" | "localhost", [b'/', drive, b':', ..]) if on_windows => {
            Some(format!("{}{}", drive.to_ascii_lowercase() as char, &path[2..]))
        }
        ("" | "localhost", _) => Some(path.into()),
        _ => on_windows.then(|| format!("//{host}{path}")),
    }
}

fn encode(path: &str, on_windows: bool) -> String {
    let path = if on_windows { path.replace('\\', "/") } else { path.into() };
    let start = match path.as_bytes() {
        [b'/', b'/', ..] if on_windows => "file:",
        [b'/', ..] => "file://",
        _ => "file:///",
    };
    format!("{start}{}", utf8_percent_encode(&path, ESCAPED))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn windows_spells_one_file_in_many_ways() {
        for uri in ["file:///c%3A/My%20mod/a", "file:///C:/My%20mod/a", "FILE:/c:/My%20mod/%61"] {
            assert_eq!(decode(uri, true).unwrap(), "c:/My mod/a");
        }
        assert_eq!(encode("c:/My mod\\é#", true), "file:///c:/My%20mod/%C3%A9%23");
        assert_eq!(decode("file://share/mod/a", true).unwrap(), "//share/mod/a");
        assert_eq!(encode("\\\\share\\mod\\a", true), "file://share/mod/a");
        assert_eq!(decode("untitled:Untitled-1", true), None);
    }
}
