//! Life scripts: the control flow. What a command does is for the modules below to know.

mod actors;
mod conditions;
mod inventory;
mod motion;
mod presentation;
mod schedule;
mod sounds;
mod vitals;
mod zones;

use lba2_formats::Vec3;
use lba2_formats::script::Language;
use lba2_formats::script::life as op;
use lba2_formats::vocabulary::Comparison;

pub(in crate::world) use self::conditions::{Literal, Reading};
use super::cursor::Cursor;
use crate::world::{Actor, ActorId, Outcome, World};
use crate::{Assets, Error};

/// Each is offered an opcode in turn, and reads the operands of those that it knows.
const COMMANDS: [fn(&mut Run<'_, '_>, u8) -> Outcome<Command>; 8] = [
    schedule::execute,
    inventory::execute,
    actors::execute,
    motion::execute,
    vitals::execute,
    sounds::execute,
    zones::execute,
    presentation::execute,
];

/// What came of offering an opcode.
enum Command {
    Unknown,
    Done,
    EndsTurn,
}

/// One actor's turn at its script.
struct Run<'r, 'a> {
    world: &'r mut World,
    assets: &'r Assets<'a>,
    cursor: Cursor,
    id: ActorId,
}

pub(in crate::world) fn run(world: &mut World, assets: &Assets<'_>, id: ActorId) -> Outcome {
    let Some(offset) = world.actors[id].cursors.life else { return Ok(()) };
    let mut run = Run { world, assets, cursor: Cursor::new(id, Language::Life, offset), id };
    while !matches!(run.step()?, Command::EndsTurn) {}
    world.running = None;
    Ok(())
}

impl Run<'_, '_> {
    #[inline]
    fn step(&mut self) -> Outcome<Command> {
        match self.cursor.opcode(self.world)? {
            op::END | op::STOP_LIFE => {
                self.own().cursors.life = None;
                return Ok(Command::EndsTurn);
            }
            op::RETURN | op::END_BEHAVIOUR => return Ok(Command::EndsTurn),
            op::NOP | op::END_IF | op::DEFAULT | op::END_SWITCH => {}
            op::BEHAVIOUR_HEADER => _ = self.u8()?,
            op::GOTO | op::ELSE | op::BREAK => self.jump_if(true)?,
            opcode @ (op::IF | op::AND_IF | op::OR_IF) => {
                let holds = self.test()?;
                self.jump_if(holds == (opcode == op::OR_IF))?;
            }
            opcode @ (op::IF_EDGE | op::IF_EDGE_HELD | op::IF_ONCE | op::IF_ONCE_SPENT) => {
                self.latch(opcode)?
            }
            op::SWITCH => {
                let reading = conditions::read(self)?;
                self.own().cursors.switch =
                    Reading { value: (reading.value as i16).into(), ..reading };
            }
            opcode @ (op::CASE | op::OR_CASE) => {
                let (target, reading) = (self.i16()?, self.own().cursors.switch);
                if self.compare(reading)? == (opcode == op::OR_CASE) {
                    self.cursor.jump(target)?;
                }
            }
            opcode => {
                for execute in COMMANDS {
                    match execute(self, opcode)? {
                        Command::Unknown => {}
                        known => return Ok(known),
                    }
                }
            }
        }
        Ok(Command::Done)
    }

    /// A test that remembers having passed, by changing its own opcode.
    fn latch(&mut self, opcode: u8) -> Outcome {
        let holds = self.test()?;
        let next = match (opcode, holds) {
            (op::IF_EDGE, true) => op::IF_EDGE_HELD,
            (op::IF_EDGE_HELD, false) => op::IF_EDGE,
            (op::IF_ONCE, true) => op::IF_ONCE_SPENT,
            _ => return self.jump_if(true),
        };
        self.cursor.patch(self.world, 0, &[next])?;
        self.jump_if(!holds)
    }

    #[inline]
    fn jump_if(&mut self, taken: bool) -> Outcome {
        let target = self.i16()?;
        if taken { self.cursor.jump(target) } else { Ok(()) }
    }

    #[inline]
    fn test(&mut self) -> Outcome<bool> {
        let reading = conditions::read(self)?;
        self.compare(reading)
    }

    #[inline]
    fn compare(&mut self, Reading { value, literal }: Reading) -> Outcome<bool> {
        let comparison = self.u8()?;
        let order = value.cmp(&match literal {
            Literal::I8 => self.u8()?.cast_signed().into(),
            Literal::U8 => self.u8()?.into(),
            Literal::I16 => self.i16()?.into(),
        });
        Ok(match Comparison::from_number(comparison.into()) {
            Some(Comparison::Equal) => order.is_eq(),
            Some(Comparison::Greater) => order.is_gt(),
            Some(Comparison::Less) => order.is_lt(),
            Some(Comparison::AtLeast) => order.is_ge(),
            Some(Comparison::AtMost) => order.is_le(),
            Some(Comparison::Different) => order.is_ne(),
            _ => return Err(Error::new(format_args!("{comparison} is no comparison"))),
        })
    }

    fn own(&mut self) -> &mut Actor {
        &mut self.world.actors[self.id]
    }

    #[inline]
    fn u8(&mut self) -> Outcome<u8> {
        self.cursor.u8(self.world)
    }

    #[inline]
    fn i16(&mut self) -> Outcome<i16> {
        self.cursor.i16(self.world)
    }

    fn flag(&mut self) -> Outcome<bool> {
        Ok(self.u8()? != 0)
    }

    fn point(&mut self) -> Outcome<Vec3> {
        let number = self.u8()?;
        self.world.point(number.into())
    }

    #[inline]
    fn actor(&mut self) -> Outcome<ActorId> {
        self.cursor.actor_id(self.world)
    }

    /// The actor that the next operand names. Most commands leave one with no life alone.
    fn living(&mut self) -> Outcome<Option<ActorId>> {
        let id = self.actor()?;
        Ok((self.world.actors[id].life_points > 0).then_some(id))
    }

    /// Whom a command with two forms is for: the script's owner, or the living actor that it names.
    fn subject(&mut self, is_named: bool) -> Outcome<Option<ActorId>> {
        if is_named { self.living() } else { Ok(Some(self.id)) }
    }
}
