//! `save`: save games.

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::Result;
use lba2_formats::save::{Context, Dot, Extra, Flow, Restart, Save};
use lba2_formats::vocabulary::HeroMode;
use lba2_formats::{Angle, Millis, Vec3};
use lba2_project::file;
use serde_json::{Map, Value, json};

use crate::output;

#[derive(clap::Subcommand)]
pub(crate) enum Command {
    /// Read save games
    #[command(subcommand)]
    Save(Action),
}

#[derive(clap::Subcommand)]
pub(crate) enum Action {
    /// Show a save's hero, variables, projectiles and particles
    Show {
        /// A .lba file
        file: PathBuf,
        /// Print JSON, with every dot
        #[arg(long)]
        json: bool,
    },
}

impl Command {
    pub(super) fn run(self) -> Result<()> {
        let Self::Save(Action::Show { file, json }) = self;
        let save = file::read_save(&file)?;
        if json {
            return output::json(&save_json(&save));
        }
        let mut out = output::stdout();
        print_summary(&mut out, &save)?;
        print_lists(&mut out, &save.payload.context)?;
        Ok(out.flush()?)
    }
}

/// The name's printable ASCII as it is, and other bytes as `\xNN`.
fn name(save: &Save) -> String {
    let show = |&byte: &u8| match byte {
        b' '..=b'~' => char::from(byte).to_string(),
        _ => format!("\\x{byte:02x}"),
    };
    save.name.iter().map(show).collect()
}

fn checkpoint_cube(save: &Save) -> Option<i32> {
    match save.payload.restart {
        Restart::Checkpoint { cube, .. } => Some(cube),
        Restart::Here(_) => None,
    }
}

fn set_variables(context: &Context) -> impl Iterator<Item = (usize, i16)> {
    context.game_vars.into_iter().enumerate().filter(|&(_, value)| value != 0)
}

fn save_json(save: &Save) -> Value {
    let context = &save.payload.context;
    let hero = context.hero().map(|hero| {
        let facing = Angle::wrapping(hero.beta).steps();
        json!({ "position": hero.position.to_array(), "facing": facing, "life": hero.life })
    });
    let variables = set_variables(context).map(|(index, value)| (index.to_string(), value.into()));
    json!({
        "name": name(save),
        "compressed": save.is_compressed,
        "cube": save.cube,
        "checkpoint_cube": checkpoint_cube(save),
        "chapter": context.chapter(),
        "behaviour": context.behaviour,
        "timer": context.timer.0,
        "frame_timer": context.frame_timer().map(|time| time.0),
        "hero": hero,
        "money": { "kashes": context.kashes, "zlitos": context.zlitos },
        "keys": context.keys,
        "magic": { "level": context.magic_level, "points": context.magic_points },
        "game_vars": variables.collect::<Map<_, _>>(),
        "object_count": context.objects.len(),
        "extras": context.extras.iter().map(extra_json).collect::<Value>(),
        "flows": context.flows.iter().map(flow_json).collect::<Value>(),
    })
}

fn extra_json(extra: &Extra) -> Value {
    json!({
        "sprite": extra.sprite,
        "flags": extra.flags,
        "position": extra.position.to_array(),
        "origin": extra.origin.to_array(),
        "velocity": extra.velocity,
        "weight": extra.weight,
        "timer": extra.timer.0,
    })
}

fn flow_json(flow: &Flow) -> Value {
    let dot = |dot: &Dot| {
        json!({
            "position": dot.position.to_array(),
            "velocity": dot.velocity.to_array(),
            "delay": dot.delay.0,
            "weight": dot.weight,
            "colour": dot.colour,
            "mode": dot.mode,
        })
    };
    json!({
        "origin": flow.origin.to_array(),
        "start": flow.start.0,
        "box_min": flow.bounds.min.to_array(),
        "box_max": flow.bounds.max.to_array(),
        "dots": flow.dots.iter().map(dot).collect::<Value>(),
    })
}

fn print_summary(out: &mut impl Write, save: &Save) -> io::Result<()> {
    let context = &save.payload.context;
    let behaviour =
        HeroMode::from_number(context.behaviour.into()).map_or("unknown", HeroMode::name);
    writeln!(out, "Name       {}", name(save))?;
    writeln!(out, "Scene      {}", save.cube)?;
    if let Some(cube) = checkpoint_cube(save) {
        writeln!(out, "Checkpoint in scene {cube}")?;
    }
    writeln!(out, "Chapter    {}", context.chapter())?;
    writeln!(out, "Timer      {}", clock(context.timer))?;
    if let Some(hero) = context.hero() {
        let facing = Angle::wrapping(hero.beta).steps();
        writeln!(
            out,
            "Hero       at {}, facing {facing}, life {}",
            point(hero.position),
            hero.life
        )?;
    }
    writeln!(out, "Behaviour  {} ({behaviour})", context.behaviour)?;
    writeln!(out, "Magic      level {}, points {}", context.magic_level, context.magic_points)?;
    writeln!(out, "Money      kashes {}, zlitos {}", context.kashes, context.zlitos)?;
    writeln!(out, "Keys       {}", context.keys)?;
    writeln!(out, "Objects    {}", context.objects.len())
}

fn print_lists(out: &mut impl Write, context: &Context) -> io::Result<()> {
    writeln!(out, "Extras     {}", context.extras.len())?;
    for extra in &context.extras {
        let look = match extra.sprite.cast_unsigned() {
            0x8000 => "shape".into(),
            0x8003 => format!("body {}", extra.body),
            special @ 0x8001.. => format!("special {special:#x}"),
            sprite => format!("sprite {sprite}"),
        };
        let state = if extra.is_in_free_flight() { ", flying" } else { "" };
        writeln!(out, "  {look} at {}{state}", point(extra.position))?;
    }
    writeln!(out, "Flows      {}", context.flows.len())?;
    for flow in &context.flows {
        let count = |mode| flow.dots.iter().filter(|dot| dot.mode == mode).count();
        let (flying, waiting) = (count(Dot::FLYING), count(Dot::WAITING));
        writeln!(out, "  from {}: {flying} flying, {waiting} waiting", point(flow.origin))?;
    }
    let variables: Vec<_> =
        set_variables(context).map(|(index, value)| format!("{index:>3}={value:<6}")).collect();
    writeln!(out, "Variables  {} set", variables.len())?;
    variables.chunks(7).try_for_each(|row| writeln!(out, "  {}", row.join(" ").trim_end()))
}

fn point(Vec3 { x, y, z }: Vec3) -> String {
    format!("({x}, {y}, {z})")
}

fn clock(Millis(time): Millis<u32>) -> String {
    let seconds = time / 1000;
    format!("{}:{:02}:{:02}", seconds / 3600, seconds / 60 % 60, seconds % 60)
}
