//! The `[[decor]]` tables of a cube. A box is written relative to its object, and so follows it.

use std::f64::consts::TAU;
use std::fmt::Write;

use lba2_formats::body::Body;
use lba2_formats::island::{CELL_SIZE, CUBE_SIZE, Cube, Decor, Footing};
use lba2_formats::room::Ground;
use lba2_formats::{Angle, Bounds, Namespace, Vec3};
use lba2_lang::Names;
use serde::Deserialize;
use toml::Spanned;

use super::Terrain;
use crate::asset::Context;
use crate::forms::toml::{Exactly, NumberOrName, resolve};
use crate::project::Text;
use crate::{Cause, Finding};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Written {
    model: u16,
    position: Spanned<Vec<i32>>,
    #[serde(default)]
    heading: i16,
    r#box: Option<RelativeBox>,
    #[serde(default)]
    code: u8,
    #[serde(default)]
    footstep: u8,
    hidden_by: Option<Spanned<NumberOrName>>,
    shown_by: Option<Spanned<NumberOrName>>,
    #[serde(default)]
    flags: u16,
    #[serde(default)]
    spare: [u8; 3],
    #[serde(default)]
    unused: bool,
}

/// The box around an object at the origin that faces `heading`.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct RelativeBox {
    min: Exactly<i32, 3>,
    max: Exactly<i32, 3>,
    #[serde(default)]
    heading: i16,
}

impl RelativeBox {
    fn facing(&self, heading: Angle) -> Bounds {
        let [min, max] = [self.min.0, self.max.0].map(Vec3::from);
        let corners = [min, max, Vec3 { x: max.x, ..min }, Vec3 { x: min.x, ..max }];
        match Angle::wrapping(heading.steps() - Angle(self.heading).steps()) {
            Angle(0) => Bounds { min, max },
            turn => around(corners, turn),
        }
    }
}

pub(super) fn radians(angle: Angle) -> f64 {
    f64::from(angle.steps()) * TAU / f64::from(Angle::TURN)
}

/// The box around `points` once they are turned about the vertical.
fn around(points: impl IntoIterator<Item = Vec3>, turn: Angle) -> Bounds {
    let (sin, cos) = radians(turn).sin_cos();
    let turned = points.into_iter().map(|point| {
        let [x, z] = [point.x, point.z].map(f64::from);
        let [x, z] = [x * cos + z * sin, z * cos - x * sin].map(|value| value.round() as i32);
        Bounds { min: Vec3 { x, z, ..point }, max: Vec3 { x, z, ..point } }
    });
    let join = |a: Bounds, b: Bounds| Bounds {
        min: a.min.zip(b.min, i32::min),
        max: a.max.zip(b.max, i32::max),
    };
    turned.reduce(join).unwrap_or_default()
}

/// The key that holds an object's variable, alone and as the field of a spot.
pub(super) fn visibility_key(decor: &Decor) -> (&'static str, &'static str) {
    match decor.visibility {
        ..0 => ("shown_by", "decor.shown_by"),
        _ => ("hidden_by", "decor.hidden_by"),
    }
}

pub(super) fn print(cube: &Cube, names: &Names) -> Result<String, Cause> {
    let mut text = String::new();
    for (index, decor) in cube.decor.iter().enumerate() {
        let &Decor { model, position, heading: Angle(heading), footing, flags, spare, .. } = decor;
        let [min, max] = [decor.bounds.min, decor.bounds.max].map(|at| (at - position).to_array());
        writeln!(text, "\n[[decor]]\nmodel = {model}\nposition = {:?}", position.to_array())?;
        let fitted = if heading == 0 { String::new() } else { format!(", heading = {heading}") };
        writeln!(text, "heading = {heading}\nbox = {{ min = {min:?}, max = {max:?}{fitted} }}")?;
        let (code, footstep) = (footing.code.0.into(), footing.footstep.into());
        for (key, value) in [("code", code), ("footstep", footstep), ("flags", flags)] {
            if value != 0 {
                writeln!(text, "{key} = {value}")?;
            }
        }
        if let Some(variable) = decor.variable() {
            let name = names.name(Namespace::GameVar, variable.into());
            let value = name.map_or(variable.to_string(), |name| format!("{name:?}"));
            writeln!(text, "{} = {value} # a game variable", visibility_key(decor).0)?;
        }
        if spare != [0; 3] {
            writeln!(text, "spare = {spare:?}")?;
        }
        if index >= cube.live_decor().len() {
            writeln!(text, "unused = true # stored, but not counted")?;
        }
    }
    Ok(text)
}

/// Where decor is being compiled.
pub(super) struct Site<'a> {
    pub(super) terrain: Terrain,
    pub(super) context: &'a Context<'a>,
    pub(super) text: &'a Text,
}

impl Site<'_> {
    /// Puts the decor on `cube` and counts it.
    pub(super) fn furnish(
        &self,
        cube: &mut Cube,
        written: &[Spanned<Written>],
    ) -> Result<(), Vec<Finding>> {
        let (unused, live): (Vec<_>, Vec<_>) = written.iter().partition(|w| w.get_ref().unused);
        cube.settings.decor_count = live.len() as i32;
        let decor = live.into_iter().chain(unused).map(|written| self.decor(written, cube));
        cube.decor = decor.collect::<Result<_, _>>()?;
        Ok(())
    }

    fn decor(&self, table: &Spanned<Written>, cube: &Cube) -> Result<Decor, Vec<Finding>> {
        let fail = |message: String| self.text.error(Some(table.span()), message);
        let written @ &Written { model, code, footstep, flags, spare, .. } = table.get_ref();
        if code.max(footstep) > 15 {
            return Err(fail("`code` and `footstep` run from 0 to 15".into()));
        }
        let position = match written.position.get_ref()[..] {
            [x, y, z] => Vec3::new(x, y, z),
            [x, z] => Vec3::new(x, nearest_height(cube, [x, z]), z),
            _ => {
                let message = "a position is [x, y, z], or [x, z] to stand on the ground";
                return Err(self.text.error(Some(written.position.span()), message));
            }
        };
        let heading = Angle(written.heading);
        let bounds = match &written.r#box {
            Some(relative) => relative.facing(heading),
            None => self.points(model).map(|points| around(points, heading)).map_err(|cause| {
                fail(format!("no box is given, and none can be fitted to model {model}: {cause}"))
            })?,
        };
        let visibility = match (&written.hidden_by, &written.shown_by) {
            (None, None) => 0,
            (Some(variable), None) => self.variable(variable)?,
            (None, Some(variable)) => -self.variable(variable)?,
            _ => return Err(fail("give `hidden_by` or `shown_by`, not both".into())),
        };
        let (footing, bounds) = (Footing { code: Ground(code), footstep }, bounds.moved(position));
        Ok(Decor { model, flags, position, footing, spare, heading, visibility, bounds })
    }

    fn variable(&self, written: &Spanned<NumberOrName>) -> Result<i16, Vec<Finding>> {
        match resolve(written, Namespace::GameVar, self.context.names, self.text)? {
            number @ 1.. => Ok(number),
            _ => Err(self.text.error(Some(written.span()), "decor can follow variables from 1 up")),
        }
    }

    fn points(&self, model: u16) -> Result<impl Iterator<Item = Vec3>, Cause> {
        let stored = self.context.game.record(&self.terrain.model(model))?;
        let body = Body::read(&stored.ok_or("the island has no such model")?)?;
        Ok(body.points.into_iter().map(|point| Vec3::from([point.x, point.y, point.z])))
    }
}

fn nearest_height(cube: &Cube, place: [i32; 2]) -> i32 {
    let vertex = place.map(|at| ((at.clamp(0, CUBE_SIZE) + CELL_SIZE / 2) / CELL_SIZE) as usize);
    cube.heights[vertex].into()
}
