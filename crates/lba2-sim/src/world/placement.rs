//! Finding the floor under a place, and room for an actor to stand.

use lba2_formats::room::{Collision, Ground};
use lba2_formats::vocabulary::{ActorFlags, WorkFlags, ZoneKind};
use lba2_formats::{Angle, Bounds, Vec3};

use super::actor::{bearing, overlap};
use super::room::{CELL, WIDTH};
use super::{ActorId, World, zones};

const AROUND_STEP: usize = 128;

/// Where the shadow of something at `point` falls: on the floor, or on an actor that was drawn.
pub(super) fn shadow(world: &World, point: Vec3) -> Vec3 {
    let seen = |id| world.actors[id].is(WorkFlags::DRAWN) || world.first_tick;
    Vec3 { y: top_of_actors(world, floor(world, point), point.y, seen), ..point }
}

/// The place on the scenery under `point`.
pub(super) fn floor(world: &World, point: Vec3) -> Vec3 {
    let floor = world.room.floor_under(point);
    let y = floor.settle(Vec3 { y: floor.top(), ..point }, last_mover_is_weightless(world));
    Vec3 { y, ..point }
}

/// The height of `point`, raised to the top of each `seen` actor between it and `ceiling`.
pub(super) fn top_of_actors(
    world: &World,
    point: Vec3,
    ceiling: i32,
    seen: impl Fn(ActorId) -> bool,
) -> i32 {
    let mut y = point.y;
    for id in world.actors.near(Bounds { min: point, max: point }) {
        let actor = &world.actors[id];
        let Bounds { min, max } = actor.world_bounds();
        let covers = (min.x..=max.x).contains(&point.x) && (min.z..=max.z).contains(&point.z);
        let between = |height| (y..=ceiling).contains(&height);
        let shows = actor.body.is_some() && !actor.has(ActorFlags::INVISIBLE);
        if covers && shows && seen(id) && between(min.y) && between(max.y) {
            y = max.y;
        }
    }
    y
}

/// `point`, put on the slope of its cell if that has one.
pub(super) fn on_slope(world: &World, point: Vec3) -> Vec3 {
    Vec3 { y: world.room.probe(point).settle(point, last_mover_is_weightless(world)), ..point }
}

fn last_mover_is_weightless(world: &World) -> bool {
    world.actors[world.leftovers.mover].is(WorkFlags::WEIGHTLESS)
}

/// Whether an actor fits where it is, apart from `owner`, and would come to no harm.
pub(super) fn has_room(world: &World, id: ActorId, owner: ActorId) -> bool {
    use Ground as G;
    let (actor, room) = (&world.actors[id], &world.room);
    let (at, own @ Bounds { min, max }) = (actor.position, actor.world_bounds());
    let inside = [at.x, at.z].iter().all(|n| (CELL.x / 2..WIDTH - CELL.x / 2).contains(n));
    let corners = [(min.x, min.z), (max.x, min.z), (max.x, max.z), (min.x, max.z)]
        .map(|(x, z)| Vec3::new(x, min.y, z));
    let free = |point| room.collision_up_to(point, actor.bounds.max.y) == Collision::FREE;
    let crowded = world.actors.ids().filter(|&other| other != id && other != owner).any(|other| {
        let other = &world.actors[other];
        other.body.is_some()
            && !other.has(ActorFlags::INVISIBLE)
            && other.carried_by() != Some(id)
            && overlap(own, other.world_bounds())
    });
    let floor = shadow(world, at);
    let harmful = matches!(
        room.code(floor - Vec3::new(0, 1, 0)).ground(),
        G::WATER
            | G::LAVA
            | G::GAS
            | G::ANIMATED_LAVA
            | G::ANIMATED_GAS
            | G::SHOCK
            | G::NO_CHECKPOINT
    );
    let barred = world.zones.iter().filter(|zone| zones::contains(zone, at)).any(|zone| match zone
        .known_kind()
    {
        Some(ZoneKind::Exit) => id == ActorId::HERO,
        kind => kind == Some(ZoneKind::Damage),
    });
    inside
        && free(at)
        && corners.into_iter().all(free)
        && !crowded
        && !harmful
        && floor.y - at.y <= CELL.y
        && !barred
}

/// Puts an actor beside `host` and facing away, at the first place with room, from the host's left.
pub(super) fn put_beside(world: &mut World, id: ActorId, host: ActorId) {
    let reach = |id: ActorId| {
        let Bounds { min, max } = world.actors[id].bounds;
        let half = min.x.max(max.x).max(min.z).max(max.z);
        half + half / 2
    };
    let (distance, centre, heading) =
        (reach(id) + reach(host), world.actors[host].position, world.actors[host].heading);
    for turn in (0..Angle::TURN).step_by(AROUND_STEP) {
        world.actors[id].position =
            centre + world.turned([0, distance], heading + Angle::wrapping(1024 + turn));
        if has_room(world, id, host) {
            break;
        }
    }
    world.actors[id].heading = bearing(centre, world.actors[id].position);
}
