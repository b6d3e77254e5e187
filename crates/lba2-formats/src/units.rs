//! The engine's units.

use std::ops::{Add, Sub};

/// An angle of 4096 steps to the turn. Heading 0 is +z and 1024 is +x; elevation 1024 is up.
///
/// Files may hold any value, so it is kept as written and reduced on use.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Angle(pub i16);

impl Angle {
    /// Steps in a full turn.
    pub const TURN: i32 = 4096;

    /// The same direction as `steps`, from 0 to 4095.
    pub const fn wrapping(steps: i32) -> Self {
        Self((steps & (Self::TURN - 1)) as i16)
    }

    /// This direction in steps, from 0 to 4095.
    pub const fn steps(self) -> i32 {
        self.0 as i32 & (Self::TURN - 1)
    }
}

impl Add for Angle {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self::wrapping(self.steps() + other.steps())
    }
}

/// A time or a duration in milliseconds, of the width that its file gives it.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Millis<T = i32>(pub T);

/// An index into a palette.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Colour(pub u8);

/// A point or an offset in world units, with y up. Its arithmetic wraps, as the engine's does.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Vec3 {
    /// Towards heading 1024.
    pub x: i32,
    /// Up.
    pub y: i32,
    /// Towards heading 0.
    pub z: i32,
}

impl Vec3 {
    /// The origin.
    pub const ZERO: Self = Self::new(0, 0, 0);

    /// The vector with these components.
    pub const fn new(x: i32, y: i32, z: i32) -> Self {
        Self { x, y, z }
    }

    /// Applies `f` to each component.
    #[inline]
    pub fn map(self, f: impl Fn(i32) -> i32) -> Self {
        Self::new(f(self.x), f(self.y), f(self.z))
    }

    /// Combines two vectors axis by axis.
    #[inline]
    pub fn zip(self, other: Self, f: impl Fn(i32, i32) -> i32) -> Self {
        Self::new(f(self.x, other.x), f(self.y, other.y), f(self.z, other.z))
    }

    /// The components as `[x, y, z]`.
    pub const fn to_array(self) -> [i32; 3] {
        [self.x, self.y, self.z]
    }
}

impl<T: Into<i32>> From<[T; 3]> for Vec3 {
    fn from([x, y, z]: [T; 3]) -> Self {
        Self::new(x.into(), y.into(), z.into())
    }
}

impl Add for Vec3 {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        self.zip(other, i32::wrapping_add)
    }
}

impl Sub for Vec3 {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        self.zip(other, i32::wrapping_sub)
    }
}

/// An axis-aligned box. Files may hold one whose `min` is above its `max`.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Bounds {
    /// The lowest corner.
    pub min: Vec3,
    /// The highest corner.
    pub max: Vec3,
}

impl Bounds {
    /// This box moved by `offset`.
    #[inline]
    pub fn moved(self, offset: Vec3) -> Self {
        Self { min: self.min + offset, max: self.max + offset }
    }

    /// Whether `point` is inside or on the surface.
    #[inline]
    pub fn contains(self, point: Vec3) -> bool {
        (self.min.x..=self.max.x).contains(&point.x)
            && (self.min.y..=self.max.y).contains(&point.y)
            && (self.min.z..=self.max.z).contains(&point.z)
    }
}
