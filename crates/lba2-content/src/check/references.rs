//! References to what does not exist, things that nothing refers to, and the engine's own numbers.

use std::collections::BTreeSet;

use foldhash::HashMap;
use lba2_formats::vocabulary::EngineVariable;
use lba2_formats::{Entries, Namespace};
use lba2_lang::Spot;

use super::{Checker, Rule, rules};
use crate::kinds::scene::rules::{MISSING_ENTITY, MISSING_SCENE, NEVER_SET};
use crate::record::RecordId;
use crate::refs::{Access, ENGINE_USES, Reference};
use crate::{Content, Game};

rules! {
    "References"
    MISSING_IMPACT: Error "missing-impact",
        "An impact number at or past the end of the table.",
        "It runs other memory as a script, and crashes or exits.",
        "Add the impact, or use one that exists.";
    MISSING_FLOW: Error "missing-flow",
        "A flow number past the end of the table.",
        "It uses other memory as the emitter, which can hold a slot for good.",
        "Add the flow, or use one that exists.";
    MISSING_SHAPE: Error "missing-shape",
        "A shape number that is negative or past the end of the table.",
        "It draws other memory as the shape.",
        "Add the shape, or use one that exists.";
    MISSING_SPRITE: Error "missing-sprite",
        "A sprite with no entry, alone or in a run from first to last.",
        "It exits or crashes once the sprite is visible.",
        "Add the sprite, or use one that exists.";
    MISSING_BODY: Error "missing-body",
        "A body number that is negative or has no entry in `objfix.hqr`.",
        "It exits when the body is thrown.",
        "Add the body, or use one that exists.";
    CLOSING_SAMPLE: Error "closing-sample",
        "The sample number just past the last one, which is the archive's closing slot.",
        "It takes a stale header for the entry and plays junk.",
        "Add the sample, or use one that exists.";
    MISSING_SAMPLE: Warning "missing-sample",
        "Any other sample with no entry.",
        "It plays nothing.",
        "Add the sample, or use one that exists.";
    MISSING_ASSET: Error "missing-asset",
        "Any other number that has no entry: a character, an animation, a room, a brick and so on.",
        "It exits, or reads other memory, once the asset is needed.",
        "Add the asset, or use one that exists.";
    ENGINE_SLOT: Warning "engine-slot",
        "Impact 0, flow 0, shape 0 or shape 1 was renumbered or left out.",
        "It uses these by number, and shows whatever is there now.",
        "Keep the slot for its purpose, and give new things other numbers.";
    UNUSED: Note "unused",
        "Nothing refers to it. This is said only when everything that could is present.",
        "It never uses it.",
        "Use it, or remove it.";
}

pub(super) fn check(checker: &mut Checker<'_>, content: &Content) {
    let mut known = HashMap::default();
    for (user, reference) in checker.index.all() {
        let missing = known.entry((reference.namespace, &reference.numbers));
        if let Some((rule, number)) = *missing.or_insert_with(|| first_missing(content, reference))
        {
            let message = format!("there is no {} {number}", reference.namespace);
            checker.at(user.clone()).raise(rule, reference.spot, message);
        }
    }
    // What is missing from a source with errors, or from an unreadable asset, may be the very use.
    let complete = checker.index.is_complete() && content.failed.is_empty();
    if complete {
        never_set(checker);
    }
    for &(namespace, number, purpose) in ENGINE_USES {
        let Some(record) = RecordId::of(namespace, number) else { continue };
        if let Some(what) = displaced(content, namespace, &record) {
            let message = format!("{record} is {purpose}, and {what}");
            checker.at(record).raise(ENGINE_SLOT, Spot::whole(), message);
        }
    }
    for &namespace in Namespace::ALL.iter().filter(|_| complete) {
        for (number, record) in checker.index.unused(checker.game, namespace) {
            let message = format!("nothing uses {namespace} {number}");
            checker.at(record).raise(UNUSED, Spot::whole(), message);
        }
    }
}

fn never_set(checker: &mut Checker<'_>) {
    let index = checker.index;
    let with = |access| index.all().filter(move |(_, reference)| reference.access == Some(access));
    let set: BTreeSet<_> = with(Access::Write).map(|(_, write)| write.numbers.start()).collect();
    for (user, read) in with(Access::Read) {
        let number = *read.numbers.start();
        if !set.contains(&number) && EngineVariable::from_number(number).is_none() {
            let message = format!("nothing in the game sets game_var {number}");
            checker.at(user.clone()).raise(NEVER_SET, read.spot, message);
        }
    }
}

/// Whether `game` has an asset, unless the archive that would say is absent or unreadable.
pub(crate) fn exists(game: &Game, namespace: Namespace, number: i64) -> Option<bool> {
    let count = game.count(namespace)?;
    let record = usize::try_from(number).ok().filter(|&number| number < count);
    Some(record.and_then(|number| RecordId::of(namespace, number)).is_some_and(|r| game.has(&r)))
}

fn first_missing(content: &Content, reference: &Reference) -> Option<(&'static Rule, i64)> {
    let Reference { namespace, ref numbers, .. } = *reference;
    let record = |number| RecordId::of(namespace, usize::try_from(number).ok()?);
    // A source with errors is not in the game, but it is not missing either.
    let pending = |number| record(number).is_some_and(|record| content.failed.contains(&record));
    content.game.count(namespace)?;
    let number = numbers
        .clone()
        .find(|&n| exists(&content.game, namespace, n) == Some(false) && !pending(n))?;
    let rule = match namespace {
        Namespace::Impact => MISSING_IMPACT,
        Namespace::Flow => MISSING_FLOW,
        Namespace::Shape => MISSING_SHAPE,
        Namespace::Sprite | Namespace::ActorSprite => MISSING_SPRITE,
        Namespace::Entity => {
            content.game.count(namespace).filter(|&n| n > 0).and(Some(MISSING_ENTITY))?
        }
        Namespace::FixedBody => MISSING_BODY,
        Namespace::Scene => MISSING_SCENE,
        Namespace::Sample => {
            let home = record(0)?.archive();
            let closing = number == content.game.slot_count(&home) as i64;
            if closing { CLOSING_SAMPLE } else { MISSING_SAMPLE }
        }
        _ => MISSING_ASSET,
    };
    Some((rule, number))
}

/// How the project took an asset out of its slot, if it did. Editing it there is fine.
fn displaced(content: &Content, namespace: Namespace, record: &RecordId) -> Option<String> {
    let RecordId::Item { table, .. } = record else { return None };
    let Some(original) = content.base.record(record).ok()? else {
        let mut others = content.sources().iter().map(|source| &source.record);
        let has_sources = others.any(|other| other.index_in(*table).is_some() && other > record);
        let gap = has_sources && content.sources().get(record).is_none();
        return gap.then(|| "the project leaves it empty".into());
    };
    if content.changes.get(record)?.is_none() {
        return Some("the project removes it".into());
    }
    let moved = content.changes.iter().find(|(other, bytes)| {
        other.asset().is_some_and(|(of, _)| of == namespace) && bytes.as_ref() == Some(&original)
    });
    moved.map(|(other, _)| format!("the project moves it to {other}"))
}
