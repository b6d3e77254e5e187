//! A cube's TOML file. Its decor has a module of its own.

use lba2_formats::Angle;
use lba2_formats::island::Settings;
use serde::Deserialize;
use toml::Spanned;

use super::{decor, heights};
use crate::Finding;
use crate::forms::toml::Exactly;
use crate::project::Text;

const SEA: char = '~';
const DRY: char = '.';

#[derive(Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct Written {
    pub(super) heights: heights::Range,
    pub(super) light: Light,
    sky_height: i32,
    fog_start: i32,
    far_clip: i32,
    animated_tiles: Exactly<i32, 4>,
    sea: Option<Spanned<Vec<String>>>,
    pub(super) decor: Vec<Spanned<decor::Written>>,
}

impl Default for Written {
    fn default() -> Self {
        Self {
            heights: heights::Range::USUAL,
            light: Light::default(),
            sky_height: 14_000,
            fog_start: 0,
            far_clip: 0,
            animated_tiles: Exactly([-1; 4]),
            sea: None,
            decor: Vec::new(),
        }
    }
}

#[derive(Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct Light {
    pitch: i16,
    heading: i32,
    pub(super) from_slope: bool,
}

impl Default for Light {
    fn default() -> Self {
        Self { pitch: 512, heading: 2560, from_slope: false }
    }
}

impl Written {
    /// The settings of the cube while it has no decor.
    pub(super) fn settings(&self, text: &Text) -> Result<Settings, Vec<Finding>> {
        let sea_mask = self.sea.as_ref().map_or(Ok(u16::MAX), |rows| {
            let message = format!("the sea is four rows of four patches, each `{SEA}` or `{DRY}`");
            sea_mask(rows.get_ref()).ok_or_else(|| text.error(Some(rows.span()), message))
        })?;
        let &Self {
            sky_height, fog_start, far_clip, animated_tiles: Exactly(animated_tiles), ..
        } = self;
        Ok(Settings {
            light_pitch: Angle(self.light.pitch),
            sea_mask,
            light_heading: self.light.heading,
            decor_count: 0,
            sky_height,
            fog_start,
            far_clip,
            animated_tiles,
        })
    }
}

fn sea_mask(rows: &[String]) -> Option<u16> {
    let side = Settings::SEA_PATCHES;
    (rows.len() == side && rows.iter().all(|row| row.len() == side)).then_some(())?;
    rows.concat().chars().rev().try_fold(0, |mask, patch| {
        matches!(patch, SEA | DRY).then(|| mask << 1 | u16::from(patch == SEA))
    })
}

pub(super) fn print(
    settings: &Settings,
    heights::Range { black, white }: heights::Range,
) -> String {
    let Settings { light_pitch: Angle(pitch), light_heading, sky_height, .. } = settings;
    let Settings { fog_start, far_clip, animated_tiles, .. } = settings;
    let patches = || 0..Settings::SEA_PATCHES;
    let patch = |column, row| if settings.has_sea(column, row) { SEA } else { DRY };
    let row = |row| format!("\"{}\",\n", String::from_iter(patches().map(|x| patch(x, row))));
    let sea = String::from_iter(patches().map(row));
    format!(
        "heights = {{ black = {black}, white = {white} }} # what the height picture spans
light = {{ pitch = {pitch}, heading = {light_heading} }} # 4096 to a turn
sky_height = {sky_height}
fog_start = {fog_start} # 0 stands for 12000
far_clip = {far_clip} # 0 stands for 48000
animated_tiles = {animated_tiles:?} # 256 × y + x on the ground page, or -1
sea = [ # north is up; the sea shows at each {SEA}
{sea}]
"
    )
}
