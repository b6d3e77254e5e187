//! The arrow keys.

use lba2_formats::vocabulary::GenericAnimation as Animation;
use lba2_formats::vocabulary::{Inputs, WorkFlags};

use super::{ARROWS, BUTTONS, Steered};
use crate::world::Outcome;
use crate::world::appearance::Repetition;
use crate::world::hero::{Acting, Climb, Jump, Pushing};

const ALONG: Inputs = Inputs::UP.union(Inputs::DOWN);

pub(super) fn walk(steered: &mut Steered<'_, '_>) -> Outcome {
    let actor = steered.actor();
    if actor.plays(&[Animation::Idle, Animation::Land]) || actor.is(WorkFlags::ANIMATION_TURNS) {
        steered.world.hero.jump = Jump::None;
    }
    if steered.holds(Inputs::DODGE) && steered.holds(Inputs::LEFT | Inputs::RIGHT) {
        steered.world.keys.held -= BUTTONS;
    }
    if steered.holds(BUTTONS) && steered.world.hero.acting == Acting::No {
        return Ok(());
    }
    if steered.holds(ALONG) {
        let hero = &mut steered.world.hero;
        if matches!(hero.jump, Jump::Started(_)) {
            // A jump goes on for as long as he does not let go and press again.
            if hero.steered_with.intersects(ALONG) && hero.climbing.is_none() {
                return Ok(());
            }
            hero.jump = Jump::None;
        }
        hero.held_by_keys = false;
    }
    stop_if_keys_changed(steered)?;
    go_along(steered)?;
    go_round(steered)
}

fn stop_if_keys_changed(steered: &mut Steered<'_, '_>) -> Outcome {
    let hero = &mut steered.world.hero;
    let changed = hero.steered_with ^ steered.world.keys.held;
    let let_go = std::mem::take(&mut hero.held_by_keys) && changed.intersects(ARROWS | BUTTONS);
    if let_go
        || (hero.climbing.is_some() && changed.intersects(ARROWS))
        || hero.pushing == Pushing::LetGo
    {
        hero.pushing = Pushing::No;
        steered.stand()?;
    }
    Ok(())
}

fn go_along(steered: &mut Steered<'_, '_>) -> Outcome {
    if steered.holds(Inputs::UP) {
        let hero = &steered.world.hero;
        if hero.pushing != Pushing::No {
            steered.world.hero.held_by_keys = true;
            return steered.play(Animation::Push, Repetition::Meanwhile);
        }
        if hero.climbing == Some(Climb::Up) {
            return Ok(());
        }
        go(steered, Animation::Walk, Animation::DodgeForward)?;
        if !steered.world.hero.at_ladder {
            return Ok(());
        }
        steered.world.hero.climbing = Some(Climb::Up);
    }
    let descending =
        steered.world.hero.climbing == Some(Climb::Down) || steered.plays(Animation::LadderDown);
    if steered.holds(Inputs::DOWN) && !descending {
        go(steered, Animation::BackUp, Animation::DodgeBack)?;
        if steered.world.hero.at_ladder {
            steered.world.hero.climbing = Some(Climb::Down);
        }
    }
    Ok(())
}

fn go_round(steered: &mut Steered<'_, '_>) -> Outcome {
    if !steered.holds(Inputs::LEFT | Inputs::RIGHT)
        || matches!(steered.world.hero.jump, Jump::Started(_))
    {
        return Ok(());
    }
    if !steered.plays(Animation::Idle) {
        steered.world.hero.held_by_keys = true;
        steered.turn_unless_animated();
        Ok(())
    } else if steered.holds(Inputs::LEFT) {
        go(steered, Animation::TurnLeft, Animation::DodgeLeft)
    } else {
        go(steered, Animation::TurnRight, Animation::DodgeRight)
    }
}

fn go(steered: &mut Steered<'_, '_>, plain: Animation, dodge: Animation) -> Outcome {
    steered.world.hero.held_by_keys = true;
    if !steered.holds(Inputs::DODGE) {
        steered.play(plain, Repetition::Loop)
    } else if steered.actor().repetition != Repetition::Insistent {
        steered.play(dodge, Repetition::Insistent)
    } else {
        Ok(())
    }
}
