//! A project that is edited while it is open.

use std::fs;

use lba2_content::Content;
use lba2_project::{Edit, Error, Template, Workspace};
use tempfile::TempDir;

const IMPACT: &str = "effects/impacts/200-new.imp";

fn starter() -> (TempDir, Workspace) {
    let folder = TempDir::new().unwrap();
    lba2_project::create_from(Template::Effects, folder.path()).unwrap();
    let workspace = Workspace::open(folder.path()).unwrap();
    (folder, workspace)
}

fn creation(path: &str, text: &'static str) -> Edit {
    Edit { path: path.into(), old: None, new: Some(text.into()) }
}

fn summary(content: &Content) -> impl PartialEq + use<> {
    (content.game().changed_files().unwrap(), content.findings().to_vec())
}

#[test]
fn after_any_change_it_is_as_if_it_were_opened_anew() {
    let (folder, mut workspace) = starter();
    let first = |start: &str| {
        let paths = workspace.content().files().list();
        folder.path().join(paths.iter().find(|path| path.starts_with(start)).unwrap())
    };
    let [flow, shape, colours] =
        ["effects/flows/001", "effects/shapes", "images/colours"].map(first);
    let changes: [&dyn Fn() -> std::io::Result<()>; 4] = [
        &|| fs::write(folder.path().join(IMPACT), "flow flow=1"),
        &|| fs::rename(&flow, flow.with_file_name("001-renamed.toml")),
        &|| fs::write(&shape, "points = 3"),
        &|| fs::remove_file(&colours),
    ];
    for (index, change) in changes.iter().enumerate() {
        let before = summary(workspace.content());
        change().unwrap();
        assert!(!workspace.refresh().unwrap().is_empty());
        let anew = lba2_project::open_with_errors(folder.path()).unwrap();
        let after = summary(workspace.content());
        assert!(after == summary(&anew) && after != before, "change {index}");
    }
}

#[test]
fn a_draft_counts_until_it_is_taken_away() {
    let (_folder, mut workspace) = starter();
    workspace.set_draft(IMPACT, Some("flwo".into()));
    assert_eq!(workspace.content().findings().len(), 1);
    workspace.set_draft(IMPACT, None);
    assert_eq!(workspace.content().findings(), []);
}

#[test]
fn nothing_is_saved_if_one_file_was_changed_by_something_else() {
    let (folder, mut workspace) = starter();
    fs::write(folder.path().join(IMPACT), "; theirs").unwrap();
    let edits = [creation("effects/impacts/201.imp", "; ours"), creation(IMPACT, "; ours")];
    assert!(matches!(workspace.save(&edits), Err(Error::Changed(path)) if path == IMPACT));
    assert_eq!(workspace.read(&edits[0].path).unwrap(), None);
    assert_eq!(workspace.read(IMPACT).unwrap().unwrap(), "; theirs");
}

#[test]
fn only_sources_inside_the_project_can_be_reached() {
    let ((folder, mut workspace), outside) = (starter(), TempDir::new().unwrap());
    let absolute = outside.path().join("x").display().to_string();
    let mut paths = vec!["../x", "effects/../../x", "base.local", "notes/x", "", &absolute];
    paths.extend(["tests/x", "tests/deep/x.json", "tests/../x.json"]);
    #[cfg(unix)]
    {
        std::os::unix::fs::symlink(outside.path(), folder.path().join("effects/link")).unwrap();
        paths.push("effects/link/x");
    }
    for path in paths {
        assert!(workspace.read(path).is_err(), "{path}");
        assert!(workspace.save(&[creation(path, "")]).is_err(), "{path}");
    }
    assert_eq!(fs::read_dir(outside.path()).unwrap().count(), 0);
    assert!(!folder.path().join("base.local").exists());
}

#[test]
fn a_rename_may_change_only_the_letter_case() {
    const RENAMED: &str = "effects/impacts/200-New.imp";
    let (folder, mut workspace) = starter();
    workspace.save(&[creation(IMPACT, "; mine")]).unwrap();
    // Gives the file both names on the systems where it does not have them already.
    _ = fs::hard_link(folder.path().join(IMPACT), folder.path().join(RENAMED));

    let removal = Edit { path: IMPACT.into(), old: Some("; mine".into()), new: None };
    workspace.save(&[creation(RENAMED, "; mine"), removal]).unwrap();

    let mut paths = workspace.content().files().list();
    paths.retain(|path| path.eq_ignore_ascii_case(IMPACT));
    assert_eq!(paths, [RENAMED]);
    assert_eq!(workspace.read(RENAMED).unwrap().unwrap(), "; mine");
}

#[test]
fn no_file_is_made_that_windows_cannot_hold() {
    let (_folder, mut workspace) = starter();
    for path in ["tests/con.json", "tests/COM1.json", "tests/a:b.json", "effects/a./200.imp"] {
        assert!(workspace.save(&[creation(path, "")]).is_err(), "{path}");
    }
    workspace.save(&[creation("tests/console.json", "")]).unwrap();
}
