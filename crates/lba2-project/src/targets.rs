//! The files of a build's output. Those that are as they should be are neither made nor read.

use std::path::Path;

use bytes::Bytes;
use lba2_content::{Cache, Files, Game, Key};
use lba2_formats::ArchiveName;

use crate::Error;
use crate::batch::Batch;
use crate::folder::Folder;
use crate::stamp::Stamp;

pub(crate) struct Target<'a> {
    path: String,
    origin: Origin<'a>,
    /// Changes with what the file should hold.
    state: Option<Key>,
}

enum Origin<'a> {
    Archive(&'a Game, &'a ArchiveName),
    Copy(&'a Folder),
}

impl<'a> Target<'a> {
    pub(crate) fn archive(game: &'a Game, name: &'a ArchiveName) -> Self {
        let (path, state) = (game.path(name), Some(game.key_of(name)));
        Self { path, origin: Origin::Archive(game, name), state }
    }

    pub(crate) fn copy(folder: &'a Folder, path: String) -> Self {
        Self { state: folder.stamp(&path), origin: Origin::Copy(folder), path }
    }

    /// A cache that has this key knows that the file with that stamp is as it should be.
    fn key(&self, stamp: Option<Stamp>) -> Option<Key> {
        Some(Key::of(("output", &self.path, self.state?, stamp?)))
    }

    fn stage(&self, batch: &mut Batch) -> Result<Option<Stamp>, Error> {
        match self.origin {
            Origin::Archive(game, name) => batch.update(&game.pack(name)?),
            Origin::Copy(folder) => batch.copy(folder, &self.path),
        }
    }
}

pub(crate) fn write_targets(
    mut targets: Vec<Target<'_>>,
    output: &Path,
    cache: &dyn Cache,
) -> Result<(), Error> {
    let stamp = |target: &Target<'_>| Stamp::of(&output.join(&target.path));
    targets.retain(|target| target.key(stamp(target)).and_then(|key| cache.get(key)).is_none());
    let mut batch = Batch::new(output)?;
    let staged = targets.iter().map(|it| it.stage(&mut batch)).collect::<Result<Vec<_>, _>>()?;
    batch.commit()?;
    for (target, staged) in targets.iter().zip(staged) {
        // Another build may have replaced the file meanwhile.
        let ours = stamp(target).filter(|now| staged.is_some_and(|staged| now.is_still(staged)));
        target.key(ours).into_iter().for_each(|key| cache.put(key, Bytes::new()));
    }
    Ok(())
}
