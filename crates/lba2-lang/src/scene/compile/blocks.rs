//! Behaviours, `if` and `switch`, laid out as the original compiler did.

use lba2_formats::script::{Language, Opcode, life, track};

use super::emitter::{Compared, Emitter, Hole};
use super::scope::Meaning;
use crate::Diagnostic;
use crate::scene::lexer::Kind;
use crate::scene::print::is_if;
use crate::scene::tree::{Statement, Values};

type Lines<'a> = std::iter::Peekable<std::slice::Iter<'a, Statement<'a>>>;

impl<'a> Emitter<'a, '_> {
    /// Compiles each line. One that has an error does not hide the errors in its block.
    pub(super) fn block(&mut self, lines: &'a [Statement<'a>]) {
        let mut lines = lines.iter().peekable();
        while let Some(line) = lines.next() {
            if self.errors.is_full() {
                return;
            }
            if let Err(error) = self.statement(line, &mut lines) {
                self.errors.push(error);
                self.block(line.children());
                while let Some(branch) =
                    lines.next_if(|next| line.block.is_some() && is_branch(next))
                {
                    self.block(branch.children());
                }
            }
        }
    }

    fn statement(
        &mut self,
        line: &'a Statement<'a>,
        rest: &mut Lines<'a>,
    ) -> Result<(), Diagnostic> {
        let is_life = self.language == Language::Life;
        if line.head.kind == Kind::Anchor {
            self.mark(line.head);
            return line.values().finish().and(line.refuse_block());
        }
        if is_life
            && line.block.is_some()
            && ["behaviour", "behavior", "comportement"].iter().any(|w| line.head.is(w))
        {
            return self.behaviour(line);
        }
        if line.head.is("byte") {
            return self.byte(line);
        }
        let row = self.row(line)?;
        if !is_life {
            return if row.number == track::LABEL {
                self.label(line)
            } else {
                self.plain(row, line)
            };
        }
        match (row.number, &line.block) {
            (opcode, Some(_)) if is_if(opcode) => self.branches(opcode, line, rest),
            (opcode, None) if is_if(opcode) || matches!(opcode, life::AND_IF | life::OR_IF) => {
                let mut values = line.values();
                let hole = self.comparison(opcode, &mut values)?;
                self.lone_target(hole, values)
            }
            (life::ELSE, Some(_)) => {
                Err(Diagnostic::error(line.span(), "this `else` follows no `if`"))
            }
            (life::SWITCH, _) => self.switch(line),
            (life::CASE, Some(_)) => self.case(line),
            (life::CASE | life::OR_CASE, None) => {
                let mut values = line.values();
                let hole = self.case_value(row.number, line, &mut values)?;
                self.lone_target(hole, values)
            }
            (life::DEFAULT, Some(_)) => {
                line.values().finish()?;
                self.start(life::DEFAULT, line.span());
                self.case_body(line);
                Ok(())
            }
            (life::BREAK, None) if line.values().is_empty() => self.leave_switch(line),
            _ => self.plain(row, line),
        }
    }

    fn lone_target(&mut self, hole: Hole, mut values: Values<'a>) -> Result<(), Diagnostic> {
        values.expect(Kind::Arrow, "a block in `{ }`")?;
        self.target(hole, self.actor, Language::Life, &mut values)?;
        values.finish()
    }

    fn behaviour(&mut self, line: &'a Statement<'a>) -> Result<(), Diagnostic> {
        let mut values = line.values();
        self.mark(values.expect(Kind::Word, "the behaviour's name")?);
        values.finish()?;
        self.block(line.children());
        self.start(life::END_BEHAVIOUR, line.span());
        Ok(())
    }

    /// An `if` with the `else if` and `else` lines that follow it.
    fn branches(
        &mut self,
        opcode: u8,
        line: &'a Statement<'a>,
        rest: &mut Lines<'a>,
    ) -> Result<(), Diagnostic> {
        let mut on_false = self.branch(opcode, line.values(), line)?;
        let mut to_end = Vec::new();
        while let Some(next) = rest.next_if(|next| is_branch(next)) {
            self.start(life::ELSE, next.head.span());
            to_end.push(self.hole());
            self.land(on_false.drain(..));
            let mut values = next.values();
            let word = values
                .take(Kind::Word)
                .and_then(|word| super::keywords::of(Language::Life).get(word.text));
            let result = match word.filter(|row| is_if(row.number)) {
                Some(&Opcode { number, .. }) => {
                    self.branch(number, values, next).map(|holes| on_false = holes)
                }
                None => next.values().finish().map(|()| self.block(next.children())),
            };
            if self.errors.keep(result).is_none() {
                self.block(next.children());
            }
            if word.is_none() {
                break;
            }
        }
        self.land(on_false.into_iter().chain(to_end));
        Ok(())
    }

    /// A test and its block. Gives the jumps that are taken when the test fails.
    fn branch(
        &mut self,
        opcode: u8,
        mut values: Values<'a>,
        line: &'a Statement<'a>,
    ) -> Result<Vec<Hole>, Diagnostic> {
        let exits = self.test(opcode, &mut values)?;
        values.finish()?;
        self.land(exits.on_true);
        self.block(line.children());
        Ok(exits.on_false)
    }

    fn switch(&mut self, line: &'a Statement<'a>) -> Result<(), Diagnostic> {
        let mut values = line.values();
        self.start(life::SWITCH, line.span());
        let compared = values
            .expect(Kind::Word, "a condition")
            .and_then(|word| self.condition(word, &mut values));
        self.last_switch =
            self.errors.keep(compared.and_then(|compared| values.finish().map(|()| compared)));
        if let Some(lines) = &line.block {
            self.switches.push((self.last_switch, Vec::new()));
            self.block(lines);
            let breaks = self.switches.pop().map(|(_, breaks)| breaks);
            self.land(breaks.into_iter().flatten());
            self.start(life::END_SWITCH, line.span());
        }
        Ok(())
    }

    fn case(&mut self, line: &'a Statement<'a>) -> Result<(), Diagnostic> {
        if self.switches.last().is_some_and(|(compared, _)| compared.is_none()) {
            // The switch has an error, so the values cannot be judged.
            self.case_body(line);
            return Ok(());
        }
        let (mut values, mut to_body) = (line.values(), Vec::new());
        let to_next = loop {
            let at = self.script.bytes.len();
            let hole = self.case_value(life::CASE, line, &mut values)?;
            if values.take(Kind::Comma).is_none() {
                break hole;
            }
            self.script.bytes[at] = life::OR_CASE;
            to_body.push(hole);
        };
        values.finish()?;
        self.land(to_body);
        self.case_body(line);
        self.land([to_next]);
        Ok(())
    }

    fn case_value(
        &mut self,
        opcode: u8,
        line: &Statement<'a>,
        values: &mut Values<'a>,
    ) -> Result<Hole, Diagnostic> {
        let around = self.switches.last().and_then(|&(compared, _)| compared).or(self.last_switch);
        let around =
            around.ok_or_else(|| Diagnostic::error(line.span(), "this case is in no `switch`"))?;
        let width = self.last_switch.unwrap_or(around).meaning.width;
        self.start(opcode, line.span());
        let hole = self.hole();
        let sign = values.take(Kind::Comparison);
        self.compare(
            sign,
            Compared { meaning: Meaning { width, ..around.meaning }, ..around },
            values,
        )
        .map(|()| hole)
    }

    fn case_body(&mut self, line: &'a Statement<'a>) {
        let is_break =
            |last: &Statement<'_>| self.row(last).is_ok_and(|row| row.number == life::BREAK);
        match line.children().split_last() {
            Some((last, lines)) if last.head.is("fall_through") => self.block(lines),
            Some((last, _)) if is_break(last) => self.block(line.children()),
            _ => {
                self.block(line.children());
                let result = self.leave_switch(line);
                self.errors.keep(result);
            }
        }
    }

    fn leave_switch(&mut self, line: &Statement<'a>) -> Result<(), Diagnostic> {
        self.start(life::BREAK, line.span());
        let hole = self.hole();
        let (_, breaks) = self.switches.last_mut().ok_or_else(|| {
            Diagnostic::error(line.span(), "there is no `switch` block to leave")
                .with_help("put this in `switch CONDITION { }`")
        })?;
        breaks.push(hole);
        Ok(())
    }
}

fn is_branch(line: &Statement<'_>) -> bool {
    line.block.is_some() && (line.head.is("else") || line.head.is("lm_else"))
}
