//! The game's data, read when first used and then kept.

mod islands;
mod lazy;
mod scenes;
mod soundness;
mod story;

use std::fmt::Display;

use bytes::Bytes;
use lba2_formats::body::Body;
use lba2_formats::flow::Flow;
use lba2_formats::impact::{Command, Ending, Impact};
use lba2_formats::offset_table::OffsetTable;
use lba2_formats::shape::Shape;
use lba2_formats::sprite::{Sprite, SpriteBox};
use lba2_formats::{
    ArchiveName, Entries, EntryId, FixedBodyId, FlowId, ImpactId, SampleId, ShapeId, SpriteId,
};

use self::lazy::{Lazy, MAX_IDS, Slots};
use crate::{Error, Occlusion};

/// What simulations read from a game. Whatever is missing or bad is an error only once it is used.
pub struct Assets<'a> {
    entries: &'a dyn Entries,
    flows: Lazy<Vec<Flow>>,
    sprite_boxes: Lazy<Vec<SpriteBox>>,
    impacts: Lazy<Table<Vec<Command>>>,
    shapes: Lazy<Table<Shape>>,
    sprites: Slots<Sprite>,
    bodies: Slots<Body>,
    samples: Slots<bool>,
    of_scenes: scenes::SceneAssets,
    islands: islands::IslandAssets,
    story: story::StoryAssets,
    sight: Option<Box<dyn Occlusion>>,
}

impl<'a> Assets<'a> {
    /// The assets of a game, which may be partial.
    pub fn new(entries: &'a dyn Entries) -> Self {
        Self {
            entries,
            flows: Lazy::new(),
            sprite_boxes: Lazy::new(),
            impacts: Lazy::new(),
            shapes: Lazy::new(),
            sprites: Slots::new(entries.slot_count(&ArchiveName::SPRIRAW)),
            bodies: Slots::new(entries.slot_count(&ArchiveName::OBJFIX)),
            samples: Slots::new(entries.slot_count(&ArchiveName::SAMPLES)),
            of_scenes: scenes::SceneAssets::new(entries),
            islands: islands::IslandAssets::new(),
            story: story::StoryAssets::new(),
            sight: None,
        }
    }

    /// The same, with a judge of what an island's scenery hides. Without one nothing is ever
    /// hidden, and so the camera stays put where the engine's would go behind the followed actor.
    pub fn with_sight(self, sight: impl Occlusion + 'static) -> Self {
        Self { sight: Some(Box::new(sight)), ..self }
    }

    pub(crate) fn sight(&self) -> Option<&dyn Occlusion> {
        self.sight.as_deref()
    }

    /// A line drawing, whose lines all join points that it has.
    #[inline]
    pub fn shape(&self, id: ShapeId) -> Result<&Shape, Error> {
        let table = self.shapes.get(|| self.table(id, &EntryId::SHAPES))?;
        table.get(id, id.0, |data| soundness::shape(Shape::read(data).map_err(text)?))
    }

    /// A picture.
    #[inline]
    pub fn sprite(&self, id: SpriteId) -> Result<&Sprite, Error> {
        self.entry(&self.sprites, ArchiveName::SPRIRAW, id, id.0, |data| {
            soundness::sprite_size(data.len())?;
            Sprite::read(data).map_err(text)
        })
    }

    /// The box and screen offset of a picture.
    #[inline]
    pub fn sprite_box(&self, id: SpriteId) -> Result<&SpriteBox, Error> {
        let entry = EntryId::RAW_SPRITE_BOXES;
        let boxes = self.sprite_boxes.get(|| Ok(SpriteBox::read_table(&self.read(id, &entry)?)))?;
        let found = usize::try_from(id.0).ok().and_then(|index| boxes.get(index));
        found.ok_or_else(|| not_among(format_args!("the box of {id}"), boxes.len(), &entry))
    }

    /// A model, whose parts all use points and normals that it has.
    #[inline]
    pub fn body(&self, id: FixedBodyId) -> Result<&Body, Error> {
        self.entry(&self.bodies, ArchiveName::OBJFIX, id, id.0, |data| {
            soundness::body(Body::read(data).map_err(text)?)
        })
    }

    /// An emitter.
    pub fn flow(&self, id: FlowId) -> Result<&Flow, Error> {
        let flows = self.flows.get(|| Ok(Flow::read_table(&self.read(id, &EntryId::FLOWS)?)))?;
        flows.get(usize::from(id.0)).ok_or_else(|| not_among(id, flows.len(), &EntryId::FLOWS))
    }

    /// The commands of an impact.
    pub fn impact(&self, id: ImpactId) -> Result<&[Command], Error> {
        let table = self.impacts.get(|| self.table("the script", &EntryId::IMPACTS))?;
        let commands = table.get("the script", id.0, |data| match Impact::read(data) {
            Impact { commands, ending: Ending::Closed { .. } } => Ok(commands),
            _ => Err("it has no end, so the engine would read past the table".into()),
        });
        commands.map(Vec::as_slice)
    }

    pub(crate) fn has_sample(&self, id: SampleId) -> Result<bool, Error> {
        let Some((slot, sample)) = self.samples.slot(id.0) else { return Ok(false) };
        let read = || self.entries.read(&ArchiveName::SAMPLES.entry(slot));
        sample.get(|| Ok(read().map_err(|cause| fault(id, cause))?.is_some())).copied()
    }

    fn read(&self, what: impl Display, entry: &EntryId) -> Result<Bytes, Error> {
        let content = self.entries.read(entry).map_err(|cause| fault(&what, cause))?;
        content.ok_or_else(|| fault(what, format_args!("{entry} is missing")))
    }

    fn table<T>(&self, what: impl Display, entry: &EntryId) -> Result<Table<T>, Error> {
        let data = self.read(&what, entry)?;
        let table = OffsetTable::read(&data)
            .map_err(|cause| fault(what, format_args!("{entry}: {cause}")))?;
        let tails = (0..table.len().min(MAX_IDS)).filter_map(|index| table.tail(index));
        let tails: Vec<_> = tails.map(|tail| data.slice_ref(tail)).collect();
        Ok(Table { entry: entry.clone(), items: Slots::new(tails.len()), tails })
    }

    #[inline(always)]
    fn entry<'s, T>(
        &self,
        slots: &'s Slots<T>,
        archive: ArchiveName,
        what: impl Display + Copy,
        number: i16,
        parse: impl FnOnce(&[u8]) -> Result<T, String>,
    ) -> Result<&'s T, Error> {
        match slots.slot(number).and_then(|(_, item)| item.0.get()) {
            Some(item) => Ok(item),
            None => self.load(slots, archive, what, number, parse),
        }
    }

    #[cold]
    #[inline(never)]
    fn load<'s, T>(
        &self,
        slots: &'s Slots<T>,
        archive: ArchiveName,
        what: impl Display + Copy,
        number: i16,
        parse: impl FnOnce(&[u8]) -> Result<T, String>,
    ) -> Result<&'s T, Error> {
        let Some((slot, item)) = slots.slot(number) else {
            return Err(match slots.0.len() {
                // An archive that cannot be read has no slots either.
                0 => match self.entries.read(&archive.clone().entry(0)) {
                    Ok(_) => fault(what, format_args!("{archive} is missing")),
                    Err(cause) => fault(what, cause),
                },
                count => not_among(what, count, archive),
            });
        };
        item.get(|| {
            let entry = archive.entry(slot);
            let data = self.read(what, &entry)?;
            parse(&data).map_err(|cause| fault(what, format_args!("{entry}: {cause}")))
        })
    }
}

/// The items of an offset table. As in the engine, each may run on into those after it.
struct Table<T> {
    entry: EntryId,
    tails: Vec<Bytes>,
    items: Slots<T>,
}

impl<T> Table<T> {
    fn get(
        &self,
        what: impl Display,
        number: i16,
        parse: impl FnOnce(&[u8]) -> Result<T, String>,
    ) -> Result<&T, Error> {
        let Self { entry, tails, items } = self;
        let (index, item) =
            items.slot(number).ok_or_else(|| not_among(&what, tails.len(), entry))?;
        let located = move |cause| fault(what, format_args!("{entry}, item {index}: {cause}"));
        item.get(move || parse(&tails[index]).map_err(located))
    }
}

fn text(error: lba2_formats::Error) -> String {
    error.to_string()
}

fn fault(what: impl Display, cause: impl Display) -> Error {
    Error::new(format_args!("{what}: {cause}"))
}

fn not_among(what: impl Display, count: usize, place: impl Display) -> Error {
    Error::new(format_args!("{what} does not exist: {place} holds {count}, numbered from 0"))
}
