//! The rules that apply to an extra.

bitflags::bitflags! {
    /// The bits are the engine's, as traces and saved games have them.
    #[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
    pub(crate) struct Flags: u32 {
        /// It ends when its lifetime is over.
        const EXPIRES = 1 << 0;
        const FLIES = 1 << 1;
        const ENDS_ON_ACTOR = 1 << 2;
        const ENDS_ON_SCENERY = 1 << 3;
        const RESTS_ON_SCENERY = 1 << 4;
        const COLLECTABLE = 1 << 5;
        /// It blinks for the last seconds of its lifetime.
        const FADES = 1 << 6;
        const HOMES = 1 << 7;
        /// It leaves a spark on the scenery, or else its impact.
        const SPARKS = 1 << 8;
        const FETCHES_KEY = 1 << 9;
        /// A bonus that has been found and has yet to jump out.
        const HIDDEN = 1 << 10;
        const PROTECTION = 1 << 11;
        const BLINKS = 1 << 12;
        /// It passes through the scenery until it has been in the open.
        const EMERGING = 1 << 13;
        const BONUS = 1 << 14;
        const BALL = 1 << 15;
        const DART = 1 << 16;
        /// A heart on its way into the conch.
        const CONCH = 1 << 17;
        /// It appears once the clock has passed its start.
        const DELAYED = 1 << 18;
        const TRAIL = 1 << 19;
        const HAS_IMPACT = 1 << 20;
        const ANIMATED = 1 << 21;
        const DEFLECTABLE = 1 << 22;
        const TRANSPARENT = 1 << 23;
        const HITS_OWNER = 1 << 24;
        /// It passes through its owner until it has been clear of them.
        const LEAVING_OWNER = 1 << 25;
        /// A bonus that has met a wall.
        const DROPPING = 1 << 26;
        const LIGHTNING_RISES = 1 << 27;
        const LIGHTNING_GATHERS = 1 << 28;
        const LIGHTNING_LEAPS = 1 << 29;
        const NO_SHADOW = 1 << 31;
    }
}

impl Flags {
    /// What stops a missile.
    pub(super) const MISSILE: Self =
        Self::ENDS_ON_ACTOR.union(Self::ENDS_ON_SCENERY).union(Self::SPARKS);
    pub(crate) const LIGHTNING: Self =
        Self::LIGHTNING_RISES.union(Self::LIGHTNING_GATHERS).union(Self::LIGHTNING_LEAPS);
}
