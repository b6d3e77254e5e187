//! What the engine changes while it draws, worked out without drawing.

mod bars;
mod landscape;
mod outdoors;
mod overview;
mod reach;
mod scenery;
mod sketch;
mod stage;
mod tiles;

use std::sync::Arc;

use lba2_formats::Vec3;
use lba2_formats::room::Ground;
use lba2_formats::vocabulary::{ActorFlags, WorkFlags};

use self::bars::Slide;
pub use self::landscape::{Landscape, Square};
use self::outdoors::Landmarks;
pub(super) use self::outdoors::drawn_decor;
use self::reach::Reach;
pub use self::scenery::Scenery;
pub use self::stage::{Costume, Figure, Piece, Role, Stage, Tint};
use self::tiles::Tiles;
pub use self::tiles::{TileFrame, TileProgress};
pub(super) use self::tiles::{advance as advance_tiles, hasten as hasten_tiles};
use super::actors::Company;
use super::{Actor, ActorId, Outcome, World, extras, overlay, placement, rain};
use crate::{Assets, Pixel, Rounding, View};

/// Between redraws, an actor that is part of the background counts as drawn while its position is
/// less than this many pixels beyond the left, the right, the top and the bottom.
const BACKGROUND_MARGINS: [i32; 4] = [50, 40, 30, 100];

/// What is needed to draw the latest tick afterwards.
#[derive(Debug, Clone, Default)]
pub(super) struct Sight {
    pub(super) tint: Tint,
    /// The rounding in which the light was set up with the scene, until it is set up again.
    light_rounding: Option<Rounding>,
    /// Whether the last drawing showed an object in a frame, after which the light is set again.
    pub(super) relit: bool,
    /// Whether nothing had been drawn before, so that the first body still rounded to nearest.
    first_ever: bool,
    slide: Slide,
    /// The height of the bars while the tick was drawn, after which they moved.
    bars: i32,
    /// The bars that cut the bricks short at the last redraw.
    scenery_bars: i32,
    /// Where the corner of the room was on screen when one was last drawn in full.
    origin: Pixel,
    redrawn: bool,
    first_tick: bool,
    /// What the bars left of the screen at the last drawing, unless the view has changed since.
    last_window: Option<[Pixel; 2]>,
    landmarks: Landmarks,
    /// Those who need no second look while they and the view keep still, and who of them is not
    /// even put in order.
    steady: Company,
    unsorted: Company,
    /// A bit for each actor that the last drawing brought on screen or took off it.
    changed: u128,
    /// The moment of the last redraw, if it painted actors into the background.
    backdrop: Option<Arc<World>>,
    /// What the last redraw outdoors showed.
    landscape: Option<Arc<Landscape>>,
    /// The camera through which the last drawing outdoors showed what moves.
    outdoor_view: Option<View>,
    tiles: Tiles,
}

impl Sight {
    pub(super) fn enter_scene(&mut self, rounding: Rounding) {
        (self.tint, self.light_rounding, self.relit) = (Tint::Scene, Some(rounding), false);
        self.outdoor_view = None;
    }
}

/// Makes an actor a part of the background, or frees it. The picture is redrawn if that would show.
pub(super) fn set_background(world: &mut World, id: ActorId, on: bool) {
    let actor = &mut world.actors[id];
    world.camera.redraw |= actor.has(ActorFlags::BACKGROUND) != on && actor.is(WorkFlags::DRAWN);
    actor.flags.set(ActorFlags::BACKGROUND, on);
}

pub(super) fn observe(world: &mut World, assets: &Assets<'_>) -> Outcome {
    if world.land.is_outdoors() {
        world.sight.tiles.count_drawing();
    }
    survey(world, assets)?;
    if world.land.is_outdoors() {
        outdoors::keep_in_sight(world, assets)?;
        world.sight.outdoor_view = Some(world.camera.view);
    }
    rain::observe(world, assets)?;
    finish(world);
    Ok(())
}

/// Finds what is in the picture.
#[inline(always)]
fn survey(world: &mut World, assets: &Assets<'_>) -> Outcome {
    if world.camera.redraw {
        rain::clear_splashes(world);
    }
    let (redrawn, bars) = (std::mem::take(&mut world.camera.redraw), world.camera.bars);
    let sight = &mut world.sight;
    (sight.redrawn, sight.bars, sight.first_tick) = (redrawn, bars, world.first_tick);
    sight.first_ever = world.rounding != world.profile.rounding;
    if sight.relit {
        sight.light_rounding = None;
    }
    if redrawn && world.land.is_outdoors() {
        outdoors::redraw(world, assets)?;
    } else if redrawn {
        let now = world.camera.view.locate(Vec3::ZERO).unwrap_or_default();
        let then = std::mem::replace(&mut sight.origin, now);
        overlay::scroll(world, Pixel { x: now.x - then.x, y: now.y - then.y });
    }
    place_heros_shadow(world);
    extras::observe(world, assets)?;
    mark_actors(world, assets)
}

/// What goes on top of the picture, and what is kept of it.
#[inline(always)]
fn finish(world: &mut World) {
    let Sight { redrawn, bars, .. } = world.sight;
    overlay::age(world);
    let relit = world.overlays().any(|overlay| overlay.badge.is_framed());
    world.sight.relit = relit;
    if relit {
        world.camera.noted = world.camera.boom;
        if world.land.is_outdoors() {
            (world.camera.view, world.sight.last_window) = (outdoors::set_up(world), None);
        }
    }
    if redrawn {
        world.sight.scenery_bars = if world.camera.is_cinema() { bars } else { 0 };
        world.sight.backdrop = None;
        if world.actors.iter().any(is_in_background) {
            world.sight.backdrop = Some(Arc::new(world.clone()));
        }
    }
    world.sight.slide.advance(&mut world.camera, world.clock.now, redrawn);
}

/// It falls on what the last drawing showed, apart from him.
fn place_heros_shadow(world: &mut World) {
    world.actors.hero_mut().work -= WorkFlags::DRAWN;
    let hero = world.actors.hero();
    if is_offered(hero, world.sight.redrawn)
        && !hero.has(ActorFlags::NO_SHADOW)
        && !is_on_its_shadow(hero)
        && (!world.land.is_outdoors() || world.camera.view.locate(hero.position).is_some())
    {
        world.hero.shadow_height = placement::shadow(world, hero.position).y;
    }
}

#[inline(never)]
fn mark_actors(world: &mut World, assets: &Assets<'_>) -> Outcome {
    let (view, redrawn) = (world.camera.view, world.sight.redrawn);
    let window = reach::window(&view, world.camera.bars);
    world.sight.changed = 0;
    let (stirred, sight) = (world.actors.take_stirred(), &mut world.sight);
    let is_same_view = sight.last_window.replace(window) == Some(window);
    sight.steady = if is_same_view && !redrawn {
        sight.steady.apart_from(stirred)
    } else {
        Company::default()
    };
    // His waterline can move, and placing his shadow forgets whether he was drawn.
    sight.steady = sight.steady.without(ActorId::HERO);
    sight.steady.apart_from(sight.unsorted).try_each(|id| prepare(world, assets, id))?;
    for id in world.actors.all().apart_from(world.sight.steady) {
        let actor = &world.actors[id];
        let (reach, is_sorted) = if !is_offered(actor, redrawn) {
            let is_painted = !redrawn && actor.has(ActorFlags::BACKGROUND);
            (Reach::Steady(is_painted && is_near_screen(actor, &view)), false)
        } else if is_sorted(actor, &view) {
            prepare(world, assets, id)?;
            (
                reach::reaches(world, assets, id, window)
                    .map_err(|error| error.of_actor(id, None))?,
                true,
            )
        } else {
            (Reach::Steady(false), false)
        };
        let (sight, Reach::Steady(drawn) | Reach::ForNow(drawn)) = (&mut world.sight, reach);
        // A redrawing treats the background differently, so it is no guide to the next tick.
        if matches!(reach, Reach::Steady(_)) && !redrawn {
            sight.steady = sight.steady.with(id);
            sight.unsorted =
                if is_sorted { sight.unsorted.without(id) } else { sight.unsorted.with(id) };
        }
        if drawn != world.actors[id].is(WorkFlags::DRAWN) {
            world.actors[id].work.set(WorkFlags::DRAWN, drawn);
            world.sight.changed |= 1 << id.0;
        }
    }
    Ok(())
}

/// What drawing does to an actor that has been put in order, whether or not any of it shows.
#[inline(always)]
fn prepare(world: &mut World, assets: &Assets<'_>, id: ActorId) -> Outcome {
    let actor = &world.actors[id];
    let has_shot = actor.unplaced_shot.is_some();
    if !actor.is_sprite() && !actor.is(WorkFlags::MANUAL_FRAME) {
        world.actors.amend(id, |actor| actor.playback.show());
    }
    if has_shot { super::actions::place_shot(world, assets, id) } else { Ok(()) }
}

/// Whether it has something to show, which the background does not hold already.
fn is_offered(actor: &Actor, redrawn: bool) -> bool {
    actor.body.is_some()
        && !actor.has(ActorFlags::INVISIBLE)
        && (redrawn || !actor.has(ActorFlags::BACKGROUND))
}

fn is_in_background(actor: &Actor) -> bool {
    actor.has(ActorFlags::BACKGROUND) && actor.is(WorkFlags::DRAWN)
}

/// Whether it gets as far as being put in order with the rest.
#[inline(always)]
fn is_sorted(actor: &Actor, view: &View) -> bool {
    if actor.has(ActorFlags::NO_PRE_CLIP) {
        view.faces(actor.position, actor.world_bounds())
    } else {
        view.sees(actor.position, actor.world_bounds())
    }
}

/// Whether its shadow is taken to be at its feet, with no search for a floor.
fn is_on_its_shadow(actor: &Actor) -> bool {
    actor.carrier.is_some() || actor.ground.ground() == Ground::SHALLOW_WATER
}

fn is_near_screen(actor: &Actor, view: &View) -> bool {
    let ([left, right, top, bottom], screen) = (BACKGROUND_MARGINS, view.screen());
    view.locate(actor.position).is_some_and(|Pixel { x, y }| {
        -left < x && x < screen.width() + right && -top < y && y < screen.height() + bottom
    })
}
