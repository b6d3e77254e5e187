//! What each word of an impact or a scene stands for, for editors.
//!
//! [`impact::survey`](crate::impact::survey) and [`scene::survey`] read any
//! text, however broken, with the compiler's own parser and tables.

mod entry;

use lba2_formats::Namespace;
use lba2_formats::field::Width;
use lba2_formats::script::Language;
use lba2_formats::vocabulary::ZoneKind;

pub use self::entry::{Choice, ChoiceKind, Entry, Keyword};
use crate::words::{fold, is_name};
use crate::{NameError, Span, scene};

/// A sort of thing that can have a name. Actors are counted from the hero, who is 0.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Sort {
    /// Something of the whole game. All other sorts belong to one scene.
    Asset(Namespace),
    /// An actor.
    Actor,
    /// A point.
    Point,
    /// A scene variable.
    Var,
    /// A zone of this kind.
    Zone(ZoneKind),
    /// A behaviour of this actor.
    Behaviour(usize),
    /// A label of this actor.
    Label(usize),
    /// An `@place` in one of this actor's scripts.
    Anchor(usize, Language),
}

impl std::fmt::Display for Sort {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(match self {
            Self::Asset(namespace) => namespace.noun(),
            Self::Actor => "actor",
            Self::Point => "point",
            Self::Var => "scene variable",
            Self::Zone(kind) => return write!(f, "{} zone", kind.name()),
            Self::Behaviour(_) => "behaviour",
            Self::Label(_) => "label",
            Self::Anchor(..) => "anchor",
        })
    }
}

/// The place that a value fills in its statement.
#[derive(Debug, Clone, Copy)]
#[non_exhaustive]
pub struct Slot {
    /// What the manual calls it.
    pub name: &'static str,
    /// How it is stored.
    pub width: Width,
    /// What it is for. It may be empty.
    pub help: &'static str,
}

/// One keyword, name or number of a text.
#[derive(Debug, Clone, Default)]
#[non_exhaustive]
pub struct Mention {
    /// Where it is. An anchor's `@` is left out.
    pub span: Span,
    /// The statement, condition or property that it is, or is a value of.
    pub entry: Option<Entry>,
    /// The operand that it gives.
    pub slot: Option<Slot>,
    /// The sort of thing that it stands for.
    pub sort: Option<Sort>,
    /// The thing's name, if it is given by name.
    pub name: Option<String>,
    /// Its value, if that is known. Behaviours and anchors have none.
    pub number: Option<i64>,
    /// Whether this is where the thing is declared.
    pub declares: bool,
}

impl Mention {
    /// Whether both stand for one thing, by name or by number.
    pub fn means_the_same(&self, other: &Self) -> bool {
        let by_number = self.number.is_some() && self.number == other.number;
        let by_name = || other.name.as_ref().is_some_and(|name| self.is_called(name));
        self.sort.is_some() && self.sort == other.sort && (by_number || by_name())
    }

    /// Whether it is written as `name`, in any letter case.
    pub fn is_called(&self, name: &str) -> bool {
        self.name.as_ref().is_some_and(|own| same_name(own, name))
    }
}

/// A line of a text's table of contents.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Heading {
    /// Its statement's word, such as `actor`.
    pub word: &'static str,
    /// What it declares, if anything.
    pub sort: Option<Sort>,
    /// Its name, or else its word and its number.
    pub title: String,
    /// Where the title is.
    pub title_span: Span,
    /// The whole statement, with its block.
    pub span: Span,
    /// What is within it.
    pub children: Vec<Heading>,
}

/// All that an editor can know of one text.
#[derive(Debug, Clone, Default)]
#[non_exhaustive]
pub struct Survey {
    /// Its keywords, names and numbers, in order.
    pub mentions: Vec<Mention>,
    /// Its table of contents.
    pub headings: Vec<Heading>,
    /// A scene's island, which selects the bank of its dialogue.
    pub island: u8,
}

/// What can be written at one place of a text.
#[derive(Debug, Clone, Default)]
#[non_exhaustive]
pub struct Completion {
    /// The start of a word that is there already, which a choice replaces.
    pub span: Span,
    /// The choices, likeliest first.
    pub choices: Vec<Choice>,
}

impl Survey {
    /// The mention that holds `offset` or ends there.
    pub fn at(&self, offset: usize) -> Option<&Mention> {
        let started = self.mentions.partition_point(|it| it.span.start <= offset);
        self.mentions[..started].last().filter(|it| offset <= it.span.end)
    }

    /// Where this text declares the thing that `mention` stands for.
    pub fn declaration(&self, mention: &Mention) -> Option<&Mention> {
        // Zones and labels may share a number, so a name goes by its name alone.
        let is_named = |it: &&Mention| mention.name.as_ref().is_none_or(|name| it.is_called(name));
        self.mentions.iter().filter(|it| it.declares && it.means_the_same(mention)).find(is_named)
    }

    /// The words to replace so that the scene's own name at `mention` becomes `new_name`.
    pub fn rename(&self, mention: &Mention, new_name: &str) -> Result<Vec<Span>, NameError> {
        check_name(new_name)?;
        let Some(old) = &mention.name else { return Ok(Vec::new()) };
        let of_sort = || self.mentions.iter().filter(|it| it.sort == mention.sort);
        let is_taken = of_sort().any(|it| it.declares && it.is_called(new_name));
        if is_taken && !same_name(old, new_name) {
            return Err(NameError::TakenInScene(new_name.into()));
        }
        Ok(of_sort().filter(|it| it.is_called(old)).map(|it| it.span.clone()).collect())
    }
}

/// Whether two spellings are one name.
pub fn same_name(one: &str, other: &str) -> bool {
    fold(one) == fold(other)
}

/// Fails unless every kind of source would read `name` as a name.
pub fn check_name(name: &str) -> Result<(), NameError> {
    if !is_name(name) || !scene::is_one_word(name) {
        Err(NameError::Malformed(name.into()))
    } else if ["and", "or", "none"].iter().any(|word| same_name(word, name)) {
        Err(NameError::Reserved(name.into()))
    } else {
        Ok(())
    }
}
