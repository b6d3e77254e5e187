//! Where things are in a game: archives, their entries, and a way to read them.

use std::borrow::Cow;
use std::fmt;

use bytes::Bytes;

/// An archive's path within a game, in lower case and with `/`, whatever its name on disk.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ArchiveName(Cow<'static, str>);

impl ArchiveName {
    /// Palettes, tables and the effects.
    pub const RESS: Self = Self(Cow::Borrowed("ress.hqr"));
    /// The sprites that effects use.
    pub const SPRIRAW: Self = Self(Cow::Borrowed("spriraw.hqr"));
    /// Models with no skeleton.
    pub const OBJFIX: Self = Self(Cow::Borrowed("objfix.hqr"));
    /// Sounds.
    pub const SAMPLES: Self = Self(Cow::Borrowed("samples.hqr"));
    /// Interiors: grids, blocks and bricks.
    pub const BACKGROUNDS: Self = Self(Cow::Borrowed("lba_bkg.hqr"));
    /// Scenes and their scripts.
    pub const SCENE: Self = Self(Cow::Borrowed("scene.hqr"));
    /// Dialogue and menus.
    pub const TEXT: Self = Self(Cow::Borrowed("text.hqr"));
    /// Models with a skeleton.
    pub const BODY: Self = Self(Cow::Borrowed("body.hqr"));
    /// Their animations.
    pub const ANIM: Self = Self(Cow::Borrowed("anim.hqr"));
    /// The sprites of doors, props and the interface.
    pub const SPRITES: Self = Self(Cow::Borrowed("sprites.hqr"));
    /// The frames of animated sprites.
    pub const ANIM3DS: Self = Self(Cow::Borrowed("anim3ds.hqr"));
    /// Full screens and their palettes.
    pub const SCREEN: Self = Self(Cow::Borrowed("screen.hqr"));
    /// The demo's slide show.
    pub const SLIDES: Self = Self(Cow::Borrowed("scrshot.hqr"));
    /// The map of the planets.
    pub const HOLOMAP: Self = Self(Cow::Borrowed("holomap.hqr"));
    /// The end credits.
    pub const CREDITS: Self = Self(Cow::Borrowed("lba2.hqr"));
    /// The videos.
    pub const VIDEO: Self = Self(Cow::Borrowed("video/video.hqr"));

    /// What every full release has, apart from islands and voices.
    pub const STANDARD: &[Self] = &[
        Self::ANIM,
        Self::ANIM3DS,
        Self::BODY,
        Self::HOLOMAP,
        Self::CREDITS,
        Self::BACKGROUNDS,
        Self::OBJFIX,
        Self::RESS,
        Self::SAMPLES,
        Self::SCENE,
        Self::SCREEN,
        Self::SPRIRAW,
        Self::SPRITES,
        Self::TEXT,
        Self::VIDEO,
    ];

    /// The name of the archive at `path`, which is relative to the game's data folder.
    pub fn new(path: &str) -> Self {
        // These are cloned without allocating, and every record's name holds one.
        let standard = Self::STANDARD.iter().find(|name| name.0.eq_ignore_ascii_case(path));
        standard.cloned().unwrap_or_else(|| Self(path.to_ascii_lowercase().into()))
    }

    /// As [`Self::new`], but only if a game can have an archive at `path`. The name is then safe
    /// to join to a folder: it cannot lead out of it.
    pub fn parse(path: &str) -> Option<Self> {
        let name = Self::new(path);
        let (folder, file) =
            name.0.rsplit_once('/').map_or((None, &*name.0), |(a, b)| (Some(a), b));
        let (stem, extension) = file.split_once('.')?;
        let plain = |c: char| c.is_ascii_alphanumeric() || c == '_' || c == '-';
        let placed = matches!(
            (folder, extension),
            (None, "hqr" | "ile" | "obl" | "vox") | (Some("video"), "hqr") | (Some("vox"), "vox")
        );
        (placed && !stem.is_empty() && stem.chars().all(plain)).then_some(name)
    }

    /// The name as text, such as `vox/en_000.vox`.
    pub fn as_str(&self) -> &str {
        &self.0
    }

    /// The entry in `slot` of this archive.
    pub const fn entry(self, slot: usize) -> EntryId {
        EntryId { archive: self, slot }
    }
}

impl fmt::Display for ArchiveName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

/// A slot of an archive.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct EntryId {
    /// The archive.
    pub archive: ArchiveName,
    /// The slot, from 0.
    pub slot: usize,
}

impl EntryId {
    /// The default palette.
    pub const PALETTE: Self = ArchiveName::RESS.entry(0);
    /// The boxes of the sprites in [`ArchiveName::SPRIRAW`].
    pub const RAW_SPRITE_BOXES: Self = ArchiveName::RESS.entry(8);
    /// The boxes of the sprites in [`ArchiveName::SPRITES`].
    pub const ACTOR_SPRITE_BOXES: Self = ArchiveName::RESS.entry(5);
    /// The boxes of the frames in [`ArchiveName::ANIM3DS`].
    pub const FRAME_BOXES: Self = ArchiveName::RESS.entry(43);
    /// The font.
    pub const FONT: Self = ArchiveName::RESS.entry(1);
    /// The texture page of every character and fixed body.
    pub const BODY_TEXTURES: Self = ArchiveName::RESS.entry(6);
    /// The names of the videos.
    pub const VIDEO_NAMES: Self = ArchiveName::RESS.entry(48);
    /// The holomap's record of each island and scene.
    pub const PLACES: Self = ArchiveName::HOLOMAP.entry(12);
    /// The colour tables of island 0. Those of the other islands follow it.
    pub const FIRST_ISLAND_COLOURS: Self = ArchiveName::RESS.entry(27);
    /// The colour tables of every interior.
    pub const INTERIOR_COLOURS: Self = ArchiveName::RESS.entry(42);
    /// The entities.
    pub const ENTITIES: Self = ArchiveName::RESS.entry(44);
    /// The emitters.
    pub const FLOWS: Self = ArchiveName::RESS.entry(45);
    /// The line drawings.
    pub const SHAPES: Self = ArchiveName::RESS.entry(46);
    /// The palette of a flash of lightning.
    pub const LIGHTNING_PALETTE: Self = ArchiveName::RESS.entry(10);
    /// The effect scripts.
    pub const IMPACTS: Self = ArchiveName::RESS.entry(47);
}

impl fmt::Display for EntryId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} entry {}", self.archive, self.slot)
    }
}

/// An entry that is needed and is missing, cannot be unpacked or does not hold its format.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{entry}: {cause}")]
#[non_exhaustive]
pub struct EntryError {
    /// The entry.
    pub entry: EntryId,
    /// What is wrong with it.
    pub cause: String,
}

impl EntryError {
    /// The error that `entry` has for `cause`.
    pub fn new(entry: &EntryId, cause: impl fmt::Display) -> Self {
        Self { entry: entry.clone(), cause: cause.to_string() }
    }
}

/// The content of a game's archives, as the engine sees it.
pub trait Entries {
    /// How many slots `archive` has, or 0 if the game lacks it.
    fn slot_count(&self, archive: &ArchiveName) -> usize;

    /// The unpacked content of `entry`, or `None` if it is missing, blank or empty.
    fn read(&self, entry: &EntryId) -> Result<Option<Bytes>, EntryError>;
}
