//! `nav route`.

use std::path::PathBuf;

use anyhow::{Context, Result};
use lba2_content::Destination;
use lba2_formats::Vec3;
use serde_json::json;

use super::{Place, engine_arguments, for_a_shell, play_out};
use crate::output::{self, counted};

#[derive(clap::Args)]
pub(crate) struct Arguments {
    #[command(flatten)]
    place: Place,
    #[command(flatten)]
    to: To,
    /// The case file to write
    #[arg(short, long, value_name = "CASE.json", required_unless_present = "engine")]
    output: Option<PathBuf>,
    /// Print the options that make the community engine play the route
    #[arg(long)]
    engine: bool,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

#[derive(clap::Args)]
#[group(multiple = false)]
struct To {
    /// End within 256 units of this position
    #[arg(long, value_name = "X,Y,Z", value_parser = position, allow_hyphen_values = true)]
    #[arg(required_unless_present_any = ["point", "actor", "exit", "from"])]
    to: Option<Vec3>,
    /// The same for one of the scene's points, by name or number
    #[arg(long)]
    point: Option<String>,
    /// End next to this actor, facing it
    #[arg(long)]
    actor: Option<String>,
    /// Go through the exit that has this name, or that leads to this scene
    #[arg(long)]
    exit: Option<String>,
}

fn position(text: &str) -> Result<Vec3> {
    let numbers: Result<Vec<i32>, _> = text.split(',').map(|it| it.trim().parse()).collect();
    let numbers = numbers.ok().and_then(|all| <[i32; 3]>::try_from(all).ok());
    numbers.map(Vec3::from).context("write three whole numbers, as in `8192,256,4096`")
}

impl To {
    fn destination(self) -> Destination {
        let named = self.point.map(Destination::Point).or(self.actor.map(Destination::Actor));
        let given =
            named.or(self.exit.map(Destination::Exit)).or(self.to.map(Destination::Position));
        given.unwrap_or(Destination::Scene)
    }
}

impl Arguments {
    pub(super) fn run(self) -> Result<()> {
        let Self { place, to, output, engine, json } = self;
        let (content, mut file) = place.open(output.as_deref())?;
        let mut play = play_out(&file, &content)?;
        let goal = play.goal(&place.scene, &to.destination())?;
        let found = play.route(goal);
        if let (Err(shortfall), true) = (&found, json) {
            output::json(&json!({"found": false, "shortfall": shortfall}))?;
        }
        let route = found?;
        file.follow(&route)?;
        let engine = engine.then(|| engine_arguments(&file, &content)).transpose()?;
        if let Some(path) = &output {
            file.write(path, &place.path)?;
        }

        let (ticks, scene) = (file.case.ticks, route.end.scene());
        let end @ [x, y, z] = route.end.actors()[0].position().to_array();
        let summary = format!(
            "the hero is at {x},{y},{z} in {scene} after {}",
            counted(ticks as usize, "tick")
        );
        if json {
            output::json(
                &json!({"found": true, "ticks": ticks, "scene": scene.0, "position": end, "engine": engine}),
            )
        } else if let Some(arguments) = engine {
            output::status(summary);
            output::line(for_a_shell(&arguments))
        } else {
            output::line(format_args!("Wrote {}: {summary}", output.unwrap_or_default().display()))
        }
    }
}
