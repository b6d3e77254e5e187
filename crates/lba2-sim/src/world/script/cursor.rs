//! Reading a script, and writing the latches and timers that it keeps in its own bytes.

use lba2_formats::script::Language;

use crate::Error;
use crate::world::{ActorId, Outcome, ScriptPlace, World};

/// More instructions than this in one turn is a loop that the engine would never leave.
const MOST_STEPS: u32 = 100_000;

/// A place in one script. It holds no bytes, so the world can change while it is in use.
#[derive(Debug, Clone, Copy)]
pub(super) struct Cursor {
    pub(super) actor: ActorId,
    language: Language,
    /// Where the current instruction starts.
    pub(super) start: usize,
    /// The next byte to read.
    pub(super) offset: usize,
    steps: u32,
}

impl Cursor {
    pub(super) fn new(actor: ActorId, language: Language, offset: usize) -> Self {
        Self { actor, language, start: offset, offset, steps: 0 }
    }

    /// Starts the next instruction, to which events and errors are then put down.
    #[inline]
    pub(super) fn opcode(&mut self, world: &mut World) -> Outcome<u8> {
        let Self { actor, language, offset, .. } = *self;
        world.running = Some(ScriptPlace { scene: world.scene, actor, language, offset });
        (self.start, self.steps) = (offset, self.steps + 1);
        if self.steps > MOST_STEPS {
            return Err(Error::new("the script loops for ever without ending its turn"));
        }
        self.u8(world)
    }

    #[inline]
    pub(super) fn bytes<const N: usize>(&mut self, world: &World) -> Outcome<[u8; N]> {
        let bytes = *self.rest(world).first_chunk().ok_or_else(past_the_end)?;
        self.offset += N;
        Ok(bytes)
    }

    #[inline]
    pub(super) fn u8(&mut self, world: &World) -> Outcome<u8> {
        self.bytes(world).map(u8::from_le_bytes)
    }

    #[inline]
    pub(super) fn i16(&mut self, world: &World) -> Outcome<i16> {
        self.bytes(world).map(i16::from_le_bytes)
    }

    #[inline]
    pub(super) fn u16(&mut self, world: &World) -> Outcome<u16> {
        self.bytes(world).map(u16::from_le_bytes)
    }

    /// A byte that names an actor of the scene.
    #[inline]
    pub(super) fn actor_id(&mut self, world: &World) -> Outcome<ActorId> {
        world.actors.id(self.u8(world)?.into())
    }

    /// A name that ends with a zero byte.
    pub(super) fn name(&mut self, world: &World) -> Outcome<Vec<u8>> {
        let rest = self.rest(world);
        let length = rest.iter().position(|&byte| byte == 0).ok_or_else(past_the_end)?;
        self.offset += length + 1;
        Ok(rest[..length].to_vec())
    }

    #[inline]
    pub(super) fn jump(&mut self, target: i16) -> Outcome {
        self.offset = usize::try_from(target)
            .map_err(|_| Error::new(format_args!("a jump to {target} leaves the script")))?;
        Ok(())
    }

    /// Overwrites a part of the current instruction, `at` bytes after its opcode.
    pub(super) fn patch(&self, world: &mut World, at: usize, bytes: &[u8]) -> Outcome {
        let (script, from) = (world.scripts.get_mut(self.actor, self.language), self.start + at);
        script.get_mut(from..from + bytes.len()).ok_or_else(past_the_end)?.copy_from_slice(bytes);
        Ok(())
    }

    #[inline]
    fn rest<'w>(&self, world: &'w World) -> &'w [u8] {
        world.scripts.get(self.actor, self.language).get(self.offset..).unwrap_or_default()
    }
}

#[cold]
fn past_the_end() -> Error {
    Error::new("the script runs past its end")
}
