//! Deleting the sources that change nothing.

use std::path::Path;

use lba2_content::mods::Pruning;

use crate::Error;
use crate::batch::Batch;
use crate::project::Project;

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
    let mut batch = Batch::new(root)?;
    plan.names_file.iter().try_for_each(|file| batch.add(file))?;
    plan.deleted.iter().for_each(|path| batch.remove(path));
    batch.commit()
}

#[cfg(test)]
mod tests {
    use std::fs;

    use lba2_content::File;
    use tempfile::TempDir;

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
