//! The rows of the languages' tables, as an editor shows them.

use lba2_formats::Namespace;
use lba2_formats::impact::Spec;
use lba2_formats::script::{Opcode, Role};
use lba2_formats::vocabulary::Vocabulary;

use crate::Names;
use crate::scene::Property;

/// A word of the language's own structure, which no opcode stands for.
#[derive(Debug)]
pub struct Keyword {
    /// How it is written, starting with the word.
    pub(crate) usage: &'static str,
    pub(crate) help: &'static str,
}

/// What the manual has on one word.
#[derive(Debug, Clone, Copy)]
#[non_exhaustive]
pub enum Entry {
    /// A command of an impact.
    Command(&'static Spec),
    /// A Life or Track statement, or a condition.
    Opcode(&'static Opcode),
    /// A property.
    Property(&'static Property),
    /// A section or a block.
    Keyword(&'static Keyword),
}

impl Entry {
    /// Its word.
    pub fn name(self) -> &'static str {
        match self {
            Self::Command(spec) => spec.keyword,
            Self::Opcode(row) => row.name,
            Self::Property(property) => property.name,
            Self::Keyword(Keyword { usage, .. }) => usage.split(' ').next().unwrap_or(usage),
        }
    }

    /// What it means.
    pub fn help(self) -> &'static str {
        match self {
            Self::Command(spec) => spec.help(),
            Self::Opcode(row) => row.help(),
            Self::Property(property) => property.help,
            Self::Keyword(keyword) => keyword.help,
        }
    }

    /// How it is written, as in `set_body_of ACTOR, BODY`.
    pub fn usage(self) -> String {
        let values = match self {
            Self::Keyword(keyword) => return keyword.usage.into(),
            Self::Command(spec) => {
                Vec::from_iter(spec.operands.iter().map(|it| format!("{}=…", it.name))).join(" ")
            }
            Self::Property(property) => vec!["VALUE"; property.count].join(", "),
            Self::Opcode(row) => {
                let written = row.operands.iter().filter(|it| !matches!(it.role, Role::Scratch(_)));
                Vec::from_iter(written.map(|it| it.name.to_uppercase())).join(", ")
            }
        };
        match self {
            _ if values.is_empty() => self.name().into(),
            Self::Opcode(row) if row.result.is_some() => format!("{}({values})", row.name),
            _ => format!("{} {values}", self.name()),
        }
    }
}

/// What sort of word a [`Choice`] is.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum ChoiceKind {
    /// A section or a block.
    Keyword,
    /// A command, a statement or a condition.
    Statement,
    /// A property, or the name of an operand.
    Property,
    /// A word with a fixed value.
    Constant,
    /// A name that the scene or the project gives.
    Name,
}

/// A word that can be written somewhere.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Choice {
    /// What to write.
    pub word: String,
    /// What sort of word it is.
    pub kind: ChoiceKind,
    /// Its usage, or what it stands for.
    pub detail: String,
    /// What it means. It may be empty.
    pub help: &'static str,
}

impl Choice {
    pub(crate) fn new(kind: ChoiceKind, word: &str, detail: impl ToString) -> Self {
        Self { word: word.into(), kind, detail: detail.to_string(), help: "" }
    }

    pub(crate) fn constants(vocabulary: &Vocabulary) -> Vec<Self> {
        let words = vocabulary.words.iter();
        words.map(|it| Self::new(ChoiceKind::Constant, it.name, it.value)).collect()
    }

    /// The project's names for the numbers from `least` on.
    pub(crate) fn assets(names: &Names, namespace: Namespace, least: i64) -> Vec<Self> {
        let choice =
            |(number, name)| Self::new(ChoiceKind::Name, name, format!("{namespace} {number}"));
        names.iter(namespace).filter(|&(number, _)| number >= least).map(choice).collect()
    }
}

impl From<Entry> for Choice {
    fn from(entry: Entry) -> Self {
        let kind = match entry {
            Entry::Command(_) | Entry::Opcode(_) => ChoiceKind::Statement,
            Entry::Property(_) => ChoiceKind::Property,
            Entry::Keyword(_) => ChoiceKind::Keyword,
        };
        Self { help: entry.help(), ..Self::new(kind, entry.name(), entry.usage()) }
    }
}
