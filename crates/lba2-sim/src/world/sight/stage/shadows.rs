//! Where shadows fall.

use lba2_formats::vocabulary::WorkFlags;
use lba2_formats::{Angle, Bounds, Vec3};

use super::Stage;
use crate::terrain::crosses;
use crate::world::room::CELL;
use crate::world::sight::{drawn_decor, is_in_background, is_on_its_shadow};
use crate::world::{land, placement};
use crate::{ActorId, maths};

/// A corner of a shadow is never further than this above or below its middle.
const SHADOW_TILT: i32 = 200;

impl Stage<'_> {
    /// By how many shades a shadow darkens.
    pub fn shadow_depth(&self) -> u8 {
        self.world.settings.shadows
    }

    /// The middle and the corners of the shadow of a box, which follow the floor and the actors
    /// `drawn` so far. Outdoors the middle rises onto whatever is there, up to `ceiling`.
    pub fn shadow(
        &self,
        position: Vec3,
        bounds: Bounds,
        ceiling: i32,
        heading: Angle,
        drawn: &[ActorId],
    ) -> (Vec3, [Vec3; 4]) {
        let is_drawn = |id| drawn.contains(&id) || self.is_painted(id);
        let terrain = self.world.land.terrain();
        let on_top = |point: Vec3, ceiling: i32| {
            let boxes = drawn_decor(self.world).filter(|_| terrain.is_some());
            let is_under = |it: &Bounds| {
                crosses(Bounds { min: point, max: point }, *it) && it.min.y <= ceiling
            };
            let y = boxes.filter(is_under).map(|it| it.max.y).fold(point.y, i32::max);
            self.top_of_actors(Vec3 { y, ..point }, ceiling, is_drawn)
        };
        let level = if terrain.is_some() { on_top(position, ceiling) } else { position.y };
        let (min, max) = (bounds.min - position, bounds.max - position);
        let middle = (min + max).map(|sum| sum / 2);
        let corner = |offset| {
            let [x, z] = maths::rotate(offset, heading, self.world.view().rounding());
            let above = position + Vec3::new(x, CELL.y, z);
            let floor =
                terrain.map_or_else(|| self.shadow_height(above, is_drawn), |it| it.bed(above));
            let y = on_top(Vec3 { y: floor, ..above }, level);
            Vec3 {
                y: y.clamp(level.saturating_sub(SHADOW_TILT), level.saturating_add(SHADOW_TILT)),
                ..above
            }
        };
        let offsets = [[middle.x, min.z], [min.x, middle.z], [middle.x, max.z], [max.x, middle.z]];
        (Vec3 { y: level, ..position }, offsets.map(corner))
    }

    pub(super) fn shadow_height(&self, point: Vec3, is_drawn: impl Fn(ActorId) -> bool) -> i32 {
        self.top_of_actors(land::floor(self.world, point), point.y, is_drawn)
    }

    fn top_of_actors(&self, point: Vec3, ceiling: i32, is_drawn: impl Fn(ActorId) -> bool) -> i32 {
        let all = self.world.sight.first_tick || self.world.first_tick;
        placement::top_of_actors(self.world, point, ceiling, |id| all || is_drawn(id))
            .map_or(point.y, |(_, top)| top)
    }

    /// Whether an actor counts as drawn before any piece is, as part of the background.
    pub(super) fn is_painted(&self, id: ActorId) -> bool {
        !self.redrawn && is_in_background(&self.world.actors[id])
    }

    /// Actors later in the list still count as drawn if the drawing before this one showed them.
    pub(super) fn actors_shadow(&self, id: ActorId) -> i32 {
        let (world, actor) = (self.world, &self.world.actors[id]);
        if is_on_its_shadow(actor) {
            let carrier = actor.carried_by().and_then(|by| world.actors().get(usize::from(by.0)));
            return carrier.map_or(actor.position.y, |carrier| carrier.world_bounds().max.y);
        }
        self.shadow_height(actor.position, |other| match other > id {
            true => {
                world.actors[other].is(WorkFlags::DRAWN)
                    != (world.sight.changed >> other.0 & 1 != 0)
            }
            false => self.is_painted(other),
        })
    }
}
