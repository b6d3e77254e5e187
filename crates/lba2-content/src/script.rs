//! Impacts and scenes, as an editor asks about them.

use std::collections::BTreeMap;

use lba2_formats::Namespace;
use lba2_lang::survey::{Completion, Mention, Sort, Survey};
use lba2_lang::{Diagnostic, Names, impact, scene};
use toml::Spanned;

use crate::asset::Context;
use crate::kinds::text::island_lines;
use crate::project::{Source, Text, names_file};
use crate::record::RecordId;
use crate::{Content, Location, thing};

/// The languages that a project's scripts are written in.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Script {
    /// An `.imp` file.
    Impact,
    /// A `.scene` file.
    Scene,
}

impl Script {
    /// The language of a file, by its suffix.
    pub fn of(path: &str) -> Option<Self> {
        match &*path.rsplit_once('.')?.1.to_lowercase() {
            "imp" => Some(Self::Impact),
            "scene" => Some(Self::Scene),
            _ => None,
        }
    }

    /// What each word of `text` stands for.
    pub fn survey(self, text: &str, names: &Names) -> Survey {
        match self {
            Self::Impact => impact::survey(text, names),
            Self::Scene => scene::survey(text, names),
        }
    }

    /// What can be written at `offset`.
    pub fn complete(self, text: &str, offset: usize, names: &Names) -> Completion {
        match self {
            Self::Impact => impact::complete(text, offset, names),
            Self::Scene => scene::complete(text, offset, names),
        }
    }

    /// `text` in the standard layout.
    pub fn format(self, text: &str) -> Result<String, Vec<Diagnostic>> {
        match self {
            Self::Impact => impact::format(text),
            Self::Scene => scene::format(text),
        }
    }

    /// What the compiler has against `text`.
    pub fn errors(self, text: &str, names: &Names) -> Vec<Diagnostic> {
        let compiled = match self {
            Self::Impact => impact::compile(text, names),
            Self::Scene => scene::compile(text, names),
        };
        compiled.err().unwrap_or_default()
    }
}

impl Content {
    /// Whether a build reads the file at `path` as part of an asset.
    pub fn is_source(&self, path: &str) -> bool {
        self.sources().holding(path).is_some()
    }

    /// A line of an island's dialogue, in the first language that has it.
    pub fn dialogue(&self, island: u8, id: u16) -> Option<String> {
        island_lines(&Context::of(self), island).remove(&id)
    }

    /// An asset's main file, or else the places where `names.toml` names it.
    pub fn definitions(&self, namespace: Namespace, number: i64) -> Vec<Location> {
        match self.source_of(namespace, number) {
            Some(source) => vec![Location::Described(source.path.clone())],
            None => self.keys_naming(namespace, number),
        }
    }

    /// Every word of the impacts and scenes that stands for an asset, also in those with errors.
    pub fn mentions(&self, namespace: Namespace, number: i64) -> Vec<Location> {
        let found = self.mentions_where(namespace, number, |_| true).into_iter();
        found.map(|(text, mention)| text.location(mention.span)).collect()
    }

    pub(crate) fn mentions_where(
        &self,
        namespace: Namespace,
        number: i64,
        may_have: impl Fn(&str) -> bool + Sync,
    ) -> Vec<(Text, Mention)> {
        let paths = self.sources().iter().map(|source| &source.path);
        let scripts: Vec<_> = paths.filter_map(|path| Some((path, Script::of(path)?))).collect();
        let found = self.game.workers.each("Searching", &scripts, |(path, script)| {
            let text = Text::read(&*self.files, path).ok().filter(|text| may_have(text))?;
            let mut all = script.survey(&text, &self.names).mentions;
            all.retain(|it| it.sort == Some(Sort::Asset(namespace)) && it.number == Some(number));
            Some(Vec::from_iter(all.into_iter().map(|mention| (text.clone(), mention))))
        });
        found.into_iter().flatten().flatten().collect()
    }

    pub(crate) fn source_of(&self, namespace: Namespace, number: i64) -> Option<&Source> {
        self.sources().get(&RecordId::of(namespace, number.try_into().ok()?)?)
    }

    /// The keys of `names.toml` that stand for a number.
    pub(crate) fn keys_naming(&self, namespace: Namespace, number: i64) -> Vec<Location> {
        let text = names_file::find(&*self.files).and_then(|it| Text::read(&*self.files, &it).ok());
        let text = text.unwrap_or_default();
        let tables: BTreeMap<String, BTreeMap<Spanned<String>, i64>> =
            text.toml().unwrap_or_default();
        let own = tables.iter().filter(|(noun, _)| thing::namespace(noun) == Some(namespace));
        let keys = own.flat_map(|(_, table)| table).filter(|(_, value)| **value == number);
        keys.map(|(key, _)| text.location(key.span())).collect()
    }
}
