//! Finding the blocks of a Life script. An instruction that fits none stands alone, with its target.

use std::ops::Range;

use lba2_formats::script::{Language, Role, life};
use lba2_formats::vocabulary::Comparison;

use super::code::is_if;
use super::writer::Writer;

/// Past these, instructions stand alone, which keeps the text within what the parser takes.
const DEEPEST: usize = 60;
const LONGEST_CHAIN: usize = 60;

/// A test of one or more comparisons, each given by its place.
enum Test {
    One(usize),
    Both(Box<[Test; 2]>),
    Either(Box<[Test; 2]>),
}

/// An `if`: its test, its block, and its `else` block if it has one.
struct Branch {
    test: Test,
    opcode: u8,
    then: Range<usize>,
    otherwise: Option<Range<usize>>,
}

impl Branch {
    fn end(&self) -> usize {
        self.otherwise.as_ref().unwrap_or(&self.then).end
    }
}

impl Writer<'_> {
    pub(super) fn life(&mut self, end: usize) {
        let mut start = 0;
        for stop in (0..end).filter(|&place| self.code.opcode(place) == life::END_BEHAVIOUR) {
            self.line(&format!("behaviour {} {{\n", self.code.name(start).unwrap_or_default()));
            self.nested(start..stop, true);
            self.line("}\n");
            start = stop + 1;
        }
        self.block(start..end);
    }

    /// A block one level in. If it `has_closer`, the instruction after it is implied by its end.
    fn nested(&mut self, range: Range<usize>, has_closer: bool) {
        self.depth += 1;
        self.block(range.clone());
        if has_closer {
            self.mark(range.end);
        }
        self.depth -= 1;
    }

    /// Writes the statements of `range`, and says whether the last of them is a `break`.
    fn block(&mut self, range: Range<usize>) -> bool {
        let (mut place, mut broke) = (range.start, false);
        while place < range.end {
            self.mark(place);
            broke = self.code.opcode(place) == life::BREAK;
            place = self.structure(place..range.end).unwrap_or_else(|| {
                self.alone(place);
                place + 1
            });
        }
        broke
    }

    /// Writes the structure at the start of `range`, if there is one, and gives its end.
    fn structure(&mut self, range: Range<usize>) -> Option<usize> {
        match self.code.opcode(range.start) {
            _ if self.depth > DEEPEST => None,
            life::SWITCH => self.switch(range),
            life::CASE | life::OR_CASE => self.case(range),
            life::DEFAULT if self.switches.last().is_some_and(|&(_, end)| end == range.end) => {
                self.line("default {\n");
                self.case_body(range.start + 1..range.end);
                Some(range.end)
            }
            _ => self.find_branch(range).map(|branch| self.branches(branch)),
        }
    }

    fn find_branch(&self, range: Range<usize>) -> Option<Branch> {
        let code = self.code;
        let links = |place: &usize| matches!(code.opcode(*place), life::AND_IF | life::OR_IF);
        let last = range
            .clone()
            .take(LONGEST_CHAIN)
            .find(|place| !links(place))
            .filter(|&last| is_if(code.opcode(last)))?;
        let on_false = code.jumps[last].filter(|target| (last + 1..=range.end).contains(target))?;
        let chain = range.start..last + 1;
        let test =
            self.find_test(chain.clone(), chain.end, on_false).filter(|_| self.is_sealed(chain))?;
        let before = on_false - 1;
        let has_else = before > last
            && code.opcode(before) == life::ELSE
            && !self.is_claimed(last + 1..on_false);
        let end = code.jumps[before].filter(|end| has_else && (on_false..=range.end).contains(end));
        let then = last + 1..if end.is_some() { before } else { on_false };
        Some(Branch {
            test,
            opcode: code.opcode(last),
            then,
            otherwise: end.map(|end| on_false..end),
        })
    }

    /// The test that the comparisons of `chain` make, if they go to these two places as one would.
    fn find_test(&self, chain: Range<usize>, on_true: usize, on_false: usize) -> Option<Test> {
        let is_or = |place| self.code.opcode(place) == life::OR_IF;
        if chain.len() == 1 {
            let target = if is_or(chain.start) { on_true } else { on_false };
            return (self.code.jumps[chain.start] == Some(target))
                .then_some(Test::One(chain.start));
        }
        // The first part ends at the first place that none of its jumps passes into the rest.
        let passes = |split: usize| {
            (chain.start..split)
                .any(|p| self.code.jumps[p].is_some_and(|t| split < t && t < chain.end))
        };
        let outward = |split: usize| {
            let exit = if is_or(split - 1) { on_true } else { on_false };
            (chain.start..split)
                .all(|p| self.code.jumps[p].is_some_and(|t| t <= split || t == exit))
        };
        let split = (chain.start + 1..chain.end).find(|&split| !passes(split) && outward(split))?;
        let rest = self.find_test(split..chain.end, on_true, on_false)?;
        Some(if is_or(split - 1) {
            Test::Either([self.find_test(chain.start..split, on_true, split)?, rest].into())
        } else {
            Test::Both([self.find_test(chain.start..split, split, on_false)?, rest].into())
        })
    }

    /// Whether nothing from outside leads into the middle of `range`, where no anchor could go.
    fn is_sealed(&self, range: Range<usize>) -> bool {
        let middle = range.start + 1..range.end;
        let own = self.code.jumps[range]
            .iter()
            .flatten()
            .filter(|target| middle.contains(target))
            .count();
        self.code.incoming[middle].iter().sum::<usize>() == own
    }

    /// Whether the last instruction of `range` is inside a block that starts within `range`.
    fn is_claimed(&self, range: Range<usize>) -> bool {
        let opens_block = |opcode| is_if(opcode) || matches!(opcode, life::ELSE | life::CASE);
        (range.start..range.end - 1)
            .any(|p| self.code.jumps[p] == Some(range.end) && opens_block(self.code.opcode(p)))
    }

    fn branches(&mut self, mut branch: Branch) -> usize {
        let end = branch.end();
        self.line("");
        loop {
            self.out.push_str(Language::Life.opcodes()[usize::from(branch.opcode)].name);
            self.out.push(' ');
            self.test(&branch.test, None);
            self.printer.end_line(&mut self.out, " {");
            self.nested(branch.then.clone(), branch.otherwise.is_some());
            let Some(otherwise) = branch.otherwise.clone() else { break };
            self.line("} else ");
            // `else if` leaves no room for an anchor, so only this branch's test may lead there.
            let own = branch.test.count(&|place| self.code.jumps[place] == Some(otherwise.start));
            let inner = (!otherwise.is_empty() && self.code.incoming[otherwise.start] == own)
                .then(|| self.find_branch(otherwise.clone()));
            match inner.flatten().filter(|inner| inner.end() == end) {
                Some(inner) => branch = inner,
                None => {
                    self.out.push_str("{\n");
                    self.nested(otherwise, false);
                    break;
                }
            }
        }
        self.line("}\n");
        end
    }

    /// Writes a test. It goes in brackets if it is `within` one that has the other joining word.
    fn test(&mut self, test: &Test, within: Option<&str>) {
        let (word, parts) = match test {
            Test::One(place) => return self.comparison(*place),
            Test::Both(parts) => (" and ", parts),
            Test::Either(parts) => (" or ", parts),
        };
        let (open, close) =
            if within.is_some_and(|outer| outer != word) { ("(", ")") } else { ("", "") };
        self.out.push_str(open);
        self.test(&parts[0], Some(word));
        self.out.push_str(word);
        self.test(&parts[1], Some(word));
        self.out.push_str(close);
    }

    fn comparison(&mut self, place: usize) {
        self.condition(place);
        if let [.., sign, value, _] = self.code.instructions[place].arguments() {
            self.out.extend([
                " ",
                Comparison::VOCABULARY.name(sign.value).unwrap_or_default(),
                " ",
            ]);
            self.printer.value(&mut self.out, value.operand.role, value.value);
        }
    }

    fn condition(&mut self, place: usize) {
        let instruction = &self.code.instructions[place];
        let Some(condition) = instruction.condition() else { return };
        self.out.push_str(condition.name);
        if !condition.operands.is_empty() {
            self.out.push('(');
            self.argument(instruction, &instruction.arguments()[1]);
            self.out.push(')');
        }
    }

    fn switch(&mut self, range: Range<usize>) -> Option<usize> {
        let code = self.code;
        // Stepping over the cases first keeps a switch within one of them from being miscounted.
        let mut place = range.start + 1;
        while place < range.end && matches!(code.opcode(place), life::CASE | life::OR_CASE) {
            let next =
                code.jumps[place].filter(|&next| next > place && code.opcode(place) == life::CASE);
            place = next.unwrap_or(place + 1);
        }
        let mut open = 1;
        let end = (place..range.end).find(|&place| {
            open += i32::from(code.opcode(place) == life::SWITCH)
                - i32::from(code.opcode(place) == life::END_SWITCH);
            open == 0
        })?;
        self.switches.push((code.instructions[range.start].condition()?.result?.role, end));
        self.line("switch ");
        self.condition(range.start);
        self.printer.end_line(&mut self.out, " {");
        self.nested(range.start + 1..end, true);
        self.line("}\n");
        self.switches.pop();
        Some(end + 1)
    }

    fn case(&mut self, range: Range<usize>) -> Option<usize> {
        let code = self.code;
        let last = range
            .clone()
            .take(256)
            .find(|&place| code.opcode(place) != life::OR_CASE)
            .filter(|&p| code.opcode(p) == life::CASE)?;
        let end = code.jumps[last].filter(|end| (last + 1..=range.end).contains(end))?;
        let values = range.start..last + 1;
        if !self.is_sealed(values.clone())
            || code.jumps[range.start..last].iter().any(|&to| to != Some(last + 1))
        {
            return None;
        }
        self.line("case");
        for place in values {
            self.out.push_str(if place == range.start { " " } else { ", " });
            self.case_value(place);
        }
        self.printer.end_line(&mut self.out, " {");
        self.case_body(last + 1..end);
        Some(end)
    }

    fn case_value(&mut self, place: usize) {
        let [_, sign, value] = self.code.instructions[place].arguments() else { return };
        if let Some(sign) =
            Comparison::from_number(sign.value).filter(|&sign| sign != Comparison::Equal)
        {
            self.out.extend([sign.name(), " "]);
        }
        let role = self.switches.last().map_or(value.operand.role, |&(role, _)| role);
        self.printer.value(&mut self.out, role, value.value);
    }

    fn case_body(&mut self, range: Range<usize>) {
        self.depth += 1;
        let last = range.end - 1;
        if !range.is_empty() && self.leaves_switch(last) && !self.is_claimed(range.clone()) {
            let after_break = self.block(range.start..last);
            self.mark(last);
            if after_break {
                self.line("break\n");
            }
        } else if !self.block(range) {
            self.line("fall_through\n");
        }
        self.depth -= 1;
        self.line("}\n");
    }

    /// Whether the instruction at `place` is a `break` to the end of the switch around it.
    fn leaves_switch(&self, place: usize) -> bool {
        self.code.opcode(place) == life::BREAK
            && self.switches.last().is_some_and(|&(_, end)| self.code.jumps[place] == Some(end))
    }

    fn alone(&mut self, place: usize) {
        let instruction = &self.code.instructions[place];
        let jump =
            instruction.arguments().iter().find(|argument| argument.operand.role == Role::Jump);
        let opcode = instruction.opcode;
        if opcode != life::SWITCH && (jump.is_none() || opcode == life::GOTO) {
            return self.plain(place);
        }
        self.line(Language::Life.opcodes()[usize::from(opcode)].name);
        if !matches!(opcode, life::ELSE | life::BREAK) {
            self.out.push(' ');
            match opcode {
                life::SWITCH => self.condition(place),
                life::CASE | life::OR_CASE => self.case_value(place),
                _ => self.comparison(place),
            }
        }
        if let Some(jump) = jump.filter(|_| !self.leaves_switch(place)) {
            self.out.push_str(" -> ");
            self.argument(instruction, jump);
        }
        self.printer.end_line(&mut self.out, "");
    }
}

impl Test {
    fn count(&self, counts: &dyn Fn(usize) -> bool) -> usize {
        match self {
            Self::One(place) => counts(*place).into(),
            Self::Both(parts) | Self::Either(parts) => {
                parts.iter().map(|part| part.count(counts)).sum()
            }
        }
    }
}
