//! Running an impact's commands.

use lba2_formats::impact::{Command, EmitShapes, EmitSprites};
use lba2_formats::{Angle, FlowId, ImpactId, SpriteId, Vec3};

use super::emitter::Emitter;
use super::extra::{Animation, Debris, Extra, Flight, Kind, Landing, Sparing, Strike};
use super::{Cloud, Context, Effects, sound};
use crate::effects::surroundings::ActorId;
use crate::maths::velocity;
use crate::{AimOrder, Error};

const MAX_EMITTED_EXTRAS: i16 = 10;
/// The engine marks a free slot with this, so an extra that has it is no extra.
const NO_SPRITE: SpriteId = SpriteId(-1);

/// An order to run an impact.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct Firing {
    /// The script.
    pub impact: ImpactId,
    /// Where it happens.
    pub position: Vec3,
    /// Whether [`Setup::owner`](crate::Setup::owner) owns it, if there is one.
    pub owned: bool,
}

impl Firing {
    /// An impact with no owner.
    pub fn new(impact: ImpactId, position: Vec3) -> Self {
        Self { impact, position, owned: false }
    }

    /// The same impact, turned by the owner's facing.
    pub fn owned(self) -> Self {
        Self { owned: true, ..self }
    }
}

impl Effects {
    pub(crate) fn fire(
        &mut self,
        impact: ImpactId,
        position: Vec3,
        owner: Option<ActorId>,
        context: &mut Context<'_>,
    ) -> Result<(), Error> {
        let actor = owner.and_then(|ActorId(index)| context.world.actors().get(index));
        let facing = actor.map_or(Angle(0), |actor| actor.facing);
        let script = context.assets.script(impact);
        let mut run = Run { effects: self, context, impact, position, owner, facing };
        script
            .and_then(|commands| commands.iter().try_for_each(|&command| run.command(command)))
            .map_err(|error| error.in_impact(impact))
    }
}

#[derive(Clone, Copy)]
struct Launch {
    alpha: Angle,
    beta: Angle,
    speed: i32,
    weight: i32,
}

/// One impact while it runs.
struct Run<'a, 'b> {
    effects: &'a mut Effects,
    context: &'a mut Context<'b>,
    impact: ImpactId,
    position: Vec3,
    owner: Option<ActorId>,
    facing: Angle,
}

impl Run<'_, '_> {
    fn command(&mut self, command: Command) -> Result<(), Error> {
        let facing = self.facing;
        let launch = |alpha, beta, speed: i16, weight: i16| Launch {
            alpha,
            beta: beta + facing,
            speed: speed.into(),
            weight: weight.into(),
        };
        match command {
            Command::Sample(sample) => sound::play(sample, self.position, self.context),
            Command::Flow(dots) => self.start_cloud(dots.flow),
            Command::Throw(it) => {
                let kind = Kind::Sprite { sprite: it.sprite, scale: -1 };
                self.throw(kind, it.force, launch(it.alpha, it.beta, it.speed, it.weight))
            }
            Command::ThrowPof(it) => {
                let kind = Kind::shape(it.shape, [it.scale; 2], 0, 0);
                self.throw(kind, 0, launch(it.alpha, it.beta, it.speed, it.weight))
            }
            Command::ThrowObj(it) => {
                let launch = launch(it.alpha, it.beta, it.speed, it.weight);
                self.throw(Kind::body(it.body, launch.beta, it.spin.0), it.force, launch)
            }
            Command::Sprite(it) => {
                let kind = Kind::animation([it.first, it.last], it.tempo, it.scale, it.transparent);
                self.add(self.extra(kind, it.force, Sparing::Always))
            }
            Command::FlowSprite(sprites) => self.emit_sprites(sprites),
            Command::FlowObj(it) => {
                self.emit(it.flow, facing, it.force, true, |aim| Kind::body(it.body, aim.beta, -1))
            }
            Command::FlowPof(shapes) => self.emit_shapes(shapes),
            Command::Unknown(_) => Ok(()),
        }
    }

    fn start_cloud(&mut self, id: FlowId) -> Result<(), Error> {
        if self.effects.clouds.is_full() {
            return Ok(());
        }
        let Context { assets, random, now, profile, .. } = self.context;
        let emitter = Emitter { flow: assets.flow(id)?, facing: self.facing, random };
        if let Some(cloud) = Cloud::new(id, emitter, self.position, *now, profile.rounding) {
            self.effects.clouds.insert(cloud);
        }
        Ok(())
    }

    fn throw(&mut self, kind: Kind, force: u8, launch: Launch) -> Result<(), Error> {
        let flight = Some(self.flight(launch));
        self.add(Extra { flight, ..self.extra(kind, force, Sparing::Always) })
    }

    fn emit_sprites(&mut self, sprites: EmitSprites) -> Result<(), Error> {
        let EmitSprites { flow, first, last, tempo, scale, transparent, force } = sprites;
        let still = first == last;
        let kind = if still {
            Kind::Sprite { sprite: first, scale }
        } else {
            Kind::animation([first, last], tempo, scale, transparent)
        };
        // Alone among the commands, this one ignores the owner's facing.
        self.emit(flow, Angle(0), force, still, |_| kind)
    }

    fn emit_shapes(&mut self, shapes: EmitShapes) -> Result<(), Error> {
        let EmitShapes { flow, shape, start_scale, end_scale, duration, period } = shapes;
        self.emit(flow, self.facing, 0, true, |launch| {
            let period = if period.0 == -1 { launch.speed as i16 } else { period.0 };
            Kind::shape(shape, [start_scale, end_scale], duration.0, period)
        })
    }

    /// With the pool full an attempt still makes its draws, but its angles only if `always_aims`.
    fn emit(
        &mut self,
        flow: FlowId,
        facing: Angle,
        force: u8,
        always_aims: bool,
        kind: impl Fn(Launch) -> Kind,
    ) -> Result<(), Error> {
        let flow = self.context.assets.flow(flow)?;
        for _ in 0..flow.count.min(MAX_EMITTED_EXTRAS) {
            let mut emitter = Emitter { flow, facing, random: self.context.random };
            let speed = emitter.speed();
            let weight = emitter.weight();
            let delay = emitter.delay();
            if !always_aims && self.effects.extras.is_full() {
                continue;
            }
            let (alpha, beta);
            match self.context.profile.aim_order {
                AimOrder::HeadingFirst => {
                    beta = emitter.beta();
                    alpha = emitter.alpha();
                }
                AimOrder::ElevationFirst => {
                    alpha = emitter.alpha();
                    beta = emitter.beta();
                }
            }
            let launch = Launch { alpha, beta, speed, weight };
            self.add(Extra {
                flight: Some(self.flight(launch)),
                delay: (delay != 0).then_some(delay),
                ..self.extra(kind(launch), force, Sparing::UntilClear)
            })?;
        }
        Ok(())
    }

    /// An extra at the impact's position, stopped by whatever stops its kind.
    fn extra(&self, kind: Kind, force: u8, spares_owner: Sparing) -> Extra {
        let strike = Some(Strike { force, owner: self.owner, spares_owner });
        let (on_actor, on_floor) = match kind {
            Kind::Sprite { .. } | Kind::Body(_) => (strike, Landing::Sparks),
            Kind::Animation(_) if force > 0 => (strike, Landing::SparksOnceClear),
            Kind::Animation(_) => (None, Landing::Passes),
            Kind::Shape(_) => (None, Landing::Ends),
        };
        Extra {
            on_actor,
            on_floor,
            ..Extra::new(self.impact, kind, self.position, self.context.now)
        }
    }

    /// An extra keeps 16 bits of each velocity and 8 of its weight.
    fn flight(&self, Launch { alpha, beta, speed, weight }: Launch) -> Flight {
        let velocity = velocity(speed, alpha, beta, self.context.profile.rounding);
        let velocity = velocity.map(|speed| (speed as i16).into());
        Flight { origin: self.position, velocity, weight: weight as u8 }
    }

    fn add(&mut self, extra: Extra) -> Result<(), Error> {
        match extra.kind {
            Kind::Sprite { sprite: NO_SPRITE, .. }
            | Kind::Animation(Animation { first: NO_SPRITE, .. }) => return Ok(()),
            Kind::Body(Debris { body, .. }) if !self.effects.extras.is_full() => {
                self.context.assets.body(body)?;
            }
            _ => {}
        }
        self.effects.extras.insert(extra);
        Ok(())
    }
}
