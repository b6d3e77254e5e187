//! The routes that the page calls. They serve that page only, and are no interface for other programs.

mod assets;
mod build;
mod effects;
mod files;
mod findings;
mod picture;
mod project;
mod scenes;

use std::sync::Arc;

use axum::extract::{DefaultBodyLimit, Query, State};
use axum::response::{IntoResponse, Response};
use axum::routing::{MethodRouter, get, post};
use axum::{Json, Router};
use lba2_project::file::MAX_TEXT_SIZE;
use serde::Deserialize;
use serde::de::DeserializeOwned;

use crate::desk::Desk;
use crate::refusal::Reply;

type Routes = Router<Arc<Desk>>;
/// It may take its time: each call has a thread.
type Handler<A, R> = fn(&Arc<Desk>, A) -> Reply<R>;

/// The arguments of a route that takes none.
#[derive(Deserialize)]
struct Nothing {}

pub(crate) fn routes() -> Routes {
    Router::new()
        .merge(assets::routes())
        .merge(build::routes())
        .merge(findings::routes())
        .merge(project::routes())
        .merge(files::routes())
        .merge(effects::routes())
        .merge(scenes::routes())
        .layer(DefaultBodyLimit::max(2 * MAX_TEXT_SIZE as usize))
}

/// A route that changes nothing, with its arguments in the address.
fn reading<A, R>(handler: Handler<A, R>) -> MethodRouter<Arc<Desk>>
where
    A: DeserializeOwned + Send + 'static,
    R: IntoResponse + 'static,
{
    get(move |State(desk), Query(arguments)| call(handler, desk, arguments))
}

/// A route that needs the token, with its arguments as JSON.
fn acting<A, R>(handler: Handler<A, R>) -> MethodRouter<Arc<Desk>>
where
    A: DeserializeOwned + Send + 'static,
    R: IntoResponse + 'static,
{
    post(move |State(desk), Json(arguments)| call(handler, desk, arguments))
}

async fn call<A, R>(handler: Handler<A, R>, desk: Arc<Desk>, arguments: A) -> Reply<Response>
where
    A: Send + 'static,
    R: IntoResponse + 'static,
{
    tokio::task::spawn_blocking(move || handler(&desk, arguments).map(R::into_response)).await?
}
