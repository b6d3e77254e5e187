//! Meeting the boxes of an island's decor: on top, from below, or from the side.

use lba2_formats::vocabulary::WorkFlags;
use lba2_formats::{Bounds, Vec3};

use super::Crossing;
use crate::DecorId;
use crate::terrain::touches;
use crate::world::movement::{Carrier, HAIR, HALF_LAYER};
use crate::world::room::WIDTH;

impl Crossing<'_, '_, '_> {
    /// It gets round two pieces, and a third sends it back.
    pub(super) fn keep_out_of_decor(&mut self) {
        let leftovers = &mut self.step.world.leftovers;
        (leftovers.grazed, leftovers.decor) = (false, None);
        if !self.avoid_next_decor() {
            return;
        }
        if self.avoid_next_decor() && self.is_in_decor() {
            self.go_back();
        }
        let on_foot = !(self.is_carried() || self.was_carried || self.is(WorkFlags::WEIGHTLESS));
        if on_foot && self.is_steep() {
            self.go_back();
        }
    }

    /// Standing on it does not count.
    pub(super) fn is_in_decor(&mut self) -> bool {
        self.next_decor(without_soles(self.step.space())).is_some()
    }

    /// The top of the highest decor between `ground` and the actor, or else `ground`.
    pub(super) fn ledge_above(&mut self, ground: i32) -> i32 {
        let ledge = self.terrain.ledge(self.step.space(), ground, self.step.to.y);
        ledge
            .inspect(|&(id, _)| self.step.world.leftovers.decor = Some(id))
            .map_or(ground, |it| it.1)
    }

    pub(super) fn box_of(&self, id: DecorId) -> Bounds {
        self.terrain.cube().decor[id.0].bounds
    }

    fn next_decor(&mut self, space: Bounds) -> Option<DecorId> {
        let last = &mut self.step.world.leftovers.decor;
        self.terrain.touched(space, *last).inspect(|&id| *last = Some(id))
    }

    /// Tells whether there was any.
    fn avoid_next_decor(&mut self) -> bool {
        let (from, to, own) = (self.step.from, self.step.to, self.step.actor().bounds);
        if ![to.x, to.z].iter().all(|at| (0..WIDTH).contains(at)) {
            return false;
        }
        let Some(id) = self.next_decor(own.moved(to)) else { return false };
        let decor = self.box_of(id);
        if from.y >= decor.max.y.wrapping_sub(HALF_LAYER.y) {
            self.step.to.y = self.ground();
            if self.step.to.y <= decor.max.y {
                self.step.to.y = decor.max.y + 1;
                self.step.actor_mut().carrier = Some(Carrier::Decor(id));
            }
        } else if touches(own.moved(Vec3 { y: from.y, ..to }), decor) {
            self.step.world.leftovers.grazed = true;
            self.step.to = stopped_short(from, to, own, decor);
        } else {
            self.step.to.y = (decor.min - own.max - HAIR).y.max(from.y - HALF_LAYER.y);
        }
        true
    }
}

/// Where a move ends that is stopped along each axis that took it into `decor`.
fn stopped_short(from: Vec3, to: Vec3, own: Bounds, decor: Bounds) -> Vec3 {
    let at = |x, z| own.moved(Vec3::new(x, to.y, z));
    let (by_x, by_z) =
        (touches(without_soles(at(to.x, from.z)), decor), touches(at(from.x, to.z), decor));
    if by_x && by_z && touches(at(from.x, from.z), decor) {
        return to;
    }
    let one = Vec3::new(1, 1, 1);
    let [low, high] = [decor.min - own.max - one, decor.max - own.min + one];
    let face = |axis: fn(Vec3) -> i32| axis(if axis(from) > axis(to) { high } else { low });
    Vec3::new(
        if by_x { face(|v| v.x) } else { to.x },
        to.y,
        if by_z { face(|v| v.z) } else { to.z },
    )
}

fn without_soles(space: Bounds) -> Bounds {
    Bounds { min: space.min + HAIR, ..space }
}
