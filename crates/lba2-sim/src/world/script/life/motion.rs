//! Commands that place an actor, or choose how it moves.

use lba2_formats::Angle;
use lba2_formats::script::{Operand, life as op};
use lba2_formats::vocabulary::{MoveType, WorkFlags};

use super::{Command, Run};
use crate::world::actor::MoveNumber;
use crate::world::{ActorId, Outcome, buggy, combat, magic, placement, script, steering, wagon};

#[inline(always)]
pub(super) fn execute(run: &mut Run<'_, '_>, opcode: u8) -> Outcome<Command> {
    let now = run.world.now();
    match opcode {
        op::SET_MOVE | op::SET_MOVE_OF => {
            // For an actor with no life, the engine takes the argument for the next instruction.
            if let (Some(id), number) = (run.subject(opcode == op::SET_MOVE_OF)?, run.u8()?) {
                set_move(run, id, MoveNumber(number))?;
            }
        }
        op::SET_ANGLE => {
            run.own().heading = Angle(run.i16()?);
            run.own().stop_turning(now);
        }
        op::TURN_AROUND => {
            run.own().turn_by(Angle::TURN / 2);
            if run.own().move_type == MoveType::Wagon {
                wagon::turned_about(run.world, run.id);
            }
            combat::drop_riders(run.world, run.id);
        }
        op::TELEPORT => teleport(run)?,
        op::PLACE_BESIDE => {
            if let (Some(id), host) = (run.living()?, run.actor()?) {
                placement::put_beside(run.world, id, host);
            }
        }
        op::PLACE_DOOR_LEFT | op::PLACE_DOOR_RIGHT | op::PLACE_DOOR_UP | op::PLACE_DOOR_DOWN => {
            let (distance, door) = (i32::from(run.i16()?), run.own());
            let (at, shut) = (&mut door.position, door.door_origin);
            match opcode {
                op::PLACE_DOOR_DOWN => (door.heading, at.z) = (Angle(0), shut.z + distance),
                op::PLACE_DOOR_RIGHT => (door.heading, at.x) = (Angle(1024), shut.x + distance),
                op::PLACE_DOOR_UP => (door.heading, at.z) = (Angle(2048), shut.z - distance),
                _ => (door.heading, at.x) = (Angle(3072), shut.x - distance),
            }
            door.work -= WorkFlags::DOOR_MOVING;
            door.speed = 0;
        }
        op::INIT_BUGGY => {
            let mode = run.u8()?;
            buggy::adopt(run.world, run.assets, run.id, mode)?;
        }
        _ => return Ok(Command::Unknown),
    }
    Ok(Command::Done)
}

fn set_move(run: &mut Run<'_, '_>, id: ActorId, number: MoveNumber) -> Outcome {
    use MoveType::*;
    let (now, old) = (run.world.now(), run.world.actors[id].move_type.known());
    if old == Some(Wagon) {
        // The engine clears this on the script's owner, even when the wagon is another actor.
        run.own().work -= WorkFlags::MANUAL_FRAME;
    }
    if Operand::of_move(number.0.into()).is_some() {
        run.world.actors[id].info[3] = run.u8()?.into();
    }
    let actor = &mut run.world.actors[id];
    if matches!(old, Some(Wagon | Circle | Circle2 | Manual)) {
        actor.stop_turning(now);
    }
    if actor.drives() || number.drives() {
        buggy::change_move(run.world, run.assets, id, number)?;
    }
    let actor = &mut run.world.actors[id];
    actor.move_type = number;
    match number.known() {
        Some(Wagon) => actor.work |= WorkFlags::MANUAL_FRAME,
        Some(SameXz | SameXzAngle) if actor.carried_by().is_some() => actor.carrier = None,
        Some(Circle | Circle2) => {
            steering::start_circle(run.world, id)?;
            run.world.actors[id].info[2] = now.0.cast_signed();
        }
        _ => {}
    }
    if id == ActorId::HERO && number != Manual {
        magic::end_protection(run.world, run.assets)?;
    }
    Ok(())
}

fn teleport(run: &mut Run<'_, '_>) -> Outcome {
    let (point, actor) = (run.point()?, run.own());
    actor.position = point;
    if actor.move_type == MoveType::Wagon {
        wagon::forget_course(actor);
    }
    script::arrive(run.world, run.assets, run.id)
}
