//! Reading and writing text sources.

use std::sync::Arc;

use axum::{Json, Router};
use lba2_formats::Namespace;
use lba2_project::Edit;
use serde::{Deserialize, Serialize};

use super::findings::{self, Shown};
use super::{Routes, acting, reading};
use crate::desk::Desk;
use crate::history::Step;
use crate::refusal::{Refusal, Reply};

pub(super) fn routes() -> Routes {
    Router::new()
        .route("/file", reading(|desk, Path { path }| open(desk, &path)).merge(acting(write)))
        .route("/file/findings", reading(check))
        .route("/file/adopt", acting(adopt))
}

#[derive(Deserialize)]
struct Path {
    path: String,
}

/// The file that the page is changing. Flattened into the arguments of every route that edits one.
#[derive(Deserialize)]
pub(super) struct Target {
    path: String,
    version: String,
    gesture: Option<String>,
}

/// A file as the page holds it.
#[derive(Serialize)]
pub(super) struct Opened {
    text: String,
    version: String,
    /// The project's revision, which is no older than this text.
    revision: u64,
}

fn open(desk: &Desk, path: &str) -> Reply<Json<Opened>> {
    let (document, revision) = (desk.document(path)?, desk.status.borrow().revision);
    Ok(Json(Opened { version: document.version(), text: document.text, revision }))
}

impl Target {
    /// Saves what `change` makes of the file's text, unless something else has changed the file.
    pub(super) fn rewrite(
        self,
        desk: &Desk,
        label: &str,
        change: impl FnOnce(&str) -> Reply<String>,
    ) -> Reply<Json<Opened>> {
        let document = desk.document(&self.path)?.expect(&self.version)?;
        let edits = vec![document.edit(&change(&document.text)?)];
        desk.save(Step { label: label.into(), gesture: self.gesture, edits })?;
        open(desk, &self.path)
    }
}

#[derive(Deserialize)]
struct Typed {
    #[serde(flatten)]
    target: Target,
    text: String,
}

fn write(desk: &Arc<Desk>, Typed { target, text }: Typed) -> Reply<Json<Opened>> {
    let label = format!("typing in {}", target.path);
    target.rewrite(desk, &label, |_| Ok(text))
}

fn check(desk: &Arc<Desk>, Path { path }: Path) -> Reply<Json<Vec<Shown>>> {
    Ok(Json(desk.content().check_file(&path).iter().map(findings::shown).collect()))
}

/// A numbered asset, with its kind as the manual spells it.
#[derive(Deserialize)]
pub(super) struct Thing {
    kind: String,
    pub(super) number: usize,
}

impl Thing {
    pub(super) fn namespace(&self) -> Reply<Namespace> {
        let found = Namespace::ALL.iter().copied().find(|it| it.noun() == self.kind);
        found.ok_or_else(|| Refusal::missing(format!("`{}` is not a kind of asset", self.kind)))
    }
}

/// Gives the project its own source of something that it left to the base, and lists the files.
fn adopt(desk: &Arc<Desk>, thing: Thing) -> Reply<Json<Vec<String>>> {
    let title = format!("{} {}", thing.kind, thing.number);
    let files = desk.content().unpack_asset(thing.namespace()?, thing.number);
    let files = files.ok_or_else(|| Refusal::missing(format!("{title} has no readable form")))?;
    let paths = files.iter().map(|file| file.path.clone()).collect();
    let edits =
        files.into_iter().map(|it| Edit { path: it.path, old: None, new: Some(it.content) });
    desk.save(Step { label: format!("copying {title}"), gesture: None, edits: edits.collect() })?;
    Ok(Json(paths))
}
