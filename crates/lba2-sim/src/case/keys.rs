//! Keys by name, and which are down on each tick.

use std::str::FromStr;

use lba2_formats::vocabulary::Inputs;
use serde::de::Error;
use serde::{Deserialize, Deserializer, Serializer};

use super::{CaseError, Hold};
use crate::nav::Route;

/// The keys that the engine's recordings know by the engine's name rather than by ours.
const BY_ENGINE_NAME: Inputs =
    Inputs::RECENTRE.union(Inputs::ATHLETIC).union(Inputs::AGGRESSIVE).union(Inputs::DISCREET);

fn named<'a>(names: impl IntoIterator<Item = &'a str>) -> Result<Inputs, String> {
    let key = |name: &str| {
        let bit = Inputs::VOCABULARY.value(name.trim()).ok_or_else(|| {
            let known: Vec<_> = Inputs::VOCABULARY.words.iter().map(|word| word.name).collect();
            format!("there is no key `{name}`; the keys are {}", known.join(", "))
        })?;
        Ok(Inputs::from_bits_retain(bit as u32))
    };
    names.into_iter().map(key).collect()
}

pub(super) fn deserialize<'de, D: Deserializer<'de>>(from: D) -> Result<Inputs, D::Error> {
    named(Vec::<String>::deserialize(from)?.iter().map(String::as_str)).map_err(D::Error::custom)
}

pub(super) fn serialize<S: Serializer>(keys: &Inputs, to: S) -> Result<S::Ok, S::Error> {
    let among = |keys: Inputs, bit: i64| i64::from(keys.bits()) & bit != 0;
    let words = Inputs::VOCABULARY.words.iter().filter(|word| among(*keys, word.value));
    to.collect_seq(words.map(|word| {
        if among(BY_ENGINE_NAME, word.value) { word.engine_name } else { word.name }.to_uppercase()
    }))
}

/// Reads `up+left:10-50`, or `action:60` for one tick.
impl FromStr for Hold {
    type Err = CaseError;

    fn from_str(text: &str) -> Result<Self, CaseError> {
        let parts = text.split_once(':').and_then(|(keys, ticks)| {
            let (from, to) = ticks.split_once('-').unwrap_or((ticks, ticks));
            Some((keys, from.trim().parse().ok()?, to.trim().parse().ok()?))
        });
        let (keys, from, to) =
            parts.filter(|&(_, from, to)| (1..=to).contains(&from)).ok_or_else(|| {
                CaseError("write keys and ticks from 1, as in `up+left:10-50` or `talk:60`".into())
            })?;
        Ok(Self { from, to, keys: named(keys.split('+')).map_err(CaseError)? })
    }
}

/// The keys of each tick from 0 to `last`.
pub(super) fn by_tick(holds: &[Hold], last: u32) -> Vec<Inputs> {
    let mut holds = holds.to_vec();
    holds.sort_by_key(|hold| hold.from);
    let mut ticks = vec![Inputs::empty(); last as usize + 1];
    // How far each key has been filled in, so that holds which overlap cost nothing more.
    let mut filled = [0; u32::BITS as usize];
    for (hold, key) in holds.iter().flat_map(|hold| hold.keys.iter().map(move |key| (hold, key))) {
        let filled = &mut filled[key.bits().trailing_zeros() as usize];
        let end = hold.to.min(last) + 1;
        (hold.from.max(*filled)..end).for_each(|tick| ticks[tick as usize] |= key);
        *filled = end.max(*filled);
    }
    ticks
}

impl Route {
    /// Its keys as a case has them, counting ticks from the start of the game.
    pub fn holds(&self) -> Vec<Hold> {
        holds(&self.keys, (self.end.ticks() - self.keys.len() as u64) as u32 + 1)
    }
}

/// The fewest holds that do not overlap, for the keys of each tick from `first`.
pub(super) fn holds(ticks: &[Inputs], first: u32) -> Vec<Hold> {
    let runs = ticks.chunk_by(|a, b| a == b).scan(first, |next, run| {
        let from = std::mem::replace(next, *next + run.len() as u32);
        Some(Hold { from, to: *next - 1, keys: run[0] })
    });
    runs.filter(|hold| !hold.keys.is_empty()).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn holds_may_overlap_in_any_order_and_outlast_the_case() {
        let holds = ["UP+left:4-9", "up:1-2", "up:1", "action:2"].map(|it| it.parse().unwrap());
        let (none, up) = (Inputs::empty(), Inputs::UP);
        assert_eq!(by_tick(&holds, 4), [none, up, up | Inputs::ACTION, none, up | Inputs::LEFT]);
    }
}
