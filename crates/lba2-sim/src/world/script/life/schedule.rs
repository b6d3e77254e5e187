//! Commands that choose where an actor's two scripts go on from.

use lba2_formats::GameVarId;
use lba2_formats::script::{self, Language, life as op, track};
use lba2_formats::vocabulary::WorkFlags;

use super::{Command, Run, inventory};
use crate::Error;
use crate::world::script::cursor::Cursor;
use crate::world::{ActorId, Outcome, World};

const STOPPED: i16 = -1;

#[inline(always)]
pub(super) fn execute(run: &mut Run<'_, '_>, opcode: u8) -> Outcome<Command> {
    match opcode {
        op::SET_BEHAVIOUR | op::SET_BEHAVIOUR_OF => {
            if let (Some(id), target) = (run.subject(opcode == op::SET_BEHAVIOUR_OF)?, run.i16()?) {
                run.world.actors[id].cursors.life = offset(target)?;
            }
        }
        op::SAVE_BEHAVIOUR | op::SAVE_BEHAVIOUR_OF => {
            if let Some(id) = run.subject(opcode == op::SAVE_BEHAVIOUR_OF)? {
                let cursors = &mut run.world.actors[id].cursors;
                cursors.saved_behaviour = cursors.life.map_or(STOPPED, |offset| offset as i16);
            }
        }
        op::RESTORE_BEHAVIOUR | op::RESTORE_BEHAVIOUR_OF => {
            if let Some(id) = run.subject(opcode == op::RESTORE_BEHAVIOUR_OF)? {
                let cursors = &mut run.world.actors[id].cursors;
                cursors.life = offset(cursors.saved_behaviour)?;
            }
        }
        op::SET_TRACK | op::SET_TRACK_OF => {
            if let (Some(id), target) = (run.subject(opcode == op::SET_TRACK_OF)?, run.i16()?) {
                set_track(run.world, id, target)?;
            }
        }
        op::PAUSE_TRACK | op::PAUSE_TRACK_OF => {
            if let Some(id) = run.subject(opcode == op::PAUSE_TRACK_OF)? {
                set_track(run.world, id, STOPPED)?;
                let cursors = &mut run.world.actors[id].cursors;
                cursors.saved_track = cursors.label_offset;
            }
        }
        op::RESUME_TRACK | op::RESUME_TRACK_OF => {
            if let Some(id) = run.subject(opcode == op::RESUME_TRACK_OF)? {
                set_track(run.world, id, run.world.actors[id].cursors.saved_track)?;
            }
        }
        op::STORE_LABEL => {
            let (var, label) = (GameVarId(run.u8()?), run.own().cursors.label);
            inventory::assign(run.world, var, label.unwrap_or(0).max(0));
        }
        op::SET_TRACK_FROM_VAR => {
            let var = usize::from(run.u8()?);
            let steps = run.world.scripts.get(run.id, Language::Track);
            let wanted = run.world.progress.game_vars[var] as u8;
            let found = find_label(steps, wanted).or_else(|| find_label(steps, 0));
            set_track(run.world, run.id, found.map_or(STOPPED, |offset| offset as i16))?;
        }
        _ => return Ok(Command::Unknown),
    }
    Ok(Command::Done)
}

fn offset(target: i16) -> Outcome<Option<usize>> {
    match target {
        STOPPED => Ok(None),
        0.. => Ok(Some(target as usize)),
        _ => Err(Error::new(format_args!("offset {target} is outside the script"))),
    }
}

/// The search ends at the first `end`, whatever follows it.
fn find_label(steps: &[u8], label: u8) -> Option<usize> {
    script::starts(Language::Track, steps)
        .take_while(|&(_, opcode)| opcode != track::END)
        .map(|(offset, _)| offset)
        .find(|&offset| steps[offset..].starts_with(&[track::LABEL, label]))
}

/// A label at the target counts as passed at once.
fn set_track(world: &mut World, id: ActorId, target: i16) -> Outcome {
    abandon_step(world, id)?;
    let (cursors, steps) = (&mut world.actors[id].cursors, world.scripts.get(id, Language::Track));
    cursors.track = offset(target)?;
    if let Some(&[track::LABEL, label, ..]) = cursors.track.and_then(|offset| steps.get(offset..)) {
        (cursors.label, cursors.label_offset) = (Some(label.into()), target);
    }
    Ok(())
}

/// Resets what the Track's current step keeps in its own bytes, so that it can start afresh.
fn abandon_step(world: &mut World, id: ActorId) -> Outcome {
    let Some(offset) = world.actors[id].cursors.track else { return Ok(()) };
    world.actors[id].work -= WorkFlags::TRACK_TURNS;
    let step = Cursor::new(id, Language::Track, offset);
    match *world.scripts.get(id, Language::Track).get(offset..).unwrap_or_default() {
        [track::FACE_HERO, ..] => step.patch(world, 1, &[0xff; 2]),
        [track::TURN_RANDOM, ..] => step.patch(world, 3, &[0xff; 2]),
        [track::TURN_TO, _, high, ..] => step.patch(world, 2, &[high & 0x7f]),
        [track::WAIT_ANIMS, ..] => step.patch(world, 2, &[0]),
        [track::LOOP, count, ..] => step.patch(world, 2, &[count]),
        [
            track::WAIT_SECONDS
            | track::WAIT_TENTHS
            | track::WAIT_SECONDS_RANDOM
            | track::WAIT_TENTHS_RANDOM,
            ..,
        ] => step.patch(world, 2, &[0; 4]),
        _ => Ok(()),
    }
}
