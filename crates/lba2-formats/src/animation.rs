//! The key frames of `anim.hqr`.
//!
//! Three angles `[alpha, beta, gamma]` are about x, y and z. Their matrix is
//! `Rx(alpha) · Rz(gamma) · Ry(beta)`, so a point is turned by beta first.

use crate::reader::Reader;
use crate::{Angle, Error, Millis};

/// A list of poses. Bytes after the last frame, which the engine ignores, are not kept.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Animation {
    /// The frames, each with the same number of keys.
    pub frames: Vec<Frame>,
    /// The frame that follows the last. It is kept as stored, so it may be past the end.
    pub loop_frame: u16,
    /// The header's last word, which the engine ignores.
    pub spare: u16,
}

/// A pose, and what happens to the actor on the way to it.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Frame {
    /// The time taken to reach it.
    pub duration: Millis<u16>,
    /// How far the actor moves, along its own axes.
    pub step: [i16; 3],
    /// [`Self::TURNS`] and [`Self::WEIGHTLESS`].
    pub flags: u16,
    /// What is added to the actor's angles if it [turns](Self::turns): 12 bits each, signed.
    pub turn: [Angle; 3],
    /// One key for each bone from bone 1 on. Bone 0 is the actor itself.
    pub keys: Vec<Key>,
}

/// The pose of one bone, relative to its parent.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Key {
    /// 0 for a rotation and 1 for a translation.
    pub kind: u16,
    /// The angles about the bone's pivot, or its shift from there along the parent's axes.
    pub values: [i16; 3],
}

impl Key {
    /// The key that turns a bone by these angles.
    pub const fn rotation(values: [i16; 3]) -> Self {
        Self { kind: 0, values }
    }

    /// The key that shifts a bone without turning it.
    pub const fn translation(values: [i16; 3]) -> Self {
        Self { kind: 1, values }
    }

    /// Whether the bone is drawn shifted rather than turned.
    pub const fn is_translation(self) -> bool {
        self.kind & 1 != 0
    }

    fn read(reader: &mut Reader<'_>, what: &str) -> Result<Self, Error> {
        let kind = reader.u16(what)?;
        Ok(Self { kind, values: [reader.i16(what)?, reader.i16(what)?, reader.i16(what)?] })
    }

    fn write_to(self, out: &mut Vec<u8>) {
        out.extend(self.kind.to_le_bytes());
        out.extend(self.values.map(i16::to_le_bytes).as_flattened());
    }
}

impl Frame {
    /// The flag of a frame whose [`Self::turn`] applies.
    pub const TURNS: u16 = 1;
    /// The flag of a frame on the way to which the actor does not fall.
    pub const WEIGHTLESS: u16 = 2;

    /// Whether [`Self::turn`] applies.
    pub const fn turns(&self) -> bool {
        self.flags & Self::TURNS != 0
    }

    /// Whether gravity is off on the way to this frame.
    pub const fn is_weightless(&self) -> bool {
        self.flags & Self::WEIGHTLESS != 0
    }

    fn read(reader: &mut Reader<'_>, keys: usize) -> Result<Self, Error> {
        // The frame's own fields have the shape of two keys.
        let motion = Key::read(reader, "a frame's duration and step")?;
        let root = Key::read(reader, "a frame's flags and turn")?;
        Ok(Self {
            duration: Millis(motion.kind),
            step: motion.values,
            flags: root.kind,
            turn: root.values.map(Angle),
            keys: reader.list(keys, |reader| Key::read(reader, "a bone's key"))?,
        })
    }

    fn write_to(&self, out: &mut Vec<u8>) {
        Key { kind: self.duration.0, values: self.step }.write_to(out);
        Key { kind: self.flags, values: self.turn.map(|angle| angle.0) }.write_to(out);
        self.keys.iter().for_each(|key| key.write_to(out));
    }
}

impl Animation {
    /// Reads an archive entry.
    pub fn read(data: &[u8]) -> Result<Self, Error> {
        let mut reader = Reader::new(data);
        let frames = reader.u16("the number of frames")?;
        let keys = reader.u16("the number of bones")?.checked_sub(1);
        let keys = keys.ok_or_else(|| Error::new(2, "an animation needs at least one bone"))?;
        let (loop_frame, spare) = (reader.u16("the loop frame")?, reader.u16("a spare word")?);
        let frames = reader.list(frames.into(), |reader| Frame::read(reader, keys.into()))?;
        Ok(Self { frames, loop_frame, spare })
    }

    /// The stored entry. Fails if the frames differ in their number of keys, or a count is too large.
    pub fn to_bytes(&self) -> Result<Vec<u8>, Error> {
        let count = |offset, count: usize, what: &str| {
            let too_many = |_| Error::new(offset, format!("{count} {what} are over 65535"));
            u16::try_from(count).map_err(too_many)
        };
        let (frames, bones) =
            (count(0, self.frames.len(), "frames")?, count(2, self.bone_count(), "bones")?);
        let mut out = [frames, bones, self.loop_frame, self.spare].map(u16::to_le_bytes).concat();
        for frame in &self.frames {
            if frame.keys.len() + 1 != self.bone_count() {
                return Err(Error::new(out.len(), "the frames differ in their number of keys"));
            }
            frame.write_to(&mut out);
        }
        Ok(out)
    }

    /// The number of bones, with bone 0.
    pub fn bone_count(&self) -> usize {
        self.frames.first().map_or(0, |frame| frame.keys.len()) + 1
    }

    /// The frame that is ahead once `frame` has been reached.
    pub fn frame_after(&self, frame: usize) -> usize {
        if frame + 1 < self.frames.len() { frame + 1 } else { self.loop_frame.into() }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const WORDS: [i16; 16] = [1, 2, 0, 0, 100, 1, -2, 3, 3, 0, 512, 0, 1, 7, 8, -9];

    #[test]
    fn reads_and_writes_known_bytes() {
        let bytes = WORDS.map(i16::to_le_bytes).concat();
        let frame = Frame {
            duration: Millis(100),
            step: [1, -2, 3],
            flags: Frame::TURNS | Frame::WEIGHTLESS,
            turn: [0, 512, 0].map(Angle),
            keys: vec![Key::translation([7, 8, -9])],
        };
        let animation = Animation { frames: vec![frame], ..Animation::default() };
        assert_eq!(Animation::read(&bytes).unwrap(), animation);
        assert_eq!(animation.to_bytes().unwrap(), bytes);
        assert_eq!((animation.bone_count(), animation.frame_after(0)), (2, 0));
        assert!((0..bytes.len()).all(|length| Animation::read(&bytes[..length]).is_err()));
    }

    #[test]
    fn ragged_frames_are_refused() {
        let frames =
            vec![Frame::default(), Frame { keys: vec![Key::default()], ..Frame::default() }];
        assert!(Animation { frames, ..Animation::default() }.to_bytes().is_err());
    }
}
