//! Whether a case's expectations are met.

use std::ops::RangeInclusive;

use lba2_formats::{SceneId, Vec3};
use lba2_lang::scene::Local;
use lba2_sim::{Actor, ActorId, Amount, Expectation, Happening, Name};
use serde::Serialize;

use super::conditions::{Condition, Trait, ZONE};
use super::{PlayError, Playthrough};

/// What became of one expectation.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Verdict {
    /// Its description, or else its conditions in words.
    pub expected: String,
    /// Whether it was met.
    pub passed: bool,
    /// The tick that decided it.
    pub tick: u64,
    /// What was so instead, if it was not met.
    pub found: Option<String>,
}

/// An expectation that is still open.
struct Watch<'a> {
    wanted: &'a Expectation,
    ticks: RangeInclusive<u64>,
    /// Whose actors and variables the conditions mean.
    scene: SceneId,
    conditions: Vec<Condition>,
}

impl Playthrough<'_> {
    /// Plays to the end of the case, and gives a verdict on each expectation.
    pub fn judge(mut self, expectations: &[Expectation]) -> Result<Vec<Verdict>, PlayError> {
        let mut watches = Vec::new();
        for (index, wanted) in expectations.iter().enumerate() {
            let (scene, conditions) = (self.guide.conditions(wanted, self.world.scene()))
                .map_err(|cause| PlayError(format!("expect[{index}]: {cause}")))?;
            let last = wanted.at.or(wanted.by).map_or(u64::MAX, u64::from);
            watches.push(Watch {
                wanted,
                ticks: wanted.at.unwrap_or(0).into()..=last,
                scene,
                conditions,
            });
        }
        let mut verdicts = vec![None; watches.len()];
        loop {
            let tick = self.world.ticks();
            for (watch, verdict) in watches.iter().zip(&mut verdicts) {
                if verdict.is_none() && watch.ticks.contains(&tick) {
                    let held = self.all_hold(watch);
                    *verdict =
                        (held || tick == *watch.ticks.end()).then(|| self.verdict(watch, held));
                }
            }
            if !self.step()? {
                break;
            }
        }
        let close = |(watch, verdict): (&Watch<'_>, Option<Verdict>)| {
            // A game that has ended stays so on the ticks that were never played.
            let held = watch.wanted.ending.is_some() && self.all_hold(watch);
            verdict.unwrap_or_else(|| self.verdict(watch, held))
        };
        Ok(watches.iter().zip(verdicts).map(close).collect())
    }

    fn all_hold(&self, watch: &Watch<'_>) -> bool {
        watch.conditions.iter().all(|condition| self.holds(watch.scene, condition))
    }

    fn holds(&self, scene: SceneId, condition: &Condition) -> bool {
        let (world, progress) = (&self.world, self.world.progress());
        match *condition {
            Condition::Scene(scene) => world.scene() == scene,
            Condition::GameVar(id, amount) => {
                amount.admits(progress.game_vars[usize::from(id.0)].into())
            }
            Condition::SceneVar(id, amount) => {
                world.scene() == scene && amount.admits(progress.scene_vars[usize::from(id)].into())
            }
            Condition::Of(id, wanted) => {
                self.actor(scene, id).is_some_and(|actor| wanted.fits(actor))
            }
            Condition::Said { by, ref lines, .. } => {
                world.events().iter().any(|event| match event.what {
                    Happening::Said { actor, island, text, .. }
                    | Happening::Asked { actor, island, text, .. } => {
                        lines.contains(&(island, text.0 as u16))
                            && by.is_none_or(|by| (scene, by) == (self.began_in, actor))
                    }
                    _ => false,
                })
            }
            Condition::Ending(ending) => world.ending() == Some(ending),
        }
    }

    /// An actor of `scene`, while that is loaded.
    fn actor(&self, scene: SceneId, id: ActorId) -> Option<&Actor> {
        self.world.actors().get(usize::from(id.0)).filter(|_| self.world.scene() == scene)
    }

    fn verdict(&mut self, watch: &Watch<'_>, held: bool) -> Verdict {
        let (&Watch { wanted, scene, .. }, tick) = (watch, self.world.ticks());
        let when = match (wanted.never, wanted.at, wanted.by) {
            (false, Some(tick), _) => format!("at tick {tick}"),
            (false, _, Some(tick)) => format!("by tick {tick}"),
            (false, ..) => "at some time".into(),
            (true, Some(tick), _) => format!("not at tick {tick}"),
            (true, _, Some(tick)) => format!("never up to tick {tick}"),
            (true, ..) => "never".into(),
        };
        let all: Vec<_> = watch.conditions.iter().map(|it| self.wording(scene, it)).collect();
        let expected =
            wanted.description.clone().unwrap_or(format!("{when}: {}", all.join(" and ")));
        let passed = held != wanted.never;
        let found = (!passed).then(|| {
            let mut facts = Vec::new();
            for condition in &watch.conditions {
                if held || !self.holds(scene, condition) {
                    facts.push(self.fact(scene, condition));
                }
            }
            facts.extend(self.world.ending().map(|_| self.ending_in_words()));
            facts.dedup();
            format!("at tick {tick}: {}", facts.join(" and "))
        });
        Verdict { expected, passed, tick, found }
    }

    fn ending_in_words(&self) -> String {
        let ended =
            self.world.ending().map(|ending| format!("the game ends with {}", ending.name()));
        ended.unwrap_or_else(|| "the game goes on".into())
    }

    /// What is so now, of whatever `condition` is about.
    fn fact(&mut self, scene: SceneId, condition: &Condition) -> String {
        let (now, progress) = (self.world.scene(), self.world.progress());
        let fact = match *condition {
            Condition::GameVar(id, _) => Condition::GameVar(
                id,
                Amount::Exactly(progress.game_vars[usize::from(id.0)].into()),
            ),
            Condition::SceneVar(id, _) if now == scene => Condition::SceneVar(
                id,
                Amount::Exactly(progress.scene_vars[usize::from(id)].into()),
            ),
            Condition::Of(id, wanted) if let Some(actor) = self.actor(scene, id) => {
                Condition::Of(id, wanted.as_in(actor))
            }
            Condition::Said { .. } if self.holds(scene, condition) => {
                return self.wording(scene, condition);
            }
            Condition::Said { .. } => return "the line is not said".into(),
            Condition::Ending(_) => return self.ending_in_words(),
            _ => Condition::Scene(now),
        };
        self.wording(scene, &fact)
    }

    fn wording(&mut self, scene: SceneId, condition: &Condition) -> String {
        let guide = &mut self.guide;
        match *condition {
            Condition::Scene(scene) => format!("hero is in {}", guide.scene(scene)),
            Condition::GameVar(id, amount) => format!("{} is {amount}", guide.game_var(id)),
            Condition::SceneVar(id, amount) => {
                format!("{} is {amount}", guide.local(scene, Local::Var, id.into()))
            }
            Condition::Of(id, wanted) => {
                let words = match wanted {
                    Trait::Near([x, y, z], 0) => format!("is at {x}, {y}, {z}"),
                    Trait::Near([x, y, z], reach) => format!("is within {reach} of {x}, {y}, {z}"),
                    Trait::Zone(..0) => "is in no zone".into(),
                    Trait::Zone(zone) => format!("is in {}", guide.local(scene, ZONE, zone)),
                    Trait::Label(..0) => "has passed no label".into(),
                    Trait::Label(label) => {
                        format!("is at {}", guide.local(scene, Local::Label(id.0.into()), label))
                    }
                    Trait::Life(amount) => format!("has {amount} life points"),
                    Trait::Dead(dead) => if dead { "is dead" } else { "is alive" }.into(),
                };
                format!("{} {words}", guide.actor(scene, id))
            }
            Condition::Said { by, ref name, .. } => {
                let speaker = by.map_or_else(|| "someone".into(), |by| guide.actor(scene, by));
                match name {
                    Name::Number(id) => format!("{speaker} says text {id}"),
                    Name::Word(words) => format!("{speaker} says \"{words}\""),
                }
            }
            Condition::Ending(ending) => format!("the game ends with {}", ending.name()),
        }
    }
}

impl Trait {
    /// The same trait as `actor` has it.
    fn as_in(self, actor: &Actor) -> Self {
        let Vec3 { x, y, z } = actor.position();
        match self {
            Self::Near(..) => Self::Near([x, y, z], 0),
            Self::Zone(_) => Self::Zone(actor.zone().map_or(-1, i64::from)),
            Self::Label(_) => Self::Label(actor.label().map_or(-1, i64::from)),
            Self::Life(_) => Self::Life(Amount::Exactly(actor.life_points().into())),
            Self::Dead(_) => Self::Dead(actor.is_dead() || actor.life_points() <= 0),
        }
    }

    fn fits(self, actor: &Actor) -> bool {
        match (self, self.as_in(actor)) {
            (Self::Near(place, reach), Self::Near(own, _)) => {
                let square = |length: u32| u128::from(length).pow(2);
                (0..3).map(|axis| square(place[axis].abs_diff(own[axis]))).sum::<u128>()
                    <= square(reach)
            }
            (Self::Life(amount), _) => amount.admits(actor.life_points().into()),
            (wanted, own) => wanted == own,
        }
    }
}
