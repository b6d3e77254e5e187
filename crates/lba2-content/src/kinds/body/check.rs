//! The engine's limits on a body, none of which it checks itself.

use lba2_formats::body::{Body, Mapping};
use lba2_lang::Spot;

use super::paint::Lighting;
use crate::check::{At, rules};

rules! {
    "Bodies"
    TOO_MANY_POINTS: Error "too-many-points",
        "A body with more than 550 points.",
        "It overruns its arrays, and can crash.",
        "Simplify the model.";
    TOO_MANY_PARTS: Error "too-many-parts",
        "A body with more than 550 polygons, lines and spheres.",
        "It overruns its sort list when that many face the camera.",
        "Simplify the model, or allow this rule if no view shows more than 550.";
    TOO_MANY_BONES: Error "too-many-bones",
        "An animated body with more than 30 bones.",
        "It overruns its arrays, and can crash.",
        "Join some bones, and leave control bones out of the export.";
    BAD_INDEX: Error "body-index",
        "A body that uses a point, a normal, a texture or a parent bone that it does not have.",
        "It draws with what the last body left behind, or reads past the entry.",
        "Replace it from a good copy, or build it from a glTF file.";
}

const MOST_POINTS: usize = 550;
const MOST_PARTS: usize = 550;
const MOST_BONES: usize = 30;

pub(super) fn check(body: &Body, at: &mut At<'_, '_>) {
    let parts = body.polygons.len() + body.lines.len() + body.spheres.len();
    let bones = if body.flags & Body::ANIMATED == 0 { 0 } else { body.bones.len() };
    for (rule, count, most, noun) in [
        (TOO_MANY_POINTS, body.points.len(), MOST_POINTS, "points"),
        (TOO_MANY_PARTS, parts, MOST_PARTS, "parts"),
        (TOO_MANY_BONES, bones, MOST_BONES, "bones"),
    ] {
        at.raise_if(count > most, rule, Spot::whole(), format_args!("the body has {count} {noun}"));
    }
    let faults = [missing_point(body), missing_surface(body), misplaced_bone(body, bones)];
    faults.into_iter().flatten().for_each(|fault| at.raise(BAD_INDEX, Spot::whole(), fault));
}

/// The first part that uses a point which the body lacks.
pub(super) fn missing_point(body: &Body) -> Option<String> {
    let count = body.points.len();
    let first = |noun: &str, highest: &mut dyn Iterator<Item = u16>| {
        let (index, point) = highest.enumerate().find(|&(_, point)| usize::from(point) >= count)?;
        Some(format!("{noun} {index} uses point {point} of {count}"))
    };
    first("polygon", &mut body.polygons.iter().filter_map(|p| p.corners().iter().copied().max()))
        .or_else(|| first("line", &mut body.lines.iter().map(|line| line.from.max(line.to))))
        .or_else(|| first("sphere", &mut body.spheres.iter().map(|sphere| sphere.centre)))
}

fn missing_surface(body: &Body) -> Option<String> {
    let (normals, textures) = (body.points.len() + body.face_normals.len(), body.textures.len());
    body.polygons.iter().enumerate().find_map(|(index, polygon)| match polygon.mapping {
        Mapping::Corners { texture, .. } | Mapping::Environment { texture, .. }
            if usize::from(texture) >= textures =>
        {
            Some(format!("polygon {index} uses texture {texture} of {textures}"))
        }
        _ => (Lighting::of(polygon.material) == Lighting::Flat
            && usize::from(polygon.light) >= normals)
            .then(|| format!("polygon {index} uses normal {} of {normals}", polygon.light)),
    })
}

fn misplaced_bone(body: &Body, posed: usize) -> Option<String> {
    let mut earlier = 0;
    for (index, bone) in body.bones.iter().take(posed).enumerate() {
        if index > 0 && usize::from(bone.parent) >= index {
            return Some(format!(
                "bone {index} hangs from bone {}, not an earlier one",
                bone.parent
            ));
        }
        if index > 0 && usize::from(bone.pivot) >= earlier {
            return Some(format!(
                "bone {index} turns about point {}, of no earlier bone",
                bone.pivot
            ));
        }
        earlier += usize::from(bone.point_count);
    }
    let count = body.points.len();
    (earlier > count).then(|| format!("the bones have {earlier} points, and the body {count}"))
}
