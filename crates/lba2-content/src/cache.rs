//! Results that outlive a run, so that the next one does only what an edit has touched.
//!
//! A job's result is filed under its name and the state of all that it read of the game. So nothing
//! is ever invalidated: after a change, the result no longer matches.

pub(crate) mod wire;

use std::hash::Hash;
use std::sync::Arc;

use bytes::Bytes;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::Xxh3Default;

use crate::Game;
use crate::game::Footprint;

/// Keeps the results of compiling, checking and packing. It may forget any at any time.
///
/// Keys and values mean something only to the executable that made them.
pub trait Cache: Send + Sync {
    /// A value that was put under `key`, the later the better.
    fn get(&self, key: Key) -> Option<Bytes>;

    /// Files `value` under `key`.
    fn put(&self, key: Key, value: Bytes);
}

/// A hash that is long enough to stand for what it was made of.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Key(#[serde(with = "postcard::fixint::le")] u128);

impl Key {
    /// The key of `value`.
    pub fn of(value: impl Hash) -> Self {
        let mut hasher = Xxh3Default::new();
        value.hash(&mut hasher);
        Self(hasher.digest128())
    }

    /// One that is like no other, for something whose state is unknown.
    pub(crate) fn unique() -> Self {
        use std::hash::{BuildHasher, RandomState};
        Self::of([(); 2].map(|()| RandomState::new().hash_one(())))
    }
}

/// A job's result, which holds for any game in which its footprint has the same state.
#[derive(Serialize, Deserialize)]
pub(crate) struct Traced<T> {
    pub(crate) value: T,
    footprint: Footprint,
    state: Key,
}

impl Game {
    /// Has `cache` keep the work done on this game, and on the projects that lie over it.
    #[must_use]
    pub fn with_cache(mut self, cache: Arc<dyn Cache>) -> Self {
        self.cache = Some(cache);
        self
    }

    /// The result of `job`, which may depend only on `name` and on the game that it is given.
    pub(crate) fn cached<T: Serialize + DeserializeOwned>(
        &self,
        name: impl Hash,
        job: impl FnOnce(&Self) -> T,
    ) -> T {
        if self.cache.is_none() {
            return job(self);
        }
        let name = Key::of(name);
        let known = self.get(name).and_then(|read| self.get(Key::of((name, self.state(&read)))));
        known.unwrap_or_else(|| {
            let Traced { value, footprint, state } = self.traced(job);
            self.put(name, &footprint);
            self.put(Key::of((name, state)), &value);
            value
        })
    }

    pub(crate) fn traced<T>(&self, job: impl FnOnce(&Self) -> T) -> Traced<T> {
        let (value, footprint) = self.with_footprint(job);
        Traced { value, state: self.state(&footprint), footprint }
    }

    pub(crate) fn bears_out<T>(&self, traced: &Traced<T>) -> bool {
        self.state(&traced.footprint) == traced.state
    }

    pub(crate) fn get<T: DeserializeOwned>(&self, key: Key) -> Option<T> {
        postcard::from_bytes(&self.cache.as_ref()?.get(key)?).ok()
    }

    pub(crate) fn put<T: Serialize>(&self, key: Key, value: &T) {
        if let Some(cache) = &self.cache
            && let Ok(bytes) = postcard::to_allocvec(value)
        {
            cache.put(key, bytes.into());
        }
    }
}
