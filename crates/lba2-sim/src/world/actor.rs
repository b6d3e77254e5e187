//! Actors: the hero, characters, doors, crates and whatever else has scripts.

use lba2_formats::room::{Code, Collision};
use lba2_formats::scene::Attributes;
use lba2_formats::vocabulary::{ActorFlags, GenericAnimation, GenericBody, MoveType, WorkFlags};
use lba2_formats::{Angle, Bounds, EntityId, Vec3};

use super::Time;
use super::appearance::{Film, Repetition};
use super::movement::{Carrier, Rest};
use super::playback::Playback;
use super::script::Cursors;
use super::wagon::Wagon;
use crate::rate::Turn;
use crate::{ActorId, maths};

/// A scene states how slowly an actor turns: this divided by steps a second.
const TURN_SCALE: i32 = 51_200;
const DEFAULT_SLOWNESS: i32 = 40;

/// Declares a number that is usually, but not always, one of a vocabulary's.
macro_rules! open_number {
    ($($(#[$doc:meta])* $number:ident($int:ty) for $known:ty;)*) => {$(
        $(#[$doc])*
        #[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
        pub(super) struct $number(pub(super) $int);

        impl From<$known> for $number {
            fn from(known: $known) -> Self {
                Self(known as $int)
            }
        }

        impl PartialEq<$known> for $number {
            fn eq(&self, known: &$known) -> bool {
                self.0 == *known as $int
            }
        }
    )*};
}

open_number! {
    /// An animation by the number that entities list it under.
    AnimationNumber(u16) for GenericAnimation;
    /// The same for a body.
    BodyNumber(u8) for GenericBody;
    MoveNumber(u8) for MoveType;
}

impl AnimationNumber {
    pub(super) const NONE: Self = Self(255);
}

impl BodyNumber {
    pub(super) const NONE: Self = Self(255);
}

impl MoveNumber {
    pub(super) fn known(self) -> Option<MoveType> {
        MoveType::from_number(self.0.into())
    }

    pub(super) fn drives(self) -> bool {
        self == MoveType::Buggy || self == MoveType::BuggyManual
    }
}

/// One actor of the scene that is loaded.
#[derive(Debug, Clone, Default)]
pub struct Actor {
    pub(super) position: Vec3,
    /// Where it was when its turn began, after steering.
    pub(super) previous: Vec3,
    pub(super) heading: Angle,
    /// Its heading when its turn began or, while it is carried, its bearing from its carrier.
    pub(super) previous_heading: Angle,
    pub(super) pitch: Angle,
    pub(super) roll: Angle,
    /// Relative to its position.
    pub(super) bounds: Bounds,
    pub(super) flags: ActorFlags,
    pub(super) work: WorkFlags,

    pub(super) entity: EntityId,
    pub(super) generic_body: BodyNumber,
    /// The entry of the character or the sprite that it shows. Without one it cannot move or collide.
    pub(super) body: Option<i16>,
    /// A new body takes over when the animation next moves on.
    pub(super) next_body: Option<i16>,
    pub(super) sprite: i16,
    pub(super) film: Film,
    pub(super) animation: AnimationNumber,
    /// What follows an animation that plays once.
    pub(super) next_animation: AnimationNumber,
    pub(super) talk_animation: AnimationNumber,
    pub(super) repetition: Repetition,
    /// The entity and the position in it of the record whose actions apply, if it has any.
    pub(super) actions: Option<(EntityId, usize)>,
    pub(super) playback: Playback,

    pub(super) move_type: MoveNumber,
    /// Steps a second: of travel for a sprite or a wagon, and of turning for any other.
    pub(super) speed: i16,
    pub(super) turn: Turn,
    /// Words whose meaning depends on the move type, and which outlive a change of it. A door has
    /// its clip rectangle here.
    pub(super) info: [i32; 4],
    /// Where a door is when shut.
    pub(super) door_origin: Vec3,
    /// How far a door is to open, or 0 to shut.
    pub(super) door_width: i16,
    /// How far it has been pushed since it last moved.
    pub(super) push: Vec3,
    /// The rail zone that a wagon is in.
    pub(super) rail_zone: Option<usize>,
    pub(super) wagon: Wagon,

    pub(super) carrier: Option<Carrier>,
    /// How far from its carrier's centre it stands.
    pub(super) carried_radius: i32,
    pub(super) touching: Option<ActorId>,
    /// What its last move ended in.
    pub(super) collision: Collision,
    /// Whether a corner of its box met the scenery on that move.
    pub(super) grazed: bool,
    pub(super) ground: Code,
    pub(super) rest: Option<Rest>,
    /// The number of the scenario zone that it is in.
    pub(super) zone: Option<i16>,

    pub(super) life_points: i16,
    pub(super) armour: u8,
    pub(super) force: u8,
    /// The cube within which a super hit lands.
    pub(super) super_hit: Bounds,
    /// The slot of a shot that is to start from a point of its body.
    pub(super) unplaced_shot: Option<usize>,
    pub(super) hit_by: Option<ActorId>,
    /// What it drops, as `Bonuses`. Bit 0 is set once it has.
    pub(super) bonus: i16,
    pub(super) bonus_amount: i16,
    pub(super) colour: u8,

    pub(super) cursors: Cursors,
}

impl Actor {
    pub(super) const FULL_LIFE: i16 = 255;

    pub(super) fn new(now: Time) -> Self {
        Self {
            speed: (TURN_SCALE / DEFAULT_SLOWNESS) as i16,
            life_points: Self::FULL_LIFE,
            talk_animation: GenericAnimation::Talk.into(),
            turn: Turn::resting(Angle(0), now),
            ..Self::default()
        }
    }

    /// An actor as its scene describes it, with no body or animation yet.
    pub(super) fn described(scene: &Attributes, now: Time) -> Self {
        let position = [scene.x, scene.y, scene.z].into();
        let (is_film, move_type) =
            (scene.flags.contains(ActorFlags::FILM), MoveNumber(scene.move_type));
        let travels = scene.flags.contains(ActorFlags::SPRITE) || move_type == MoveType::Wagon;
        let info3 = if is_film { scene.film_rate } else { scene.info3 };
        Self {
            position,
            previous: position,
            heading: scene.angle,
            flags: scene.flags,
            entity: EntityId(scene.entity),
            generic_body: BodyNumber(scene.body),
            animation: AnimationNumber(scene.animation),
            sprite: scene.sprite,
            film: Film { clip: scene.film, rate: scene.film_rate, ..Film::default() },
            move_type,
            speed: if travels { scene.speed } else { turning_speed(scene.speed) },
            info: [scene.info0, scene.info1, scene.info2, info3].map(i32::from),
            life_points: scene.life_points.into(),
            armour: scene.armour,
            force: scene.force,
            bonus: scene.bonus & !1,
            bonus_amount: scene.bonus_amount,
            colour: scene.colour,
            ..Self::new(now)
        }
    }

    /// Where it stands.
    pub fn position(&self) -> Vec3 {
        self.position
    }

    /// Where it faces.
    pub fn heading(&self) -> Angle {
        self.heading
    }

    /// Its box, in world space.
    pub fn world_bounds(&self) -> Bounds {
        self.bounds.moved(self.position)
    }

    /// Its life points. The hero's are -1 while he drowns or burns.
    pub fn life_points(&self) -> i16 {
        self.life_points
    }

    /// The number of the scenario zone that it is in.
    pub fn zone(&self) -> Option<i16> {
        self.zone
    }

    /// The last label that its Track passed.
    pub fn label(&self) -> Option<i16> {
        self.cursors.label
    }

    /// Whether it has left the scene.
    pub fn is_dead(&self) -> bool {
        self.is(WorkFlags::DEAD)
    }

    pub(super) fn has(&self, flags: ActorFlags) -> bool {
        self.flags.intersects(flags)
    }

    pub(super) fn is(&self, work: WorkFlags) -> bool {
        self.work.intersects(work)
    }

    /// As [`maths::overlap`], but it stops adding up its own box at the first side that decides.
    #[inline(always)]
    pub(super) fn overlaps(&self, space: Bounds) -> bool {
        let across = |axis: fn(Vec3) -> i32| {
            let (least, most) = (axis(self.bounds.min), axis(self.bounds.max));
            let at = axis(self.position);
            axis(space.min) < at.wrapping_add(most) && at.wrapping_add(least) < axis(space.max)
        };
        across(|v| v.x) && across(|v| v.z) && across(|v| v.y)
    }

    pub(super) fn is_sprite(&self) -> bool {
        self.has(ActorFlags::SPRITE)
    }

    pub(super) fn plays(&self, any: &[GenericAnimation]) -> bool {
        any.iter().any(|&one| self.animation == one)
    }

    pub(super) fn drives(&self) -> bool {
        self.move_type.drives()
    }

    pub(super) fn carried_by(&self) -> Option<ActorId> {
        match self.carrier? {
            Carrier::Actor(id) => Some(id),
            Carrier::Decor(_) => None,
        }
    }

    pub(super) fn stop_turning(&mut self, now: Time) {
        self.turn = Turn::resting(self.heading, now);
    }

    /// Turns it by so many steps about each axis.
    pub(super) fn rotate(&mut self, Vec3 { x, y, z }: Vec3) {
        self.pitch = Angle::wrapping(self.pitch.steps().wrapping_add(x));
        self.turn_by(y);
        self.roll = Angle::wrapping(self.roll.steps().wrapping_add(z));
    }

    pub(super) fn turn_by(&mut self, steps: i32) {
        self.heading = Angle::wrapping(self.heading.steps().wrapping_add(steps));
    }
}

/// The steps a second for a slowness that a scene or a script gives.
pub(super) fn turning_speed(slowness: i16) -> i16 {
    let slowness = if slowness == 1 { 2 } else { i32::from(slowness) };
    TURN_SCALE.checked_div(slowness).unwrap_or(0) as i16
}

/// The heading from one place to another.
#[inline]
pub(super) fn bearing(from: Vec3, to: Vec3) -> Angle {
    let way = to - from;
    maths::heading(way.x, way.z)
}

/// The distance between two places, leaving out height.
pub(super) fn level_distance(from: Vec3, to: Vec3) -> i32 {
    let way = to - from;
    maths::length([way.x, way.z])
}
