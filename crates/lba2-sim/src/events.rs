//! What a tick asks of its host.

use lba2_formats::SampleId;

/// What happened in one tick, each list in order.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Events {
    /// The sounds that started.
    pub sounds: Vec<Sound>,
    /// The hits on the owner.
    pub hits: Vec<Hit>,
}

/// A sound, as it reaches the mixer.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct Sound {
    /// What plays.
    pub sample: SampleId,
    /// Its rate, of which 4096 is the recorded one. It can be 0 or less.
    pub pitch: i32,
    /// Its volume, of which 127 is full. It can be more.
    pub volume: i32,
    /// Its place, from 0 at the left to 127.
    pub pan: i32,
}

/// An extra striking an actor.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct Hit {
    /// The damage.
    pub force: u8,
}
