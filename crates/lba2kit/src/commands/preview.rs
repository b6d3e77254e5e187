//! `preview`.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use clap::{Args, ValueEnum};
use lba2_formats::{Angle, ImpactId, Millis, Namespace};
use lba2_preview::{Options, Preview, Projection};
use lba2_project::file;
use serde::Serialize;
use serde_json::json;

use crate::case_file;
use crate::output::{self, counted, misused};

#[derive(clap::Subcommand)]
pub(crate) enum Command {
    /// Draw an effect as a GIF, an APNG or a sprite sheet, or mix its sound as a WAV
    Preview(Arguments),
}

#[derive(Args)]
pub(crate) struct Arguments {
    /// A game or a project
    path: PathBuf,
    /// The impact's number or name
    impact: String,
    /// The file to write: .gif, .apng, .png (a sprite sheet) or .wav
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// The kind of file, whatever its extension
    #[arg(long, ignore_case = true)]
    format: Option<Format>,
    /// The random stream's starting value
    #[arg(long, default_value_t = Options::default().seed)]
    seed: u32,
    /// The outdoor camera or the indoor one
    #[arg(long, ignore_case = true, default_value = "perspective")]
    camera: Camera,
    /// The heading of the impact's owner, at 4096 to the turn
    #[arg(long, value_name = "ANGLE", default_value_t = 0, allow_negative_numbers = true)]
    facing: i32,
    /// The size of the effect, where 1 just fits the picture
    #[arg(long, value_name = "FACTOR", default_value_t = Options::default().zoom)]
    zoom: f64,
    /// How far above the ground the impact is; a grid cell is 512 wide
    #[arg(long, value_name = "UNITS", default_value_t = Options::default().height)]
    height: u16,
    /// The length of a tick, in milliseconds
    #[arg(long, value_name = "MS", default_value_t = Options::default().tick.0)]
    tick: u16,
    /// How long to run, in milliseconds [default: until it ends, up to 10000]
    #[arg(long, value_name = "MS")]
    duration: Option<u32>,
    /// The size of a frame [default: 640x480, or 320x240 in a sheet]
    #[arg(long, value_name = "WxH", value_parser = parse_size)]
    size: Option<[u16; 2]>,
    /// The most frames in a sprite sheet
    #[arg(long, value_name = "COUNT", default_value_t = Options::default().sheet_frames)]
    frames: u16,
    /// Leave out the ground grid
    #[arg(long)]
    no_grid: bool,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
}

#[derive(Clone, Copy, ValueEnum, Serialize)]
#[serde(rename_all = "lowercase")]
enum Format {
    Gif,
    Apng,
    #[value(alias = "png")]
    Sheet,
    Wav,
}

#[derive(Clone, Copy, ValueEnum)]
enum Camera {
    #[value(alias = "persp")]
    Perspective,
    #[value(alias = "iso")]
    Isometric,
}

fn parse_size(text: &str) -> Result<[u16; 2], &'static str> {
    let sides = text.split_once(['x', 'X', '×']);
    let size = sides.and_then(|(w, h)| Some([w.trim().parse().ok()?, h.trim().parse().ok()?]));
    size.ok_or("expected a width and a height, such as 320x240")
}

impl Command {
    pub(super) fn run(self) -> Result<()> {
        let Self::Preview(arguments) = self;
        let (format, options) = (arguments.format(), arguments.options());
        let Arguments { path, impact, output, json, .. } = arguments;

        let content = case_file::open(&path)?;
        lba2_project::refuse_input(&path, &output)?;
        let number = content.resolve(Namespace::Impact, &impact)?;
        let id =
            i16::try_from(number).ok().with_context(|| format!("there is no impact {number}"))?;
        let preview =
            lba2_preview::preview(content.entries(), ImpactId(id), format.into(), &options)
                .with_context(|| format!("cannot preview {}", path.display()))?;
        file::write(&output, &preview.file)?;

        preview.notes.iter().for_each(|note| output::status(format_args!("note: {note}")));
        if json { print_json(&preview, id, format, &output) } else { print(&preview, &output) }
    }
}

impl Arguments {
    fn format(&self) -> Format {
        let by_extension = || Format::from_str(self.output.extension()?.to_str()?, true).ok();
        self.format.or_else(by_extension).unwrap_or_else(|| {
            let name = self.output.display();
            misused(format_args!("{name} does not end in .gif, .apng, .png or .wav; add --format"))
        })
    }

    fn options(&self) -> Options {
        let mut options = Options::default();
        options.seed = self.seed;
        options.projection = match self.camera {
            Camera::Perspective => Projection::Perspective,
            Camera::Isometric => Projection::Isometric,
        };
        options.facing = Angle::wrapping(self.facing);
        options.zoom = self.zoom;
        options.height = self.height;
        options.tick = Millis(self.tick);
        options.duration = self.duration.map(Millis);
        options.size = self.size;
        options.sheet_frames = self.frames;
        options.grid = !self.no_grid;
        options.check().map_or_else(|error| misused(error), |()| options)
    }
}

impl From<Format> for lba2_preview::Format {
    fn from(format: Format) -> Self {
        match format {
            Format::Gif => Self::Gif,
            Format::Apng => Self::Apng,
            Format::Sheet => Self::Sheet,
            Format::Wav => Self::Wav,
        }
    }
}

fn print(preview: &Preview, file: &Path) -> Result<()> {
    let content = match &preview.frames {
        Some(frames) => {
            let [width, height] = frames.size;
            format!("{} of {width}x{height}", counted(frames.count, "frame"))
        }
        None => "sound".into(),
    };
    let seconds = f64::from(preview.duration.0) / 1000.0;
    output::line(format_args!("Wrote {}: {content}, {seconds:.2} s", file.display()))
}

fn print_json(preview: &Preview, impact: i16, format: Format, file: &Path) -> Result<()> {
    let frames = preview.frames.as_ref();
    output::json(&json!({
        "output": file.to_string_lossy(),
        "format": format,
        "impact": impact,
        "bytes": preview.file.len(),
        "duration_ms": preview.duration.0,
        "frames": frames.map(|frames| frames.count),
        "width": frames.map(|frames| frames.size[0]),
        "height": frames.map(|frames| frames.size[1]),
        "columns": frames.and_then(|frames| frames.columns),
        "notes": preview.notes.iter().map(ToString::to_string).collect::<Vec<_>>(),
    }))
}
