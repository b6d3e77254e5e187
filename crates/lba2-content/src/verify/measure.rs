//! Counting in a game what others have counted in the retail one.

use std::collections::BTreeSet;
use std::fmt;

use lba2_formats::credits::{self, Credits};
use lba2_formats::impact::{Command, Impact};
use lba2_formats::island::Map;
use lba2_formats::scene::{Scene, Zone};
use lba2_formats::text::{BankId, Line};
use lba2_formats::vocabulary::ZoneKind;
use lba2_formats::{ArchiveName, Entries};
use lba2_hqr::{Entry, Method};

use crate::Game;
use crate::table::Table;

/// Where the engine cuts a menu's text.
const LONG_LINE: usize = 255;

/// Something to count in an archive. Its `Display` says what.
#[derive(Clone, Copy)]
pub(super) enum Measure {
    Bytes,
    Slots,
    Filled,
    Hidden,
    Packed(Method),
    EntryBytes(usize),
    LargestEntry,
    Items(Table),
    Commands(&'static str),
    Scenes,
    Exteriors,
    Actors,
    Scripts,
    Exits,
    MostActors,
    MostZones,
    MostLines,
    LongLines,
    LongestLine,
    UnsortedBanks,
    Figures,
    Cubes,
}

impl fmt::Display for Measure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Bytes => "bytes",
            Self::Slots => "slots",
            Self::Filled => "slots with content",
            Self::Hidden => "hidden entries",
            Self::Packed(method) => return write!(f, "entries of method {}", *method as u16),
            Self::EntryBytes(slot) => return write!(f, "bytes of entry {slot}"),
            Self::LargestEntry => "bytes of the largest entry",
            Self::Items(table) => return write!(f, "{table}s"),
            Self::Commands(keyword) => return write!(f, "{keyword} commands"),
            Self::Scenes => "scenes",
            Self::Exteriors => "exteriors",
            Self::Actors => "actors",
            Self::Scripts => "Life and Track scripts",
            Self::Exits => "exits",
            Self::MostActors => "most actors in a scene",
            Self::MostZones => "most zones in a scene",
            Self::MostLines => "most lines in a bank",
            Self::LongLines => return write!(f, "lines over {LONG_LINE} characters"),
            Self::LongestLine => "characters of the longest line",
            Self::UnsortedBanks => "banks with unsorted ids",
            Self::Figures => "figures in the credits",
            Self::Cubes => "cubes",
        })
    }
}

/// A game with its scenes and text decoded. What cannot be decoded is not counted.
pub(super) struct Census<'a> {
    game: &'a Game,
    scenes: Vec<Scene>,
    banks: Vec<Vec<Line>>,
}

impl<'a> Census<'a> {
    pub(super) fn of(game: &'a Game) -> Self {
        let scene = |slot| Scene::read(&game.read(&ArchiveName::SCENE.entry(slot)).ok()??).ok();
        let bank = |id| {
            let items = game.items(Table::Lines(id)).unwrap_or_default();
            items.iter().filter_map(|item| Line::from_item(item).ok()).collect()
        };
        Self {
            game,
            scenes: (1..game.slot_count(&ArchiveName::SCENE)).filter_map(scene).collect(),
            banks: BankId::all().map(bank).collect(),
        }
    }

    /// `None` if the archive, or the entry that would say, is absent or unreadable.
    pub(super) fn take(&self, name: &ArchiveName, measure: Measure) -> Option<u64> {
        let game = self.game;
        let archive = game.archive(name).ok().flatten();
        let slots = archive.map(|archive| (0..archive.len()).map(|slot| archive.parts(slot)));
        let filled =
            slots.clone().map(|slots| slots.filter_map(<[_]>::first).filter(|it| it.size() > 0));
        let scenes = archive.map(|_| self.scenes.iter());
        let banks = archive.map(|_| self.banks.iter());
        let lengths = banks.clone().map(|banks| banks.flatten().map(|line| line.text.len()));
        let count = match measure {
            Measure::Bytes => return game.size(name),
            Measure::Slots => slots?.count(),
            Measure::Filled => filled?.count(),
            Measure::Hidden => slots?.map(|parts| parts.len().saturating_sub(1)).sum(),
            Measure::Packed(method) => filled?.filter(|it| it.method() == Some(method)).count(),
            Measure::EntryBytes(slot) => archive?.parts(slot).first()?.size(),
            Measure::LargestEntry => filled?.map(Entry::size).max()?,
            Measure::Items(table) => archive.and(game.len(table).ok())?,
            Measure::Commands(keyword) => {
                let impacts = archive.and(game.items(Table::Impacts).ok())?.iter();
                let is_it = |it: &Command| it.spec().is_some_and(|spec| spec.keyword == keyword);
                impacts.flat_map(|impact| Impact::commands_in(impact)).filter(is_it).count()
            }
            Measure::Scenes => scenes?.count(),
            Measure::Exteriors => scenes?.filter(|scene| scene.settings.exterior != 0).count(),
            Measure::Actors => scenes?.map(|scene| scene.actors.len()).sum(),
            Measure::Scripts => scenes?.map(|scene| 2 * scene.actors.len()).sum(),
            Measure::Exits => {
                let is_exit = |zone: &&Zone| zone.known_kind() == Some(ZoneKind::Exit);
                scenes?.flat_map(|scene| &scene.zones).filter(is_exit).count()
            }
            Measure::MostActors => scenes?.map(|scene| scene.actors.len()).max()?,
            Measure::MostZones => scenes?.map(|scene| scene.zones.len()).max()?,
            Measure::MostLines => banks?.map(Vec::len).max()?,
            Measure::LongLines => lengths?.filter(|&length| length > LONG_LINE).count(),
            Measure::LongestLine => lengths?.max()?,
            Measure::UnsortedBanks => {
                banks?.filter(|lines| !lines.is_sorted_by_key(|line| line.id)).count()
            }
            Measure::Figures => {
                Credits::read(&game.read(&credits::ENTRY).ok()??).ok()?.figures.len()
            }
            Measure::Cubes => {
                let map = game.read(&name.clone().entry(Map::SLOT)).ok()??;
                let map = Map::read(&map).ok()?;
                BTreeSet::from_iter(map.cubes().map(|(_, cube)| cube)).len()
            }
        };
        Some(count as u64)
    }
}
