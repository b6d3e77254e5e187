//! A table whose keys are taken one by one, so that what is left over can be reported.

use toml::de::DeTable;

use super::Value;
use crate::Span;
use crate::diagnostic::Errors;
use crate::words::{closest, list, quote, same, suggest};

pub(crate) struct Table<'a> {
    /// The entries not yet taken, in the order of the text.
    entries: Vec<Entry<'a>>,
    owner: Value<'a>,
    asked: Vec<&'static str>,
    missing: Vec<&'static str>,
}

pub(crate) struct Entry<'a> {
    pub(crate) key: &'a str,
    pub(crate) span: Span,
    pub(crate) value: Value<'a>,
}

impl<'a> Table<'a> {
    pub(super) fn new(table: &'a DeTable<'a>, owner: &Value<'a>) -> Self {
        let mut entries: Vec<_> = table
            .iter()
            .map(|(key, value)| Entry {
                key: key.get_ref(),
                span: key.span(),
                value: owner.child(value),
            })
            .collect();
        entries.sort_by_key(|entry| entry.span.start);
        Self { entries, owner: owner.clone(), asked: Vec::new(), missing: Vec::new() }
    }

    /// Takes the key `name`, written in any letter case or as one of `aliases`.
    pub(crate) fn take(
        &mut self,
        name: &'static str,
        aliases: &[&str],
        errors: &mut Errors,
    ) -> Option<Value<'a>> {
        self.asked.push(name);
        let mut found = self.take_all(name, aliases).into_iter();
        let first = found.next()?;
        for again in found {
            errors.add(again.span, format!("`{name}` is given twice"), "keep only one of them");
        }
        Some(first.value)
    }

    /// Takes every spelling of a key.
    pub(crate) fn take_all(&mut self, name: &str, aliases: &[&str]) -> Vec<Entry<'a>> {
        let is_meant = |key| same(key, name) || aliases.iter().any(|alias| same(key, alias));
        self.entries.extract_if(.., |entry| is_meant(entry.key)).collect()
    }

    pub(crate) fn into_entries(self) -> Vec<Entry<'a>> {
        self.entries
    }

    /// Takes a key that only odd data needs, and that is therefore never suggested.
    pub(crate) fn take_rare(
        &mut self,
        name: &'static str,
        errors: &mut Errors,
    ) -> Option<Value<'a>> {
        let value = self.take(name, &[], errors);
        self.asked.pop();
        value
    }

    /// Notes a key that should have been there.
    pub(crate) fn miss(&mut self, name: &'static str) {
        if !self.missing.contains(&name) {
            self.missing.push(name);
        }
    }

    /// Reports the keys that nobody took and those that are missing.
    pub(crate) fn finish(mut self, noun: &str, errors: &mut Errors) {
        for Entry { key, span, .. } in self.entries {
            if errors.is_full() {
                return;
            }
            // A misspelt key is one mistake, not an unknown key and a missing one.
            let meant = closest(key, self.missing.iter().copied());
            self.missing.retain(|&name| Some(name) != meant);
            let choices = meant.as_ref().map_or(&self.asked[..], std::slice::from_ref);
            let help = match choices {
                [] => "remove it".into(),
                _ => suggest(key, "the keys are", choices),
            };
            errors.add(span, format!("a {noun} has no key {}", quote(key)), help);
        }
        if let (Some(first), true) = (self.missing.first(), self.owner.whole) {
            let message = format!("this {noun} lacks {}", list(&self.missing));
            errors.add(self.owner.span, message, format!("add a line `{first} = ...`"));
        }
    }
}
