//! Voices: for each line of text, a chain of pieces whose first bytes say whether more follow.

use bytes::Bytes;
use lba2_formats::ArchiveName;
use lba2_formats::sound::{Sound, VOICE_PIECE_SIZE};
use lba2_hqr::Archive;

use super::{WAV, check_header, compare, convert, decode, encode, read};
use crate::asset::{Asset, Compiled, Context, Decompiled, Sources};
use crate::check::At;
use crate::kinds::{Kind, Layout};
use crate::overlay::Parts;
use crate::project::Stem;
use crate::record::RecordId;
use crate::{Cause, Detail, File, Finding};

const LAST: u8 = 0;
const MORE: u8 = 1;
/// The 16-bit samples that fit in a piece after its header.
const PIECE_SAMPLES: usize = (VOICE_PIECE_SIZE - 44) / 2;
/// The run of samples over which loudness is judged when looking for a pause.
const PAUSE: usize = 1024;

pub(super) struct Voices;

impl Kind for Voices {
    fn layout(&self) -> Layout {
        Layout::new("voices", "audio/voices", &[WAV])
    }

    fn owner(&self, record: &RecordId) -> Option<RecordId> {
        let RecordId::Entry { entry, .. } = record else { return None };
        pack(&entry.archive).map(|_| RecordId::entry(entry.clone()))
    }

    fn records(&self, asset: Asset<'_>) -> Vec<RecordId> {
        let stored = |record: &RecordId| matches!(asset.game.stored(record), Ok(Some(_)));
        let later = (1..).map(|part| piece(asset.id, part)).take_while(stored);
        [asset.id.clone()].into_iter().chain(later).collect()
    }

    fn stem(&self, asset: &RecordId) -> String {
        let archive = asset.archive();
        let slot = asset.slot_in(&archive).unwrap_or(0);
        format!("{}/{slot:03}", pack(&archive).unwrap_or_default())
    }

    fn recognise(&self, stem: &Stem) -> Option<RecordId> {
        let [pack] = &stem.folders[..] else { return None };
        Some(RecordId::entry(ArchiveName::parse(&format!("vox/{pack}.vox"))?.entry(stem.number?)))
    }

    fn takes_suffix(&self, suffix: &str) -> bool {
        part_of(suffix).is_some()
    }

    fn decompile(&self, asset: Asset<'_>, _: &Context<'_>) -> Result<Decompiled, Cause> {
        let mut source = Decompiled::default();
        for (part, entry) in self.pieces(asset)?.iter().enumerate() {
            source = source.with(&suffix_of(part), decode(entry).to_smallest_wav()?);
        }
        Ok(source)
    }

    fn compile(&self, sources: &Sources, context: &Context<'_>) -> Result<Compiled, Vec<Finding>> {
        let old = self.pieces(Asset { id: &sources.id, game: context.base }).unwrap_or_default();
        let mut files = Vec::from_iter(sources.suffixes().filter_map(|s| Some((part_of(s)?, s))));
        files.sort_unstable();
        // A new recording is of the whole line, so the base's later pieces must not follow it.
        if files.iter().all(|&(part, suffix)| sources.is_own(suffix) == (part == 0)) {
            files.truncate(1);
        }
        let mut pieces = Vec::new();
        for (part, suffix) in files {
            let file = sources.file(suffix)?;
            let sound = read(file)?;
            match old.get(part) {
                Some(entry) if decode(entry) == sound => pieces.push(entry.to_vec()),
                _ if sound.samples.is_empty() => {}
                _ => pieces.extend(split(&convert::playable(sound), file)?),
            }
        }
        let more = |part: usize| old.get(part)?.first().copied().filter(|&flag| flag != LAST);
        let (count, mut compiled) = (pieces.len(), Compiled::default());
        for (part, mut entry) in pieces.into_iter().enumerate() {
            if let Some(flag) = entry.first_mut() {
                *flag =
                    if part + 1 < count { more(part).or(more(0)).unwrap_or(MORE) } else { LAST };
            }
            compiled = compiled.with(piece(&sources.id, part), entry);
        }
        Ok(compiled)
    }

    fn check(&self, asset: Asset<'_>, at: &mut At<'_, '_>) -> Result<(), Cause> {
        for (part, entry) in self.pieces(asset)?.iter().enumerate() {
            check_header(entry, &mut at.on(piece(asset.id, part)));
        }
        Ok(())
    }

    fn compare(&self, sides: [(Asset<'_>, &Context<'_>); 2]) -> Vec<Detail> {
        let [old, new] = sides.map(|(asset, _)| asset);
        let count = self.records(old).len().max(self.records(new).len());
        let of_part = |part: usize| {
            let place = if count > 1 { format!("piece {}", part + 1) } else { String::new() };
            compare(&place, &piece(old.id, part), [old, new])
        };
        (0..count).flat_map(of_part).collect()
    }
}

impl Voices {
    fn pieces(&self, asset: Asset<'_>) -> Result<Vec<Bytes>, Cause> {
        self.records(asset).iter().map(|id| Ok(Asset { id, ..asset }.content()?)).collect()
    }
}

/// `changes`, and for each voice that they cut short, the flag that makes its new last piece so.
pub(crate) fn end_cut_chains(name: &ArchiveName, archive: &Archive, mut changes: Parts) -> Parts {
    let cuts = changes.iter().filter(|(_, content)| content.is_none() && pack(name).is_some());
    let ended = cuts.filter_map(|(&(slot, cut), _)| {
        let part = cut.checked_sub(1)?;
        let content = match changes.get(&(slot, part)) {
            Some(new) => new.clone()?,
            None => archive.parts(slot).get(part)?.content().ok()?,
        };
        let (_, rest) = content.split_first().filter(|&(&flag, _)| flag != LAST)?;
        Some(((slot, part), Some([&[LAST], rest].concat().into())))
    });
    let ended = Vec::from_iter(ended);
    changes.extend(ended);
    changes
}

/// `en_000` for `vox/en_000.vox`.
fn pack(archive: &ArchiveName) -> Option<&str> {
    archive.as_str().strip_prefix("vox/")?.strip_suffix(".vox")
}

fn piece(voice: &RecordId, part: usize) -> RecordId {
    match voice {
        RecordId::Entry { entry, .. } => RecordId::Entry { entry: entry.clone(), part },
        RecordId::Item { .. } => voice.clone(),
    }
}

fn suffix_of(part: usize) -> String {
    if part == 0 { WAV.into() } else { format!("{}.{WAV}", part + 1) }
}

fn part_of(suffix: &str) -> Option<usize> {
    let number = suffix.split_once('.').map_or(Some(1), |(number, _)| number.parse().ok())?;
    usize::checked_sub(number, 1).filter(|&part| suffix_of(part) == suffix)
}

/// One channel of sound as entries that fit. The engine leaves a short gap between two pieces, so
/// each cut is at the quietest moment of the second half of what would fit.
fn split(sound: &Sound, source: &File) -> Result<Vec<Vec<u8>>, Vec<Finding>> {
    let whole = encode(sound, source)?;
    if whole.len() <= VOICE_PIECE_SIZE {
        return Ok(vec![whole]);
    }
    let (mut rest, mut pieces) = (&sound.samples[..], Vec::new());
    while !rest.is_empty() {
        let loudness = |&at: &usize| -> u32 {
            rest[at - PAUSE / 2..at + PAUSE / 2].iter().map(|s| u32::from(s.unsigned_abs())).sum()
        };
        let cuts = (PIECE_SAMPLES / 2..PIECE_SAMPLES - PAUSE).rev().step_by(PAUSE / 2);
        let cut = (rest.len() > PIECE_SAMPLES).then(|| cuts.min_by_key(loudness)).flatten();
        let (samples, after) = rest.split_at(cut.unwrap_or(rest.len()));
        pieces.push(encode(&Sound { samples: samples.into(), ..*sound }, source)?);
        rest = after;
    }
    Ok(pieces)
}
