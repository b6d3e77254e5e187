//! A project: source files over a base game.

mod compile;
mod manifest;
pub(crate) mod names_file;
mod paths;
mod text;

pub use manifest::Manifest;
pub use paths::is_source_folder;
pub(crate) use paths::{Source, source_path};
pub(crate) use text::Text;

use crate::{File, Files, Finding};

/// The text sources whose layout is not the standard one, rewritten, or every error in them.
pub fn format_sources(files: &dyn Files) -> Result<Vec<File>, Vec<Finding>> {
    let mut findings = Vec::new();
    let mut rewritten = Vec::new();
    for source in paths::sources(files, &mut Vec::new()) {
        let Some(kind) = source.kind else { continue };
        let formatted = Text::read(files, &source.path).and_then(|text| {
            let new = kind.format(&text).map_err(|errors| text.findings(errors))?;
            Ok((new != *text).then_some(new))
        });
        match formatted {
            Ok(new) => rewritten.extend(new.map(|new| File::new(source.path, new))),
            Err(errors) => findings.extend(errors),
        }
    }
    if findings.is_empty() { Ok(rewritten) } else { Err(findings) }
}
