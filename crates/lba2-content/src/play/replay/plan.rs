//! Where a scene's source puts things.

use std::collections::BTreeSet;

use lba2_formats::Vec3;
use lba2_formats::scene::{Actor, Scene, Zone};
use lba2_formats::script::{self, Language, Role, track as op};
use lba2_formats::vocabulary::ZoneKind;
use lba2_lang::scene::{Placed, placements};

/// A scene as it starts.
#[derive(Debug, Clone, Default)]
#[non_exhaustive]
pub struct Plan {
    /// Its source, unless it is left to the base.
    pub path: Option<String>,
    /// Its actors, then its points, then its zones.
    pub landmarks: Vec<Landmark>,
}

/// An actor, a point or a zone.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Landmark {
    /// Which.
    pub thing: Placed,
    /// Its name, or else its sort and number.
    pub name: String,
    /// Where the source declares it.
    pub line: Option<usize>,
    /// A zone's kind.
    pub kind: Option<ZoneKind>,
    /// Its position, or a zone's low and high corners.
    pub corners: Vec<Vec3>,
    /// The ways from point to point that an actor's Track can take.
    pub legs: Vec<[Vec3; 2]>,
}

impl Plan {
    pub(in crate::play) fn new(scene: &Scene, path: Option<&str>, text: Option<&str>) -> Self {
        let declared = text.map(placements).unwrap_or_default();
        let landmark = |thing, fallback: String, corners| {
            let found = declared.iter().find(|it| it.thing == thing);
            let name = found.and_then(|it| it.name.clone()).unwrap_or(fallback);
            Landmark {
                thing,
                name,
                line: found.map(|it| it.line),
                kind: None,
                corners,
                legs: Vec::new(),
            }
        };
        let actor = |(number, actor): (usize, &Actor)| {
            let name = if number == 0 { "hero".into() } else { format!("actor {number}") };
            let start = &actor.attributes;
            let start = Vec3::new(start.x.into(), start.y.into(), start.z.into());
            let ends = |(from, to)| Some([*scene.points.get(from)?, *scene.points.get(to)?]);
            let legs = legs(&actor.track).into_iter().filter_map(ends).collect();
            Landmark { legs, ..landmark(Placed::Actor(number), name, vec![start]) }
        };
        let point =
            |(number, &at)| landmark(Placed::Point(number), format!("point {number}"), vec![at]);
        let zone = |(number, zone): (usize, &Zone)| {
            let kind = zone.known_kind();
            let name = match kind {
                Some(ZoneKind::Exit) => format!("exit to {}", zone.number),
                _ => format!("{} {}", kind.map_or("zone", ZoneKind::name), zone.id()),
            };
            let corners = vec![zone.bounds().min, zone.bounds().max];
            Landmark { kind, ..landmark(Placed::Zone(number), name, corners) }
        };
        let landmarks = (scene.actors.iter().enumerate().map(actor))
            .chain(scene.points.iter().enumerate().map(point))
            .chain(scene.zones.iter().enumerate().map(zone));
        Self { path: path.map(String::from), landmarks: landmarks.collect() }
    }
}

/// Each point that a Track names, with the next that it travels to.
fn legs(track: &[u8]) -> BTreeSet<(usize, usize)> {
    let steps: Vec<_> = script::decode(Language::Track, track).map_while(Result::ok).collect();
    let point = |at: usize| usize::try_from(steps.get(at)?.find(Role::Point)?).ok();
    let next = |&at: &usize| match steps.get(at)?.opcode {
        op::END | op::STOP => None,
        op::GOTO => {
            let target = usize::try_from(steps[at].find(Role::Jump)?).ok()?;
            steps.binary_search_by_key(&target, |step| step.offset).ok()
        }
        _ => Some(at + 1),
    };
    let leg = |from: usize| {
        let start = point(from)?;
        let mut ahead = std::iter::successors(next(&from), next).take(steps.len());
        let to =
            ahead.find(|&at| point(at).is_some()).filter(|&at| steps[at].opcode != op::TELEPORT);
        Some((start, point(to?)?))
    };
    (0..steps.len()).filter_map(leg).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_leg_follows_jumps_and_ends_at_a_stop() {
        let patrol = [op::GO_TO, 1, op::GO_TO, 2, op::GOTO, 0, 0];
        assert_eq!(legs(&patrol), [(1, 2), (2, 1)].into());
        let broken = [op::GO_TO, 1, op::STOP, op::GO_TO, 2, op::TELEPORT, 3, op::GOTO, 7, 0];
        assert_eq!(legs(&broken), [].into());
    }
}
