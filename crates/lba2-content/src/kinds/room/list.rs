//! `rooms/rooms.toml`: which room each scene has, and the brick that is never drawn.

use std::collections::BTreeSet;
use std::fmt::Write;

use lba2_formats::room::{Header, RoomList, SceneRoom};
use lba2_formats::{BrickId, Namespace, RoomId};
use lba2_lang::Spot;
use serde::Deserialize;

use super::rules;
use super::words::Word;
use crate::asset::{Asset, Compiled, Context, Decompiled, Sources};
use crate::check::At;
use crate::forms::toml::resolve;
use crate::kinds::{Kind, Layout};
use crate::project::Stem;
use crate::record::RecordId;
use crate::table::{Section, Table};
use crate::{Cause, Detail, Finding, Game};

const LIST: RecordId = RecordId::Item { table: Table::Section(Section::CubeGrids), index: 0 };
const HIDDEN_BRICK: RecordId = RecordId::Item { table: Table::HiddenBrick, index: 0 };
const STEM: &str = "rooms";
const USUAL_TYPE: u8 = 1;

pub(super) struct SceneRooms;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Source {
    hidden_brick: Option<Word>,
    #[serde(default)]
    scenes: Vec<Pair>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Pair {
    scene: Word,
    room: Word,
    r#type: Option<u8>,
}

pub(super) fn of(game: &Game) -> Option<RoomList> {
    game.record(&LIST).ok()?.map(|bytes| RoomList::read(&bytes))
}

pub(super) fn hidden_brick(game: &Game) -> BrickId {
    let bytes = game.record(&HIDDEN_BRICK).ok().flatten().unwrap_or_default();
    BrickId(bytes.first_chunk().map_or(Header::NO_HIDDEN_BRICK, |word| u16::from_le_bytes(*word)))
}

impl Kind for SceneRooms {
    fn layout(&self) -> Layout {
        Layout::new("room lists", "rooms", &["toml"])
    }

    fn owner(&self, record: &RecordId) -> Option<RecordId> {
        [LIST, HIDDEN_BRICK].contains(record).then_some(LIST)
    }

    fn records(&self, _: Asset<'_>) -> Vec<RecordId> {
        vec![LIST, HIDDEN_BRICK]
    }

    fn stem(&self, _: &RecordId) -> String {
        STEM.into()
    }

    fn recognise(&self, stem: &Stem) -> Option<RecordId> {
        (stem.folders.is_empty() && stem.word == STEM).then_some(LIST)
    }

    fn decompile(&self, asset: Asset<'_>, _: &Context<'_>) -> Result<Decompiled, Cause> {
        let mut out = String::new();
        if let BrickId(brick) = hidden_brick(asset.game)
            && brick != Header::NO_HIDDEN_BRICK
        {
            writeln!(out, "hidden_brick = {brick} # collides, and is never drawn\n")?;
        }
        out += "# An interior that is not listed has room 0.\nscenes = [\n";
        for (scene, &pair) in RoomList::read(&asset.content()?).0.iter().enumerate() {
            let SceneRoom { kind, room: RoomId(room) } = pair;
            let kind = if kind == USUAL_TYPE { String::new() } else { format!(", type = {kind}") };
            if pair != SceneRoom::default() {
                writeln!(out, "    {{ scene = {scene}, room = {room}{kind} }},")?;
            }
        }
        Ok(Decompiled::default().with("toml", out + "]\n"))
    }

    fn compile(&self, sources: &Sources, context: &Context<'_>) -> Result<Compiled, Vec<Finding>> {
        let (source, text) = sources.toml::<Source>("toml")?;
        let (mut list, mut seen) = (RoomList::read(&[]), BTreeSet::new());
        for pair in &source.scenes {
            let scene: u8 = resolve(&pair.scene, Namespace::Scene, context.names, &text)?;
            if !seen.insert(scene) {
                let message = format!("scene {scene} is listed twice");
                return Err(text.error(Some(pair.scene.span()), message));
            }
            let room = RoomId(resolve(&pair.room, Namespace::Room, context.names, &text)?);
            list.0[usize::from(scene)] =
                SceneRoom { kind: pair.r#type.unwrap_or(USUAL_TYPE), room };
        }
        let hidden = source.hidden_brick.map_or(Ok(Header::NO_HIDDEN_BRICK), |brick| {
            resolve(&brick, Namespace::Brick, context.names, &text)
        })?;
        let compiled = Compiled::default().with(LIST, list.to_bytes());
        Ok(compiled.with(HIDDEN_BRICK, hidden.to_le_bytes().to_vec()))
    }

    fn check(&self, asset: Asset<'_>, at: &mut At<'_, '_>) -> Result<(), Cause> {
        let (brick, last) = (hidden_brick(asset.game), Header::NO_HIDDEN_BRICK);
        let message = format_args!("{brick} is hidden, but the engine's table ends at {last}");
        at.raise_if(brick.0 > last, rules::HIDDEN_BRICK, Spot::field("hidden_brick"), message);
        Ok(())
    }

    fn compare(&self, sides: [(Asset<'_>, &Context<'_>); 2]) -> Vec<Detail> {
        let lists = sides.map(|(asset, _)| RoomList::read(&asset.content().unwrap_or_default()));
        let mut details = Vec::new();
        let mut note = |place: &str, field, [old, new]: [u16; 2]| {
            details.extend((old != new).then(|| Detail::changed(place, field, [old, new])));
        };
        note("", "hidden_brick", sides.map(|(asset, _)| hidden_brick(asset.game).0));
        for scene in 0..RoomList::SCENES {
            let (place, pairs) = (format!("scene {scene}"), lists.each_ref().map(|it| it.0[scene]));
            note(&place, "room", pairs.map(|pair| pair.room.0.into()));
            note(&place, "type", pairs.map(|pair| pair.kind.into()));
        }
        details
    }
}
