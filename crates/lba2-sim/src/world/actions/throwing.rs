//! The actions that throw something, or amend what has just been thrown.

use lba2_formats::vocabulary::WorkFlags;
use lba2_formats::{Angle, CharacterId, FixedBodyId, ImpactId, SampleId, SpriteId, Vec3};

use super::Pass;
use crate::Assets;
use crate::maths::heading;
use crate::posing::Posed;
use crate::world::actor::level_distance;
use crate::world::extras::{self, Flags, Kind, Launch, Throw};
use crate::world::magic::ball;
use crate::world::{ActorId, Outcome, World, bonus, darts};

const CONCH_ELEVATION: Angle = Angle(400);
const CONCH_EMPTY: SampleId = SampleId(10);

impl Pass<'_, '_> {
    /// Gives the slot of what it has thrown, if later actions can amend that.
    pub(super) fn throw(&mut self, name: &str, operands: &[i64]) -> Outcome<Option<usize>> {
        let (from, rest) = match (name, operands) {
            ("throw_from_point", &[point, sprite, alpha, speed, weight]) => {
                let dip = i64::from(std::mem::take(&mut self.world.buggy.pitch));
                let launch = self.launch([alpha - dip, 0, speed, weight]);
                return Ok(self.throw_from_point(point as i32, sprite as i16, launch));
            }
            ("throw" | "aimed_throw" | "homing_shot" | "magic_ball" | "dart", [y, rest @ ..]) => {
                (self.place([0, *y, 0]), rest)
            }
            (_, [x, y, z, rest @ ..]) => (self.place([*x, *y, *z]), rest),
            _ => return Ok(None),
        };
        let (owner, assets) = (self.id, self.assets);
        Ok(match (name.trim_end_matches("_from"), rest) {
            (kind, &[what, alpha, beta, speed, weight, force]) => {
                let aim = if kind == "aimed_throw" { self.elevation_of_hero() } else { 0 };
                let launch = self.launch([alpha + aim, beta, speed, weight]);
                let throw = Throw { owner, from, launch, force: force as u8 };
                if kind == "throw_body" {
                    let body = FixedBodyId(what as i16);
                    extras::throw_body(self.world, assets, body, extras::NOSE_FIRST, throw)?
                } else {
                    extras::throw_sprite(self.world, SpriteId(what as i16), throw)
                }
            }
            ("homing_shot", &[sprite, target, speed, force]) => {
                let (sprite, target) = (SpriteId(sprite as i16), ActorId(target as u8));
                let (speed, force) = (speed as i32, force as u8);
                extras::home_in(self.world, Some(owner), from, sprite, target, speed, force)
            }
            ("magic_ball", &[alpha, speed, weight]) if self.world.hero.magic.ball.is_none() => {
                let launch = self.launch([alpha, 0, speed, weight]);
                ball::throw(self.world, from, launch)?
            }
            ("dart", &[alpha, speed, weight]) => {
                let launch = self.launch([alpha, 0, speed, weight]);
                darts::throw(self.world, assets, from, launch)?
            }
            ("conch_heart", &[most]) => {
                self.pour_heart(from, most as i32);
                None
            }
            _ => None,
        })
    }

    /// Of two impacts or two deflected forces, the first counts.
    pub(super) fn amend(&mut self, name: &str, operands: &[i64]) {
        let Some(extra) = extras::made(self.world, self.thrown) else { return };
        match (name, operands, &mut extra.kind) {
            ("thrown_impact", &[impact], _) if !extra.flags.contains(Flags::HAS_IMPACT) => {
                extra.flags |= Flags::SPARKS | Flags::HAS_IMPACT;
                extra.impact = ImpactId(impact as i16);
            }
            ("thrown_deflectable", &[force], _) if !extra.flags.contains(Flags::DEFLECTABLE) => {
                extra.flags |= Flags::DEFLECTABLE;
                extra.deflected_force = force as u8;
            }
            ("thrown_transparent", ..) => extra.flags |= Flags::TRANSPARENT,
            // The engine only replaces a scale of 0. A sprite has none such, and a body keeps its
            // pitch there.
            ("thrown_scale", &[scale], Kind::Body(debris)) if debris.pitch == Angle(0) => {
                debris.pitch = Angle::wrapping(scale as i32);
            }
            _ => {}
        }
    }

    fn launch(&self, operands: [i64; 4]) -> Launch {
        let [alpha, beta, speed, weight] = operands.map(|n| n as i32);
        let beta = Angle::wrapping(self.world.actors[self.id].heading.steps() + beta);
        Launch { alpha: Angle::wrapping(alpha), beta, speed, weight }
    }

    fn elevation_of_hero(&self) -> i64 {
        let [from, to] = [self.id, ActorId::HERO].map(|id| self.world.actors[id].position);
        heading(to.y.wrapping_sub(from.y), level_distance(from, to)).steps().into()
    }

    fn pour_heart(&mut self, from: Vec3, most: i32) {
        let (world, alpha) = (&mut *self.world, CONCH_ELEVATION);
        if world.progress.conch <= 0 {
            return extras::sound_at(world, CONCH_EMPTY, from);
        }
        let (amount, beta) = (world.progress.conch.min(most), world.actors[self.id].heading);
        let slot = bonus::scatter(world, bonus::HEART, amount as i16, from, [alpha, beta]);
        let rounding = world.rounding;
        if let Some(heart) = extras::made(world, slot) {
            heart.launch(Launch { alpha, beta, speed: 50, weight: 16 }, rounding);
            world.progress.conch -= amount;
            extras::sound_at(world, bonus::JUMP, from);
        }
    }

    /// The shot has the point's number for its x, until [`place_shot`] gives it a position.
    fn throw_from_point(&mut self, point: i32, first: i16, launch: Launch) -> Option<usize> {
        let (world, owner, from) = (&mut *self.world, self.id, Vec3::new(point, 0, 0));
        let sprite = SpriteId(first + i16::from(world.progress.magic_level.saturating_sub(1)));
        let throw = Throw { owner, from, launch, force: world.progress.ball_force() };
        let slot = extras::throw_sprite(world, sprite, throw)?;
        let actor = &mut world.actors[owner];
        (actor.work, actor.unplaced_shot) = (actor.work | WorkFlags::WAIT_POSITION, Some(slot));
        Some(slot)
    }
}

/// Starts a shot from a point of an actor's body, which is only known while that is being drawn.
#[cold]
pub(in crate::world) fn place_shot(world: &mut World, assets: &Assets<'_>, id: ActorId) -> Outcome {
    let (view, actor) = (&world.camera.view, &mut world.actors[id]);
    let Some(slot) = actor.unplaced_shot.take() else { return Ok(()) };
    actor.work -= WorkFlags::WAIT_POSITION;
    let (Some(shot), Some(entry)) = (world.effects.extras.get_mut(slot), actor.body) else {
        return Ok(());
    };
    let (body, keys) = (assets.character(CharacterId(entry))?, actor.playback.pose(assets)?);
    let mut posed = Posed::default();
    posed.animated(view, body, &keys, actor.position, [actor.pitch, actor.heading, actor.roll]);
    let point = usize::try_from(shot.position.x).ok().and_then(|index| posed.points().get(index));
    // By then the engine has replaced each point's depth with its rank.
    let offset = point.map_or(Vec3::ZERO, |point| Vec3 { z: point.rank, ..point.offset });
    shot.position = actor.position + view.rotation().inverse().apply(offset);
    shot.flight.origin = shot.position;
    Ok(())
}
