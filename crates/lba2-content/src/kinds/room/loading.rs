//! What the engine loads for a scene: a room, its fragments' blocks, and all their bricks.

use std::collections::{BTreeMap, HashMap};

use lba2_formats::room::{CELL_SIZE, GridHeader, Header, RoomList, mask_size};
use lba2_formats::scene::Scene;
use lba2_formats::vocabulary::ZoneKind;
use lba2_formats::{ArchiveName, BrickId, Entries, EntryId, FragmentId, Namespace};
use lba2_lang::{Part, Spot};

use super::{fragment, header, library, list, read};
use crate::Game;
use crate::asset::Asset;
use crate::record::{Changes, RecordId};
use crate::refs::Reference;
use crate::table::{Section, Table};

const OFFSET_SIZE: usize = 4;
const HEADER: EntryId = ArchiveName::BACKGROUNDS.entry(0);

/// A fragment that can lie over a room.
pub(crate) struct FragmentUse {
    pub(crate) fragment: FragmentId,
    pub(crate) room: usize,
    pub(crate) header: GridHeader,
    /// Unknown in a game that has no scenes.
    pub(crate) zone: Option<Placing>,
}

#[derive(Clone, Copy)]
pub(crate) struct Placing {
    pub(crate) scene: usize,
    pub(crate) spot: Spot,
    /// The cell of the fragment's low corner.
    pub(crate) corner: [i32; 3],
}

/// The room of a scene that is an interior, and the fragments that its zones place.
fn of_scene(game: &Game, list: &RoomList, number: usize) -> Option<(usize, Vec<FragmentUse>)> {
    let room = list.0.get(number)?.room.0.into();
    let scene = read(game, Namespace::Scene, number, Scene::read)?;
    let zones = scene.zones.iter().enumerate();
    let zones = zones.filter(|(_, zone)| zone.known_kind() == Some(ZoneKind::Fragment));
    let uses = zones.filter_map(|(index, zone)| {
        let header = header(game, room)?;
        let spot = Spot::field("fragment").within(Part::Zone(index));
        let corner = [0, 1, 2].map(|axis| [zone.x0, zone.y0, zone.z0][axis] / CELL_SIZE[axis]);
        let placing = Some(Placing { scene: number, spot, corner });
        Some(FragmentUse { fragment: header.fragment(zone.info0)?, room, header, zone: placing })
    });
    (scene.settings.exterior == 0).then(|| (room, uses.collect()))
}

/// The room and the fragments of an asset that is a scene. Its own bytes do not number them.
pub(crate) fn scene_references(asset: Asset<'_>) -> Vec<Reference> {
    let number = asset.id.number_in(Namespace::Scene);
    let found = number.and_then(|number| of_scene(asset.game, &list::of(asset.game)?, number));
    let Some((room, uses)) = found else { return Vec::new() };
    let fragments = uses.into_iter().filter_map(|used| {
        Some(Reference::to(Namespace::Fragment, used.fragment.0.into(), used.zone?.spot, "zone"))
    });
    let room = Reference::to(Namespace::Room, room as i64, Spot::whole(), "rooms.toml");
    fragments.chain([room]).collect()
}

/// The fragments of the scenes that are `wanted`. In a game without scenes, a room is taken to use
/// those from its own first fragment up to the next room's.
pub(crate) fn fragment_uses(game: &Game, wanted: impl Fn(usize) -> bool) -> Vec<FragmentUse> {
    let Some(list) = list::of(game) else { return Vec::new() };
    if game.count(Namespace::Scene).is_some() {
        let scenes = (0..RoomList::SCENES).filter(|&scene| wanted(scene));
        return scenes
            .filter_map(|scene| of_scene(game, &list, scene))
            .flat_map(|it| it.1)
            .collect();
    }
    let (headers, count) = (headers(game), game.count(Namespace::Fragment).unwrap_or(0) as u16);
    let of_room = |(&room, &header): (&usize, &GridHeader)| {
        let first = u16::from(header.first_fragment);
        let firsts = headers.values().map(|other| u16::from(other.first_fragment));
        let end = firsts.filter(|&other| other > first).fold(count, u16::min);
        (first..end).map(move |n| FragmentUse { fragment: FragmentId(n), room, header, zone: None })
    };
    headers.iter().flat_map(of_room).collect()
}

pub(crate) fn headers(game: &Game) -> BTreeMap<usize, GridHeader> {
    let rooms = 0..game.count(Namespace::Room).unwrap_or(0).min(1 << u8::BITS);
    rooms.filter_map(|room| Some((room, header(game, room)?))).collect()
}

pub(crate) fn archive_header(game: &Game) -> Option<Header> {
    Header::read(&game.read(&HEADER).ok()??).ok()
}

/// For each room, the bytes that its bricks take, and those that their masks take.
pub(crate) fn needs(game: &Game, rooms: &BTreeMap<usize, GridHeader>) -> Vec<(usize, [usize; 2])> {
    let (mut libraries, mut sizes) = (HashMap::new(), HashMap::new());
    let measure = |brick: &BrickId| {
        let both = |bytes: &[u8]| Ok([bytes.len(), mask_size(bytes).unwrap_or(0)]);
        read(game, Namespace::Brick, brick.0.into(), both).unwrap_or_default()
    };
    let of_room = |(&room, header): (&usize, &GridHeader)| {
        let library = libraries.entry(header.library).or_insert_with_key(|&id| library(game, id));
        let bricks = library.as_ref()?.bricks(header.loaded);
        let totals = bricks.into_iter().fold([OFFSET_SIZE; 2], |totals, brick| {
            let size = sizes.entry(brick).or_insert_with_key(measure);
            [0, 1].map(|which| totals[which] + OFFSET_SIZE + size[which])
        });
        Some((room, totals))
    };
    rooms.iter().filter_map(of_room).collect()
}

/// The rooms that have to load more blocks after `changes`, and the header if it has to grow.
pub(super) fn derive(game: &Game, changes: &Changes) -> Vec<(EntryId, Vec<u8>)> {
    let changed =
        |namespace, n| RecordId::of(namespace, n).is_some_and(|r| changes.contains_key(&r));
    let touches = |section| changes.keys().any(|r| r.index_in(Table::Section(section)).is_some());
    let relisted = touches(Section::CubeGrids);
    let rearranged = relisted || touches(Section::Grids) || touches(Section::Fragments);
    let redrawn = touches(Section::Libraries) || touches(Section::Bricks);
    if !(rearranged || redrawn || changes.keys().any(|r| r.number_in(Namespace::Scene).is_some())) {
        return Vec::new();
    }

    let mut grown = BTreeMap::new();
    for used in fragment_uses(game, |scene| rearranged || changed(Namespace::Scene, scene)) {
        let affected = relisted
            || changed(Namespace::Room, used.room)
            || changed(Namespace::Fragment, used.fragment.0.into())
            || used.zone.is_some_and(|zone| changed(Namespace::Scene, zone.scene));
        let Some(fragment) = affected.then(|| fragment(game, used.fragment)).flatten() else {
            continue;
        };
        // Loading a block that the library lacks would break the room before the fragment shows.
        let library = library(game, used.header.library).unwrap_or_default();
        let blocks = fragment.0.blocks().iter().filter(|&block| library.block(block).is_some());
        for block in blocks.filter(|&block| !used.header.loaded.contains(block)) {
            grown.entry(used.room).or_insert(used.header).loaded.extend([block]);
        }
    }
    let with_header = |(&room, header): (&usize, &GridHeader)| {
        let record = RecordId::of(Namespace::Room, room)?;
        let grid = game.record(&record).ok()??;
        Some((game.homes(&record).pop()?, [&header.to_bytes(), &grid[GridHeader::SIZE..]].concat()))
    };
    let mut entries: Vec<_> = grown.iter().filter_map(with_header).collect();

    let mut rooms =
        if redrawn || touches(Section::Grids) { headers(game) } else { BTreeMap::new() };
    rooms.extend(grown);
    if let Some(mut header) = archive_header(game) {
        for (_, needs) in needs(game, &rooms) {
            let [bricks, masks] = needs.map(|size| u32::try_from(size).unwrap_or(u32::MAX));
            header.brick_room = header.brick_room.max(bricks);
            header.mask_room = header.mask_room.max(masks);
        }
        let old = game.read(&HEADER).ok().flatten().unwrap_or_default();
        entries.push((HEADER, [&header.to_bytes(), &old[Header::SIZE..]].concat()));
    }
    entries
}
