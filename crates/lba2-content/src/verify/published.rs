//! What others have published about the retail game. None of it could be checked here.
//!
//! The figures come from the community engine's documents, LBALab/metadata, LBALab/hqr,
//! LBArchitect, LBA2LevelEditor and lba2remake. Slots leave out the table's closing offset.

use lba2_hqr::Method;

use self::Measure::*;
use super::Release;
pub(super) use super::measure::Measure;
use crate::table::Table;

/// The releases that a figure is for.
pub(super) struct Edition {
    pub(super) name: &'static str,
    releases: &'static [Release],
}

const EA: Edition = only(&[Release::ElectronicArts]);
const ACTIVISION: Edition = only(&[Release::Activision]);
const BRAZIL: Edition = only(&[Release::Brazil]);
const DEMO: Edition = only(&[Release::Demo]);
const FULL: Edition = Edition {
    name: "every full release",
    releases: &[Release::ElectronicArts, Release::Activision, Release::Brazil],
};
/// The releases may differ here, and the source does not say which it measured.
const UNSTATED: Edition = Edition { name: "an unnamed full release", ..FULL };

const fn only(release: &'static [Release; 1]) -> Edition {
    Edition { name: release[0].name(), releases: release }
}

/// One figure of one archive.
pub(super) struct Published {
    pub(super) archive: &'static str,
    pub(super) measure: Measure,
    pub(super) value: u64,
    pub(super) or_more: bool,
    pub(super) edition: Edition,
}

impl Published {
    pub(super) fn is_for(&self, release: Release) -> bool {
        self.edition.releases.contains(&release)
    }

    const fn or_more(self) -> Self {
        Self { or_more: true, ..self }
    }
}

const fn row(archive: &'static str, measure: Measure, value: u64, edition: Edition) -> Published {
    Published { archive, measure, value, or_more: false, edition }
}

pub(super) const PUBLISHED: &[Published] = &[
    row("ress.hqr", Bytes, 582_473, EA),
    row("ress.hqr", Bytes, 582_445, ACTIVISION),
    row("ress.hqr", Bytes, 582_445, BRAZIL),
    row("ress.hqr", Bytes, 289_888, DEMO),
    row("ress.hqr", EntryBytes(45), 3456, FULL),
    row("ress.hqr", Items(Table::Flows), 96, FULL),
    row("ress.hqr", Items(Table::Shapes), 11, FULL),
    row("ress.hqr", EntryBytes(47), 2160, UNSTATED),
    row("ress.hqr", Items(Table::Impacts), 42, UNSTATED),
    row("ress.hqr", Commands("throw_obj"), 56, UNSTATED),
    row("ress.hqr", Commands("sample"), 34, UNSTATED),
    row("ress.hqr", Commands("flow"), 25, UNSTATED),
    row("ress.hqr", Commands("flow_sprite"), 20, UNSTATED),
    row("ress.hqr", Commands("sprite"), 13, UNSTATED),
    row("ress.hqr", Commands("flow_obj"), 8, UNSTATED),
    row("ress.hqr", Commands("flow_pof"), 8, UNSTATED),
    row("ress.hqr", Commands("throw"), 8, UNSTATED),
    row("ress.hqr", Commands("throw_pof"), 3, UNSTATED),
    row("scene.hqr", Bytes, 543_251, EA),
    row("scene.hqr", Bytes, 542_973, ACTIVISION),
    row("scene.hqr", Bytes, 543_198, BRAZIL),
    row("scene.hqr", Bytes, 49_017, DEMO),
    row("scene.hqr", Scenes, 222, FULL),
    row("scene.hqr", Actors, 3115, EA),
    row("scene.hqr", Scripts, 6230, EA),
    row("scene.hqr", Exteriors, 74, UNSTATED),
    // These three come from an index of 206 scenes, so the whole game may have more.
    row("scene.hqr", Exits, 612, UNSTATED).or_more(),
    row("scene.hqr", MostActors, 66, UNSTATED).or_more(),
    row("scene.hqr", MostZones, 70, UNSTATED).or_more(),
    row("text.hqr", Bytes, 442_979, EA),
    row("text.hqr", Bytes, 443_010, ACTIVISION),
    row("text.hqr", Bytes, 442_911, BRAZIL),
    row("text.hqr", Bytes, 231_241, DEMO),
    row("text.hqr", Slots, 180, FULL),
    row("text.hqr", Filled, 168, UNSTATED),
    row("text.hqr", Packed(Method::Stored), 90, UNSTATED),
    row("text.hqr", Packed(Method::Lzmit), 78, UNSTATED),
    row("text.hqr", MostLines, 347, UNSTATED),
    row("text.hqr", LargestEntry, 33_852, UNSTATED),
    row("text.hqr", LongLines, 483, UNSTATED),
    row("text.hqr", LongestLine, 1133, UNSTATED),
    row("text.hqr", UnsortedBanks, 48, UNSTATED),
    row("samples.hqr", Bytes, 5_754_107, FULL),
    row("samples.hqr", Slots, 895, FULL),
    row("screen.hqr", Slots, 78, FULL),
    row("holomap.hqr", Slots, 46, FULL),
    row("holomap.hqr", Filled, 41, FULL),
    row("holomap.hqr", Items(Table::Places), 305, FULL),
    row("anim3ds.hqr", Slots, 128, FULL),
    row("lba2.hqr", Figures, 29, FULL),
    row("video/video.hqr", Bytes, 233_966_456, EA),
    row("video/video.hqr", Bytes, 231_403_412, ACTIVISION),
    row("video/video.hqr", Slots, 34, FULL),
    row("citadel.ile", Cubes, 9, FULL),
    row("citadel.obl", Slots, 86, FULL),
    row("citabau.ile", Cubes, 9, FULL),
    row("citabau.obl", Slots, 115, FULL),
    row("desert.ile", Cubes, 19, FULL),
    row("desert.obl", Slots, 106, FULL),
    row("emeraude.ile", Cubes, 4, FULL),
    row("emeraude.obl", Slots, 30, FULL),
    row("otringal.ile", Cubes, 7, FULL),
    row("otringal.obl", Slots, 151, FULL),
    row("celebrat.ile", Cubes, 1, FULL),
    row("celebrat.obl", Slots, 14, FULL),
    row("celebra2.ile", Cubes, 1, FULL),
    row("celebra2.obl", Slots, 24, FULL),
    row("platform.ile", Cubes, 4, FULL),
    row("platform.obl", Slots, 106, FULL),
    row("mosquibe.ile", Cubes, 3, FULL),
    row("mosquibe.obl", Slots, 54, FULL),
    row("knartas.ile", Cubes, 3, FULL),
    row("knartas.obl", Slots, 92, FULL),
    row("ilotcx.ile", Cubes, 1, FULL),
    row("ilotcx.obl", Slots, 14, FULL),
    row("ascence.ile", Cubes, 1, FULL),
    row("ascence.obl", Slots, 36, FULL),
    row("souscelb.ile", Cubes, 3, FULL),
    row("souscelb.obl", Slots, 21, FULL),
    row("vox/en_gam.vox", Slots, 297, UNSTATED),
    row("vox/en_gam.vox", Filled, 47, UNSTATED),
    row("vox/en_000.vox", Slots, 347, UNSTATED),
    row("vox/en_000.vox", Hidden, 7, UNSTATED),
    row("vox/en_001.vox", Slots, 1, UNSTATED),
    row("vox/en_002.vox", Slots, 293, UNSTATED),
    row("vox/en_003.vox", Slots, 40, UNSTATED),
    row("vox/en_004.vox", Slots, 258, UNSTATED),
    row("vox/en_005.vox", Slots, 59, UNSTATED),
    row("vox/en_006.vox", Slots, 84, UNSTATED),
    row("vox/en_007.vox", Slots, 29, UNSTATED),
    row("vox/en_008.vox", Slots, 42, UNSTATED),
    row("vox/en_009.vox", Slots, 8, UNSTATED),
    row("vox/en_010.vox", Slots, 5, UNSTATED),
    row("vox/en_011.vox", Slots, 16, UNSTATED),
];
