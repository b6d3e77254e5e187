//! `hqr list`, for people and as JSON.

use std::io::Write;
use std::path::Path;

use anyhow::{Context, Result};
use lba2_hqr::{Archive, Entry, Method, Place, Problem};
use serde::Serialize;
use serde_json::json;
use sha2::{Digest, Sha256};

use crate::output;

pub(super) fn run(path: &Path, json: bool) -> Result<()> {
    let archive = super::open(path)?;
    let problems = archive.problems(&path.to_string_lossy());
    let methods_are_known = check_methods(path, &archive, &problems);
    if !json {
        print_table(&archive)?;
        super::warn(path, &problems);
    } else if let Err(error) = &methods_are_known {
        output::json(&json!({ "error": format!("{error:#}") }))?;
    } else {
        output::json(&Listing::of(&archive, &problems))?;
    }
    methods_are_known
}

/// No tool writes another method, so one casts doubt on the whole file.
fn check_methods(path: &Path, archive: &Archive, problems: &[(Place, Problem)]) -> Result<()> {
    for found in problems {
        if let &(Place::Slot { slot, part }, Problem::UnknownMethod) = found {
            archive.parts(slot)[part].content().with_context(|| super::at(path, slot, part))?;
        }
    }
    Ok(())
}

fn print_table(archive: &Archive) -> Result<()> {
    let mut out = output::stdout();
    writeln!(out, " slot  method        size      stored")?;
    let columns = |entry: &Entry| {
        let method = match entry.method() {
            Some(Method::Stored) => "stored",
            Some(Method::Lzss) => "LZSS",
            Some(Method::Lzmit) => "LZMIT",
            None => "?",
        };
        format!("{method:<6}  {:>10}  {:>10}", entry.size(), entry.stored_size())
    };
    for slot in 0..archive.len() {
        match (archive.parts(slot), archive.repeat_of(slot)) {
            ([], _) => writeln!(out, "{slot:>5}  blank")?,
            ([entry, ..], Some(target)) => {
                writeln!(out, "{slot:>5}  {}  repeats slot {target}", columns(entry))?;
            }
            ([entry, hidden @ ..], None) => {
                writeln!(out, "{slot:>5}  {}", columns(entry))?;
                for (entry, part) in hidden.iter().zip(1..) {
                    writeln!(out, "       {}  hidden part {part}", columns(entry))?;
                }
            }
        }
    }
    Ok(out.flush()?)
}

#[derive(Serialize)]
struct Listing {
    slots: Vec<Slot>,
    problems: Vec<&'static str>,
}

#[derive(Serialize)]
struct Slot {
    slot: usize,
    #[serde(flatten)]
    kind: SlotKind,
}

#[derive(Serialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
enum SlotKind {
    Blank,
    Entry {
        #[serde(flatten)]
        entry: Part,
        hidden: Vec<Part>,
    },
    Repeat {
        target: usize,
        #[serde(flatten)]
        entry: Part,
        hidden: [Part; 0],
    },
}

#[derive(Clone, Serialize)]
struct Part {
    method: Option<u16>,
    size: usize,
    stored_size: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    margin: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    sha256: Option<String>,
}

impl Listing {
    fn of(archive: &Archive, problems: &[(Place, Problem)]) -> Self {
        let mut slots: Vec<Slot> = Vec::with_capacity(archive.len());
        for slot in 0..archive.len() {
            let repeated = archive.repeat_of(slot).map(|target| (target, &slots[target].kind));
            let kind = match (repeated, archive.parts(slot)) {
                (Some((target, SlotKind::Entry { entry, .. })), _) => {
                    SlotKind::Repeat { target, entry: entry.clone(), hidden: [] }
                }
                (_, [entry, hidden @ ..]) => SlotKind::Entry {
                    entry: Part::of(entry),
                    hidden: hidden.iter().map(Part::of).collect(),
                },
                (_, []) => SlotKind::Blank,
            };
            slots.push(Slot { slot, kind });
        }
        let mut problems: Vec<_> = problems.iter().map(|(_, problem)| problem.name()).collect();
        problems.sort_unstable();
        problems.dedup();
        Self { slots, problems }
    }
}

impl Part {
    fn of(entry: &Entry) -> Self {
        Self {
            method: entry.method().map(|method| method as u16),
            size: entry.size(),
            stored_size: entry.stored_size(),
            margin: entry.margin(),
            sha256: entry.content().ok().map(|content| hex::encode(Sha256::digest(content))),
        }
    }
}
