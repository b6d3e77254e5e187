//! A game beside the published figures of the retail one.

use std::cmp::Reverse;

use lba2_formats::ArchiveName;
use serde::Serialize;

use super::Release;
use super::measure::Census;
use super::published::{PUBLISHED, Published};
use crate::Game;

/// How a game compares with the release that it is most like.
#[derive(Debug, Serialize)]
#[non_exhaustive]
pub struct Comparison {
    /// Whether the game may be that release, modded or not: its sizes say so, or most figures do.
    pub is_retail: bool,
    /// The release.
    pub release: Release,
    /// All that is published about it.
    pub figures: Vec<Figure>,
}

/// One published figure, and what a game has in its place.
#[derive(Debug, Serialize)]
#[non_exhaustive]
pub struct Figure {
    /// The archive, in lower case.
    pub archive: &'static str,
    /// What was counted.
    pub what: String,
    /// The releases that the figure is for.
    pub edition: &'static str,
    /// The figure.
    pub published: u64,
    /// Whether that was counted over part of the game, so that a larger number agrees too.
    pub or_more: bool,
    /// The game's own, unless what would give it is absent or unreadable.
    pub found: Option<u64>,
    /// Whether the two agree.
    pub agrees: bool,
}

impl Comparison {
    /// Measures `game`.
    pub fn of(game: &Game) -> Self {
        let census = Census::of(game);
        let with = |release| {
            let rows = PUBLISHED.iter().filter(|row| row.is_for(release));
            let figures = rows.map(|row| Figure::of(row, &census)).collect();
            Self { is_retail: true, release, figures }
        };
        if let Some((release, _)) = Release::of(game) {
            return with(release);
        }
        let mut candidates = Release::ALL.map(with);
        candidates.sort_by_key(|candidate| Reverse(candidate.agreeing()));
        let [nearest, ..] = candidates;
        Self { is_retail: 2 * nearest.agreeing() > nearest.figures.len(), ..nearest }
    }

    /// How many figures agree.
    pub fn agreeing(&self) -> usize {
        self.figures.iter().filter(|figure| figure.agrees).count()
    }
}

impl Figure {
    fn of(row: &Published, census: &Census<'_>) -> Self {
        let &Published { archive, measure, value, or_more, ref edition } = row;
        let found = census.take(&ArchiveName::new(archive), measure);
        Self {
            archive,
            what: measure.to_string(),
            edition: edition.name,
            published: value,
            or_more,
            found,
            agrees: found == Some(value) || (or_more && found > Some(value)),
        }
    }
}
