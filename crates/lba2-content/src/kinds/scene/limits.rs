//! The limits on a scene as a whole.

use lba2_formats::scene::Scene;
use lba2_lang::{Part, Spot};

use super::rules;
use crate::check::At;

pub(super) const MAX_ACTORS: usize = 100;
const MAX_ZONES: usize = 255;
const MAX_POINTS: usize = 255;
const MAX_PATCHES: usize = 500;
const LAST_SCENE: usize = 254;
pub(crate) const PENGUIN: usize = 1;
/// The engine's slots for numbers and icons over the picture.
const OVERLAYS: i16 = 10;

pub(super) fn check(scene: &Scene, at: &mut At<'_, '_>) {
    let patches = scene.derived_patches().unwrap_or_default();
    for (rule, count, most, what, first_extra) in [
        (rules::TOO_MANY_ACTORS, scene.actors.len(), MAX_ACTORS, "actors", Part::Actor(MAX_ACTORS)),
        (rules::TOO_MANY_ZONES, scene.zones.len(), MAX_ZONES, "zones", Part::Zone(MAX_ZONES)),
        (rules::TOO_MANY_POINTS, scene.points.len(), MAX_POINTS, "points", Part::Point(MAX_POINTS)),
        (rules::TOO_MANY_PATCHES, scene.patches.len(), MAX_PATCHES, "patches", Part::Settings),
    ] {
        let message = format_args!("the scene has {count} {what}, and the most is {most}");
        at.raise_if(count > most, rule, Spot::whole().within(first_extra), message);
    }

    // Offsets ascend from the start of the record, unless they have wrapped.
    let wrapped = !patches.is_sorted_by_key(|p| p.offset) || patches.iter().any(|p| p.offset < 0);
    at.raise_if(wrapped, rules::FAR_PATCH, Spot::whole(), "the scripts keep state past byte 32767");
    let message = "the patch table does not match the scripts";
    at.raise_if(patches != scene.patches, rules::PATCH_TABLE, Spot::whole(), message);

    for (index, zone) in scene.zones.iter().enumerate() {
        let reversed = zone.x0 > zone.x1 || zone.y0 > zone.y1 || zone.z0 > zone.z1;
        let spot = Spot::field("to").within(Part::Zone(index));
        at.raise_if(reversed, rules::EMPTY_ZONE, spot, "the zone ends before it starts");
    }

    let number = at.number();
    let message = format_args!("scene {number} is past {LAST_SCENE}");
    at.raise_if(number > LAST_SCENE, rules::HIGH_SCENE, Spot::whole(), message);

    match scene.actors.get(PENGUIN).map(|penguin| penguin.attributes.info1) {
        None => at.raise(rules::NO_PENGUIN, Spot::whole(), "the scene has no actor 1"),
        Some(info) => at.raise_if(
            !(-1..OVERLAYS).contains(&info),
            rules::PENGUIN_INFO,
            Spot::field("info").within(Part::Actor(PENGUIN)),
            format_args!("the second info word of actor 1 is {info}"),
        ),
    }
}
