//! The extras and clouds of a save.

use lba2_formats::{Angle, FixedBodyId, ImpactId, ShapeId, SpriteId, Vec3, save};

use super::extra::{Animation, Debris, Extra, Flight, Kind, Outline};
use super::{Cloud, Effects, Flags};
use crate::rate::Rate;
use crate::time::Time;
use crate::{ActorId, Error};

/// What stands in place of a sprite for the extras that have none.
const SHAPE: u16 = 0x8000;
const BODY: u16 = 0x8003;
const FLOOR: u16 = 0x8004;

impl Effects {
    /// `near` refuses a place that is too far away.
    pub(crate) fn saved(
        context: &save::Context,
        near: fn(Vec3) -> Result<Vec3, Error>,
    ) -> Result<Self, Error> {
        let mut effects = Self::default();
        for saved in &context.extras {
            let mut extra = extra(saved);
            extra.owner = extra.owner.filter(|id| usize::from(id.0) < context.objects.len());
            near(extra.position).and(near(extra.flight.origin))?;
            effects.extras.insert(extra);
        }
        for flow in &context.flows {
            near(flow.origin).and(near(flow.bounds.min)).and(near(flow.bounds.max))?;
            effects.clouds.insert(Cloud::saved(flow));
        }
        Ok(effects)
    }

    /// Slots are not saved, so things move down into the lowest. Clouds above those run on.
    pub(crate) fn go_back_to(&mut self, earlier: &Self) {
        self.sightings.clear();
        self.extras = Default::default();
        self.extras.overwrite_lowest(&earlier.extras);
        self.clouds.overwrite_lowest(&earlier.clouds);
    }
}

fn extra(saved: &save::Extra) -> Extra {
    let flags = Flags::from_bits_retain(saved.flags);
    let mut extra = Extra {
        flags,
        lifetime: saved.time_out.into(),
        // A bonus has whatever owner its slot last had.
        owner: (!flags.contains(Flags::BONUS)).then_some(ActorId(saved.owner)),
        force: saved.hit_force,
        deflected_force: saved.return_force,
        impact: ImpactId(saved.impact as _),
        amount: saved.amount,
        ..Extra::new(kind(saved, flags), saved.position, Time(saved.timer.0))
    };
    if extra.has(Flags::HOMES | Flags::FETCHES_KEY | Flags::PROTECTION | Flags::LIGHTNING) {
        let Vec3 { x: speed, y: owed, z: since } = saved.origin;
        extra.rate = Rate { speed, owed, since: Time(since as u32) };
        extra.target = saved.timer.0 as u8;
    } else {
        extra.flight =
            Flight { origin: saved.origin, velocity: saved.velocity.into(), weight: saved.weight };
    }
    extra
}

/// Each kind has its own use for the same few fields.
fn kind(saved: &save::Extra, flags: Flags) -> Kind {
    let save::Extra { sprite, body, beta, time_out, amount, scale, .. } = *saved;
    match sprite as u16 {
        SHAPE => Kind::Shape(Outline {
            shape: ShapeId(body as _),
            scale,
            angle: Angle(0),
            start_scale: saved.info,
            end_scale: beta,
            duration: saved.shape_pointer as i32,
            period: amount,
        }),
        BODY => Kind::Body(Debris {
            body: FixedBodyId(body as _),
            pitch: Angle(amount),
            yaw: Angle(beta),
            turn: time_out.into(),
        }),
        FLOOR => Kind::Floor,
        _ if flags.contains(Flags::ANIMATED) => {
            let [current, first, end] = [sprite, body, amount].map(SpriteId);
            Kind::Animation(Animation { current, first, end, tempo: time_out, scale })
        }
        _ => Kind::Sprite { sprite: SpriteId(sprite), scale },
    }
}
