//! Running an impact's commands.

use lba2_formats::impact::{Command, EmitShapes, EmitSprites};
use lba2_formats::{Angle, FlowId, ImpactId, Vec3};

use super::emitter::Emitter;
use super::extra::{Debris, Extra, Kind, Launch};
use super::{Cloud, Context, Effects, Flags};
use crate::{ActorId, Error, Profile};

const MAX_EMITTED_EXTRAS: i16 = 10;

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
        facing: Angle,
        context: &mut Context<'_>,
    ) -> Result<(), Error> {
        let script = context.assets.impact(impact);
        let mut run = Run { effects: self, context, impact, position, owner, facing };
        script
            .and_then(|commands| commands.iter().try_for_each(|&command| run.command(command)))
            .map_err(|error| error.in_impact(impact))
    }

    pub(crate) fn start_cloud(
        &mut self,
        id: FlowId,
        origin: Vec3,
        facing: Angle,
        Context { assets, random, now, profile, .. }: &mut Context<'_>,
    ) -> Result<(), Error> {
        if self.clouds.is_full() {
            return Ok(());
        }
        let emitter = Emitter { flow: assets.flow(id)?, facing, random };
        if let Some(cloud) = Cloud::new(id, emitter, origin, *now, profile.rounding) {
            self.clouds.insert(cloud);
        }
        Ok(())
    }
}

fn blending(transparent: u8) -> Flags {
    if transparent == 0 { Flags::empty() } else { Flags::TRANSPARENT }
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
            Command::Sample(sample) => {
                (self.context.play)(sample, self.position, self.context.random)
            }
            Command::Flow(dots) => {
                self.effects.start_cloud(dots.flow, self.position, facing, self.context)
            }
            Command::Throw(it) => {
                let kind = Kind::sprite(it.sprite);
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
                let kind = Kind::animation([it.first, it.last], it.tempo, it.scale);
                self.add(self.extra(kind, it.force, blending(it.transparent)))
            }
            Command::FlowSprite(sprites) => self.emit_sprites(sprites),
            Command::FlowObj(it) => {
                self.emit(it.flow, facing, it.force, Flags::empty(), true, |aim| {
                    Kind::body(it.body, aim.beta, -1)
                })
            }
            Command::FlowPof(shapes) => self.emit_shapes(shapes),
            Command::Unknown(_) => Ok(()),
        }
    }

    fn throw(&mut self, kind: Kind, force: u8, launch: Launch) -> Result<(), Error> {
        let rounding = self.context.profile.rounding;
        self.add(self.extra(kind, force, Flags::empty()).launched(launch, rounding))
    }

    fn emit_sprites(&mut self, sprites: EmitSprites) -> Result<(), Error> {
        let EmitSprites { flow, first, last, tempo, scale, transparent, force } = sprites;
        let still = first == last;
        // Only an animation blends, whatever the command says.
        let (kind, flags) = if still {
            (Kind::Sprite { sprite: first, scale }, Flags::empty())
        } else {
            (Kind::animation([first, last], tempo, scale), blending(transparent))
        };
        // Alone among the commands, this one ignores the owner's facing.
        self.emit(flow, Angle(0), force, flags, still, |_| kind)
    }

    fn emit_shapes(&mut self, shapes: EmitShapes) -> Result<(), Error> {
        let EmitShapes { flow, shape, start_scale, end_scale, duration, period } = shapes;
        self.emit(flow, self.facing, 0, Flags::empty(), true, |launch| {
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
        flags: Flags,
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
            let Profile { aim_order, rounding, .. } = self.context.profile;
            let (alpha, beta) = aim_order.draw(&mut emitter, Emitter::alpha, Emitter::beta);
            let launch = Launch { alpha, beta, speed, weight };
            let flags = flags | Flags::HITS_OWNER | Flags::LEAVING_OWNER;
            let mut extra = self.extra(kind(launch), force, flags).launched(launch, rounding);
            extra.flags.set(Flags::DELAYED, delay != 0);
            extra.start = extra.start + delay;
            self.add(extra)?;
        }
        Ok(())
    }

    /// An extra at the impact's position.
    fn extra(&self, kind: Kind, force: u8, flags: Flags) -> Extra {
        let extra = Extra::missile(kind, self.position, self.context.now, self.owner, force);
        Extra { source: Some(self.impact), flags: extra.flags | flags, ..extra }
    }

    fn add(&mut self, extra: Extra) -> Result<(), Error> {
        let kind = extra.kind;
        if let (Some(_), Kind::Body(Debris { body, .. })) = (self.effects.add(extra), kind) {
            self.context.assets.body(body)?;
        }
        Ok(())
    }
}
