//! Whether an actor's picture reaches the part of the screen that the bars leave.

use lba2_formats::body::Body;
use lba2_formats::vocabulary::ActorFlags;
use lba2_formats::{Angle, CharacterId, SpriteId, Vec3};

use super::sketch;
use crate::posing::Posed;
use crate::world::{Actor, ActorId, Outcome, World};
use crate::{Assets, Pixel, View};

/// Fewer polygons than these cannot enclose anything, and so may all face away.
const FEWEST_OF_A_SOLID: usize = 4;
/// No direction takes a pixel's step in fewer units than this.
const UNITS_PER_PIXEL: i32 = 10;

/// Whether an actor's picture reaches the window.
#[derive(Clone, Copy)]
pub(super) enum Reach {
    /// As long as it stands as it does, whatever its pose.
    Steady(bool),
    ForNow(bool),
}

#[inline(always)]
pub(super) fn reaches(
    world: &World,
    assets: &Assets<'_>,
    id: ActorId,
    mut window: [Pixel; 2],
) -> Outcome<Reach> {
    let (actor, view) = (&world.actors[id], &world.camera.view);
    let Some(entry) = actor.body else { return Ok(Reach::ForNow(false)) };
    // A doorway can move by itself.
    let in_any_pose = if actor.has(ActorFlags::CLIPPED) { Reach::ForNow } else { Reach::Steady };
    if actor.is_sprite() {
        return sprite_reaches(actor, entry, view, window, assets).map(in_any_pose);
    }
    if let Some(line) = waterline(world, id) {
        window[1].y = window[1].y.min(line);
    }
    let body = assets.character(CharacterId(entry))?;
    if is_solid(body) && plainly_shows(actor, body, view, window) {
        return Ok(in_any_pose(true));
    }
    body_reaches(actor, body, view, window, assets).map(Reach::ForNow)
}

#[inline(never)]
fn body_reaches(
    actor: &Actor,
    body: &Body,
    view: &View,
    window: [Pixel; 2],
    assets: &Assets<'_>,
) -> Outcome<bool> {
    let (keys, angles) = (actor.playback.pose(assets)?, [actor.pitch, actor.heading, actor.roll]);
    Ok(sketch::shows(view, body, &keys, actor.position, angles, window).unwrap_or_else(|| {
        let mut posed = Posed::default();
        posed.animated(view, body, &keys, actor.position, angles);
        posed.extent(view, body, window).is_some()
    }))
}

/// The corners of what bars of this height leave of the screen, both included.
pub(super) fn window(view: &View, bars: i32) -> [Pixel; 2] {
    let screen = view.screen();
    [Pixel { x: 0, y: bars }, Pixel { x: screen.width() - 1, y: screen.height() - 1 - bars }]
}

/// The last row of the screen on which a sinking actor shows.
pub(super) fn waterline(world: &World, id: ActorId) -> Option<i32> {
    world.hero.waterline.filter(|_| id == ActorId::HERO && world.settings.labyrinth == 0)
}

/// The corners of the doorway outside which a sprite is hidden, if it has one.
#[inline]
pub(super) fn doorway(actor: &Actor, view: &View) -> Option<[Pixel; 2]> {
    let origin = actor.has(ActorFlags::CLIPPED).then(|| view.locate(Vec3::ZERO))??;
    let [left, top, right, bottom] = actor.info;
    let corner = |x, y| Pixel { x: origin.x.wrapping_add(x), y: origin.y.wrapping_add(y) };
    Some([corner(left, top), corner(right, bottom)])
}

/// Whether some part of it faces the camera, however it is turned.
#[inline]
fn is_solid(body: &Body) -> bool {
    let Vec3 { x, y, z } = body.bounds.max - body.bounds.min;
    body.polygons.len() >= FEWEST_OF_A_SOLID && x > 0 && y > 0 && z > 0
}

/// Spares the posing of a body whose first point, which no animation moves, is well inside.
#[inline(always)]
fn plainly_shows(actor: &Actor, body: &Body, view: &View, [least, most]: [Pixel; 2]) -> bool {
    let is_rooted = body.bones.first().is_some_and(|root| root.point_count > 0);
    let Some(point) = body.points.first().filter(|_| is_rooted) else { return false };
    let Vec3 { x, y, z } = point.vector();
    let height = if (actor.pitch, actor.roll) == (Angle(0), Angle(0)) { y } else { 0 };
    let doubt = (x.abs() + z.abs() + (y - height).abs()) / UNITS_PER_PIXEL + 2;
    view.locate(actor.position + Vec3::new(0, height, 0)).is_some_and(|Pixel { x, y }| {
        least.x + doubt <= x && x <= most.x - doubt && least.y + doubt <= y && y <= most.y - doubt
    })
}

#[inline(always)]
fn sprite_reaches(
    actor: &Actor,
    entry: i16,
    view: &View,
    window: [Pixel; 2],
    assets: &Assets<'_>,
) -> Outcome<bool> {
    let is_film = actor.has(ActorFlags::FILM);
    let clip = match doorway(actor, view).map(|doorway| common(doorway, window)) {
        Some(None) => return Ok(false),
        Some(Some(_)) if is_film => return Ok(true),
        Some(Some(clip)) => clip,
        None => window,
    };
    // A raw sprite reports only what was left of it, and any other its whole rectangle.
    let (size, hot, clip) = match assets.actor_picture(entry, is_film)? {
        Some(picture) => ([picture.width, picture.height], picture.hot, window),
        None => assets.sprite(SpriteId(entry)).map(|it| ([it.width, it.height], it.hot, clip))?,
    };
    let (offset, at) = (assets.actor_box(entry, is_film)?, view.locate(actor.position));
    let Pixel { x, y } = at.unwrap_or_default();
    let x = x + i32::from(offset.screen_x) + i32::from(hot[0]);
    let y = y + i32::from(offset.screen_y) + i32::from(hot[1]);
    let last = Pixel { x: x + i32::from(size[0]) - 1, y: y + i32::from(size[1]) - 1 };
    Ok(common([Pixel { x, y }, last], clip).is_some())
}

fn common([a, b]: [Pixel; 2], [c, d]: [Pixel; 2]) -> Option<[Pixel; 2]> {
    let least = Pixel { x: a.x.max(c.x), y: a.y.max(c.y) };
    let most = Pixel { x: b.x.min(d.x), y: b.y.min(d.y) };
    (least.x <= most.x && least.y <= most.y).then_some([least, most])
}
