//! The sections of a scene, their properties and what they declare.

use lba2_formats::field::Width;
use lba2_formats::script::{Language, Role};
use lba2_formats::vocabulary::ZoneKind;

use super::Surveyor;
use super::values::{next_value, rest};
use crate::scene::compile::scope::Meaning;
use crate::scene::lexer::{Kind, Token};
use crate::scene::properties::{self, Group};
use crate::scene::tree::Statement;
use crate::survey::{Entry, Heading, Keyword, Sort};

/// Declares lists of keywords, from rows of: usage, help.
macro_rules! keywords {
    ($($list:ident { $($usage:literal $help:literal;)* })*) => {
        $(const $list: &[Keyword] = &[$(Keyword { usage: $usage, help: $help }),*];)*
    };
}
pub(super) use keywords;

keywords! {
    SECTIONS {
        "actor NAME { }" "An actor. Its number is its position among the actors, from 1.";
        "zone KIND [NAME] { }" "A box in which something happens.";
        "point NAME X, Y, Z" "A place for Tracks to go to.";
        "var NAME [NUMBER]" "One of the 80 scene variables, which a change of scene clears.";
        "hero { }" "The hero, who is actor 0.";
        "settings { }" "The scene's island and light.";
        "sound { }" "The scene's music and ambient sounds.";
        "checksum VALUE, LAYOUT" "Keeps old saves working for as long as the layout is the same.";
    }
    IN_SOUND {
        "ambient { }" "A sound that plays now and then. A scene has up to four.";
    }
    IN_ACTOR {
        "life { }" "The script that decides. Its current behaviour runs on every tick.";
        "track { }" "The script that moves: a list of steps, which `set_track` starts.";
    }
}

impl<'a> Surveyor<'a> {
    pub(super) fn sections(&mut self, tree: &'a [Statement<'a>]) {
        let (mut actors, mut points) = (0, -1);
        for line in tree {
            self.one_of(line.head, SECTIONS.iter().map(Entry::Keyword));
            let heading = match self.entry.map(Entry::name) {
                Some("settings") => self.section(line, properties::SETTINGS, &[]),
                Some("sound") => self.section(line, properties::SOUND, IN_SOUND),
                Some("hero") => self.actor(line, 0),
                Some("actor") => {
                    actors += 1;
                    self.actor(line, actors)
                }
                Some("zone") => self.zone(line),
                Some("point") => {
                    points += 1;
                    let name = line.values().take(Kind::Word);
                    self.declare(line, name, Sort::Point, Some(points))
                }
                Some("var") => self.numbered(line, Sort::Var, Role::SceneVar, 0),
                _ => continue,
            };
            self.survey.headings.push(heading);
        }
    }

    fn section(
        &mut self,
        line: &Statement<'a>,
        group: Group,
        nested: &'static [Keyword],
    ) -> Heading {
        self.heading(line).with(self.properties(line, group, nested, 0))
    }

    fn actor(&mut self, line: &Statement<'a>, actor: usize) -> Heading {
        let (name, group) = match actor {
            0 => (Some(line.head), properties::HERO),
            _ => (line.values().take(Kind::Word), properties::ACTOR),
        };
        let heading = self.declare(line, name, Sort::Actor, Some(actor as i64));
        heading.with(self.properties(line, group, IN_ACTOR, actor))
    }

    fn zone(&mut self, line: &Statement<'a>) -> Heading {
        let mut values = line.values();
        let kind = next_value(&mut values).and_then(|kind| self.word(kind, ZoneKind::VOCABULARY));
        let name = values.take(Kind::Word);
        let heading = match kind.and_then(ZoneKind::from_number) {
            Some(kind) => {
                let key = if kind == ZoneKind::Exit { "id" } else { "number" };
                let written = line.children().iter().find(|line| line.head.is(key));
                let word = name.or_else(|| next_value(&mut written?.values()));
                let number = word.and_then(|word| self.number(word, Role::Zone(kind), 0));
                self.declare(line, name, Sort::Zone(kind), number)
            }
            None => self.heading(line),
        };
        heading.with(self.properties(line, properties::zone(kind.unwrap_or(-1)), &[], 0))
    }

    /// A `var` or a `label`, which has a name, a number or both.
    pub(super) fn numbered(
        &mut self,
        line: &Statement<'a>,
        sort: Sort,
        role: Role,
        actor: usize,
    ) -> Heading {
        let find = |kind| rest(line.values()).find(|token| token.kind == kind);
        let (name, number) = (find(Kind::Word), find(Kind::Number));
        let number = number.or(name).and_then(|word| self.number(word, role, actor));
        self.declare(line, name, sort, number)
    }

    /// Declares a thing at its name, or else at the word of its `line`, which was read last.
    pub(super) fn declare(
        &mut self,
        line: &Statement<'a>,
        name: Option<Token<'a>>,
        sort: Sort,
        number: Option<i64>,
    ) -> Heading {
        let place = name.unwrap_or(line.head);
        self.survey.mentions.pop_if(|head| head.span.end == place.span().end);
        let mention = self.mention(place);
        mention.name = name.map(|name| name.text.trim_start_matches('@').into());
        (mention.sort, mention.number, mention.declares) = (Some(sort), number, true);
        let heading = self.heading(line);
        let title = match (name, number) {
            (Some(name), _) => name.text.into(),
            (None, Some(number)) => format!("{sort} {number}"),
            (None, None) => sort.to_string(),
        };
        Heading { sort: Some(sort), title, title_span: place.span(), ..heading }
    }

    fn heading(&self, line: &Statement<'_>) -> Heading {
        let (word, title_span) = (self.entry.map_or("", Entry::name), line.head.span());
        let span = title_span.start..self.end_of(line);
        Heading { word, sort: None, title: word.into(), title_span, span, children: Vec::new() }
    }

    fn end_of(&self, line: &Statement<'_>) -> usize {
        let Some(block) = &line.block else { return line.span().end };
        let inner = block.last().map_or(line.span().end, |last| self.end_of(last));
        let later = &self.tokens[self.tokens.partition_point(|it| it.span().start < inner)..];
        later.iter().find(|it| it.kind == Kind::Close).map_or(inner, |it| it.span().end)
    }

    /// Reads a block of properties, and gives the headings of the `nested` blocks in it.
    fn properties(
        &mut self,
        block: &Statement<'a>,
        group: Group,
        nested: &'static [Keyword],
        actor: usize,
    ) -> Vec<Heading> {
        let all = group.properties().map(Entry::Property).chain(nested.iter().map(Entry::Keyword));
        let mut headings = Vec::new();
        for line in block.children() {
            self.one_of(line.head, all.clone());
            match self.entry {
                Some(Entry::Property(property)) => self.property(line, property, group),
                Some(_) if line.head.is("ambient") => {
                    headings.push(self.section(line, properties::AMBIENT, &[]));
                }
                Some(_) => {
                    let language =
                        if line.head.is("life") { Language::Life } else { Language::Track };
                    headings.push(self.heading(line).with(self.script(line, actor, language)));
                }
                None => {}
            }
        }
        headings
    }

    fn property(&mut self, line: &Statement<'a>, property: &properties::Property, group: Group) {
        let width = group.fields.get(property.first).map_or(Width::I32, |field| field.width);
        let mut values = line.values();
        while let Some(token) = next_value(&mut values) {
            let number = match property.sort {
                properties::Sort::Flags(vocabulary) => self.word(token, vocabulary),
                properties::Sort::Value(role) => {
                    self.value(token, &Meaning { name: property.name, width, role }, 0)
                }
            };
            if property.name == "island" {
                self.survey.island = number.unwrap_or(0) as u8;
            }
        }
    }
}

impl Heading {
    pub(super) fn with(self, children: Vec<Self>) -> Self {
        Self { children, ..self }
    }
}
