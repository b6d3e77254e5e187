//! Samples and voices.

mod convert;
mod import;
mod voices;

use lba2_formats::Namespace;
use lba2_formats::sound::{Coding, Sound};
use lba2_lang::Spot;

pub(crate) use self::voices::end_cut_chains;
use super::{Kind, Layout};
use crate::asset::{Asset, Compiled, Context, Decompiled, Sources};
use crate::check::{At, rules};
use crate::record::RecordId;
use crate::{Cause, Detail, File, Finding, Rule};

pub(super) const KINDS: &[&dyn Kind] = &[&Samples, &voices::Voices];

const WAV: &str = "wav";

rules! {
    "Audio"
    HEADERLESS_SOUND: Note "headerless-sound",
        "A sample or a voice that is neither a whole WAV file nor a Creative Voice file.",
        "It plays every byte as 8-bit sound at 44100 Hz, which is most often noise.",
        "Replace it with a WAV file in `audio/`.";
}

struct Samples;

impl Kind for Samples {
    fn layout(&self) -> Layout {
        Layout::new("samples", "audio/samples", &[WAV]).of(Namespace::Sample)
    }

    fn decompile(&self, asset: Asset<'_>, _: &Context<'_>) -> Result<Decompiled, Cause> {
        Ok(Decompiled::default().with(WAV, decode(&asset.content()?).to_smallest_wav()?))
    }

    fn compile(&self, sources: &Sources, context: &Context<'_>) -> Result<Compiled, Vec<Finding>> {
        let file = sources.file(WAV)?;
        let sound = read(file)?;
        let old = Asset { id: &sources.id, game: context.base }.content().unwrap_or_default();
        if !old.is_empty() && decode(&old) == sound {
            return Ok(Compiled::default().with(sources.id.clone(), old));
        }
        let mut entry = encode(&convert::playable(sound), file)?;
        // Some games alter the first letter of `RIFF`, which the engine ignores.
        if let [first, b'I', b'F', b'F', ..] = old[..] {
            entry[0] = first;
        }
        Ok(Compiled::default().with(sources.id.clone(), entry))
    }

    fn rules(&self) -> &'static [&'static Rule] {
        RULES
    }

    fn check(&self, asset: Asset<'_>, at: &mut At<'_, '_>) -> Result<(), Cause> {
        check_header(&asset.content()?, at);
        Ok(())
    }

    fn compare(&self, sides: [(Asset<'_>, &Context<'_>); 2]) -> Vec<Detail> {
        compare("", sides[0].0.id, sides.map(|(asset, _)| asset))
    }
}

fn decode(entry: &[u8]) -> Sound {
    Sound::decode(entry).0
}

fn read(file: &File) -> Result<Sound, Vec<Finding>> {
    import::read(&file.content).map_err(|cause| file.error(cause))
}

fn encode(sound: &Sound, source: &File) -> Result<Vec<u8>, Vec<Finding>> {
    sound.to_smallest_wav().map_err(|cause| source.error(cause))
}

fn check_header(entry: &[u8], at: &mut At<'_, '_>) {
    let headerless = Coding::of(entry) == Coding::Unrecognised;
    at.raise_if(headerless, HEADERLESS_SOUND, Spot::whole(), "the sound has no usable header");
}

/// How the sound in `record` differs between two games.
fn compare(place: &str, record: &RecordId, sides: [Asset<'_>; 2]) -> Vec<Detail> {
    let [Ok(old), Ok(new)] = sides.map(|asset| asset.get(record)) else { return Vec::new() };
    let sounds = [old, new].map(|entry| entry.map(|entry| decode(&entry)));
    let length = |sound: &Sound| {
        let seconds = sound.frames() as f64 / f64::from(sound.rate);
        format!("{} samples ({seconds:.3} s)", sound.frames())
    };
    let [Some(old), Some(new)] = &sounds else {
        let [old, new] = sounds.map(|sound| sound.as_ref().map(length));
        let detail = Detail { place: place.into(), field: None, old, new };
        return Vec::from_iter((detail.old != detail.new).then_some(detail));
    };
    let both = [old, new];
    let mut details = vec![
        Detail::changed(place, "rate", both.map(|sound| format!("{} Hz", sound.rate))),
        Detail::changed(place, "channels", both.map(|sound| sound.channels)),
        Detail::changed(place, "length", both.map(length)),
    ];
    details.retain(|detail| detail.old != detail.new);
    let pairs = old.samples.iter().zip(&new.samples).enumerate();
    let mut differing = pairs.filter(|(_, (was, is))| was != is);
    if (old.rate, old.channels) == (new.rate, new.channels)
        && let Some((index, (was, is))) = differing.next()
    {
        let first = index / usize::from(new.channels);
        let field = match differing.count() {
            0 => format!("sample {first}"),
            more => format!("sample {first} and {more} more"),
        };
        details.push(Detail::changed(place, &field, [was, is]));
    }
    details
}
