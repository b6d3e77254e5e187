//! Finding the sources that change nothing.

use std::collections::BTreeSet;

use lba2_lang::Names;
use serde::Serialize;

use crate::asset::{Asset, Context};
use crate::project::{Source, Text, is_text, names_file, source_stem};
use crate::{Content, File, Finding, kinds};

/// What it takes to leave a project with only the sources that change its base.
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct Pruning {
    /// The sources to delete.
    pub deleted: Vec<String>,
    /// Sources that change nothing but hold something of the user's.
    pub kept: Vec<Kept>,
    /// How many names move from files to `names_file`.
    pub names: usize,
    /// The new `names.toml`, to be saved before anything is deleted.
    pub names_file: Option<File>,
}

/// An unchanged source that is worth keeping.
#[derive(Debug, Serialize)]
#[non_exhaustive]
pub struct Kept {
    /// The file, relative to the project.
    pub path: String,
    /// What would be lost with it.
    pub reason: &'static str,
}

impl Pruning {
    /// Plans for `project`, which must have no errors. With `force`, no unchanged source is kept.
    pub fn plan(project: &Content, force: bool) -> Result<Self, Vec<Finding>> {
        if project.findings.iter().any(Finding::is_error) {
            return Err(project.findings.clone());
        }
        let mut plan = Self::default();
        let mut names = Vec::new();
        let owners = project.changes.keys().filter_map(kinds::owner).map(|(_, asset)| asset);
        let edited: BTreeSet<_> = owners.collect();
        let unchanged = |source: &&Source| {
            let in_part = source.kind.is_some() && edited.contains(&source.record);
            !in_part && !project.changes.contains_key(&source.record)
        };
        let (game, files, no_names) = (&project.game, &*project.files, Names::default());
        let contexts = [&no_names, &project.names]
            .map(|names| Context::new(&project.base, game, names, files));
        for source in project.sources().iter().filter(unchanged) {
            let name = source.record.asset().zip(source.name.as_deref());
            let name = name.map(|((namespace, number), name)| (namespace, number as i64, name));
            let name = name.filter(|&(namespace, number, name)| {
                project.names.number(namespace, name) == Some(number)
            });
            let loss = if force {
                None
            } else if source.name.is_some() && name.is_none() && !has_given_name(project, source) {
                Some("names.toml cannot hold its name")
            } else {
                has_own_comments(&contexts, source)?.then_some("it has comments of your own")
            };
            let path = source.path.clone();
            if let Some(reason) = loss {
                plan.kept.push(Kept { path, reason });
            } else {
                plan.deleted.extend(source.paths().cloned());
                names.extend(name);
            }
        }
        plan.names = names.len();
        if !names.is_empty() {
            plan.names_file = Some(names_file::with_names(&*project.files, &names)?);
        }
        Ok(plan)
    }
}

/// Whether `unpack` would give a source the name that it has.
fn has_given_name(project: &Content, source: &Source) -> bool {
    source.kind.is_some_and(|kind| {
        let name = kind.name(Asset { id: &source.record, game: &project.base });
        let stem = source_stem(kind, &source.record)
            + &name.map(|name| format!("-{name}")).unwrap_or_default();
        stem.eq_ignore_ascii_case(source.stem())
    })
}

/// Whether a source has comments that unpacking its record would not write again.
fn has_own_comments(contexts: &[Context<'_>; 2], source: &Source) -> Result<bool, Vec<Finding>> {
    let Some(kind) = source.kind else { return Ok(false) };
    for (suffix, path) in source.files.iter().filter(|(suffix, _)| is_text(suffix)) {
        let text = Text::read(contexts[0].files, path)?;
        let fresh = contexts.iter().filter_map(|context| {
            let asset = Asset { id: &source.record, game: context.game };
            String::from_utf8(kind.decompile(asset, context).ok()?.files.remove(suffix)?.into())
                .ok()
        });
        let fresh: Vec<_> = fresh.collect();
        let generated: BTreeSet<_> = fresh.iter().flat_map(|text| comments(text)).collect();
        if comments(&text).any(|comment| !generated.contains(comment)) {
            return Ok(true);
        }
    }
    Ok(false)
}

/// Whatever may be a comment in any text form. Taking too much only keeps a file.
fn comments(text: &str) -> impl Iterator<Item = &str> {
    text.lines().filter_map(|line| Some(line[line.find([';', '#'])?..].trim_end()))
}
