//! Rectangles of the screen.

use lba2_sim::Pixel;

/// A rectangle, with both corners included. It is empty if they are the wrong way round.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Area {
    pub(crate) least: Pixel,
    pub(crate) most: Pixel,
}

impl Area {
    pub(crate) const EMPTY: Self = Self {
        least: Pixel { x: i32::MAX, y: i32::MAX },
        most: Pixel { x: i32::MIN, y: i32::MIN },
    };

    pub(crate) fn sized(least: Pixel, width: i32, height: i32) -> Self {
        Self { least, most: Pixel { x: least.x + width - 1, y: least.y + height - 1 } }
    }

    pub(crate) fn is_empty(self) -> bool {
        self.least.x > self.most.x || self.least.y > self.most.y
    }

    /// What it has in common with `other`.
    pub(crate) fn within(self, other: Self) -> Self {
        Self {
            least: each(self.least, other.least, i32::max),
            most: each(self.most, other.most, i32::min),
        }
    }

    /// The rectangle around it and `other`.
    pub(crate) fn with(self, other: Self) -> Self {
        Self {
            least: each(self.least, other.least, i32::min),
            most: each(self.most, other.most, i32::max),
        }
    }
}

impl From<[Pixel; 2]> for Area {
    fn from([least, most]: [Pixel; 2]) -> Self {
        Self { least, most }
    }
}

impl From<Area> for [Pixel; 2] {
    fn from(area: Area) -> Self {
        [area.least, area.most]
    }
}

fn each(a: Pixel, b: Pixel, pick: fn(i32, i32) -> i32) -> Pixel {
    Pixel { x: pick(a.x, b.x), y: pick(a.y, b.y) }
}
