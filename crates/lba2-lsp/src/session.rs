//! The open texts and their projects, kept in step.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use crossbeam_channel::Sender;
use lba2_content::Content;
use lba2_project::Workspace;
use lsp_types::{DidChangeTextDocumentParams, PublishDiagnosticsParams, TextDocumentItem, Uri};

use crate::client::Client;
use crate::diagnostics;
use crate::document::{Document, Home};
use crate::project::{Project, Refreshed};

pub(crate) struct Session {
    pub(crate) client: Client,
    /// The one that changed last comes last.
    pub(crate) documents: Vec<Document>,
    projects: BTreeMap<PathBuf, Project>,
    /// For the files that are in no project.
    nowhere: Project,
    disk_changes: Sender<PathBuf>,
}

impl Session {
    pub(crate) fn new(client: Client, disk_changes: Sender<PathBuf>) -> Self {
        let nowhere = Project { workspace: Workspace::empty(), trouble: None };
        Self { client, documents: Vec::new(), projects: BTreeMap::new(), nowhere, disk_changes }
    }

    pub(crate) fn document(&self, uri: &Uri) -> Option<&Document> {
        self.documents.iter().find(|document| document.is_at(uri))
    }

    fn project_of(&self, document: &Document) -> &Project {
        document
            .home
            .as_ref()
            .and_then(|home| self.projects.get(&home.root))
            .unwrap_or(&self.nowhere)
    }

    pub(crate) fn content_of(&self, document: &Document) -> &Content {
        self.project_of(document).workspace.content()
    }

    fn take(&mut self, uri: &Uri) -> Option<Document> {
        self.documents.extract_if(.., |document| document.is_at(uri)).next()
    }

    pub(crate) fn open(&mut self, item: TextDocumentItem) {
        self.take(&item.uri);
        let document = Document::new(item);
        match &document.home {
            // The file may have just been moved here.
            Some(Home { root, .. }) if self.projects.contains_key(root) => self.refresh(root),
            Some(Home { root, .. }) => {
                self.projects
                    .insert(root.clone(), Project::watched(root, self.disk_changes.clone()));
            }
            None => {}
        }
        self.documents.push(document);
    }

    pub(crate) fn change(&mut self, params: DidChangeTextDocumentParams) {
        let Some(mut document) = self.take(&params.text_document.uri) else { return };
        for change in params.content_changes {
            document.apply(change, self.client.encoding);
        }
        let version = params.text_document.version;
        let (is_ahead, is_stale, published) = (true, true, None);
        self.documents.push(Document { version, is_ahead, is_stale, published, ..document });
    }

    pub(crate) fn close(&mut self, uri: &Uri) {
        if let Some(Home { root, path }) = self.take(uri).and_then(|document| document.home) {
            self.refresh(&root);
            self.set_draft(&root, &path, None);
        }
    }

    fn set_draft(&mut self, root: &Path, path: &str, text: Option<String>) {
        let Some(project) = self.projects.get_mut(root) else { return };
        project.workspace.set_draft(path, text.map(Into::into));
        self.documents.iter_mut().for_each(|it| it.is_stale |= it.is_in(root));
    }

    /// Shows the projects the latest text of the documents that are `wanted`.
    pub(crate) fn catch_up(&mut self, wanted: impl Fn(&Document) -> bool) {
        while let Some(document) = self.documents.iter_mut().find(|it| it.is_ahead && wanted(it)) {
            document.is_ahead = false;
            if let Some(Home { root, path }) = document.home.clone() {
                let text = document.text.clone();
                self.set_draft(&root, &path, Some(text));
            }
        }
    }

    /// Takes up what has changed on disk.
    pub(crate) fn refresh(&mut self, root: &Path) {
        let Some(project) = self.projects.get_mut(root) else { return };
        let refreshed = project.refresh(root);
        for document in self.documents.iter_mut().filter(|it| it.is_in(root)) {
            document.is_stale |= refreshed != Refreshed::Same;
            document.is_ahead |= refreshed == Refreshed::Reopened;
        }
    }

    pub(crate) fn refresh_all(&mut self) {
        Vec::from_iter(self.projects.keys().cloned()).iter().for_each(|root| self.refresh(root));
    }

    /// Checks one document, if any needs it, and gives its diagnostics if they are news.
    pub(crate) fn check_next(&mut self) -> Option<Option<PublishDiagnosticsParams>> {
        self.catch_up(|_| true);
        let index = self.documents.iter().rposition(|document| document.is_stale)?;
        let document = &self.documents[index];
        let found = diagnostics::of(document, self.project_of(document), self.client.encoding);
        let document = &mut self.documents[index];
        document.is_stale = false;
        let is_news = document.published.replace(found.clone()).is_none_or(|old| old != found);
        let (uri, version) = (document.uri.clone(), Some(document.version));
        Some(is_news.then(|| PublishDiagnosticsParams::new(uri, found, version)))
    }
}
