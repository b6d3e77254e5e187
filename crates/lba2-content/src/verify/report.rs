//! A verification that may be published: numbers, hashes and our own words, and nothing else.
//!
//! Messages and paths may quote the game or the user's machine, so no text of theirs is copied.
//! A place is spelt anew from a fixed vocabulary.

use std::collections::BTreeMap;

use lba2_formats::island::IslandFiles;
use lba2_formats::text::BankId;
use lba2_formats::{ArchiveName, Entries};
use serde::Serialize;

use super::{ArchiveReport, Comparison, Verification};
use crate::game::hash;
use crate::{Content, Finding, Game, Location, Severity, kinds};

/// The version of the report's layout.
const FORMAT: u32 = 1;

/// The words of a place that are kept, with the number after each.
const PLACE_WORDS: &[&str] = &[
    "entry",
    "part",
    "impact",
    "command",
    "flow",
    "shape",
    "entity",
    "record",
    "action",
    "actor",
    "life",
    "track",
    "instruction",
    "zone",
    "point",
    "room",
    "fragment",
    "library",
    "block",
    "brick",
    "frame",
    "clip",
    "line",
    "place",
    "decor",
];

/// What a bug report needs to say about a game, with none of its content.
#[derive(Debug, Serialize)]
pub struct BugReport<'a> {
    format: u32,
    lba2kit: &'static str,
    system: &'static str,
    identical: bool,
    archives: Vec<Summary>,
    counts: &'a BTreeMap<&'static str, usize>,
    retail: &'a Comparison,
    problems: Vec<Problem>,
}

#[derive(Debug, Serialize)]
struct Summary {
    archive: String,
    size: Option<u64>,
    sha256: Option<String>,
    slots: usize,
    identical: bool,
    readable: usize,
    raw: usize,
}

#[derive(Debug, Serialize)]
struct Problem {
    command: &'static str,
    rule: &'static str,
    severity: String,
    place: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    byte: Option<u64>,
}

impl Verification {
    /// The report on `game`, which this verified. It has the errors and warnings of `check` too.
    pub fn bug_report(&self, game: &Game) -> BugReport<'_> {
        let summary = |(index, (name, report)): (usize, (&ArchiveName, &ArchiveReport))| Summary {
            archive: if is_shipped(name) {
                name.to_string()
            } else {
                format!("other archive {index}")
            },
            size: game.size(name),
            sha256: game.open(name).and_then(hash).ok().map(hex::encode),
            slots: game.slot_count(name),
            identical: report.identical,
            readable: report.readable,
            raw: report.raw,
        };
        let archives =
            Vec::from_iter(game.archive_names().zip(&self.archives).enumerate().map(summary));
        let aliases = self.archives.iter().zip(&archives);
        let aliases = Vec::from_iter(aliases.map(|(real, public)| (&*real.file, &*public.archive)));

        let checked = Content::from(game.clone()).check();
        let findings = self.findings.iter().map(|finding| ("verify", finding));
        let problems = (findings.chain(checked.iter().map(|finding| ("check", finding))))
            .filter(|(_, finding)| finding.severity > Severity::Note)
            .map(|(command, finding)| Problem {
                command,
                rule: finding.rule,
                severity: finding.severity.to_string(),
                place: public_place(&finding.location, &aliases),
                byte: offset(finding),
            })
            .collect();
        BugReport {
            format: FORMAT,
            lba2kit: env!("CARGO_PKG_VERSION"),
            system: std::env::consts::OS,
            identical: self.is_identical(),
            archives,
            counts: &self.counts,
            retail: &self.retail,
            problems,
        }
    }
}

/// Whether a release has an archive of this name. Any other name is the user's own.
fn is_shipped(name: &ArchiveName) -> bool {
    let voices = |bank: BankId| format!("vox/{}_{}.vox", bank.language(), bank.name());
    ArchiveName::STANDARD.contains(name)
        || *name == ArchiveName::SLIDES
        || IslandFiles::of(name).is_some()
        || BankId::all().any(|bank| voices(bank) == name.as_str())
}

/// `aliases` has each archive's path and its name in the report.
fn public_place(location: &Location, aliases: &[(&str, &str)]) -> String {
    let place = location.to_string();
    let in_archive =
        aliases.iter().find_map(|(path, name)| Some((name, place.strip_prefix(path)?)));
    let Some((archive, within)) = in_archive else { return public_source(location, &place) };
    let (mut public, mut numbered) = ((*archive).to_owned(), false);
    for word in within.split([' ', ',']) {
        let known = PLACE_WORDS.iter().find(|known| **known == word);
        match (known, word.parse::<u32>()) {
            (Some(known), _) => public += &format!(" {known}"),
            (_, Ok(number)) if numbered => public += &format!(" {number}"),
            _ => {}
        }
        numbered = known.is_some();
    }
    public
}

/// A place in an unpacked source: its kind's folder, its number without its name, and the line.
fn public_source(location: &Location, place: &str) -> String {
    let folders = kinds::all().map(|kind| kind.layout().folder);
    let folder = folders.filter(|folder| place.starts_with(folder)).max_by_key(|it| it.len());
    let mut public = format!("source in {}", folder.unwrap_or("the project"));
    let file = place.rsplit('/').next().unwrap_or(place);
    if let Some(Ok(number)) = file.split(['-', '.']).next().map(str::parse::<u32>) {
        public += &format!(" number {number}");
    }
    if let Location::Text { text, span, .. } = location {
        public += &format!(" line {}", lba2_lang::line_column(text, span.start).0);
    }
    public
}

/// Where in its entry a reader stopped.
fn offset(finding: &Finding) -> Option<u64> {
    finding.message.strip_prefix("at byte ")?.split(':').next()?.parse().ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_place_keeps_only_known_words_and_their_numbers() {
        let aliases = [("Common/SCENE.HQR", "scene.hqr")];
        let public = |place: &str| public_place(&Location::Described(place.into()), &aliases);
        assert_eq!(
            public("Common/SCENE.HQR entry 4, actor 2, life instruction 7, `Zoe` 1234"),
            "scene.hqr entry 4 actor 2 life instruction 7"
        );
        assert_eq!(public("video/003-intro.smk"), "source in video number 3");
        assert_eq!(public("/home/someone/game"), "source in the project");
        let (path, text) = ("scenes/036-cellar.scene".into(), "one\ntwo".into());
        let line = Location::Text { path, text, span: 5..6 };
        assert_eq!(public_place(&line, &aliases), "source in scenes number 36 line 2");
    }
}
