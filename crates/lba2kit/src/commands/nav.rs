//! `nav`: its arguments, and where the hero starts.

mod map;
mod route;

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use lba2_content::{Content, Playthrough};
use lba2_formats::Namespace;
use lba2_project::{CaseFile, refuse_input};
use lba2_sim::{Name, SceneCase};

use super::play::assignment;
use crate::case_file::{self, is_case};
use crate::output;

#[derive(clap::Subcommand)]
pub(crate) enum Command {
    /// Find where the hero can go, and the keys that take him there
    #[command(subcommand)]
    Nav(Nav),
}

#[derive(clap::Subcommand)]
pub(crate) enum Nav {
    /// Draw where the hero can stand and what he can reach
    Map(map::Arguments),
    /// Find key presses that take the hero somewhere in SCENE, and write them as a case
    Route(route::Arguments),
    /// Print the options that make the community engine play a case
    Engine {
        /// A scene case
        #[arg(value_name = "CASE.json")]
        case: PathBuf,
        /// Print them as a JSON list
        #[arg(long)]
        json: bool,
    },
}

#[derive(clap::Args)]
struct Place {
    /// A game or a project
    path: PathBuf,
    /// The scene's number or name
    scene: String,
    /// Start a new game in another scene, or go on from the end of a case
    #[arg(long, value_name = "SCENE|CASE.json")]
    from: Option<String>,
    /// A game variable to set first
    #[arg(long = "set", value_name = "VAR=VALUE", value_parser = assignment)]
    game_vars: Vec<(Name, i16)>,
}

impl Command {
    pub(super) fn run(self) -> Result<()> {
        match self {
            Self::Nav(Nav::Map(arguments)) => arguments.run(),
            Self::Nav(Nav::Route(arguments)) => arguments.run(),
            Self::Nav(Nav::Engine { case, json }) => {
                let file = CaseFile::read(&case)?;
                let arguments = engine_arguments(&file, &case_file::open_game(&file)?)?;
                if json { output::json(&arguments) } else { output::line(for_a_shell(&arguments)) }
            }
        }
    }
}

impl Place {
    /// The game, and the case that leads up to the start.
    fn open(&self, output: Option<&Path>) -> Result<(Content, CaseFile)> {
        output.map(|output| refuse_input(&self.path, output)).transpose()?;
        let content = case_file::open(&self.path)?;
        let start = self.from.as_ref().unwrap_or(&self.scene);
        let mut file = if is_case(start) {
            CaseFile::read(Path::new(start))?
        } else {
            let scene = Name::Number(content.resolve(Namespace::Scene, start)?);
            CaseFile::new(&self.path, SceneCase::new(scene, 0))
        };
        file.case.game_vars.extend(self.game_vars.iter().cloned());
        Ok((content, file))
    }
}

fn play_out<'a>(file: &CaseFile, content: &'a Content) -> Result<Playthrough<'a>> {
    let name = || file.path.display().to_string();
    let mut play = file.start(content)?;
    while play.step().with_context(name)? {}
    ensure!(play.world().ending().is_none(), "{}: the game ends in this case", name());
    Ok(play)
}

fn engine_arguments(file: &CaseFile, content: &Content) -> Result<Vec<String>> {
    let name = file.path.display();
    ensure!(file.case.save.is_none(), "{name}: the engine's commands start a new game, not a save");
    file.start(content)?.player().engine_arguments().with_context(|| name.to_string())
}

/// They hold only numbers and fixed words, which double quotes protect in every shell.
fn for_a_shell(arguments: &[String]) -> String {
    let quoted = |it: &String| if it.contains(' ') { format!("\"{it}\"") } else { it.clone() };
    Vec::from_iter(arguments.iter().map(quoted)).join(" ")
}
