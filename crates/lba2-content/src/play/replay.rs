//! Play that can be wound both ways, stopped at a line and looked into, for an editor.

mod drag;
mod inspection;
mod plan;
mod story;
mod walk;

use std::collections::BTreeSet;

use lba2_formats::script::Language;
use lba2_formats::{SampleId, SceneId};
use lba2_sim::{Assets, Happening, SceneCase, ScriptPlace, World};
use serde::{Deserialize, Serialize};

pub use self::drag::{Drag, Grip};
pub use self::inspection::{ActorState, Variables};
pub use self::plan::{Landmark, Plan};
pub use self::story::{Entry, Question, Speech, Story};
use super::{PlayError, Playthrough};
use crate::{Content, Location};

/// With more than this many, every other moment is let go.
const MOST_MOMENTS: usize = 128;
const FIRST_STRIDE: u64 = 25;
const MOST_SOUNDS: usize = 8;

/// A line of a source, counted from 1.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Line {
    /// The file, relative to the project.
    pub path: String,
    /// Its number.
    pub line: usize,
}

impl Line {
    pub(super) fn of(location: &Location) -> Option<Self> {
        let Location::Text { path, text, span } = location else { return None };
        Some(Self { path: path.clone(), line: lba2_lang::line_column(text, span.start).0 })
    }
}

/// What was met on the way to a tick.
#[derive(Debug, Clone, Default)]
#[non_exhaustive]
pub struct Passage {
    /// The breakpoint that cut it short, and whose script has it.
    pub stop: Option<(Line, ScriptPlace)>,
    /// The first few sounds that started.
    pub sounds: Vec<SampleId>,
}

#[derive(Clone)]
struct Moment {
    world: World,
    began_in: SceneId,
    story: Story,
}

/// A case that is played to any tick, from the nearest of a bounded number of kept moments.
pub struct Replay<'a> {
    play: Playthrough<'a>,
    story: Story,
    /// How many questions the case answers.
    answers: usize,
    /// One for each multiple of `stride` that has been reached.
    moments: Vec<Moment>,
    stride: u64,
}

impl<'a> Replay<'a> {
    /// A case that starts a new game, at tick 0.
    pub fn new(content: &'a Content, case: &SceneCase) -> Result<Self, PlayError> {
        if case.save.is_some() {
            return Err(PlayError("a replay starts from a scene, not from a save".into()));
        }
        let mut play = Playthrough::new(content, case, None)?;
        play.world.keep_trail();
        let (story, answers) = (Story::default(), case.answers.len());
        let mut replay = Self { play, story, answers, moments: Vec::new(), stride: FIRST_STRIDE };
        replay.take_note();
        Ok(replay)
    }

    /// Goes on with another case, keeping as much of the past as the two share.
    pub fn follow(&mut self, case: &SceneCase) -> Result<(), PlayError> {
        let content = self.play.guide.content;
        let player = super::player(content, case)?;
        let Some(shared) = self.play.player.agrees_until(&player).filter(|_| case.save.is_none())
        else {
            return Self::new(content, case).map(|fresh| *self = fresh);
        };
        self.play.player = player;
        self.moments.retain(|moment| moment.world.ticks() <= shared);
        if self.world().ticks() > shared {
            self.restore(self.moments.len() - 1);
        }
        Ok(())
    }

    /// Goes to `tick`, unless the end, a failure or an unanswered question comes first.
    pub fn seek(&mut self, tick: u64) {
        let nearest = (tick / self.stride).min(self.moments.len() as u64 - 1);
        if !(nearest * self.stride..=tick).contains(&self.world().ticks()) {
            self.restore(nearest as usize);
        }
        self.run(tick, &BTreeSet::new());
    }

    /// Plays on in the same way, but stops after a tick in which one of `breakpoints` runs.
    ///
    /// A step of a Track that goes on waiting does not count again.
    pub fn run(&mut self, tick: u64, breakpoints: &BTreeSet<Line>) -> Passage {
        let mut passage = Passage::default();
        while self.world().ticks() < tick && passage.stop.is_none() {
            let waiting = if breakpoints.is_empty() { Vec::new() } else { self.last_steps() };
            if !self.step() {
                break;
            }
            let sounds = self.world().events().iter().filter_map(|event| match event.what {
                Happening::Sound { sample, .. } => Some(sample),
                _ => None,
            });
            passage.sounds.extend(sounds.take(MOST_SOUNDS - passage.sounds.len()));
            if !breakpoints.is_empty() {
                passage.stop = self.first_of(breakpoints, waiting);
            }
        }
        passage
    }

    /// The state after the latest tick.
    pub fn world(&self) -> &World {
        self.play.world()
    }

    /// What that world reads from the game.
    pub fn assets(&self) -> &Assets<'a> {
        self.play.assets()
    }

    /// What has happened up to then.
    pub fn story(&self) -> &Story {
        &self.story
    }

    fn step(&mut self) -> bool {
        if self.story.question.is_some() || self.story.failure.is_some() {
            return false;
        }
        match self.play.advance() {
            Ok(false) => return false,
            Ok(true) => {}
            Err(error) => self.story.fail(&mut self.play, &error),
        }
        self.take_note();
        true
    }

    fn take_note(&mut self) {
        self.story.extend(&mut self.play, self.answers);
        if self.world().ticks() == self.moments.len() as u64 * self.stride {
            let (world, story) = (self.world().clone(), self.story.clone());
            self.moments.push(Moment { world, began_in: self.play.began_in, story });
        }
        if self.moments.len() > MOST_MOMENTS {
            self.stride *= 2;
            self.moments.retain(|moment| moment.world.ticks().is_multiple_of(self.stride));
        }
    }

    fn restore(&mut self, moment: usize) {
        let Moment { world, began_in, story } = self.moments[moment].clone();
        (self.play.world, self.play.began_in, self.story) = (world, began_in, story);
    }

    /// The step on which each Track ended its turn.
    fn last_steps(&self) -> Vec<ScriptPlace> {
        let steps = self.world().trail().iter().filter(|it| it.language == Language::Track);
        let mut steps: Vec<_> = steps.rev().copied().collect();
        steps.dedup_by_key(|step| step.actor);
        steps
    }

    fn first_of(
        &mut self,
        breakpoints: &BTreeSet<Line>,
        mut waiting: Vec<ScriptPlace>,
    ) -> Option<(Line, ScriptPlace)> {
        self.play.world.trail().iter().find_map(|&place| {
            let is_own =
                |it: &ScriptPlace| (it.actor, it.language) == (place.actor, place.language);
            let resumed = waiting.iter().position(is_own).map(|at| waiting.swap_remove(at));
            let line = self.play.guide.line(place).filter(|_| resumed != Some(place))?;
            breakpoints.contains(line).then(|| (line.clone(), place))
        })
    }
}
