//! The pieces of railway, which the engine knows by their block numbers.

use lba2_formats::vocabulary::EngineVariable;
use lba2_formats::{Angle, Vec3};

use self::Compass::{East, North, South, West};
use self::Rail::{Curve, Points, Slope, Straight};
use crate::world::World;
use crate::world::room::CELL;

/// In the order of their headings. East is +x and south is +z.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Compass {
    South,
    East,
    North,
    West,
}

/// A quarter of a circle, by the headings at its two ends.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Bend(pub(super) Compass, pub(super) Compass);

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Rail {
    /// Along this way and its opposite.
    Straight(Compass),
    /// Rising this way.
    Slope(Compass),
    /// A wagon with one of these headings takes the bend, and any other takes it backwards.
    Curve(Bend, &'static [Compass]),
    /// A straight, and a bend that branches off it.
    Points(Bend),
}

/// Each rail with its block, and the block that also stands for it on Zeelich.
const RAILS: [(u8, u8, Rail); 18] = [
    (50, 20, Curve(Bend(South, East), &[South, East])),
    (51, 19, Curve(Bend(East, South), &[South, East])),
    (52, 17, Curve(Bend(North, East), &[South, East, North])),
    (53, 18, Curve(Bend(East, North), &[East, North])),
    (54, 16, Straight(East)),
    (55, 15, Straight(South)),
    (56, 68, Points(Bend(North, West))),
    (57, 67, Points(Bend(North, East))),
    (58, 51, Points(Bend(South, East))),
    (59, 61, Points(Bend(South, West))),
    (60, 22, Points(Bend(West, South))),
    (61, 21, Points(Bend(West, North))),
    (62, 63, Points(Bend(East, South))),
    (63, 65, Points(Bend(East, North))),
    (64, 59, Slope(North)),
    (65, 58, Slope(West)),
    (66, 60, Slope(South)),
    (67, 53, Slope(East)),
];

impl Rail {
    pub(super) fn at(world: &World, point: Vec3) -> Option<Self> {
        let block = world.land.cell(point).block;
        let on_zeelich = world.progress.get(EngineVariable::OnZeelich) != 0;
        let renumbered = RAILS.iter().find(|row| on_zeelich && row.1 == block);
        renumbered
            .or_else(|| RAILS.get(usize::from(block.checked_sub(RAILS[0].0)?)))
            .map(|row| row.2)
    }
}

impl Compass {
    const ALL: [Self; 4] = [South, East, North, West];
    pub(super) const QUARTER: i16 = 1024;

    pub(super) fn heading(self) -> Angle {
        Angle(self as i16 * Self::QUARTER)
    }

    /// The last one at or before `heading`.
    pub(super) fn before(heading: Angle) -> Self {
        Self::ALL[(heading.steps() / i32::from(Self::QUARTER)) as usize]
    }

    fn turned(self, quarters: usize) -> Self {
        Self::ALL[(self as usize + quarters) % 4]
    }

    pub(super) fn opposite(self) -> Self {
        self.turned(2)
    }

    pub(super) fn is_along_x(self) -> bool {
        matches!(self, East | West)
    }

    pub(super) fn is_positive(self) -> bool {
        matches!(self, South | East)
    }
}

impl Bend {
    pub(super) fn backwards(self) -> Self {
        Self(self.1.opposite(), self.0.opposite())
    }

    /// 1 if it makes a heading grow, and otherwise -1.
    pub(super) fn sense(self) -> i32 {
        if self.0.turned(1) == self.1 { 1 } else { -1 }
    }

    /// The x and z of its centre, from the low corner of the cell where it starts: on the edge
    /// that a wagon comes in by, and a cell and a half to the side of the rail.
    pub(super) fn centre(self) -> [i32; 2] {
        let along = if self.0.is_positive() { 1 } else { CELL.x - 1 };
        let across = if self.1.is_positive() { 2 * CELL.x } else { -CELL.x - 1 };
        if self.0.is_along_x() { [along, across] } else { [across, along] }
    }
}
