//! The table of places. Each is a record, so two mods can change different ones.

use std::collections::BTreeMap;

use lba2_formats::Namespace;
use lba2_formats::holomap::{PLANETS, Place};
use lba2_lang::{Names, Span, Spot};
use serde::Deserialize;
use toml::Spanned;

use super::{NO_PLANET, RULES};
use crate::asset::{Asset, Compiled, Context, Decompiled, Sources};
use crate::check::At;
use crate::kinds::{Kind, Layout};
use crate::project::{Stem, Text};
use crate::record::RecordId;
use crate::table::Table;
use crate::{Cause, Finding, Location, Rule, thing};

const HEADING: &str = "\
# [globe.N] is a spot on the globe, and 0 to 11 are the islands. [scene.N] is where a scene is.
# `position` is on the island. `pitch` and `heading` are on the globe, with 4096 to the turn.
# `text` is a line of the bank `gam`. Whatever is left out is zero.
";
const FLAGS: [&str; 8] =
    ["shown", "cleared", "exterior", "bit_3", "bit_4", "bit_5", "bit_6", "bit_7"];

pub(super) struct Places;

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct PlacesFile {
    count: Option<Spanned<usize>>,
    globe: BTreeMap<Spanned<String>, Written>,
    scene: BTreeMap<Spanned<String>, Written>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Written {
    #[serde(deserialize_with = "crate::forms::toml::exactly")]
    position: [i32; 3],
    pitch: i32,
    heading: i32,
    altitude: i32,
    text: i32,
    unused: i8,
    flags: Vec<Spanned<String>>,
    planet: u8,
    island: u8,
}

impl Written {
    fn place(self, source: &Text) -> Result<Place, Vec<Finding>> {
        let Self { position, pitch, heading, altitude, text, unused, planet, island, .. } = self;
        let mut flags = 0;
        for flag in &self.flags {
            let bit = FLAGS.iter().position(|known| known.eq_ignore_ascii_case(flag.get_ref()));
            let unknown = || format!("`{flag}` is not a flag; use {}", FLAGS[..3].join(", "));
            flags |= 1 << bit.ok_or_else(|| source.error(Some(flag.span()), unknown()))?;
        }
        let position = position.into();
        Ok(Place { position, pitch, heading, altitude, text, unused, flags, planet, island })
    }
}

fn print(index: usize, place: Place) -> String {
    let Place { position, pitch, heading, altitude, text, unused, flags, planet, island } = place;
    let flags = Vec::from_iter((0..8).filter(|bit| flags >> bit & 1 == 1).map(|bit| FLAGS[bit]));
    let unused = if unused == 0 { String::new() } else { format!("unused = {unused}\n") };
    let (table, number) = key(index);
    format!(
        "\n[{table}.{number}]\nplanet = {planet}\nisland = {island}\nposition = {:?}\n\
         pitch = {pitch}\nheading = {heading}\naltitude = {altitude}\ntext = {text}\n\
         flags = {flags:?}\n{unused}",
        position.to_array()
    )
}

fn key(index: usize) -> (&'static str, usize) {
    index.checked_sub(Place::FIRST_SCENE).map_or(("globe", index), |scene| ("scene", scene))
}

/// Every record of the table, with the key of those that the source has.
fn parse(sources: &Sources, names: &Names) -> Result<Vec<(Place, Option<Span>)>, Vec<Finding>> {
    let (PlacesFile { count, globe, scene }, text) = sources.toml("toml")?;
    if let Some(count) = count.as_ref().filter(|count| *count.get_ref() > Place::COUNT) {
        let message = format!("the engine has room for {} places", Place::COUNT);
        return Err(text.error(Some(count.span()), message));
    }
    let count = count.map_or(Place::COUNT, Spanned::into_inner);
    let mut places = vec![(Place::default(), None); count];
    let (spots, scenes) = places.split_at_mut(Place::FIRST_SCENE.min(count));
    for (is_scene, written, records) in [(false, globe, spots), (true, scene, scenes)] {
        let room = records.len();
        for (key, written) in written {
            let fail = |message: String| text.error(Some(key.span()), message);
            let number = if is_scene {
                let number = thing::number(Namespace::Scene, key.get_ref(), names);
                usize::try_from(number.map_err(|error| fail(error.0))?).ok()
            } else {
                key.get_ref().parse().ok()
            };
            match number.and_then(|number| records.get_mut(number)) {
                Some(record @ (_, None)) => *record = (written.place(&text)?, Some(key.span())),
                Some(_) => return Err(fail("this place is given twice".into())),
                None => return Err(fail(format!("this has to be a number below {room}"))),
            }
        }
    }
    Ok(places)
}

const fn item(index: usize) -> RecordId {
    RecordId::Item { table: Table::Places, index }
}

impl Kind for Places {
    fn layout(&self) -> Layout {
        Layout::new("place lists", "holomap", &["toml"]).exact()
    }

    fn owner(&self, record: &RecordId) -> Option<RecordId> {
        record.index_in(Table::Places).map(|_| item(0))
    }

    fn records(&self, asset: Asset<'_>) -> Vec<RecordId> {
        (0..asset.game.len(Table::Places).unwrap_or(0)).map(item).collect()
    }

    fn stem(&self, _: &RecordId) -> String {
        "places".into()
    }

    fn recognise(&self, stem: &Stem) -> Option<RecordId> {
        (stem.folders.is_empty() && stem.word == "places").then_some(item(0))
    }

    fn decompile(&self, asset: Asset<'_>, _: &Context<'_>) -> Result<Decompiled, Cause> {
        let (items, mut text) = (asset.game.items(Table::Places)?, HEADING.to_owned());
        if items.len() != Place::COUNT {
            text += &format!("count = {}\n", items.len());
        }
        for (index, item) in items.iter().enumerate() {
            let place = Some(Place::read(item)?).filter(|place| *place != Place::default());
            text.extend(place.map(|place| print(index, place)));
        }
        Ok(Decompiled::default().with("toml", text))
    }

    fn compile(&self, sources: &Sources, context: &Context<'_>) -> Result<Compiled, Vec<Finding>> {
        let places = parse(sources, context.names)?.into_iter().enumerate();
        Ok(places
            .fold(Compiled::default(), |all, (n, (place, _))| all.with(item(n), place.to_bytes())))
    }

    fn locate(
        &self,
        sources: &Sources,
        record: &RecordId,
        spots: &[Spot],
        context: &Context<'_>,
    ) -> Vec<Option<Location>> {
        let location = || {
            let mut places = parse(sources, context.names).ok()?.into_iter();
            let (_, span) = places.nth(record.index_in(Table::Places)?)?;
            Some(sources.text("toml").ok()?.location(span?))
        };
        vec![location(); spots.len()]
    }

    fn rules(&self) -> &'static [&'static Rule] {
        RULES
    }

    fn check(&self, asset: Asset<'_>, at: &mut At<'_, '_>) -> Result<(), Cause> {
        for (index, content) in asset.game.items(Table::Places)?.iter().enumerate() {
            let ((table, number), planet) = (key(index), Place::read(content)?.planet);
            let message = format_args!("{table}.{number} is on planet {planet}");
            let is_unknown = usize::from(planet) >= PLANETS;
            at.on(item(index)).raise_if(is_unknown, NO_PLANET, Spot::whole(), message);
        }
        Ok(())
    }
}
