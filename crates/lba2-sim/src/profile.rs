//! Every choice in which builds of the engine differ.

use crate::Rounding;

/// The behaviour of one build of the engine.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct Profile {
    /// The floating-point rounding mode.
    pub rounding: Rounding,
    /// The order in which an emitter draws an extra's two angles.
    pub aim_order: AimOrder,
}

/// An order of two random draws that the engine's source leaves to its compiler.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum AimOrder {
    /// Beta, then alpha.
    HeadingFirst,
    /// Alpha, then beta.
    ElevationFirst,
}

impl Profile {
    /// The reference engine in a running game.
    pub const REFERENCE: Self =
        Self { rounding: Rounding::TowardZero, aim_order: AimOrder::HeadingFirst };
}

impl Default for Profile {
    fn default() -> Self {
        Self::REFERENCE
    }
}

impl AimOrder {
    /// An elevation and a heading, drawn from `source` in this order.
    pub(crate) fn draw<S, T>(
        self,
        source: &mut S,
        elevation: impl FnOnce(&mut S) -> T,
        heading: impl FnOnce(&mut S) -> T,
    ) -> (T, T) {
        match self {
            Self::ElevationFirst => (elevation(source), heading(source)),
            Self::HeadingFirst => {
                let heading = heading(source);
                (elevation(source), heading)
            }
        }
    }
}
