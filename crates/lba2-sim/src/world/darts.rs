//! The hero's three darts, which stay where they land.

use lba2_formats::vocabulary::{ActorFlags, EngineVariable};
use lba2_formats::{Angle, Bounds, FixedBodyId, SampleId, SceneId, Vec3};

use super::extras::{self, Extra, Fate, Flags, Kind, Launch, Moment, Throw};
use super::overlay::{self, Badge};
use super::{ActorId, Outcome, World, land};
use crate::maths::overlap;
use crate::{Assets, Pixel};

const COUNT: usize = 3;
const FORCE: u8 = 8;
const ICON: Badge = Badge::Sprite(2);
const PICKED_UP: SampleId = SampleId(2);

/// A dart that is stuck in the scenery.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct Dart {
    /// Where it is.
    pub position: Vec3,
    /// How steeply it points down.
    pub pitch: Angle,
    /// Where it points.
    pub heading: Angle,
}

impl Dart {
    /// Its model.
    pub const BODY: FixedBodyId = FixedBodyId(61);

    /// Its box, in world space.
    pub fn world_bounds(&self, assets: &Assets<'_>) -> Outcome<Bounds> {
        let Bounds { min, max } = assets.body(Self::BODY)?.bounds;
        let Vec3 { x, z, .. } = max - min;
        let half = x.wrapping_add(z) / 4;
        let (min, max) = (Vec3::new(-half, min.y, -half), Vec3::new(half, max.y, half));
        Ok(Bounds { min, max }.moved(self.position))
    }
}

/// Where one of the three is.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Whereabouts {
    /// He has yet to find it, whatever the inventory counts.
    #[default]
    Unfound,
    /// In his pocket, or in the air.
    Taken,
    Stuck(SceneId, Dart),
}

#[derive(Debug, Clone, Default)]
pub(super) struct Darts(pub(super) [Whereabouts; COUNT]);

impl World {
    /// The darts that are stuck in this scene.
    pub fn darts(&self) -> impl Iterator<Item = Dart> {
        self.darts.0.iter().filter_map(|place| place.in_scene(self.scene))
    }
}

impl Whereabouts {
    fn in_scene(self, here: SceneId) -> Option<Dart> {
        match self {
            Self::Stuck(scene, dart) if scene == here => Some(dart),
            _ => None,
        }
    }
}

/// Gives him all three, wherever they were.
pub(super) fn take_all(world: &mut World) {
    world.darts.0 = [Whereabouts::Taken; COUNT];
    *world.progress.get_mut(EngineVariable::Darts) = COUNT as i16;
}

/// It is the hero's, whoever throws it.
pub(super) fn throw(
    world: &mut World,
    assets: &Assets<'_>,
    from: Vec3,
    launch: Launch,
) -> Outcome<Option<usize>> {
    let throw = Throw { owner: ActorId::HERO, from, launch, force: FORCE };
    let slot = extras::throw_body(world, assets, Dart::BODY, extras::NOSE_FIRST, throw)?;
    if let Some(dart) = extras::made(world, slot) {
        dart.flags |= Flags::DART;
        let count = world.progress.get_mut(EngineVariable::Darts);
        *count = count.wrapping_sub((*count != 0).into());
    }
    Ok(slot)
}

/// A dart drops off an actor or a labyrinth's wall, and sticks in anything else.
pub(super) fn intervene(world: &mut World, dart: &mut Extra, moment: Moment) -> Option<Fate> {
    match (moment, dart.kind) {
        (Moment::Struck(id), _) if world.actors[id].has(ActorFlags::INVISIBLE) => {
            return Some(Fate::Lives);
        }
        (Moment::Struck(_), _) => {}
        (Moment::Landed { before }, Kind::Body(body)) => {
            let mut position = dart.position;
            let below = Vec3 { y: position.y.wrapping_sub(1), ..before };
            let on_floor = land::is_solid(world, below);
            if on_floor {
                position.y = land::resting_height(world, position, 0);
            }
            if on_floor || world.settings.labyrinth == 0 {
                stick(world, Dart { position, pitch: body.pitch, heading: body.yaw });
                return Some(Fate::Ends);
            }
            dart.position = Vec3 { y: position.y, ..before };
        }
        _ => return None,
    }
    dart.plummet(dart.position, world.now());
    dart.flags -= Flags::ENDS_ON_ACTOR;
    Some(Fate::Lives)
}

/// Leaves a dart in the scenery. One that he never found is lost.
fn stick(world: &mut World, dart: Dart) {
    if let Some(place) = world.darts.0.iter_mut().find(|place| **place == Whereabouts::Taken) {
        *place = Whereabouts::Stuck(world.scene, dart);
    }
}

/// Picks up those that he touches.
pub(super) fn collect(world: &mut World, assets: &Assets<'_>) -> Outcome {
    for index in 0..COUNT {
        let Some(dart) = world.darts.0[index].in_scene(world.scene) else { continue };
        let hero = world.actors.hero();
        if !hero.has(ActorFlags::INVISIBLE)
            && overlap(hero.world_bounds(), dart.world_bounds(assets)?)
        {
            world.darts.0[index] = Whereabouts::Taken;
            let count = world.progress.get_mut(EngineVariable::Darts);
            *count = count.wrapping_add(1);
            extras::sound_at(world, PICKED_UP, dart.position);
            overlay::show(world, ICON, Pixel { x: 15, y: 30 }, true, 2000);
        }
    }
    Ok(())
}
