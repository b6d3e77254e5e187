//! A scene's list of actors, which can tell quickly who is near a place.

mod atlas;
mod stance;

use std::ops::{Deref, Index, IndexMut};

use lba2_formats::Bounds;

use self::atlas::Atlas;
pub(super) use self::atlas::Company;
use self::stance::Stance;
use super::{Actor, ActorId, Outcome};
use crate::Error;

pub(super) const MOST_ACTORS: usize = 100;

const NOBODY: ActorId = ActorId(u8::MAX);

/// An [`ActorId`] from a script has to come through [`Self::id`].
#[derive(Debug, Clone, Default)]
pub(super) struct Actors {
    list: Vec<Actor>,
    /// These three are true of everybody but the actor that is `open`.
    atlas: Atlas,
    stances: Vec<Stance>,
    stirred: Company,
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

    pub(super) fn all(&self) -> Company {
        Company::first(self.len())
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
        let near = self.atlas.near(space);
        if self.open == NOBODY { near } else { near.with(self.open) }
    }

    pub(super) fn forget_hits(&mut self) {
        self.list.iter_mut().for_each(|actor| actor.hit_by = None);
    }

    /// A cheaper way to change anything but an actor's [`Stance`].
    #[inline(always)]
    pub(super) fn amend<T>(&mut self, id: ActorId, change: impl FnOnce(&mut Actor) -> T) -> T {
        let actor = &mut self.list[usize::from(id.0)];
        let stance = cfg!(debug_assertions).then(|| Stance::of(actor));
        let result = change(actor);
        debug_assert!(stance.is_some_and(|stance| stance.fits(actor)));
        result
    }

    /// Those whose stance has changed since this was last asked.
    pub(super) fn take_stirred(&mut self) -> Company {
        self.close();
        std::mem::take(&mut self.stirred)
    }

    /// Takes note of any change to the stance of the actor that is open, which ends its rest.
    #[inline(always)]
    pub(super) fn close(&mut self) {
        let closed = std::mem::replace(&mut self.open, NOBODY);
        let index = usize::from(closed.0);
        if self.list.get(index).is_some_and(|actor| !self.stances[index].fits(actor)) {
            self.stir(closed);
        }
    }

    #[inline(never)]
    fn open(&mut self, id: ActorId) {
        self.close();
        self.open = id;
    }

    #[inline(never)]
    fn stir(&mut self, id: ActorId) {
        let actor = &mut self.list[usize::from(id.0)];
        actor.rest = None;
        (self.stances[usize::from(id.0)], self.stirred) =
            (Stance::of(actor), self.stirred.with(id));
        self.atlas.place(id, actor.world_bounds());
    }
}

impl FromIterator<Actor> for Actors {
    fn from_iter<I: IntoIterator<Item = Actor>>(actors: I) -> Self {
        let list: Vec<_> = actors.into_iter().take(MOST_ACTORS).collect();
        let atlas = Atlas::of(list.iter().map(Actor::world_bounds));
        let stances = list.iter().map(Stance::of).collect();
        Self { list, atlas, stances, stirred: Company::first(MOST_ACTORS), open: ActorId::HERO }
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
    #[inline(always)]
    fn index_mut(&mut self, id: ActorId) -> &mut Actor {
        if id != self.open {
            self.open(id);
        }
        &mut self.list[usize::from(id.0)]
    }
}
