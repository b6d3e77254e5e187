//! The statements of Life and Track.

use lba2_formats::field::Width;
use lba2_formats::script::{Language, Opcode, Operand, Role, conditions, life, track};

use super::Surveyor;
use super::sections::keywords;
use super::values::{constants, next_value};
use crate::scene::compile::emitter::Compared;
use crate::scene::compile::keywords::{self as opcodes, CONDITIONS};
use crate::scene::compile::scope::Meaning;
use crate::scene::lexer::{Kind, Token};
use crate::scene::print::is_if;
use crate::scene::tree::{Statement, Values};
use crate::survey::{Entry, Heading, Keyword, Slot, Sort};
use crate::value;

keywords! {
    IN_LIFE {
        "behaviour NAME { }" "What the actor does on every tick, until `set_behaviour` chooses another.";
        "fall_through" "Ends a case by going on to the next case's test.";
    }
}

/// Stands for an actor whose name is unknown, and who has no labels.
const NOBODY: usize = usize::MAX;

/// The script being read.
#[derive(Clone, Copy)]
struct Place {
    actor: usize,
    language: Language,
    /// What its cases are compared with.
    switched: Option<Compared>,
}

impl<'a> Surveyor<'a> {
    /// Reads a script, and gives the headings of its behaviours and labels.
    pub(super) fn script(
        &mut self,
        block: &Statement<'a>,
        actor: usize,
        language: Language,
    ) -> Vec<Heading> {
        self.block(block, &mut Place { actor, language, switched: None })
    }

    fn block(&mut self, block: &Statement<'a>, place: &mut Place) -> Vec<Heading> {
        let mut headings = Vec::new();
        for line in block.children() {
            let outer = place.switched;
            let heading = self.statement(line, place);
            let within = self.block(line, place);
            if line.block.is_some() {
                place.switched = outer.or(place.switched);
            }
            match heading {
                Some(heading) => headings.push(heading.with(within)),
                None => headings.extend(within),
            }
        }
        headings
    }

    fn statement(&mut self, line: &Statement<'a>, place: &mut Place) -> Option<Heading> {
        let Place { actor, language, .. } = *place;
        let (head, is_life) = (line.head, language == Language::Life);
        if head.kind == Kind::Anchor {
            self.entry = None;
            self.declare(line, Some(head), Sort::Anchor(actor, language), None);
            return None;
        }
        let own = IN_LIFE.iter().filter(|_| is_life).map(Entry::Keyword);
        let assigned = language.opcodes().iter().filter(|row| !row.engine_name.is_empty());
        let all = own.clone().chain(assigned.map(Entry::Opcode));
        let row = opcodes::of(language).get(head.text);
        let spellings = ["behaviour", "behavior", "comportement"];
        if is_life && line.block.is_some() && spellings.iter().any(|word| head.is(word)) {
            self.head(head, own.clone().next(), all);
            let name = line.values().take(Kind::Word);
            return Some(self.declare(line, name, Sort::Behaviour(actor), None));
        }
        let entry = own.clone().find(|it| head.is(it.name())).or(row.map(Entry::Opcode));
        self.head(head, entry, all);
        let (row, mut values) = (row?, line.values());
        match (is_life, row.number) {
            (false, track::LABEL) => {
                return Some(self.numbered(line, Sort::Label(actor), Role::Label, actor));
            }
            (true, opcode) if is_if(opcode) || matches!(opcode, life::AND_IF | life::OR_IF) => {
                self.test(values, *place);
            }
            (true, life::ELSE) if let Some(word) = self.else_if(line, &mut values) => {
                self.offer(word, || [Entry::Opcode(&life::ALL[usize::from(life::IF)])]);
                self.test(values, *place);
            }
            (true, life::SWITCH) => {
                let word = values.take(Kind::Word);
                place.switched = word.and_then(|word| self.condition(word, &mut values, *place));
            }
            (true, life::CASE | life::OR_CASE) => self.case(values, *place),
            _ => _ = self.operands(row, &mut values, *place),
        }
        None
    }

    fn else_if(&mut self, line: &Statement<'a>, values: &mut Values<'a>) -> Option<Token<'a>> {
        let row = |word: &Token<'_>| opcodes::of(Language::Life).get(word.text);
        let is_typed = self.cursor.is_some_and(|cursor| line.span().contains(&cursor));
        let word = values.take_if(|word| {
            word.kind == Kind::Word && (is_typed || row(word).is_some_and(|it| is_if(it.number)))
        })?;
        self.head(word, row(&word).map(Entry::Opcode), std::iter::empty());
        Some(word)
    }

    /// Reads the comparisons of a test. Brackets and faults between them are passed over.
    fn test(&mut self, mut values: Values<'a>, place: Place) {
        let mut follows_comparison = false;
        while let Some(token) = values.take_if(|_| true) {
            match token.kind {
                Kind::Arrow => self.target(&mut values, place.actor, Language::Life),
                Kind::Word if token.joins_lines() => follows_comparison = false,
                Kind::Word if follows_comparison && CONDITIONS.get(token.text).is_none() => {
                    self.head(token, None, std::iter::empty());
                    self.offer(token, || constants(&["and", "or"]));
                }
                Kind::Word => {
                    let compared = self.condition(token, &mut values, place);
                    let sign = values.take(Kind::Comparison);
                    if let Some(word) = sign.and_then(|_| next_value(&mut values)) {
                        self.compared(word, compared);
                    }
                    follows_comparison = true;
                }
                _ => {}
            }
        }
    }

    fn compared(&mut self, token: Token<'a>, with: Option<Compared>) {
        if let Some(Compared { meaning, subject }) = with {
            self.value(token, &meaning, subject);
        }
    }

    fn condition(
        &mut self,
        word: Token<'a>,
        values: &mut Values<'a>,
        place: Place,
    ) -> Option<Compared> {
        let row = CONDITIONS.get(word.text);
        self.head(word, row.map(Entry::Opcode), conditions::ALL.iter().map(Entry::Opcode));
        let (row, bracket) = (row?, values.take(Kind::OpenRound));
        let subject = self.operands(row, values, place);
        bracket.and_then(|_| values.take(Kind::CloseRound));
        Some(Compared { meaning: row.result.as_ref()?.into(), subject })
    }

    fn case(&mut self, mut values: Values<'a>, place: Place) {
        while let Some(token) = values.take_if(|_| true) {
            match token.kind {
                Kind::Arrow => self.target(&mut values, place.actor, Language::Life),
                Kind::Word | Kind::Number => self.compared(token, place.switched),
                _ => {}
            }
        }
    }

    /// Reads the operands of `row`, and gives the actor that it is about.
    fn operands(&mut self, row: &Opcode, values: &mut Values<'a>, place: Place) -> usize {
        let (mut subject, mut previous) = (place.actor, None);
        for operand in row.operands {
            let operand = match operand.role {
                Role::MoveArgument => previous.and_then(Operand::of_move),
                _ => Some(operand),
            };
            let Some(operand) = operand else { continue };
            match operand.role {
                Role::Scratch(_) | Role::Video => {}
                Role::Jump => self.target(values, place.actor, place.language),
                Role::OwnLife => self.target(values, place.actor, Language::Life),
                Role::OwnTrack => self.target(values, place.actor, Language::Track),
                Role::ActorLife => self.target(values, subject, Language::Life),
                Role::ActorTrack => self.target(values, subject, Language::Track),
                role => {
                    let (word, meaning) = (next_value(values), Meaning::from(operand));
                    previous = word.and_then(|word| self.value(word, &meaning, place.actor));
                    if role == Role::Actor {
                        subject = previous.map_or(NOBODY, |actor| actor as usize);
                    }
                }
            }
        }
        subject
    }

    /// Reads a behaviour, a label or an anchor in one of `actor`'s scripts.
    fn target(&mut self, values: &mut Values<'a>, actor: usize, language: Language) {
        values.take(Kind::Arrow);
        let Some(token) = next_value(values) else { return };
        let word = token.text.trim_start_matches('@');
        let is_number = value::number(word).is_some();
        let (sort, number) = match (token.kind, language) {
            _ if token.is("none") => (None, None),
            (Kind::Anchor, _) => ((!is_number).then_some(Sort::Anchor(actor, language)), None),
            (_, Language::Life) => (Some(Sort::Behaviour(actor)), None),
            _ => (Some(Sort::Label(actor)), self.number(token, Role::Label, actor)),
        };
        let mention = self.mention(token);
        mention.name = (sort.is_some() && !is_number).then(|| word.into());
        mention.slot = Some(Slot { name: "target", width: Width::I16, help: "" });
        (mention.sort, mention.number) = (sort, number);
    }
}
