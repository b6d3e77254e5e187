//! Life and Track bytecode.
//!
//! Life runs from the actor's current behaviour on every tick and decides. Track is a list of
//! steps that waits. Both are decoded front to back, never by following their jumps.

pub mod conditions;
pub mod life;
mod opcode;
pub mod track;

use arrayvec::ArrayVec;

pub use opcode::{Opcode, Operand, Role, Start};

use crate::Error;
use crate::reader::Reader;
use crate::vocabulary::MoveType;

/// One of an actor's two scripts.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Language {
    /// Decisions.
    Life,
    /// Movement.
    Track,
}

impl Language {
    /// The table of statements. A byte past it is an instruction that does nothing.
    pub const fn opcodes(self) -> &'static [Opcode] {
        match self {
            Self::Life => life::ALL,
            Self::Track => track::ALL,
        }
    }

    /// `life` or `track`.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Life => "life",
            Self::Track => "track",
        }
    }
}

/// One decoded instruction.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Instruction<'a> {
    /// Where it starts in its script.
    pub offset: usize,
    /// Its first byte.
    pub opcode: u8,
    /// The name that `play_video` takes.
    pub video: &'a [u8],
    arguments: ArrayVec<Argument, 5>,
}

/// An operand with its value.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Argument {
    /// What it is. The roles that are in tables only have been replaced by what they stand for.
    pub operand: &'static Operand,
    /// Its value.
    pub value: i64,
}

impl Instruction<'_> {
    /// Its values, in stored order.
    #[inline]
    pub fn arguments(&self) -> &[Argument] {
        &self.arguments
    }

    /// The first value with this role.
    #[inline]
    pub fn find(&self, role: Role) -> Option<i64> {
        self.arguments.iter().find(|argument| argument.operand.role == role).map(|a| a.value)
    }

    /// The condition that it tests or switches on.
    pub fn condition(&self) -> Option<&'static Opcode> {
        conditions::ALL.get(self.find(Role::Condition)? as usize)
    }
}

impl Operand {
    /// The extra operand that `set_move` takes for this move type, if any.
    pub fn of_move(move_type: i64) -> Option<&'static Self> {
        use crate::field::Width::U8;
        match MoveType::from_number(move_type)? {
            MoveType::Follow | MoveType::SameXz | MoveType::SameXzAngle => {
                Some(&Self { name: "actor", width: U8, role: Role::Actor })
            }
            MoveType::Circle | MoveType::Circle2 => {
                Some(&Self { name: "point", width: U8, role: Role::Point })
            }
            _ => None,
        }
    }
}

/// The instructions of a script, in order. An error ends them.
#[derive(Debug, Clone)]
pub struct Instructions<'a> {
    opcodes: &'static [Opcode],
    reader: Reader<'a>,
    switched: Option<&'static Operand>,
}

/// Decodes `script`.
pub fn decode(language: Language, script: &[u8]) -> Instructions<'_> {
    Instructions { opcodes: language.opcodes(), reader: Reader::new(script), switched: None }
}

/// The offset and the opcode of each instruction that [`decode`] gives, without the cost of its values.
pub fn starts(language: Language, script: &[u8]) -> impl Iterator<Item = (usize, u8)> {
    let mut instructions = decode(language, script);
    std::iter::from_fn(move || {
        let start = instructions.start()?;
        instructions.operands(start, |_| ()).ok().map(|_| start)
    })
}

impl<'a> Iterator for Instructions<'a> {
    type Item = Result<Instruction<'a>, Error>;

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        let (offset, opcode) = self.start()?;
        let mut arguments = ArrayVec::new();
        let video = self.operands((offset, opcode), |argument| arguments.push(argument));
        if video.is_err() {
            self.reader = Reader::new(&[]);
        }
        Some(video.map(|video| Instruction { offset, opcode, video, arguments }))
    }
}

impl<'a> Instructions<'a> {
    /// Reads the next opcode, and gives it after its offset.
    #[inline]
    fn start(&mut self) -> Option<(usize, u8)> {
        let offset = self.reader.position();
        self.reader.rest().first()?;
        Some((offset, self.reader.u8("an opcode").ok()?))
    }

    /// Reads the rest of an instruction. Hands each value to `found`, and gives the video's name.
    #[inline]
    fn operands(
        &mut self,
        (offset, opcode): (usize, u8),
        mut found: impl FnMut(Argument),
    ) -> Result<&'a [u8], Error> {
        let operands = self.opcodes.get(usize::from(opcode)).map_or(&[][..], |row| row.operands);
        let (mut result, mut previous, mut video) = (None, 0, &[][..]);
        for operand in operands {
            let stored = match operand.role {
                Role::Condition => {
                    let value = self.reader.u8(operand.name)?.into();
                    found(Argument { operand, value });
                    let condition = conditions::ALL.get(value as usize);
                    let condition = condition
                        .ok_or_else(|| Error::new(offset, format!("{value} is no condition")))?;
                    result = condition.result.as_ref();
                    if operands.len() == 1 {
                        self.switched = result;
                    }
                    condition.operands.first()
                }
                Role::Compared | Role::Switched => {
                    let operand = result.or(self.switched);
                    Some(operand.ok_or_else(|| Error::new(offset, "a case before any switch"))?)
                }
                Role::MoveArgument => Operand::of_move(previous),
                Role::Video => {
                    let length = self.reader.rest().iter().take_while(|&&byte| byte != 0).count();
                    video = &self.reader.bytes(length + 1, "a video's name")?[..length];
                    None
                }
                _ => Some(operand),
            };
            if let Some(operand) = stored {
                previous = operand.width.read(&mut self.reader, operand.name)?;
                found(Argument { operand, value: previous });
            }
        }
        Ok(video)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn values(language: Language, bytes: &[u8]) -> Vec<Vec<i64>> {
        let values = |it: Instruction<'_>| it.arguments().iter().map(|a| a.value).collect();
        decode(language, bytes).map(|it| values(it.unwrap())).collect()
    }

    #[test]
    fn each_row_is_at_the_index_of_its_byte() {
        for (table, length) in [(life::ALL, 155), (conditions::ALL, 46), (track::ALL, 53)] {
            assert!(table.iter().map(|row| row.number).eq(0..length));
        }
    }

    #[test]
    fn a_condition_has_at_most_one_operand() {
        assert!(conditions::ALL.iter().all(|row| row.operands.len() <= 1));
    }

    #[test]
    fn sizes_follow_conditions_switches_and_move_types() {
        let test = [life::IF, conditions::GAME_VAR, 7, 5, 0xff, 0xff, 9, 0];
        assert_eq!(values(Language::Life, &test), [[15, 7, 5, -1, 9]]);
        let switch = [life::SWITCH, conditions::ZONE, life::CASE, 7, 0, 0, 0xff];
        assert_eq!(values(Language::Life, &switch), [&[3][..], &[7, 0, -1]]);
        let moves = [life::SET_MOVE, 2, 0, life::SET_MOVE, 4, 200];
        assert_eq!(values(Language::Life, &moves), [&[2, 0][..], &[4], &[]]);
    }

    #[test]
    fn a_cut_instruction_ends_the_script_with_an_error() {
        let results: Vec<_> = decode(Language::Track, &[track::STOP, track::GOTO, 0]).collect();
        assert_eq!((results.len(), results[1].as_ref().unwrap_err().offset()), (2, 2));
        assert!(starts(Language::Track, &[track::STOP, track::GOTO, 0]).eq([(0, track::STOP)]));
    }
}
