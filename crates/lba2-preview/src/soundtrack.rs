//! Recording an effect's sound.

use std::collections::BTreeMap;

use lba2_formats::sound::{Coding, MIXER_RATE, Sound};
use lba2_formats::{ArchiveName, Millis};

use crate::arena::Arena;
use crate::mixer::{self, Voice};
use crate::shot::Shot;
use crate::{Error, Note, Options, Preview};

/// The engine has this many voices, and gives the oldest to a new sound when all are in use.
const VOICES: usize = 12;

pub(crate) fn record(arena: &Arena) -> Result<Preview, Error> {
    let shot = Shot::close_up(arena.options.projection, arena.origin());
    // A script runs within one tick, so every sound starts in the first.
    let simulation = arena.fire(shot.camera(), shot.screen())?;
    let started = &simulation.events().sounds;
    let heard = &started[started.len().saturating_sub(VOICES)..];

    let (mut samples, mut notes) = (BTreeMap::new(), Vec::new());
    for event in heard {
        let entry = arena.entries.read(&ArchiveName::SAMPLES.entry(event.sample.0 as usize))?;
        let (sound, coding) = Sound::decode(&entry.unwrap_or_default());
        if samples.insert(event.sample, sound).is_none() && coding == Coding::Unrecognised {
            notes.push(Note::UnrecognisedSample(event.sample));
        }
    }
    let voices = heard.iter().map(|e| Voice::new(&samples[&e.sample], e.pitch, e.volume, e.pan));
    let voices: Vec<_> = voices.collect();

    let frames_in = |Millis(time)| (u64::from(time) * u64::from(MIXER_RATE) / 1000) as usize;
    let longest = voices.iter().map(Voice::length).max().unwrap_or(0);
    let frames = match arena.options.duration {
        Some(duration) => frames_in(duration),
        None if longest > frames_in(Options::ENDLESS_CAP) => {
            notes.push(Note::CutOff(Options::ENDLESS_CAP));
            frames_in(Options::ENDLESS_CAP)
        }
        // Some players refuse a file with no frames.
        None => longest.max(frames_in(Millis(arena.options.tick.0.into()))),
    };
    let mix = mixer::mix(&voices, frames);
    if mix.samples.iter().all(|&sample| sample == 0) {
        notes.push(Note::Silent);
    }
    let duration = Millis((1000 * frames as u64).div_ceil(MIXER_RATE.into()) as u32);
    Ok(Preview { file: mix.to_wav().map_err(Error::encoding)?, duration, frames: None, notes })
}
