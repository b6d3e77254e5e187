//! Creative Voice files, of which the engine plays the first block of sound.

use super::{Coding, MIXER_RATE, Stream};
use crate::reader::Reader;

/// It starts at the second byte, because voice packs keep a flag in the first.
const SIGNATURE: &[u8] = b"reative Voice File\x1a";
const HEADER_SIZE: usize = 26;

const END: u8 = 0;
const SOUND: u8 = 1;
const EXTENDED_RATE: u8 = 8;

pub(super) fn stream(file: &[u8]) -> Option<Stream<'_>> {
    file.get(1..)?.strip_prefix(SIGNATURE)?;
    let mut reader = Reader::at(file, HEADER_SIZE);
    let mut extended_rate = None;
    loop {
        let [kind, low, middle, high] = reader.array("a block").ok()?;
        let size = u32::from_le_bytes([low, middle, high, 0]) as usize;
        match (kind, reader.bytes(size, "a block").ok()?) {
            (END, _) => return None,
            (EXTENDED_RATE, &[low, high, _, mode, ..]) if [low, high] != [0xff; 2] => {
                let period = 0x10000 - u32::from(u16::from_le_bytes([low, high]));
                let channels = if mode < 8 { u32::from(mode) + 1 } else { 1 };
                extended_rate = Some(256_000_000 / (period * channels));
            }
            (SOUND, &[divisor, codec, ref data @ ..]) => {
                let rate = extended_rate.unwrap_or(match divisor {
                    0xff => MIXER_RATE,
                    _ => 1_000_000 / (256 - u32::from(divisor)),
                });
                let coding = if codec == 0 { Coding::Pcm8 } else { Coding::Pcm16 };
                return Some(Stream::mono(coding, rate, data));
            }
            _ => {}
        }
    }
}
