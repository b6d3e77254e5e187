//! Browsing sprites, bodies, text and sounds.

mod detail;
mod pictures;
mod shelves;
mod sounds;

use axum::Router;
use lba2_formats::Namespace;
use serde::{Deserialize, Serialize};

use super::{Routes, reading};

pub(super) fn routes() -> Routes {
    Router::new()
        .route("/assets", reading(shelves::search))
        .route("/assets/detail", reading(detail::describe))
        .route("/assets/sprite", reading(pictures::sprite))
        .route("/assets/portrait", reading(pictures::portrait))
        .route("/assets/pose", reading(pictures::pose))
        .route("/assets/sound", reading(sounds::wav))
        .route("/assets/waveform", reading(sounds::waveform))
}

/// What can be browsed. Those that are namespaces are spelt as their nouns.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Kind {
    Sprite,
    ActorSprite,
    Frame,
    Clip,
    Entity,
    Character,
    Animation,
    Body,
    Text,
    Sample,
}

impl Kind {
    const ALL: [Self; 10] = [
        Self::Sprite,
        Self::ActorSprite,
        Self::Frame,
        Self::Clip,
        Self::Entity,
        Self::Character,
        Self::Animation,
        Self::Body,
        Self::Text,
        Self::Sample,
    ];

    /// `None` where an asset is not known by its number in a namespace alone.
    fn namespace(self) -> Option<Namespace> {
        Some(match self {
            Self::Sprite => Namespace::Sprite,
            Self::ActorSprite => Namespace::ActorSprite,
            Self::Frame => Namespace::Frame,
            Self::Entity => Namespace::Entity,
            Self::Character => Namespace::Character,
            Self::Animation => Namespace::Animation,
            Self::Body => Namespace::FixedBody,
            Self::Sample => Namespace::Sample,
            Self::Clip | Self::Text => return None,
        })
    }
}
