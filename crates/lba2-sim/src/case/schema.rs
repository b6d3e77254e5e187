//! Version 1 of the effect case file.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::ops::RangeInclusive;

use lba2_formats::{Angle, Bounds, Colour, ImpactId, Millis, Vec3};
use serde::Deserialize;
use serde::de::DeserializeOwned;

use super::Case;
use crate::effects::CELL;
use crate::{Camera, Firing, Light, Owner, Rounding, Setup};

pub(super) const VERSION: u32 = 1;
const MAX_FLOOR: i32 = 25 * CELL.y;

#[derive(Deserialize)]
#[serde(expecting = "a case: an object with `game`, `ticks` and so on")]
struct Versioned {
    version: Option<u32>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    #[serde(rename = "version")]
    _version: Option<u32>,
    #[serde(rename = "description")]
    _description: Option<String>,
    game: String,
    rng_seed: u32,
    tick_ms: i32,
    ticks: u32,
    rounding: RoundingField,
    floor: i32,
    camera: CameraField,
    #[serde(default)]
    light: LightField,
    #[serde(default)]
    background: u8,
    owner: Option<OwnerField>,
    impacts: Vec<ImpactField>,
    #[serde(default)]
    frames: Vec<u32>,
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum RoundingField {
    Nearest,
    TowardZero,
}

#[derive(Deserialize)]
#[serde(tag = "type", rename_all = "snake_case", deny_unknown_fields)]
enum CameraField {
    Isometric { target: [i32; 3] },
    Perspective { target: [i32; 3], alpha: i32, beta: i32, distance: i32 },
}

#[derive(Deserialize, Default)]
#[serde(deny_unknown_fields)]
struct LightField {
    alpha: i32,
    beta: i32,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct OwnerField {
    position: [i32; 3],
    facing: i32,
    box_min: [i32; 3],
    box_max: [i32; 3],
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct ImpactField {
    at_tick: u32,
    impact: i16,
    x: i32,
    y: i32,
    z: i32,
    #[serde(default)]
    owned: bool,
}

pub(super) fn parse(text: &str) -> Result<Case, String> {
    let file: File = versioned(text)?;
    let ticks = within("ticks", file.ticks, 0..=Case::MAX_TICKS)?;
    within("the length of frames", file.frames.len(), 0..=Case::MAX_FRAMES)?;
    if let Some((index, tick)) = file.frames.iter().enumerate().find(|(_, tick)| **tick >= ticks) {
        return Err(format!("frames[{index}]: there is no tick {tick} in {ticks}, counted from 0"));
    }
    let mut firings = BTreeMap::<_, Vec<_>>::new();
    for (index, &ImpactField { at_tick, impact, x, y, z, owned }) in file.impacts.iter().enumerate()
    {
        if owned && file.owner.is_none() {
            return Err(format!("impacts[{index}].owned: it is true, but the case has no `owner`"));
        }
        let firing = Firing { impact: ImpactId(impact), position: Vec3::new(x, y, z), owned };
        firings.entry(at_tick).or_default().push(firing);
    }
    Ok(Case {
        setup: setup(&file)?,
        game: file.game,
        ticks,
        background: Colour(file.background),
        frames: file.frames.into_iter().collect(),
        firings,
    })
}

fn setup(file: &File) -> Result<Setup, String> {
    let angle = |field, steps| within(field, steps, 0..=Angle::TURN - 1).map(Angle::wrapping);
    let mut setup = Setup::new(match file.camera {
        CameraField::Isometric { target } => Camera::Isometric { target: target.into() },
        CameraField::Perspective { target, alpha, beta, distance } => Camera::Perspective {
            target: target.into(),
            alpha: angle("camera.alpha", alpha)?,
            beta: angle("camera.beta", beta)?,
            distance,
        },
    });
    let LightField { alpha, beta } = file.light;
    setup.light = Light { alpha: Angle::wrapping(alpha), beta: Angle::wrapping(beta) };
    setup.profile.rounding = match file.rounding {
        RoundingField::Nearest => Rounding::Nearest,
        RoundingField::TowardZero => Rounding::TowardZero,
    };
    setup.seed = file.rng_seed;
    // The last tick's time has to fit the engine's clock.
    let longest = i32::MAX / file.ticks.max(1) as i32;
    setup.tick = Millis(within("tick_ms", file.tick_ms, 1..=longest)?);
    setup.floor = within("floor", file.floor, 0..=MAX_FLOOR)?;
    if setup.floor % CELL.y != 0 {
        return Err(format!("floor: {} is not a multiple of {}", setup.floor, CELL.y));
    }
    setup.owner = file.owner.as_ref().map(|owner| {
        let bounds = Bounds { min: owner.box_min.into(), max: owner.box_max.into() };
        Owner::new(owner.position.into(), Angle::wrapping(owner.facing), bounds)
    });
    Ok(setup)
}

pub(super) fn versioned<T: DeserializeOwned>(text: &str) -> Result<T, String> {
    // The version comes first, because a later one may have fields that this one refuses.
    if let Some(version) = json::<Versioned>(text)?.version.filter(|&found| found != VERSION) {
        return Err(format!("version: this release reads version {VERSION}, not {version}"));
    }
    json(text)
}

pub(super) fn json<T: DeserializeOwned>(text: &str) -> Result<T, String> {
    let mut reader = serde_json::Deserializer::from_str(text);
    let value = serde_path_to_error::deserialize(&mut reader).map_err(|error| error.to_string())?;
    reader.end().map_err(|error| error.to_string())?;
    Ok(value)
}

pub(super) fn within<T: PartialOrd + Display>(
    field: impl Display,
    value: T,
    range: RangeInclusive<T>,
) -> Result<T, String> {
    if range.contains(&value) {
        return Ok(value);
    }
    Err(format!("{field}: {value} is outside {} to {}", range.start(), range.end()))
}
