//! The tests of a Life script, decoded once because every tick asks them again.

use std::num::NonZero;
use std::ops::Range;
use std::sync::Arc;

use lba2_formats::field::Width;
use lba2_formats::script::{conditions, life as op};
use lba2_formats::vocabulary::Comparison;

use super::is_no;
use crate::world::Outcome;
use crate::world::script::reader::{Reader, destination};

/// The most bytes that follow a test's opcode.
const LONGEST: usize = 7;

/// The test that starts at each offset of a script, as a jump may lead to any byte.
#[derive(Debug, Clone)]
pub(in crate::world) struct Tests(Arc<[Option<Test>]>);

impl Tests {
    pub(in crate::world) fn of(script: &[u8]) -> Self {
        Self((0..script.len()).map(|offset| Test::at(script, offset)).collect())
    }

    /// Catches up with a script that has been rewritten. Copies of a world share these until then.
    pub(in crate::world) fn refresh(&mut self, script: &[u8], changed: Range<usize>) {
        for offset in changed.start.saturating_sub(LONGEST)..changed.end {
            let test = Test::at(script, offset);
            if self.0[offset] != test {
                Arc::make_mut(&mut self.0)[offset] = test;
            }
        }
    }

    #[inline]
    pub(super) fn by_offset(&self) -> &[Option<Test>] {
        &self.0
    }
}

/// A test, decoded.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) struct Test {
    pub(super) question: Question,
    pub(super) criterion: Criterion,
    target: i16,
    /// In bytes, with the opcode.
    size: u8,
    /// Where it leads when it fails and when it holds, unless that flips its latch.
    pub(super) fork: [Option<NonZero<u16>>; 2],
}

impl Test {
    pub(super) fn has_opcode(opcode: u8) -> bool {
        use op::{AND_IF, IF, IF_EDGE, IF_EDGE_HELD, IF_ONCE, IF_ONCE_SPENT, OR_IF};
        matches!(opcode, IF | AND_IF | OR_IF | IF_EDGE | IF_EDGE_HELD | IF_ONCE | IF_ONCE_SPENT)
    }

    /// Where the script goes on from a test that is at `start`.
    #[inline(always)]
    pub(super) fn next(&self, start: usize, jumps: bool) -> Outcome<usize> {
        if jumps { destination(self.target) } else { Ok(start + usize::from(self.size)) }
    }

    #[inline]
    fn at(script: &[u8], offset: usize) -> Option<Self> {
        Self::has_opcode(script[offset]).then(|| Self::decode(script, offset).ok())?
    }

    pub(super) fn decode(script: &[u8], start: usize) -> Outcome<Self> {
        let mut reader = Reader::at(script, start + 1);
        let question = Question::decode(&mut reader)?;
        let criterion = Criterion::decode(&mut reader, question.literal)?;
        let target = reader.i16()?;
        let place = |offset: i64| u16::try_from(offset).ok().and_then(NonZero::new);
        let (jump, next) = (place(target.into()), place(reader.offset() as i64));
        let fork = match script[start] {
            op::IF | op::AND_IF => [jump, next],
            op::OR_IF => [next, jump],
            op::IF_EDGE | op::IF_ONCE => [jump, None],
            op::IF_EDGE_HELD => [None, jump],
            _ => [jump; 2],
        };
        Ok(Self { question, criterion, target, size: (reader.offset() - start) as u8, fork })
    }
}

/// A condition with its operand.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) struct Question {
    pub(super) condition: u8,
    /// 0 if it takes none.
    pub(super) operand: u8,
    pub(super) literal: Literal,
    /// Whether asking it needs more than a look at the world.
    pub(super) acts: bool,
}

impl Question {
    #[inline]
    pub(super) fn decode(reader: &mut Reader<'_>) -> Outcome<Self> {
        use conditions::{ALL, MONEY, RANDOM, USING_ITEM};
        let condition = reader.u8()?;
        let row = ALL.get(usize::from(condition)).ok_or_else(|| is_no("condition", condition))?;
        let operand = if row.operands.is_empty() { 0 } else { reader.u8()? };
        let literal = match row.result.map(|result| result.width) {
            Some(Width::I8) => Literal::I8,
            Some(Width::U8) => Literal::U8,
            _ => Literal::I16,
        };
        let acts = matches!(condition, RANDOM | MONEY | USING_ITEM);
        Ok(Self { condition, operand, literal, acts })
    }
}

/// The type of the number that a condition is compared with.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub(in crate::world) enum Literal {
    #[default]
    I8,
    U8,
    I16,
}

/// A comparison, as the values that pass it: `first` and `more` after it, wrapping round.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) struct Criterion {
    first: i32,
    more: u32,
}

impl Criterion {
    #[inline]
    pub(super) fn decode(reader: &mut Reader<'_>, literal: Literal) -> Outcome<Self> {
        let comparison = reader.u8()?;
        let number: i32 = match literal {
            Literal::I8 => reader.u8()?.cast_signed().into(),
            Literal::U8 => reader.u8()?.into(),
            Literal::I16 => reader.i16()?.into(),
        };
        let (first, last) = match Comparison::from_number(comparison.into()) {
            Some(Comparison::Equal) => (number, number),
            Some(Comparison::Greater) => (number + 1, i32::MAX),
            Some(Comparison::Less) => (i32::MIN, number - 1),
            Some(Comparison::AtLeast) => (number, i32::MAX),
            Some(Comparison::AtMost) => (i32::MIN, number),
            Some(Comparison::Different) => (number + 1, number - 1),
            _ => return Err(is_no("comparison", comparison)),
        };
        Ok(Self { first, more: last.wrapping_sub(first).cast_unsigned() })
    }

    #[inline]
    pub(super) fn admits(self, value: i32) -> bool {
        value.wrapping_sub(self.first).cast_unsigned() <= self.more
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_criterion_admits_what_its_comparison_would() {
        let comparisons = [i32::eq, i32::gt, i32::lt, i32::ge, i32::le, i32::ne];
        for (comparison, holds) in (0..).zip(comparisons) {
            for number in [i16::MIN, -1, 0, i16::MAX] {
                let ([low, high], number) = (number.to_le_bytes(), i32::from(number));
                let bytes = [comparison, low, high];
                let criterion =
                    Criterion::decode(&mut Reader::at(&bytes, 0), Literal::I16).unwrap();
                for value in [i32::MIN, number - 1, number, number + 1, i32::MAX] {
                    assert_eq!(criterion.admits(value), holds(&value, &number));
                }
            }
        }
    }

    #[test]
    fn a_latch_rewrites_a_test_that_overlaps_it() {
        let mut script = [op::IF, conditions::GAME_VAR, 0, 0, 0, 0, 0, op::IF_EDGE];
        let mut tests = Tests::of(&script);
        script[LONGEST] = op::IF_EDGE_HELD;
        tests.refresh(&script, LONGEST..LONGEST + 1);
        assert_eq!(tests.by_offset()[0].unwrap().target, i16::from(op::IF_EDGE_HELD) << 8);
    }
}
