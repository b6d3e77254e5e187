//! Commands on zones and the camera, and those that leave the scene.

use lba2_formats::scene::Zone;
use lba2_formats::script::life as op;
use lba2_formats::vocabulary::{EngineVariable, ZoneKind};
use lba2_formats::{Angle, GameVarId, SceneId};

use super::{Command, Run, inventory};
use crate::world::zones::{self, AIMED, ON};
use crate::world::{Arrival, Ending, Outcome, Passage, camera};

#[inline(always)]
pub(super) fn execute(run: &mut Run<'_, '_>, opcode: u8) -> Outcome<Command> {
    match opcode {
        op::SET_EXIT_ZONE => set(run, ZoneKind::Exit)?,
        op::SET_CAMERA_ZONE => set(run, ZoneKind::Camera)?,
        op::SET_FRAGMENT_ZONE => set(run, ZoneKind::Fragment)?,
        op::SET_LADDER_ZONE => set(run, ZoneKind::Ladder)?,
        op::SET_CONVEYOR_ZONE => set(run, ZoneKind::Conveyor)?,
        op::SET_DAMAGE_ZONE => set(run, ZoneKind::Damage)?,
        op::SET_RAIL_ZONE => set(run, ZoneKind::Rail)?,

        op::CAMERA_FOLLOW => {
            let (id, world) = (run.actor()?, &mut *run.world);
            world.camera.follows = id;
            world.camera.cell = camera::cell_at(world, id);
            zones::revisit(world, run.assets, id)?;
            camera::look_at(world, world.camera.cell);
        }
        op::CENTER_CAMERA => {
            run.world.camera.swing = Angle::wrapping(i32::from(run.u8()?) * (Angle::TURN / 4));
            camera::look_ahead(run.world);
        }
        op::SET_CINEMA => {
            let mode = run.u8()?;
            match std::mem::replace(&mut run.world.camera.cinema, mode) {
                old if old == mode => {}
                _ if mode == 0 => run.world.camera.redraw = true,
                _ => {
                    inventory::assign(run.world, GameVarId(EngineVariable::EscapePressed as u8), 0)
                }
            }
        }

        op::CHANGE_SCENE => {
            run.world.passage =
                Some(Passage { scene: SceneId(run.u8()?.into()), arrival: Arrival::Start });
        }
        op::THE_END | op::QUIT => {
            run.world.ending = Some(if opcode == op::QUIT { Ending::Exit } else { Ending::TheEnd });
            return Ok(Command::EndsTurn);
        }
        _ => return Ok(Command::Unknown),
    }
    Ok(Command::Done)
}

/// Gives a state to every zone of a kind that has the number.
fn set(run: &mut Run<'_, '_>, kind: ZoneKind) -> Outcome {
    let (number, state, world) = (i32::from(run.u8()?), i32::from(run.u8()?), &mut *run.world);
    let is_named = |zone: &&mut Zone| zone.known_kind() == Some(kind) && zone.id() == number;
    let on = if state == 0 { 0 } else { ON };
    for zone in world.zones.iter_mut().filter(is_named) {
        match kind {
            ZoneKind::Exit => zone.info7 = zone.info7 & !ON | on,
            ZoneKind::Camera => zone.info7 = zone.info7 & !(ON | AIMED) | on,
            ZoneKind::Fragment => {
                if (std::mem::replace(&mut zone.info2, state) != 0) != (state != 0) {
                    world.land.set_fragment(zone, state != 0, run.assets)?;
                    world.camera.redraw = true;
                }
            }
            _ => zone.info1 = state,
        }
    }
    Ok(())
}
