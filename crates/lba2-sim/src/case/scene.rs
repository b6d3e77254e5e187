//! Version 1 of the scene case file: where a game starts, and the keys to press.

use std::collections::BTreeMap;

use lba2_formats::vocabulary::Inputs;
use serde::de::IgnoredAny;
use serde::{Deserialize, Serialize};

use super::schema::{VERSION, json, versioned, within};
use super::{Case, CaseError, Expectation, Name, keys};

/// A stretch of play that can be repeated exactly. A [`Player`](super::Player) plays it.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct SceneCase {
    #[serde(default = "version")]
    version: u32,
    /// For people.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub description: Option<String>,
    /// The game or project, relative to the case file. Without one, the project that holds the file.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub game: Option<String>,
    /// Where a new game starts. A case has either this or `save`.
    #[serde(rename = "cube", alias = "scene", skip_serializing_if = "Option::is_none")]
    pub scene: Option<Name>,
    /// The saved game to start from, relative to the case file.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub save: Option<String>,
    /// The game's clock at tick 0, from which the random stream starts too.
    #[serde(default = "seed")]
    pub seed: u32,
    /// The length of a tick.
    #[serde(default = "tick_ms")]
    pub tick_ms: i32,
    /// How many ticks to run, unless the game ends first.
    pub ticks: u32,
    /// Whether this is the game's self-playing demonstration.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub demo: bool,
    /// Variables to set before the scene loads.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub game_vars: BTreeMap<Name, i16>,
    /// The keys that are held.
    #[serde(default)]
    pub inputs: Vec<Hold>,
    /// The items that are taken from the inventory.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub items: Vec<ItemUse>,
    /// The texts chosen in answer to questions, in order.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub answers: Vec<Name>,
    /// The ticks to draw.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub frames: Vec<u32>,
    /// What should happen.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub expect: Vec<Expectation>,
}

/// Keys that are held for some ticks. The first tick is 1.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Hold {
    /// The first tick on which they are down.
    pub from: u32,
    /// The last.
    pub to: u32,
    /// Which.
    #[serde(with = "keys")]
    pub keys: Inputs,
}

/// An item that the hero uses.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ItemUse {
    /// When.
    pub tick: u32,
    /// Which.
    pub item: Name,
}

fn version() -> u32 {
    VERSION
}

fn seed() -> u32 {
    1000
}

fn tick_ms() -> i32 {
    20
}

impl SceneCase {
    /// The most expectations that a case may have.
    const MAX_EXPECTATIONS: usize = 1000;

    /// A new game in `scene`, with no key pressed.
    pub fn new(scene: Name, ticks: u32) -> Self {
        Self {
            version: VERSION,
            description: None,
            game: None,
            scene: Some(scene),
            save: None,
            seed: seed(),
            tick_ms: tick_ms(),
            ticks,
            demo: false,
            game_vars: BTreeMap::new(),
            inputs: Vec::new(),
            items: Vec::new(),
            answers: Vec::new(),
            frames: Vec::new(),
            expect: Vec::new(),
        }
    }

    /// Whether `text` is meant as a scene case rather than as an effect [`Case`].
    pub fn recognises(text: &str) -> bool {
        let fields = json::<BTreeMap<String, IgnoredAny>>(text).unwrap_or_default();
        !["rng_seed", "impacts"].iter().any(|&field| fields.contains_key(field))
    }

    /// Reads the JSON of a case file.
    pub fn parse(text: &str) -> Result<Self, CaseError> {
        let case: Self = versioned(text).map_err(CaseError)?;
        case.check().map_err(CaseError)?;
        Ok(case)
    }

    /// The text of its file, with a line for each input and expectation.
    pub fn to_json(&self) -> String {
        let case = serde_json::json!(self);
        let field = |(key, value): (&String, &serde_json::Value)| match value.as_array() {
            Some(rows) if rows.iter().any(|row| row.is_object()) => {
                let rows: Vec<_> = rows.iter().map(|row| format!("    {row}")).collect();
                format!("  \"{key}\": [\n{}\n  ]", rows.join(",\n"))
            }
            _ => format!("  \"{key}\": {value}"),
        };
        let fields: Vec<_> = case.as_object().into_iter().flatten().map(field).collect();
        format!("{{\n{}\n}}\n", fields.join(",\n"))
    }

    pub(super) fn check(&self) -> Result<(), String> {
        if self.scene.is_some() == self.save.is_some() {
            return Err(
                "give either `scene` (or `cube`), where a new game starts, or `save`".into()
            );
        }
        let ticks = within("ticks", self.ticks, 0..=Case::MAX_TICKS)?;
        within("tick_ms", self.tick_ms, 1..=i32::MAX / ticks.max(1) as i32)?;
        within("the length of frames", self.frames.len(), 0..=Case::MAX_FRAMES)?;
        within("the length of expect", self.expect.len(), 0..=Self::MAX_EXPECTATIONS)?;
        for (index, &tick) in self.frames.iter().enumerate() {
            within(format_args!("frames[{index}]"), tick, 1..=ticks)?;
        }
        for (index, hold) in self.inputs.iter().enumerate() {
            within(format_args!("inputs[{index}].from"), hold.from, 1..=Case::MAX_TICKS)?;
            within(format_args!("inputs[{index}].to"), hold.to, hold.from..=Case::MAX_TICKS)?;
        }
        for (index, item) in self.items.iter().enumerate() {
            within(format_args!("items[{index}].tick"), item.tick, 1..=Case::MAX_TICKS)?;
        }
        self.expect.iter().enumerate().try_for_each(|(index, expectation)| {
            expectation.check(ticks).map_err(|cause| format!("expect[{index}]: {cause}"))
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_written_case_reads_back_the_same() {
        let text = r#"{"scene": "cellar", "ticks": 9, "game_vars": {"7": -1, "gate": 1},
            "inputs": [{"from": 1, "to": 2, "keys": ["up", "Action", "RETURN", "I_ESQUIVE", "athletic"]}],
            "items": [{"tick": 3, "item": "umbrella"}], "answers": [22], "frames": [9],
            "expect": [{"by": 5, "game_vars": {"gate": {"min": 1}}, "ending": "the_end"}]}"#;
        let case = SceneCase::parse(text).unwrap();
        let written = case.to_json();
        assert!(written.contains(r#"["UP","ACTION","RETURN","DODGE","SPORTIF"]"#), "{written}");
        assert_eq!(SceneCase::parse(&written), Ok(case));
    }
}
