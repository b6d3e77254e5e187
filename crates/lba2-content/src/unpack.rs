//! From a game to source files.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Mutex, PoisonError};

use lba2_formats::{ArchiveName, EntryId};

use crate::asset::{Asset, Context, Decompiled, Sources};
use crate::kinds::text::glyphs;
use crate::kinds::{self, Kind};
use crate::project::{RAW_FOLDER, Text, names_file, raw_path, source_stem};
use crate::record::RecordId;
use crate::{Cause, File, Finding, Game, GameError, Manifest, MemoryFiles, ThingError, size_limit};

/// What came of unpacking a game.
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct Unpacked {
    /// The project's files, unless they were handed over one by one.
    pub files: Vec<File>,
    /// How many files there are.
    pub file_count: usize,
    /// What could not be shown in readable form although its kind has one.
    pub findings: Vec<Finding>,
    /// How many assets there are of each kind, by its plural.
    pub counts: BTreeMap<&'static str, usize>,
    /// For each entry that is not empty, whether all of it is in readable form.
    pub(crate) readable: BTreeMap<EntryId, bool>,
}

/// Which kinds of asset to unpack, and how. The default is all of them.
#[derive(Debug, Clone, Default)]
pub struct Selection {
    kinds: BTreeSet<String>,
    code_page: Option<File>,
}

impl Selection {
    /// The kinds that `words` name, each by its plural or by its folder at the top of a project.
    pub fn only(words: impl IntoIterator<Item = impl AsRef<str>>) -> Result<Self, ThingError> {
        let words: BTreeSet<_> = words.into_iter().map(|word| fold(word.as_ref())).collect();
        let known = kinds::all().flat_map(|kind| Self::words_for(Some(kind)));
        let known: BTreeSet<_> = known.chain(Self::words_for(None)).collect();
        let Some(odd) = words.difference(&known).next() else {
            return Ok(Self { kinds: words, code_page: None });
        };
        let known = Vec::from_iter(known.iter().map(String::as_str)).join(", ");
        Err(ThingError(format!("`{odd}` is not a kind of asset; the kinds are {known}")))
    }

    /// Reads text as a fan font draws it. `table` becomes the project's `text/codepage.toml`.
    pub fn with_code_page(self, table: File) -> Result<Self, Vec<Finding>> {
        glyphs::parse_table(&Text::of(&table)?)?;
        Ok(Self { code_page: Some(File::new(glyphs::TABLE_PATH, table.content)), ..self })
    }

    fn words_for(kind: Option<&dyn Kind>) -> [String; 2] {
        let words = kind.map(Kind::layout).map(|layout| [layout.plural, layout.folder]);
        words.unwrap_or([RAW_FOLDER; 2]).map(|word| fold(word.split('/').next().unwrap_or(word)))
    }

    fn has(&self, kind: Option<&dyn Kind>) -> bool {
        self.kinds.is_empty() || Self::words_for(kind).iter().any(|word| self.kinds.contains(word))
    }
}

fn fold(word: &str) -> String {
    word.trim().to_lowercase().replace([' ', '_'], "-")
}

/// Turns every archive of `game` into sources. One odd entry does not stop the rest.
pub fn unpack(game: &Game) -> Result<Unpacked, GameError> {
    let files = Mutex::new(Vec::new());
    let keep = |file| files.lock().unwrap_or_else(PoisonError::into_inner).push(file);
    let unpacked = unpack_each(game, &Selection::default(), &keep)?;
    let mut files = files.into_inner().unwrap_or_else(PoisonError::into_inner);
    files.sort_by(|a, b| a.path.cmp(&b.path));
    Ok(Unpacked { files, ..unpacked })
}

/// As [`unpack`], but hands each file to `write` as soon as it is made, in no fixed order.
pub fn unpack_each(
    game: &Game,
    selection: &Selection,
    write: &(dyn Fn(File) + Sync),
) -> Result<Unpacked, GameError> {
    let has_scenes = game.archive_names().any(|name| *name == ArchiveName::SCENE);
    let (names_file, names) = names_file::initial(has_scenes);
    let companions = MemoryFiles::from_iter(selection.code_page.clone());
    let context = Context::new(game, game, &names, &companions);
    let mut jobs = jobs(game)?;
    jobs.retain(|job| selection.has(job.kind));

    let mut unpacked = Unpacked { file_count: 2, ..Unpacked::default() };
    write(Manifest::file_for(game)?);
    write(names_file);
    if let Some(table) = &selection.code_page {
        write(table.clone());
        unpacked.file_count += 1;
    }
    let outcomes = game.workers.each("Unpacking", &jobs, |job| job.run(&context, write));
    for (job, Outcome { files, readable, warnings }) in jobs.iter().zip(outcomes) {
        unpacked.file_count += files;
        unpacked.findings.extend(warnings);
        if let Some(kind) = job.kind {
            *unpacked.counts.entry(kind.layout().plural).or_default() += 1;
        }
        for home in job.records.iter().flat_map(|record| game.homes(record)) {
            *unpacked.readable.entry(home).or_insert(true) &= readable;
        }
    }
    let derived = kinds::all().flat_map(Kind::derived);
    let derived = derived.filter(|entry| game.has(&RecordId::entry(entry.clone())));
    unpacked.readable.extend(derived.map(|entry| (entry, true)));
    Ok(unpacked)
}

/// One asset, or one record that belongs to none.
struct Job {
    kind: Option<&'static dyn Kind>,
    id: RecordId,
    records: Vec<RecordId>,
}

#[derive(Default)]
struct Outcome {
    files: usize,
    readable: bool,
    warnings: Vec<Finding>,
}

fn jobs(game: &Game) -> Result<Vec<Job>, GameError> {
    let derived: Vec<_> = kinds::all().flat_map(Kind::derived).map(RecordId::entry).collect();
    let mut jobs = BTreeMap::<RecordId, Job>::new();
    for name in game.archive_names() {
        for record in game.records_in(name)?.into_iter().filter(|r| !derived.contains(r)) {
            let (kind, id) = kinds::owner(&record).unzip();
            let id = id.unwrap_or_else(|| record.clone());
            let job = jobs.entry(id.clone()).or_insert(Job { kind, id, records: Vec::new() });
            job.records.push(record);
        }
    }
    Ok(jobs.into_values().collect())
}

impl Job {
    fn run(&self, context: &Context<'_>, write: &dyn Fn(File)) -> Outcome {
        let game = context.base;
        let Some(kind) = self.kind else {
            return self.keep_raw(game, unsplit(game, &self.id), write);
        };
        let name = kind.name(Asset { id: &self.id, game }).map(|name| format!("-{name}"));
        let stem = source_stem(kind, &self.id) + &name.unwrap_or_default();
        let source = match self.decompile(kind, &stem, context) {
            Ok(source) => source,
            Err(cause) => return self.keep_raw(game, Some(cause.to_string()), write),
        };
        let Decompiled { files, partly_raw } = source;
        let warning = partly_raw.then(|| {
            let outcome =
                format!("{stem}.{} keeps that part as raw bytes", kind.layout().suffixes[0]);
            kept_raw(game.describe(&self.id), "part of it has no readable form", &outcome)
        });
        let outcome = Outcome {
            files: files.len(),
            readable: !partly_raw,
            warnings: Vec::from_iter(warning),
        };
        files.into_iter().for_each(|(suffix, content)| {
            write(game.source_file(&self.id, &format!("{stem}.{suffix}"), content))
        });
        outcome
    }

    /// The asset's source, once it is known to compile, and to the same bytes if its form is exact.
    fn decompile(
        &self,
        kind: &dyn Kind,
        stem: &str,
        context: &Context<'_>,
    ) -> Result<Decompiled, Cause> {
        let asset = Asset { id: &self.id, game: context.base };
        let source = kind.decompile(asset, context)?;
        let limit = |suffix: &str| size_limit(suffix).unwrap_or(usize::MAX);
        if source.files.iter().any(|(suffix, content)| content.len() > limit(suffix)) {
            return Err("its source would be too large to read back".into());
        }
        if kind.proves_its_sources() {
            return Ok(source);
        }
        let compiled = kind.compile(&Sources::new(&self.id, stem).or(&source), context);
        let first = |errors: Vec<Finding>| errors.into_iter().map(|error| error.message).next();
        let records = compiled.map_err(|errors| first(errors).unwrap_or_default())?.records;
        let same = |record| asset.get(record).is_ok_and(|old| old.as_ref() == records.get(record));
        if kind.layout().exact && !self.records.iter().all(same) {
            return Err("its source form cannot carry all of its bytes".into());
        }
        Ok(source)
    }

    fn keep_raw(&self, game: &Game, cause: Option<String>, write: &dyn Fn(File)) -> Outcome {
        let mut outcome = Outcome::default();
        for record in &self.records {
            match game.record(record) {
                Ok(content) => {
                    write(game.source_file(record, &raw_path(record), content.unwrap_or_default()));
                    outcome.files += 1;
                }
                Err(GameError { place, cause }) => {
                    let result = "it has no source, and builds keep it as it is";
                    outcome.warnings.push(kept_raw(place, &cause, result));
                }
            }
        }
        if let Some(cause) = cause.filter(|_| outcome.warnings.is_empty()) {
            let result = "it is kept under raw/";
            outcome.warnings.push(kept_raw(game.describe(&self.records[0]), &cause, result));
        }
        outcome
    }
}

/// Why an entry that should hold a table is not listed as items.
fn unsplit(game: &Game, record: &RecordId) -> Option<String> {
    let RecordId::Entry { entry, part: 0 } = record else { return None };
    let mut tables = crate::table::Table::in_archive(&entry.archive);
    game.len(tables.find(|table| table.entries().first() == Some(entry))?).err().map(|e| e.cause)
}

fn kept_raw(place: String, cause: &str, result: &str) -> Finding {
    Finding::warning("kept-raw", place, cause).with_help(result)
}
