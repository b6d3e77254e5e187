//! The control flow of a Life script.
//!
//! Most of a turn is tests that fail, which need only a [`View`]. An instruction that may change
//! the world gives that up, and takes a new one afterwards.

use lba2_formats::script::{Language, life as op};

use super::conditions::{self, Reading};
use super::questions::{Criterion, Question, Test};
use super::{Command, Run};
use crate::Assets;
use crate::world::script::Scripts;
use crate::world::script::cursor::{Cursor, MOST_STEPS, endless};
use crate::world::script::reader::{Reader, destination};
use crate::world::{Actor, ActorId, Actors, Outcome, World};

/// An actor and its script, borrowed apart from the rest of the world.
struct View<'w> {
    own: &'w Actor,
    script: &'w [u8],
    tests: &'w [Option<Test>],
}

impl<'w> View<'w> {
    #[inline(always)]
    fn of(id: ActorId, actors: &'w Actors, scripts: &'w Scripts) -> Self {
        let (script, tests) = (scripts.get(id, Language::Life), scripts.tests(id).by_offset());
        Self { own: &actors[id], script, tests }
    }
}

#[inline(always)]
pub(in crate::world) fn run(world: &mut World, assets: &Assets<'_>, id: ActorId) -> Outcome {
    let Some(offset) = world.actors[id].cursors.life else { return Ok(()) };
    if world.trail.is_kept {
        return resume_with_trail(world, assets, id, offset);
    }
    resume::<false>(world, assets, id, offset)
}

#[cold]
#[inline(never)]
fn resume_with_trail(world: &mut World, assets: &Assets<'_>, id: ActorId, start: usize) -> Outcome {
    resume::<true>(world, assets, id, start)
}

#[inline(always)]
fn resume<const TRAIL: bool>(
    world: &mut World,
    assets: &Assets<'_>,
    id: ActorId,
    mut start: usize,
) -> Outcome {
    follow::<TRAIL>(world, assets, id, &mut start)
        .inspect_err(|_| Cursor::new(id, Language::Life, start).begin(world))?;
    world.running = None;
    Ok(())
}

/// Runs to the end of the turn, with `start` at the current instruction.
#[inline(always)]
fn follow<const TRAIL: bool>(
    world: &mut World,
    assets: &Assets<'_>,
    id: ActorId,
    start: &mut usize,
) -> Outcome {
    let mut view = View::of(id, &world.actors, &world.scripts);
    for _ in 0..MOST_STEPS {
        let at = *start;
        let cursor = || Cursor::new(id, Language::Life, at);
        if TRAIL {
            let place = cursor().place(world);
            world.trail.add(place);
        }
        if let Some(Some(test)) = view.tests.get(*start) {
            let copy;
            let (test, value) = if test.question.acts {
                copy = *test;
                let value = conditions::ask(world, assets, cursor(), &copy.question)?;
                view = View::of(id, &world.actors, &world.scripts);
                (&copy, value)
            } else {
                (test, conditions::look(world, view.own, &test.question)?)
            };
            world.last_reading = value;
            let holds = test.criterion.admits(value);
            if let Some(next) = test.fork[usize::from(holds)] {
                *start = next.get().into();
                continue;
            }
            let opcode = view.script[*start];
            *start = match (holds, opcode) {
                (true, op::IF | op::AND_IF) | (false, op::OR_IF) => test.next(*start, false)?,
                (true, op::IF_EDGE | op::IF_ONCE) | (false, op::IF_EDGE_HELD) => {
                    let test = *test;
                    cursor().patch(world, 0, &[flipped(opcode)])?;
                    view = View::of(id, &world.actors, &world.scripts);
                    test.next(*start, !holds)?
                }
                _ => test.next(*start, true)?,
            };
            continue;
        }

        let mut reader = Reader::at(view.script, *start);
        let opcode = reader.u8()?;
        let jump = match opcode {
            op::END | op::STOP_LIFE => {
                world.actors[id].cursors.life = None;
                return Ok(());
            }
            op::RETURN | op::END_BEHAVIOUR => return Ok(()),
            op::NOP | op::END_IF | op::DEFAULT | op::END_SWITCH => None,
            op::BEHAVIOUR_HEADER => reader.u8().map(|_| None)?,
            op::GOTO | op::ELSE | op::BREAK => Some(reader.i16()?),
            op::SWITCH => {
                let (question, next) = (Question::decode(&mut reader)?, reader.offset());
                world.last_reading = conditions::ask(world, assets, cursor(), &question)?;
                let value = (world.last_reading as i16).into();
                world.actors[id].cursors.switch = Reading { value, literal: question.literal };
                *start = next;
                view = View::of(id, &world.actors, &world.scripts);
                continue;
            }
            op::CASE | op::OR_CASE => {
                let (target, Reading { value, literal }) = (reader.i16()?, view.own.cursors.switch);
                let holds = Criterion::decode(&mut reader, literal)?.admits(value);
                (holds == (opcode == op::OR_CASE)).then_some(target)
            }
            // It is faulty, or it would have been decoded. This finds the cause.
            _ if Test::has_opcode(opcode) => Test::decode(view.script, *start).map(|_| None)?,
            _ => {
                let mut run = Run::begin(world, assets, cursor(), reader.offset());
                if let Command::EndsTurn = run.execute(opcode)? {
                    return Ok(());
                }
                *start = run.cursor.offset;
                view = View::of(id, &world.actors, &world.scripts);
                continue;
            }
        };
        *start = jump.map_or(Ok(reader.offset()), destination)?;
    }
    Err(endless())
}

/// The opcode that a latch turns into, which is how it remembers.
fn flipped(opcode: u8) -> u8 {
    match opcode {
        op::IF_EDGE => op::IF_EDGE_HELD,
        op::IF_EDGE_HELD => op::IF_EDGE,
        _ => op::IF_ONCE_SPENT,
    }
}
