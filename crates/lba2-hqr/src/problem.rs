//! The writer's rules that an archive breaks, and the hazards that it holds for an engine.

use std::fmt;

use crate::sizes::{self, Backgrounds};
use crate::{Archive, Entry, Error, Kind, Method, Rules};

const MAX_VOICE_SLOTS: usize = 511;
const MAX_BRICKS: usize = 20_000;

/// Something that a writer should not have done. It displays as a sentence for the user.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, thiserror::Error)]
#[non_exhaustive]
pub enum Problem {
    /// Slot 0 is blank outside a voice bank.
    #[error("slot 0 is blank, so the engine loads nothing from this archive")]
    BlankFirst,
    /// The table's last word is not the file's length.
    #[error("the final slot is not the file's length; the file may be cut short")]
    FinalSlot,
    /// A voice bank has more slots, or `lba_bkg.hqr` more bricks, than the engine's table.
    #[error("there are {count} voices or bricks, but the engine has room for {room}")]
    TooMany {
        /// How many there are.
        count: usize,
        /// The most that fit.
        room: usize,
    },
    /// A slot points at the file's end.
    #[error("the slot points at the file's end, where the engine reads a stale header")]
    NoEntry,
    /// A brick's slot is blank.
    #[error("the slot is blank, which the brick loader does not check for")]
    BlankBrick,
    /// The method is none of the three.
    #[error("the engine has no such compression method")]
    UnknownMethod,
    /// A stored entry's two sizes differ.
    #[error("the entry is stored but its two sizes differ, which misleads other tools")]
    StoredSizes,
    /// The stream ends before the content does.
    #[error("the stream ends early, so the engine reads stray bytes or crashes")]
    Truncated,
    /// A match copies from before the content.
    #[error("a match reaches before the content, which crashes the engine")]
    BeforeStart,
    /// The last match runs past the content.
    #[error("the last match runs past the content, which crashes the 1997 engine")]
    Overshoot,
    /// An entry with no content is compressed.
    #[error("the entry is empty but compressed, which crashes the 1997 engine")]
    EmptyCompressed,
    /// The stream is no smaller than the content.
    #[error("the stream is no smaller than the content, which misleads other tools")]
    NoGain,
    /// Bytes follow the last token.
    #[error("unused bytes follow the stream")]
    Padding,
    /// Decoding in place overwrites the stream before it is read.
    #[error("decoding in place needs a margin of {margin} bytes, but the engine has {room}")]
    InPlace {
        /// The entry's [`margin`](Entry::margin).
        margin: usize,
        /// The loader's.
        room: usize,
    },
    /// The slot cannot take a compressed entry.
    #[error("the entry is compressed, which corrupts the engine's memory in this slot")]
    MustBeStored,
    /// The slot's loader does not have method 2.
    #[error("the engine cannot decode method 2 in this slot")]
    WrongMethod,
    /// The content is larger than the engine's buffer, or than slot 0 declares.
    #[error("the content has {size} bytes, but the engine has room for {room}")]
    NoRoom {
        /// The content's size.
        size: usize,
        /// The most that fits.
        room: usize,
    },
    /// The content loads only on a machine that gives the engine more than the least cache.
    #[error("the content has {size} bytes, but the engine's cache may have only {room}")]
    SmallCache {
        /// The content's size.
        size: usize,
        /// The least size of the cache.
        room: usize,
    },
    /// A voice's last part is flagged to go on, or an earlier part is not.
    #[error("the voice's flag does not say whether another part follows")]
    VoiceChain,
}

impl Problem {
    /// A name that never changes, such as `in-place`.
    pub const fn name(self) -> &'static str {
        match self {
            Self::BlankFirst => "blank-first",
            Self::FinalSlot => "final-slot",
            Self::TooMany { .. } => "too-many",
            Self::NoEntry => "no-entry",
            Self::BlankBrick => "blank-brick",
            Self::UnknownMethod => "unknown-method",
            Self::StoredSizes => "stored-sizes",
            Self::Truncated => "truncated",
            Self::BeforeStart => "before-start",
            Self::Overshoot => "overshoot",
            Self::EmptyCompressed => "empty-compressed",
            Self::NoGain => "no-gain",
            Self::Padding => "padding",
            Self::InPlace { .. } => "in-place",
            Self::MustBeStored => "must-be-stored",
            Self::WrongMethod => "wrong-method",
            Self::NoRoom { .. } => "no-room",
            Self::SmallCache { .. } => "small-cache",
            Self::VoiceChain => "voice-chain",
        }
    }
}

/// Where in an archive a [`Problem`] is.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Place {
    /// The table as a whole.
    Table,
    /// One slot.
    Slot {
        /// The slot's number.
        slot: usize,
        /// The index among its [`parts`](Archive::parts).
        part: usize,
    },
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Table => f.write_str("table"),
            Self::Slot { slot, part: 0 } => write!(f, "slot {slot}"),
            Self::Slot { slot, part } => write!(f, "slot {slot} part {part}"),
        }
    }
}

impl Entry {
    /// What is wrong with this entry in a slot that has these rules.
    pub fn problems(&self, rules: Rules) -> Vec<Problem> {
        let (size, stored_size) = (self.size(), self.stored_size());
        let mut problems = Vec::new();
        let mut note = |applies: bool, problem| problems.extend(applies.then_some(problem));
        match self.survey() {
            Ok(None) => note(size != stored_size, Problem::StoredSizes),
            Ok(Some(survey)) => {
                let (margin, room) = (survey.margin, rules.margin().unwrap_or(usize::MAX));
                note(size == 0, Problem::EmptyCompressed);
                note(size != 0 && stored_size >= size, Problem::NoGain);
                note(survey.overshoots, Problem::Overshoot);
                note(survey.is_padded, Problem::Padding);
                note(margin > room, Problem::InPlace { margin, room });
            }
            Err(Error::UnknownMethod(_)) => note(true, Problem::UnknownMethod),
            Err(Error::BeforeStart { .. }) => note(true, Problem::BeforeStart),
            Err(_) => note(true, Problem::Truncated),
        }
        let is_forbidden = !rules.allows(self.method().unwrap_or(Method::Stored));
        note(is_forbidden && rules.must_be_stored(), Problem::MustBeStored);
        note(is_forbidden && !rules.must_be_stored(), Problem::WrongMethod);
        let room = rules.room().unwrap_or(usize::MAX);
        note(size > room, Problem::NoRoom { size, room });
        problems
    }
}

impl Archive {
    /// Everything that is wrong with this archive under this file name, in the order of its slots.
    /// An entry's problems are not listed again for a repeat that has the same rules.
    pub fn problems(&self, file_name: &str) -> Vec<(Place, Problem)> {
        let kind = Kind::of(file_name);
        let backgrounds = Backgrounds::of(kind, self);
        let bricks = backgrounds.as_ref().map_or(0..0, |header| header.bricks.clone());
        let declared = sizes::declared(kind, self);
        let mut seen = std::collections::HashSet::new();

        let table = self.table_problems(kind, bricks.len());
        let mut problems: Vec<_> = table.map(|problem| (Place::Table, problem)).collect();
        for slot in 0..self.len() {
            let mut note = |part, problem| problems.push((Place::Slot { slot, part }, problem));
            let parts = self.parts(slot);
            let Some(size) = parts.first().map(Entry::size) else {
                if self.points_at_end(slot) {
                    note(0, Problem::NoEntry);
                } else if bricks.contains(&slot) {
                    note(0, Problem::BlankBrick);
                }
                continue;
            };
            for room in declared.iter().filter(|d| d.slots.contains(&slot)).map(|d| d.size) {
                if size > room {
                    note(0, Problem::NoRoom { size, room });
                }
            }
            let rules = Rules::of(kind, slot, backgrounds.as_ref());
            if !seen.insert((self.repeat_of(slot).unwrap_or(slot), rules)) {
                continue;
            }
            if let Some((room, most)) = kind.cache()
                && (room + 1..=most).contains(&size)
            {
                note(0, Problem::SmallCache { size, room });
            }
            for (part, entry) in parts.iter().enumerate() {
                entry.problems(rules).into_iter().for_each(|problem| note(part, problem));
                let goes_on = part + 1 < parts.len();
                if kind == Kind::Voices && voice_flag(entry).is_some_and(|flag| flag != goes_on) {
                    note(part, Problem::VoiceChain);
                }
            }
        }
        problems
    }

    fn table_problems(&self, kind: Kind, bricks: usize) -> impl Iterator<Item = Problem> {
        let is_voices = kind == Kind::Voices;
        let (count, room) =
            if is_voices { (self.len(), MAX_VOICE_SLOTS) } else { (bricks, MAX_BRICKS) };
        let starts_blank = !self.is_empty() && self.parts(0).is_empty() && !self.points_at_end(0);
        let problems = [
            (starts_blank && !is_voices).then_some(Problem::BlankFirst),
            self.has_false_final_slot().then_some(Problem::FinalSlot),
            (count > room).then_some(Problem::TooMany { count, room }),
        ];
        problems.into_iter().flatten()
    }
}

fn voice_flag(entry: &Entry) -> Option<bool> {
    Some(*entry.content().ok()?.first()? != 0)
}
