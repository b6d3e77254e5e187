//! The state that the engine changes while it draws: what wakes, animates, grows and ends.

use lba2_formats::{Angle, Bounds, SpriteId, Vec3};

use super::extra::{Animation, Extra, Kind, Look, Outline};
use super::{Cloud, Effects, Flags};
use crate::flight::STEP;
use crate::maths::ramp;
use crate::time::Time;
use crate::{Assets, Error, View};

/// How long a bonus blinks for before it expires.
const FADE: i32 = 3000;
/// The box of the floor that shows around something in a labyrinth.
pub(crate) const FLOOR_PATCH: Bounds =
    Bounds { min: Vec3::new(-1024, -768, -1024), max: Vec3::new(1024, 0, 1024) };

/// What a scene adds to the rules for extras that are waiting.
#[derive(Clone, Copy, Default)]
pub(crate) struct Waking {
    /// How long a bonus stays in hiding.
    pub(crate) hidden_for: i32,
    /// When the ball's flight began, which its trail adopts.
    pub(crate) ball: Option<Time>,
}

/// Something that a tick found on screen.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Sighting {
    position: Vec3,
    bounds: Bounds,
    seen: Seen,
}

#[derive(Debug, Clone, Copy)]
enum Seen {
    /// A copy, since a shape is drawn once more on the tick that ends it.
    Extra {
        slot: usize,
        look: Look,
    },
    Cloud {
        slot: usize,
    },
}

/// Something to draw.
#[derive(Debug, Clone, Copy)]
#[non_exhaustive]
pub struct Visible<'a> {
    /// Where it is.
    pub position: Vec3,
    /// Its box in world space, which decides what is drawn over what.
    pub bounds: Bounds,
    /// What it is.
    pub subject: Subject<'a>,
}

/// What a [`Visible`] thing is.
#[derive(Debug, Clone, Copy)]
#[non_exhaustive]
pub enum Subject<'a> {
    /// An extra.
    Extra(Look),
    /// A cloud of dots.
    Cloud(&'a Cloud),
}

impl Effects {
    /// Finds what is on screen: the extras in slot order, then the clouds.
    pub(crate) fn gather(
        &mut self,
        assets: &Assets<'_>,
        view: &View,
        now: Time,
        waking: Waking,
    ) -> Result<(), Error> {
        let sightings = &mut self.sightings;
        sightings.clear();
        self.extras.retain(|slot, extra| {
            if extra.is_waiting() {
                wake(extra, now, waking);
                return Ok(true);
            }
            observe(slot, extra, assets, view, now, sightings).map_err(|error| extra.blame(error))
        })?;
        self.clouds.retain(|slot, cloud| {
            let (position, mut bounds) = (cloud.origin(), cloud.bounds);
            bounds.max.y /= 2;
            let bounds = bounds.moved(position);
            cloud.visible = view.sees(position, bounds);
            if cloud.visible {
                sightings.push(Sighting { position, bounds, seen: Seen::Cloud { slot } });
            }
            Ok(true)
        })
    }

    /// The pictures and bodies in flight, which have shadows even when they are off screen.
    pub(crate) fn shadow_casters(&self, now: Time) -> impl Iterator<Item = (usize, &Extra)> {
        let none = Flags::NO_SHADOW | Flags::EMERGING | Flags::DELAYED | Flags::HIDDEN;
        self.extras.iter().filter(move |(_, extra)| {
            let is_flat = matches!(extra.kind, Kind::Shape(_));
            extra.has(Flags::FLIES) && !extra.has(none) && !is_flat && !is_blinked_out(extra, now)
        })
    }

    /// How many of the [visible](Self::visible) things are extras, up to the one in slot `last`.
    pub(crate) fn visible_up_to(&self, last: usize) -> usize {
        self.sightings
            .partition_point(|it| matches!(it.seen, Seen::Extra { slot, .. } if slot <= last))
    }

    pub(crate) fn visible(&self) -> impl Iterator<Item = Visible<'_>> {
        self.sightings.iter().filter_map(|&Sighting { position, bounds, seen }| {
            let subject = match seen {
                Seen::Extra { look, .. } => Subject::Extra(look),
                Seen::Cloud { slot } => Subject::Cloud(self.clouds.get(slot)?),
            };
            Some(Visible { position, bounds, subject })
        })
    }
}

/// It is not shown on the tick that wakes it.
fn wake(extra: &mut Extra, now: Time, Waking { hidden_for, ball }: Waking) {
    if extra.is_found(now, hidden_for) {
        extra.flags -= Flags::HIDDEN;
        extra.start = now;
    } else if extra.has(Flags::DELAYED) && now - extra.start > 0 {
        extra.flags -= Flags::DELAYED;
        extra.start = ball.filter(|_| extra.has(Flags::TRAIL)).unwrap_or(now);
    }
}

fn is_blinked_out(extra: &Extra, now: Time) -> bool {
    let fading = extra.has(Flags::FADES) && now - extra.start >= extra.lifetime - FADE;
    (fading && (now.0.wrapping_add(extra.start.0) / STEP as u32) & 8 != 0)
        || (extra.has(Flags::BLINKS) && now.0 % 256 < 100)
}

/// Tells whether the extra lives on.
fn observe(
    slot: usize,
    extra: &mut Extra,
    assets: &Assets<'_>,
    view: &View,
    now: Time,
    sightings: &mut Vec<Sighting>,
) -> Result<bool, Error> {
    let age = now - extra.start;
    if let Kind::Animation(animation) = &mut extra.kind
        && !animate(animation, age)
    {
        return Ok(false);
    }
    let position = extra.position;
    let bounds = match extra.kind {
        Kind::Floor => FLOOR_PATCH.moved(position),
        _ => extra.bounds(assets)?,
    };
    extra.visible = !is_blinked_out(extra, now) && view.sees(position, bounds);
    if !extra.visible {
        return Ok(true);
    }
    // Loading here makes a run fail in the same way whether or not its frames are drawn.
    let lives = match &mut extra.kind {
        Kind::Sprite { sprite, .. } | Kind::Animation(Animation { current: sprite, .. }) => {
            assets.sprite(*sprite)?;
            true
        }
        Kind::Shape(outline) => {
            assets.shape(outline.shape)?;
            grow(outline, age)?
        }
        Kind::Body(_) | Kind::Floor => true,
    };
    sightings.push(Sighting { position, bounds, seen: Seen::Extra { slot, look: extra.look() } });
    Ok(lives)
}

/// Tells whether a picture is left to show.
fn animate(animation: &mut Animation, age: i32) -> bool {
    let Animation { first, end, tempo, .. } = *animation;
    animation.current = SpriteId(ramp(first.0.into(), end.0.into(), tempo.into(), age) as i16);
    animation.current < end
}

/// Tells whether the shape has yet to reach its end scale.
fn grow(outline: &mut Outline, age: i32) -> Result<bool, Error> {
    // Both are unsigned, so a negative period is a very long one.
    let turned = (age.wrapping_mul(Angle::TURN) as u32).checked_div(outline.period as u32);
    outline.angle = Angle::wrapping(turned.unwrap_or(0) as i32);

    let (shape, start, end) = (outline.shape, outline.start_scale, outline.end_scale.into());
    outline.scale = ramp(start, end, outline.duration, age);
    if outline.scale == 0 {
        return Err(Error::new(format_args!(
            "{shape} is on screen at a scale of 0, which the engine would divide by \
             (its scale runs from {start} to {end}; an end scale keeps only its low 16 bits)"
        )));
    }
    Ok(start == end || outline.scale != end)
}
