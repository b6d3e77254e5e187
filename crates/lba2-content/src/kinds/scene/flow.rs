//! Where execution goes: targets, loops, behaviours, and the engine's slips between instructions.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use lba2_formats::script::{Instruction, Language, Role, life, track};
use lba2_lang::Spot;

use super::listing::{Listing, Listings};
use super::rules;
use crate::check::At;

const ATTRACT_DEMO: RangeInclusive<usize> = 193..=221;
const MAX_CHOICES: usize = 10;
const HERO: usize = 0;

pub(super) fn check(listings: &Listings<'_>, at: &mut At<'_, '_>) {
    for listing in listings.all() {
        ending(listing, at);
        targets(listings, listing, at);
        match listing.language {
            Language::Life => {
                engine_slips(listing, at);
                choices(listing, at);
                case_widths(listing, at);
            }
            Language::Track => endless_loops(listing, at),
        }
    }
    unreachable_behaviours(listings, at);
}

/// Whether the instruction after this one never runs next.
fn leaves(language: Language, opcode: u8) -> bool {
    use life::{
        BREAK, DIE, ELSE, END, END_BEHAVIOUR, GAME_OVER, GOTO, QUIT, RETURN, STOP_LIFE, THE_END,
    };
    match language {
        Language::Life => matches!(
            opcode,
            END | END_BEHAVIOUR
                | RETURN
                | DIE
                | STOP_LIFE
                | GAME_OVER
                | THE_END
                | QUIT
                | GOTO
                | ELSE
                | BREAK
        ),
        Language::Track => matches!(opcode, track::END | track::STOP | track::GOTO),
    }
}

fn ending(listing: &Listing<'_>, at: &mut At<'_, '_>) {
    let (language, spot) = (listing.language, Spot::whole().within(listing.part()));
    if let Some(error) = &listing.error {
        return at.raise(rules::BROKEN_SCRIPT, spot, error);
    }
    // A Track does not run until it is started, so it may be empty.
    let last = listing.instructions.last();
    let open = last.map_or(language == Language::Life, |it| !leaves(language, it.opcode));
    at.raise_if(open, rules::BROKEN_SCRIPT, spot, "the script has no end");
}

fn targets(listings: &Listings<'_>, listing: &Listing<'_>, at: &mut At<'_, '_>) {
    for (index, it) in listing.instructions.iter().enumerate() {
        let Some((to, offset)) = listings.target(listing, it) else { continue };
        let spot = listing.spot(index);
        match (offset, it.find(Role::Jump), listing.language) {
            // This switches the script off.
            (-1, None, _) => {}
            (-1, _, Language::Track) if it.opcode == track::GOTO => {
                at.raise(rules::GOTO_NOWHERE, spot, "the Track goes to -1");
            }
            _ if to.error.is_none() && to.index_at(offset).is_none() => {
                let (actor, script) = (to.actor, to.language.name());
                let message =
                    format!("no instruction starts at {offset} in actor {actor}'s {script}");
                at.raise(rules::STRAY_TARGET, spot, message);
            }
            _ => {}
        }
    }
}

fn engine_slips(listing: &Listing<'_>, at: &mut At<'_, '_>) {
    let in_demo = ATTRACT_DEMO.contains(&at.number());
    for (index, it) in listing.instructions.iter().enumerate() {
        match (it.opcode, it.arguments()) {
            (life::SET_MOVE_OF, [actor, _, _]) => at.raise_if(
                ![HERO, listing.actor].contains(&(actor.value as usize)),
                rules::MOVE_OF_DEAD,
                listing.spot(index),
                format_args!("this goes wrong if actor {} is dead", actor.value),
            ),
            (life::ASK | life::ASK_AS, _) if in_demo => {
                at.raise(rules::ASK_IN_DEMO, listing.spot(index), "a question in the attract demo");
            }
            _ => {}
        }
    }
}

/// Counts only answers with no branch between them, which are sure to be queued together.
fn choices(listing: &Listing<'_>, at: &mut At<'_, '_>) {
    let mut queued = 0;
    for (index, it) in listing.instructions.iter().enumerate() {
        if it.opcode == life::ADD_CHOICE {
            queued += 1;
            let message = format_args!("this is answer {queued}");
            at.raise_if(
                queued == MAX_CHOICES + 1,
                rules::TOO_MANY_CHOICES,
                listing.spot(index),
                message,
            );
        } else if queued > 0
            && (matches!(it.opcode, life::ASK | life::ASK_AS)
                || leaves(Language::Life, it.opcode)
                || it.find(Role::Jump).is_some())
        {
            queued = 0;
        }
    }
}

fn case_widths(listing: &Listing<'_>, at: &mut At<'_, '_>) {
    let mut open = Vec::new();
    for (index, it) in listing.instructions.iter().enumerate() {
        match (it.opcode, it.arguments()) {
            (life::SWITCH, _) => open.extend(it.condition().and_then(|row| row.result)),
            (life::END_SWITCH, _) => _ = open.pop(),
            (life::END_BEHAVIOUR, _) => open.clear(),
            (life::CASE | life::OR_CASE, [.., value]) if let Some(switched) = open.last() => {
                let (stored, read) = (value.operand.width.size(), switched.width.size());
                let message =
                    format_args!("the value has size {stored}, and its switch size {read}");
                at.raise_if(stored != read, rules::CASE_WIDTH, listing.spot(index), message);
            }
            _ => {}
        }
    }
}

fn may_wait(opcode: u8) -> bool {
    use track::*;
    matches!(
        opcode,
        GO_TO
            | BACK_TO
            | FLY_TO
            | TURN_TO
            | TURN_RANDOM
            | FACE_HERO
            | WAIT_ANIM
            | WAIT_ANIMS
            | WAIT_SECONDS
            | WAIT_SECONDS_RANDOM
            | WAIT_TENTHS
            | WAIT_TENTHS_RANDOM
            | WAIT_DOOR
            | WAIT_FILM
            | WAIT_FILM_FRAME
    )
}

fn endless_loops(listing: &Listing<'_>, at: &mut At<'_, '_>) {
    let target = |it: &Instruction<'_>| listing.index_at(it.find(Role::Jump)?);
    // For each instruction, the one that is sure to follow it within the tick.
    let mut next = Vec::with_capacity(listing.instructions.len());
    let mut straight_from = 0;
    for (index, it) in listing.instructions.iter().enumerate() {
        let follower = match it.opcode {
            track::GOTO => target(it),
            track::LOOP => {
                target(it).filter(|to| (straight_from..=index).contains(to)).and(Some(index + 1))
            }
            opcode if may_wait(opcode) || leaves(Language::Track, opcode) => None,
            _ => Some(index + 1),
        };
        if follower != Some(index + 1) {
            straight_from = index + 1;
        }
        next.push(follower);
    }

    let mut reached_from = vec![None; next.len()];
    for start in 0..next.len() {
        let mut index = start;
        while reached_from[index].is_none() {
            reached_from[index] = Some(start);
            let Some(follower) = next[index].filter(|&to| to < next.len()) else { break };
            let closes = reached_from[follower] == Some(start);
            at.raise_if(closes, rules::ENDLESS_TRACK, listing.spot(index), "this loop never waits");
            index = follower;
        }
    }
}

fn unreachable_behaviours(listings: &Listings<'_>, at: &mut At<'_, '_>) {
    let lives: Vec<_> = listings.lives().collect();
    if lives.iter().any(|life| life.error.is_some()) {
        return;
    }
    // Where each behaviour starts, and then where the last one ends.
    let bounds = |life: &&Listing<'_>| -> Vec<usize> {
        let all = life.instructions.iter().zip(1..);
        let ends = all.filter(|(it, _)| it.opcode == life::END_BEHAVIOUR).map(|(_, after)| after);
        [0].into_iter().chain(ends).chain([life.instructions.len()]).collect()
    };
    let bounds: Vec<_> = lives.iter().map(bounds).collect();

    let mut pending: Vec<_> = (0..lives.len()).map(|actor| (actor, 0)).collect();
    let mut reached: BTreeSet<_> = pending.iter().copied().collect();
    while let Some((actor, behaviour)) = pending.pop() {
        let body = bounds[actor][behaviour]..bounds[actor][behaviour + 1];
        for it in &lives[actor].instructions[body] {
            if let Some((to, offset)) = listings.target(lives[actor], it)
                && to.language == Language::Life
                && let Some(index) = to.index_at(offset)
            {
                let found = (to.actor, bounds[to.actor].partition_point(|&s| s <= index) - 1);
                pending.extend(reached.insert(found).then_some(found));
            }
        }
    }

    for (life, bounds) in lives.iter().zip(&bounds) {
        // What follows the last `end_behaviour` is no behaviour.
        for (behaviour, &start) in bounds[..bounds.len() - 2].iter().enumerate() {
            let unreached = !reached.contains(&(life.actor, behaviour));
            at.raise_if(
                unreached,
                rules::UNREACHABLE,
                life.spot(start),
                "nothing starts this behaviour",
            );
        }
    }
}
