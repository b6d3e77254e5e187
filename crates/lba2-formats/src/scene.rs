//! Scenes: actors with their scripts, zones and points. Scene n is entry n + 1 of `scene.hqr`.

mod records;

use std::ops::Range;

pub use records::{Ambient, Attributes, Patch, Settings, Sound, Zone};

use crate::reader::Reader;
use crate::script::{self, Language};
use crate::vocabulary::ActorFlags;
use crate::{Error, Vec3};

/// Where the film's two fields are in the stored attributes, when they are there.
const FILM: Range<usize> = 36..42;

/// One scene.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Scene {
    /// Where it is and how it is lit.
    pub settings: Settings,
    /// Its ambient sounds.
    pub ambients: [Ambient; 4],
    /// Its music.
    pub sound: Sound,
    /// The hero, then the mechanical penguin, then the others.
    pub actors: Vec<Actor>,
    /// Copied into saves. One with another value restarts the scene rather than resuming it.
    pub checksum: u32,
    /// The zones, in the order in which they are tested.
    pub zones: Vec<Zone>,
    /// The places that scripts refer to.
    pub points: Vec<Vec3>,
    /// The stored patch table, which should be [`Scene::derived_patches`].
    pub patches: Vec<Patch>,
    /// Bytes after that table, which the engine ignores.
    pub spare: Vec<u8>,
}

/// Somebody or something in a scene.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Actor {
    /// How it starts.
    pub attributes: Attributes,
    /// Its Track bytecode.
    pub track: Vec<u8>,
    /// Its Life bytecode.
    pub life: Vec<u8>,
}

impl Actor {
    /// One of its scripts.
    pub fn script(&self, language: Language) -> &[u8] {
        match language {
            Language::Life => &self.life,
            Language::Track => &self.track,
        }
    }
}

impl Scene {
    /// Reads an entry of `scene.hqr`.
    pub fn read(data: &[u8]) -> Result<Self, Error> {
        let reader = &mut Reader::new(data);
        let settings = Settings::read_from(reader)?;
        let mut ambients = [Ambient::default(); 4];
        for ambient in &mut ambients {
            *ambient = Ambient::read_from(reader)?;
        }
        let sound = Sound::read_from(reader)?;
        let (x, y, z) =
            (reader.i16("the hero's x")?, reader.i16("the hero's y")?, reader.i16("the hero's z")?);
        let mut actors = vec![read_actor(reader, Attributes { x, y, z, ..Attributes::default() })?];
        let others = count(reader, "the number of actors")?.checked_sub(1);
        let others =
            others.ok_or_else(|| Error::new(reader.position(), "the hero is not counted"))?;
        actors.extend(reader.list(others, |reader| {
            let attributes = read_attributes(reader)?;
            read_actor(reader, attributes)
        })?);
        let checksum = reader.u32("the checksum")?;
        let zones =
            count(reader, "the number of zones").and_then(|n| reader.list(n, Zone::read_from))?;
        let point = |r: &mut Reader<'_>| {
            Ok(Vec3::new(r.i32("a point")?, r.i32("a point")?, r.i32("a point")?))
        };
        let points = count(reader, "the number of points").and_then(|n| reader.list(n, point))?;
        let patches = reader
            .u32("the number of patches")
            .and_then(|n| reader.list(n as usize, Patch::read_from))?;
        Ok(Self {
            settings,
            ambients,
            sound,
            actors,
            checksum,
            zones,
            points,
            patches,
            spare: reader.rest().into(),
        })
    }

    /// The stored entry. Fails without a hero, or if a script or a list is longer than 32,767.
    pub fn to_bytes(&self) -> Result<Vec<u8>, Error> {
        let mut out = self.write_actors(|_, _, _| ())?;
        out.extend(self.checksum.to_le_bytes());
        write_count(self.zones.len(), "zones", &mut out)?;
        self.zones.iter().for_each(|zone| zone.write_to(&mut out));
        write_count(self.points.len(), "points", &mut out)?;
        out.extend(
            self.points.iter().flat_map(|point| point.to_array()).flat_map(i32::to_le_bytes),
        );
        out.extend((self.patches.len() as u32).to_le_bytes());
        self.patches.iter().for_each(|patch| patch.write_to(&mut out));
        out.extend(&self.spare);
        Ok(out)
    }

    /// The patch table that the scripts call for. An offset past 32,767 wraps, and comes out negative.
    pub fn derived_patches(&self) -> Result<Vec<Patch>, Error> {
        let mut patches = Vec::new();
        self.write_actors(|start, language, bytes| {
            for (offset, opcode) in script::starts(language, bytes) {
                let row = language.opcodes().get(usize::from(opcode));
                patches.extend(row.and_then(|row| row.patch).map(|(position, size)| Patch {
                    size: size.into(),
                    offset: (start + offset + usize::from(position)) as i16,
                }));
            }
        })?;
        Ok(patches)
    }

    /// The record up to the checksum. `visit` is told where each script lands.
    fn write_actors(
        &self,
        mut visit: impl FnMut(usize, Language, &[u8]),
    ) -> Result<Vec<u8>, Error> {
        let Attributes { x, y, z, .. } =
            self.actors.first().ok_or_else(|| Error::new(0, "there is no hero"))?.attributes;
        let size = |actor: &Actor| Attributes::SIZE + actor.track.len() + actor.life.len();
        let mut out = self.settings.to_bytes();
        out.reserve(self.actors.iter().map(size).sum());
        self.ambients.iter().for_each(|ambient| ambient.write_to(&mut out));
        self.sound.write_to(&mut out);
        out.extend([x, y, z].iter().flat_map(|value| value.to_le_bytes()));
        for (index, actor) in self.actors.iter().enumerate() {
            if index > 0 {
                let start = out.len();
                actor.attributes.write_to(&mut out);
                if !actor.attributes.flags.contains(ActorFlags::FILM) {
                    out.drain(start + FILM.start..start + FILM.end);
                }
            }
            for language in [Language::Track, Language::Life] {
                write_count(actor.script(language).len(), "bytes of script", &mut out)?;
                visit(out.len(), language, actor.script(language));
                out.extend(actor.script(language));
            }
            if index == 0 {
                write_count(self.actors.len(), "actors", &mut out)?;
            }
        }
        Ok(out)
    }
}

fn count(reader: &mut Reader<'_>, what: &str) -> Result<usize, Error> {
    let (position, count) = (reader.position(), reader.i16(what)?);
    usize::try_from(count).map_err(|_| Error::new(position, format!("{what} is {count}")))
}

fn write_count(count: usize, what: &str, out: &mut Vec<u8>) -> Result<(), Error> {
    let too_many = |_| Error::new(out.len(), format!("{count} {what} are more than 32767"));
    out.extend(i16::try_from(count).map_err(too_many)?.to_le_bytes());
    Ok(())
}

fn read_attributes(reader: &mut Reader<'_>) -> Result<Attributes, Error> {
    if ActorFlags::from_bits_retain(reader.clone().u32("an actor's flags")?)
        .contains(ActorFlags::FILM)
    {
        return Attributes::read_from(reader);
    }
    let stored = reader.bytes(Attributes::SIZE - FILM.len(), "an actor")?;
    let whole =
        [&stored[..FILM.start], &[0; FILM.end - FILM.start], &stored[FILM.start..]].concat();
    Attributes::read_from(&mut Reader::new(&whole))
}

fn read_actor(reader: &mut Reader<'_>, attributes: Attributes) -> Result<Actor, Error> {
    let mut script = |what| count(reader, what).and_then(|length| reader.bytes(length, "a script"));
    let track = script("the length of a Track")?.into();
    Ok(Actor { attributes, track, life: script("the length of a Life")?.into() })
}
