//! Whether the picture of an actor, or of decor, reaches the part of the screen that the bars leave.

use lba2_formats::body::Body;
use lba2_formats::island::Decor;
use lba2_formats::vocabulary::ActorFlags;
use lba2_formats::{Angle, CharacterId, SpriteId, Vec3};

use super::sketch;
use crate::posing::Posed;
use crate::world::{Actor, ActorId, Outcome, World};
use crate::{Assets, Pixel, View};

/// Fewer polygons than these cannot enclose anything, and so may all face away.
const FEWEST_OF_A_SOLID: usize = 4;
/// In a room, no direction takes a pixel's step in fewer units than this.
const UNITS_PER_PIXEL: i32 = 10;
/// A raw sprite has its own size where 1000 units take this many pixels.
const SPRITE_SCALE: i64 = 70;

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
        return sprite_reaches(world, actor, entry, window, assets).map(in_any_pose);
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
    let is_cut = || world.settings.labyrinth == 0 && !world.land.is_outdoors();
    world.hero.waterline.filter(|_| id == ActorId::HERO && is_cut())
}

/// The corners of the doorway outside which a sprite is hidden, if it has one.
#[inline]
pub(super) fn doorway(world: &World, actor: &Actor) -> Option<[Pixel; 2]> {
    let origin = match world.view() {
        _ if !actor.has(ActorFlags::CLIPPED) => return None,
        view if view.is_isometric() => view.locate(Vec3::ZERO)?,
        _ => world.sight.origin,
    };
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
    let (place, slack) =
        (actor.position + Vec3::new(0, height, 0), x.abs() + z.abs() + (y - height).abs());
    if !view.is_isometric() {
        return plainly_shows_in_perspective(body, place, slack, view, [least, most]);
    }
    let doubt = slack / UNITS_PER_PIXEL + 2;
    view.locate(place).is_some_and(|Pixel { x, y }| {
        least.x + doubt <= x && x <= most.x - doubt && least.y + doubt <= y && y <= most.y - doubt
    })
}

/// Whether all within `slack` of `place` is inside the window, and none of the body too near.
#[inline(never)]
fn plainly_shows_in_perspective(
    body: &Body,
    place: Vec3,
    slack: i32,
    view: &View,
    window: [Pixel; 2],
) -> bool {
    // The extra units allow for rounding.
    let (centre, slack) = (view.relative(place), slack + 4);
    let size = (body.bounds.max - body.bounds.min).to_array().map(i64::from);
    let is_inside = |side| {
        let corner = view.project(centre + Vec3::new(side, side, slack));
        corner.is_some_and(|pixel| common([pixel; 2], window).is_some())
    };
    -i64::from(centre.z) - size.iter().sum::<i64>() >= view.near().into()
        && is_inside(slack)
        && is_inside(-slack)
}

pub(super) fn decor_reaches(decor: &Decor, model: &Body, view: &View, window: [Pixel; 2]) -> bool {
    let mut posed = Posed::default();
    posed.rigid(view, model, decor.position, view.rotation().turned(Angle(0), decor.heading));
    posed.extent(view, model, window).is_some()
}

#[inline(always)]
fn sprite_reaches(
    world: &World,
    actor: &Actor,
    entry: i16,
    window: [Pixel; 2],
    assets: &Assets<'_>,
) -> Outcome<bool> {
    let (view, is_film) = (&world.camera.view, actor.has(ActorFlags::FILM));
    let clip = match doorway(world, actor).map(|doorway| common(doorway, window)) {
        Some(None) => return Ok(false),
        Some(Some(_)) if is_film => return Ok(true),
        Some(Some(clip)) => clip,
        None => window,
    };
    // A raw sprite reports only what was left of it, and any other its whole rectangle.
    let (size, hot, clip) = match assets.actor_picture(entry, is_film)? {
        Some(it) => ([it.width, it.height].map(i32::from), it.hot.map(i32::from), window),
        None => {
            let it = assets.sprite(SpriteId(entry))?;
            let (size, hot) = ([it.width, it.height].map(i32::from), it.hot.map(i32::from));
            if view.is_isometric() {
                (size, hot, clip)
            } else {
                let [size, hot] = foreshortened([size, hot], view, actor.position);
                (size, hot, clip)
            }
        }
    };
    let (offset, at) = (assets.actor_box(entry, is_film)?, view.locate(actor.position));
    let Pixel { x, y } = at.unwrap_or_default();
    let x = x + i32::from(offset.screen_x) + hot[0];
    let y = y + i32::from(offset.screen_y) + hot[1];
    let last = Pixel { x: x + size[0] - 1, y: y + size[1] - 1 };
    Ok(common([Pixel { x, y }, last], clip).is_some())
}

/// A raw sprite's measures in perspective.
#[inline(never)]
fn foreshortened(measures: [[i32; 2]; 2], view: &View, position: Vec3) -> [[i32; 2]; 2] {
    let foot = view.relative(position);
    let row = |above| view.project(foot + Vec3::new(0, above, 0)).unwrap_or_default().y;
    let zoom = (i64::from(row(0) - row(1000)) << 16) / SPRITE_SCALE;
    measures.map(|pair| pair.map(|n| ((i64::from(n) * zoom) >> 16) as i32))
}

fn common([a, b]: [Pixel; 2], [c, d]: [Pixel; 2]) -> Option<[Pixel; 2]> {
    let least = Pixel { x: a.x.max(c.x), y: a.y.max(c.y) };
    let most = Pixel { x: b.x.min(d.x), y: b.y.min(d.y) };
    (least.x <= most.x && least.y <= most.y).then_some([least, most])
}
