//! `export`.

use std::path::PathBuf;

use anyhow::{Context, Result, bail, ensure};
use lba2_content::{Content, Subject};
use lba2_formats::{Namespace, RoomId, SceneId};
use lba2_preview::Place;
use lba2_project::{file, refuse_input};
use lba2_render::Guides;
use serde_json::json;

use crate::output::{self, counted};

#[derive(clap::Subcommand)]
pub(crate) enum Command {
    /// Write an animated character, a model, a room or an island as glTF, or a place as PNG
    Export {
        /// A game or a project
        path: PathBuf,
        /// A kind and a number or name, as in `entity:0`, `room:4` or `island:desert`; or a name alone
        #[arg(num_args = 1..=2, required = true)]
        thing: Vec<String>,
        /// The file to write. Its extension gives the format
        #[arg(short, long, value_name = "FILE")]
        output: PathBuf,
        #[command(flatten)]
        picture: Picture,
        /// Print the result as JSON
        #[arg(long)]
        json: bool,
    },
}

/// Options for a PNG of a scene.
#[derive(clap::Args)]
pub(crate) struct Picture {
    /// In a PNG of a scene, outline its zones
    #[arg(long)]
    zones: bool,
    /// In a PNG of a scene, mark its points
    #[arg(long)]
    points: bool,
    /// In a PNG of a scene, outline its actors' boxes
    #[arg(long)]
    boxes: bool,
    /// In a PNG of a scene, show what the game's camera does rather than the whole room
    #[arg(long)]
    camera: bool,
}

impl Command {
    pub(super) fn run(self) -> Result<()> {
        let Self::Export { path, thing, output, picture, json } = self;
        let ending = output.extension().unwrap_or_default().to_string_lossy().to_lowercase();
        ensure!(
            ["glb", "png"].contains(&&*ending),
            "{}: the name must end in .glb or .png",
            output.display()
        );
        refuse_input(&path, &output)?;
        let (content, thing) = (lba2_project::open(&path)?, thing.join(" "));
        let subject = content.subject(&thing)?;
        let file = if ending == "glb" {
            picture.refuse_options()?;
            content.export_glb(subject)?
        } else {
            picture.take(&content, subject).with_context(|| format!("cannot export {thing}"))?
        };
        file::write(&output, &file)?;
        let (name, bytes) = (output.display().to_string(), file.len());
        if json {
            output::json(&json!({"file": name, "format": ending, "bytes": bytes}))
        } else {
            output::line(format_args!("Wrote {name} ({})", counted(bytes, "byte")))
        }
    }
}

impl Picture {
    fn refuse_options(&self) -> Result<()> {
        ensure!(
            !(self.zones || self.points || self.boxes || self.camera),
            "--zones, --points, --boxes and --camera are only for a PNG of a scene"
        );
        Ok(())
    }

    fn take(&self, content: &Content, subject: Subject) -> Result<Vec<u8>> {
        let unknown = "the game has no such thing";
        let place = match subject {
            Subject::Asset(Namespace::Room, n) => {
                self.refuse_options()?;
                Place::Room(RoomId(n.try_into().ok().context(unknown)?))
            }
            Subject::Asset(Namespace::Scene, n) => {
                let scene = SceneId(n.try_into().ok().context(unknown)?);
                if self.camera { Place::Screen(scene) } else { Place::Scene(scene) }
            }
            Subject::Island(files) => {
                self.refuse_options()?;
                Place::Island(files)
            }
            _ => bail!("only scenes, rooms and islands have a PNG form"),
        };
        let mut guides = Guides::default();
        (guides.zones, guides.points, guides.boxes) = (self.zones, self.points, self.boxes);
        Ok(lba2_preview::survey(content.entries(), place, guides)?)
    }
}
