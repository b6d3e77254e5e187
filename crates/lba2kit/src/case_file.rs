//! A scene case, and the files that it names.

use std::path::{self, Path, PathBuf};

use anyhow::{Context, Result};
use lba2_content::{Content, Manifest, Playthrough};
use lba2_formats::save::Save;
use lba2_project::file;
use lba2_sim::SceneCase;

use crate::{game_argument, output};

pub(crate) struct CaseFile {
    pub(crate) path: PathBuf,
    pub(crate) case: SceneCase,
}

impl CaseFile {
    pub(crate) fn parse(path: &Path, text: &str) -> Result<Self> {
        let case = SceneCase::parse(text).with_context(|| path.display().to_string())?;
        Ok(Self { path: path.into(), case })
    }

    pub(crate) fn read(path: &Path) -> Result<Self> {
        let text = file::read_text(path)?;
        anyhow::ensure!(
            SceneCase::recognises(&text),
            "{}: this is an effect case; run it with `trace`",
            path.display()
        );
        Self::parse(path, &text)
    }

    /// Its `game`, or else the project that holds it, or else the environment's game.
    pub(crate) fn open_game(&self) -> Result<Content> {
        let name = self.path.display();
        let whole = path::absolute(&self.path)?;
        let project = || whole.ancestors().find(|it| it.join(Manifest::FILE).exists());
        let game = (self.case.game.as_ref().map(|game| self.path.with_file_name(game)))
            .or_else(|| project().map(PathBuf::from))
            .or_else(game_argument::in_environment)
            .with_context(|| format!("{name}: it is not in a project, so it needs a `game`"))?;
        open(&game).with_context(|| format!("{name}: game"))
    }

    pub(crate) fn save_path(&self) -> Option<PathBuf> {
        self.case.save.as_ref().map(|save| self.path.with_file_name(save))
    }

    pub(crate) fn start<'a>(&self, content: &'a Content) -> Result<Playthrough<'a>> {
        let save = self.save_path().map(|path| {
            Save::read(&file::read_up_to(&path, file::MAX_SAVE_SIZE)?)
                .with_context(|| path.display().to_string())
        });
        Ok(Playthrough::new(content, &self.case, save.transpose().context("save")?.as_ref())?)
    }
}

/// Opens a game or a project, and prints its warnings.
pub(crate) fn open(game: &Path) -> Result<Content> {
    let content = lba2_project::open(game)?;
    output::findings(content.findings());
    Ok(content)
}
