//! Extras: what each kind is made of.

use lba2_formats::{Angle, Bounds, FixedBodyId, ImpactId, Millis, ShapeId, SpriteId, Vec3};

use crate::effects::surroundings::ActorId;
use crate::flight::STEP;
use crate::{Assets, Error};

const SPARK: ShapeId = ShapeId(1);
const SPARK_LIFE: i32 = 100;

/// One short-lived object.
#[derive(Debug, Clone)]
pub struct Extra {
    pub(super) source: ImpactId,
    pub(super) position: Vec3,
    pub(super) kind: Kind,
    pub(super) start: Millis,
    /// How long after `start` it appears, if it has not yet.
    pub(super) delay: Option<i32>,
    pub(super) lifetime: Option<i32>,
    pub(super) flight: Option<Flight>,
    pub(super) on_actor: Option<Strike>,
    pub(super) on_floor: Landing,
    pub(crate) visible: bool,
}

/// What an extra looks like at the moment. A scale is a divisor: larger is smaller.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Look {
    /// A still picture.
    Sprite {
        /// The picture.
        sprite: SpriteId,
        /// Its scale; -1 is unscaled under the isometric camera.
        scale: i32,
    },
    /// A run of pictures.
    Animation {
        /// The current picture.
        sprite: SpriteId,
        /// Its scale; -1 is unscaled under the isometric camera.
        scale: i32,
        /// Whether it blends with what is behind it.
        transparent: bool,
    },
    /// A line drawing.
    Shape {
        /// The drawing.
        shape: ShapeId,
        /// Its scale when it was last on screen.
        scale: i32,
        /// Its turn when it was last on screen.
        angle: Angle,
    },
    /// A model.
    Body {
        /// The model.
        body: FixedBodyId,
        /// Its tilt, which can be negative.
        pitch: Angle,
        /// Its heading.
        yaw: Angle,
    },
}

#[derive(Debug, Clone, Copy)]
pub(super) enum Kind {
    Sprite { sprite: SpriteId, scale: i32 },
    Animation(Animation),
    Shape(Outline),
    Body(Debris),
}

#[derive(Debug, Clone, Copy)]
pub(super) struct Animation {
    pub(super) current: SpriteId,
    pub(super) first: SpriteId,
    /// One past the last picture.
    pub(super) end: SpriteId,
    pub(super) tempo: i16,
    pub(super) scale: i32,
    pub(super) transparent: bool,
}

#[derive(Debug, Clone, Copy)]
pub(super) struct Outline {
    pub(super) shape: ShapeId,
    pub(super) scale: i32,
    pub(super) angle: Angle,
    pub(super) start_scale: i32,
    pub(super) end_scale: i16,
    pub(super) duration: i32,
    pub(super) period: i16,
}

#[derive(Debug, Clone, Copy)]
pub(super) struct Debris {
    pub(super) body: FixedBodyId,
    pub(super) pitch: Angle,
    pub(super) yaw: Angle,
    /// The steps of one tumble. Below 0, it points along its path.
    pub(super) turn: i32,
}

#[derive(Debug, Clone, Copy)]
pub(super) struct Flight {
    pub(super) origin: Vec3,
    pub(super) velocity: Vec3,
    pub(super) weight: u8,
}

/// How an extra ends on an actor.
#[derive(Debug, Clone, Copy)]
pub(super) struct Strike {
    pub(super) force: u8,
    pub(super) owner: Option<ActorId>,
    pub(super) spares_owner: Sparing,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Sparing {
    Always,
    UntilClear,
    NoLonger,
}

/// What an extra does inside something solid.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Landing {
    Passes,
    Ends,
    Sparks,
    /// Passes until it has been found in the open, and sparks from then on.
    SparksOnceClear,
}

impl Kind {
    pub(super) fn animation(
        [first, last]: [SpriteId; 2],
        tempo: Millis,
        scale: i32,
        transparent: u8,
    ) -> Self {
        let (end, tempo) = (SpriteId(last.0.wrapping_add(1)), tempo.0 as i16);
        let transparent = transparent != 0;
        Self::Animation(Animation { current: first, first, end, tempo, scale, transparent })
    }

    pub(super) fn shape(
        shape: ShapeId,
        [scale, end]: [i32; 2],
        duration: i32,
        period: i16,
    ) -> Self {
        let (start_scale, end_scale, angle) = (scale, end as i16, Angle(0));
        Self::Shape(Outline { shape, scale, angle, start_scale, end_scale, duration, period })
    }

    pub(super) fn body(body: FixedBodyId, yaw: Angle, spin: i16) -> Self {
        let turn = if spin > 0 { i32::from(spin) / STEP } else { spin.into() };
        Self::Body(Debris { body, pitch: Angle(0), yaw, turn })
    }
}

impl Extra {
    /// An extra that stays where it is and that nothing stops.
    pub(super) fn new(source: ImpactId, kind: Kind, position: Vec3, now: Millis) -> Self {
        Self {
            source,
            position,
            kind,
            start: now,
            delay: None,
            lifetime: None,
            flight: None,
            on_actor: None,
            on_floor: Landing::Passes,
            visible: false,
        }
    }

    /// The flash that a sprite or a body leaves where it lands.
    pub(super) fn spark(source: ImpactId, position: Vec3, now: Millis) -> Self {
        Self {
            lifetime: Some(SPARK_LIFE),
            flight: Some(Flight { origin: position, velocity: Vec3::ZERO, weight: 0 }),
            on_floor: Landing::Ends,
            ..Self::new(source, Kind::shape(SPARK, [1000, 4000], SPARK_LIFE, 0), position, now)
        }
    }

    /// Its box in world space.
    pub(super) fn bounds(&self, assets: &Assets<'_>) -> Result<Bounds, Error> {
        let around = match self.kind {
            Kind::Sprite { sprite, .. } | Kind::Animation(Animation { current: sprite, .. }) => {
                assets.sprite_box(sprite)?.bounds()
            }
            Kind::Shape(_) => Bounds::default(),
            Kind::Body(Debris { body, .. }) => {
                let Bounds { min, max } = assets.body(body)?.bounds;
                let size = max - min;
                let half = size.x.wrapping_add(size.z) >> 2;
                Bounds { min: Vec3::new(-half, min.y, -half), max: Vec3::new(half, max.y, half) }
            }
        };
        Ok(around.moved(self.position))
    }

    /// Where it is.
    pub fn position(&self) -> Vec3 {
        self.position
    }

    /// Whether it has yet to appear.
    pub fn is_waiting(&self) -> bool {
        self.delay.is_some()
    }

    /// What it looks like.
    pub fn look(&self) -> Look {
        match self.kind {
            Kind::Sprite { sprite, scale } => Look::Sprite { sprite, scale },
            Kind::Animation(Animation { current, scale, transparent, .. }) => {
                Look::Animation { sprite: current, scale, transparent }
            }
            Kind::Shape(Outline { shape, scale, angle, .. }) => Look::Shape { shape, scale, angle },
            Kind::Body(Debris { body, pitch, yaw, .. }) => Look::Body { body, pitch, yaw },
        }
    }
}
