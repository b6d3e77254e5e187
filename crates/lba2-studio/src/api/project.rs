//! The project as a whole: word of changes, undo, and leaving the starter.

use std::sync::Arc;
use std::time::Duration;

use axum::extract::{Query, State};
use axum::routing::get;
use axum::{Json, Router};
use serde::Deserialize;

use super::{Nothing, Routes, acting};
use crate::desk::{Desk, Status};
use crate::history::Direction;
use crate::refusal::Reply;

/// Browsers give up on a request that stays silent much longer.
const LONGEST_WAIT: Duration = Duration::from_secs(25);

pub(super) fn routes() -> Routes {
    Router::new()
        .route("/status", get(status))
        .route("/undo", acting(|desk, Nothing {}| travel(desk, Direction::Undo)))
        .route("/redo", acting(|desk, Nothing {}| travel(desk, Direction::Redo)))
        .route("/starter", acting(|desk, Nothing {}| desk.copy_starter().map(Json)))
}

#[derive(Deserialize)]
struct Known {
    revision: Option<u64>,
}

/// Waits for a revision other than the one that the page has.
async fn status(State(desk): State<Arc<Desk>>, Query(known): Query<Known>) -> Json<Status> {
    let mut status = desk.status.subscribe();
    let news = status.wait_for(|status| Some(status.revision) != known.revision);
    _ = tokio::time::timeout(LONGEST_WAIT, news).await;
    Json(desk.status.borrow().clone())
}

/// Lists the files that changed.
fn travel(desk: &Desk, direction: Direction) -> Reply<Json<Vec<String>>> {
    Ok(Json(desk.travel(direction)?.into_iter().map(|edit| edit.path).collect()))
}
