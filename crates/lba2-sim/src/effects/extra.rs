//! Extras: what each kind is made of.

use lba2_formats::{Angle, Bounds, FixedBodyId, ImpactId, Millis, ShapeId, SpriteId, Vec3};

use super::Flags;
use crate::flight::STEP;
use crate::maths::velocity;
use crate::rate::Rate;
use crate::time::Time;
use crate::{ActorId, Assets, Error, Rounding};

const SPARK: ShapeId = ShapeId(1);
const SPARK_LIFE: i32 = 100;

/// One short-lived object.
#[derive(Debug, Clone)]
pub struct Extra {
    /// The impact that made it, to which its errors are put down.
    pub(crate) source: Option<ImpactId>,
    pub(crate) position: Vec3,
    pub(crate) kind: Kind,
    pub(crate) flags: Flags,
    /// When its flight, its animation and its lifetime began.
    pub(crate) start: Time,
    pub(crate) lifetime: i32,
    pub(crate) flight: Flight,
    /// With no owner it ends on an actor without hitting it.
    pub(crate) owner: Option<ActorId>,
    pub(crate) force: u8,
    pub(crate) deflected_force: u8,
    /// What it fires where it ends.
    pub(crate) impact: ImpactId,
    /// What a bonus is worth, or a piece's place in a trail or a spell.
    pub(crate) amount: i16,
    /// The actor that it homes in on, or the slot of the key that it fetches.
    pub(crate) target: u8,
    /// How fast it does so.
    pub(crate) rate: Rate,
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
    /// A run of pictures, or one that blends.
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
    /// The floor of a labyrinth around it, which is otherwise unseen.
    Floor,
}

#[derive(Debug, Clone, Copy)]
pub(crate) enum Kind {
    Sprite { sprite: SpriteId, scale: i32 },
    Animation(Animation),
    Shape(Outline),
    Body(Debris),
    Floor,
}

#[derive(Debug, Clone, Copy)]
pub(crate) struct Animation {
    pub(crate) current: SpriteId,
    pub(crate) first: SpriteId,
    /// One past the last picture.
    pub(crate) end: SpriteId,
    pub(crate) tempo: i16,
    pub(crate) scale: i32,
}

#[derive(Debug, Clone, Copy)]
pub(crate) struct Outline {
    pub(crate) shape: ShapeId,
    pub(crate) scale: i32,
    pub(crate) angle: Angle,
    pub(crate) start_scale: i32,
    pub(crate) end_scale: i16,
    pub(crate) duration: i32,
    pub(crate) period: i16,
}

#[derive(Debug, Clone, Copy)]
pub(crate) struct Debris {
    pub(crate) body: FixedBodyId,
    pub(crate) pitch: Angle,
    pub(crate) yaw: Angle,
    /// The steps of one tumble. Below 0, it points along its path.
    pub(crate) turn: i32,
}

#[derive(Debug, Clone, Copy)]
pub(crate) struct Flight {
    pub(crate) origin: Vec3,
    pub(crate) velocity: Vec3,
    pub(crate) weight: u8,
}

/// How something is thrown.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Launch {
    /// The elevation.
    pub(crate) alpha: Angle,
    /// The heading.
    pub(crate) beta: Angle,
    pub(crate) speed: i32,
    pub(crate) weight: i32,
}

impl Kind {
    pub(crate) fn sprite(sprite: SpriteId) -> Self {
        Self::Sprite { sprite, scale: -1 }
    }

    pub(crate) fn animation([first, last]: [SpriteId; 2], tempo: Millis, scale: i32) -> Self {
        let (end, tempo) = (SpriteId(last.0.wrapping_add(1)), tempo.0 as i16);
        Self::Animation(Animation { current: first, first, end, tempo, scale })
    }

    pub(crate) fn shape(
        shape: ShapeId,
        [scale, end]: [i32; 2],
        duration: i32,
        period: i16,
    ) -> Self {
        let (start_scale, end_scale, angle) = (scale, end as i16, Angle(0));
        Self::Shape(Outline { shape, scale, angle, start_scale, end_scale, duration, period })
    }

    pub(crate) fn body(body: FixedBodyId, yaw: Angle, spin: i16) -> Self {
        let turn = if spin > 0 { i32::from(spin) / STEP } else { spin.into() };
        Self::Body(Debris { body, pitch: Angle(0), yaw, turn })
    }
}

impl Extra {
    /// An extra that stays where it is and that nothing stops.
    pub(crate) fn new(kind: Kind, position: Vec3, now: Time) -> Self {
        Self {
            source: None,
            position,
            kind,
            flags: Flags::empty(),
            start: now,
            lifetime: 0,
            flight: Flight { origin: position, velocity: Vec3::ZERO, weight: 0 },
            owner: None,
            force: 0,
            deflected_force: 0,
            impact: ImpactId(0),
            amount: 0,
            target: 0,
            rate: Rate::default(),
            visible: false,
        }
    }

    /// An extra that is stopped by whatever stops its kind.
    pub(crate) fn missile(
        kind: Kind,
        position: Vec3,
        now: Time,
        owner: Option<ActorId>,
        force: u8,
    ) -> Self {
        let flags = match kind {
            Kind::Sprite { .. } | Kind::Body(_) => Flags::MISSILE,
            Kind::Animation(_) if force > 0 => Flags::ANIMATED | Flags::MISSILE | Flags::EMERGING,
            Kind::Animation(_) => Flags::ANIMATED,
            Kind::Shape(_) => Flags::ENDS_ON_SCENERY | Flags::NO_SHADOW,
            Kind::Floor => Flags::empty(),
        };
        Self { flags, owner, force, ..Self::new(kind, position, now) }
    }

    /// The flash that a sprite or a body leaves where it lands.
    pub(crate) fn spark(position: Vec3, now: Time) -> Self {
        let kind = Kind::shape(SPARK, [1000, 4000], SPARK_LIFE, 0);
        let spark = Self::missile(kind, position, now, None, 0).lasting(SPARK_LIFE);
        Self { flags: spark.flags | Flags::FLIES, ..spark }
    }

    pub(crate) fn lasting(self, lifetime: i32) -> Self {
        Self { lifetime, flags: self.flags | Flags::EXPIRES, ..self }
    }

    pub(crate) fn launched(mut self, launch: Launch, rounding: Rounding) -> Self {
        self.launch(launch, rounding);
        self
    }

    /// An extra keeps 16 bits of each velocity and 8 of its weight.
    pub(crate) fn launch(&mut self, launch: Launch, rounding: Rounding) {
        let Launch { alpha, beta, speed, weight } = launch;
        let velocity = velocity(speed, alpha, beta, rounding).map(|speed| (speed as i16).into());
        self.flight = Flight { origin: self.position, velocity, weight: weight as u8 };
        self.flags |= Flags::FLIES;
    }

    /// Starts its flight again, with the velocity that it was launched at.
    pub(crate) fn restart(&mut self, origin: Vec3, now: Time) {
        (self.flight.origin, self.start) = (origin, now);
    }

    /// Starts its flight again, straight up or down and twice as heavy.
    pub(crate) fn plummet(&mut self, origin: Vec3, now: Time) {
        self.flight.velocity = Vec3::new(0, self.flight.velocity.y, 0);
        self.flight.weight <<= 1;
        self.restart(origin, now);
    }

    /// Whether it has any of these.
    pub(crate) fn has(&self, flags: Flags) -> bool {
        self.flags.intersects(flags)
    }

    /// Whether the scenery stops it, given whether it is in something solid.
    pub(crate) fn is_stopped(&mut self, in_solid: bool) -> bool {
        if !in_solid {
            self.flags -= Flags::EMERGING;
        }
        in_solid && !self.has(Flags::EMERGING)
    }

    /// Whether it hits an actor, given whether it touches them.
    pub(crate) fn can_hit(&mut self, actor: ActorId, touches: bool) -> bool {
        if self.owner != Some(actor) {
            return touches;
        }
        if !touches {
            self.flags -= Flags::LEAVING_OWNER;
        }
        touches && self.has(Flags::HITS_OWNER) && !self.has(Flags::LEAVING_OWNER)
    }

    /// Whether it is a bonus that has been in hiding for long enough.
    pub(crate) fn is_found(&self, now: Time, hidden_for: i32) -> bool {
        self.has(Flags::HIDDEN) && now - self.start > hidden_for
    }

    pub(crate) fn blame(&self, error: Error) -> Error {
        match self.source {
            Some(impact) => error.in_impact(impact),
            None => error,
        }
    }

    /// The picture that it shows, if it is a sprite or an animation.
    pub(crate) fn sprite(&self) -> Option<SpriteId> {
        match self.kind {
            Kind::Sprite { sprite, .. } | Kind::Animation(Animation { current: sprite, .. }) => {
                Some(sprite)
            }
            _ => None,
        }
    }

    /// Its box in world space.
    #[inline(always)]
    pub(crate) fn bounds(&self, assets: &Assets<'_>) -> Result<Bounds, Error> {
        let around = match self.kind {
            Kind::Sprite { sprite, .. } | Kind::Animation(Animation { current: sprite, .. }) => {
                assets.sprite_box(sprite)?.bounds()
            }
            Kind::Shape(_) | Kind::Floor => Bounds::default(),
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
        self.has(Flags::DELAYED | Flags::HIDDEN)
    }

    /// What it looks like.
    pub fn look(&self) -> Look {
        let transparent = self.has(Flags::TRANSPARENT);
        match self.kind {
            Kind::Sprite { sprite, scale } if !transparent => Look::Sprite { sprite, scale },
            Kind::Sprite { sprite, scale }
            | Kind::Animation(Animation { current: sprite, scale, .. }) => {
                Look::Animation { sprite, scale, transparent }
            }
            Kind::Shape(Outline { shape, scale, angle, .. }) => Look::Shape { shape, scale, angle },
            Kind::Body(Debris { body, pitch, yaw, .. }) => Look::Body { body, pitch, yaw },
            Kind::Floor => Look::Floor,
        }
    }
}
