//! Every reader and writer of `lba2-formats`.
#![no_main]

use lba2_formats::island::{CacheSizes, Cube, Decor, Map, Settings};
use lba2_formats::offset_table::{self, OffsetTable};
use lba2_formats::palette::{ColourTables, Palette};
use lba2_formats::room::{Fragment, Grid, GridHeader, Library};
use lba2_formats::save::{Payload, Save};
use lba2_formats::sprite::{Clip, RunLengthSprite, Sprite, SpriteBox};
use lba2_formats::{animation::Animation, body::Body, credits::Credits, entity::Entity};
use lba2_formats::{flow::Flow, font::Font, holomap, impact::Impact, scene::Scene, shape::Shape};
use lba2_formats::{sound::Sound, text::Bank, video};
use lba2_fuzz::games::{entries, vectors};
use lba2_fuzz::{pick, picking};

lba2_fuzz::target!(seeds, run);

/// Reads some bytes and writes what was read.
type Rewrite = fn(&[u8]) -> Option<Vec<u8>>;

/// These give back the very bytes that they read.
const EXACT: &[Rewrite] = &[
    |data| Some(Impact::read(data).to_bytes()),
    |data| Some(Entity::read(data).to_bytes().unwrap()),
    |data| Some(Save::read(data).ok()?.to_bytes().unwrap()),
    |data| Some(Payload::read(data).ok()?.to_bytes().unwrap()),
    |data| {
        let (ids, strings) = data.split_at_checked(data.len() / 32 * 2)?;
        let (ids, strings) = Bank::read(ids, strings).ok()?.to_bytes().unwrap();
        Some([ids, strings].concat())
    },
];

/// These may tidy what they read, but only once.
const STABLE: &[Rewrite] = &[
    // The engine plays the header of a file that has no samples.
    |data| Some(Sound::decode(data).0).filter(|it| !it.samples.is_empty())?.to_wav().ok(),
    |data| Scene::read(data).ok()?.to_bytes().ok(),
    |data| Body::read(data).ok()?.to_bytes().ok(),
    |data| Animation::read(data).ok()?.to_bytes().ok(),
    |data| Credits::read(data).ok()?.to_bytes().ok(),
    |data| Font::read(data).ok()?.to_bytes().ok(),
    |data| Shape::read(data).ok()?.to_bytes().ok(),
    |data| Sprite::read(data).ok()?.to_bytes().ok(),
    |data| RunLengthSprite::read(data).ok()?.to_bytes().ok(),
    |data| RunLengthSprite::read_brick(data).ok()?.to_brick_bytes().ok(),
    |data| (Grid::uneven_column(data), Grid::read(data)).1.ok()?.to_bytes().ok(),
    |data| Library::read(data).ok()?.to_bytes().ok(),
    |data| offset_table::write(&OffsetTable::read(data).ok()?.items()).ok(),
    |data| Some(GridHeader::read(data).ok()?.to_bytes()),
    |data| Some(Fragment::read(data).ok()?.to_bytes()),
    |data| Some(Palette::read(data).ok()?.to_bytes()),
    |data| Some(ColourTables::read(data).ok()?.to_bytes()),
    |data| Some(holomap::Place::read(data).ok()?.to_bytes()),
    |data| Some(holomap::Camera::read(data).ok()?.to_bytes()),
    |data| Some(holomap::Globe::read(data).ok()?.to_bytes()),
    |data| Some(CacheSizes::read(data).ok()?.to_bytes()),
    |data| Some(Map::read(data).ok()?.to_bytes()),
    |data| Some(Settings::read(data).ok()?.to_bytes()),
    |data| Some(video::VideoNames::read(data).to_bytes()),
    |data| video::Header::read(data).ok().map(|_| data.to_vec()),
    |data| Cube::read([data; 6]).ok().map(|cube| (cube.to_entries(), data.to_vec()).1),
    |data| Some(Decor::read_all(data).ok()?.iter().flat_map(Decor::to_bytes).collect()),
    |data| Some(Flow::read_table(data).iter().flat_map(Flow::to_bytes).collect()),
    |data| Some(Clip::read_list(data).iter().flat_map(Clip::to_bytes).collect()),
    |data| Some(SpriteBox::read_table(data).iter().flat_map(SpriteBox::to_bytes).collect()),
];

fn formats() -> Vec<(&'static Rewrite, bool)> {
    EXACT.iter().map(|it| (it, true)).chain(STABLE.iter().map(|it| (it, false))).collect()
}

fn run(input: &[u8]) -> Option<()> {
    let formats = formats();
    let (&(rewrite, is_exact), data) = pick(&formats, input)?;
    let written = rewrite(data)?;
    assert!(!is_exact || written == data, "format {} lost something", input[0]);
    assert!(rewrite(&written) == Some(written), "format {} is not stable", input[0]);
    Some(())
}

/// For each format, some of the entries, items and saves that it gives back whole or in part.
fn seeds() -> Vec<Vec<u8>> {
    let games = ["buggy/game", "media/game"].map(entries);
    let mut samples = Vec::from_iter(games.iter().flatten().map(|(_, content)| content.to_vec()));
    for save in vectors("", ".lba") {
        samples.push(Save::read(&save.content).unwrap().payload.to_bytes().unwrap());
        samples.push(save.content.into());
    }
    for table in [lba2_formats::EntryId::ENTITIES, lba2_formats::EntryId::SHAPES] {
        let items = OffsetTable::read(&games[0][&table]).unwrap().items();
        samples.splice(..0, items.into_iter().take(3).map(Vec::from));
    }
    let mut seeds = Vec::new();
    for (index, (rewrite, _)) in formats().into_iter().enumerate() {
        let suits = |sample: &&Vec<u8>| rewrite(sample).is_some_and(|it| sample.starts_with(&it));
        let suited = samples.iter().filter(suits).take(8).chain(&samples[..1]);
        seeds.extend(suited.map(|sample| picking(index, sample)));
    }
    let sounds = games[1].iter().filter(|(id, _)| id.archive.as_str() == "samples.hqr");
    seeds.extend(sounds.map(|(_, it)| picking(EXACT.len(), &it[..it.len().min(900)])));
    seeds
}
