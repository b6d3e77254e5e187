//! WAV files as editors save them.
//!
//! `hound` is not used here: it misreads files with a chunk of odd size, and refuses 64-bit floats
//! and the open-ended sizes that programs write to a pipe.

use lba2_formats::sound::{Coding, Sound};

const PCM: u16 = 1;
const FLOAT: u16 = 3;
const IMA_ADPCM: u16 = 17;
const EXTENSIBLE: u16 = 0xfffe;
/// A writer that cannot seek back states a size of about 2 or 4 GiB.
const OPEN_ENDED: usize = 0x7fff_0000;
const HIGHEST_RATE: u32 = 768_000;

struct Format {
    tag: u16,
    channels: u16,
    rate: u32,
    frame_size: u16,
}

/// The sound in `file`, rounded to 16 bits.
pub(super) fn read(file: &[u8]) -> Result<Sound, String> {
    let (format, data) = chunks(file)?;
    let Format { tag, channels, rate, frame_size } = format;
    if !(1..=HIGHEST_RATE).contains(&rate) {
        return Err(format!("the rate is {rate} Hz, and must be 1 to {HIGHEST_RATE}"));
    }
    if tag == IMA_ADPCM
        && channels == 1
        && let (sound, Coding::ImaAdpcm) = Sound::decode(file)
        && !sound.samples.is_empty()
    {
        return Ok(Sound { rate, ..sound });
    }
    if frame_size == 0 || !frame_size.is_multiple_of(channels) {
        return Err(format!("a frame of {frame_size} bytes cannot hold {channels} channels"));
    }
    let data = &data[..data.len() - data.len() % usize::from(frame_size)];
    let samples = match (tag, frame_size / channels) {
        (PCM, 1) => data.iter().map(|&byte| (i16::from(byte) - 128) << 8).collect(),
        (PCM, 2) => data.as_chunks().0.iter().copied().map(i16::from_le_bytes).collect(),
        (PCM, 3) => each(data, |[a, b, c]| fraction([0, a, b, c])),
        (PCM, 4) => each(data, fraction),
        (FLOAT, 4) => each(data, |bytes| f32::from_le_bytes(bytes).into()),
        (FLOAT, 8) => each(data, f64::from_le_bytes),
        _ => return Err(format!("this coding (format {tag}) cannot be read; save it as PCM")),
    };
    Ok(Sound { rate, channels, samples })
}

fn fraction(bytes: [u8; 4]) -> f64 {
    f64::from(i32::from_le_bytes(bytes)) / -f64::from(i32::MIN)
}

/// `level` gives -1 to 1. The cast clips what is louder, and makes silence of NaN.
fn each<const N: usize>(data: &[u8], level: impl Fn([u8; N]) -> f64) -> Vec<i16> {
    data.as_chunks().0.iter().map(|&bytes| (level(bytes) * 32768.0).round() as i16).collect()
}

fn chunks(file: &[u8]) -> Result<(Format, &[u8]), String> {
    // A voice that another tool took out of its pack still has a flag for its first letter.
    let [_, b'I', b'F', b'F', _, _, _, _, b'W', b'A', b'V', b'E', rest @ ..] = file else {
        return Err("this is not a WAV file; export it as one, rather than renaming it".into());
    };
    let unfinished = matches!(file[4..8], [..=36, 0, 0, 0]);
    let (mut rest, mut format, mut data) = (rest, None, None);
    while let Some((&[ref name @ .., a, b, c, d], after)) = rest.split_first_chunk::<8>()
        && (format.is_none() || data.is_none())
    {
        let size = match u32::from_le_bytes([a, b, c, d]) as usize {
            0 if unfinished && name == b"data" => after.len(),
            OPEN_ENDED.. if name == b"data" => after.len(),
            size => size,
        };
        let content = after.get(..size).ok_or_else(|| {
            let (name, left) = (name.escape_ascii(), after.len());
            format!("the file is cut short: its `{name}` chunk has {left} of {size} bytes")
        })?;
        match name {
            b"fmt " => format = Some(Format::read(content).ok_or("the `fmt` chunk is too short")?),
            b"data" => data = Some(content),
            _ => {}
        }
        rest = after.get(size.next_multiple_of(2)..).unwrap_or_default();
    }
    Ok((format.ok_or("the file has no `fmt` chunk")?, data.ok_or("the file has no `data` chunk")?))
}

impl Format {
    fn read(chunk: &[u8]) -> Option<Self> {
        let word = |at: usize| chunk.get(at..)?.first_chunk().copied().map(u16::from_le_bytes);
        Some(Self {
            tag: word(0).filter(|&tag| tag != EXTENSIBLE).or_else(|| word(24))?,
            channels: word(2)?,
            rate: u32::from(word(4)?) | u32::from(word(6)?) << 16,
            frame_size: word(12)?,
        })
    }
}
