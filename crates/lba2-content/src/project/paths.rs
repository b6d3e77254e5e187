//! Which record a file stands for: `effects/flows/065-sparks.toml`, `raw/ress.hqr/001.bin`.

use lba2_formats::ArchiveName;

use crate::kinds::{self, Kind};
use crate::record::RecordId;
use crate::{Files, Finding};

const RAW_FOLDER: &str = "raw";
const RAW_EXTENSION: &str = "bin";
/// What editors, file managers and people leave beside sources.
const BYSTANDERS: &[&str] = &["~", "#", ".md", ".bak", ".orig", ".tmp", "thumbs.db", "desktop.ini"];

/// A file that stands for a record.
#[derive(Clone)]
pub(crate) struct Source {
    pub(crate) path: String,
    pub(crate) record: RecordId,
    /// `None` for a raw entry.
    pub(crate) kind: Option<&'static dyn Kind>,
    pub(crate) name: Option<String>,
}

/// Whether a folder at the top of a project holds sources. Any other is the user's own.
pub fn is_source_folder(name: &str) -> bool {
    let folders = kinds::ALL.iter().map(|kind| kind.layout().folder).chain([RAW_FOLDER]);
    folders.flat_map(|folder| folder.split('/').next()).any(|top| top.eq_ignore_ascii_case(name))
}

/// Where `unpack` puts a record.
pub(crate) fn source_path(record: &RecordId) -> String {
    if let Some((kind, number)) = kinds::of(record) {
        let layout = kind.layout();
        return format!("{}/{number:03}.{}", layout.folder, layout.extension);
    }
    let entry = record.home();
    let part = match record {
        RecordId::Entry { part: part @ 1.., .. } => format!("+{part}"),
        _ => String::new(),
    };
    format!("{RAW_FOLDER}/{}/{:03}{part}.{RAW_EXTENSION}", entry.archive, entry.slot)
}

/// The sources among `files`. What looks like one and is not goes to `findings`.
pub(super) fn sources(files: &dyn Files, findings: &mut Vec<Finding>) -> Vec<Source> {
    let candidates = files.list().into_iter().filter(|path| {
        let lower = path.to_lowercase();
        path.split_once('/').is_some_and(|(top, _)| is_source_folder(top))
            && !path.contains("/.")
            && !BYSTANDERS.iter().any(|ending| lower.ends_with(ending))
    });
    candidates.filter_map(|path| source(path).map_err(|odd| findings.push(*odd)).ok()).collect()
}

fn source(path: String) -> Result<Source, Box<Finding>> {
    let (folder, file) = path.rsplit_once('/').unwrap_or_default();
    let (stem, extension) = file.rsplit_once('.').unwrap_or((file, ""));
    let folder = folder.to_lowercase() + "/";
    let within = |top: &str| folder.strip_prefix(top)?.strip_prefix('/');
    let kind = kinds::ALL.iter().copied().find(|kind| within(kind.layout().folder).is_some());
    let archive =
        within(RAW_FOLDER).and_then(|rest| ArchiveName::parse(rest.trim_end_matches('/')));

    let ignored = |help: String| {
        Finding::warning("ignored-file", &path, "this file is not built").with_help(help)
    };
    let expected = kind.map_or(RAW_EXTENSION, |kind| kind.layout().extension);
    if kind.is_none() && archive.is_none() {
        let folders: Vec<_> = kinds::ALL.iter().map(|kind| kind.layout().folder).collect();
        return Err(ignored(format!("sources go in {} or raw/ARCHIVE", folders.join(", "))).into());
    }
    if !extension.eq_ignore_ascii_case(expected) {
        return Err(ignored(format!("sources in this folder end in .{expected}")).into());
    }

    let numbered = Stem::parse(stem).and_then(|Stem { number, part, name }| {
        let record = match kind {
            Some(kind) if part == 0 => RecordId::of(kind.layout().namespace, number)?,
            _ => RecordId::Entry { entry: archive?.entry(number), part },
        };
        Some(Source { path: path.clone(), record, kind, name })
    });
    numbered.ok_or_else(|| {
        let max = RecordId::MAX_NUMBER;
        Finding::error("file-name", &path, format!("the name must start with a slot, 0 to {max}"))
            .with_help(format!("name it NNN.{expected} or NNN-name.{expected}, with a free number"))
            .into()
    })
}

/// A file name without its extension: `NNN`, then `+PART` or not, then `-name` or not.
struct Stem {
    number: usize,
    part: usize,
    name: Option<String>,
}

impl Stem {
    fn parse(stem: &str) -> Option<Self> {
        let (numbers, name) = stem.split_once(['-', '_', ' ']).unwrap_or((stem, ""));
        let (number, part) = numbers.split_once('+').unwrap_or((numbers, "0"));
        let parse = |digits: &str| digits.parse().ok().filter(|&n| n <= RecordId::MAX_NUMBER);
        let name = name.trim_matches([' ', '-']).replace(' ', "_");
        Some(Self {
            number: parse(number)?,
            part: parse(part)?,
            name: Some(name).filter(|name| !name.is_empty()),
        })
    }
}
