//! A scene's list of actors, which can tell quickly who is near a place.

mod atlas;

use std::ops::{Deref, Index, IndexMut};

use lba2_formats::Bounds;

use self::atlas::Atlas;
pub(super) use self::atlas::Company;
use super::playback::Playback;
use super::{Actor, ActorId, Outcome};
use crate::Error;

pub(super) const MOST_ACTORS: usize = 100;

/// An [`ActorId`] from a script has to come through [`Self::id`].
#[derive(Debug, Clone, Default)]
pub(super) struct Actors {
    list: Vec<Actor>,
    /// True of everybody but the actor that is `open`.
    atlas: Atlas,
    /// The last one that was lent out to be changed.
    open: ActorId,
}

impl Actors {
    pub(super) fn id(&self, number: i32) -> Outcome<ActorId> {
        let id = u8::try_from(number).ok().filter(|&id| usize::from(id) < self.len());
        id.map(ActorId).ok_or_else(|| Error::new(format_args!("there is no actor {number}")))
    }

    pub(super) fn ids(&self) -> impl Iterator<Item = ActorId> + use<> {
        (0..self.len() as u8).map(ActorId)
    }

    pub(super) fn hero(&self) -> &Actor {
        &self[ActorId::HERO]
    }

    pub(super) fn hero_mut(&mut self) -> &mut Actor {
        &mut self[ActorId::HERO]
    }

    /// Everybody whose box reaches into `space`, and some who are only close to it.
    #[inline(always)]
    pub(super) fn near(&self, space: Bounds) -> Company {
        self.atlas.near(space).with(self.open)
    }

    pub(super) fn forget_hits(&mut self) {
        self.list.iter_mut().for_each(|actor| actor.hit_by = None);
    }

    /// As it moves no box, this spares the atlas a look.
    pub(super) fn playback_mut(&mut self, id: ActorId) -> &mut Playback {
        &mut self.list[usize::from(id.0)].playback
    }

    #[inline(never)]
    fn open(&mut self, id: ActorId) {
        self.atlas.place(self.open, self[self.open].world_bounds());
        self.open = id;
    }
}

impl FromIterator<Actor> for Actors {
    fn from_iter<I: IntoIterator<Item = Actor>>(actors: I) -> Self {
        let list: Vec<_> = actors.into_iter().take(MOST_ACTORS).collect();
        let atlas = Atlas::of(list.iter().map(Actor::world_bounds));
        Self { list, atlas, open: ActorId::HERO }
    }
}

impl Deref for Actors {
    type Target = [Actor];

    fn deref(&self) -> &[Actor] {
        &self.list
    }
}

impl Index<ActorId> for Actors {
    type Output = Actor;

    fn index(&self, id: ActorId) -> &Actor {
        &self.list[usize::from(id.0)]
    }
}

impl IndexMut<ActorId> for Actors {
    #[inline]
    fn index_mut(&mut self, id: ActorId) -> &mut Actor {
        if id != self.open {
            self.open(id);
        }
        &mut self.list[usize::from(id.0)]
    }
}
