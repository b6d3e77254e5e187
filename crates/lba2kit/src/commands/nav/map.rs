//! `nav map`.

use std::path::PathBuf;

use anyhow::{Result, bail};
use lba2_content::Destination;
use lba2_project::file;
use lba2_sim::World;
use lba2_sim::nav::{Map, Standing};
use serde_json::{Value, json};

use super::{Place, play_out};
use crate::output::{self, counted};

const VERSION: u32 = 1;

#[derive(clap::Args)]
pub(crate) struct Arguments {
    #[command(flatten)]
    place: Place,
    /// The file to write: a .png or a .json
    #[arg(short, long, value_name = "FILE", required_unless_present = "json")]
    output: Option<PathBuf>,
    /// Print the map as JSON
    #[arg(long)]
    json: bool,
}

impl Arguments {
    pub(super) fn run(self) -> Result<()> {
        let (content, file) = self.place.open(self.output.as_deref())?;
        let mut play = play_out(&file, &content)?;
        let goal = play.goal(&self.place.scene, &Destination::Scene)?;
        let is_there = play.world().scene() == goal.scene;
        let world = if is_there { play.world().clone() } else { play.route(goal)?.end };
        let map = world.map(play.assets());
        let Some(path) = self.output else { return output::line(describe(&world, &map)) };

        let bytes = match path.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
            Some("png") => lba2_preview::chart(&world, &map)?,
            Some("json") => format!("{}\n", describe(&world, &map)).into(),
            _ => bail!("{}: the name must end in .png or .json", path.display()),
        };
        file::write(&path, &bytes)?;
        if self.json {
            return output::line(describe(&world, &map));
        }
        let count = |standing| map.spots().filter(|spot| spot.standing == standing).count();
        let reached = count(Standing::Reached);
        let all = counted(reached + count(Standing::Unreached), "spot");
        output::line(format_args!(
            "Wrote {}: the hero can reach {reached} of {all}",
            path.display()
        ))
    }
}

fn describe(world: &World, map: &Map) -> Value {
    let spots =
        map.spots().map(|it| json!({"position": it.position.to_array(), "standing": it.standing}));
    let crossings = map
        .crossings()
        .map(|it| json!({"from": it.from.to_array(), "to": it.to.to_array(), "way": it.way}));
    let zones = world.zones().iter().map(|zone| {
        let kind = zone.known_kind().map(|kind| kind.name());
        json!({"kind": kind, "number": zone.number, "reached": map.reaches(zone)})
    });
    json!({
        "version": VERSION,
        "scene": world.scene().0,
        "hero": world.actors()[0].position().to_array(),
        "spots": Value::from_iter(spots),
        "crossings": Value::from_iter(crossings),
        "zones": Value::from_iter(zones),
    })
}
