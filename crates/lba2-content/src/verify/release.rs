//! The releases of the game, and telling them apart.

use std::fmt;

use lba2_formats::ArchiveName;
use serde::Serialize;

use super::published::{Measure, PUBLISHED};
use crate::Game;

/// The archives whose sizes differ between any two releases.
const TELLING: [ArchiveName; 3] = [ArchiveName::RESS, ArchiveName::SCENE, ArchiveName::TEXT];

/// A pressing of the game.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(into = "&str")]
#[non_exhaustive]
pub enum Release {
    /// The Electronic Arts disc, whose files GOG and Steam sell.
    ElectronicArts,
    /// The Activision disc, sold as Twinsen's Odyssey.
    Activision,
    /// Activision's Brazilian disc.
    Brazil,
    /// The 1997 demo.
    Demo,
}

impl Release {
    pub(super) const ALL: [Self; 4] =
        [Self::ElectronicArts, Self::Activision, Self::Brazil, Self::Demo];

    /// The one release that agrees with the most of three archives' sizes, and whether any of
    /// those sizes disagrees, as after a mod.
    pub fn of(game: &Game) -> Option<(Self, bool)> {
        let sizes = Vec::from_iter(TELLING.iter().filter_map(|it| Some((it, game.size(it)?))));
        let agreeing = |release: Self| {
            let agrees = |&&(name, size): &&(&ArchiveName, u64)| release.size(name) == Some(size);
            sizes.iter().filter(agrees).count()
        };
        let most = Self::ALL.into_iter().map(agreeing).max()?;
        match Vec::from_iter(Self::ALL.into_iter().filter(|&it| agreeing(it) == most))[..] {
            [release] => Some((release, most < sizes.len())),
            _ => None,
        }
    }

    /// What it is called.
    pub const fn name(self) -> &'static str {
        match self {
            Self::ElectronicArts => "Electronic Arts, GOG or Steam",
            Self::Activision => "Activision",
            Self::Brazil => "Activision, Brazil",
            Self::Demo => "1997 demo",
        }
    }

    fn size(self, archive: &ArchiveName) -> Option<u64> {
        let mut rows = PUBLISHED.iter().filter(|row| row.is_for(self));
        let row = rows
            .find(|row| row.archive == archive.as_str() && matches!(row.measure, Measure::Bytes));
        row.map(|row| row.value)
    }
}

impl From<Release> for &str {
    fn from(release: Release) -> Self {
        release.name()
    }
}

impl fmt::Display for Release {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}
