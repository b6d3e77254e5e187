//! What a preview is asked for.

use std::fmt::Display;
use std::ops::RangeInclusive;

use lba2_formats::{Angle, Millis, Vec3};

use crate::Error;

/// A kind of file.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// A looping GIF.
    Gif,
    /// A looping animated PNG.
    Apng,
    /// One PNG of evenly spaced moments, in rows.
    Sheet,
    /// The mixed sound.
    Wav,
}

/// One of the game's two cameras.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Projection {
    /// As outdoors.
    #[default]
    Perspective,
    /// As indoors.
    Isometric,
}

/// Where the camera looks, before any zoom.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Framing {
    /// The point of the world in the middle of the picture.
    pub target: Vec3,
    /// Pixels of the picture to a unit of the world there.
    pub scale: f64,
}

/// How an impact is fired and filmed. Start from [`Options::default`].
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Options {
    /// The random stream's starting value.
    pub seed: u32,
    /// The camera.
    pub projection: Projection,
    /// The heading of the impact's owner.
    pub facing: Angle,
    /// How far above the ground the impact is, in world units.
    pub height: u16,
    /// The size of the effect, where 1 just fits the picture.
    pub zoom: f64,
    /// The camera of an earlier [`Still`](crate::Still). `None` looks for one, which takes longer.
    pub framing: Option<Framing>,
    /// The length of a tick.
    pub tick: Millis<u16>,
    /// How long to run. `None` is until the effect ends, or [`Options::ENDLESS_CAP`].
    pub duration: Option<Millis<u32>>,
    /// The width and height of one frame. `None` is 640 × 480, or half of that in a sheet.
    pub size: Option<[u16; 2]>,
    /// The most frames that a sheet shows.
    pub sheet_frames: u16,
    /// Whether the ground has a grid.
    pub grid: bool,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            seed: 1,
            projection: Projection::default(),
            facing: Angle(0),
            height: 256,
            zoom: 1.0,
            framing: None,
            tick: Millis(20),
            duration: None,
            size: None,
            sheet_frames: 16,
            grid: true,
        }
    }
}

impl Options {
    /// Where an effect that is still going is cut off, unless a duration is given.
    pub const ENDLESS_CAP: Millis<u32> = Millis(10_000);

    /// Fails if a value is outside its limits, and says which.
    pub fn check(&self) -> Result<(), Error> {
        within("height", self.height, 0..=16_000)?;
        within("zoom", self.zoom, 0.1..=16.0)?;
        within("tick", self.tick.0, 10..=1000)?;
        within("number of frames", self.sheet_frames, 1..=256)?;
        if let Some(Millis(duration)) = self.duration {
            within("duration", duration, 1..=60_000)?;
        }
        if let Some(Framing { target, scale }) = self.framing {
            within("camera's scale", scale, 0.001..=2.0)?;
            for place in target.to_array() {
                within("camera's target", place, -1_000_000..=1_000_000)?;
            }
        }
        if let Some([width, height]) = self.size {
            within("picture's width", width, 16..=1280)?;
            within("picture's height", height, 16..=960)?;
        }
        Ok(())
    }

    /// The number of ticks that it takes to cover `time`.
    pub(crate) fn ticks_in(&self, time: Millis<u32>) -> usize {
        time.0.div_ceil(self.tick.0.into()) as usize
    }

    pub(crate) fn tick_limit(&self) -> usize {
        self.ticks_in(self.duration.unwrap_or(Self::ENDLESS_CAP))
    }
}

fn within<T>(what: &str, value: T, limits: RangeInclusive<T>) -> Result<(), Error>
where
    T: PartialOrd + Display,
{
    if limits.contains(&value) {
        return Ok(());
    }
    let (least, most) = limits.into_inner();
    Err(Error::Option(format!("the {what} must be from {least} to {most}, not {value}")))
}
