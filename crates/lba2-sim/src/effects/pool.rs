use crate::Error;

/// A fixed number of slots. Which one a thing gets decides when it is updated.
#[derive(Debug, Clone)]
pub(crate) struct Pool<T, const SLOTS: usize>([Option<T>; SLOTS]);

impl<T, const SLOTS: usize> Default for Pool<T, SLOTS> {
    fn default() -> Self {
        Self([const { None }; SLOTS])
    }
}

impl<T, const SLOTS: usize> Pool<T, SLOTS> {
    pub(crate) fn is_full(&self) -> bool {
        self.0.iter().all(Option::is_some)
    }

    /// Puts `item` in the lowest free slot, or drops it if there is none.
    pub(crate) fn insert(&mut self, item: T) -> Option<usize> {
        let slot = self.0.iter().position(Option::is_none)?;
        self.0[slot] = Some(item);
        Some(slot)
    }

    pub(crate) fn get(&self, slot: usize) -> Option<&T> {
        self.0[slot].as_ref()
    }

    pub(crate) fn get_mut(&mut self, slot: usize) -> Option<&mut T> {
        self.0[slot].as_mut()
    }

    pub(crate) fn remove(&mut self, slot: usize) {
        self.0[slot] = None;
    }

    pub(crate) fn remove_if(&mut self, which: impl Fn(&T) -> bool) {
        self.0.iter_mut().for_each(|slot| _ = slot.take_if(|item| which(item)));
    }

    /// Copies the items of `other` into the lowest slots, whatever those hold.
    pub(super) fn overwrite_lowest(&mut self, other: &Self)
    where
        T: Clone,
    {
        for (slot, item) in self.0.iter_mut().zip(other.0.iter().flatten()) {
            *slot = Some(item.clone());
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
        Ok(())
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = (usize, &T)> {
        self.0.iter().enumerate().filter_map(|(index, slot)| Some((index, slot.as_ref()?)))
    }
}
