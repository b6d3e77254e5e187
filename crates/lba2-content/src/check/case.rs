//! Hazards that lie in where and when impacts are fired, and so in a case rather than in a game.

use std::collections::{BTreeMap, BTreeSet};

use lba2_formats::impact::{Command, Impact};
use lba2_formats::{Namespace, Vec3};
use lba2_sim::{Case, View};

use super::references::{MISSING_IMPACT, exists};
use super::{Rule, rules};
use crate::kinds::impact::{Budget, FULL_POOL};
use crate::table::Table;
use crate::{Content, Finding, Location};

rules! {
    "Cases"
    DISTANT_SOUND: Warning "distant-sound",
        "A case fires a sound so far from a perspective camera that the squared distance overflows, as it does from 46,341 to 65,535 units.",
        "It plays the sound at full volume.",
        "Fire it nearer to the camera, or without a sample.";
}

impl Content {
    /// What is wrong with the impacts that `case` fires. `name` is what to call the case.
    pub fn check_case(&self, name: &str, case: &Case) -> Vec<Finding> {
        let view = View::new(case.setup.camera, case.setup.screen, case.setup.profile.rounding);
        let budgets: BTreeMap<_, _> =
            self.budgets().into_iter().map(|b| (b.impact as i64, b)).collect();
        let (mut findings, mut said) = (Vec::new(), BTreeSet::new());
        let mut running = Vec::<(i64, &Budget)>::new();
        for tick in 0..case.ticks {
            let now = i64::from(tick) * i64::from(case.setup.tick.0);
            for firing in case.fired_at(tick) {
                let number = i64::from(firing.impact.0);
                let mut raise = |rule: &'static Rule, message: String| {
                    if said.insert((rule.name, number)) {
                        let location = Location::Described(format!("{name}, tick {tick}"));
                        findings.push(Finding::of(rule, location, &message));
                    }
                };
                if exists(&self.game, Namespace::Impact, number) == Some(false) {
                    raise(MISSING_IMPACT, format!("there is no impact {number}"));
                }
                let Some(budget) = budgets.get(&number) else { continue };
                if !view.is_isometric()
                    && overflows(firing.position - view.eye())
                    && self.has_sound(budget.impact)
                {
                    raise(
                        DISTANT_SOUND,
                        format!("{} is too far away to be heard rightly", firing.impact),
                    );
                }
                running.retain(|&(end, _)| end > now);
                running
                    .push((budget.duration_ms.map_or(i64::MAX, |ms| now + i64::from(ms)), budget));
                if let Some(excess) = Budget::excess(running.iter().map(|&(_, budget)| budget)) {
                    raise(FULL_POOL, format!("with {}, there can be {excess}", firing.impact));
                    running.pop();
                }
            }
        }
        findings
    }

    fn has_sound(&self, impact: usize) -> bool {
        let script = self.game.items(Table::Impacts).ok().and_then(|items| items.get(impact));
        script.is_some_and(|bytes| {
            Impact::commands_in(bytes).any(|c| matches!(c, Command::Sample(_)))
        })
    }
}

/// Whether the engine's 32-bit square of this distance comes out negative.
fn overflows(offset: Vec3) -> bool {
    offset.to_array().iter().fold(0i32, |sum, n| sum.wrapping_add(n.wrapping_mul(*n))) < 0
}
