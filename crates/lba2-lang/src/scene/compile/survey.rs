//! What each word of a scene stands for, and what can be written at a place.
//!
//! This follows the compiler through the same tree, tables and scope, but goes on past any error.

mod script;
mod sections;
mod values;

use lba2_formats::Namespace;
use lba2_formats::vocabulary::EngineVariable;

use super::scope::Scope;
use super::{Sections, record};
use crate::Names;
use crate::diagnostic::Errors;
use crate::scene::balance::balanced;
use crate::scene::lexer::{self, Kind, Token};
use crate::scene::tree;
use crate::survey::{Choice, ChoiceKind, Completion, Entry, Mention, Sort, Survey};

struct Surveyor<'a> {
    scope: &'a Scope<'a>,
    names: &'a Names,
    tokens: &'a [Token<'a>],
    /// The place to complete, and the fixed words that can stand there.
    cursor: Option<usize>,
    choices: Vec<Choice>,
    /// The statement or condition being read.
    entry: Option<Entry>,
    survey: Survey,
}

/// Every keyword, name and number of `text`, which may have errors and unmatched braces.
pub fn survey(text: &str, names: &Names) -> Survey {
    read(text, names, None).0
}

/// What can be written at `offset` of `text`, which may be half typed.
pub fn complete(text: &str, offset: usize, names: &Names) -> Completion {
    let (before, after) = text.split_at(text.floor_char_boundary(offset));
    // With one more letter, there is always a word at the place.
    let (survey, words) = read(&format!("{before}_{after}"), names, Some(before.len()));
    let here = survey.at(before.len()).filter(|it| it.span.end > before.len() && !it.declares);
    let Some(here) = here else { return Completion::default() };
    let mut choices = here.sort.map_or(Vec::new(), |sort| named(sort, &survey, names));
    choices.extend(words);
    Completion { span: here.span.start..before.len(), choices }
}

fn named(sort: Sort, survey: &Survey, names: &Names) -> Vec<Choice> {
    if let Sort::Asset(namespace) = sort {
        let mut choices = Choice::assets(names, namespace, 0);
        if namespace == Namespace::GameVar {
            let of_engine = Choice::constants(EngineVariable::VOCABULARY).into_iter();
            choices.extend(of_engine.filter(|it| names.number(namespace, &it.word).is_none()));
        }
        return choices;
    }
    let choice = |it: &Mention| {
        let detail = it.number.map_or(sort.to_string(), |number| format!("{sort} {number}"));
        Some(Choice::new(ChoiceKind::Name, it.name.as_ref()?, detail))
    };
    let declared = survey.mentions.iter().filter(|it| it.declares && it.sort == Some(sort));
    declared.filter_map(choice).collect()
}

fn read(text: &str, names: &Names, cursor: Option<usize>) -> (Survey, Vec<Choice>) {
    let errors = &mut Errors::default();
    let mut tokens = lexer::significant(text);
    if tree::parse(&tokens, errors).is_none() {
        tokens = balanced(&tokens);
    }
    let tree = tree::parse(&tokens, errors).unwrap_or_default();
    let mut sections = Sections::sort(&tree, errors);
    // Actors are counted from the hero, also before he is written.
    let hero = lexer::significant("hero");
    let hero = tree::parse(&hero, errors).unwrap_or_default();
    if sections.hero.is_none() {
        sections.actors.splice(0..0, &hero);
    }
    let mut scope = Scope::declare(&sections, names, errors);
    record::zones(&sections.zones, &mut scope, errors);
    let (choices, entry, survey) = Default::default();
    let mut surveyor =
        Surveyor { scope: &scope, names, tokens: &tokens, cursor, choices, entry, survey };
    surveyor.sections(&tree);
    surveyor.survey.mentions.sort_by_key(|mention| mention.span.start);
    (surveyor.survey, surveyor.choices)
}

impl Surveyor<'_> {
    /// Adds a mention of `token`, for the caller to fill in.
    fn mention(&mut self, token: Token<'_>) -> &mut Mention {
        let mut span = token.span();
        span.start += usize::from(token.kind == Kind::Anchor);
        let mention = Mention { span, entry: self.entry, ..Mention::default() };
        self.survey.mentions.push_mut(mention)
    }

    /// Says which fixed words could stand in the place of `token`.
    fn offer<I>(&mut self, token: Token<'_>, choices: impl FnOnce() -> I)
    where
        I: IntoIterator<Item: Into<Choice>>,
    {
        if self.cursor.is_some_and(|cursor| token.span().contains(&cursor)) {
            self.choices.extend(choices().into_iter().map(Into::into));
        }
    }

    /// Reads the word that starts a statement: `entry`, where any of `all` could be.
    fn head(&mut self, token: Token<'_>, entry: Option<Entry>, all: impl Iterator<Item = Entry>) {
        self.entry = entry;
        self.mention(token);
        self.offer(token, || all);
    }

    /// The same for a word that has no other spelling.
    fn one_of(&mut self, token: Token<'_>, all: impl Iterator<Item = Entry> + Clone) {
        self.head(token, all.clone().find(|entry| token.is(entry.name())), all);
    }
}
