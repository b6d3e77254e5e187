//! Commands for music and samples, which are the host's to play.

use lba2_formats::SampleId;
use lba2_formats::script::life as op;

use super::{Command, Run};
use crate::world::script::sound;
use crate::world::{Happening, Outcome};

/// The pitch, its spread and the volume.
type SampleSettings = [u8; 5];

#[inline(always)]
pub(super) fn execute(run: &mut Run<'_, '_>, opcode: u8) -> Outcome<Command> {
    match opcode {
        op::PLAY_MUSIC => {
            let music = run.u8()?;
            run.world.emit(Happening::Music(music));
        }
        op::PLAY_SAMPLE | op::PLAY_SAMPLE_RANDOM | op::REPEAT_SAMPLE | op::PLAY_SAMPLE_WITH => {
            let sample = SampleId(run.i16()?);
            match opcode {
                op::REPEAT_SAMPLE => _ = run.u8()?,
                op::PLAY_SAMPLE_WITH => _ = sample_settings(run)?,
                _ => {}
            }
            play(run, sample);
        }
        op::SET_SAMPLE_PARAMS => _ = sample_settings(run)?,
        op::LOOP_SAMPLE => {
            let sample = SampleId(run.i16()?);
            sound::start_looping(run.world, run.id, sample);
        }
        op::STOP_SAMPLE => {
            let sample = SampleId(run.i16()?);
            sound::stop(run.world, run.id, sample);
        }
        _ => return Ok(Command::Unknown),
    }
    Ok(Command::Done)
}

fn sample_settings(run: &mut Run<'_, '_>) -> Outcome<SampleSettings> {
    run.cursor.bytes(run.world)
}

pub(super) fn play(run: &mut Run<'_, '_>, sample: SampleId) {
    let position = Some(run.own().position);
    run.world.emit(Happening::Sound { sample, position });
}
