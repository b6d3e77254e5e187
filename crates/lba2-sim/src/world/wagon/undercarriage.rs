//! How a wagon's axles follow the slopes, and its wheels spin. Only its pose depends on them.

use lba2_formats::Vec3;
use lba2_formats::animation::Key;

use super::rails::{Bend, Compass, Rail};
use crate::maths::ramp;
use crate::world::playback::Rig;
use crate::world::room::CELL;
use crate::world::{ActorId, World};

/// How far each axle is from the wagon's centre.
const AXLE_REACH: i32 = 400;
/// How far an axle rises when it is uphill of the centre.
const RAISED: i32 = 30;
const CLEARANCE: i32 = 50;
/// A wagon's speed over this is the steps that its wheels turn in a millisecond.
const WHEEL_GEARING: i16 = 300;

/// What a wagon does to its first four bones, whatever its animation says.
#[derive(Debug, Clone, Copy)]
pub(in crate::world) struct Undercarriage {
    /// The heights of the front axle and of the rear one.
    axles: [Option<i16>; 2],
    wheels: Option<i16>,
}

impl Undercarriage {
    pub(in crate::world) fn apply(self, pose: &mut [Key]) {
        for (key, height) in pose.iter_mut().zip(self.axles) {
            if let Some(height) = height {
                *key = Key::translation([key.values[0], height, key.values[2]]);
            }
        }
        for key in pose.iter_mut().skip(self.axles.len()).take(2) {
            key.values[0] = self.wheels.unwrap_or(key.values[0]);
        }
    }
}

pub(super) fn adjust(world: &mut World, id: ActorId) {
    let wagon = &world.actors[id];
    let (under, height) = (wagon.wagon.rail, wagon.position.y);
    let [front_hung, rear_hung] = wagon.wagon.hanging;
    let heads = |way: Compass| wagon.heading == way.heading();
    let to_floor = -(height & (CELL.y - 1));

    let axle = Axle::of(world, id, AXLE_REACH, 1);
    let after_curve = matches!(under, Some(Rail::Curve(Bend(Compass::East, Compass::South), _)));
    let front = match axle.rail {
        Some(Rail::Slope(up)) if heads(up) || (up == Compass::West && after_curve) => RAISED,
        Some(Rail::Slope(up)) => axle.drop_to(up, axle.is_lower || under != axle.rail),
        _ if front_hung => to_floor,
        _ => 0,
    };

    let axle = Axle::of(world, id, -AXLE_REACH, 0);
    let rear = match (under, axle.rail) {
        (Some(Rail::Slope(up)), rail) if rail == under && !heads(up.opposite()) => {
            Some(axle.drop_to(up, axle.is_lower))
        }
        (Some(Rail::Slope(up)), _) => Some(if heads(up) { to_floor } else { RAISED }),
        (_, Some(Rail::Slope(up))) => rear_hung.then(|| axle.drop_to(up, true)),
        _ => Some(0),
    };

    let (now, wagon) = (world.clock.now, &mut world.actors[id]);
    let spin = (now.0 as i16).wrapping_mul(wagon.speed / WHEEL_GEARING);
    let axles = [Some(front), rear].map(|height| height.map(|height| height as i16));
    wagon.wagon.hanging = axles.map(|height| height.is_some_and(|height| height < 0));
    wagon.playback.rig =
        Rig::Wagon(Undercarriage { axles, wheels: (wagon.speed != 0).then_some(spin) });
}

struct Axle {
    /// At the wagon's own height.
    position: Vec3,
    rail: Option<Rail>,
    /// Whether it found nothing at that height, and looked a layer down.
    is_lower: bool,
}

impl Axle {
    fn of(world: &World, id: ActorId, ahead: i32, depth: i32) -> Self {
        let wagon = &world.actors[id];
        let position = wagon.position + world.turned([0, ahead], wagon.heading);
        let below = |depth: i32| position - Vec3::new(0, depth, 0);
        let is_lower = world.land.cell(below(depth)).block == 0;
        let rail = Rail::at(world, below(if is_lower { CELL.y + 1 } else { depth }));
        Self { position, rail, is_lower }
    }

    /// The height that puts it on a slope, in the wagon's layer or in the one below.
    fn drop_to(&self, up: Compass, is_lower: bool) -> i32 {
        let Vec3 { x, y, z } = self.position.zip(CELL, |at, size| at & (size - 1));
        let (start, end) = if up.is_positive() { (0, CELL.y) } else { (CELL.y, 0) };
        let rail = ramp(start, end, CELL.x, if up.is_along_x() { x } else { z });
        let wagon = if is_lower { y + CELL.y } else { y };
        -(rail - wagon + CLEARANCE).abs()
    }
}
