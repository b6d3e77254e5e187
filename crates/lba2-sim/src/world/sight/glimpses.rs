//! What is known of whether each actor is on screen, for as long as it and the camera keep still.

use lba2_formats::Angle;

use crate::world::actor::Stance;
use crate::world::{Actor, ActorId};
use crate::{Pixel, View};

#[derive(Debug, Clone, Copy)]
pub(super) struct Glimpse {
    pub(super) is_sorted: bool,
    pub(super) is_drawn: bool,
}

#[derive(Debug, Clone, Default)]
pub(super) struct Glimpses {
    camera: Option<(View, [Pixel; 2])>,
    actors: Vec<Option<(Stance, Shape, Glimpse)>>,
}

/// An actor's body, pitch and roll.
type Shape = (Option<i16>, Angle, Angle);

fn shape(actor: &Actor) -> Shape {
    (actor.body, actor.pitch, actor.roll)
}

impl Glimpses {
    /// Forgets what was seen by any other camera.
    pub(super) fn keep_for(&mut self, view: &View, window: [Pixel; 2], actors: usize) {
        if self.camera.is_none_or(|camera| camera != (*view, window)) {
            self.camera = Some((*view, window));
            self.actors.clear();
        }
        self.actors.resize(actors, None);
    }

    #[inline(always)]
    pub(super) fn recall(&self, id: ActorId, actor: &Actor) -> Option<Glimpse> {
        let (stance, was, glimpse) = self.actors[usize::from(id.0)].as_ref()?;
        (stance.fits(actor) && *was == shape(actor)).then_some(*glimpse)
    }

    #[inline(always)]
    pub(super) fn note(&mut self, id: ActorId, actor: &Actor, glimpse: Glimpse) {
        self.actors[usize::from(id.0)] = Some((Stance::of(actor), shape(actor), glimpse));
    }
}
