//! What an animation does on reaching a frame.
//!
//! Actions go by the names, and their operands in the order, of
//! [`ActionSpec`](lba2_formats::entity::ActionSpec).

mod throwing;

use lba2_formats::entity::{Action, Record};
use lba2_formats::vocabulary::WorkFlags;
use lba2_formats::{Bounds, FlowId, ImpactId, SampleId, Vec3};

pub(super) use self::throwing::place_shot;
use super::magic::{ball, lightning};
use super::{ActorId, Outcome, World, appearance, extras};
use crate::Assets;

/// In place of a frame: the animation has started, or has come round again.
pub(super) const START: i32 = -1;

/// The samples that an interior floor's footstep is counted from.
const LEFT_STEPS: i64 = 60;
const RIGHT_STEPS: i64 = 75;

/// Does what the actor's animation has for the key frame that it has just reached.
pub(super) fn run(world: &mut World, assets: &Assets<'_>, id: ActorId, frame: i32) -> Outcome {
    let Some((entity, index)) = world.actors[id].actions else { return Ok(()) };
    let Some(Record::Animation { actions, .. }) = assets.entity(entity)?.records.get(index) else {
        return Ok(());
    };
    let mut pass = Pass { world, assets, id, thrown: None };
    let mut cue = i64::from(frame) + 1;
    for action in actions {
        let (name, values) = (action.spec().name, action.values());
        // At a start, a jump foot moves the cue on, and it stays there for the rest of the list.
        if frame == START && matches!(name, "left_jump" | "right_jump") {
            cue = pass.world.actors[id].playback.ahead as i64;
        }
        match (name, values) {
            ("immune", &[first, last]) if (first..=last).contains(&cue) => {
                pass.world.actors[id].work |= WorkFlags::SHIELDED;
            }
            _ if !is_timed(action) => pass.amend(name, values),
            (_, [at, operands @ ..]) if *at == cue => pass.perform(name, operands)?,
            // The engine loses its place in the list after a dart that is not due.
            ("dart", _) => break,
            _ => {}
        }
    }
    Ok(())
}

fn is_timed(action: &Action) -> bool {
    action.spec().operands.first().is_some_and(|field| field.name == "frame")
}

/// One run through an animation's actions.
struct Pass<'w, 'a> {
    world: &'w mut World,
    assets: &'w Assets<'a>,
    id: ActorId,
    /// The slot of the last thing thrown.
    thrown: Option<usize>,
}

impl Pass<'_, '_> {
    fn perform(&mut self, name: &str, operands: &[i64]) -> Outcome {
        let (id, assets) = (self.id, self.assets);
        let actor = &mut self.world.actors[id];
        match (name, operands) {
            ("hit", &[force]) => self.strike(force as u8),
            ("hero_hit", _) => self.strike(self.world.progress.magic_force()),
            ("hit_within", &[force, x, y, z, half_side]) => {
                self.strike_within(force as u8, self.place([x, y, z]), half_side as i32);
            }
            ("deflect", _) => actor.work |= WorkFlags::DEFLECTING,
            ("set_box", &[x0, y0, z0, x1, y1, z1]) => {
                actor.bounds = Bounds { min: vector([x0, y0, z0]), max: vector([x1, y1, z1]) };
            }
            ("restore_box", _) if actor.body.is_some() => {
                actor.bounds = appearance::box_of_body(actor, assets)?;
            }
            ("left_jump", _) => {
                actor.work = (actor.work - WorkFlags::RIGHT_JUMP) | WorkFlags::LEFT_JUMP;
            }
            ("right_jump", _) => {
                actor.work = (actor.work - WorkFlags::LEFT_JUMP) | WorkFlags::RIGHT_JUMP;
            }
            ("left_step", _) => self.step(LEFT_STEPS),
            ("right_step", _) => self.step(RIGHT_STEPS),
            ("sound" | "random_sound" | "tuned_sound" | "repeat_sound", &[sample, ..]) => {
                self.sound(sample);
            }
            ("magic_ball_sound", _) => self.sound(ball::sound(self.world).0.into()),
            ("lightning", _) => lightning::cast(self.world, id),
            ("flow", &[x, y, z, flow]) => {
                let (heading, at) = (actor.heading, self.place([x, y, z]));
                extras::start_flow(self.world, assets, FlowId(flow as u8), at, heading)?;
            }
            ("impact", &[x, y, z, impact]) => {
                let at = self.place([x, y, z]);
                extras::fire_impact(self.world, assets, ImpactId(impact as i16), at, id)?;
            }
            _ => self.thrown = self.throw(name, operands)?.or(self.thrown),
        }
        Ok(())
    }

    /// Where an offset in the actor's own axes is.
    fn place(&self, offset: [i64; 3]) -> Vec3 {
        let (actor, Vec3 { x, y, z }) = (&self.world.actors[self.id], vector(offset));
        actor.position + Vec3 { y, ..self.world.turned([x, z], actor.heading) }
    }

    fn strike(&mut self, force: u8) {
        let actor = &mut self.world.actors[self.id];
        (actor.force, actor.work) = (force, actor.work | WorkFlags::HITTING);
    }

    fn strike_within(&mut self, force: u8, centre: Vec3, half_side: i32) {
        let actor = &mut self.world.actors[self.id];
        if !actor.is(WorkFlags::WAIT_SUPER_HIT) {
            let reach = Vec3::new(half_side, half_side, half_side);
            actor.super_hit = Bounds { min: centre - reach, max: centre + reach };
            (actor.force, actor.work) = (force, actor.work | WorkFlags::SUPER_HITTING);
        }
    }

    fn step(&mut self, samples: i64) {
        match self.world.actors[self.id].ground.footstep() {
            0 => {}
            footstep => self.sound(samples + i64::from(footstep)),
        }
    }

    fn sound(&mut self, sample: i64) {
        let position = self.world.actors[self.id].position;
        extras::sound_at(self.world, SampleId(sample as i16), position);
    }
}

fn vector(operands: [i64; 3]) -> Vec3 {
    operands.map(|n| n as i32).into()
}
