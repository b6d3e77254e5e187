//! A world as one line of JSON, byte for byte as the engine's recordings have it.

use std::fmt::{self, Display, Formatter};

use lba2_formats::Vec3;
use lba2_formats::vocabulary::WorkFlags;

use super::{Actor, ActorId, Progress, World};
use crate::trace::list;
use crate::{Cloud, Extra, Look};

/// These only say what was drawn.
const UNTRACED: WorkFlags = WorkFlags::DRAWN.union(WorkFlags::SHADOW_DRAWN);
/// The engine's number for a patch of a labyrinth's floor.
const FLOOR_SPRITE: i32 = 0x8004;

/// Enough bytes for nearly any actor.
const ACTOR_LENGTH: usize = 320;

impl World {
    /// The trace line of the latest tick, without its line end. It lists the variables that
    /// differ from `before`, or with `None` those that are not 0.
    pub fn trace(&self, before: Option<&Progress>) -> impl Display {
        fmt::from_fn(move |f| {
            write!(f, r#"{{"tick":{}"#, self.ticks)?;
            if let Some(ending) = self.ending {
                return write!(f, r#","end":"{}"}}"#, ending.name());
            }
            let (clock, scene, draws) = (self.now().0, self.scene.0, self.random.draws());
            write!(
                f,
                r#","clock":{clock},"cube":{scene},"rng":{draws},"camera":{}"#,
                triple(self.camera.cell)
            )?;
            let Progress { magic_level, magic_points, gold, zlitos, keys, clover_boxes, .. } =
                self.progress;
            write!(
                f,
                r#","hero":{{"behaviour":{},"weapon":{}"#,
                self.hero.mode as u8, self.hero.weapon as u8
            )?;
            write!(
                f,
                r#","magic_level":{magic_level},"magic_points":{magic_points},"gold":{gold}"#
            )?;
            write!(f, r#","zlitos":{zlitos},"keys":{keys},"clover_boxes":{clover_boxes}}}"#)?;
            write!(f, r#","objects":[{}]"#, objects(&self.actors))?;
            changes(
                f,
                "game_vars",
                &self.progress.game_vars,
                before.map(|old| &old.game_vars[..]),
            )?;
            changes(
                f,
                "cube_vars",
                &self.progress.scene_vars,
                before.map(|old| &old.scene_vars[..]),
            )?;
            list(f, "extras", self.effects.extras.iter(), extra)?;
            list(f, "flows", self.effects.clouds.iter(), cloud)?;
            f.write_str("}")
        })
    }
}

fn triple(Vec3 { x, y, z }: Vec3) -> impl Display {
    fmt::from_fn(move |f| write!(f, "[{x},{y},{z}]"))
}

/// Actors are most of a trace, and `write!` would take several times as long as the tick itself.
fn objects(actors: &[Actor]) -> String {
    let mut text = String::with_capacity(actors.len() * ACTOR_LENGTH);
    for (id, actor) in actors.iter().enumerate() {
        text.push_str(if id == 0 { "{" } else { ",{" });
        actor_fields(&mut text, id, actor);
        text.push('}');
    }
    text
}

fn actor_fields(text: &mut String, id: usize, actor: &Actor) {
    let mut digits = itoa::Buffer::new();
    let mut put = |key: &str, value: Option<i64>| {
        text.push_str(key);
        text.push_str(digits.format(value.unwrap_or(-1)));
    };
    let offset = |offset: Option<usize>| offset.map(|offset| offset as i64);
    let number = |id: Option<ActorId>| id.map(|id| id.0.into());
    put(r#""id":"#, Some(id as i64));
    put(r#","pos":["#, Some(actor.position.x.into()));
    put(",", Some(actor.position.y.into()));
    put(",", Some(actor.position.z.into()));
    put(r#"],"beta":"#, Some(actor.heading.0.into()));
    put(r#","gen_body":"#, Some(actor.generic_body.0.into()));
    put(r#","body":"#, actor.body.map(i64::from));
    put(r#","gen_anim":"#, Some(actor.animation.0.into()));
    put(r#","anim":"#, actor.playback.entry.map(|entry| entry.0.into()));
    put(r#","frame":"#, Some(actor.playback.reached.into()));
    put(r#","life_points":"#, Some(actor.life_points.into()));
    put(r#","move":"#, Some(actor.move_type.0.into()));
    put(r#","flags":"#, Some(actor.flags.bits().into()));
    put(r#","work_flags":"#, Some((actor.work - UNTRACED).bits().into()));
    put(r#","life_offset":"#, offset(actor.cursors.life));
    put(r#","track_offset":"#, offset(actor.cursors.track));
    put(r#","label":"#, actor.cursors.label.map(i64::from));
    put(r#","zone":"#, actor.zone.map(i64::from));
    put(r#","touching":"#, number(actor.touching));
    put(r#","hit_by":"#, number(actor.hit_by));
    put(r#","carried_by":"#, actor.carrier.map(|carrier| carrier.number().into()));
}

fn extra(f: &mut Formatter<'_>, (slot, extra): (usize, &Extra)) -> fmt::Result {
    let (kind, number) = match extra.look() {
        Look::Sprite { sprite, .. } | Look::Animation { sprite, .. } => ("sprite", sprite.0.into()),
        Look::Shape { shape, .. } => ("shape", shape.0.into()),
        Look::Body { body, .. } => ("body", body.0.into()),
        Look::Floor => ("sprite", FLOOR_SPRITE),
    };
    let (position, flags) = (triple(extra.position), extra.flags.bits());
    write!(f, r#"{{"slot":{slot},"{kind}":{number},"pos":{position},"flags":{flags}}}"#)
}

fn cloud(f: &mut Formatter<'_>, (slot, cloud): (usize, &Cloud)) -> fmt::Result {
    let (origin, dots) = (cloud.origin(), cloud.dots().count());
    let spread = triple(cloud.dots().fold(Vec3::ZERO, |sum, dot| sum + (dot.position - origin)));
    write!(f, r#"{{"slot":{slot},"origin":{},"dots":{dots},"spread":{spread}}}"#, triple(origin))
}

fn changes<T: Copy + Default + PartialEq + Display>(
    f: &mut Formatter<'_>,
    key: &str,
    now: &[T],
    before: Option<&[T]>,
) -> fmt::Result {
    write!(f, r#","{key}":{{"#)?;
    let changed = now
        .iter()
        .enumerate()
        .filter(|&(n, &value)| value != before.map_or_else(T::default, |old| old[n]));
    for (count, (number, value)) in changed.enumerate() {
        write!(f, r#"{}"{number}":{value}"#, if count == 0 { "" } else { "," })?;
    }
    f.write_str("}")
}
