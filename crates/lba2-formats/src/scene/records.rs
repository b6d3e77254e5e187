//! The fixed parts of a scene.

use crate::field::{Value, record};
use crate::vocabulary::{ActorFlags, ZoneKind};
use crate::{Angle, Bounds, SampleId, Vec3};

record! {
    /// Where a scene is and how it is lit.
    Settings {
        /// The island, which selects the planet and the text bank.
        island: u8,
        /// The column in the island's map; exteriors only.
        map_x: u8,
        /// The row in the island's map; exteriors only.
        map_y: u8,
        /// The shadow level.
        shadows: u8,
        /// Whether the scene is a labyrinth.
        labyrinth: u8,
        /// 0 for a room and 1 for an exterior.
        exterior: u8,
        /// Read and dropped by the engine.
        spare: u8,
        /// The light's elevation.
        light_alpha: Angle,
        /// The light's heading.
        light_beta: Angle,
    }
}

record! {
    /// A sound that plays now and then.
    Ambient {
        /// The sound; -1 for none.
        sample: SampleId,
        /// How many times it plays; 0 for ever.
        repeats: i16,
        /// The width of the random pitch range.
        spread: i16,
        /// The pitch; 4096 is the recorded rate.
        pitch: i16,
        /// The volume, up to 127.
        volume: i16,
    }
}

record! {
    /// The music, and the pace of the ambient sounds.
    Sound {
        /// The least seconds between ambient sounds.
        least_pause: i16,
        /// The most seconds that are added at random.
        extra_pause: i16,
        /// The music; 255 for none.
        music: u8,
    }
}

record! {
    /// How an actor starts. The hero has only a position.
    Attributes {
        /// What it is.
        flags: ActorFlags,
        /// Its entity. A sprite has none.
        entity: i16,
        /// Its body within the entity; 255 for none.
        body: u8,
        /// Its animation within the entity.
        animation: u16,
        /// Its picture, if it is a sprite.
        sprite: i16,
        /// Its position.
        x: i16,
        /// Its position.
        y: i16,
        /// Its position.
        z: i16,
        /// The damage that it does.
        force: u8,
        /// What it drops, as `Bonuses`.
        bonus: i16,
        /// Where it faces.
        angle: Angle,
        /// How fast a sprite travels, or anything else turns.
        speed: i16,
        /// What steers it, as a `MoveType`.
        move_type: u8,
        /// The left of a door's clip rectangle.
        info0: i16,
        /// Its top.
        info1: i16,
        /// Its right.
        info2: i16,
        /// Its bottom; or the actor or point that the move type takes.
        info3: i16,
        /// How much it drops.
        bonus_amount: i16,
        /// The colour of its dialogue.
        colour: u8,
        /// Its clip in `anim3ds.hqr`. Stored only with the flag `film`.
        film: u32,
        /// That clip's frames a second. Stored only with the flag `film`.
        film_rate: i16,
        /// What is taken off each hit on it.
        armour: u8,
        /// Its life points.
        life_points: u8,
    }
}

record! {
    /// A box that does something to who is in it. The meaning of each info word depends on `kind`.
    Zone {
        /// The low corner.
        x0: i32,
        /// The low corner.
        y0: i32,
        /// The low corner.
        z0: i32,
        /// The high corner.
        x1: i32,
        /// The high corner.
        y1: i32,
        /// The high corner.
        z1: i32,
        /// An info word.
        info0: i32,
        /// An info word.
        info1: i32,
        /// An info word.
        info2: i32,
        /// An info word.
        info3: i32,
        /// An info word.
        info4: i32,
        /// An info word.
        info5: i32,
        /// An info word.
        info6: i32,
        /// An info word.
        info7: i32,
        /// A `ZoneKind`.
        kind: i16,
        /// An exit's scene, a text zone's line, or else the number that scripts use.
        number: i16,
    }
}

impl Zone {
    /// Its box.
    #[inline]
    pub fn bounds(&self) -> Bounds {
        let Self { x0, y0, z0, x1, y1, z1, .. } = *self;
        Bounds { min: Vec3::new(x0, y0, z0), max: Vec3::new(x1, y1, z1) }
    }

    /// What it does, if the engine knows its kind.
    pub fn known_kind(&self) -> Option<ZoneKind> {
        ZoneKind::from_number(self.kind.into())
    }

    /// The number by which scripts refer to it.
    pub fn id(&self) -> i32 {
        if self.known_kind() == Some(ZoneKind::Exit) { self.info4 } else { self.number.into() }
    }
}

record! {
    /// Bytes of a script that the engine rewrites, and a save holds.
    Patch {
        /// How many.
        size: i16,
        /// Where, from the start of the scene's record.
        offset: i16,
    }
}

impl Value for ActorFlags {
    const WIDTH: crate::field::Width = u32::WIDTH;
    const MEANING: crate::field::Meaning = u32::MEANING;

    fn get(self) -> i64 {
        self.bits().into()
    }

    fn new(value: i64) -> Self {
        Self::from_bits_retain(value as u32)
    }
}
