//! Impacts, flows and shapes.

mod emitter;
mod gallery;
mod shape;
mod sources;
mod viewing;

use axum::Router;
use lba2_content::Content;
use lba2_formats::field::Meaning;
use lba2_formats::impact::Command;
use lba2_formats::{FlowId, ImpactId, Namespace, ShapeId};
use lba2_lang::Diagnostic;
use lba2_preview::Effect;
use lba2_sim::Assets;
use serde::{Deserialize, Serialize};

use super::{Routes, acting, reading};
use crate::refusal::{Refusal, Reply};

pub(super) fn routes() -> Routes {
    Router::new()
        .route("/effects", reading(gallery::list))
        .route("/effects/thumbnail", reading(viewing::thumbnail))
        .route("/effects/still", reading(viewing::still))
        .route("/effects/sound", reading(viewing::sound))
        .route("/effects/gif", reading(viewing::gif))
        .route("/effects/flow", reading(emitter::describe).merge(acting(emitter::adjust)))
        .route("/effects/shape", reading(shape::describe).merge(acting(shape::redraw)))
        .route("/effects/new", acting(sources::create))
        .route("/effects/rename", acting(sources::rename))
}

#[derive(Clone, Copy, PartialEq, Deserialize, Serialize)]
#[serde(rename_all = "lowercase")]
enum Kind {
    Impact,
    Flow,
    Shape,
}

impl Kind {
    const ALL: [Self; 3] = [Self::Impact, Self::Flow, Self::Shape];

    fn namespace(self) -> Namespace {
        match self {
            Self::Impact => Namespace::Impact,
            Self::Flow => Namespace::Flow,
            Self::Shape => Namespace::Shape,
        }
    }
}

/// One impact, flow or shape.
#[derive(Clone, Copy, PartialEq, Deserialize, Serialize)]
struct Item {
    kind: Kind,
    number: usize,
}

impl Item {
    fn effect(self) -> Reply<Effect> {
        let effect = match self.kind {
            Kind::Impact => self.number.try_into().map(ImpactId).map(Effect::Impact),
            Kind::Flow => self.number.try_into().map(FlowId).map(Effect::Flow),
            Kind::Shape => self.number.try_into().map(ShapeId).map(Effect::Shape),
        };
        effect.map_err(|_| Refusal::missing(format!("no script can name {}", self.title())))
    }

    fn title(self) -> String {
        format!("{} {}", self.kind.namespace(), self.number)
    }

    /// It has none unless it is an impact that can run.
    fn commands<'a>(self, assets: &'a Assets<'_>) -> &'a [Command] {
        let Ok(Effect::Impact(impact)) = self.effect() else { return &[] };
        assets.impact(impact).unwrap_or_default()
    }

    /// The flows and shapes that it names, each once.
    fn parts(self, assets: &Assets<'_>) -> Vec<Self> {
        let mut parts = Vec::new();
        for (field, value) in self.commands(assets).iter().flat_map(Command::operands) {
            let kind = Kind::ALL
                .into_iter()
                .find(|it| field.meaning == Meaning::Reference(it.namespace()));
            let part = kind.zip(value.try_into().ok()).map(|(kind, number)| Self { kind, number });
            parts.extend(part.filter(|part| !parts.contains(part)));
        }
        parts
    }

    /// Refuses if its source, or that of a part, has errors. The game then holds something else.
    fn compiled(self, content: &Content) -> Reply<Effect> {
        if !content.findings().is_empty() {
            let listed = Kind::ALL.map(|kind| content.catalogue(kind.namespace()));
            for item in [self].into_iter().chain(self.parts(&Assets::new(content.entries()))) {
                if listed[item.kind as usize].iter().any(|it| it.failed && it.number == item.number)
                {
                    return Err(Refusal::unfit(format!(
                        "the source of {} has errors",
                        item.title()
                    )));
                }
            }
        }
        self.effect()
    }
}

/// The address of a route that is about one kind.
#[derive(Deserialize)]
struct Number {
    number: usize,
}

fn first_error(errors: Vec<Diagnostic>) -> Refusal {
    Refusal::unfit(errors.first().map_or("", |error| &error.message))
}
