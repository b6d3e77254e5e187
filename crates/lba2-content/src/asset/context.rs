//! What one asset may know of the others while it is compiled or decompiled.

use std::any::{Any, TypeId};
use std::collections::HashMap;
use std::sync::{Arc, Mutex, PoisonError};

use lba2_lang::Names;

use crate::game::Footprint;
use crate::{Content, Files, Game};

/// Each value, with what was read of the game to make it.
type Shared = HashMap<(TypeId, String), (Arc<dyn Any + Send + Sync>, Footprint)>;

pub(crate) struct Context<'a> {
    /// The game whose assets are decompiled.
    pub(crate) base: &'a Game,
    /// That game with the project's raw entries and early kinds.
    pub(crate) game: &'a Game,
    pub(crate) names: &'a Names,
    /// The project's files. A game has none.
    pub(crate) files: &'a dyn Files,
    shared: Arc<Mutex<Shared>>,
}

impl<'a> Context<'a> {
    pub(crate) fn new(
        base: &'a Game,
        game: &'a Game,
        names: &'a Names,
        files: &'a dyn Files,
    ) -> Self {
        Self { base, game, names, files, shared: Arc::default() }
    }

    /// The same, through a copy of the game that notes what is read.
    pub(crate) fn through<'b>(&'b self, game: &'b Game) -> Context<'b> {
        Context { game, shared: self.shared.clone(), ..*self }
    }

    /// For looking at the game that `content` makes.
    pub(crate) fn of(content: &'a Content) -> Self {
        Self::new(&content.game, &content.game, &content.names, &*content.files)
    }

    /// A value that many assets need, such as a palette. It is made once for each type and `key`.
    pub(crate) fn shared<T: Any + Send + Sync>(
        &self,
        key: &str,
        make: impl FnOnce() -> T,
    ) -> Arc<T> {
        let key = (TypeId::of::<T>(), key.to_owned());
        let lock = || self.shared.lock().unwrap_or_else(PoisonError::into_inner);
        // The lock is not held while making, which may ask for another value.
        let known = lock().get(&key).and_then(|(known, footprint)| {
            self.game.retrace(footprint);
            known.clone().downcast().ok()
        });
        known.unwrap_or_else(|| {
            let made = Arc::new(make());
            lock().insert(key, (made.clone(), self.game.footprint()));
            made
        })
    }
}
