//! Reading a script, and writing the latches and timers that it keeps in its own bytes.

use lba2_formats::script::Language;

use super::reader::{Reader, past_the_end};
use crate::Error;
use crate::world::{ActorId, Outcome, ScriptPlace, World};

/// More instructions than this in one turn is a loop that the engine would never leave.
pub(super) const MOST_STEPS: u32 = 100_000;

/// A place in one script. It holds no bytes, so the world can change while it is in use.
#[derive(Debug, Clone, Copy)]
pub(super) struct Cursor {
    pub(super) actor: ActorId,
    language: Language,
    /// Where the current instruction starts.
    pub(super) start: usize,
    /// The next byte to read.
    pub(super) offset: usize,
}

impl Cursor {
    pub(super) fn new(actor: ActorId, language: Language, offset: usize) -> Self {
        Self { actor, language, start: offset, offset }
    }

    /// Starts an instruction, to which events and errors are then put down.
    #[inline(always)]
    pub(super) fn begin(&self, world: &mut World) {
        world.running = Some(self.place(world));
    }

    #[inline(always)]
    pub(super) fn place(&self, world: &World) -> ScriptPlace {
        let Self { actor, language, start: offset, .. } = *self;
        ScriptPlace { scene: world.scene, actor, language, offset }
    }

    #[inline(always)]
    pub(super) fn bytes<const N: usize>(&mut self, world: &World) -> Outcome<[u8; N]> {
        let bytes = self.reader(world).bytes()?;
        self.offset += N;
        Ok(bytes)
    }

    #[inline(always)]
    pub(super) fn u8(&mut self, world: &World) -> Outcome<u8> {
        self.bytes(world).map(u8::from_le_bytes)
    }

    #[inline(always)]
    pub(super) fn i16(&mut self, world: &World) -> Outcome<i16> {
        self.bytes(world).map(i16::from_le_bytes)
    }

    #[inline(always)]
    pub(super) fn u16(&mut self, world: &World) -> Outcome<u16> {
        self.bytes(world).map(u16::from_le_bytes)
    }

    /// A byte that names an actor of the scene.
    #[inline(always)]
    pub(super) fn actor_id(&mut self, world: &World) -> Outcome<ActorId> {
        world.actors.id(self.u8(world)?.into())
    }

    /// A name that ends with a zero byte.
    pub(super) fn name(&mut self, world: &World) -> Outcome<Vec<u8>> {
        let rest = self.reader(world).rest();
        let length = rest.iter().position(|&byte| byte == 0).ok_or_else(past_the_end)?;
        self.offset += length + 1;
        Ok(rest[..length].to_vec())
    }

    /// Overwrites a part of the current instruction, `at` bytes after its opcode.
    pub(super) fn patch(&self, world: &mut World, at: usize, bytes: &[u8]) -> Outcome {
        world.scripts.patch(self.actor, self.language, self.start + at, bytes)
    }

    #[inline(always)]
    fn reader<'w>(&self, world: &'w World) -> Reader<'w> {
        Reader::at(world.scripts.get(self.actor, self.language), self.offset)
    }
}

#[cold]
pub(super) fn endless() -> Error {
    Error::new("the script loops for ever without ending its turn")
}
