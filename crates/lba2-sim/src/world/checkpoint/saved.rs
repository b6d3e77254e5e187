//! Starting from a save.

use std::sync::Arc;

use lba2_formats::save::{self, Context, Restart, Save};
use lba2_formats::scene::{Scene, Zone};
use lba2_formats::vocabulary::{EngineVariable, HeroMode, Inputs};
use lba2_formats::{Angle, SceneId, TextId};

use super::moment::{Moment, Occasion, SceneState};
use super::{patches, saved_actor};
use crate::effects::{Effects, Flags};
use crate::random::Random;
use crate::world::actor::BodyNumber;
use crate::world::buggy::Buggy;
use crate::world::camera::{Boom, Camera, Range};
use crate::world::darts::{Darts, Whereabouts};
use crate::world::entering::{self, Arrival, Passage};
use crate::world::hero::{Acting, Climb, Hero};
use crate::world::magic::Throw;
use crate::world::overlay::{Badge, Overlay, Overlays};
use crate::world::progress::Mark;
use crate::world::script::Scripts;
use crate::world::{Dart, Happening, Outcome, Progress, Start, Time, World};
use crate::{Assets, Error, Pixel};

impl World {
    /// A saved game, as the engine has it after loading and before its first tick.
    ///
    /// The scene, the clock and the variables are the save's, and then `start.game_vars` apply.
    /// `start.seed` is the clock before loading, from which the random stream starts. If the scene
    /// no longer has the save's checksum, it starts again with the save's progress.
    pub fn from_save(assets: &Assets<'_>, start: &Start, save: &Save) -> Result<Self, Error> {
        let (scene, context) = (scene_id(save.cube)?, &save.payload.context);
        let mut world = Self::blank(start);
        world.progress = progress(context);
        entering::enter(&mut world, assets, Passage { scene, arrival: Arrival::NewGame })?;
        load(&mut world, assets, save).map_err(|error| error.in_scene(scene))?;
        start.game_vars.iter().for_each(|&(id, value)| world.progress.set_game_var(id, value));
        Ok(world)
    }
}

fn load(world: &mut World, assets: &Assets<'_>, save: &Save) -> Outcome {
    let moment = moment(world, assets, save.cube, &save.payload.context)?;
    // The engine has not started any actor yet, so whatever their first actions did is undone.
    world.random = Random::new(if world.demo { save.cube as u32 } else { world.now().0 });
    world.events.retain(|event| matches!(event.what, Happening::Entered(_)));
    (world.effects, world.first_tick, world.is_dark) = Default::default();

    let now = moment.time;
    world.clock.now = now;
    moment.restore(world, assets, Occasion::Load)?;
    world.actors.hero_mut().carrier = None;
    world.fall.restart(now);
    world.belts.restart(now);
    if let Restart::Checkpoint { cube, context } = &save.payload.restart {
        // It may be in a scene that this game lacks, which matters only if he dies at once.
        world.checkpoint.moment = self::moment(world, assets, *cube, context).ok().map(Arc::new);
    }
    Ok(())
}

fn scene_id(cube: i32) -> Outcome<SceneId> {
    cube.try_into().map(SceneId).map_err(|_| unknown("scene", cube))
}

pub(super) fn unknown(what: &str, number: impl std::fmt::Display) -> Error {
    Error::new(format_args!("the save has {what} {number}, which does not exist"))
}

fn moment(world: &World, assets: &Assets<'_>, cube: i32, context: &Context) -> Outcome<Moment> {
    let id = scene_id(cube)?;
    let scene = assets.scene(id)?;
    let mode =
        |mode: u8| HeroMode::from_number(mode.into()).ok_or_else(|| unknown("behaviour", mode));
    let weapon = context.weapon;
    let mut hero = Hero {
        mode: mode(context.behaviour)?,
        saved: (mode(context.remembered_behaviour)?, BodyNumber(context.remembered_body)),
        weapon: EngineVariable::from_number(weapon.into())
            .ok_or_else(|| unknown("weapon", weapon))?,
        held_by_keys: true,
        ..Hero::default()
    };
    let fits = context.checksum == scene.checksum && context.scene_start.x != -1;
    if fits {
        resume_hero(&mut hero, context);
    }
    let state = fits.then(|| state(world, assets, scene, context)).transpose()?;
    Ok(Moment { scene: id, time: Time(context.timer.0), progress: progress(context), hero, state })
}

fn progress(context: &Context) -> Progress {
    const USED: i32 = 1;
    /// The markers of scenes come after those of objectives.
    const FIRST_MARK: usize = 50;
    let mark = |place: usize| match context.holomap.get(FIRST_MARK + place).map(|flags| flags & 3) {
        Some(1) => Mark::Shown,
        Some(2..) => Mark::Cleared,
        _ => Mark::None,
    };
    let pages = context.slate.pages.iter().take(context.slate.count.into());
    Progress {
        game_vars: context.game_vars,
        scene_vars: context.cube_vars,
        magic_level: context.magic_level,
        magic_points: context.magic_points,
        gold: context.kashes.into(),
        zlitos: context.zlitos.into(),
        keys: context.keys,
        clover_boxes: context.clover_boxes as u8,
        item_forms: context.inventory.each_ref().map(|item| item.model as u8),
        items_used: context.inventory.each_ref().map(|item| item.flags & USED != 0),
        conch: context.inventory[EngineVariable::Conch as usize].charge,
        conch_busy: context.horn_extra != -1,
        slate: pages.map(|&page| page as u8).collect(),
        marks: std::array::from_fn(mark),
    }
}

fn resume_hero(hero: &mut Hero, context: &Context) {
    let [fire, directions, _, held_by_keys] = context.input;
    hero.steered_with = Inputs::from_bits_retain((fire | directions) as u32);
    hero.held_by_keys = held_by_keys != 0;
    hero.acting = match context.action {
        0 => Acting::No,
        2 => Acting::Driving,
        _ => Acting::Yes,
    };
    hero.climbing = match context.climbing {
        0 => None,
        1 => Some(Climb::Up),
        _ => Some(Climb::Down),
    };
    (hero.at_ladder, hero.fell_from) = (context.ladder_pointer != 0, context.fall_start);
    let ball = usize::try_from(context.magic_ball.extra).ok();
    hero.magic.ball = ball.filter(|&slot| slot < context.extras.len());
    hero.magic.course.bounces_left =
        if context.magic_ball.kind == 0 { 0 } else { context.magic_ball.bounces };
    hero.magic.throw = match context.magic_ball.flags {
        1 => Throw::Held,
        2 => Throw::Released,
        4 => Throw::Recalled,
        _ => Throw::Idle,
    };
    let protects = |extra: &save::Extra| extra.flags & Flags::PROTECTION.bits() != 0;
    hero.magic.protection.is_on = context.extras.iter().any(protects);
    hero.penguin_out = context.penguin_active != 0;
}

fn state(
    world: &World,
    assets: &Assets<'_>,
    scene: &Scene,
    context: &Context,
) -> Outcome<SceneState> {
    for (what, saved, own) in [
        ("actors", context.objects.len(), scene.actors.len()),
        ("zones", context.zones.len(), scene.zones.len()),
    ] {
        if saved != own {
            return Err(Error::new(format_args!(
                "the save has {saved} {what} and the scene {own}, although their checksums agree"
            )));
        }
    }
    let actors = saved_actor::all(assets, scene, context)?;
    let zone = |(zone, saved): (&Zone, &save::Zone)| {
        let save::Zone { info1, info2, info3, info7 } = *saved;
        Zone { info1, info2, info3, info7, ..*zone }
    };
    let mut overlays = Overlays::default();
    for (slot, saved) in overlays.0.iter_mut().zip(&context.overlays) {
        *slot = overlay(saved, context);
    }
    let save::Camera { distance, alpha, beta, gamma, added_beta, .. } = context.camera;
    let [alpha, beta, gamma, swing] = [alpha, beta, gamma, added_beta].map(Angle::wrapping);
    let camera = Camera {
        boom: Boom { alpha, beta, gamma, distance },
        range: if context.camera_view == 0 { Range::Near } else { Range::Far },
        cell: saved_actor::near(context.camera_cell)?,
        follows: actors.id(context.followed_object.into())?,
        in_zone: context.camera_zone != 0,
        swing,
        cinema: context.letterbox.on,
        bars: context.letterbox.clip_top.clamp(0, world.camera.view.screen().height() / 2),
        ..world.camera.clone()
    };
    Ok(SceneState {
        scripts: patches::write(scene, &Scripts::of(scene), &context.patches.values)?,
        zones: scene.zones.iter().zip(&context.zones).map(zone).collect(),
        darts: Darts(context.darts.each_ref().map(dart)),
        buggy: Buggy::saved(context)?,
        effects: Effects::saved(context, saved_actor::near)?,
        actors,
        overlays,
        camera,
    })
}

fn dart(saved: &save::Dart) -> Whereabouts {
    const TAKEN: i32 = 1;
    let [pitch, heading] = [saved.alpha, saved.beta].map(Angle::wrapping);
    match (scene_id(saved.cube), saved_actor::near(saved.position)) {
        _ if saved.flags & TAKEN != 0 => Whereabouts::Taken,
        (Ok(scene), Ok(position)) if saved.cube >= 0 => {
            Whereabouts::Stuck(scene, Dart { position, pitch, heading })
        }
        _ => Whereabouts::Unfound,
    }
}

fn overlay(saved: &save::Overlay, context: &Context) -> Option<Overlay> {
    const BELOW_BAR: i16 = 1 << 8;
    let save::Overlay { number, x, y, kind, info, movement, end } = *saved;
    let badge = match kind & 0xff {
        0 => Badge::Sprite(number),
        1 => Badge::Number(number),
        2 => Badge::Counter { from: number, to: info, shown: number },
        3 => Badge::Object(number),
        4 => Badge::Speech(TextId(number as _)),
        5 => {
            let form = context.inventory.get(number as usize)?.model as u8;
            Badge::Item { item: number as u8, form }
        }
        6 => Badge::Mode(HeroMode::from_number(context.behaviour.into())?),
        7 => Badge::Lightning { lit: false },
        8 => Badge::Rain,
        _ => return None,
    };
    let can_follow = matches!(badge, Badge::Number(_) | Badge::Speech(_));
    Some(Overlay {
        badge,
        at: Pixel { x: x.into(), y: y.into() },
        below_bar: kind & BELOW_BAR != 0,
        ramp: (info >> 8) as u8,
        follows: (can_follow && movement != 0).then_some(crate::ActorId(info as u8)),
        until: Time(end.0),
    })
}
