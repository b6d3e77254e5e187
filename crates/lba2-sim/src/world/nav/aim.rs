//! The end of a route within one scene: which spots are near enough, and the last steps from there.

use lba2_formats::scene::Zone;
use lba2_formats::vocabulary::{Inputs, ZoneKind};
use lba2_formats::{Angle, Bounds, Millis, SceneId, Vec3};

use super::legs::{GAITS, first_success};
use super::pilot::{A_WHILE, Attempt, Gait, Pilot};
use super::{Hindrance, Route, Target};
use crate::Error;
use crate::maths::overlap;
use crate::world::actor::bearing;
use crate::world::room::{CELL, WIDTH};
use crate::world::{ActorId, Outcome, World};

/// From a spot within this distance, he tries to walk straight to the target.
const LAST_STEPS: i32 = 640;
/// He stops this near to a position if he can.
const CLOSE: i32 = 40;
/// He stops with this much room between his box and an actor's.
const ARMS_LENGTH: i32 = 160;
/// How far inside an exit he heads.
const THRESHOLD: i32 = 64;
const STOPPING: Millis = Millis(400);

#[derive(Debug, Clone, Copy)]
pub(super) enum Aim {
    Position(Vec3),
    Actor(ActorId),
    Exit { space: Bounds, to: SceneId },
}

impl Aim {
    /// `None` if anywhere in the scene will do.
    pub(super) fn at(target: Target, world: &World) -> Outcome<Option<Self>> {
        Ok(Some(match target {
            Target::Scene => return Ok(None),
            Target::Position(place) => Self::Position(within_reason(place)),
            Target::Point(point) => Self::Position(within_reason(world.point(point as i32)?)),
            Target::Actor(id) => Self::Actor(world.actors.id(id.0.into())?),
            Target::Exit(index) => {
                let zone =
                    world.zones.get(index).filter(|it| it.known_kind() == Some(ZoneKind::Exit));
                let zone =
                    zone.ok_or_else(|| Error::new(format_args!("zone {index} is not an exit")))?;
                Self::Exit { space: space_of(zone), to: SceneId(zone.number) }
            }
        }))
    }

    /// Where the hero's feet have to come.
    pub(super) fn space(self, world: &World) -> Bounds {
        match self {
            Self::Position(place) => Bounds { min: place, max: place },
            Self::Exit { space, .. } => space,
            Self::Actor(id) => {
                let (Bounds { min, max }, own) =
                    (world.actors[id].world_bounds(), world.actors.hero().bounds);
                let room = Vec3::new(ARMS_LENGTH, 0, ARMS_LENGTH);
                Bounds { min: min - own.max - room, max: max - own.min + room }
            }
        }
    }

    /// Whether the last steps are worth trying from a spot.
    pub(super) fn is_near(self, space: Bounds, spot: Vec3) -> bool {
        let can_fall_into_it = matches!(self, Self::Exit { .. });
        is_within_steps(space, spot) && (can_fall_into_it || spot.y <= space.max.y + 2 * CELL.y)
    }

    pub(super) fn finish<'a, 'b>(
        self,
        pilot: &Pilot<'a, 'b>,
        gaits: &[Gait],
    ) -> Attempt<Pilot<'a, 'b>> {
        let gaits = gaits.iter().copied();
        match self {
            Self::Position(place) => {
                // The place itself may be in an exit, over an edge or too far to get to in time.
                let short = (gaits.len() > 1).then_some((Gait::PLAIN, Route::NEAR - CLOSE));
                let manners = gaits.map(|gait| (gait, CLOSE)).chain(short);
                first_success(pilot, manners, |pilot, manner| stop_at(pilot, place, manner))
            }
            Self::Actor(id) => {
                first_success(pilot, gaits, |pilot, gait| self.meet(pilot, id, gait))
            }
            Self::Exit { space, to } => {
                // A door or an island's edge has to be walked into, from a side that is not stated.
                let sides = [None].into_iter().chain((0..4).map(|turns| Some(Angle(turns * 1024))));
                let manners = gaits
                    .take(GAITS.len() / 2)
                    .flat_map(|gait| sides.clone().map(move |side| (gait, side)));
                first_success(pilot, manners, |pilot, manner| match go_into(pilot, space, manner) {
                    Err(Hindrance::Scene(scene)) if scene == to => Ok(()),
                    outcome => Err(outcome.err().unwrap_or_else(|| pilot.hindrance())),
                })
            }
        }
    }

    fn meet(self, pilot: &mut Pilot<'_, '_>, id: ActorId, gait: Gait) -> Attempt {
        /// It may walk on while he comes.
        const CHASES: usize = 4;
        for _ in 0..CHASES {
            let (space, place) = (self.space(&pilot.world), pilot.place());
            let walked = pilot.walk_to(nearest_in(space, place), CLOSE, gait);
            let Bounds { min, max } = self.space(&pilot.world);
            let margin = Vec3::new(2 * CLOSE, 1, 2 * CLOSE);
            let feet = Bounds { min: pilot.place(), max: pilot.place() };
            if overlap(feet, Bounds { min: min - margin, max: max + margin }) {
                pilot.face(bearing(pilot.place(), pilot.world.actors[id].position))?;
                return pilot.press(Inputs::empty());
            }
            walked?;
        }
        Err(Hindrance::Actor(id))
    }
}

/// Whether a spot is beside a space, or over it.
pub(super) fn is_within_steps(space: Bounds, spot: Vec3) -> bool {
    level_gap(space, spot) <= LAST_STEPS && spot.y >= space.min.y - 2 * CELL.y
}

pub(super) fn nearest_in(Bounds { min, max }: Bounds, to: Vec3) -> Vec3 {
    to.zip(min, i32::max).zip(max, i32::min)
}

pub(super) fn space_of(zone: &Zone) -> Bounds {
    let Bounds { min, max } = zone.bounds();
    Bounds { min: within_reason(min), max: within_reason(max) }
}

/// Far outside any scene, and near enough that no sum overflows.
pub(super) fn within_reason(place: Vec3) -> Vec3 {
    place.map(|at| at.clamp(-32 * WIDTH, 32 * WIDTH))
}

/// Unlike the engine's own, it does not wrap round for a place that is far outside the scene.
pub(super) fn distance(from: Vec3, to: Vec3) -> i32 {
    let squares = (to - from).to_array().map(|length| f64::from(length).powi(2));
    squares.iter().sum::<f64>().sqrt() as i32
}

/// How far a spot is from a space, seen from above.
pub(super) fn level_gap(space: Bounds, spot: Vec3) -> i32 {
    distance(spot, Vec3 { y: spot.y, ..nearest_in(space, spot) })
}

fn stop_at(pilot: &mut Pilot<'_, '_>, place: Vec3, (gait, near): (Gait, i32)) -> Attempt {
    let is_there = |it: &Pilot<'_, '_>| distance(it.place(), place) < Route::NEAR;
    match pilot.walk_to(place, near, gait) {
        Ok(()) | Err(Hindrance::Wall | Hindrance::Actor(_)) => {}
        Err(other) => return Err(other),
    }
    let mut rested = pilot.clone();
    let time = if pilot.is_free() { STOPPING } else { A_WHILE };
    // On a belt he cannot stay, so the route ends as he passes.
    if rested.come_to_rest(time).is_ok() && is_there(&rested) {
        *pilot = rested;
    }
    match place.y - pilot.place().y {
        _ if is_there(pilot) => Ok(()),
        rise if rise.abs() > CELL.y / 2 => Err(Hindrance::Height(rise)),
        _ => Err(pilot.hindrance()),
    }
}

fn go_into(
    pilot: &mut Pilot<'_, '_>,
    Bounds { min, max }: Bounds,
    (gait, side): (Gait, Option<Angle>),
) -> Attempt {
    let inset = (max - min).map(|size| (size / 2).min(THRESHOLD));
    let inside = nearest_in(Bounds { min: min + inset, max: max - inset }, pilot.place());
    match (pilot.walk_to(inside, CLOSE / 2, gait), side) {
        (Ok(()) | Err(Hindrance::Wall), Some(side)) => pilot.face(side)?,
        (outcome, _) => outcome?,
    }
    pilot.hold(Inputs::UP, Millis(2 * gait.patience.0), |_| false).map(drop)
}
