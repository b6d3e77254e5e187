//! Steering along the triangles that block walkers.

use lba2_formats::island::{Diagonal, Half};
use lba2_formats::vocabulary::WorkFlags;
use lba2_formats::{Angle, Vec3};

use super::Crossing;
use crate::Terrain;
use crate::maths::fixed_cos;
use crate::world::actor::{bearing, level_distance};
use crate::world::room::CELL;

/// The square root of two, with 30 bits of fraction.
const ROOT_TWO: i32 = 1_518_500_250;

impl Crossing<'_, '_, '_> {
    pub(super) fn keep_off_cliffs(&mut self) {
        let is_exempt =
            self.is(WorkFlags::WEIGHTLESS | WorkFlags::SKATING) && !self.is(WorkFlags::FLYING);
        if is_exempt || self.is_carried() || self.was_carried || !self.is_steep() {
            return;
        }
        let (ground, from, to) = (self.ground(), self.step.from, self.step.to);
        if self.ledge_above(ground) != ground {
            return;
        }
        self.step.to = match diagonal_in_the_way(&self.terrain, from, to) {
            Some(diagonal) => along_diagonal(&self.terrain, from, to, diagonal),
            None => along_axes(&self.terrain, from, to),
        };
        if self.step.to != to && (self.is_in_decor() || self.is_steep()) {
            self.go_back();
        }
    }
}

/// The diagonal that a move into a blocked triangle meets, unless it meets the side of a cell.
fn diagonal_in_the_way(terrain: &Terrain, from: Vec3, to: Vec3) -> Option<Diagonal> {
    let [west, east] = terrain.halves(to);
    let (x_only, z_only) = (Vec3 { z: from.z, ..to }, Vec3 { x: from.x, ..to });
    match (from.x / CELL.x == to.x / CELL.x, from.z / CELL.z == to.z / CELL.z) {
        (true, true) => Some(west.diagonal),
        (false, false) => None,
        _ if west.blocked && east.blocked => {
            let is_hemmed_in = terrain.is_blocked(x_only) && terrain.is_blocked(z_only);
            is_hemmed_in.then(|| terrain.halves(z_only)[0].diagonal)
        }
        _ => {
            let across = match (west.diagonal, terrain.half(to)) {
                (Diagonal::Main, Half::West) => [-1, 1],
                (Diagonal::Main, Half::East) => [1, 1],
                (Diagonal::Cross, Half::West) => [-1, -1],
                (Diagonal::Cross, Half::East) => [1, -1],
            };
            ([to.x - from.x, to.z - from.z].map(i32::signum) == across).then_some(west.diagonal)
        }
    }
}

fn along_diagonal(terrain: &Terrain, from: Vec3, to: Vec3, diagonal: Diagonal) -> Vec3 {
    let (line, east) = if diagonal == Diagonal::Main { (512, 1) } else { (-512, -1) };
    let share = fixed_cos(Angle::wrapping(bearing(from, to).steps() - line)) << 16;
    // The engine's product wraps at 32 bits, which leaves a step of one unit at most.
    let each = level_distance(from, to).wrapping_mul(share) / ROOT_TWO;
    let (start, along) = (Vec3 { y: to.y, ..from }, Vec3::new(each * east, 0, each));
    [start + along, to - along].into_iter().find(|&end| !terrain.is_blocked(end)).unwrap_or(start)
}

fn along_axes(terrain: &Terrain, from: Vec3, to: Vec3) -> Vec3 {
    let stop = |from: i32, to: i32| from / CELL.x * CELL.x + if from > to { 1 } else { CELL.x - 1 };
    let (x, z) = (stop(from.x, to.x), stop(from.z, to.z));
    if !terrain.is_blocked(Vec3 { z: from.z, ..to }) {
        Vec3 { z, ..to }
    } else if !terrain.is_blocked(Vec3 { x: from.x, ..to }) {
        Vec3 { x, ..to }
    } else if !terrain.is_blocked(from) {
        Vec3 { x, z, ..to }
    } else {
        Vec3 { y: to.y, ..from }
    }
}
