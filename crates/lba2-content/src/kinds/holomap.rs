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
        "A globe, relief, texture, view or camera of another size than the engine's buffer.",
        "It overruns the buffer, or draws what was there before.",
        "Build the entry from its source form.";
    HALF_MISSING: Error "holomap-pair",
        "A planet or a view with only one of its two entries.",
        "It cannot load the other when it shows them.",
        "Add the other file.";
}
