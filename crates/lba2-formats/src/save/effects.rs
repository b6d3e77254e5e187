//! Live projectiles, pickups and particles.

use super::layout::{Layout, layouts};
use crate::{Bounds, Millis, Vec3};

impl Extra {
    /// Whether its position follows from its origin, velocity, weight and timer alone.
    pub fn is_in_free_flight(&self) -> bool {
        const FLYING: u32 = 1 << 1;
        const HOMING_OR_HELD: u32 = 1 << 7 | 1 << 9 | 1 << 10 | 1 << 18 | 1 << 19;
        self.flags & (FLYING | HOMING_OR_HELD) == FLYING
    }
}

impl Dot {
    /// The [`mode`](Self::mode) of a dot that has left the origin.
    pub const FLYING: i32 = 1;
    /// The [`mode`](Self::mode) of a dot whose delay has not passed.
    pub const WAITING: i32 = 2;
}

layouts! {
    /// A projectile, a piece of debris or a pickup.
    Extra {
        /// Where it is.
        position: Vec3,
        /// Where it was launched. Homing and protection extras keep other state here.
        origin: Vec3,
        /// A value that depends on its kind.
        info: i32,
        /// A pointer to its shape.
        shape_pointer: u32,
        /// Its sprite. Bit 15 marks a special kind: `0x8000` a shape, `0x8003` a body.
        sprite: i16,
        /// Its launch velocity, in units per 20 ms.
        velocity: [i16; 3],
        /// Its flags.
        flags: u32,
        /// When it was launched.
        timer: Millis<u32>,
        /// Its body.
        body: i16,
        /// Its heading.
        beta: i16,
        /// How long it lasts.
        time_out: i16,
        /// How much a pickup gives.
        amount: i16,
        /// The pull of gravity on it.
        weight: u8,
        /// The damage that it does.
        hit_force: u8,
        /// The object that made it.
        owner: u8,
        /// The damage that it does on its way back.
        return_force: u8,
        /// The impact that it sets off.
        impact: i32,
        /// Its sprite's scale.
        scale: i32,
    }

    /// A cloud of dots.
    Flow {
        /// Its flags.
        flags: u32,
        /// The object that made it.
        owner: i32,
        /// The point of the owner from which dots start.
        attachment: i32,
        /// How many dots it had, dead ones included.
        dots_created: i32,
        /// Where its dots start.
        origin: Vec3,
        /// The box, relative to the origin, outside which a dot dies.
        bounds: Bounds,
        /// When it was made.
        start: Millis<u32>,
        /// A pointer to its dots.
        dots_pointer: u32,
        /// Its live dots.
        dots: Vec<Dot> = [u8; 100],
    }

    /// One particle of a flow.
    Dot {
        /// Where it is.
        position: Vec3,
        /// Its launch velocity, in units per 20 ms.
        velocity: Vec3,
        /// How long after the flow's start it leaves.
        delay: Millis,
        /// The pull of gravity on it.
        weight: i32,
        /// Its palette index.
        colour: i32,
        /// [`Self::FLYING`] or [`Self::WAITING`].
        mode: i32,
    }
}
