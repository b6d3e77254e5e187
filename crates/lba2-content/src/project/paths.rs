//! Which asset a file stands for: `effects/flows/065-sparks.toml`, `raw/ress.hqr/001.bin`.

use std::sync::LazyLock;

use lba2_formats::ArchiveName;

use crate::Finding;
use crate::kinds::{self, Kind};
use crate::record::RecordId;
use crate::table::Table;

pub(crate) const RAW_FOLDER: &str = "raw";
pub(crate) const RAW_SUFFIX: &str = "bin";
/// What editors, file managers and people leave beside sources.
const BYSTANDERS: &[&str] = &[
    "~",
    "#",
    ".md",
    ".bak",
    ".orig",
    ".tmp",
    "thumbs.db",
    "desktop.ini",
    ".mo",
    ".blend",
    ".blend1",
    ".xcf",
    ".psd",
    ".kra",
    ".ase",
    ".aseprite",
    ".aup3",
];

static FOLDERS: LazyLock<Vec<(&str, &dyn Kind)>> =
    LazyLock::new(|| kinds::all().map(|kind| (kind.layout().folder, kind)).collect());

/// The files that stand for an asset, or the file that stands for a raw record.
#[derive(Clone)]
pub(crate) struct Source {
    pub(crate) record: RecordId,
    /// `None` for a raw record.
    pub(crate) kind: Option<&'static dyn Kind>,
    pub(crate) name: Option<String>,
    /// The main file.
    pub(crate) path: String,
    /// The length of that path without its suffix.
    stem_length: usize,
    /// Every file's suffix in lower case and its path, in the order of the suffixes.
    pub(crate) files: Vec<(String, String)>,
}

/// A file's path within its kind's folder, without its suffix.
pub(crate) struct Stem {
    /// The folders on the way, in lower case.
    pub(crate) folders: Vec<String>,
    /// The file's own name, in lower case.
    pub(crate) word: String,
    /// What it starts with, if it is `NNN` or `NNN-name`.
    pub(crate) number: Option<usize>,
    name: Option<String>,
    /// Of a raw file named `NNN+PART`.
    part: Option<(usize, usize)>,
}

impl Stem {
    fn parse(path: &str) -> Self {
        let mut steps = path.split('/');
        let file = steps.next_back().unwrap_or(path);
        let (folders, word) = (steps.map(str::to_lowercase).collect(), file.to_lowercase());
        let (numbers, name) = file.split_once(['-', '_', ' ']).unwrap_or((file, ""));
        let parse = |digits: &str| digits.parse().ok().filter(|&n| n <= RecordId::MAX_NUMBER);
        let part = numbers.split_once('+').and_then(|(slot, part)| parse(slot).zip(parse(part)));
        let name = Some(name.trim_matches([' ', '-']).replace(' ', "_"));
        let number = parse(numbers);
        Self {
            folders,
            word,
            number,
            name: name.filter(|n| !n.is_empty() && number.is_some()),
            part,
        }
    }
}

/// Whether a folder at the top of a project holds sources. Any other is the user's own.
pub fn is_source_folder(name: &str) -> bool {
    let mut folders = FOLDERS.iter().map(|&(folder, _)| folder).chain([RAW_FOLDER]);
    !name.contains('/')
        && folders.any(|it| it.eq_ignore_ascii_case(name) || within(it, name).is_some())
}

/// Where `unpack` puts an asset's files, without their suffixes.
pub(crate) fn source_stem(kind: &dyn Kind, asset: &RecordId) -> String {
    format!("{}/{}", kind.layout().folder, kind.stem(asset))
}

/// Where `unpack` puts a record that has no readable form.
pub(crate) fn raw_path(record: &RecordId) -> String {
    let place = match record {
        RecordId::Entry { entry, part: 0 } => format!("{}/{:03}", entry.archive, entry.slot),
        RecordId::Entry { entry, part } => format!("{}/{:03}+{part}", entry.archive, entry.slot),
        RecordId::Item { table, index } => format!("{table}/{index:03}"),
    };
    format!("{RAW_FOLDER}/{place}.{RAW_SUFFIX}")
}

fn may_be_source(path: &str) -> bool {
    path.split_once('/').is_some_and(|(top, _)| is_source_folder(top)) && !is_bystander(path)
}

pub(crate) fn is_bystander(path: &str) -> bool {
    path.contains("/.") || BYSTANDERS.iter().any(|ending| has_ending(path, ending))
}

pub(super) fn has_ending(path: &str, ending: &str) -> bool {
    let tail = path.len().checked_sub(ending.len()).and_then(|start| path.get(start..));
    tail.is_some_and(|tail| tail.eq_ignore_ascii_case(ending))
}

impl Source {
    /// The main file's path without its suffix.
    pub(crate) fn stem(&self) -> &str {
        &self.path[..self.stem_length]
    }

    pub(crate) fn paths(&self) -> impl Iterator<Item = &String> {
        self.files.iter().map(|(_, path)| path)
    }

    fn file(&self, suffix: &str) -> Option<&String> {
        self.files.iter().find(|(own, _)| own == suffix).map(|(_, path)| path)
    }

    pub(super) fn join(&mut self, file: Self) -> Result<(), Box<Finding>> {
        let taken = file.files.iter().find_map(|(suffix, _)| self.file(suffix));
        let mixed = self.kind.is_none() || file.kind.is_none();
        if let Some(other) = taken.or(mixed.then_some(&self.path)) {
            return Err(held_twice(&file.record, &file.path, other).into());
        }
        if self.kind.is_some_and(|kind| file.file(kind.layout().suffixes[0]).is_some()) {
            (self.path, self.stem_length) = (file.path, file.stem_length);
            self.name = file.name.or(self.name.take());
        } else {
            self.name = self.name.take().or(file.name);
        }
        self.files.extend(file.files);
        self.files.sort();
        Ok(())
    }
}

pub(super) fn held_twice(record: &RecordId, path: &str, other: &str) -> Finding {
    Finding::error("file-name", path, format!("{record} is also in {other}"))
        .with_help("give one of the two files another number")
}

/// What follows `folder` in `path`, in any letter case.
fn within<'a>(path: &'a str, folder: &str) -> Option<&'a str> {
    let is_within = path.as_bytes().get(folder.len()) == Some(&b'/')
        && path[..folder.len()].eq_ignore_ascii_case(folder);
    is_within.then(|| &path[folder.len() + 1..])
}

/// The source that one file is by itself. A kind's companion file is none.
pub(super) fn identify(path: &str) -> Result<Option<Source>, Box<Finding>> {
    if !may_be_source(path) {
        return Ok(None);
    }
    let file = path.rfind('/').map_or(0, |slash| slash + 1);
    let splits = || {
        path.match_indices('.')
            .filter(|&(dot, _)| dot > file)
            .map(|(dot, _)| (&path[..dot], path[dot + 1..].to_lowercase()))
    };
    let source = |record, kind, name, (stem, suffix): (&str, String)| {
        let files = vec![(suffix, path.to_owned())];
        Ok(Some(Source { record, kind, name, path: path.into(), stem_length: stem.len(), files }))
    };
    let kinds = FOLDERS.iter().filter(|(folder, _)| within(path, folder).is_some());
    let here = Vec::from_iter(kinds.map(|&(_, kind)| kind));
    let mut unnumbered = None;
    for &kind in &here {
        let Some(split) = splits().find(|(_, suffix)| kind.takes_suffix(suffix)) else { continue };
        let stem = Stem::parse(within(split.0, kind.layout().folder).unwrap_or_default());
        match kind.recognise(&stem) {
            Some(record) => return source(record, Some(kind), stem.name, split),
            None => unnumbered = Some((kind.layout().namespace.is_some(), split.1)),
        }
    }
    if here.iter().any(|kind| kind.is_companion(&path.to_lowercase())) {
        return Ok(None);
    }
    if let Some(split) = splits().find(|(_, suffix)| suffix == RAW_SUFFIX)
        && let Some(stem) = within(split.0, RAW_FOLDER).map(Stem::parse)
    {
        match raw_record(&stem) {
            Some(Some(record)) => return source(record, None, stem.name, split),
            Some(None) => unnumbered = Some((true, split.1)),
            None => {}
        }
    }
    Err(misplaced(path, unnumbered, &here).into())
}

/// `None` if the folder is neither an archive nor a table, and `Some(None)` for a bad number.
fn raw_record(stem: &Stem) -> Option<Option<RecordId>> {
    let folder = stem.folders.join("/");
    if let Some(archive) = ArchiveName::parse(&folder) {
        let place = stem.number.map(|slot| (slot, 0)).or(stem.part);
        return Some(
            place.map(|(slot, part)| RecordId::Entry { entry: archive.entry(slot), part }),
        );
    }
    Table::named(&folder).map(|table| stem.number.map(|index| RecordId::Item { table, index }))
}

/// `unknown` is set if the suffix is right: whether files there go by number, and the suffix.
fn misplaced(path: &str, unknown: Option<(bool, String)>, here: &[&dyn Kind]) -> Finding {
    let help = match unknown {
        Some((true, suffix)) => {
            let message = format!("the name must start with a slot, 0 to {}", RecordId::MAX_NUMBER);
            let help = format!("name it NNN.{suffix} or NNN-name.{suffix}, with a free number");
            return Finding::error("file-name", path, message).with_help(help);
        }
        Some(_) => "nothing in the game has this name; name it as `unpack` does".into(),
        None if here.is_empty() => {
            let top = path.split('/').next().unwrap_or_default().to_lowercase();
            let mut folders: Vec<_> = kinds::all().map(|kind| kind.layout().folder).collect();
            folders.retain(|folder| folder.starts_with(&top));
            folders.dedup();
            folders.push("raw/ARCHIVE/NNN.bin");
            format!("sources go in {}", folders.join(", "))
        }
        None => {
            let suffixes = here.iter().flat_map(|kind| kind.layout().suffixes);
            let suffixes: std::collections::BTreeSet<_> = suffixes.copied().collect();
            format!("sources in this folder end in .{}", Vec::from_iter(suffixes).join(" or ."))
        }
    };
    Finding::warning("ignored-file", path, "this file is not built").with_help(help)
}
