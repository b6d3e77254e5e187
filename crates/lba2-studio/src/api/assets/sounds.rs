//! Samples, to be heard and seen.

use std::sync::Arc;

use axum::http::header::CONTENT_TYPE;
use axum::response::IntoResponse;
use lba2_content::Content;
use lba2_formats::ArchiveName;
use lba2_formats::sound::Sound;
use serde::Deserialize;
use serde_json::{Value, json};

use crate::desk::Desk;
use crate::refusal::{Refusal, Reply};

const MOST_COLUMNS: usize = 400;
/// The page's `--note`.
const INK: &str = "#78b7ff";

#[derive(Deserialize)]
pub(super) struct Sample {
    number: u16,
}

pub(super) fn wav(desk: &Arc<Desk>, sample: Sample) -> Reply<impl IntoResponse + use<>> {
    Ok(([(CONTENT_TYPE, "audio/wav")], decoded(&desk.content(), sample.number.into())?.to_wav()?))
}

/// A picture that stretches to any size.
pub(super) fn waveform(desk: &Arc<Desk>, sample: Sample) -> Reply<impl IntoResponse + use<>> {
    let samples = decoded(&desk.content(), sample.number.into())?.samples;
    let columns = samples.chunks(samples.len().div_ceil(MOST_COLUMNS).max(1));
    let width = columns.len().max(1);
    // Each column reaches the middle line, so that silence shows too.
    let bar = |(x, column): (usize, &[i16])| {
        let heights = column.iter().map(|&sample| 128 - (sample >> 8));
        let (top, bottom) = (heights.clone().fold(127, i16::min), heights.fold(129, i16::max));
        format!("M{x} {top}h1V{bottom}h-1z")
    };
    let path: String = columns.enumerate().map(bar).collect();
    let svg = format!(
        "<svg xmlns='http://www.w3.org/2000/svg' width='400' height='256' viewBox='0 0 {width} 256' \
         preserveAspectRatio='none'><path fill='{INK}' d='{path}'/></svg>"
    );
    Ok(([(CONTENT_TYPE, "image/svg+xml")], svg))
}

pub(super) fn about(content: &Content, number: usize) -> Reply<Value> {
    let sound = decoded(content, number)?;
    let seconds = sound.frames() as f64 / f64::from(sound.rate);
    Ok(json!({ "rate": sound.rate, "channels": sound.channels, "seconds": seconds }))
}

fn decoded(content: &Content, number: usize) -> Reply<Sound> {
    let entry = content.entries().read(&ArchiveName::SAMPLES.entry(number))?;
    let entry = entry.ok_or_else(|| Refusal::missing(format!("there is no sample {number}")))?;
    Ok(Sound::decode(&entry).0)
}
