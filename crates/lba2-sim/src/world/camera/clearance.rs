//! Lifting the exterior camera over whatever is between it and the followed actor.

use lba2_formats::vocabulary::ActorFlags;
use lba2_formats::{Angle, Bounds, Vec3};

use super::{LOOK_AHEAD, Range};
use crate::world::World;
use crate::world::actor::level_distance;
use crate::world::room::WIDTH;
use crate::{Terrain, maths};

/// The line of sight starts this far above the actor's feet.
const CHEST: i32 = 512;
/// The distance of the first probe along it, and that between probes.
const FIRST_PROBE: i32 = 1000;
const PROBE_STEP: usize = 512;
/// A zone can leave a boom of any length, and one that points straight up never leaves the cube.
const LAST_PROBE: i32 = 1 << 20;
/// How far above an obstacle the line is put.
const HEADROOM: i32 = 200;
const UPRIGHT: Angle = Angle(1024);

/// Tilts the line of sight up over each obstacle in turn, going outwards from the actor.
pub(super) fn rise(world: &mut World) {
    let Some(terrain) = world.land.terrain() else { return };
    let (feet, boom) = (world.actors[world.camera.follows].position, world.camera.boom);
    let (chest, mut raised) = (feet + Vec3::new(0, CHEST, 0), None);
    for along in (FIRST_PROBE..boom.distance.min(LAST_PROBE)).step_by(PROBE_STEP) {
        let [back, down] = maths::rotate([along, 0], raised.unwrap_or(boom.alpha), world.rounding);
        let probe = chest + world.turned([0, -back], boom.heading()) - Vec3::new(0, down, 0);
        if ![probe.x, probe.z].iter().all(|at| (0..=WIDTH).contains(at)) {
            break;
        }
        let height = clear_height(world, terrain, probe);
        if height != probe.y {
            let from_upright =
                maths::heading(level_distance(chest, probe), height.wrapping_sub(chest.y));
            raised = Some(Angle::wrapping(UPRIGHT.steps() - from_upright.steps()));
        }
    }
    if let Some(alpha) = raised {
        let target = feet + world.turned([0, lead(alpha)], boom.heading());
        let camera = &mut world.camera;
        (camera.target, camera.boom.alpha, camera.is_displaced) = (target, alpha, true);
    }
}

/// The height of `probe` once it is out of the ground, then the decor, then the actors.
fn clear_height(world: &World, terrain: &Terrain, probe: Vec3) -> i32 {
    let ground = terrain.height(probe, false);
    let start = if ground > probe.y { ground + HEADROOM } else { probe.y };
    let actors = world.actors.iter().filter(|actor| {
        actor.body.is_some() && !actor.has(ActorFlags::INVISIBLE) && !world.camera.is_cinema()
    });
    let decor = terrain.decor().map(|(_, decor)| decor.bounds);
    decor.chain(actors.map(|actor| actor.world_bounds())).fold(start, |y, bounds: Bounds| {
        if bounds.contains(Vec3 { y, ..probe }) { bounds.max.y.wrapping_add(HEADROOM) } else { y }
    })
}

/// The steeper the camera, the less far ahead it looks: from straight above, not at all.
fn lead(alpha: Angle) -> i32 {
    let above_usual = |angle| maths::fixed_sin(angle) - maths::fixed_sin(Range::Near.tilt());
    LOOK_AHEAD - LOOK_AHEAD * above_usual(alpha) / above_usual(UPRIGHT)
}
