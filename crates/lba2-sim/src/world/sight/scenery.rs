//! The bricks of a room, for a renderer.

use lba2_formats::room::{Collision, Ground, Part};
use lba2_formats::{RoomId, Vec3};

use super::{overview, reach};
use crate::world::World;
use crate::world::room::{CELL, Room};
use crate::{Assets, Error, Pixel, Profile, View};

/// A room as one camera sees it. Two that are equal give the same picture.
#[derive(Debug, Clone, PartialEq)]
pub struct Scenery {
    room: Room,
    view: View,
    bars: i32,
    is_labyrinth: bool,
}

impl Scenery {
    pub(super) fn of(world: &World) -> Self {
        Self {
            room: world.land.room().cloned().unwrap_or_default(),
            view: world.camera.view,
            bars: world.sight.scenery_bars,
            is_labyrinth: world.settings.labyrinth != 0,
        }
    }

    /// A room by itself, on a screen that takes all of it in.
    pub fn whole_room(id: RoomId, assets: &Assets<'_>) -> Result<Self, Error> {
        let room = Room::load(id, assets)?;
        let view = overview::whole(&room, Profile::default().rounding);
        Ok(Self { room, view, bars: 0, is_labyrinth: false })
    }

    /// The camera's projection.
    pub fn view(&self) -> &View {
        &self.view
    }

    /// The corners of the part of the screen in which it shows, both included.
    pub fn window(&self) -> [Pixel; 2] {
        reach::window(&self.view, self.bars)
    }

    /// Whether the room is a labyrinth, whose [floor](Self::is_maze_floor) shows only near things.
    pub fn is_labyrinth(&self) -> bool {
        self.is_labyrinth
    }

    /// The part of a block that is in a cell.
    pub fn part(&self, cell: Vec3) -> Option<&Part> {
        self.room.part(corner(cell))
    }

    /// Whether the block in a cell is a labyrinth's floor.
    pub fn is_maze_floor(&self, cell: Vec3) -> bool {
        self.room.code(corner(cell)).ground() == Ground::LABYRINTH
    }

    /// What a cell is to those who walk into it.
    pub fn collision(&self, cell: Vec3) -> Collision {
        self.room.collision(corner(cell))
    }
}

fn corner(cell: Vec3) -> Vec3 {
    cell.zip(CELL, i32::wrapping_mul)
}
