//! The buggy. Parked, it is an actor. Driven, it is the hero's body, and that actor has none.

mod chassis;
mod motor;

use lba2_formats::vocabulary::{ActorFlags, GenericBody, HeroMode, MoveType, WorkFlags};
use lba2_formats::{Angle, SceneId, Vec3, save};

pub(super) use self::chassis::{Chassis, roll};
use self::{chassis::Wheel, motor::Motor};
use super::actor::{BodyNumber, MoveNumber};
use super::room::WIDTH;
use super::{Actor, ActorId, Outcome, Time, World, appearance, entering, hero, placement};
use crate::{Assets, Error};

/// Those of a buggy that is seen from the next cube, as part of the view.
const DISTANT: ActorFlags = ActorFlags::NO_SHADOW
    .union(ActorFlags::BACKGROUND)
    .union(ActorFlags::NO_SHOCK)
    .union(ActorFlags::DEPTH_BUFFERED);

/// The game's one buggy, which outlives every scene.
#[derive(Debug, Clone, Default)]
pub(super) struct Buggy {
    /// The actor that last stood for it, unless it has never been placed.
    actor: Option<ActorId>,
    /// Whether that was in the scene that is loaded.
    pub(super) is_present: bool,
    parked: Parking,
    pub(super) motor: Motor,
    wheels: [Wheel; 4],
    /// How far its nose is down, for the next shot to allow for.
    pub(super) pitch: i16,
}

#[derive(Debug, Clone, Copy, Default)]
struct Parking {
    scene: SceneId,
    position: Vec3,
    heading: Angle,
}

impl Parking {
    fn of(actor: &Actor, scene: SceneId) -> Self {
        Self { scene, position: actor.position, heading: actor.heading }
    }
}

impl Buggy {
    pub(super) fn saved(context: &save::Context) -> Outcome<Self> {
        const PRESENT: u8 = 0x80;
        let (state, [saved, _]) = (context.buggy_state, &context.buggies);
        entering::refuse_far(saved.position, "the buggy")?;
        Ok(Self {
            actor: (state != 0).then_some(ActorId(state & !PRESENT)),
            is_present: state & PRESENT != 0,
            parked: Parking {
                scene: SceneId(saved.cube as i16),
                position: saved.position,
                heading: Angle::wrapping(saved.beta),
            },
            motor: Motor::saved(saved),
            wheels: saved.wheels.each_ref().map(Wheel::saved),
            pitch: saved.alpha as i16,
        })
    }

    /// Whether this actor stands for it.
    pub(super) fn is(&self, id: ActorId) -> bool {
        self.is_present && self.actor == Some(id)
    }
}

/// Has an actor stand for the buggy in this scene. Mode 2 parks it where the actor is, mode 0 never
/// does, and any other does so the first time.
#[cold]
pub(super) fn adopt(world: &mut World, assets: &Assets<'_>, id: ActorId, mode: u8) -> Outcome {
    world.actors[id].flags |= ActorFlags::PUSHABLE | ActorFlags::READS_GROUND;
    let shows = match (mode, world.buggy.actor) {
        (0, None) => return appearance::set_body(world, assets, id, BodyNumber::NONE),
        (2, _) | (_, None) => {
            world.buggy.parked = Parking::of(&world.actors[id], world.scene);
            true
        }
        _ => !world.actors.hero().drives() && bring_back(world, assets, id)?,
    };
    (world.buggy.actor, world.buggy.is_present) = (Some(id), true);
    let body = if shows { GenericBody::Normal.into() } else { BodyNumber::NONE };
    appearance::set_body(world, assets, id, body)
}

/// Puts an actor where the buggy was left, if that can be seen from here, and tells whether it can.
fn bring_back(world: &mut World, assets: &Assets<'_>, id: ActorId) -> Outcome<bool> {
    let Parking { scene, position, heading } = world.buggy.parked;
    let is_here = scene == world.scene;
    let offset = if is_here { Some(Vec3::ZERO) } else { offset_of(scene, world, assets)? };
    let actor = &mut world.actors[id];
    if let Some(offset) = offset {
        (actor.position, actor.heading) = (position + offset, heading);
        actor.flags = if is_here { actor.flags } else { DISTANT };
    }
    actor.stop_turning(world.clock.now);
    Ok(offset.is_some())
}

/// Where another scene starts, if it is on this cube of the island or on one of the eight around.
fn offset_of(scene: SceneId, world: &World, assets: &Assets<'_>) -> Outcome<Option<Vec3>> {
    let (here, there) = (world.settings, assets.scene(scene)?.settings);
    let [x, z] = [(here.map_x, there.map_x), (here.map_y, there.map_y)]
        .map(|(here, there)| i32::from(there) - i32::from(here));
    let is_near = there.exterior != 0 && there.island == here.island && x.abs().max(z.abs()) <= 1;
    Ok(is_near.then(|| Vec3::new(x * WIDTH, 0, z * WIDTH)))
}

/// Whoever's move type changes, it is the hero who gets in or out. A change between the buggy's two
/// move types only hands the wheel over.
#[cold]
pub(super) fn change_move(
    world: &mut World,
    assets: &Assets<'_>,
    id: ActorId,
    new: MoveNumber,
) -> Outcome {
    let old = world.actors[id].move_type;
    let hands_over = old.drives() && new.drives() && old != new;
    if old.drives() && !hands_over {
        get_out(world, assets)?;
    }
    if old == MoveType::BuggyManual {
        world.actors[id].stop_turning(world.clock.now);
    }
    if new.drives() {
        if !hands_over {
            get_in(world, assets)?;
        }
        world.actors[id].work.set(WorkFlags::MANUAL_FRAME, new == MoveType::BuggyManual);
    }
    Ok(())
}

fn get_in(world: &mut World, assets: &Assets<'_>) -> Outcome {
    let (now, car) = (world.clock.now, stand_in(world)?);
    world.buggy.motor.start(now);
    // It faces as it was parked, even if its actor has turned since.
    world.buggy.parked.position = world.actors[car].position;
    let hero = world.actors.hero_mut();
    appearance::strip(hero);
    take_place(hero, world.buggy.parked, now);
    hero.work |= WorkFlags::MANUAL_FRAME;
    hero.flags |= ActorFlags::DEPTH_BUFFERED;
    hero::set_mode(world, assets, HeroMode::Buggy)?;
    appearance::set_body(world, assets, car, BodyNumber::NONE)
}

fn get_out(world: &mut World, assets: &Assets<'_>) -> Outcome {
    let (now, car) = (world.clock.now, stand_in(world)?);
    let hero = world.actors.hero_mut();
    world.buggy.parked = Parking::of(hero, world.scene);
    appearance::strip(hero);
    hero.work -= WorkFlags::MANUAL_FRAME;
    hero.flags -= ActorFlags::DEPTH_BUFFERED;
    appearance::set_body(world, assets, ActorId::HERO, GenericBody::Tunic)?;
    hero::set_mode(world, assets, HeroMode::Normal)?;

    world.actors[car].ground = world.actors.hero().ground;
    take_place(&mut world.actors[car], world.buggy.parked, now);
    appearance::set_body(world, assets, car, GenericBody::Normal)?;
    placement::put_beside(world, ActorId::HERO, car);
    Ok(())
}

fn stand_in(world: &World) -> Outcome<ActorId> {
    let id = world.buggy.actor.filter(|id| usize::from(id.0) < world.actors.len());
    id.ok_or_else(|| Error::new("no actor of this scene is the buggy; one must run `init_buggy`"))
}

fn take_place(actor: &mut Actor, parked: Parking, now: Time) {
    (actor.position, actor.heading) = (parked.position, parked.heading);
    actor.stop_turning(now);
}
