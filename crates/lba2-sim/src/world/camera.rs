//! Where the camera is, and when it moves.

mod boom;
mod clearance;

use lba2_formats::scene::Zone;
use lba2_formats::vocabulary::Inputs;
use lba2_formats::{Angle, Vec3};

pub(super) use self::boom::{Boom, Range};
use super::room::{CELL, SIDE};
use super::{ActorId, World};
use crate::{Pixel, Rounding, Screen, View};

/// How far ahead of the followed actor the camera looks.
const LOOK_AHEAD: i32 = 2500;
/// The followed actor is kept this many pixels from the left, the right, the top and the bottom.
const MARGINS: [i32; 4] = [80, 100, 80, 50];

/// Only the cell matters in a room, but the rest is kept up there too, and taken outdoors.
#[derive(Debug, Clone)]
pub(super) struct Camera {
    /// The cell that it looks at.
    pub(super) cell: Vec3,
    /// The point that it looks at outdoors, which may have strayed from the cell.
    pub(super) target: Vec3,
    pub(super) boom: Boom,
    /// The boom as a zone last set it, or as it was when the engine last borrowed the camera.
    pub(super) noted: Boom,
    pub(super) range: Range,
    /// Whether a zone or an obstacle has taken the boom out of its range.
    pub(super) is_displaced: bool,
    /// Whether it has moved for a hidden actor, who has not been seen since.
    pub(super) has_lost_sight: bool,
    pub(super) follows: ActorId,
    /// Whether a camera zone has hold of it this tick.
    pub(super) in_zone: bool,
    /// Whether the whole picture is to be drawn anew this tick. The camera then stays put.
    pub(super) redraw: bool,
    /// How far the player has turned it from behind the actor.
    pub(super) swing: Angle,
    /// 0 for off, 1 for on, and above that the scene to which Escape leads.
    pub(super) cinema: u8,
    /// The height of the black bars, in pixels.
    pub(super) bars: i32,
    pub(super) view: View,
}

impl Camera {
    pub(super) fn new(screen: Screen) -> Self {
        let target = Vec3::ZERO;
        Self {
            cell: Vec3::ZERO,
            target,
            boom: Boom::default(),
            noted: Boom::default(),
            range: Range::Near,
            is_displaced: false,
            has_lost_sight: false,
            follows: ActorId::HERO,
            in_zone: false,
            redraw: true,
            swing: Angle(0),
            cinema: 0,
            bars: 0,
            view: View::new(crate::Camera::Isometric { target }, screen, Rounding::Nearest),
        }
    }

    pub(super) fn is_cinema(&self) -> bool {
        self.cinema != 0
    }
}

pub(super) fn cell_of(point: Vec3) -> Vec3 {
    point.zip(CELL, |at, size| at / size)
}

/// The cell just above an actor's feet.
pub(super) fn cell_at(world: &World, id: ActorId) -> Vec3 {
    cell_of(world.actors[id].position + Vec3::new(0, CELL.y, 0))
}

/// Moves to a cell without turning.
pub(super) fn look_at(world: &mut World, cell: Vec3) {
    (world.camera.cell, world.camera.target) = (cell, cell.zip(CELL, i32::wrapping_mul));
    set_up(world);
}

/// Looks ahead of the followed actor, turned by the player's swing.
pub(super) fn look_ahead(world: &mut World) {
    let actor = &world.actors[world.camera.follows];
    let heading = actor.heading + world.camera.swing;
    let target = actor.position + world.turned([0, LOOK_AHEAD], heading);
    let camera = &mut world.camera;
    camera.boom = camera.boom.at(camera.range).facing(heading);
    (camera.cell, camera.target) = (cell_of(target), target);
    set_up(world);
}

/// Goes straight behind the followed actor.
pub(super) fn recentre(world: &mut World) {
    (world.camera.swing, world.camera.boom.gamma) = (Angle(0), Angle(0));
    look_ahead(world);
}

/// Makes the view, and asks for the picture to be drawn anew.
pub(super) fn set_up(world: &mut World) {
    world.camera.redraw = true;
    let (screen, rounding) = (world.camera.view.screen(), world.profile.rounding);
    if world.land.is_outdoors() {
        if !world.camera.in_zone {
            clearance::rise(world);
        }
        world.camera.view = world.camera.boom.view(world.camera.target, screen, rounding);
        return;
    }
    let target = world.camera.cell.zip(CELL, i32::wrapping_mul);
    world.camera.view = View::new(crate::Camera::Isometric { target }, screen, rounding);
    if let Some(line) = &mut world.hero.waterline {
        *line = world.camera.view.locate(world.actors.hero().position).unwrap_or_default().y;
    }
}

/// Hands the camera to a zone.
pub(super) fn fix(world: &mut World, zone: &Zone) {
    let (camera, cell) = (&mut world.camera, Vec3::new(zone.info0, zone.info1, zone.info2));
    let is_outdoors = world.land.is_outdoors();
    (camera.in_zone, camera.is_displaced) = (true, true);
    if cell != camera.cell || (is_outdoors && camera.boom != camera.noted) {
        if is_outdoors {
            camera.boom = Boom::of_zone(zone);
            camera.noted = camera.boom;
        }
        look_at(world, cell);
    }
}

/// Obeys the camera keys, and moves on when the followed actor nears the edge of the screen.
pub(super) fn follow(world: &mut World) {
    if world.camera.in_zone {
        return;
    }
    let keys = Inputs::CAMERA | Inputs::CAMERA_UP | Inputs::CAMERA_DOWN;
    if world.keys.held.intersects(keys) && !world.camera.is_cinema() {
        obey_keys(world);
    }
    let Camera { follows, redraw, bars, ref view, .. } = world.camera;
    let (screen, [left, right, top, bottom]) = (view.screen(), MARGINS);
    let in_view = |Pixel { x, y }| {
        (left..screen.width() - right).contains(&x)
            && (bars + top..screen.height() - bars - bottom).contains(&y)
    };
    if !redraw && !view.locate(world.actors[follows].position).is_some_and(in_view) {
        catch_up(world);
    }
}

#[cold]
fn obey_keys(world: &mut World) {
    if world.land.is_outdoors() {
        for (key, range) in [(Inputs::CAMERA_DOWN, Range::Near), (Inputs::CAMERA_UP, Range::Far)] {
            if world.keys.take(key) && std::mem::replace(&mut world.camera.range, range) != range {
                look_ahead(world);
            }
        }
    }
    if world.keys.take(Inputs::CAMERA) {
        world.camera.swing = world.camera.swing + Angle(1024);
        look_ahead(world);
    }
}

/// It leaves room ahead: in the way that the actor faces, or in a room by overshooting by half.
#[cold]
fn catch_up(world: &mut World) {
    let actor = &world.actors[world.camera.follows];
    let here = cell_of(actor.position);
    let Vec3 { x, z, .. } = if world.land.is_outdoors() {
        cell_of(actor.position + world.turned([0, LOOK_AHEAD], actor.heading))
    } else {
        here.zip(world.camera.cell, |here, old| here + here.wrapping_sub(old) / 2)
    };
    let camera = &mut world.camera;
    if std::mem::take(&mut camera.is_displaced) {
        camera.boom = Boom { gamma: Angle(0), ..camera.boom.at(camera.range) };
    }
    look_at(world, Vec3::new(x.min(SIDE - 1), here.y, z.min(SIDE - 1)));
}
