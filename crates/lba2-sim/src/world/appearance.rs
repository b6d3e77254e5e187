//! Giving an actor another body, sprite or animation.

use lba2_formats::entity::{BodyBox, Record};
use lba2_formats::vocabulary::{ActorFlags, GenericAnimation, GenericBody, WorkFlags};
use lba2_formats::{AnimationId, Bounds, CharacterId, EntityId, Vec3};

use super::actor::{AnimationNumber, BodyNumber};
use super::playback::Playback;
use super::{Actor, ActorId, Outcome, Time, World, actions};
use crate::{Assets, Error};

/// What an animation's actions have switched on, and its end switches off.
pub(super) const OF_ACTIONS: WorkFlags = WorkFlags::HITTING
    .union(WorkFlags::SUPER_HITTING)
    .union(WorkFlags::WAIT_SUPER_HIT)
    .union(WorkFlags::DEFLECTING)
    .union(WorkFlags::LEFT_JUMP)
    .union(WorkFlags::RIGHT_JUMP);

/// How an animation plays, and what may cut it short.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Repetition {
    /// It loops, and others come back to it.
    #[default]
    Loop,
    Once,
    /// Once, and only another of these or a final one interrupts it.
    Insistent,
    /// It loops, but nothing comes back to it.
    Meanwhile,
    /// Nothing interrupts it.
    Final,
}

/// The run of frames that an animated sprite is showing.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Film {
    pub(super) clip: u32,
    pub(super) first: i32,
    pub(super) last: i32,
    /// Frames a second: 0 when it stands still.
    pub(super) rate: i16,
    pub(super) started: Time,
}

pub(super) fn set_body(
    world: &mut World,
    assets: &Assets<'_>,
    id: ActorId,
    number: impl Into<BodyNumber>,
) -> Outcome {
    let mut number = number.into();
    if id == ActorId::HERO && number == GenericBody::Tunic {
        number = world.hero.outfit(&world.progress).into();
    }
    let actor = &mut world.actors[id];
    if actor.is_sprite() {
        return Ok(());
    }
    let records = &assets.entity(actor.entity)?.records;
    let find = |wanted: BodyNumber| {
        records.iter().find_map(|record| match *record {
            Record::Body { number, entry, bounds } if number == wanted.0 => Some((entry, bounds)),
            _ => None,
        })
    };
    let found = find(number).or_else(|| find(GenericBody::Normal.into()));
    let Some((entry, own_box)) =
        found.filter(|&(entry, _)| number != BodyNumber::NONE && entry != -1)
    else {
        (actor.generic_body, actor.body, actor.next_body) = (BodyNumber::NONE, None, None);
        (actor.bounds, actor.playback.stirred) = (Bounds::default(), true);
        return Ok(());
    };
    if actor.body != Some(entry) {
        (actor.generic_body, actor.next_body, actor.playback.stirred) = (number, Some(entry), true);
        if actor.body.is_none() || world.first_tick {
            actor.body = Some(entry);
        }
    }
    actor.bounds = match own_box {
        Some(BodyBox { min_x, min_y, min_z, max_x, max_y, max_z }) => {
            Bounds { min: [min_x, min_y, min_z].into(), max: [max_x, max_y, max_z].into() }
        }
        None => box_of_body(actor, assets)?,
    };
    Ok(())
}

/// A box that is square in plan, from the body that shows now: not from one that is waiting to.
pub(super) fn box_of_body(actor: &Actor, assets: &Assets<'_>) -> Outcome<Bounds> {
    let Bounds { min, max } = assets.character(CharacterId(actor.body.unwrap_or(-1)))?.bounds;
    let Vec3 { x, z, .. } = max - min;
    let half = if actor.has(ActorFlags::SMALL_BOX) { x.min(z) / 2 } else { x.wrapping_add(z) / 4 };
    let (half, bottom, top) = (half as i16, min.y as i16, max.y as i16);
    let less = half.wrapping_neg();
    Ok(Bounds { min: [less, bottom, less].into(), max: [half, top, half].into() })
}

pub(super) fn set_sprite(actor: &mut Actor, assets: &Assets<'_>, sprite: i16) -> Outcome {
    actor.sprite = sprite;
    if actor.is_sprite() && sprite != -1 && actor.body != Some(sprite) {
        actor.body = Some(sprite);
        actor.bounds = assets.actor_box(sprite, actor.has(ActorFlags::FILM))?.bounds();
    }
    Ok(())
}

/// An animation as an entity lists it.
#[derive(Clone, Copy)]
pub(super) struct Listed {
    pub(super) number: AnimationNumber,
    pub(super) entry: Option<AnimationId>,
    pub(super) actions: Option<(EntityId, usize)>,
}

/// The entity's animation of that number or, failing that, its idle one.
pub(super) fn look_up(
    assets: &Assets<'_>,
    entity: EntityId,
    wanted: AnimationNumber,
) -> Outcome<Listed> {
    let records = &assets.entity(entity)?.records;
    let find = |wanted: AnimationNumber| {
        let found = records.iter().enumerate().find_map(|(index, record)| match record {
            Record::Animation { number, entry, actions } if *number == wanted.0 => Some(Listed {
                number: wanted,
                entry: Some(AnimationId(*entry)),
                actions: (!actions.is_empty()).then_some((entity, index)),
            }),
            _ => None,
        });
        found.filter(|listed| listed.entry != Some(AnimationId(-1)))
    };
    let idle = GenericAnimation::Idle.into();
    Ok(find(wanted).or_else(|| find(idle)).unwrap_or(Listed {
        number: idle,
        entry: None,
        actions: None,
    }))
}

/// Starts an animation, unless the one that is playing has the right of way. Tells whether the
/// actor now plays it.
pub(super) fn play(
    world: &mut World,
    assets: &Assets<'_>,
    id: ActorId,
    number: impl Into<AnimationNumber>,
    how: Repetition,
) -> Outcome<bool> {
    let (now, actor) = (world.clock.now, &mut world.actors[id]);
    if actor.is_sprite() || actor.repetition == Repetition::Final {
        return Ok(false);
    }
    let listed = look_up(assets, actor.entity, number.into())?;
    if listed.number == actor.animation && actor.playback.entry.is_some() {
        return Ok(true);
    }
    if how == Repetition::Loop {
        // Even if it has to wait, it is what comes next.
        actor.next_animation =
            if id == ActorId::HERO { GenericAnimation::Idle.into() } else { listed.number };
    }
    let insists = matches!(how, Repetition::Insistent | Repetition::Final);
    if actor.repetition == Repetition::Insistent && !insists {
        return Ok(false);
    }
    actor.repetition = if how == Repetition::Meanwhile { Repetition::Loop } else { how };
    switch_to(actor, listed, now, assets)?;
    actor.work -= OF_ACTIONS | WorkFlags::ANIMATION_ENDED | WorkFlags::SHIELDED;
    actor.work |= WorkFlags::NEW_FRAME;
    actions::run(world, assets, id, actions::START)?;
    Ok(true)
}

pub(super) fn switch_to(
    actor: &mut Actor,
    listed: Listed,
    now: Time,
    assets: &Assets<'_>,
) -> Outcome {
    (actor.body, actor.animation, actor.actions) = (actor.next_body, listed.number, listed.actions);
    match (listed.entry, actor.playback.entry) {
        (Some(entry), _) => actor.playback.start(entry, now, assets),
        (None, None) => Ok(()),
        (None, Some(_)) => Err(Error::new(format_args!("{} has no idle animation", actor.entity))),
    }
}

pub(super) fn set_frame(
    world: &mut World,
    assets: &Assets<'_>,
    id: ActorId,
    frame: i32,
) -> Outcome {
    let actor = &mut world.actors[id];
    if actor.playback.jump(frame, world.clock.now, assets)? {
        actor.body = actor.next_body;
    }
    Ok(())
}

/// Puts an actor straight on the first frame of an animation, whatever it was playing.
pub(super) fn restart(
    world: &mut World,
    assets: &Assets<'_>,
    id: ActorId,
    number: impl Into<AnimationNumber>,
) -> Outcome {
    let actor = &mut world.actors[id];
    let body = std::mem::replace(&mut actor.generic_body, BodyNumber::NONE);
    (actor.animation, actor.repetition) = (AnimationNumber::NONE, Repetition::Loop);
    strip(actor);
    set_body(world, assets, id, body)?;
    play(world, assets, id, number, Repetition::Loop).map(drop)
}

/// Leaves an actor upright, with no body and no pose.
pub(super) fn strip(actor: &mut Actor) {
    (actor.body, actor.next_body, actor.playback) = (None, None, Playback::default());
    (actor.pitch, actor.roll) = Default::default();
}
