//! Noticing that an actor has moved or changed its looks.

use lba2_formats::{Bounds, Vec3};

use crate::world::Actor;

/// What decides how an actor meets the scenery and the screen, to tell when nothing has changed.
#[derive(Debug, Clone, Copy)]
pub(super) struct Stance {
    position: Vec3,
    bounds: Bounds,
    looks: [u32; 3],
}

impl Stance {
    pub(super) fn of(actor: &Actor) -> Self {
        Self { position: actor.position, bounds: actor.bounds, looks: Self::looks(actor) }
    }

    /// Its flags, body and tilt, in a form that is quick to compare.
    #[inline(always)]
    fn looks(actor: &Actor) -> [u32; 3] {
        let [pitch, roll] = [actor.pitch, actor.roll].map(|angle| u32::from(angle.0 as u16));
        [actor.flags.bits(), actor.body.unwrap_or(i16::MIN) as u32, pitch | roll << 16]
    }

    #[inline(always)]
    pub(super) fn fits(&self, actor: &Actor) -> bool {
        let sides = |Bounds { min, max }| [min, max].map(Vec3::to_array);
        self.position.to_array() == actor.position.to_array()
            && sides(self.bounds) == sides(actor.bounds)
            && self.looks == Self::looks(actor)
    }
}
