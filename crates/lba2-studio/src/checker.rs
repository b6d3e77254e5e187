//! The check of the whole project, which is slow and so is done as seldom as can be.

use std::io;
use std::sync::{Arc, Mutex, PoisonError, Weak};

use lba2_content::{Content, Finding};

#[derive(Default)]
pub(crate) struct Checker {
    /// The content that was last checked, and what was found. It is locked while a check runs.
    latest: Mutex<(Weak<Content>, Arc<[Finding]>)>,
}

impl Checker {
    /// Waits for any check under way, and only then asks for the `current` content.
    pub(crate) fn check(
        &self,
        current: impl FnOnce() -> Arc<Content>,
    ) -> io::Result<Arc<[Finding]>> {
        let mut latest = self.latest.lock().unwrap_or_else(PoisonError::into_inner);
        let content = current();
        let checked = Arc::downgrade(&content);
        if !latest.0.ptr_eq(&checked) {
            *latest = (checked, lba2_project::in_background(|| content.check())?.into());
        }
        Ok(latest.1.clone())
    }
}

#[cfg(test)]
mod tests {
    use lba2_content::Game;

    use super::*;

    #[test]
    fn each_content_is_checked_once() {
        let (checker, game) = (Checker::default(), || Arc::new(Content::from(Game::default())));
        let [old, new] = [game(), game()];
        let [first, again, other] =
            [&old, &old, &new].map(|it| checker.check(|| it.clone()).unwrap());
        assert!(Arc::ptr_eq(&first, &again) && !Arc::ptr_eq(&first, &other));
    }
}
