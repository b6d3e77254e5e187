//! What each of the engine's loaders can take.

use crate::sizes::Backgrounds;
use crate::{Archive, Kind, Method};

/// The writer's rules for one slot. The default is that of an ordinary slot.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Rules {
    highest_method: Method,
    margin: Option<usize>,
    room: Option<usize>,
}

impl Default for Rules {
    fn default() -> Self {
        Self::ORDINARY
    }
}

impl Rules {
    const ORDINARY: Self = Self { highest_method: Method::Lzmit, margin: Some(512), room: None };
    /// Loading a stream writes 512 bytes past the content, which some destinations lack.
    const STORED: Self = Self { highest_method: Method::Stored, ..Self::ORDINARY };
    const BRICK: Self = Self { highest_method: Method::Lzss, margin: Some(500), room: None };
    const VOICE: Self = Self { highest_method: Method::Lzss, margin: None, room: Some(307_712) };
    const TEXTURE: Self = Self::ORDINARY.within(256 * 256);

    /// The rules for a slot of the archive with this file name, in any letter case.
    ///
    /// Those of `lba_bkg.hqr` depend on the header in its slot 0, so set that slot first.
    pub fn for_slot(file_name: &str, slot: usize, archive: &Archive) -> Self {
        let kind = Kind::of(file_name);
        Self::of(kind, slot, Backgrounds::of(kind, archive).as_ref())
    }

    pub(crate) fn of(kind: Kind, slot: usize, backgrounds: Option<&Backgrounds>) -> Self {
        let bricks = backgrounds.map(|header| &header.bricks);
        match (kind, slot) {
            (Kind::Voices, _) => Self::VOICE,
            (Kind::Scenes, 0) => Self::STORED.within(4),
            (Kind::Resources, 2) => Self::STORED.within(16),
            (Kind::Resources, 11..=22 | 26) => Self::TEXTURE,
            (Kind::Resources, 27..=38 | 42) => Self::ORDINARY.within(131_884),
            (Kind::Holomap, 12) => Self::STORED.within(9_760),
            (Kind::Island, 0) => Self::STORED.within(256),
            (Kind::Island, 1 | 2) => Self::TEXTURE,
            (Kind::Screens, _) if slot % 2 == 1 => Self::STORED.within(1_268),
            (Kind::Screens, _) => Self::ORDINARY.within(640 * 480),
            (Kind::Texts, _) if slot % 2 == 1 => Self::ORDINARY.within(40_000),
            (Kind::Texts, _) => Self::ORDINARY.within(1_024),
            (Kind::Backgrounds, 0) => Self::STORED.within(Backgrounds::SIZE),
            _ if bricks.is_some_and(|bricks| slot == bricks.end) => Self::STORED.within(512),
            _ if bricks.is_some_and(|bricks| bricks.contains(&slot)) => Self::BRICK,
            _ => Self { room: kind.cache().map(|(_, most)| most), ..Self::ORDINARY },
        }
    }

    const fn within(self, room: usize) -> Self {
        Self { room: Some(room), ..self }
    }

    /// Whether the engine can load an entry of this method from the slot.
    pub fn allows(self, method: Method) -> bool {
        method as u16 <= self.highest_method as u16
    }

    /// Whether the slot cannot take a compressed entry.
    pub fn must_be_stored(self) -> bool {
        !self.allows(Method::Lzss)
    }

    /// The greatest safe [`Entry::margin`](crate::Entry::margin), if streams are decoded in place.
    pub fn margin(self) -> Option<usize> {
        self.margin
    }

    /// The greatest size of content, if the engine fixes one. Limits that an archive declares
    /// for itself are left to [`Archive::raise_declared_sizes`].
    pub fn room(self) -> Option<usize> {
        self.room
    }

    pub(crate) fn nearest_allowed(self, method: Method) -> Method {
        if self.allows(method) { method } else { self.highest_method }
    }

    pub(crate) fn allows_margin(self, margin: usize) -> bool {
        self.margin.is_none_or(|most| margin <= most)
    }
}
