//! Giving an asset another name, wherever the project says it.

mod plan;

use std::sync::Arc;

use lba2_formats::Namespace;
use lba2_formats::vocabulary::EngineVariable;
use lba2_lang::survey::{check_name, same_name};
use lba2_lang::{NameError, Span};

use self::plan::Renamed;
pub use self::plan::{Renaming, Rewrite};
use crate::project::{Source, Text, is_text, names_file};
use crate::record::RecordId;
use crate::{Content, Finding, Location, Manifest, Script, thing};

/// Why an asset cannot be renamed.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum RenameError {
    /// The new name is malformed or taken.
    #[error(transparent)]
    Name(#[from] NameError),
    /// A file that may hold the name cannot be read to its end.
    #[error("{0} has errors and may use this name; mend it first")]
    Broken(String),
    /// Some source would mean something else afterwards.
    #[error("this name would change what the project builds: {0}")]
    ChangesTheBuild(String),
}

/// A rename that is being worked out.
struct Renamer<'a> {
    content: &'a Content,
    namespace: Namespace,
    number: i64,
    old: Option<&'a str>,
    new: &'a str,
    plan: Renaming,
}

impl Content {
    /// What to change so that an asset is called `new_name` and the project builds the same bytes.
    ///
    /// The name goes where the old one was. A first name goes into the names of the asset's files,
    /// or into `names.toml` if it has none. Numbers stay numbers.
    pub fn rename(
        &self,
        namespace: Namespace,
        number: i64,
        new_name: &str,
    ) -> Result<Renaming, RenameError> {
        self.rename_from(namespace, number, self.names.name(namespace, number), new_name)
    }

    /// The same for one of an asset's several names. With no `old` name, it gains one.
    pub fn rename_from(
        &self,
        namespace: Namespace,
        number: i64,
        old: Option<&str>,
        new: &str,
    ) -> Result<Renaming, RenameError> {
        let plan = Renaming::default();
        let mut renamer = Renamer { content: self, namespace, number, old, new, plan };
        renamer.check_new_name()?;
        if old != Some(new) {
            renamer.declare()?;
            renamer.follow_in_scripts()?;
            renamer.follow_in_manifest()?;
            renamer.follow_in_other_sources()?;
        }
        Ok(renamer.plan)
    }
}

impl Renamer<'_> {
    fn is_old(&self, word: &str) -> bool {
        self.old.is_some_and(|old| same_name(old, word.trim_matches(['"', '\''])))
    }

    fn may_be_in(&self, text: &str) -> bool {
        let fold = |text: &str| text.to_lowercase().replace('-', "_");
        self.old.is_some_and(|old| fold(text).contains(&fold(old)))
    }

    fn check_new_name(&self) -> Result<(), NameError> {
        check_name(self.new)?;
        // A scene looks for a sprite's name in both banks.
        let rivals = match self.namespace {
            Namespace::Sprite | Namespace::ActorSprite => {
                vec![Namespace::Sprite, Namespace::ActorSprite]
            }
            own => vec![own],
        };
        for namespace in rivals {
            let Ok(number) = self.content.resolve(namespace, self.new) else { continue };
            let is_own = (namespace, number) == (self.namespace, self.number);
            let is_only_engines = namespace == Namespace::GameVar
                && self.content.names.number(namespace, self.new).is_none()
                && EngineVariable::VOCABULARY.value(self.new).is_some();
            if !(is_own && (self.is_old(self.new) || is_only_engines)) {
                return Err(NameError::Taken { name: self.new.into(), namespace, number });
            }
        }
        Ok(())
    }

    /// Puts the name on the asset's files or in `names.toml`.
    fn declare(&mut self) -> Result<(), RenameError> {
        let (content, mut is_declared) = (self.content, false);
        let names_path = names_file::find(&*content.files);
        if let Some(path) = names_path.filter(|path| content.has_errors_in(path)) {
            return Err(RenameError::Broken(path));
        }
        for key in content.keys_naming(self.namespace, self.number) {
            if let Location::Text { path, text, span } = key
                && self.is_old(&text[span.clone()])
            {
                self.replace(&path, span.clone(), toml_word(&text[span], self.new))?;
                is_declared = true;
            }
        }
        let has_room = |source: &&Source| match &source.name {
            Some(name) => self.is_old(name) || content.names.number(self.namespace, name).is_none(),
            None => !is_declared,
        };
        match content.source_of(self.namespace, self.number).filter(has_room) {
            Some(source) => self.plan.moves = moves(source, self.new),
            None if is_declared => {}
            None => {
                let entry = (self.namespace, self.number, self.new);
                let file = names_file::with_names(&*content.files, &[entry])
                    .map_err(|_| RenameError::Broken(crate::NAMES_FILE.into()))?;
                let rewrite = self.plan.rewrite(&*content.files, &file.path)?;
                rewrite.replace_all(&String::from_utf8_lossy(&file.content));
            }
        }
        Ok(())
    }

    fn follow_in_scripts(&mut self) -> Result<(), RenameError> {
        let may_have = |text: &str| self.may_be_in(text);
        for (text, mention) in self.content.mentions_where(self.namespace, self.number, may_have) {
            if mention.name.is_some_and(|name| self.is_old(&name))
                && let Location::Text { path, span, .. } = text.location(mention.span)
            {
                self.replace(&path, span, self.new.into())?;
            }
        }
        Ok(())
    }

    /// `remove` and `allow` end in things such as `impact barrel`.
    fn follow_in_manifest(&mut self) -> Result<(), RenameError> {
        let Content { manifest, names, .. } = self.content;
        let own = usize::try_from(self.number).ok().and_then(|it| RecordId::of(self.namespace, it));
        for line in manifest.remove.iter().chain(&manifest.allow) {
            let words = line.get_ref().rsplit(" in ").next().unwrap_or_default().trim();
            let name = words.rsplit([' ', ':', '=']).next().unwrap_or_default();
            if self.is_old(name)
                && thing::record(words, names).ok() == own
                && let Some(within) = manifest.text[line.span()].rfind(name)
            {
                let start = line.span().start + within;
                self.replace(Manifest::FILE, start..start + name.len(), self.new.into())?;
            }
        }
        Ok(())
    }

    /// Only its kind knows which words of a TOML source are names, so each is asked: a word that
    /// stops compiling once the old name is gone was a use of it.
    fn follow_in_other_sources(&mut self) -> Result<(), RenameError> {
        let before = self.content;
        let failed = before.failed.iter().filter_map(|record| before.sources().get(record));
        let files = failed.flat_map(|source| &source.files).filter(|(suffix, _)| is_text(suffix));
        for (_, path) in files.filter(|(_, path)| Script::of(path).is_none()) {
            if Text::read(&*before.files, path).is_ok_and(|text| self.may_be_in(&text)) {
                return Err(RenameError::Broken(path.clone()));
            }
        }
        let mut after = if self.plan.rewrites.iter().any(|it| it.path == Manifest::FILE) {
            let manifest = Manifest::read(&*self.files());
            let manifest = manifest.map_err(|_| RenameError::Broken(Manifest::FILE.into()))?;
            Content::compile(self.files(), manifest, before.base.clone())
        } else {
            before.recompile(self.files(), &self.plan.paths())
        };
        loop {
            let uses: Vec<_> = after.findings.iter().filter_map(|it| self.use_at(it)).collect();
            let mut changed = Vec::new();
            for (path, span, word) in uses {
                self.replace(&path, span, word)?;
                changed.push(self.plan.moved(&path).to_owned());
            }
            if changed.is_empty() {
                return self.compare(&after);
            }
            after = after.recompile(self.files(), &changed);
        }
    }

    /// The edit that mends `finding`, if that is about the old name.
    fn use_at(&self, finding: &Finding) -> Option<(String, Span, String)> {
        let Location::Text { path, text, span } = &finding.location else { return None };
        let word = text.get(span.clone()).filter(|word| finding.is_error() && self.is_old(word))?;
        let path = self.plan.origin(path);
        let is_new = Script::of(path).is_none() && !self.content.has_errors_in(path);
        let span = self.plan.span_before(path, span.clone()).filter(|_| is_new)?;
        Some((path.into(), span, toml_word(word, self.new)))
    }

    fn compare(&self, after: &Content) -> Result<(), RenameError> {
        let before = self.content;
        let newly_broken = after.findings.iter().filter(|it| it.is_error()).find(|finding| {
            let Location::Text { path, .. } = &finding.location else { return false };
            !before.has_errors_in(self.plan.origin(path))
        });
        // A source that had errors may have been waiting for this very name.
        let differs = |record: &&RecordId| {
            !before.failed.contains(record)
                && before.changes.get(record) != after.changes.get(record)
        };
        let changed = before.changes.keys().chain(after.changes.keys()).find(differs);
        let cause = newly_broken.map(|it| format!("{}: {}", it.location, it.message));
        let cause = cause.or(changed.map(|record| format!("{record} would differ")));
        cause.map_or(Ok(()), |cause| Err(RenameError::ChangesTheBuild(cause)))
    }

    fn files(&self) -> Arc<Renamed> {
        Arc::new(Renamed { files: self.content.files.clone(), renaming: self.plan.clone() })
    }

    fn replace(&mut self, path: &str, span: Span, word: String) -> Result<(), RenameError> {
        self.plan.rewrite(&*self.content.files, path).map(|rewrite| rewrite.replace(span, word))
    }
}

impl Content {
    fn has_errors_in(&self, file: &str) -> bool {
        self.findings.iter().filter(|it| it.is_error()).any(|it| match &it.location {
            Location::Text { path, .. } | Location::Described(path) => path == file,
        })
    }
}

/// `name` in the place of the TOML key or string `old`.
fn toml_word(old: &str, name: &str) -> String {
    match old.chars().next() {
        Some(quote @ ('"' | '\'')) => format!("{quote}{name}{quote}"),
        _ if name.is_ascii() => name.into(),
        _ => format!("\"{name}\""),
    }
}

/// Each file keeps its folder, its number as it is written, and its suffix.
fn moves(source: &Source, name: &str) -> Vec<(String, String)> {
    let moved = |(suffix, path): &(String, String)| {
        let (stem, suffix) = path.split_at_checked(path.len().checked_sub(suffix.len() + 1)?)?;
        let file = stem.rfind('/').map_or(0, |slash| slash + 1);
        let end = stem[file..].find(['-', '_', ' ']).map_or(stem.len(), |end| file + end);
        Some((path.clone(), format!("{}-{name}{suffix}", &stem[..end])))
    };
    source.files.iter().filter_map(moved).filter(|(from, to)| from != to).collect()
}
