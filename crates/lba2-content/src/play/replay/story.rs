//! What has happened so far, as much of it as a player is shown.

use std::collections::VecDeque;
use std::sync::Arc;

use lba2_formats::{SceneId, TextId};
use lba2_sim::Happening;
use serde::Serialize;

use super::Line;
use crate::Playthrough;

const LONGEST_LOG: usize = 100;
/// A line stays up for this long, and then for so much a letter.
const READING_MS: [u64; 2] = [1500, 50];
const MOST_SPEECHES: usize = 3;

/// The past of a [`Replay`](super::Replay).
#[derive(Debug, Clone, Default)]
#[non_exhaustive]
pub struct Story {
    /// The latest hundred events.
    pub log: VecDeque<Arc<Entry>>,
    /// The lines that are still being read.
    pub speeches: Vec<Speech>,
    /// How many of the case's answers have been used.
    pub answered: usize,
    /// The question at which play waits, because the case has no answer to it.
    pub question: Option<Question>,
    /// The error that stopped the run.
    pub failure: Option<Entry>,
}

/// Something that happened.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Entry {
    /// When.
    pub tick: u64,
    /// In words.
    pub message: String,
    /// The script line that did it, if one did.
    pub source: Option<Line>,
}

/// A line of dialogue.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Speech {
    /// The actor's name.
    pub speaker: String,
    /// What it says.
    pub words: String,
    #[serde(skip)]
    until_ms: u64,
}

/// A question, and the answers on offer.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Question {
    /// Who asks what.
    #[serde(flatten)]
    pub speech: Speech,
    /// Each one's text id and words.
    pub choices: Vec<(i64, String)>,
}

impl Story {
    /// Adds the latest tick of a case that has so many `answers`.
    pub(super) fn extend(&mut self, play: &mut Playthrough<'_>, answers: usize) {
        let now_ms = play.world.ticks() * u64::from(play.player.start().tick.0.unsigned_abs());
        self.speeches.retain(|speech| now_ms < speech.until_ms);
        for (event, note) in play.events_and_notes() {
            let (scene, guide) = (SceneId(note.scene), &mut play.guide);
            if let Happening::Said { actor, island, text, .. }
            | Happening::Asked { actor, island, text, .. } = event.what
            {
                let speaker = guide.actor(scene, actor);
                let mut read =
                    |id: TextId| guide.words(island, id).unwrap_or_else(|| format!("({id})"));
                let words = read(text);
                let until_ms =
                    now_ms + READING_MS[0] + READING_MS[1] * words.chars().count() as u64;
                let speech = Speech { speaker, words, until_ms };
                match event.what {
                    Happening::Asked { .. } if self.answered < answers => self.answered += 1,
                    Happening::Asked { choices, .. } => {
                        let choices =
                            choices.into_iter().map(|id| (id.0.into(), read(id))).collect();
                        // The rest of the tick follows from an answer that nobody gave.
                        self.question = Some(Question { speech, choices });
                        break;
                    }
                    _ => {
                        self.speeches.retain(|old| {
                            (&old.speaker, &old.words) != (&speech.speaker, &speech.words)
                        });
                        self.speeches.push(speech);
                    }
                }
            }
            let source = event.place.and_then(|place| guide.line(place).cloned());
            self.log.push_back(Arc::new(Entry { tick: note.tick, message: note.message, source }));
        }
        self.log.drain(..self.log.len().saturating_sub(LONGEST_LOG));
        self.speeches.drain(..self.speeches.len().saturating_sub(MOST_SPEECHES));
    }

    pub(super) fn fail(&mut self, play: &mut Playthrough<'_>, error: &lba2_sim::Error) {
        let source = error.place().and_then(|place| play.guide.line(place).cloned());
        self.failure =
            Some(Entry { tick: play.world.ticks(), message: play.explain(error).0, source });
    }
}
