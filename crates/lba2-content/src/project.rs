//! A project: source files over a base game.

mod asset;
mod changes;
mod compile;
mod listing;
mod manifest;
mod memo;
pub(crate) mod names_file;
mod paths;
mod text;

pub(crate) use listing::Listing;
pub use manifest::Manifest;
pub(crate) use memo::Memo;
pub use paths::is_source_folder;
pub(crate) use paths::{RAW_FOLDER, Source, Stem, is_bystander, raw_path, source_stem};
pub(crate) use text::{Text, is_text, read_bytes};

use crate::{File, Files, Finding};

/// The text sources whose layout is not the standard one, rewritten, or every error in them.
pub fn format_sources(files: &dyn Files) -> Result<Vec<File>, Vec<Finding>> {
    let mut findings = Vec::new();
    let mut rewritten = Vec::new();
    for source in Listing::of(&files.list()).iter() {
        let Some(kind) = source.kind else { continue };
        for (suffix, path) in source.files.iter().filter(|(suffix, _)| is_text(suffix)) {
            let formatted = Text::read(files, path).and_then(|text| {
                let new = kind.format(suffix, &text)?;
                Ok((new != *text).then_some(new))
            });
            match formatted {
                Ok(new) => rewritten.extend(new.map(|new| File::new(path, new))),
                Err(errors) => findings.extend(errors),
            }
        }
    }
    if findings.is_empty() { Ok(rewritten) } else { Err(findings) }
}
