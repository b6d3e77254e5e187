//! Which archives and entries make up each island.

use crate::{ArchiveName, EntryId};

/// One pair of `.ile` and `.obl` archives. An island that changes during the story has two.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct IslandFiles {
    /// The archives' name, without an extension.
    pub stem: &'static str,
    /// What players call the island.
    pub name: &'static str,
    /// The number by which scenes refer to it.
    pub number: u8,
    sky: usize,
    colours: usize,
}

const fn pair(
    stem: &'static str,
    name: &'static str,
    number: u8,
    [sky, colours]: [usize; 2],
) -> IslandFiles {
    IslandFiles { stem, name, number, sky, colours }
}

impl IslandFiles {
    /// Every pair that the engine names, and `moon`, which only the retail game has.
    pub const ALL: &[Self] = &[
        pair("citadel", "citadel_island_rain", 0, [11, 27]),
        pair("citabau", "citadel_island_sun", 0, [26, 42]),
        pair("sendell", "sendell", 1, [12, 28]),
        pair("desert", "white_leaf_desert", 2, [13, 29]),
        pair("emeraude", "emerald_moon", 3, [14, 30]),
        pair("moon", "emerald_moon_second_visit", 3, [14, 30]),
        pair("otringal", "otringal", 4, [15, 31]),
        pair("celebrat", "celebration_island", 5, [16, 32]),
        pair("celebra2", "celebration_island_statue", 5, [16, 32]),
        pair("platform", "island_of_the_wannies", 6, [17, 33]),
        pair("mosquibe", "island_of_the_mosquibees", 7, [18, 34]),
        pair("knartas", "francos_island", 8, [19, 35]),
        pair("ilotcx", "island_cx", 9, [20, 36]),
        pair("ascence", "elevator_to_the_undergas", 10, [21, 37]),
        pair("souscelb", "volcano_island", 11, [22, 38]),
    ];

    /// The pair that has this stem or this name, in any letter case.
    pub fn named(word: &str) -> Option<Self> {
        let word = word.to_lowercase().replace(['-', ' '], "_");
        Self::ALL.iter().copied().find(|files| files.stem == word || files.name == word)
    }

    /// The pair to which `archive` belongs.
    pub fn of(archive: &ArchiveName) -> Option<Self> {
        let name = archive.as_str();
        let stem = name.strip_suffix(".ile").or_else(|| name.strip_suffix(".obl"))?;
        Self::ALL.iter().copied().find(|files| files.stem == stem)
    }

    /// The archive with the map, the texture pages and the terrain.
    pub fn terrain(&self) -> ArchiveName {
        ArchiveName::new(&format!("{}.ile", self.stem))
    }

    /// The archive with the decor's models.
    pub fn models(&self) -> ArchiveName {
        ArchiveName::new(&format!("{}.obl", self.stem))
    }

    /// The texture page of the sky and the sea.
    pub const fn sky(&self) -> EntryId {
        ArchiveName::RESS.entry(self.sky)
    }

    /// The colour tables, whose palette all of the island's textures use.
    pub const fn colours(&self) -> EntryId {
        ArchiveName::RESS.entry(self.colours)
    }
}
