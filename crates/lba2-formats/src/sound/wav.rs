//! RIFF WAVE files.

use std::iter::zip;

use super::{Coding, MIXER_RATE, Sound, Stream};
use crate::Error;
use crate::reader::Reader;

const PCM: u16 = 1;
const IMA_ADPCM: u16 = 17;
const HEADER_SIZE: usize = 44;

/// The first `data` chunk that is not empty, if the file holds all of it.
pub(super) fn stream(file: &[u8]) -> Option<Stream<'_>> {
    let mut reader = Reader::new(file);
    // Voice packs keep a flag in the first byte, and the engine never reads the RIFF size.
    let [_, b'I', b'F', b'F', _, _, _, _, b'W', b'A', b'V', b'E'] =
        reader.array("a header").ok()?
    else {
        return None;
    };
    let mut stream = Stream::mono(Coding::Pcm16, MIXER_RATE, &[]);
    loop {
        let name = reader.array("a chunk").ok()?;
        let size = reader.u32("its size").ok()? as usize;
        let data = reader.bytes(size, "its content").ok()?;
        match &name {
            b"fmt " => stream = read_format(data).unwrap_or(stream),
            b"data" if size > 0 => return Some(Stream { data, ..stream }),
            _ => {}
        }
        reader.bytes(size % 2, "padding").ok()?;
    }
}

fn read_format(chunk: &[u8]) -> Result<Stream<'static>, Error> {
    let mut reader = Reader::new(chunk);
    let format = reader.u16("the format")?;
    let channels = reader.u16("the number of channels")?;
    let channels = if (1..=8).contains(&channels) { channels } else { 1 };
    let rate = reader.u32("the rate")?;
    reader.u32("the data rate")?;
    let block_size = usize::from(reader.u16("the block size")?);
    let stated_bits = reader.u16("the sample width")?.into();
    let bits = match format {
        PCM if block_size > 0 => 8 * block_size / usize::from(channels),
        _ => stated_bits,
    };
    let coding = match (format, bits) {
        (IMA_ADPCM, _) if block_size > 0 => Coding::ImaAdpcm,
        (_, 8) => Coding::Pcm8,
        _ => Coding::Pcm16,
    };
    Ok(Stream { coding, rate, channels, block_size, data: &[] })
}

/// `width` is the bytes to a sample, 1 or 2.
pub(super) fn write(sound: &Sound, width: u16) -> Result<Vec<u8>, Error> {
    let too_large = |offset, what| Error::new(offset, format!("{what} is too large for WAV"));
    let data_size = usize::from(width) * sound.samples.len();
    let size = HEADER_SIZE + data_size.next_multiple_of(2);
    let riff_size = u32::try_from(size - 8).map_err(|_| too_large(4, "the sound"))?;
    let block_size = sound.channels.checked_mul(width).ok_or_else(|| too_large(32, "a frame"))?;
    let data_rate =
        sound.rate.checked_mul(block_size.into()).ok_or_else(|| too_large(28, "the rate"))?;
    let header: [&[u8]; _] = [
        b"RIFF",
        &riff_size.to_le_bytes(),
        b"WAVEfmt ",
        &16u32.to_le_bytes(),
        &PCM.to_le_bytes(),
        &sound.channels.to_le_bytes(),
        &sound.rate.to_le_bytes(),
        &data_rate.to_le_bytes(),
        &block_size.to_le_bytes(),
        &(8 * width).to_le_bytes(),
        b"data",
        &(data_size as u32).to_le_bytes(),
    ];
    let mut file = header.concat();
    file.resize(size, 0);
    let (data, samples) = (&mut file[HEADER_SIZE..], sound.samples.iter());
    match width {
        1 => zip(data, samples).for_each(|(byte, sample)| *byte = ((sample >> 8) + 128) as u8),
        _ => zip(data.as_chunks_mut().0, samples).for_each(|(pair, it)| *pair = it.to_le_bytes()),
    }
    Ok(file)
}
