//! Save games (`.lba`), in layout 36: the one that the retail game writes.
//!
//! Angles here are plain `i32`s of 4096 steps to the turn, because that is how they are stored.
//! Fields called pointers are addresses in the process that saved. They mean nothing, and are
//! kept so that a save is written back byte for byte.

mod context;
mod effects;
mod layout;
mod object;

use lba2_hqr::lz::Codec;

pub use context::{
    Buggy, Camera, Context, Dart, Item, Letterbox, MagicBall, Overlay, Patches, Slate, Wheel, Zone,
};
pub use effects::{Dot, Extra, Flow};
pub use object::{Animation, Keyframe, Object, Switch, Turn};

use crate::Error;
use crate::reader::Reader;
use layout::{Layout, count, write_count};

const LAYOUT: u8 = 36;
const COMPRESSED: u8 = 0x80;
const MAX_NAME: usize = 100;
const MAX_CHECKPOINT: usize = 50_000;
/// Several times a payload in which every list is full.
const MAX_PAYLOAD: usize = 1 << 20;

/// A save file.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Save {
    /// The scene's number.
    pub cube: i32,
    /// The name that the player typed, in the game's code page.
    pub name: Vec<u8>,
    /// Named saves are compressed; the automatic and the current one are not.
    pub is_compressed: bool,
    /// The saved game.
    pub payload: Payload,
    /// The stream that was read, as many encode one payload.
    stream: Vec<u8>,
}

impl Save {
    /// Reads a whole file.
    pub fn read(file: &[u8]) -> Result<Self, Error> {
        let mut reader = Reader::new(file);
        let version = reader.u8("the layout")?;
        let (layout, is_compressed) = (version & !COMPRESSED, version & COMPRESSED != 0);
        if layout != LAYOUT {
            return Err(Error::new(0, format!("expected layout {LAYOUT}, found {layout}")));
        }
        let cube = reader.i32("the cube")?;
        let name = reader.rest().iter().take(MAX_NAME + 1).position(|&byte| byte == 0);
        let name = name.ok_or_else(|| Error::new(reader.position(), "the name has no end"))?;
        let name = reader.bytes(name + 1, "the name")?[..name].to_vec();

        let (payload, stream) = if is_compressed {
            let size = count::<u32>(&mut reader, MAX_PAYLOAD, "payload bytes")?;
            let start = reader.position();
            let plain = Codec::Lzss.decode(reader.rest(), size);
            let plain = plain.map_err(|error| Error::new(start, error.to_string()))?;
            let inside = |error| Error::new(start, format!("in the decoded payload, {error}"));
            (Payload::read(&plain).map_err(inside)?, reader.rest().to_vec())
        } else {
            (Payload::read_from(reader)?, Vec::new())
        };
        Ok(Self { cube, name, is_compressed, payload, stream })
    }

    /// The file. An unchanged payload keeps the stream that it was read from.
    pub fn to_bytes(&self) -> Result<Vec<u8>, Error> {
        let mut out = vec![if self.is_compressed { LAYOUT | COMPRESSED } else { LAYOUT }];
        self.cube.write(&mut out)?;
        if self.name.len() > MAX_NAME || self.name.contains(&0) {
            let cause = format!("a name has at most {MAX_NAME} bytes, none of them 0");
            return Err(Error::new(out.len(), cause));
        }
        out.extend(self.name.iter().chain(&[0]));

        let plain = self.payload.to_bytes()?;
        if self.is_compressed {
            write_count::<u32>(plain.len(), MAX_PAYLOAD, "payload bytes", &mut out)?;
            match Codec::Lzss.decode(&self.stream, plain.len()) {
                Ok(old) if old == plain => out.extend(&self.stream),
                _ => out.extend(Codec::Lzss.encode(&plain)),
            }
        } else {
            out.extend(plain);
        }
        Ok(out)
    }
}

/// What follows a save's header.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Payload {
    /// 160×120 palette indices. The palette is not in the file.
    pub thumbnail: Box<[u8; 160 * 120]>,
    /// The state of the game.
    pub context: Context,
    /// Where the hero starts again after dying.
    pub restart: Restart,
    /// Non-zero if the hero's position was a valid restart point a frame earlier.
    pub was_valid_restart: i32,
}

/// Where the hero starts again after dying.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Restart {
    /// Where he stands. The word that says so is kept.
    Here(std::num::NonZeroI32),
    /// In an earlier state of the game.
    Checkpoint {
        /// The scene's number.
        cube: i32,
        /// The state.
        context: Box<Context>,
    },
}

impl Payload {
    /// Reads a decoded payload, to its last byte.
    pub fn read(data: &[u8]) -> Result<Self, Error> {
        Self::read_from(Reader::new(data))
    }

    fn read_from(mut reader: Reader<'_>) -> Result<Self, Error> {
        let thumbnail = Box::new(reader.array("the thumbnail")?);
        let context = Context::read(&mut reader, "the context")?;
        let is_valid = reader.i32("the restart flag")?;
        let was_valid_restart = reader.i32("the earlier restart flag")?;
        let restart = match is_valid.try_into() {
            Ok(flag) => Restart::Here(flag),
            Err(_) => read_checkpoint(&mut reader)?,
        };
        if !reader.rest().is_empty() {
            let cause = format!("expected the end, found {} more bytes", reader.rest().len());
            return Err(Error::new(reader.position(), cause));
        }
        Ok(Self { thumbnail, context, restart, was_valid_restart })
    }

    /// The bytes that [`Self::read`] takes. Fails if a list is longer than the engine's.
    pub fn to_bytes(&self) -> Result<Vec<u8>, Error> {
        let mut out = self.thumbnail.to_vec();
        self.context.write(&mut out)?;
        match &self.restart {
            Restart::Here(flag) => [flag.get(), self.was_valid_restart].write(&mut out)?,
            Restart::Checkpoint { cube, context } => {
                [0, self.was_valid_restart, *cube].write(&mut out)?;
                let mut bytes = Vec::new();
                context.write(&mut bytes)?;
                write_count::<u32>(bytes.len(), MAX_CHECKPOINT, "checkpoint bytes", &mut out)?;
                out.extend(bytes);
            }
        }
        Ok(out)
    }
}

fn read_checkpoint(reader: &mut Reader<'_>) -> Result<Restart, Error> {
    let cube = reader.i32("the checkpoint's cube")?;
    let size = count::<u32>(reader, MAX_CHECKPOINT, "checkpoint bytes")?;
    let start = reader.position();
    let context = Box::new(Context::read(reader, "the checkpoint")?);
    let found = reader.position() - start;
    if found != size {
        return Err(Error::new(
            start,
            format!("expected a checkpoint of {size} bytes, found {found}"),
        ));
    }
    Ok(Restart::Checkpoint { cube, context })
}

#[cfg(test)]
mod tests;
