//! What only the hero has: a mode, a weapon, and the state of his controls.

use lba2_formats::vocabulary::{EngineVariable, GenericAnimation, GenericBody, HeroMode, Inputs};
use lba2_formats::{EntityId, Vec3};

use super::actor::{AnimationNumber, BodyNumber};
use super::appearance::{self, Repetition};
use super::movement::Slide;
use super::{ActorId, Outcome, Progress, Time, World, magic};
use crate::Assets;

#[derive(Debug, Clone)]
pub(super) struct Hero {
    pub(super) mode: HeroMode,
    /// The item in his hand.
    pub(super) weapon: EngineVariable,
    pub(super) magic: magic::Magic,
    /// The item that he has used from the inventory this tick.
    pub(super) used_item: Option<u8>,
    /// The mode and body that a script has put aside.
    pub(super) saved: (HeroMode, BodyNumber),
    pub(super) penguin_out: bool,
    pub(super) acting: Acting,
    pub(super) jump: Jump,
    pub(super) pushing: Pushing,
    pub(super) climbing: Option<Climb>,
    pub(super) at_ladder: bool,
    /// His latest slide down a cliff.
    pub(super) slide: Slide,
    /// The height at which a fall began, or 0.
    pub(super) fell_from: i32,
    /// While he drowns or burns, the row of the screen below which he is hidden.
    pub(super) waterline: Option<i32>,
    /// The height of his shadow when it was last placed.
    pub(super) shadow_height: i32,
    /// A flying pack keeps going by itself until then, so that a pause does not drop him.
    pub(super) flies_until: Time,
    /// Where his last move was headed, even if it was refused.
    pub(super) aimed_at: Vec3,
    /// Whether his animation lasts only as long as the keys stay as they are.
    pub(super) held_by_keys: bool,
    pub(super) steered_with: Inputs,
}

impl Default for Hero {
    fn default() -> Self {
        Self {
            mode: HeroMode::Normal,
            weapon: EngineVariable::MagicBall,
            magic: Default::default(),
            used_item: None,
            saved: (HeroMode::Normal, GenericBody::Normal.into()),
            penguin_out: false,
            acting: Acting::No,
            jump: Jump::None,
            pushing: Pushing::No,
            climbing: None,
            at_ladder: false,
            slide: Slide::default(),
            fell_from: 0,
            waterline: None,
            shadow_height: 0,
            flies_until: Time(0),
            aimed_at: Vec3::ZERO,
            held_by_keys: false,
            steered_with: Inputs::empty(),
        }
    }
}

/// Whether he is talking, searching or reading. Scripts see the number.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Acting {
    No = 0,
    Yes = 1,
    /// The action key of a vehicle.
    Driving = 2,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Jump {
    None,
    /// He is running fast enough to jump off one foot.
    RunUp,
    Started(GenericAnimation),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Pushing {
    No,
    Actor(ActorId),
    /// He has turned away, and has yet to stand up.
    LetGo,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Climb {
    Up,
    Down,
}

impl Hero {
    /// Whether he is in one of the four behaviours, rather than an outfit or a vehicle.
    pub(super) fn is_on_foot(&self) -> bool {
        self.mode <= HeroMode::Discreet
    }

    pub(super) fn wears_pack(&self) -> bool {
        matches!(self.mode, HeroMode::Protopack | HeroMode::Jetpack)
    }

    pub(super) fn can_use_items(&self) -> bool {
        self.is_on_foot() || self.wears_pack() || self.mode == HeroMode::Conch
    }

    pub(super) fn can_attack(&self) -> bool {
        !matches!(self.mode, HeroMode::Double | HeroMode::Skeleton)
    }

    /// The body that goes with what he wears and holds.
    pub(super) fn outfit(&self, progress: &Progress) -> GenericBody {
        use EngineVariable::*;
        match (progress.form_of(Tunic), self.weapon) {
            _ if !progress.owns(Tunic) => GenericBody::Normal,
            (0, Blowgun) if progress.form_of(Blowgun) != 0 => GenericBody::Blowtron,
            (0, Blowgun) => GenericBody::Blowgun,
            (0, LaserPistol) => GenericBody::LaserPistol,
            (0, Glove) => GenericBody::Glove,
            (0, Sword) => GenericBody::Sword,
            (0, _) => GenericBody::Tunic,
            (_, Blowgun) => GenericBody::WizardBlowgun,
            _ => GenericBody::Wizard,
        }
    }
}

/// An animation to go on with after a change of mode.
#[derive(Clone, Copy)]
pub(super) struct Resumed {
    pub(super) animation: AnimationNumber,
    pub(super) repetition: Repetition,
    pub(super) frame: i32,
}

impl Resumed {
    pub(super) const IDLE: Self = Self {
        animation: AnimationNumber(GenericAnimation::Idle as u16),
        repetition: Repetition::Loop,
        frame: 0,
    };
}

pub(super) fn set_mode(world: &mut World, assets: &Assets<'_>, mode: HeroMode) -> Outcome {
    resume_in_mode(world, assets, mode, Resumed::IDLE)
}

pub(super) fn resume_in_mode(
    world: &mut World,
    assets: &Assets<'_>,
    mode: HeroMode,
    with: Resumed,
) -> Outcome {
    use {EngineVariable as Item, HeroMode::*};
    let equipped = match mode {
        Protopack | Jetpack | Buggy => Some(Item::MagicBall),
        DivingInside | DivingInsideAthletic | DivingOutside | DivingOutsideAthletic => {
            Some(Item::DivingSuit)
        }
        Conch => Some(Item::Conch),
        _ => None,
    };
    if mode == Skeleton {
        magic::end_protection(world, assets)?;
    }
    let (hero, actor) = (&mut world.hero, world.actors.hero_mut());
    hero.mode = mode;
    if hero.is_on_foot() && matches!(hero.weapon, Item::DivingSuit | Item::Conch) {
        hero.weapon = Item::MagicBall;
    }
    hero.weapon = equipped.unwrap_or(hero.weapon);
    let body = equipped.map_or(actor.generic_body, |_| GenericBody::Tunic.into());
    (actor.entity, actor.generic_body) = (EntityId(mode as i16), BodyNumber::NONE);
    (actor.body, actor.next_body) = (None, None);
    (actor.animation, actor.repetition) = (AnimationNumber::NONE, Repetition::Loop);
    appearance::set_body(world, assets, ActorId::HERO, body)?;
    appearance::play(world, assets, ActorId::HERO, with.animation, with.repetition)?;
    appearance::set_frame(world, assets, ActorId::HERO, with.frame)
}
