//! What a cell does to whoever touches it.

macro_rules! named_numbers {
    ($(#[$doc:meta])* $type:ident { $($number:literal $constant:ident $name:literal $what:literal;)* }) => {
        $(#[$doc])*
        #[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub struct $type(pub u8);

        impl $type {
            $(#[doc = $what] pub const $constant: Self = Self($number);)*

            /// The numbers that the engine knows, with their names in sources.
            pub const NAMES: &[(u8, &str)] = &[$(($number, $name)),*];

            /// Its name, if the engine knows it.
            pub fn name(self) -> Option<&'static str> {
                Self::NAMES.iter().find(|named| named.0 == self.0).map(|named| named.1)
            }
        }
    };
}

named_numbers! {
    /// The shape that a cell has for actors. Slopes are named after the way up.
    Collision {
        0 FREE "free" "No obstacle.";
        1 SOLID "solid" "The whole cell.";
        2 SLOPE_PLUS_X "slope+x" "Rises towards +x.";
        3 SLOPE_PLUS_Z "slope+z" "Rises towards +z.";
        4 SLOPE_MINUS_Z "slope-z" "Rises towards −z.";
        5 SLOPE_MINUS_X "slope-x" "Rises towards −x.";
        6 INNER_PLUS_X_PLUS_Z "inner+x+z" "The higher of the slopes towards +x and +z.";
        7 INNER_MINUS_X_MINUS_Z "inner-x-z" "The higher of the slopes towards −x and −z.";
        8 INNER_PLUS_X_MINUS_Z "inner+x-z" "The higher of the slopes towards +x and −z.";
        9 INNER_MINUS_X_PLUS_Z "inner-x+z" "The higher of the slopes towards −x and +z.";
        10 OUTER_PLUS_X_PLUS_Z "outer+x+z" "The lower of the slopes towards +x and +z.";
        11 OUTER_MINUS_X_MINUS_Z "outer-x-z" "The lower of the slopes towards −x and −z.";
        12 OUTER_PLUS_X_MINUS_Z "outer+x-z" "The lower of the slopes towards +x and −z.";
        13 OUTER_MINUS_X_PLUS_Z "outer-x+z" "The lower of the slopes towards −x and +z.";
    }
}

impl Collision {
    /// How high a slope's floor is at `x`, `z` within its cell. All three run from 0 to `full`.
    pub fn slope_height(self, x: i32, z: i32, full: i32) -> Option<i32> {
        let (back_x, back_z) = (full - x, full - z);
        Some(match self {
            Self::SLOPE_PLUS_X => x,
            Self::SLOPE_PLUS_Z => z,
            Self::SLOPE_MINUS_Z => back_z,
            Self::SLOPE_MINUS_X => back_x,
            Self::INNER_PLUS_X_PLUS_Z => x.max(z),
            Self::INNER_MINUS_X_MINUS_Z => back_x.max(back_z),
            Self::INNER_PLUS_X_MINUS_Z => x.max(back_z),
            Self::INNER_MINUS_X_PLUS_Z => back_x.max(z),
            Self::OUTER_PLUS_X_PLUS_Z => x.min(z),
            Self::OUTER_MINUS_X_MINUS_Z => back_x.min(back_z),
            Self::OUTER_PLUS_X_MINUS_Z => x.min(back_z),
            Self::OUTER_MINUS_X_PLUS_Z => back_x.min(z),
            _ => return None,
        })
    }
}

named_numbers! {
    /// What standing on a block, or on an island's ground or decor, does: 0 to 15.
    Ground {
        0 PLAIN "plain" "Nothing.";
        1 WATER "water" "Deep water.";
        2 SHOCK "shock" "An electric floor.";
        3 BELT_MINUS_X "belt-x" "Carries towards −x.";
        4 BELT_PLUS_X "belt+x" "Carries towards +x.";
        5 BELT_MINUS_Z "belt-z" "Carries towards −z.";
        6 BELT_PLUS_Z "belt+z" "Carries towards +z.";
        7 LABYRINTH "labyrinth" "The floor of a labyrinth.";
        8 NO_CHECKPOINT "no_checkpoint" "The hero is never put back here.";
        9 LAVA "lava" "Lava.";
        11 GAS "gas" "Gas.";
        12 SHALLOW_WATER "shallow_water" "Water that can be waded.";
        13 ANIMATED_LAVA "animated_lava" "Lava that moves.";
        14 ANIMATED_GAS "animated_gas" "Gas that moves.";
        15 ANIMATED_WATER "animated_water" "Deep water that moves.";
    }
}

impl Ground {
    /// Whether it lowers an island's ground by the vertices' water depth.
    pub const fn sinks(self) -> bool {
        matches!(self, Self::WATER | Self::SHALLOW_WATER)
    }

    /// Whether an island's textured triangles of it are redrawn as the animated tiles change.
    pub const fn is_animated(self) -> bool {
        self.0 >= Self::SHALLOW_WATER.0
    }
}

/// A footstep sound and a ground, four bits each.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Code(pub u8);

impl Code {
    /// The code, unless one of the two is past 15.
    pub fn new(footstep: u8, ground: Ground) -> Option<Self> {
        (footstep < 16 && ground.0 < 16).then_some(Self(ground.0 << 4 | footstep))
    }

    /// Which sound steps make.
    pub fn footstep(self) -> u8 {
        self.0 & 15
    }

    /// What standing here does.
    pub fn ground(self) -> Ground {
        Ground(self.0 >> 4)
    }
}
