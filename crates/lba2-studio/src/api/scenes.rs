//! Playing scenes, and moving what is in them.

mod overlay;
mod stage;

use std::sync::Arc;

use axum::extract::State;
use axum::routing::post;
use axum::{Json, Router};
use lba2_formats::{Namespace, Vec3};
use lba2_lang::scene::{self, Placed};
use lba2_project::Edit;
use lba2_sim::SceneCase;
use serde::{Deserialize, Serialize};

use self::stage::Stage;
use super::files::{Opened, Target};
use super::{Nothing, Routes, acting, reading};
use crate::desk::Desk;
use crate::history::Step;
use crate::refusal::{Refusal, Reply};

const LONGEST_NAME: usize = 80;

pub(super) fn routes() -> Routes {
    let stage = Stage::open();
    let frame = async move |State(desk): State<Arc<Desk>>, Json(wish)| {
        stage.show(desk.content(), wish).await
    };
    Router::new()
        .route(
            "/scenes",
            reading(|desk, Nothing {}| Ok(Json(desk.content().catalogue(Namespace::Scene)))),
        )
        .route("/scenes/frame", post(frame))
        .route("/scenes/place", acting(place))
        .route("/scenes/case", acting(write_case))
}

/// A [`Placed`] as the page has it.
#[derive(Clone, Copy, Serialize, Deserialize)]
struct Id(Sort, usize);

#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Sort {
    Actor,
    Point,
    Zone,
}

impl From<Id> for Placed {
    fn from(Id(sort, number): Id) -> Self {
        match sort {
            Sort::Actor => Self::Actor(number),
            Sort::Point => Self::Point(number),
            Sort::Zone => Self::Zone(number),
        }
    }
}

impl From<Placed> for Id {
    fn from(thing: Placed) -> Self {
        match thing {
            Placed::Actor(number) => Self(Sort::Actor, number),
            Placed::Point(number) => Self(Sort::Point, number),
            Placed::Zone(number) => Self(Sort::Zone, number),
        }
    }
}

#[derive(Deserialize)]
struct Placing {
    #[serde(flatten)]
    target: Target,
    id: Id,
    name: String,
    corners: Vec<[i32; 3]>,
}

fn place(desk: &Arc<Desk>, Placing { target, id, name, corners }: Placing) -> Reply<Json<Opened>> {
    if matches!(id.0, Sort::Actor)
        && corners.as_flattened().iter().any(|&it| i16::try_from(it).is_err())
    {
        return Err(Refusal::unfit("an actor's position is from -32768 to 32767 on each axis"));
    }
    let corners: Vec<_> = corners.into_iter().map(|[x, y, z]| Vec3::new(x, y, z)).collect();
    target.rewrite(desk, &format!("moving {name}"), |text| {
        scene::place(text, id.into(), &corners).ok_or_else(|| {
            Refusal::unfit(format!("{name} cannot be moved until the scene's text is mended"))
        })
    })
}

#[derive(Deserialize)]
struct Recording {
    case: serde_json::Value,
    /// Without one, nothing is saved.
    name: Option<String>,
}

/// Gives the text of a case file, and saves it among the project's tests.
fn write_case(desk: &Arc<Desk>, Recording { case, name }: Recording) -> Reply<String> {
    let text = SceneCase::parse(&case.to_string())?.to_json();
    let Some(name) = name else { return Ok(text) };
    let name = name.strip_suffix(".json").unwrap_or(&name);
    let is_plain = name.chars().all(|it| it.is_alphanumeric() || "-_".contains(it));
    if !is_plain || !(1..=LONGEST_NAME).contains(&name.len()) {
        return Err(Refusal::unfit("a name has up to 80 letters, digits, hyphens and underscores"));
    }
    let path = format!("tests/{name}.json");
    if desk.document(&path).is_ok() {
        return Err(Refusal::unfit(format!("there is a {path} already")));
    }
    let label = format!("saving {path}");
    let edits = vec![Edit { path, old: None, new: Some(text.clone().into()) }];
    desk.save(Step { label, gesture: None, edits })?;
    Ok(text)
}
