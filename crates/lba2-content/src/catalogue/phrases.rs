//! Lines of text, in all their languages at once.

use std::collections::BTreeMap;

use lba2_formats::Namespace;
use lba2_formats::text::{BankId, ISLANDS};
use lba2_lang::Spot;

use crate::asset::Context;
use crate::kinds::text::glyphs::Font;
use crate::kinds::text::{language, lines, record};
use crate::{Content, Location, Use};

/// What one id stands for in one bank.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Phrase {
    /// The bank, in English.
    pub bank: BankId,
    /// The number by which scripts ask for it.
    pub id: u16,
    /// Its words in each language that has it, English first.
    pub words: Vec<(BankId, String)>,
}

/// A phrase in one language.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Translation {
    /// The language's ISO code.
    pub code: &'static str,
    /// The language's name in English.
    pub language: &'static str,
    /// The words and their place, unless the language lacks the phrase.
    pub line: Option<(String, Location)>,
}

impl Phrase {
    /// The island whose dialogue it is.
    fn island(&self) -> Option<u8> {
        (0..ISLANDS as u8).find(|&island| BankId::of_island(0, island.into()) == Some(self.bank))
    }
}

impl Content {
    /// Every phrase, by bank and id. Of two lines with one id it takes the first, as the engine does.
    pub fn phrases(&self) -> Vec<Phrase> {
        let font = Font::of(&Context::of(self));
        let mut all = BTreeMap::new();
        for own in BankId::all() {
            let bank = own.translations().next().unwrap_or(own);
            for line in lines(&self.game, own).unwrap_or_default() {
                let new = || Phrase { bank, id: line.id, words: Vec::new() };
                let words = &mut all.entry((bank, line.id)).or_insert_with(new).words;
                if words.last().is_none_or(|(last, _)| *last != own) {
                    words.push((own, font.page.decode(&line.text)));
                }
            }
        }
        all.into_values().collect()
    }

    /// A phrase in every language, with the place of each line.
    pub fn translations(&self, phrase: &Phrase) -> Vec<Translation> {
        let line = |bank| {
            let (_, words) = phrase.words.iter().find(|(own, _)| *own == bank)?;
            let position =
                lines(&self.game, bank).ok()?.iter().position(|it| it.id == phrase.id)?;
            Some((words.clone(), self.locate(&record(bank, position), &[Spot::whole()]).pop()?))
        };
        let translation = |bank| {
            let [code, language] = language(bank);
            Translation { code, language, line: line(bank) }
        };
        phrase.bank.translations().map(translation).collect()
    }

    /// Where the scenes of its island say a phrase. Elsewhere its id means other words.
    pub fn uses_of_phrase(&self, phrase: &Phrase) -> Vec<Use> {
        self.uses_among(Namespace::Text, phrase.id.into(), |user| {
            self.scene_in(user).is_some_and(|scene| Some(scene.settings.island) == phrase.island())
        })
    }
}
