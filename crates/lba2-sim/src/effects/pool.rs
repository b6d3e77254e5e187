use crate::Error;

/// A limited number of slots. Which one a thing gets decides when it is updated.
///
/// Only those up to the last in use are kept, so that free ones cost nothing to visit.
#[derive(Debug, Clone)]
pub(crate) struct Pool<T, const SLOTS: usize>(Vec<Option<T>>);

impl<T, const SLOTS: usize> Default for Pool<T, SLOTS> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T, const SLOTS: usize> Pool<T, SLOTS> {
    pub(crate) fn is_full(&self) -> bool {
        self.iter().count() == SLOTS
    }

    /// Puts `item` in the lowest free slot, or drops it if there is none.
    pub(crate) fn insert(&mut self, item: T) -> Option<usize> {
        let slot = self.0.iter().position(Option::is_none).unwrap_or(self.0.len());
        (slot < SLOTS).then(|| {
            self.put(slot, item);
            slot
        })
    }

    /// `slot` is at most one past those that are kept.
    fn put(&mut self, slot: usize, item: T) {
        match self.0.get_mut(slot) {
            Some(held) => *held = Some(item),
            None => self.0.push(Some(item)),
        }
    }

    pub(crate) fn get(&self, slot: usize) -> Option<&T> {
        self.0.get(slot)?.as_ref()
    }

    pub(crate) fn get_mut(&mut self, slot: usize) -> Option<&mut T> {
        self.0.get_mut(slot)?.as_mut()
    }

    /// The lowest slot in use, from `first` on.
    pub(crate) fn next_from(&self, first: usize) -> Option<(usize, &T)> {
        (first..self.0.len()).find_map(|slot| Some((slot, self.get(slot)?)))
    }

    pub(crate) fn remove(&mut self, slot: usize) {
        self.0.get_mut(slot).and_then(Option::take);
    }

    pub(crate) fn remove_if(&mut self, which: impl Fn(&T) -> bool) {
        self.0.iter_mut().for_each(|slot| _ = slot.take_if(|item| which(item)));
    }

    /// Copies the items of `other` into the lowest slots, whatever those hold.
    pub(super) fn overwrite_lowest(&mut self, other: &Self)
    where
        T: Clone,
    {
        for (slot, item) in other.0.iter().flatten().enumerate() {
            self.put(slot, item.clone());
        }
    }

    /// Visits each item in slot order, and frees those that `lives` turns down.
    pub(crate) fn retain(
        &mut self,
        mut lives: impl FnMut(usize, &mut T) -> Result<bool, Error>,
    ) -> Result<(), Error> {
        for (index, slot) in self.0.iter_mut().enumerate() {
            if let Some(item) = slot
                && !lives(index, item)?
            {
                *slot = None;
            }
        }
        while self.0.pop_if(|slot| slot.is_none()).is_some() {}
        Ok(())
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = (usize, &T)> {
        self.0.iter().enumerate().filter_map(|(index, slot)| Some((index, slot.as_ref()?)))
    }
}
