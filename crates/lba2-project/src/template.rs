//! What a new project can start from. Every template is cut from the one folder `starter`.

use std::ops::RangeInclusive;

use include_dir::{Dir, include_dir};
use lba2_content::File;

static STARTER: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/starter");

/// The folders and slots that hold the starter's effects and all that they need.
const EFFECTS: [(&str, RangeInclusive<u16>); 9] = [
    ("effects/impacts/", 0..=u16::MAX),
    ("effects/flows/", 0..=u16::MAX),
    ("effects/shapes/", 0..=u16::MAX),
    ("audio/samples/", 0..=10),
    ("bodies/fixed/", 0..=4),
    ("sprites/effects/", 32..=201),
    ("images/palettes/", 0..=0),
    ("images/colours/", 27..=27),
    ("images/colours/", 42..=42),
];

const EFFECTS_MANIFEST: &str = r#"format = 1
name = "Starter effects"

# There is no [base] table, so these files are the whole game.
"#;

/// A project that needs no base.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Template {
    /// The starter: a small adventure that the engine can play.
    Game,
    /// Only its effects, with their sprites, debris, sounds and colours.
    Effects,
}

impl Template {
    pub(crate) fn files(self) -> Vec<File> {
        let all = embedded_files(&STARTER).into_iter();
        match self {
            Self::Game => all.collect(),
            Self::Effects => all
                .filter(|file| file.path == "LICENSE.txt" || serves_effects(&file.path))
                .chain([File::new("lba2kit.toml", EFFECTS_MANIFEST)])
                .collect(),
        }
    }
}

fn serves_effects(path: &str) -> bool {
    EFFECTS.iter().any(|(folder, slots)| {
        let slot = path.strip_prefix(folder).and_then(|name| name.split_once('-')?.0.parse().ok());
        slot.is_some_and(|slot| slots.contains(&slot))
    })
}

fn embedded_files(folder: &'static Dir<'_>) -> Vec<File> {
    let own = folder.files().map(|file| File::new(file.path().to_string_lossy(), file.contents()));
    // Building the starter where it lies leaves a cache there.
    let visible = |it: &&Dir<'_>| !it.path().to_string_lossy().starts_with('.');
    own.chain(folder.dirs().filter(visible).flat_map(embedded_files)).collect()
}
