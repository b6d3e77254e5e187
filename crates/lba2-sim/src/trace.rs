//! The state as one line of JSON, byte for byte as the engine's recordings have it.

use std::fmt::{self, Display, Formatter};

use lba2_formats::Vec3;

use crate::{Cloud, Dot, Extra, Look, Simulation, Sound};

impl Simulation {
    /// The trace line of the latest tick, without its line end.
    pub fn trace(&self) -> impl Display {
        fmt::from_fn(|f| {
            let (tick, time, draws) =
                (self.ticks.saturating_sub(1), self.now().0, self.random.draws());
            write!(f, r#"{{"tick":{tick},"time_ms":{time},"rng_draws":{draws}"#)?;
            list(f, "sounds", &self.events().sounds, sound)?;
            list(f, "hits", &self.events().hits, |f, hit| hit.force.fmt(f))?;
            list(f, "flows", self.effects.clouds.iter(), cloud)?;
            list(f, "extras", self.effects.extras.iter(), extra)?;
            f.write_str("}")
        })
    }
}

/// Writes a key that is not its object's first, and the array that goes with it.
pub(crate) fn list<T>(
    f: &mut Formatter<'_>,
    key: &str,
    items: impl IntoIterator<Item = T>,
    write: impl Fn(&mut Formatter<'_>, T) -> fmt::Result,
) -> fmt::Result {
    write!(f, r#","{key}":["#)?;
    for (index, item) in items.into_iter().enumerate() {
        if index > 0 {
            f.write_str(",")?;
        }
        write(f, item)?;
    }
    f.write_str("]")
}

fn sound(f: &mut Formatter<'_>, Sound { sample, pitch, volume, pan }: &Sound) -> fmt::Result {
    write!(f, r#"{{"sample":{},"pitch":{pitch},"volume":{volume},"pan":{pan}}}"#, sample.0)
}

fn cloud(f: &mut Formatter<'_>, (slot, cloud): (usize, &Cloud)) -> fmt::Result {
    let Vec3 { x, y, z } = cloud.origin();
    write!(f, r#"{{"slot":{slot},"flow":{},"origin":[{x},{y},{z}]"#, cloud.flow().0)?;
    write!(f, r#","visible":{},"waiting":{}"#, cloud.visible, cloud.waiting())?;
    list(f, "dots", cloud.dots(), |f, Dot { index, position: Vec3 { x, y, z }, colour }| {
        write!(f, "[{index},{x},{y},{z},{}]", colour.0)
    })?;
    f.write_str("}")
}

fn extra(f: &mut Formatter<'_>, (slot, extra): (usize, &Extra)) -> fmt::Result {
    let kind = match extra.look() {
        Look::Sprite { .. } => "sprite",
        Look::Animation { .. } => "animation",
        Look::Shape { .. } => "shape",
        Look::Body { .. } => "body",
        Look::Floor => "floor",
    };
    let Vec3 { x, y, z } = extra.position();
    write!(f, r#"{{"slot":{slot},"kind":"{kind}","position":[{x},{y},{z}]"#)?;
    write!(f, r#","visible":{},"waiting":{},"#, extra.visible, extra.is_waiting())?;
    match extra.look() {
        Look::Sprite { sprite, scale } => {
            write!(f, r#""sprite":{},"scale":{scale},"transparent":false}}"#, sprite.0)
        }
        Look::Animation { sprite, scale, transparent } => {
            write!(f, r#""sprite":{},"scale":{scale},"transparent":{transparent}}}"#, sprite.0)
        }
        Look::Shape { shape, scale, angle } => {
            write!(f, r#""shape":{},"scale":{scale},"angle":{}}}"#, shape.0, angle.0)
        }
        Look::Body { body, pitch, yaw } => {
            write!(f, r#""body":{},"pitch":{},"yaw":{}}}"#, body.0, pitch.0, yaw.0)
        }
        Look::Floor => f.write_str(r#""scale":-1}"#),
    }
}
