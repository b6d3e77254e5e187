//! What drawing an island does to the game.

use std::sync::Arc;

use lba2_formats::island::Decor;
use lba2_formats::vocabulary::{ActorFlags, WorkFlags};
use lba2_formats::{Bounds, Vec3};

use super::{Landscape, is_offered, reach, survey};
use crate::world::island::{Island, OPEN_SEA};
use crate::world::land::Land;
use crate::world::{Outcome, World, camera};
use crate::{Assets, Pixel, View};

/// The decor that was in range when an island was last drawn in full, even from another scene.
#[derive(Debug, Clone, Default)]
pub(super) struct Landmarks(Arc<[Landmark]>);

#[derive(Debug, Clone, Copy)]
struct Landmark {
    bounds: Bounds,
    is_drawn: bool,
}

/// The boxes of the decor on which a shadow can fall.
pub(in crate::world) fn drawn_decor(world: &World) -> impl Iterator<Item = Bounds> {
    let all = world.sight.landmarks.0.iter();
    all.filter(|it| it.is_drawn || world.first_tick).map(|it| it.bounds)
}

/// All that drawing the scenery anew changes.
#[inline(never)]
pub(super) fn redraw(world: &mut World, assets: &Assets<'_>) -> Outcome {
    // The camera and the light are set up before the first polygon switches the rounding.
    let first = set_up(world);
    let view = first.used_in(world.profile.rounding);
    world.sight.light_rounding = Some(world.rounding);
    world.rounding = world.profile.rounding;
    // Coming back from the neighbouring cubes, it rounds its place once more.
    world.camera.view = view.seen_from(view.eye());

    let Land::Island(island) = &mut world.land else { return Ok(()) };
    island.refresh(&world.progress);
    if world.scene == OPEN_SEA {
        island.borrow_depths(world.camera.boom.beta, assets)?;
    }
    let Land::Island(island) = &world.land else { return Ok(()) };
    let landscape = Arc::new(Landscape::of(world, island, first));
    if let Some(sight) = assets.sight().filter(|_| first.rounding() != world.rounding) {
        world.camera.view = sight.view_after(&landscape, assets)?.unwrap_or(world.camera.view);
    }
    world.sight.landscape = Some(landscape);
    let bars = if world.camera.is_cinema() { world.camera.bars } else { 0 };
    let view = &world.camera.view;
    world.sight.landmarks = landmarks(island, view, reach::window(view, bars), assets)?;
    Ok(())
}

/// The camera's view, made anew.
pub(super) fn set_up(world: &World) -> View {
    world.camera.boom.view(world.camera.target, world.camera.view.screen(), world.rounding)
}

fn landmarks(
    island: &Island,
    view: &View,
    window: [Pixel; 2],
    assets: &Assets<'_>,
) -> Outcome<Landmarks> {
    let [_, far] = island.terrain.cube().settings.fog();
    let is_in_range = |decor: &&Decor| {
        let Bounds { min, max } = decor.bounds;
        let base = [(min.x, min.z), (min.x, max.z), (max.x, min.z), (max.x, max.z)];
        base.iter().all(|&(x, z)| view.relative(Vec3::new(x, min.y, z)).z.wrapping_neg() <= far)
            && view.locate(decor.position).is_some()
    };
    let landmark = |decor: &Decor| {
        let model = assets.decor_model(island.files, decor.model)?;
        let is_drawn = reach::decor_reaches(decor, model, view, window);
        Ok(Landmark { bounds: decor.bounds, is_drawn })
    };
    let shown = island.terrain.decor().map(|(_, decor)| decor);
    shown.filter(is_in_range).map(landmark).collect::<Outcome<_>>().map(Landmarks)
}

/// When scenery hides the followed actor, the camera goes behind it and the drawing starts again.
#[inline(never)]
pub(super) fn keep_in_sight(world: &mut World, assets: &Assets<'_>) -> Outcome {
    let Some(sight) = assets.sight() else { return Ok(()) };
    let id = world.camera.follows;
    loop {
        let (actor, camera) = (&world.actors[id], &world.camera);
        let can_be_hidden = actor.is(WorkFlags::DRAWN)
            && is_offered(actor, world.sight.redrawn)
            && !actor.is_sprite()
            && !actor.flags.intersects(ActorFlags::DEPTH_BUFFERED | ActorFlags::IN_WATER);
        if !can_be_hidden || (camera.in_zone && !camera.has_lost_sight) {
            return Ok(());
        }
        let is_hidden = sight.hides(world, assets, id)?;
        let was_hidden = std::mem::replace(&mut world.camera.has_lost_sight, is_hidden);
        if was_hidden || !is_hidden {
            return Ok(());
        }
        camera::recentre(world);
        world.clock.catch_up();
        survey(world, assets)?;
    }
}
