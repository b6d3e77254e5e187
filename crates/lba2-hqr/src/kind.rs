/// Which of the game's archives a file is, as far as that changes how it must be written.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Kind {
    /// `anim.hqr`.
    Animations,
    /// `lba_bkg.hqr`.
    Backgrounds,
    /// `body.hqr`.
    Bodies,
    /// `objfix.hqr`.
    FixedBodies,
    /// `holomap.hqr`.
    Holomap,
    /// Any `.ile` file.
    Island,
    /// `spriraw.hqr`.
    RawSprites,
    /// `ress.hqr`.
    Resources,
    /// `samples.hqr`.
    Samples,
    /// `scene.hqr`.
    Scenes,
    /// `screen.hqr`.
    Screens,
    /// `anim3ds.hqr`.
    SpriteAnimations,
    /// `sprites.hqr`.
    Sprites,
    /// `text.hqr`.
    Texts,
    /// Any `.vox` file.
    Voices,
    /// A file with no rules of its own.
    Other,
}

impl Kind {
    /// The kind of the file with this name, in any letter case. Folders before it are ignored.
    pub fn of(file_name: &str) -> Self {
        let name = file_name.rsplit(['/', '\\']).next().unwrap_or_default().to_ascii_lowercase();
        match name.rsplit_once('.').unwrap_or_default() {
            ("anim", "hqr") => Self::Animations,
            ("anim3ds", "hqr") => Self::SpriteAnimations,
            ("body", "hqr") => Self::Bodies,
            ("holomap", "hqr") => Self::Holomap,
            ("lba_bkg", "hqr") => Self::Backgrounds,
            ("objfix", "hqr") => Self::FixedBodies,
            ("ress", "hqr") => Self::Resources,
            ("samples", "hqr") => Self::Samples,
            ("scene", "hqr") => Self::Scenes,
            ("screen", "hqr") => Self::Screens,
            ("spriraw", "hqr") => Self::RawSprites,
            ("sprites", "hqr") => Self::Sprites,
            ("text", "hqr") => Self::Texts,
            (_, "ile") => Self::Island,
            (_, "vox") => Self::Voices,
            _ => Self::Other,
        }
    }

    /// The least and the most bytes that the engine's cache has, if entries load through one.
    pub(crate) const fn cache(self) -> Option<(usize, usize)> {
        match self {
            Self::Sprites => Some((30_000, 200_000)),
            Self::RawSprites => Some((50_000, 50_000)),
            Self::SpriteAnimations => Some((100_000, 300_000)),
            Self::Samples => Some((150_000, 600_000)),
            Self::Animations => Some((40_000, 400_000)),
            Self::Bodies => Some((110_000, 300_000)),
            Self::FixedBodies => Some((50_000, 300_000)),
            _ => None,
        }
    }
}
