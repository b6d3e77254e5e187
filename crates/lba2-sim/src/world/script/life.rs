//! Life scripts. `flow` finds the commands to run, and the other modules know what each does.

mod actors;
mod conditions;
mod flow;
mod inventory;
mod motion;
mod presentation;
mod questions;
mod schedule;
mod sounds;
mod vitals;
mod zones;

use lba2_formats::Vec3;

pub(in crate::world) use self::conditions::Reading;
pub(in crate::world) use self::flow::run;
pub(super) use self::questions::Tests;
use super::cursor::Cursor;
use crate::world::{Actor, ActorId, Outcome, World};
use crate::{Assets, Error};

/// What came of offering an opcode.
enum Command {
    Unknown,
    Done,
    EndsTurn,
}

/// An instruction that may change the world, with its cursor at the operands.
struct Run<'r, 'a> {
    world: &'r mut World,
    assets: &'r Assets<'a>,
    cursor: Cursor,
    id: ActorId,
}

impl<'r, 'a> Run<'r, 'a> {
    #[inline]
    fn begin(world: &'r mut World, assets: &'r Assets<'a>, mut cursor: Cursor, at: usize) -> Self {
        cursor.offset = at;
        cursor.begin(world);
        Self { world, assets, cursor, id: cursor.actor }
    }

    /// Offers the opcode to each module, which reads the operands of those that it knows.
    /// Inlined here, their matches become one table of jumps.
    #[inline(never)]
    fn execute(&mut self, opcode: u8) -> Outcome<Command> {
        macro_rules! offer {
            ($($module:ident),*) => {$(
                match $module::execute(self, opcode)? {
                    Command::Unknown => {}
                    known => return Ok(known),
                }
            )*};
        }
        offer!(schedule, inventory, actors, motion, vitals, sounds, zones, presentation);
        Ok(Command::Unknown)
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

#[cold]
fn is_no(thing: &str, number: u8) -> Error {
    Error::new(format_args!("{number} is no {thing}"))
}

#[cold]
fn no_such(thing: &str, number: u8) -> Error {
    Error::new(format_args!("there is no {thing} {number}"))
}
