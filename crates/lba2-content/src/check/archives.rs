//! Archives and entries that the engine's loaders cannot take.

use lba2_formats::island::{Cache, CacheSizes};
use lba2_formats::{ArchiveName, Entries};
use lba2_hqr::{Archive, Kind, Place, Problem};
use lba2_lang::Spot;

use super::{Checker, Rule, rules};
use crate::record::RecordId;

rules! {
    "Archives"
    BLANK_FIRST: Error "blank-first-slot",
        "Slot 0 is blank, outside a voice bank.",
        "It loads nothing from the archive.",
        "Put an entry in slot 0, even an empty one.";
    FINAL_SLOT: Warning "final-slot",
        "The table's last word is not the file's length.",
        "It does not mind, but the file may be cut short.",
        "Get a whole copy of the file.";
    NO_ENTRY: Error "no-entry",
        "A slot points at the file's end, or a brick's slot is blank.",
        "It takes other bytes for the entry's header.",
        "Put an entry in the slot.";
    TOO_MANY_SLOTS: Error "too-many-slots",
        "More than 511 voices in a bank, or more than 20,000 bricks.",
        "It overruns a fixed table.",
        "Use fewer.";
    UNKNOWN_METHOD: Error "unknown-method",
        "A compression method that the slot's loader lacks: 3 and up, or 2 for a brick or a voice.",
        "It loads nothing, or garbage.",
        "Replace the entry.";
    BROKEN_STREAM: Error "broken-stream",
        "A stream that ends early, or copies from before its start.",
        "It reads stray bytes or crashes.",
        "Replace the entry from a good copy.";
    STREAM_OVERRUN: Error "stream-overrun",
        "A stream whose last match runs past its size, or a compressed empty entry.",
        "The 1997 decoder never stops, and crashes.",
        "Pack the entry again: `hqr extract`, then `hqr replace`.";
    IN_PLACE_MARGIN: Error "in-place-margin",
        "A stream whose tail packs so badly that it needs a margin above 512 bytes, or 500 for a brick.",
        "It unpacks in place, overwrites what it has not read yet, and gets wrong bytes or crashes.",
        "Pack the entry again, which stores it: `hqr extract`, then `hqr replace`.";
    MUST_BE_STORED: Error "must-be-stored",
        "A compressed entry in a slot that is loaded into a buffer with no spare room.",
        "It corrupts the memory after that buffer.",
        "Pack the entry again, which stores it: `hqr extract`, then `hqr replace`.";
    ODD_PACKING: Warning "odd-packing",
        "Padding after a stream, a stream no smaller than its content, or a stored entry whose two sizes differ.",
        "It loads the entry, but other tools may misread it.",
        "Pack the entry again: `hqr extract`, then `hqr replace`.";
    TOO_LARGE: Error "entry-too-large",
        "An entry larger than its buffer or its cache, or than the size that its archive declares.",
        "It exits, or overruns the buffer.",
        "Make the entry smaller. `build` raises a declared size by itself.";
    SMALL_CACHE: Warning "small-cache",
        "An entry larger than the least that its cache can be.",
        "It exits on a machine with little memory.",
        "Make the entry smaller.";
    VOICE_CHAIN: Warning "voice-chain",
        "A voice part whose first byte does not say whether another part follows.",
        "It stops early, or runs on into the next line.",
        "Replace the part, which sets the flag.";
    CLIP_LIST: Error "clip-list",
        "The last slot of `anim3ds.hqr` is not the list of clips.",
        "It takes that entry for the list, and shows stray frames.",
        "Put new frames before the list.";
}

pub(super) fn check(checker: &mut Checker<'_>, name: &ArchiveName) {
    let Ok(Some(archive)) = checker.game.archive(name) else { return };
    for (place, problem) in archive.problems(name.as_str()) {
        let message = cause_of(problem);
        match place {
            Place::Table => checker.raise_on_archive(rule_of(problem), name, message),
            Place::Slot { slot, part } => checker
                .at(RecordId::Entry { entry: name.clone().entry(slot), part })
                .raise(rule_of(problem), Spot::whole(), message),
        }
    }
    island_caches(checker, name, archive);
    if Kind::of(name.as_str()) == Kind::SpriteAnimations {
        clip_list(checker, name, archive);
    }
}

fn rule_of(problem: Problem) -> &'static Rule {
    match problem {
        Problem::BlankFirst => BLANK_FIRST,
        Problem::FinalSlot => FINAL_SLOT,
        Problem::TooMany { .. } => TOO_MANY_SLOTS,
        Problem::NoEntry | Problem::BlankBrick => NO_ENTRY,
        Problem::UnknownMethod | Problem::WrongMethod => UNKNOWN_METHOD,
        Problem::Truncated | Problem::BeforeStart => BROKEN_STREAM,
        Problem::Overshoot | Problem::EmptyCompressed => STREAM_OVERRUN,
        Problem::InPlace { .. } => IN_PLACE_MARGIN,
        Problem::MustBeStored => MUST_BE_STORED,
        Problem::NoRoom { .. } => TOO_LARGE,
        Problem::SmallCache { .. } => SMALL_CACHE,
        Problem::VoiceChain => VOICE_CHAIN,
        _ => ODD_PACKING,
    }
}

/// The problem's sentence without its consequence, which the rule gives.
fn cause_of(problem: Problem) -> String {
    let sentence = problem.to_string();
    [", so ", ", which ", ", where "]
        .iter()
        .fold(&*sentence, |s, mark| s.split(mark).next().unwrap_or(s))
        .into()
}

/// `ress.hqr` entry 2 gives the least size of the three caches that islands load through.
fn island_caches(checker: &mut Checker<'_>, name: &ArchiveName, archive: &Archive) {
    let Ok(Some(sizes)) = checker.game.read(&CacheSizes::ENTRY) else { return };
    let Ok(sizes) = CacheSizes::read(&sizes) else { return };
    for slot in 0..archive.len() {
        let Some(cache) = Cache::of(&name.clone().entry(slot)) else { continue };
        let (size, room) = (archive.parts(slot).first().map_or(0, |e| e.size()), sizes.get(cache));
        let message =
            format_args!("the content has {size} bytes, but ress.hqr entry 2 promises {room}");
        let record = RecordId::entry(name.clone().entry(slot));
        checker.at(record).raise_if(size > room, SMALL_CACHE, Spot::whole(), message);
    }
}

fn clip_list(checker: &mut Checker<'_>, name: &ArchiveName, archive: &Archive) {
    const CLIP_SIZE: usize = 8;
    let entry = name.clone().entry(archive.len().saturating_sub(1));
    let Ok(Some(last)) = checker.game.read(&entry) else { return };
    // A frame starts with its own offset table, and a clip with its name.
    let is_frame = last.starts_with(&8u32.to_le_bytes());
    let broken = is_frame || !last.len().is_multiple_of(CLIP_SIZE);
    let message = "the last entry is not a list of clips";
    checker.at(RecordId::entry(entry)).raise_if(broken, CLIP_LIST, Spot::whole(), message);
}
