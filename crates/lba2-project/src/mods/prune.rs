//! Deleting the sources that change nothing.

use std::fs;
use std::path::Path;

use lba2_content::mods::Pruning;
use tempfile::TempDir;

use crate::project::Project;
use crate::{Error, file};

/// How to [`prune`].
#[derive(Debug, Clone, Copy, Default)]
#[non_exhaustive]
pub struct PruneOptions {
    /// Only say what would be done.
    pub dry_run: bool,
    /// Also delete unchanged sources whose comments or name would be lost.
    pub force: bool,
}

/// Deletes the unchanged sources of the project at `root`, all or none, and keeps their names.
pub fn prune(root: &Path, options: PruneOptions) -> Result<Pruning, Error> {
    let Project { base, content, .. } = Project::open(root)?;
    if base.is_none() {
        return Err(Error::unfit(root, "it has no base, so every source is needed"));
    }
    let plan = Pruning::plan(&content, options.force).map_err(Error::Findings)?;
    if !options.dry_run && !plan.deleted.is_empty() {
        carry_out(root, &plan)?;
    }
    Ok(plan)
}

/// A name may be in both a file's name and `names.toml`, so the project is whole at every step.
fn carry_out(root: &Path, plan: &Pruning) -> Result<(), Error> {
    let Some(names) = &plan.names_file else { return delete_all(root, &plan.deleted) };
    let path = root.join(&names.path);
    let old = path.exists().then(|| file::read(&path)).transpose()?;
    file::write(&path, &names.content)?;
    delete_all(root, &plan.deleted).inspect_err(|_| match old {
        Some(old) => _ = file::write(&path, &old),
        None => _ = fs::remove_file(&path),
    })
}

/// Files are moved aside first, because a move can be undone.
fn delete_all(root: &Path, paths: &[String]) -> Result<(), Error> {
    let bin = TempDir::with_prefix_in(".lba2kit-", root).map_err(Error::io("write in", root))?;
    let aside = |index: usize| bin.path().join(index.to_string());
    for (index, path) in paths.iter().enumerate() {
        if let Err(cause) = fs::rename(root.join(path), aside(index)) {
            (0..index).for_each(|done| _ = fs::rename(aside(done), root.join(&paths[done])));
            return Err(Error::io("delete", &root.join(path))(cause));
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use lba2_content::File;

    use super::*;

    #[test]
    fn a_failed_deletion_puts_everything_back() {
        let root = TempDir::new().unwrap();
        let files = ["names.toml", "first"];
        files.iter().for_each(|path| fs::write(root.path().join(path), "old").unwrap());
        let mut plan = Pruning::default();
        plan.deleted = vec!["first".into(), "vanished".into()];
        plan.names_file = Some(File::new("names.toml", "new"));

        let error = carry_out(root.path(), &plan).unwrap_err();

        assert!(error.to_string().contains("vanished"), "{error}");
        assert_eq!(files.map(|path| fs::read(root.path().join(path)).unwrap()), [b"old"; 2]);
        assert_eq!(fs::read_dir(root.path()).unwrap().count(), 2);
    }
}
