//! Rolling over the ground: where the buggy heads, how it leans, and how its wheels turn.

use lba2_formats::animation::Key;
use lba2_formats::vocabulary::WorkFlags;
use lba2_formats::{Angle, Vec3, save};

use crate::Terrain;
use crate::maths::{self, heading};
use crate::world::playback::Rig;
use crate::world::{ActorId, World};

/// A stride is turned at this many times its length.
const FINE: i32 = 1024;
/// The lean comes from the ground this far ahead, behind and to each side.
const REACH: i32 = 400;

/// The keys of a pose that the buggy takes over. Key 0 is for bone 1.
const HULL: usize = 1;
const STEERED: [usize; 3] = [3, 6, 14];
const STEERING_WHEEL: usize = 12;

/// Where a wheel is from the centre, how big it is, and the key that spins it.
struct Mount {
    offset: [i32; 2],
    diameter: i32,
    key: usize,
}

const MOUNTS: [Mount; 4] = [
    Mount { offset: [-400, 400], diameter: 260, key: 7 },
    Mount { offset: [400, 400], diameter: 260, key: 4 },
    Mount { offset: [400, -350], diameter: 360, key: 11 },
    Mount { offset: [-400, -350], diameter: 360, key: 9 },
];

#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Wheel {
    spin: i16,
    position: Vec3,
}

impl Wheel {
    pub(super) fn saved(saved: &save::Wheel) -> Self {
        Self { spin: saved.angle as i16, position: saved.position }
    }

    fn roll_to(&mut self, position: Vec3, diameter: i32, is_reversing: bool) {
        let way = position.zip(std::mem::replace(&mut self.position, position), i32::wrapping_sub);
        let ten_turns = diameter * 31_415 / 1000;
        let steps = maths::length(way.to_array()) * 10 * Angle::TURN / ten_turns;
        self.spin = self.spin.wrapping_add(if is_reversing { -steps } else { steps } as i16);
    }
}

/// What the buggy does to its bones, whatever its animation says.
#[derive(Debug, Clone, Copy)]
pub(in crate::world) struct Chassis {
    pitch: i16,
    roll: i16,
    steering: i16,
    spins: [i16; 4],
}

impl Chassis {
    pub(in crate::world) fn apply(self, pose: &mut [Key]) {
        if let Some(hull) = pose.get_mut(HULL) {
            *hull = Key::rotation([self.pitch, hull.values[1], self.roll]);
        }
        let mut set = |key: usize, axis: usize, value| {
            if let Some(key) = pose.get_mut(key) {
                key.values[axis] = value;
            }
        };
        STEERED.into_iter().for_each(|key| set(key, 1, self.steering));
        set(STEERING_WHEEL, 2, self.steering.wrapping_neg());
        MOUNTS.iter().zip(self.spins).for_each(|(mount, spin)| set(mount.key, 0, spin));
    }
}

/// Where a driver heads. On the ground, its animation's `goal` gives only the height.
#[inline(never)]
pub(in crate::world) fn roll(
    world: &mut World,
    terrain: &Terrain,
    id: ActorId,
    goal: Vec3,
) -> Vec3 {
    world.actors[id].playback.show();
    let (driver, motor) = (&world.actors[id], world.buggy.motor);
    if driver.is(WorkFlags::FALLING | WorkFlags::WEIGHTLESS) {
        return goal;
    }
    let turned = |offset| world.turned(offset, driver.heading);
    let stride = turned([0, motor.stride.wrapping_mul(FINE)]).map(|n| n / FINE);
    let centre = Vec3 { y: goal.y, ..driver.position + stride };
    let level = terrain.bed(centre);
    let ground = |at| terrain.triangle(at).map(|_| terrain.bed(at));

    let [front, back, left, right] = [[0, REACH], [0, -REACH], [REACH, 0], [-REACH, 0]]
        .map(|offset| ground(centre + turned(offset)).unwrap_or(level));
    let pitch = (Angle::TURN / 4 - heading(2 * REACH, back - front).steps()) as i16;
    let roll = heading(left - right, 2 * REACH).0;

    // The engine adds the two heights, so a wheel spins faster on a slope.
    let places = MOUNTS.each_ref().map(|mount| centre + turned(mount.offset));
    let places = places.map(|at| Vec3 { y: level + ground(at).unwrap_or(0), ..at });
    let buggy = &mut world.buggy;
    for ((wheel, mount), place) in buggy.wheels.iter_mut().zip(&MOUNTS).zip(places) {
        wheel.roll_to(place, mount.diameter, motor.speed < 0);
    }
    buggy.pitch = pitch;
    let spins = buggy.wheels.map(|wheel| wheel.spin);
    world.actors[id].playback.rig =
        Rig::Buggy(Chassis { pitch, roll, steering: motor.steering, spins });
    centre
}
