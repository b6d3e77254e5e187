//! The page's own files, which a release build carries inside it.

use std::sync::Arc;

use axum::Router;
use axum::extract::{Path, State};
use axum::http::header::CONTENT_TYPE;
use axum::response::{Html, IntoResponse};
use axum::routing::get;
use rust_embed::Embed;

use crate::guard::Guard;
use crate::refusal::{Refusal, Reply};

const INDEX: &str = include_str!("../web/index.html");

#[derive(Embed)]
#[folder = "web"]
struct Web;

pub(crate) fn routes() -> Router<Arc<Guard>> {
    Router::new().route("/", get(index)).route("/{*path}", get(file))
}

async fn index(State(guard): State<Arc<Guard>>) -> Html<String> {
    Html(INDEX.replace("{token}", &guard.token))
}

async fn file(Path(path): Path<String>) -> Reply<impl IntoResponse> {
    let file = Web::get(&path).ok_or_else(|| Refusal::missing("there is no such page"))?;
    Ok(([(CONTENT_TYPE, file.metadata.mimetype().to_owned())], file.data))
}
