//! A world as one line of JSON, byte for byte as the engine's recordings have it.

use std::fmt::{self, Display, Formatter};

use lba2_formats::Vec3;
use lba2_formats::vocabulary::WorkFlags;

use super::movement::Carrier;
use super::{Actor, ActorId, Progress, World};
use crate::trace::list;
use crate::{Cloud, Extra, Look};

/// These only say what was drawn.
const UNTRACED: WorkFlags = WorkFlags::DRAWN.union(WorkFlags::SHADOW_DRAWN);
/// The engine's number for a patch of a labyrinth's floor.
const FLOOR_SPRITE: i32 = 0x8004;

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
            list(f, "objects", self.actors.0.iter().enumerate(), actor)?;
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

fn actor(f: &mut Formatter<'_>, (id, actor): (usize, &Actor)) -> fmt::Result {
    write!(f, r#"{{"id":{id},"pos":{}"#, triple(actor.position))?;
    let offset = |offset: Option<usize>| offset.map(|offset| offset as i64);
    let number = |id: Option<ActorId>| id.map(|id| id.0.into());
    let fields: [(&str, Option<i64>); 17] = [
        ("beta", Some(actor.heading.0.into())),
        ("gen_body", Some(actor.generic_body.0.into())),
        ("body", actor.body.map(i64::from)),
        ("gen_anim", Some(actor.animation.0.into())),
        ("anim", actor.playback.entry.map(|entry| entry.0.into())),
        ("frame", Some(actor.playback.reached.into())),
        ("life_points", Some(actor.life_points.into())),
        ("move", Some(actor.move_type.0.into())),
        ("flags", Some(actor.flags.bits().into())),
        ("work_flags", Some((actor.work - UNTRACED).bits().into())),
        ("life_offset", offset(actor.cursors.life)),
        ("track_offset", offset(actor.cursors.track)),
        ("label", actor.cursors.label.map(i64::from)),
        ("zone", actor.zone.map(i64::from)),
        ("touching", number(actor.touching)),
        ("hit_by", number(actor.hit_by)),
        ("carried_by", number(actor.carrier.map(|Carrier::Actor(id)| id))),
    ];
    fields.iter().try_for_each(|(key, value)| write!(f, r#","{key}":{}"#, value.unwrap_or(-1)))?;
    f.write_str("}")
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
