//! What all requests share: the open project, its history, and word of each change.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};
use std::thread;

use lba2_content::Content;
use lba2_project::watch::Watch;
use lba2_project::{Edit, Error, Workspace};
use serde::Serialize;
use tokio::sync::watch;

use crate::Opening;
use crate::checker::Checker;
use crate::document::Document;
use crate::history::{Direction, History, Step};
use crate::refusal::{Refusal, Reply};

pub(crate) struct Desk {
    pub(crate) checker: Checker,
    state: Mutex<State>,
    pub(crate) status: watch::Sender<Status>,
}

struct State {
    opening: Opening,
    workspace: Workspace,
    history: History,
    /// Why the files on disk cannot be followed at present.
    trouble: Option<String>,
}

/// What the page needs to know of the project as a whole.
#[derive(Debug, Clone, Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Status {
    /// It rises with every change.
    pub(crate) revision: u64,
    title: String,
    /// `project`, `game` or `starter`. Only the first can be edited.
    mode: &'static str,
    /// Where it is, or where the starter's copy would go.
    place: String,
    undo: Option<String>,
    redo: Option<String>,
    trouble: Option<String>,
}

impl Desk {
    pub(crate) fn open(opening: Opening) -> Result<Arc<Self>, Error> {
        let workspace = match &opening {
            Opening::Path(path) => Workspace::open(path)?,
            Opening::Starter { .. } => Workspace::starter()?,
        };
        let state = State { opening, workspace, history: History::default(), trouble: None };
        let desk = Arc::new(Self {
            checker: Checker::default(),
            state: Mutex::new(state),
            status: Default::default(),
        });
        desk.follow_files()?;
        Ok(desk)
    }

    /// The project as it now is.
    pub(crate) fn content(&self) -> Arc<Content> {
        self.state().workspace.content().clone()
    }

    pub(crate) fn root(&self) -> Result<PathBuf, Error> {
        self.state().workspace.root().map(PathBuf::from).ok_or(Error::ReadOnly)
    }

    /// A text source as it is saved.
    pub(crate) fn document(&self, path: &str) -> Reply<Document> {
        let stored = self.state().workspace.read(path)?;
        Document::new(path, stored.ok_or_else(|| Refusal::missing(format!("there is no {path}")))?)
    }

    /// Changes files, all or none, as one step that can be undone.
    pub(crate) fn save(&self, mut step: Step) -> Reply<()> {
        step.edits.retain(|edit| edit.old != edit.new);
        if !step.edits.is_empty() {
            let mut state = self.state();
            state.workspace.save(&step.edits)?;
            state.history.record(step);
            self.announce(&state);
        }
        Ok(())
    }

    /// Undoes or redoes a step, and gives what that changed.
    pub(crate) fn travel(&self, direction: Direction) -> Reply<Vec<Edit>> {
        let state = &mut *self.state();
        let edits = state.history.travel(direction, |edits| state.workspace.save(edits));
        self.announce(state);
        Ok(edits?)
    }

    /// Writes the starter into its folder, and goes on with that.
    pub(crate) fn copy_starter(self: &Arc<Self>) -> Reply<()> {
        let mut state = self.state();
        let Opening::Starter { copy_to: root } = state.opening.clone() else {
            return Err(Refusal::unfit("a project or a game is open already"));
        };
        lba2_project::create(&root)?;
        (state.workspace, state.opening) = (Workspace::open(&root)?, Opening::Path(root));
        drop(state);
        Ok(self.follow_files()?)
    }

    /// Lets `change` move the base game's files. They are read lazily, so it opens them anew.
    pub(crate) fn changing_base<T>(
        &self,
        change: impl FnOnce(&Path) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let (root, mut state) = (self.root()?, self.state());
        let outcome = change(&root);
        match Workspace::open(&root) {
            Ok(workspace) => state.workspace = workspace,
            Err(error) => state.trouble = Some(error.headline()),
        }
        self.announce(&state);
        outcome
    }

    fn follow_files(self: &Arc<Self>) -> Result<(), Error> {
        if let Ok(root) = self.root() {
            let (watch, desk) = (Watch::new(&root)?, Arc::downgrade(self));
            thread::spawn(move || follow(&watch, &desk));
        }
        self.refresh();
        self.announce(&self.state());
        Ok(())
    }

    fn refresh(&self) {
        let mut state = self.state();
        let outcome = state.workspace.refresh();
        let trouble = outcome.as_ref().err().map(Error::headline);
        if trouble != state.trouble || outcome.is_ok_and(|changed| !changed.is_empty()) {
            state.trouble = trouble;
            self.announce(&state);
        }
    }

    fn announce(&self, State { opening, workspace, history, trouble }: &State) {
        let (mode, place) = match (workspace.root(), opening) {
            (Some(root), _) => ("project", root),
            (None, Opening::Path(game)) => ("game", &**game),
            (None, Opening::Starter { copy_to }) => ("starter", &**copy_to),
        };
        self.status.send_modify(|status| {
            *status = Status {
                revision: status.revision + 1,
                title: place.file_name().unwrap_or(place.as_os_str()).display().to_string(),
                mode,
                place: place.display().to_string(),
                undo: history.next(Direction::Undo).map(String::from),
                redo: history.next(Direction::Redo).map(String::from),
                trouble: trouble.clone(),
            }
        });
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

fn follow(watch: &Watch, desk: &Weak<Desk>) {
    while let (Ok(()), Some(desk)) = (watch.wait(), desk.upgrade()) {
        desk.refresh();
    }
}
