//! Tests: `distance(hero) < 1500 and (zone == yard or hit_by == hero)`.

use lba2_formats::script::{Role, life};
use lba2_formats::vocabulary::Comparison;

use super::emitter::{Compared, Emitter, Hole};
use super::keywords::CONDITIONS;
use crate::Diagnostic;
use crate::scene::lexer::{Kind, Token};
use crate::scene::tree::{MAX_DEPTH, Values};

/// The jumps out of a test, and its last comparison, whose opcode is for what follows to choose.
pub(super) struct Exits {
    pub(super) on_true: Vec<Hole>,
    pub(super) on_false: Vec<Hole>,
    last: (usize, Hole),
}

impl<'a> Emitter<'a, '_> {
    /// Compiles a test. It falls through when true, and its last comparison has `opcode`.
    pub(super) fn test(
        &mut self,
        opcode: u8,
        values: &mut Values<'a>,
    ) -> Result<Exits, Diagnostic> {
        let mut exits = self.alternatives(values, 0)?;
        self.script.bytes[exits.last.0] = opcode;
        exits.on_false.push(exits.last.1);
        Ok(exits)
    }

    fn alternatives(&mut self, values: &mut Values<'a>, depth: usize) -> Result<Exits, Diagnostic> {
        let mut exits = self.requirements(values, depth)?;
        while values.take_if(|token| token.is("or")).is_some() {
            self.script.bytes[exits.last.0] = life::OR_IF;
            exits.on_true.push(exits.last.1);
            self.land(exits.on_false);
            let next = self.requirements(values, depth)?;
            exits.on_true.extend(next.on_true);
            exits = Exits { on_true: exits.on_true, ..next };
        }
        Ok(exits)
    }

    fn requirements(&mut self, values: &mut Values<'a>, depth: usize) -> Result<Exits, Diagnostic> {
        let mut exits = self.term(values, depth)?;
        while values.take_if(|token| token.is("and")).is_some() {
            self.script.bytes[exits.last.0] = life::AND_IF;
            exits.on_false.push(exits.last.1);
            self.land(exits.on_true);
            let next = self.term(values, depth)?;
            exits.on_false.extend(next.on_false);
            exits = Exits { on_false: exits.on_false, ..next };
        }
        Ok(exits)
    }

    fn term(&mut self, values: &mut Values<'a>, depth: usize) -> Result<Exits, Diagnostic> {
        let Some(bracket) = values.take(Kind::OpenRound) else {
            let last = (self.script.bytes.len(), self.comparison(life::IF, values)?);
            return Ok(Exits { on_true: Vec::new(), on_false: Vec::new(), last });
        };
        if depth >= MAX_DEPTH {
            return Err(Diagnostic::error(
                bracket.span(),
                "brackets are nested more than 100 deep",
            ));
        }
        let exits = self.alternatives(values, depth + 1)?;
        values.expect(Kind::CloseRound, "`)`").map(|_| exits)
    }

    /// One testing instruction, up to its target.
    pub(super) fn comparison(
        &mut self,
        opcode: u8,
        values: &mut Values<'a>,
    ) -> Result<Hole, Diagnostic> {
        let word = values.expect(Kind::Word, "a condition")?;
        self.start(opcode, word.span());
        let compared = self.condition(word, values)?;
        let sign = values.expect(Kind::Comparison, "a comparison such as `== 1`")?;
        self.compare(Some(sign), compared, values)?;
        if let Some(span) = self.script.spans.last_mut() {
            span.end = values.last().span().end;
        }
        Ok(self.hole())
    }

    /// A condition and its operand, with or without brackets.
    pub(super) fn condition(
        &mut self,
        word: Token<'a>,
        values: &mut Values<'a>,
    ) -> Result<Compared, Diagnostic> {
        let row = CONDITIONS.look_up(word)?;
        self.script.bytes.push(row.number);
        let bracket = values.take(Kind::OpenRound);
        let mut subject = self.actor;
        for operand in row.operands {
            let usage = || format!("write `{}({})`", row.name, operand.name.to_uppercase());
            let value = self
                .operand(operand, 0, values)
                .map_err(|e| if e.help.is_some() { e } else { e.with_help(usage()) })?;
            if operand.role == Role::Actor {
                subject = value as usize;
            }
        }
        if bracket.is_some() {
            values.expect(Kind::CloseRound, "`)`")?;
        }
        let result = row.result.as_ref().ok_or_else(|| values.expected("a condition"))?;
        Ok(Compared { meaning: super::scope::Meaning { name: row.name, ..result.into() }, subject })
    }

    /// A comparison, which is `==` with no `sign`, and the value after it.
    pub(super) fn compare(
        &mut self,
        sign: Option<Token<'_>>,
        compared: Compared,
        values: &mut Values<'a>,
    ) -> Result<(), Diagnostic> {
        let Compared { meaning, subject } = compared;
        let comparison = sign.and_then(|sign| Comparison::VOCABULARY.value(sign.text)).unwrap_or(0);
        let value = self.scope.value(values.value(meaning.name)?, &meaning, subject)?;
        self.script.bytes.push(comparison as u8);
        meaning.width.write(value, &mut self.script.bytes);
        Ok(())
    }
}
