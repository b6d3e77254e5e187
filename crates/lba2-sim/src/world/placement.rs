//! Finding the floor under a place, and room for an actor to stand.

use lba2_formats::island::{Diagonal, Triangle};
use lba2_formats::room::{Collision, Ground};
use lba2_formats::vocabulary::{ActorFlags, WorkFlags, ZoneKind};
use lba2_formats::{Angle, Bounds, Vec3};

use super::actor::bearing;
use super::land::{self, Land};
use super::movement::Carrier;
use super::room::{CELL, WIDTH};
use super::{Actor, ActorId, World, zones};
use crate::Obstacle;
use crate::maths::overlap;

const AROUND_STEP: usize = 128;

/// Where the shadow of something at `point` falls: on the floor, or on an actor that was drawn.
pub(super) fn shadow(world: &World, point: Vec3) -> Vec3 {
    let seen = |id| world.actors[id].is(WorkFlags::DRAWN) || world.first_tick;
    let floor = land::floor(world, point);
    let top = top_of_actors(world, floor, point.y, seen);
    Vec3 { y: top.map_or(floor.y, |(_, top)| top), ..point }
}

/// The highest `seen` actor that is stacked between `point` and `ceiling`, and its top.
pub(super) fn top_of_actors(
    world: &World,
    point: Vec3,
    ceiling: i32,
    seen: impl Fn(ActorId) -> bool,
) -> Option<(ActorId, i32)> {
    let (mut y, mut highest) = (point.y, None);
    for id in world.actors.near(Bounds { min: point, max: point }) {
        let actor = &world.actors[id];
        let Bounds { min, max } = actor.world_bounds();
        let covers = (min.x..=max.x).contains(&point.x) && (min.z..=max.z).contains(&point.z);
        let between = |height| (y..=ceiling).contains(&height);
        let shows = actor.body.is_some() && !actor.has(ActorFlags::INVISIBLE);
        if covers && shows && seen(id) && between(min.y) && between(max.y) {
            (y, highest) = (max.y, Some(id));
        }
    }
    highest.map(|id| (id, y))
}

/// Whether an actor fits where it is, apart from `owner`, and would come to no harm.
pub(super) fn has_room(world: &World, id: ActorId, owner: ActorId) -> bool {
    use Ground as G;
    let actor = &world.actors[id];
    let (at, own) = (actor.position, actor.world_bounds());
    let inside = [at.x, at.z].iter().all(|n| (CELL.x / 2..WIDTH - CELL.x / 2).contains(n));
    let crowded = world.actors.ids().filter(|&other| other != id && other != owner).any(|other| {
        let other = &world.actors[other];
        other.body.is_some()
            && !other.has(ActorFlags::INVISIBLE)
            && other.carried_by() != Some(id)
            && overlap(own, other.world_bounds())
    });
    let floor = shadow(world, at);
    let harmful = matches!(
        land::code_under(world, floor).ground(),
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
        && is_clear_of_scenery(world, actor)
        && !crowded
        && !harmful
        && floor.y - at.y <= CELL.y
        && !barred
}

fn is_clear_of_scenery(world: &World, actor: &Actor) -> bool {
    let (at, own @ Bounds { min, max }) = (actor.position, actor.world_bounds());
    let corners = [(min.x, min.z), (max.x, min.z), (max.x, max.z), (min.x, max.z)];
    let mut points = corners.map(|(x, z)| Vec3::new(x, min.y, z)).into_iter().chain([at]);
    let terrain = match &world.land {
        Land::Room(room) => {
            return points
                .all(|at| room.collision_up_to(at, actor.bounds.max.y) == Collision::FREE);
        }
        Land::Island(island) => &island.terrain,
    };
    let is_open = |at| matches!(land::obstacle(world, terrain, at), None | Some(Obstacle::Ground));
    points.all(is_open)
        && terrain.touched(own, world.leftovers.decor).is_none()
        && (terrain.ledge(own, terrain.height(at, false), min.y).is_some()
            || terrain.triangle(at).is_some_and(is_plain))
}

fn is_plain(triangle: Triangle) -> bool {
    !triangle.blocked && matches!(triangle.footing.code, Ground::PLAIN | Ground::SHALLOW_WATER)
}

/// Where the hero stands on arriving at `point`.
pub(super) fn on_floor(world: &World, point: Vec3) -> Vec3 {
    let floor = match world.land.terrain() {
        Some(terrain) => Vec3 { y: terrain.height(point, false), ..point },
        None => shadow(world, point),
    };
    land::settled(world, floor)
}

/// A place where the hero will not teeter: the middle of what carries him, or of his cell.
pub(super) fn firm_footing(world: &World) -> Vec3 {
    let hero = world.actors.hero();
    let middle = hero.position.zip(CELL, |at, size| at / size * size + size / 2);
    match (hero.carrier, world.land.terrain()) {
        (Some(Carrier::Actor(id)), _) => Vec3 { y: hero.position.y, ..world.actors[id].position },
        (Some(Carrier::Decor(id)), terrain) => {
            let Some(decor) = terrain.and_then(|terrain| terrain.cube().decor.get(id.0)) else {
                return hero.position;
            };
            let [least, most] =
                [decor.bounds.min - hero.bounds.min, decor.bounds.max - hero.bounds.max];
            let keep = |at: i32, least, most| if at < least { least } else { at.min(most) };
            let Vec3 { x, z, .. } = hero.position;
            Vec3::new(
                keep(x, least.x, most.x),
                decor.bounds.max.y.wrapping_add(1),
                keep(z, least.z, most.z),
            )
        }
        (None, Some(terrain)) => {
            // If only one half of the cell is fit to stand on, it is the middle of that half.
            let [west, east] = terrain.halves(middle);
            let x = CELL.x / 4 * if is_plain(west) { -i32::from(!is_plain(east)) } else { 1 };
            let place =
                middle + Vec3::new(x, 0, if west.diagonal == Diagonal::Main { -x } else { x });
            land::settled(world, Vec3 { y: terrain.bed(place), ..place })
        }
        (None, None) => on_floor(world, Vec3 { y: hero.position.y, ..middle }),
    }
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
