//! Writing many files, all or none.

use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, Read};
use std::path::{Path, PathBuf};

use lba2_content::Files;
use tempfile::TempDir;

use crate::Error;
use crate::file::{pour, replace};
use crate::folder::Folder;
use crate::stamp::Stamp;

/// Files staged beside their destination. Nothing is replaced until [`Batch::commit`], which only
/// renames, and puts everything back if one rename fails.
pub(crate) struct Batch {
    root: PathBuf,
    targets: Vec<PathBuf>,
    // Dropped in this order: the staging folder is inside the new ones.
    staging: TempDir,
    new_folders: NewFolders,
}

/// Folders that were made for a batch. Those still empty at its end are removed.
#[derive(Default)]
struct NewFolders(Vec<PathBuf>);

impl NewFolders {
    fn create(&mut self, folder: &Path) -> io::Result<()> {
        let missing = |folder: &&Path| !folder.as_os_str().is_empty() && !folder.exists();
        let new: Vec<_> = folder.ancestors().take_while(missing).map(Path::to_owned).collect();
        if !new.is_empty() {
            self.0.extend(new.into_iter().rev());
            fs::create_dir_all(folder)?;
        }
        Ok(())
    }
}

impl Drop for NewFolders {
    fn drop(&mut self) {
        self.0.iter().rev().for_each(|folder| _ = fs::remove_dir(folder));
    }
}

impl Batch {
    pub(crate) fn new(root: &Path) -> Result<Self, Error> {
        if root.is_file() {
            return Err(Error::unfit(root, "this is a file, and the output is a folder"));
        }
        let mut new_folders = NewFolders::default();
        new_folders.create(root).map_err(Error::io("create", root))?;
        // The library's error names the staging folder, of which the user knows nothing.
        let staging = TempDir::with_prefix_in(".lba2kit-", root)
            .map_err(|cause| Error::io("write in", root)(cause.kind().into()))?;
        Ok(Self { root: root.into(), targets: Vec::new(), staging, new_folders })
    }

    pub(crate) fn write(&mut self, path: &str, content: &[u8]) -> Result<(), Error> {
        self.stage(path, |draft| fs::write(draft, content))
    }

    pub(crate) fn add(&mut self, file: &lba2_content::File) -> Result<(), Error> {
        self.stage(&file.path, |draft| pour(&mut file.open(), &mut File::create_new(draft)?))
    }

    /// As [`Self::add`], unless the destination holds these very bytes. Stamps the file that does.
    pub(crate) fn update(&mut self, file: &lba2_content::File) -> Result<Option<Stamp>, Error> {
        if let Some(stamp) = self.holder(&file.path, || Ok(file.open())) {
            return Ok(Some(stamp));
        }
        self.add(file).map(|()| self.last_draft())
    }

    /// A target with no draft is removed.
    pub(crate) fn remove(&mut self, path: &str) {
        self.targets.push(self.root.join(path));
    }

    /// As [`Self::update`], for a file of `folder`.
    pub(crate) fn copy(&mut self, folder: &Folder, path: &str) -> Result<Option<Stamp>, Error> {
        if let Some(stamp) = self.holder(path, || folder.open(path)) {
            return Ok(Some(stamp));
        }
        let from = &folder.locate(path);
        let time =
            fs::metadata(from).and_then(|it| it.modified()).map_err(Error::io("read", from))?;
        let mut source = folder.open(path).map_err(Error::io("read", from))?;
        // Not `fs::copy`: a game on a disc is read-only, and its copy should not be.
        self.stage(path, |draft| {
            let mut copy = File::create_new(draft)?;
            pour(&mut source, &mut copy)?;
            copy.set_modified(time)
        })?;
        Ok(self.last_draft())
    }

    fn holder<R: Read>(&self, path: &str, content: impl Fn() -> io::Result<R>) -> Option<Stamp> {
        let earlier = self.root.join(path);
        let stamp = Stamp::of(&earlier)?;
        are_same(File::open(earlier).ok()?, content().ok()?).ok()?.then_some(stamp)
    }

    fn last_draft(&self) -> Option<Stamp> {
        Stamp::of(&self.draft(self.targets.len() - 1))
    }

    fn stage(
        &mut self,
        path: &str,
        fill: impl FnOnce(&Path) -> io::Result<()>,
    ) -> Result<(), Error> {
        let target = self.root.join(path);
        fill(&self.draft(self.targets.len())).map_err(Error::io("write", &target))?;
        self.targets.push(target);
        Ok(())
    }

    pub(crate) fn commit(mut self) -> Result<(), Error> {
        for index in 0..self.targets.len() {
            if let Err(cause) = self.place(index) {
                (0..index).rev().for_each(|done| self.put_back(done));
                let action = if self.draft(index).exists() { "write" } else { "delete" };
                return Err(Error::io(action, &self.targets[index])(cause));
            }
        }
        Ok(())
    }

    fn place(&mut self, index: usize) -> io::Result<()> {
        let (target, draft, backup) = (&self.targets[index], self.draft(index), self.backup(index));
        if !draft.exists() {
            return fs::rename(target, backup);
        } else if target.is_file() {
            // The old file is about to go, so the new one must survive a power cut.
            File::options().write(true).open(&draft)?.sync_all()?;
            fs::hard_link(target, &backup).or_else(|_| fs::copy(target, &backup).map(drop))?;
        } else if let Some(folder) = target.parent() {
            self.new_folders.create(folder)?;
        }
        replace(&draft, target)
    }

    fn put_back(&self, index: usize) {
        let (target, backup) = (&self.targets[index], self.backup(index));
        _ = if backup.exists() { fs::rename(backup, target) } else { fs::remove_file(target) };
    }

    fn draft(&self, index: usize) -> PathBuf {
        self.staging.path().join(format!("{index}.new"))
    }

    fn backup(&self, index: usize) -> PathBuf {
        self.staging.path().join(format!("{index}.old"))
    }
}

fn are_same(a: impl Read, b: impl Read) -> io::Result<bool> {
    const BLOCK: usize = 1 << 16;
    let (mut a, mut b) = (BufReader::with_capacity(BLOCK, a), BufReader::with_capacity(BLOCK, b));
    loop {
        let (next_a, next_b) = (a.fill_buf()?, b.fill_buf()?);
        let count = next_a.len().min(next_b.len());
        if count == 0 || next_a[..count] != next_b[..count] {
            return Ok(next_a.is_empty() && next_b.is_empty());
        }
        a.consume(count);
        b.consume(count);
    }
}

#[cfg(test)]
mod tests {
    use lba2_content::File;

    use super::*;

    #[test]
    fn a_failed_commit_puts_everything_back() {
        let root = TempDir::new().unwrap();
        fs::write(root.path().join("kept"), "old").unwrap();
        fs::create_dir_all(root.path().join("blocked/inside")).unwrap();

        let files = ["kept", "fresh/file", "blocked"].map(|path| File::new(path, "new"));
        let error = crate::file::write_all(root.path(), &files).unwrap_err();

        assert!(error.to_string().contains("blocked"), "{error}");
        assert_eq!(fs::read_to_string(root.path().join("kept")).unwrap(), "old");
        assert_eq!(fs::read_dir(root.path()).unwrap().count(), 2);
    }

    /// Where letter case does not count, this is what a rename from `a` to `A` comes to.
    #[test]
    fn a_file_that_was_removed_and_written_again_is_put_back() {
        let root = TempDir::new().unwrap();
        fs::write(root.path().join("a"), "old").unwrap();
        let mut batch = Batch::new(root.path()).unwrap();
        batch.remove("a");
        batch.write("a", b"new").unwrap();
        batch.remove("missing");

        assert!(batch.commit().is_err());
        assert_eq!(fs::read_to_string(root.path().join("a")).unwrap(), "old");
    }
}
