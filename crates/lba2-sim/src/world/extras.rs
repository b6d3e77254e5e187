//! Effects and projectiles in a scene.
//!
//! [`throw_sprite`], [`throw_body`], [`home_in`] and [`super::bonus::scatter`] make an extra and
//! give its slot, or `None` if all are taken. Amend it through [`made`]:
//! its fields and [`Flags`] are open. Any other kind starts as `Extra::new` and goes in by [`add`].
//!
//! The general rules are in `effects/motion.rs`. At each [`Moment`] they put the ball, darts and
//! spells to [`takeover::intervene`] first. A homing extra moves after its `Moment::Turn`, and its
//! `Moment::Struck` is its arrival.

mod contact;
mod homing;

use lba2_formats::impact::PlaySample;
use lba2_formats::{Angle, FixedBodyId, FlowId, ImpactId, SampleId, ShapeId, SpriteId, Vec3};

pub(super) use self::contact::{sweeps, touched};
pub(super) use self::homing::{centre, home_in, step_towards};
use super::{ActorId, Event, Happening, Outcome, Time, World, bonus, land, takeover};
use crate::effects::{self, Context, Effects, Surroundings, Waking};
pub(super) use crate::effects::{Extra, Fate, Flags, Kind, Launch, Moment};
use crate::random::Random;
use crate::{Assets, Profile};

/// The spin of a body that points along its path.
pub(super) const NOSE_FIRST: i16 = -1;

const STAR: ShapeId = ShapeId(0);
const MAX_STARS: usize = 5;
const FORCE_PER_STAR: usize = 5;

/// Who throws something, from where, how, and how hard it hits.
#[derive(Clone, Copy)]
pub(super) struct Throw {
    pub(super) owner: ActorId,
    pub(super) from: Vec3,
    pub(super) launch: Launch,
    pub(super) force: u8,
}

pub(super) fn add(world: &mut World, extra: Extra) -> Option<usize> {
    world.effects.add(extra)
}

/// The extra that has just been made, if there was a slot for it.
pub(super) fn made(world: &mut World, slot: Option<usize>) -> Option<&mut Extra> {
    world.effects.extras.get_mut(slot?)
}

pub(super) fn throw_sprite(world: &mut World, sprite: SpriteId, throw: Throw) -> Option<usize> {
    add(world, thrown(world, Kind::sprite(sprite), throw))
}

/// It tumbles once in `spin` milliseconds or, if that is negative, points along its path.
pub(super) fn throw_body(
    world: &mut World,
    assets: &Assets<'_>,
    body: FixedBodyId,
    spin: i16,
    throw: Throw,
) -> Outcome<Option<usize>> {
    let kind = Kind::body(body, Angle::wrapping(throw.launch.beta.steps()), spin);
    let slot = add(world, thrown(world, kind, throw));
    slot.map(|slot| assets.body(body).map(|_| slot)).transpose()
}

fn thrown(world: &World, kind: Kind, Throw { owner, from, launch, force }: Throw) -> Extra {
    Extra::missile(kind, from, world.now(), Some(owner), force).launched(launch, world.rounding)
}

/// Moves the extras, then the flows.
pub(super) fn advance(world: &mut World, assets: &Assets<'_>) -> Outcome {
    effects::update(world, assets)
}

/// What drawing does to extras and flows. Afterwards `world.effects.visible()` lists what is on
/// screen, and `world.effects.shadow_casters()` what has a shadow.
pub(super) fn observe(world: &mut World, assets: &Assets<'_>) -> Outcome {
    let ball = world.hero.magic.ball.and_then(|slot| world.effects.extras.get(slot));
    let waking = Waking { hidden_for: bonus::hidden_for(world), ball: ball.map(|ball| ball.start) };
    bonus::announce(world, waking.hidden_for);
    world.effects.gather(assets, &world.camera.view, world.clock.now, waking)
}

pub(super) fn fire_impact(
    world: &mut World,
    assets: &Assets<'_>,
    impact: ImpactId,
    at: Vec3,
    owner: ActorId,
) -> Outcome {
    world.fire(assets, impact, at, Some(owner))
}

pub(super) fn start_flow(
    world: &mut World,
    assets: &Assets<'_>,
    flow: FlowId,
    at: Vec3,
    heading: Angle,
) -> Outcome {
    with_effects(world, assets, |effects, context| effects.start_cloud(flow, at, heading, context))
}

fn with_effects(
    world: &mut World,
    assets: &Assets<'_>,
    run: impl FnOnce(&mut Effects, &mut Context<'_>) -> Outcome,
) -> Outcome {
    let (now, place) = (world.now(), world.running);
    let profile = Profile { rounding: world.rounding, ..world.profile };
    let World { effects, random, events, .. } = world;
    let play = &mut |PlaySample { sample, .. }, at, _: &mut Random| {
        if sample != effects::NO_SAMPLE {
            events.push(Event { what: Happening::Sound { sample, position: Some(at) }, place });
        }
        Ok(())
    };
    run(effects, &mut Context { now, profile, assets, random, play })
}

/// Stars over an actor's head.
pub(super) fn hit_stars(world: &mut World, id: ActorId, force: i32) {
    let actor = &world.actors[id];
    let head = actor.position + Vec3::new(0, actor.bounds.max.y.wrapping_add(1), 0);
    for _ in (0..force).step_by(FORCE_PER_STAR).take(MAX_STARS) {
        let (alpha, beta) = world.profile.aim_order.draw(
            &mut world.random,
            |random| Angle::wrapping(512 + random.below(1024)),
            |random| Angle::wrapping(random.below(Angle::TURN)),
        );
        let kind = Kind::shape(STAR, [2500; 2], 0, 1000);
        let star = Extra::missile(kind, head, world.now(), None, 0).lasting(2000);
        add(world, star.launched(Launch { alpha, beta, speed: 50, weight: 20 }, world.rounding));
    }
}

/// In a labyrinth, shows the floor for a second where the ball has met the scenery.
pub(super) fn reveal_floor(world: &mut World, at: Vec3) {
    if world.settings.labyrinth != 0 {
        add(world, Extra::new(Kind::Floor, at, world.now()).lasting(1000));
    }
}

pub(super) fn sound_at(world: &mut World, sample: SampleId, position: Vec3) {
    world.emit(Happening::Sound { sample, position: Some(position) });
}

impl Surroundings for World {
    fn effects(&mut self) -> &mut Effects {
        &mut self.effects
    }

    fn now(&self) -> Time {
        self.clock.now
    }

    fn is_solid(&self, point: Vec3) -> bool {
        land::stops_extras(self, point)
    }

    fn strike(&mut self, assets: &Assets<'_>, extra: &mut Extra) -> Outcome<Option<ActorId>> {
        let Some(id) = touched(self, assets, extra)? else { return Ok(None) };
        Ok(contact::hit(self, assets, extra, id)?.then_some(id))
    }

    fn fire(
        &mut self,
        assets: &Assets<'_>,
        impact: ImpactId,
        at: Vec3,
        owner: Option<ActorId>,
    ) -> Outcome {
        let actor = owner.and_then(|id| self.actors.get(usize::from(id.0)));
        let facing = actor.map_or(Angle(0), |actor| actor.heading);
        with_effects(self, assets, |effects, context| {
            effects.fire(impact, at, owner, facing, context)
        })
    }

    #[inline(always)]
    fn intervene(
        &mut self,
        assets: &Assets<'_>,
        slot: usize,
        extra: &mut Extra,
        moment: Moment,
    ) -> Outcome<Option<Fate>> {
        if extra.has(takeover::SPECIAL)
            && let Some(fate) = takeover::intervene(self, assets, slot, extra, moment)?
        {
            return Ok(Some(fate));
        }
        match moment {
            Moment::Turn if extra.has(Flags::HOMES) => {
                homing::advance(self, assets, slot, extra).map(Some)
            }
            Moment::Turn if extra.has(Flags::BONUS) => {
                bonus::advance(self, assets, extra).map(Some)
            }
            _ => Ok(None),
        }
    }
}
