//! Numbers, words and icons over the picture.

mod look;

use std::mem::discriminant;

use lba2_formats::vocabulary::HeroMode;
use lba2_formats::{TextId, Vec3};

use super::{ActorId, Time, World};
use crate::Pixel;

const SLOTS: usize = 10;
const SECOND: i32 = 1000;
/// A counter runs for this long, and stops a second before it goes.
const COUNTING: i32 = 2000;
const FIRST_ITEM: Pixel = Pixel { x: 10, y: 10 };
const ITEM_SPACING: i32 = 70;

/// What an [`Overlay`] shows.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Badge {
    /// A sprite, such as that of a bonus just taken.
    Sprite(i16),
    /// A number, centred.
    Number(i16),
    /// A number that runs from one value to another.
    Counter {
        /// Where it began.
        from: i16,
        /// Where it stops.
        to: i16,
        /// What it reads now.
        shown: i16,
    },
    /// A turning object in a frame, by its entry in `OBJFIX.HQR`.
    Object(i16),
    /// The same for an item of the inventory.
    Item {
        /// Its game variable.
        item: u8,
        /// Which of its forms.
        form: u8,
    },
    /// Words over the head of the actor that it follows.
    Speech(TextId),
    /// The name of the hero's behaviour.
    Mode(HeroMode),
    /// A flickering of the whole palette.
    Lightning {
        /// Whether the bright palette is on.
        lit: bool,
    },
    /// A shower.
    Rain,
}

impl Badge {
    /// Whether showing `other` renews this one, rather than taking another slot.
    fn is_renewed_by(self, other: Self) -> bool {
        match (self, other) {
            (Self::Counter { from, .. }, Self::Counter { from: other, .. }) => from == other,
            (Self::Lightning { .. }, _) => discriminant(&self) == discriminant(&other),
            _ => self == other,
        }
    }

    pub(super) fn is_framed(self) -> bool {
        matches!(self, Self::Object(_) | Self::Item { .. })
    }
}

/// Something that is drawn over the scene for a while.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct Overlay {
    /// What it shows.
    pub badge: Badge,
    /// Where on the screen.
    pub at: Pixel,
    /// Whether it moves down by the height of the upper cinema bar.
    pub below_bar: bool,
    /// The actor over whose head it stays.
    pub follows: Option<ActorId>,
    /// The colour that the speaker had, for words.
    pub(super) ramp: u8,
    pub(super) until: Time,
}

#[derive(Debug, Clone, Default)]
pub(super) struct Overlays(pub(super) [Option<Overlay>; SLOTS]);

impl Overlays {
    pub(super) fn remove(&mut self, which: impl Fn(&Overlay) -> bool) {
        self.0.iter_mut().for_each(|slot| _ = slot.take_if(|overlay| which(overlay)));
    }
}

impl World {
    /// What lies over the picture, in the order of drawing.
    pub fn overlays(&self) -> impl Iterator<Item = &Overlay> {
        self.overlays.0.iter().flatten()
    }
}

/// Shows a badge for `millis`, unless all the slots are taken. One that is renewed stays in place.
pub(super) fn show(
    world: &mut World,
    badge: Badge,
    at: Pixel,
    below_bar: bool,
    millis: i32,
) -> Option<&mut Overlay> {
    let (until, slots) = (world.now() + millis, &mut world.overlays.0);
    let renewed = |old: Overlay| old.badge.is_renewed_by(badge) && old.below_bar == below_bar;
    let slot = slots.iter().position(|slot| slot.is_none_or(renewed))?;
    let mut at = slots[slot].take().map_or(at, |old| old.at);
    if badge.is_framed() {
        let others = slots.iter().flatten().filter(|other| other.badge.is_framed()).count();
        at = Pixel { x: FIRST_ITEM.x + ITEM_SPACING * others as i32, ..FIRST_ITEM };
    }
    Some(slots[slot].insert(Overlay { badge, at, below_bar, follows: None, ramp: 0, until }))
}

/// The amount of a bonus, where it was taken.
pub(super) fn show_amount(world: &mut World, amount: i16, place: Vec3) {
    let at = world.camera.view.locate(place).unwrap_or_default();
    show(world, Badge::Number(amount), at, false, 2 * SECOND);
}

/// The sprite of a bonus that the hero has taken.
pub(super) fn show_bonus(world: &mut World, sprite: i16, below_bar: bool) {
    show(world, Badge::Sprite(sprite), Pixel { x: 12, y: 30 }, below_bar, 2 * SECOND);
}

/// An item that has been used, or has something new in it.
pub(super) fn show_item(world: &mut World, item: u8) {
    let form = world.progress.item_forms.get(usize::from(item)).copied().unwrap_or(0);
    show(world, Badge::Item { item, form }, FIRST_ITEM, true, 3 * SECOND);
}

pub(super) fn flash_lightning(world: &mut World, millis: i32) {
    show(world, Badge::Lightning { lit: false }, Pixel::default(), false, millis);
}

pub(super) fn name_mode(world: &mut World) {
    let bottom = world.camera.view.screen().height() - 1 - world.camera.bars;
    world.overlays.remove(|overlay| matches!(overlay.badge, Badge::Mode(_)));
    show(world, Badge::Mode(world.hero.mode), Pixel { x: 10, y: bottom - 40 }, false, SECOND);
}

pub(super) fn start_countdown(world: &mut World, id: ActorId, seconds: i32) {
    let number = Badge::Number(seconds as i16);
    if let Some(overlay) = show(world, number, Pixel::default(), false, SECOND) {
        overlay.follows = Some(id);
    }
}

pub(super) fn end_countdown(world: &mut World, id: ActorId) {
    world.overlays.remove(|it| matches!(it.badge, Badge::Number(_)) && it.follows == Some(id));
}

/// Keeps numbers over their place in the scene when the camera shifts the picture.
pub(super) fn scroll(world: &mut World, by: Pixel) {
    for Overlay { badge, at, .. } in world.overlays.0.iter_mut().flatten() {
        if matches!(badge, Badge::Number(_)) {
            *at = Pixel { x: at.x.wrapping_add(by.x), y: at.y.wrapping_add(by.y) };
        }
    }
}

/// Moves the overlays on, and ends those whose time is up. It is part of drawing.
pub(super) fn age(world: &mut World) {
    let now = world.now();
    for slot in &mut world.overlays.0 {
        let Some(overlay) = slot else { continue };
        if let Some(actor) = overlay.follows.and_then(|id| world.actors.get(usize::from(id.0))) {
            let head = actor.position + Vec3::new(0, actor.bounds.max.y, 0);
            overlay.at = world.camera.view.locate(head).unwrap_or(overlay.at);
        }
        match &mut overlay.badge {
            Badge::Number(left @ 1..) if overlay.follows.is_some() && now >= overlay.until => {
                (*left, overlay.until) = (*left - 1, now + SECOND);
            }
            _ if now > overlay.until => {
                world.rain.has_let_up |= overlay.badge == Badge::Rain;
                *slot = None;
            }
            Badge::Counter { from, to, shown } => {
                let left = ((overlay.until - now).saturating_sub(SECOND)).clamp(0, COUNTING);
                let gap = i32::from(*from) - i32::from(*to);
                *shown = (i32::from(*to) + gap * left / COUNTING) as i16;
            }
            Badge::Lightning { lit } => *lit ^= now.0 & 0xff > 100,
            _ => {}
        }
    }
}
