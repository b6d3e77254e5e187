//! The simulation and the renderer: any entry and any keys, any save, and any case file.
#![no_main]

use std::collections::{BTreeMap, BTreeSet};
use std::sync::{LazyLock, Mutex};

use bytes::Bytes;
use lba2_content::{Content, Playthrough};
use lba2_formats::save::Save;
use lba2_formats::vocabulary::Inputs;
use lba2_formats::{ArchiveName, Colour, Entries, EntryError, EntryId, ImpactId, SceneId, Vec3};
use lba2_fuzz::games::{entries, game, vectors};
use lba2_fuzz::{pick, picking};
use lba2_render::{Frame, Renderer, SceneRenderer};
use lba2_sim::{Assets, Camera, Case, Firing, SceneCase, Setup, Simulation, Start, World};

lba2_fuzz::target!(seeds, run);

/// Six holds of keys, of four bytes each.
const KEYS: usize = 24;
const TICKS_IN_A_HOLD: usize = 8;
const TICKS: u32 = 40;

static GAMES: LazyLock<[Vec<(EntryId, Bytes)>; 3]> = LazyLock::new(|| {
    ["recorded/game", "buggy/game", "effects/games/standard"].map(|it| Vec::from_iter(entries(it)))
});
static CONTENT: LazyLock<Content> = LazyLock::new(|| game(vectors("recorded/game", "")).into());

/// A game with an entry replaced, which notes the entries that are read.
struct Altered {
    entries: &'static [(EntryId, Bytes)],
    replaced: Option<(&'static EntryId, Bytes)>,
    read: Mutex<BTreeSet<usize>>,
}

impl Altered {
    fn new(entries: &'static [(EntryId, Bytes)], input: &[u8]) -> Self {
        let replaced = pick(entries, input).map(|((id, _), data)| (id, data.to_vec().into()));
        Self { entries, replaced, read: Mutex::default() }
    }
}

impl Entries for Altered {
    fn slot_count(&self, archive: &ArchiveName) -> usize {
        let through = &self.entries[..self.entries.partition_point(|it| it.0.archive <= *archive)];
        through.last().filter(|it| it.0.archive == *archive).map_or(0, |it| it.0.slot + 1)
    }

    fn read(&self, entry: &EntryId) -> Result<Option<Bytes>, EntryError> {
        let Ok(index) = self.entries.binary_search_by_key(&entry, |it| &it.0) else {
            return Ok(None);
        };
        self.read.lock().unwrap().insert(index);
        let replaced = self.replaced.as_ref().filter(|it| it.0 == entry);
        Ok(Some(replaced.map_or(&self.entries[index].1, |it| &it.1).clone())
            .filter(|it| !it.is_empty()))
    }
}

fn run(input: &[u8]) -> Option<()> {
    let (body, data) = pick(&[altered, saved, scene_case, effect_case], input)?;
    body(data)
}

/// The input is a game, a scene or an impact, the keys, an entry and its content.
fn altered(input: &[u8]) -> Option<()> {
    let (&[game, number], rest) = input.split_first_chunk()?;
    let (keys, entry) = rest.split_at_checked(KEYS)?;
    show(game, &Altered::new(GAMES.get(usize::from(game))?, entry), number, keys)
}

fn show(index: u8, game: &Altered, number: u8, keys: &[u8]) -> Option<()> {
    if index == 2 {
        let target = Vec3::new(8000, 1000, 8000);
        let fired = [Firing::new(ImpactId(number.into()), target)];
        let setup = Setup::new(Camera::Isometric { target });
        return fire(game, &setup, |tick| if tick == 0 { &fired } else { &[] });
    }
    let assets = lba2_render::assets(game);
    play(game, &assets, World::new(&assets, &Start::new(SceneId(number.into()))).ok()?, keys)
}

fn saved(input: &[u8]) -> Option<()> {
    let (entries, save) = pick(&*GAMES, input)?;
    let (game, save) = (Altered::new(entries, &[]), Save::read(save).ok()?);
    let assets = lba2_render::assets(&game);
    let world = World::from_save(&assets, &Start::new(SceneId(0)), &save).ok()?;
    play(&game, &assets, world, &[1, 0, 0, 0, 0, 0, 0, 0])
}

/// A copy of a world goes on as the world does, though only one of them is drawn.
fn play(game: &Altered, assets: &Assets<'_>, mut world: World, keys: &[u8]) -> Option<()> {
    for &hold in keys.as_chunks().0 {
        let held = Inputs::from_bits_truncate(u32::from_le_bytes(hold));
        (0..TICKS_IN_A_HOLD).try_for_each(|_| world.tick(assets, held).map(drop)).ok()?;
    }
    let next = |mut world: World| {
        world.tick(assets, Inputs::empty()).ok()?;
        Some(world.trace(None).to_string())
    };
    let undrawn = next(world.clone());
    let mut frame = Frame::new(world.view().screen(), Colour(0));
    SceneRenderer::new(game).ok()?.draw(&mut frame, &world, assets).ok()?;
    assert_eq!(next(world), undrawn);
    Some(())
}

fn fire<'a>(game: &Altered, setup: &Setup, fired: impl Fn(u32) -> &'a [Firing]) -> Option<()> {
    let (assets, renderer) = (Assets::new(game), Renderer::load(game, setup.camera).ok()?);
    let (mut simulation, mut frame) = (Simulation::new(setup), Frame::new(setup.screen, Colour(0)));
    for tick in 0..TICKS {
        simulation.tick(&assets, fired(tick)).ok()?;
        if tick % 16 == 2 {
            renderer.draw(&mut frame, &simulation, &assets).ok()?;
        }
    }
    Some(())
}

fn scene_case(input: &[u8]) -> Option<()> {
    let mut case = SceneCase::parse(str::from_utf8(input).ok()?).ok()?;
    assert_eq!(SceneCase::parse(&case.to_json()).as_ref(), Ok(&case));
    case.ticks = case.ticks.min(TICKS);
    case.frames.clear();
    case.inputs.retain(|hold| hold.to <= TICKS);
    Playthrough::new(&CONTENT, &case, None).ok()?.judge(&case.expect).ok().map(drop)
}

fn effect_case(input: &[u8]) -> Option<()> {
    let case = Case::parse(str::from_utf8(input).ok()?).ok()?;
    fire(&Altered::new(&GAMES[2], &[]), &case.setup, |tick| case.fired_at(tick))
}

/// Each scene and impact, with the small entries that it is the first to read.
fn seeds() -> Vec<Vec<u8>> {
    let keys = [1_u32, 5, 0x81, 0x10, 0x201, 0].map(u32::to_le_bytes).concat();
    let mut seeds = BTreeMap::new();
    for (index, entries) in (0..).zip(&*GAMES) {
        for number in 0..if index == 2 { 30 } else { 222 } {
            let game = Altered::new(entries, &[]);
            let Some(()) = show(index, &game, number, &keys) else { continue };
            for read in game.read.into_inner().unwrap() {
                let (id, content) = &entries[read];
                let is_brick = id.archive == ArchiveName::BACKGROUNDS && content.len() < 1500;
                if content.len() < 40_000 && (!is_brick || read % 16 == 0) {
                    let seed = [&[index, number], &keys[..], &picking(read, content)].concat();
                    seeds.entry((index, read)).or_insert(picking(0, &seed));
                }
            }
        }
    }
    let mut seeds = Vec::from_iter(seeds.into_values());
    for (index, set) in ["recorded", "buggy"].into_iter().enumerate() {
        for file in vectors(set, ".lba") {
            let mut save = Save::read(&file.content).unwrap();
            save.is_compressed = false;
            seeds.push(picking(1, &picking(index, &save.to_bytes().unwrap())));
        }
    }
    for (index, set) in [(2, "recorded"), (3, "effects")] {
        seeds.extend(vectors(set, "case.json").iter().map(|file| picking(index, &file.content)));
    }
    seeds
}
