//! The holomap, but for its bodies.

mod globe;
mod pictures;
mod places;

use super::Kind;
use crate::check::rules;

pub(super) const KINDS: &[&dyn Kind] =
    &[&places::Places, &globe::Globes, &pictures::Planets, &pictures::Sun, &pictures::Views];

rules! {
    "Holomap"
    NO_PLANET: Warning "holomap-planet",
        "A place on a planet above 3.",
        "It has no such globe, and takes other entries for its relief and texture.",
        "Use a planet from 0 to 3.";
    WRONG_SIZE: Error "holomap-entry-size",
        "A globe, relief, texture, view or camera that is larger than the engine's buffer.",
        "It overruns the buffer.",
        "Build the entry from its source form.";
    TOO_SHORT: Note "holomap-entry-short",
        "One that is smaller, as in a game that has no use for the holomap.",
        "If the holomap is opened, it draws what was in the buffer before.",
        "Replace the raw entry with a source, or keep the holomap from the hero.";
    HALF_MISSING: Error "holomap-pair",
        "A planet or a view with only one of its two entries.",
        "It cannot load the other when it shows them.",
        "Add the other file.";
}
