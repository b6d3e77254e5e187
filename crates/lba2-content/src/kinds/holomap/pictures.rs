//! The planets, the sun and the views of islands.

use lba2_formats::EntryId;
use lba2_formats::holomap::{Camera, PLANETS, RELIEF_SIZE, SUN, planet_entries, views};
use lba2_formats::island::IslandFiles;
use lba2_formats::palette::Palette;
use lba2_lang::Spot;
use serde::Deserialize;

use super::{HALF_MISSING, WRONG_SIZE};
use crate::asset::{Asset, Compiled, Context, Decompiled, Sources};
use crate::check::At;
use crate::forms::picture::{Colours, Picture};
use crate::kinds::{Kind, Layout};
use crate::project::Stem;
use crate::record::RecordId;
use crate::{Cause, Finding};

const RELIEF: Png = Png { suffix: "relief.png", size: RELIEF_SIZE };
const TEXTURE: Png = Png { suffix: "texture.png", size: [256, 256] };
const SUN_TEXTURE: Png = Png { suffix: "png", ..TEXTURE };
const VIEW: Png = Png { suffix: "png", size: [640, 480] };

/// An entry that is one byte for each pixel.
struct Png {
    suffix: &'static str,
    size: [usize; 2],
}

impl Png {
    const fn bytes(&self) -> usize {
        self.size[0] * self.size[1]
    }

    fn write(&self, to: Decompiled, pixels: &[u8], colours: &Colours) -> Result<Decompiled, Cause> {
        let picture = Picture::opaque(self.size[0], self.size[1], pixels)?;
        Ok(to.with(self.suffix, picture.to_png(&colours.base)?))
    }

    fn read(
        &self,
        to: Compiled,
        record: RecordId,
        sources: &Sources,
        colours: &Colours,
    ) -> Result<Compiled, Vec<Finding>> {
        let file = sources.file(self.suffix)?;
        let (picture, warning) = Picture::from_png(file, colours, 0)?;
        let pixels =
            picture.sized(self.size[0], self.size[1]).map_err(|cause| file.error(cause))?;
        Ok(to.with(record, pixels).warn(warning))
    }
}

fn greys() -> Colours {
    let greys = || Palette(std::array::from_fn(|index| [index as u8; 3]));
    Colours { base: greys(), now: greys() }
}

/// Raises each of an asset's records that is missing, or not of the size given with it.
pub(super) fn check_sizes(
    asset: Asset<'_>,
    sizes: impl IntoIterator<Item = (RecordId, usize)>,
    at: &mut At<'_, '_>,
) -> Result<(), Cause> {
    for (record, size) in sizes {
        let Some(content) = asset.get(&record)? else {
            at.raise(HALF_MISSING, Spot::whole(), format_args!("{record} is missing"));
            continue;
        };
        let message = format_args!("the entry has {} bytes, and needs {size}", content.len());
        let rule = if content.len() > size { WRONG_SIZE } else { super::TOO_SHORT };
        at.on(record).raise_if(content.len() != size, rule, Spot::whole(), message);
    }
    Ok(())
}

pub(super) struct Planets;

/// The planet to which a record belongs, and its relief and texture.
fn planet(record: &RecordId) -> Option<(usize, [RecordId; 2])> {
    let mut planets = (0..PLANETS).map(|n| (n, planet_entries(n).map(RecordId::entry)));
    planets.find(|(_, records)| records.contains(record))
}

impl Kind for Planets {
    fn layout(&self) -> Layout {
        Layout::new("planets", "holomap/planets", &[TEXTURE.suffix, RELIEF.suffix]).exact()
    }

    fn owner(&self, record: &RecordId) -> Option<RecordId> {
        planet(record).map(|(_, [relief, _])| relief)
    }

    fn records(&self, asset: Asset<'_>) -> Vec<RecordId> {
        planet(asset.id).into_iter().flat_map(|(_, records)| records).collect()
    }

    fn stem(&self, asset: &RecordId) -> String {
        planet(asset).map_or(0, |(number, _)| number).to_string()
    }

    fn recognise(&self, stem: &Stem) -> Option<RecordId> {
        let [relief, _] = planet_entries(stem.number.filter(|&number| number < PLANETS)?);
        Some(RecordId::entry(relief))
    }

    fn decompile(&self, asset: Asset<'_>, context: &Context<'_>) -> Result<Decompiled, Cause> {
        let texture = asset.get(&second(asset.id))?.ok_or("the planet has no texture")?;
        let source = RELIEF.write(Decompiled::default(), &asset.content()?, &greys())?;
        TEXTURE.write(source, &texture, &Colours::of(&EntryId::PALETTE, context))
    }

    fn compile(&self, sources: &Sources, context: &Context<'_>) -> Result<Compiled, Vec<Finding>> {
        let relief = RELIEF.read(Compiled::default(), sources.id.clone(), sources, &greys())?;
        TEXTURE.read(relief, second(&sources.id), sources, &Colours::of(&EntryId::PALETTE, context))
    }

    fn check(&self, asset: Asset<'_>, at: &mut At<'_, '_>) -> Result<(), Cause> {
        check_sizes(
            asset,
            self.records(asset).into_iter().zip([RELIEF.bytes(), TEXTURE.bytes()]),
            at,
        )
    }
}

/// The other entry of a planet or a view.
fn second(first: &RecordId) -> RecordId {
    let archive = first.archive();
    let slot = first.slot_in(&archive).unwrap_or_default();
    RecordId::entry(archive.entry(slot + 1))
}

pub(super) struct Sun;

impl Kind for Sun {
    fn layout(&self) -> Layout {
        Layout::new("suns", "holomap", &[SUN_TEXTURE.suffix]).exact()
    }

    fn owner(&self, record: &RecordId) -> Option<RecordId> {
        Some(RecordId::entry(SUN)).filter(|sun| sun == record)
    }

    fn stem(&self, _: &RecordId) -> String {
        "sun".into()
    }

    fn recognise(&self, stem: &Stem) -> Option<RecordId> {
        (stem.folders.is_empty() && stem.word == "sun").then_some(RecordId::entry(SUN))
    }

    fn decompile(&self, asset: Asset<'_>, context: &Context<'_>) -> Result<Decompiled, Cause> {
        let colours = Colours::of(&EntryId::PALETTE, context);
        SUN_TEXTURE.write(Decompiled::default(), &asset.content()?, &colours)
    }

    fn compile(&self, sources: &Sources, context: &Context<'_>) -> Result<Compiled, Vec<Finding>> {
        let colours = Colours::of(&EntryId::PALETTE, context);
        SUN_TEXTURE.read(Compiled::default(), sources.id.clone(), sources, &colours)
    }
}

pub(super) struct Views;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct CameraFile {
    #[serde(deserialize_with = "crate::forms::toml::exactly")]
    cell: [i32; 2],
    #[serde(default, deserialize_with = "crate::forms::toml::exactly")]
    offset: [i32; 2],
    pitch: i32,
    heading: i32,
    distance: i32,
    #[serde(default, deserialize_with = "crate::forms::toml::exactly")]
    light: [i32; 2],
}

/// The island to whose view a record belongs, and that view's picture and camera.
fn view(record: &RecordId) -> Option<(IslandFiles, [RecordId; 2])> {
    record.slot_in(&SUN.archive)?;
    let mut views = views().map(|(island, entries)| (island, entries.map(RecordId::entry)));
    views.find(|(_, records)| records.contains(record))
}

fn view_colours(picture: &RecordId) -> EntryId {
    view(picture).map_or(EntryId::PALETTE, |(island, _)| island.colours())
}

impl Kind for Views {
    fn layout(&self) -> Layout {
        Layout::new("views", "holomap/views", &[VIEW.suffix, "toml"]).exact()
    }

    fn owner(&self, record: &RecordId) -> Option<RecordId> {
        view(record).map(|(_, [picture, _])| picture)
    }

    fn records(&self, asset: Asset<'_>) -> Vec<RecordId> {
        vec![asset.id.clone(), second(asset.id)]
    }

    fn stem(&self, asset: &RecordId) -> String {
        view(asset).map_or("", |(island, _)| island.name).into()
    }

    fn recognise(&self, stem: &Stem) -> Option<RecordId> {
        let named = IslandFiles::named(&stem.word)?;
        views().find(|(island, _)| *island == named).map(|(_, [first, _])| RecordId::entry(first))
    }

    fn decompile(&self, asset: Asset<'_>, context: &Context<'_>) -> Result<Decompiled, Cause> {
        let camera = asset.get(&second(asset.id))?.ok_or("the view has no camera")?;
        let Camera { cell, offset, pitch, heading, distance, light } = Camera::read(&camera)?;
        let text = format!(
            "# The camera that took the picture, by which arrows are placed. A turn is 4096.\n\
             cell = {cell:?} # column and row of the island's map\n\
             offset = {offset:?} # x and z within that cell\n\
             pitch = {pitch}\nheading = {heading}\ndistance = {distance}\n\
             light = {light:?} # pitch and heading\n"
        );
        let colours = Colours::of(&view_colours(asset.id), context);
        VIEW.write(Decompiled::default().with("toml", text), &asset.content()?, &colours)
    }

    fn compile(&self, sources: &Sources, context: &Context<'_>) -> Result<Compiled, Vec<Finding>> {
        let CameraFile { cell, offset, pitch, heading, distance, light } = sources.toml("toml")?.0;
        let camera = Camera { cell, offset, pitch, heading, distance, light };
        let compiled = Compiled::default().with(second(&sources.id), camera.to_bytes());
        let colours = Colours::of(&view_colours(&sources.id), context);
        VIEW.read(compiled, sources.id.clone(), sources, &colours)
    }

    fn check(&self, asset: Asset<'_>, at: &mut At<'_, '_>) -> Result<(), Cause> {
        check_sizes(asset, self.records(asset).into_iter().zip([VIEW.bytes(), Camera::SIZE]), at)
    }
}
