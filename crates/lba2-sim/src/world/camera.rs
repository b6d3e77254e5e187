//! Where the camera is, and when it moves.

use lba2_formats::scene::Zone;
use lba2_formats::vocabulary::Inputs;
use lba2_formats::{Angle, Vec3};

use super::room::{CELL, SIDE};
use super::{ActorId, World};
use crate::{Pixel, Rounding, Screen, View};

/// How far ahead of the followed actor the camera looks.
const LOOK_AHEAD: i32 = 2500;
/// The followed actor is kept this many pixels from the left, the right, the top and the bottom.
const MARGINS: [i32; 4] = [80, 100, 80, 50];

#[derive(Debug, Clone)]
pub(super) struct Camera {
    /// The cell that it looks at.
    pub(super) cell: Vec3,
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
        let view =
            View::new(crate::Camera::Isometric { target: Vec3::ZERO }, screen, Rounding::Nearest);
        let (cell, follows, swing) = Default::default();
        Self { cell, follows, in_zone: false, redraw: true, swing, cinema: 0, bars: 0, view }
    }

    pub(super) fn is_cinema(&self) -> bool {
        self.cinema != 0
    }
}

pub(super) fn look_at(world: &mut World, cell: Vec3) {
    let (camera, target) = (&mut world.camera, cell.zip(CELL, i32::wrapping_mul));
    camera.view = View::new(
        crate::Camera::Isometric { target },
        camera.view.screen(),
        world.profile.rounding,
    );
    (camera.cell, camera.redraw) = (cell, true);
    if let Some(line) = &mut world.hero.waterline {
        *line = camera.view.locate(world.actors.hero().position).unwrap_or_default().y;
    }
}

pub(super) fn cell_of(point: Vec3) -> Vec3 {
    point.zip(CELL, |at, size| at / size)
}

/// Looks ahead of the followed actor, turned by the player's swing.
pub(super) fn look_ahead(world: &mut World) {
    let actor = &world.actors[world.camera.follows];
    look_at(
        world,
        cell_of(actor.position + world.turned([0, LOOK_AHEAD], actor.heading + world.camera.swing)),
    );
}

pub(super) fn recentre(world: &mut World) {
    world.camera.swing = Angle(0);
    look_ahead(world);
}

/// Hands the camera to a zone.
pub(super) fn fix(world: &mut World, zone: &Zone) {
    let cell = Vec3::new(zone.info0, zone.info1, zone.info2);
    world.camera.in_zone = true;
    if cell != world.camera.cell {
        look_at(world, cell);
    }
}

/// Obeys the camera key, and moves on when the followed actor nears the edge of the screen.
pub(super) fn follow(world: &mut World) {
    if world.camera.in_zone {
        return;
    }
    if !world.camera.is_cinema() && world.keys.take(Inputs::CAMERA) {
        world.camera.swing = world.camera.swing + Angle(1024);
        look_ahead(world);
    }
    let Camera { cell: old, follows, redraw, bars, ref view, .. } = world.camera;
    let (position, screen) = (world.actors[follows].position, view.screen());
    let [left, right, top, bottom] = MARGINS;
    let in_view = |Pixel { x, y }| {
        (left..screen.width() - right).contains(&x)
            && (bars + top..screen.height() - bars - bottom).contains(&y)
    };
    if !redraw && !view.locate(position).is_some_and(in_view) {
        // It overshoots by half, so that there is room ahead.
        let here = cell_of(position);
        let beyond = here.zip(old, |here, old| (here + here.wrapping_sub(old) / 2).min(SIDE - 1));
        look_at(world, Vec3 { y: here.y, ..beyond });
    }
}
