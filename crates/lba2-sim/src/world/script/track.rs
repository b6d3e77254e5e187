//! Track scripts: lists of steps, each of which may take many ticks.

mod sprites;
mod travel;

use lba2_formats::script::{Language, track as op};
use lba2_formats::vocabulary::WorkFlags;
use lba2_formats::{Angle, SampleId};

use super::cursor::{Cursor, MOST_STEPS, endless};
use super::{reader, sound};
use crate::Assets;
use crate::world::actor::{AnimationNumber, BodyNumber};
use crate::world::appearance::{self, Repetition};
use crate::world::{Actor, ActorId, Happening, Outcome, Time, World, dialogue, sight};

const SECOND: i32 = 1000;
const TENTH: i32 = 100;

/// What a Track does after a step.
#[derive(Clone, Copy)]
enum Then {
    Next,
    /// It tries the same step again on the next tick.
    Wait,
    /// It takes the next step on the next tick.
    Rest,
    Jump(i16),
    Stop,
}

impl Then {
    fn wait_until(done: bool) -> Self {
        if done { Self::Next } else { Self::Wait }
    }
}

/// A Track that is taking its turn.
struct Step<'a, 'b> {
    world: &'a mut World,
    assets: &'a Assets<'b>,
    id: ActorId,
    cursor: Cursor,
}

#[inline(always)]
pub(in crate::world) fn run(world: &mut World, assets: &Assets<'_>, id: ActorId) -> Outcome {
    let Some(offset) = world.actors[id].cursors.track else { return Ok(()) };
    resume(world, assets, id, offset)
}

#[inline(always)]
fn resume(world: &mut World, assets: &Assets<'_>, id: ActorId, mut offset: usize) -> Outcome {
    let mut steps = 0..MOST_STEPS;
    let resumes_at = loop {
        let cursor = Cursor::new(id, Language::Track, offset);
        cursor.begin(world);
        if world.trail.is_kept {
            add_to_trail(world);
        }
        steps.next().ok_or_else(endless)?;
        let mut step = Step { world, assets, id, cursor };
        offset = match step.take()? {
            Then::Next => step.cursor.offset,
            Then::Jump(target) => reader::destination(target)?,
            Then::Wait => break Some(offset),
            Then::Rest => break Some(step.cursor.offset),
            Then::Stop => break None,
        };
    };
    (world.actors[id].cursors.track, world.running) = (resumes_at, None);
    Ok(())
}

#[cold]
#[inline(never)]
fn add_to_trail(world: &mut World) {
    if let Some(place) = world.running {
        world.trail.add(place);
    }
}

impl Step<'_, '_> {
    #[inline(always)]
    fn take(&mut self) -> Outcome<Then> {
        match self.byte()? {
            op::END | op::STOP => return Ok(Then::Stop),
            op::GOTO => return self.word().map(Then::Jump),
            op::LOOP => return self.repeat(),
            op::LABEL => self.label()?,

            op::WAIT_SECONDS => return self.wait(SECOND, false),
            op::WAIT_SECONDS_RANDOM => return self.wait(SECOND, true),
            op::WAIT_TENTHS => return self.wait(TENTH, false),
            op::WAIT_TENTHS_RANDOM => return self.wait(TENTH, true),

            op::SET_BODY => self.byte().and_then(|body| self.set_body(BodyNumber(body)))?,
            op::REMOVE_BODY => self.set_body(BodyNumber::NONE)?,
            op::SET_ANIM => return self.set_animation(),
            op::WAIT_ANIM => return Ok(self.wait_for_animation()),
            op::WAIT_ANIMS => return self.wait_for_animations(),
            op::SET_FRAME => self.set_frame()?,
            op::SET_BACKGROUND => {
                let on = self.byte()? != 0;
                sight::set_background(self.world, self.id, on);
            }

            op::GO_TO => return self.go_to(Angle(0)),
            op::BACK_TO => return self.go_to(Angle(2048)),
            op::FLY_TO => return self.fly_to(),
            op::TELEPORT => self.teleport()?,
            op::SET_SPEED => self.set_speed()?,
            op::SET_ANGLE => self.set_angle()?,
            op::TURN_TO => return self.turn_to(),
            op::FACE_HERO => return self.face_hero(),
            op::TURN_RANDOM => return self.turn_at_random(),

            op::OPEN_DOWN => self.open(Angle(0))?,
            op::OPEN_RIGHT => self.open(Angle(1024))?,
            op::OPEN_UP => self.open(Angle(2048))?,
            op::OPEN_LEFT => self.open(Angle(3072))?,
            op::CLOSE => self.close(),
            op::WAIT_DOOR => return Ok(self.wait_for_door()),

            op::SET_SPRITE => self.set_sprite()?,
            op::SET_FILM_FRAME => self.set_film_frame()?,
            op::SET_FILM_START => self.limit_film(|film| &mut film.first)?,
            op::SET_FILM_END => self.limit_film(|film| &mut film.last)?,
            op::PLAY_FILM => self.play_film()?,
            op::STOP_FILM => self.stop_film(),
            op::WAIT_FILM => return Ok(self.wait_for_film()),
            op::WAIT_FILM_FRAME => return self.wait_for_film_frame(),

            opcode @ (op::PLAY_SAMPLE
            | op::PLAY_SAMPLE_RANDOM
            | op::PLAY_SAMPLE_FLAT
            | op::LOOP_SAMPLE
            | op::STOP_SAMPLE) => self.sound(opcode)?,
            op::PLAY_VIDEO => self.play_video()?,
            // These concern only a mixer, and a world has none.
            op::SET_SAMPLE_REPEATS | op::SET_SAMPLE_SPREAD | op::SET_SAMPLE_PITCH => {
                _ = self.word()?
            }
            op::SET_SAMPLE_VOLUME => _ = self.byte()?,
            // `nop`, `remark`, `do`, `show_timer`, and any byte that the table lacks.
            _ => {}
        }
        Ok(Then::Next)
    }

    #[inline]
    fn actor(&mut self) -> &mut Actor {
        &mut self.world.actors[self.id]
    }

    #[inline(always)]
    fn byte(&mut self) -> Outcome<u8> {
        self.cursor.u8(self.world)
    }

    #[inline(always)]
    fn word(&mut self) -> Outcome<i16> {
        self.cursor.i16(self.world)
    }

    /// Rewrites the operand that was read last, which is where a step keeps its progress.
    fn remember(&mut self, bytes: &[u8]) -> Outcome {
        self.cursor.patch(self.world, self.cursor.offset - self.cursor.start - bytes.len(), bytes)
    }

    fn label(&mut self) -> Outcome {
        let (number, offset) = (self.byte()?, self.cursor.start as i16);
        let cursors = &mut self.actor().cursors;
        (cursors.label, cursors.label_offset) = (Some(number.into()), offset);
        Ok(())
    }

    fn repeat(&mut self) -> Outcome<Then> {
        let (count, left) = (self.byte()?, self.byte()?.wrapping_sub(1));
        self.remember(&[if left == 0 { count } else { left }])?;
        let target = self.word()?;
        Ok(if left == 0 { Then::Next } else { Then::Jump(target) })
    }

    #[inline(always)]
    fn wait(&mut self, unit: i32, at_random: bool) -> Outcome<Then> {
        const NOT_STARTED: Time = Time(0);
        let (count, stored) =
            (self.byte()?, Time(u32::from_le_bytes(self.cursor.bytes(self.world)?)));
        let deadline = match stored {
            NOT_STARTED if at_random => self.world.now() + self.world.random.below(count) * unit,
            NOT_STARTED => self.world.now() + i32::from(count) * unit,
            _ => stored,
        };
        let is_over = self.world.now() >= deadline;
        if is_over || deadline != stored {
            self.remember(&if is_over { NOT_STARTED } else { deadline }.0.to_le_bytes())?;
        }
        Ok(Then::wait_until(is_over))
    }

    fn set_body(&mut self, body: BodyNumber) -> Outcome {
        appearance::set_body(self.world, self.assets, self.id, body)
    }

    fn set_animation(&mut self) -> Outcome<Then> {
        let number = AnimationNumber(self.word()? as u16);
        appearance::play(self.world, self.assets, self.id, number, Repetition::Loop)
            .map(Then::wait_until)
    }

    fn wait_for_animation(&mut self) -> Then {
        let (now, actor) = (self.world.now(), self.actor());
        if !actor.is(WorkFlags::ANIMATION_ENDED) {
            return Then::Wait;
        }
        actor.stop_turning(now);
        Then::Rest
    }

    #[inline(always)]
    fn wait_for_animations(&mut self) -> Outcome<Then> {
        let (count, ended) = (self.byte()?, self.byte()?.wrapping_add(1));
        if !self.actor().is(WorkFlags::ANIMATION_ENDED) {
            return Ok(Then::Wait);
        }
        self.remember(&[if ended == count { 0 } else { ended }])?;
        Ok(Then::wait_until(ended == count))
    }

    fn set_frame(&mut self) -> Outcome {
        let frame = self.byte()?;
        if self.actor().is_sprite() {
            return Ok(());
        }
        appearance::set_frame(self.world, self.assets, self.id, frame.into())
    }

    fn sound(&mut self, opcode: u8) -> Outcome {
        let (sample, position) = (SampleId(self.word()?), Some(self.actor().position));
        match opcode {
            op::LOOP_SAMPLE => sound::start_looping(self.world, self.id, sample),
            op::STOP_SAMPLE => sound::stop(self.world, self.id, sample),
            op::PLAY_SAMPLE_FLAT => self.world.emit(Happening::Sound { sample, position: None }),
            _ => self.world.emit(Happening::Sound { sample, position }),
        }
        Ok(())
    }

    fn play_video(&mut self) -> Outcome {
        let name = self.cursor.name(self.world)?;
        dialogue::play_video(self.world, self.assets, &name)
    }
}
