//! The actors of a save.

use lba2_formats::room::{Code, Collision};
use lba2_formats::save::{Context, Object};
use lba2_formats::scene::Scene;
use lba2_formats::vocabulary::{ActorFlags, WorkFlags};
use lba2_formats::{Angle, AnimationId, Bounds, EntityId, Vec3};

use super::saved::unknown;
use crate::Assets;
use crate::DecorId;
use crate::rate::{Rate, Turn};
use crate::world::actor::{AnimationNumber, BodyNumber, MoveNumber};
use crate::world::actors::Actors;
use crate::world::appearance::{self, Film, Repetition};
use crate::world::movement::Carrier;
use crate::world::playback::Playback;
use crate::world::script::Cursors;
use crate::world::{Actor, ActorId, Outcome, Time, entering};

/// What a save lacks comes from the scene.
pub(super) fn all(assets: &Assets<'_>, scene: &Scene, context: &Context) -> Outcome<Actors> {
    let described = scene.actors.iter().map(|actor| Actor::described(&actor.attributes, Time(0)));
    let mut actors: Actors = described.collect();
    actors.hero_mut().colour = entering::HERO_COLOUR;
    for (id, saved) in actors.ids().zip(&context.objects) {
        let mut actor = actor(saved, &actors, id).map_err(|error| error.of_actor(id, None))?;
        if id == ActorId::HERO {
            actor.entity = EntityId(context.behaviour.into());
        }
        animate(&mut actor, saved, assets).map_err(|error| error.of_actor(id, None))?;
        actors[id] = actor;
    }
    Ok(actors)
}

/// Refuses a place so far away that sums would overflow.
pub(super) fn near(point: Vec3) -> Outcome<Vec3> {
    entering::refuse_far(point, "a place in the save").map(|()| point)
}

fn actor(saved: &Object, actors: &Actors, id: ActorId) -> Outcome<Actor> {
    const NOBODY: u8 = 255;
    let other = |number: u8| (number != NOBODY).then(|| actors.id(number.into())).transpose();
    let unless_none = |number: i16| (number != -1).then_some(number);
    let [min, max] = [0, 1].map(|end| saved.bounds.map(|axis| axis[end]).into());
    let (turn, mode) = (&saved.turn, saved.animation_mode);
    let mut actor = Actor {
        position: near(saved.position)?,
        previous: near(saved.previous_position)?,
        heading: Angle(saved.beta as i16),
        previous_heading: Angle(saved.previous_beta as i16),
        pitch: Angle::wrapping(saved.alpha),
        roll: Angle::wrapping(saved.gamma),
        bounds: Bounds { min, max },
        flags: ActorFlags::from_bits_retain(saved.flags),
        work: WorkFlags::from_bits_retain(saved.work_flags),
        entity: EntityId(saved.entity as i16),
        generic_body: BodyNumber(saved.generic_body),
        body: unless_none(saved.body as i16),
        next_body: unless_none(saved.next_body as i16),
        sprite: saved.sprite,
        animation: AnimationNumber(saved.generic_animation),
        next_animation: AnimationNumber(saved.next_generic_animation),
        talk_animation: AnimationNumber(saved.dialogue_animation),
        repetition: match mode {
            0 => Repetition::Loop,
            1 => Repetition::Once,
            2 => Repetition::Insistent,
            4 => Repetition::Final,
            _ => return Err(unknown("animation mode", mode)),
        },
        move_type: MoveNumber(saved.move_mode),
        speed: saved.turn_speed,
        turn: Turn {
            rate: Rate { speed: turn.speed, owed: turn.remainder, since: Time(turn.time.0) },
            current: Angle::wrapping(turn.current),
            goal: Angle::wrapping(turn.target),
        },
        info: saved.info,
        door_width: saved.door_width,
        carrier: match saved.carrier {
            number @ Carrier::FIRST_DECOR.. => {
                Some(Carrier::Decor(DecorId((number - Carrier::FIRST_DECOR) as usize)))
            }
            number => other(number as u8)?.map(Carrier::Actor),
        },
        touching: other(saved.touched_object)?,
        collision: Collision(saved.brick_collision & !GRAZED),
        grazed: saved.brick_collision & GRAZED != 0,
        ground: Code(saved.floor_code),
        zone: unless_none(saved.zone),
        life_points: saved.life,
        armour: saved.armour,
        force: saved.hit_force,
        hit_by: other(saved.hit_by)?,
        bonus: saved.option_flags as i16,
        cursors: Cursors {
            life: saved.life_offset.try_into().ok(),
            track: saved.track_offset.try_into().ok(),
            label: unless_none(saved.label),
            label_offset: saved.track_label_offset,
            saved_track: saved.remembered_label,
            saved_behaviour: saved.remembered_behaviour,
            // A `case` always follows its `switch` within one turn.
            ..Cursors::default()
        },
        ..actors[id].clone()
    };
    share_out(&mut actor, saved)?;
    Ok(actor)
}

/// Set in the collision's byte when a corner met the scenery.
const GRAZED: u8 = 0x80;

/// Reads the words whose meaning depends on the kind of actor.
fn share_out(actor: &mut Actor, saved: &Object) -> Outcome {
    let (words @ [clip, first, last], size) = (saved.action, saved.super_hit_size);
    if actor.has(ActorFlags::FILM) {
        let [first, last] = [first, last].map(|frame| i32::from(frame as i16));
        actor.film = Film { clip: clip as u32, first, last, rate: size, started: Time(0) };
    } else if actor.has(ActorFlags::PUSHABLE) {
        actor.push = near(words.into())?;
    } else {
        let (centre, reach) = (near(words.into())?, Vec3::from([size; 3]));
        actor.super_hit = Bounds { min: centre - reach, max: centre + reach };
    }
    if actor.is_sprite() {
        actor.door_origin = near(saved.animation.moved)?;
    }
    Ok(())
}

/// The engine looks up the animation of an actor with a body again, and keeps its frame numbers.
fn animate(actor: &mut Actor, saved: &Object, assets: &Assets<'_>) -> Outcome {
    if actor.is_sprite() {
        return Ok(());
    }
    let listed = appearance::look_up(assets, actor.entity, actor.animation)?;
    let own = Some(AnimationId(saved.animation.entry as i16)).filter(|entry| entry.0 != -1);
    actor.actions = listed.actions;
    if let Some(entry) = if actor.body.is_some() { listed.entry } else { own } {
        actor.playback = Playback::saved(entry, &saved.animation, assets)?;
    }
    Ok(())
}
