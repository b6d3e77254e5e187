//! The names that a scene declares, and what a word means in each role.

use std::borrow::Cow;
use std::collections::BTreeSet;

use foldhash::HashMap;
use lba2_formats::Namespace;
use lba2_formats::field::Width;
use lba2_formats::script::{Operand, Role};
use lba2_formats::vocabulary::{
    EngineVariable, GenericAnimation, GenericBody, HeroMode, MoveType, Vocabulary, ZoneKind,
};

use super::Sections;
use crate::diagnostic::Errors;
use crate::scene::lexer::{Kind, Token};
use crate::scene::tree::Statement;
use crate::scene::{Local, Locals};
use crate::words::{did_you_mean, fold, quote};
use crate::{Diagnostic, Names, value};

/// What `none` is for a body or for music.
const NONE: i64 = 255;

/// Names of one sort, such as an actor's labels.
#[derive(Default)]
pub(super) struct Table<'a>(HashMap<Cow<'a, str>, i64>);

fn key(word: &str) -> Cow<'_, str> {
    let plain =
        word.bytes().all(|byte| byte.is_ascii() && !byte.is_ascii_uppercase() && byte != b'-');
    if plain { word.into() } else { fold(word).into() }
}

impl<'a> Table<'a> {
    pub(super) fn declare(&mut self, name: Token<'a>, value: i64, errors: &mut Errors) {
        if self.0.insert(key(name.text), value).is_some() {
            errors.add(
                name.span(),
                format!("the name {} is already taken", quote(name.text)),
                "choose another",
            );
        }
    }

    /// Declares `name` unless it is taken.
    pub(super) fn offer(&mut self, name: Cow<'a, str>, value: i64) {
        self.0.entry(name).or_insert(value);
    }

    pub(super) fn get(&self, name: &str) -> Option<i64> {
        self.0.get(&*key(name)).copied()
    }

    pub(super) fn look_up(&self, name: Token<'_>, noun: &str) -> Result<i64, Diagnostic> {
        self.get(name.text).ok_or_else(|| {
            let known: BTreeSet<_> = self.0.keys().map(|name| &**name).collect();
            unknown(name, noun, known)
        })
    }
}

fn look_up_in(table: Option<&Table<'_>>, name: Token<'_>, noun: &str) -> Result<i64, Diagnostic> {
    table.map_or_else(|| Err(unknown(name, noun, [])), |table| table.look_up(name, noun))
}

pub(super) fn unknown<'a>(
    name: Token<'_>,
    noun: &str,
    known: impl IntoIterator<Item = &'a str>,
) -> Diagnostic {
    let known: Vec<_> = known.into_iter().collect();
    let help =
        did_you_mean(name.text, known.iter().copied()).unwrap_or_else(|| match known.len() {
            0 => "there is none with a name".into(),
            1..=12 => format!("there are {}", crate::words::list(&known)),
            _ => format!(
                "there are {}, and more",
                known[..8].iter().map(|name| quote(name)).collect::<Vec<_>>().join(", ")
            ),
        });
    Diagnostic::error(name.span(), format!("there is no {noun} {}", quote(name.text)))
        .with_help(help)
}

pub(super) fn integer(token: Token<'_>, width: Width, what: &str) -> Result<i64, Diagnostic> {
    let number = value::number(token.text).ok_or_else(|| {
        Diagnostic::error(
            token.span(),
            format!("`{what}` takes a number, not {}", quote(token.text)),
        )
        .with_help(value::expected(width))
    })?;
    value::fit(number, width, what, token.text, token.span())
}

pub(super) fn word(
    vocabulary: &Vocabulary,
    token: Token<'_>,
    noun: &str,
) -> Result<i64, Diagnostic> {
    vocabulary
        .value(token.text)
        .ok_or_else(|| unknown(token, noun, vocabulary.words.iter().map(|word| word.name)))
}

/// What a value is for: an instruction's operand, or a field of a property.
#[derive(Clone, Copy)]
pub(super) struct Meaning {
    pub(super) name: &'static str,
    pub(super) width: Width,
    pub(super) role: Role,
}

impl From<&Operand> for Meaning {
    fn from(&Operand { name, width, role, .. }: &Operand) -> Self {
        Self { name, width, role }
    }
}

pub(super) struct Scope<'a> {
    names: &'a Names,
    pub(super) actor_names: Vec<&'a str>,
    actors: Table<'a>,
    points: Table<'a>,
    vars: Table<'a>,
    /// The scene variables whose numbers the compiler chose.
    chosen_vars: BTreeSet<i64>,
    pub(super) zones: HashMap<ZoneKind, Table<'a>>,
    /// Each actor's label names.
    labels: Vec<Table<'a>>,
}

impl<'a> Scope<'a> {
    pub(super) fn declare(sections: &Sections<'a>, names: &'a Names, errors: &mut Errors) -> Self {
        let (mut actors, mut points, mut actor_names) =
            (Table::default(), Table::default(), vec!["hero"]);
        actors.offer("hero".into(), 0);
        for (number, block) in (0..).zip(&sections.actors).skip(1) {
            let mut values = block.values();
            let name = values.take(Kind::Word);
            name.into_iter().for_each(|name| actors.declare(name, number, errors));
            actor_names.push(name.map_or("this actor", |name| name.text));
            errors.keep(values.finish());
        }
        for (number, line) in (0..).zip(&sections.points) {
            line.values()
                .take(Kind::Word)
                .into_iter()
                .for_each(|name| points.declare(name, number, errors));
        }
        let (vars, chosen_vars) = numbered(sections.vars.iter().copied(), errors);
        let labels = sections.actors.iter().map(|actor| {
            let tracks = actor.children().iter().filter(|child| child.head.is("track")).take(1);
            numbered(tracks.flat_map(Statement::children).filter(|line| is_label(line)), errors).0
        });
        Self {
            names,
            actor_names,
            actors,
            points,
            vars,
            chosen_vars,
            zones: HashMap::default(),
            labels: labels.collect(),
        }
    }

    pub(super) fn locals(&self) -> Locals {
        let zones = self.zones.iter().map(|(&kind, table)| (Local::Zone(kind), table));
        let labels = self.labels.iter().enumerate().map(|(actor, it)| (Local::Label(actor), it));
        let tables = [(Local::Actor, &self.actors), (Local::Var, &self.vars)];
        let mut rows = Vec::new();
        for (of, table) in tables.into_iter().chain(zones).chain(labels) {
            rows.extend(table.0.iter().map(|(name, &number)| (of, number, name.to_string())));
        }
        rows.sort_by(|a, b| (a.1, &a.2).cmp(&(b.1, &b.2)));
        Locals(rows)
    }

    /// The value of `token` in one `meaning`. A label's name is one of `subject`'s.
    pub(super) fn value(
        &self,
        token: Token<'_>,
        meaning: &Meaning,
        subject: usize,
    ) -> Result<i64, Diagnostic> {
        let &Meaning { name, width, role } = meaning;
        let named = if token.kind == Kind::Word { self.named(token, role, subject)? } else { None };
        let Some(number) = named else {
            let number = integer(token, width, name)?;
            if role == Role::SceneVar && self.chosen_vars.contains(&number) {
                let message =
                    format!("scene variable {number} was given to a `var` that has no number");
                return Err(Diagnostic::error(token.span(), message)
                    .with_help(format!("declare this one too: `var NAME {number}`")));
            }
            return Ok(number);
        };
        // A condition on a body or a zone is a signed byte, and "none" is its 255.
        let number =
            if (width, number, role) == (Width::I8, NONE, Role::Body) { -1 } else { number };
        value::fit(number, width, name, token.text, token.span())
    }

    /// What a name means in `role`, or `None` if that role has no names.
    fn named(
        &self,
        token: Token<'_>,
        role: Role,
        subject: usize,
    ) -> Result<Option<i64>, Diagnostic> {
        let number = match role {
            Role::Actor => self.actors.look_up(token, "actor"),
            Role::Point => self.points.look_up(token, "point"),
            Role::SceneVar => self.vars.look_up(token, "scene variable"),
            Role::Label => look_up_in(self.labels.get(subject), token, "label"),
            Role::Zone(kind) => {
                look_up_in(self.zones.get(&kind), token, &format!("{} zone", kind.name()))
            }
            Role::Item => self.asset(token, Namespace::GameVar),
            Role::Sprite => match self.names.number(Namespace::ActorSprite, token.text) {
                Some(number @ 100..) => Ok(number),
                _ => self.asset(token, Namespace::Sprite),
            },
            Role::Picture => self.asset(token, Namespace::Picture),
            Role::Text => self.asset(token, Namespace::Text),
            Role::Asset(namespace) => self.asset(token, namespace),
            Role::Body | Role::Music if token.is("none") => Ok(NONE),
            Role::Body => word(GenericBody::VOCABULARY, token, "body"),
            Role::Animation => word(GenericAnimation::VOCABULARY, token, "animation"),
            Role::MoveType => word(MoveType::VOCABULARY, token, "move type"),
            Role::HeroMode => word(HeroMode::VOCABULARY, token, "hero mode"),
            Role::Flag => {
                const WORDS: [&str; 6] = ["off", "on", "no", "yes", "false", "true"];
                let position = WORDS.iter().position(|word| token.is(word));
                position
                    .map(|position| position as i64 % 2)
                    .ok_or_else(|| unknown(token, "setting", WORDS.into_iter().take(2)))
            }
            _ => return Ok(None),
        };
        number.map(Some)
    }

    fn asset(&self, token: Token<'_>, namespace: Namespace) -> Result<i64, Diagnostic> {
        let of_engine = || {
            EngineVariable::VOCABULARY.value(token.text).filter(|_| namespace == Namespace::GameVar)
        };
        self.names.number(namespace, token.text).or_else(of_engine).ok_or_else(|| {
            let known = self.names.iter(namespace).map(|(_, name)| name);
            let help = did_you_mean(token.text, known).unwrap_or_else(|| {
                format!("write its number, or name it under [{namespace}] in names.toml")
            });
            Diagnostic::error(
                token.span(),
                format!("no {namespace} is named {}", quote(token.text)),
            )
            .with_help(help)
        })
    }
}

pub(super) fn is_label(line: &Statement<'_>) -> bool {
    line.head.is("label") || line.head.is("tm_label")
}

/// The name and the number of a `var` or a `label`, in either order. One of them may be left out.
pub(super) fn name_and_number<'a>(
    line: &Statement<'a>,
) -> Result<(Option<Token<'a>>, Option<i64>), Diagnostic> {
    let mut values = line.values();
    let name = values.take(Kind::Word);
    values.take(Kind::Comma);
    let number =
        values.take(Kind::Number).map(|token| integer(token, Width::U8, "number")).transpose()?;
    let name = name.or_else(|| values.take(Kind::Word));
    if name.is_none() && number.is_none() {
        return Err(values.expected("a name or a number"));
    }
    values.finish().and(line.refuse_block()).map(|()| (name, number))
}

/// The names of `lines`, and the numbers that were chosen for those that give none: the lowest free.
fn numbered<'a>(
    lines: impl Iterator<Item = &'a Statement<'a>>,
    errors: &mut Errors,
) -> (Table<'a>, BTreeSet<i64>) {
    let lines: Vec<_> = lines.filter_map(|line| errors.keep(name_and_number(line))).collect();
    let given: BTreeSet<_> = lines.iter().filter_map(|&(_, number)| number).collect();
    let mut free = (0..).filter(|number| !given.contains(number));
    let (mut table, mut chosen) = (Table::default(), BTreeSet::new());
    for (name, number) in lines {
        let number = number.or_else(|| free.next().inspect(|&number| _ = chosen.insert(number)));
        if let Some((name, number)) = name.zip(number) {
            table.declare(name, number, errors);
        }
    }
    (table, chosen)
}
