//! What the latest tick shows, for a renderer. It is worked out on request.

mod pieces;
mod shadows;

use std::sync::Arc;

pub use self::pieces::{Costume, Figure, Piece, Role};
use super::{Landscape, Scenery, TileProgress, outdoors, reach};
use crate::world::World;
use crate::world::land::Land;
use crate::{Light, Pixel, Rounding, View};

/// A world as the screen shows it after a tick.
#[derive(Debug, Clone, Copy)]
pub struct Stage<'a> {
    world: &'a World,
    /// Whether the whole picture was drawn anew, or has yet to be.
    redrawn: bool,
}

/// The palettes that can be on screen.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Tint {
    /// That of the menus.
    Plain,
    /// That of the scene.
    #[default]
    Scene,
    /// That of a flash of lightning.
    Lightning,
    /// Black all over.
    Black,
}

impl Tint {
    /// In the order in which scripts number them.
    pub(in crate::world) const ALL: [Self; 4] =
        [Self::Plain, Self::Scene, Self::Lightning, Self::Black];
}

impl World {
    /// What is on screen.
    pub fn stage(&self) -> Stage<'_> {
        Stage { world: self, redrawn: self.sight.redrawn || self.camera.redraw }
    }
}

impl<'a> Stage<'a> {
    /// The room, as the camera sees it. Outdoors it is empty.
    pub fn scenery(&self) -> Scenery {
        Scenery::of(self.world)
    }

    /// Outdoors, the island as it was when all was last drawn, and how far its tiles have got since.
    pub fn landscape(&self) -> Option<(Arc<Landscape>, TileProgress)> {
        let Land::Island(island) = &self.world.land else { return None };
        let sight = &self.world.sight;
        let drawn = sight.landscape.clone().filter(|_| !self.world.camera.redraw);
        let landscape = drawn.unwrap_or_else(|| {
            Arc::new(Landscape::of(self.world, island, outdoors::set_up(self.world)))
        });
        let progress = sight.tiles.since(landscape.step);
        Some((landscape, progress))
    }

    /// An earlier moment, if its [background](lba2_formats::vocabulary::ActorFlags::BACKGROUND) actors were painted into the
    /// scenery and have not been drawn since.
    pub fn backdrop(&self) -> Option<&'a Arc<World>> {
        self.world.sight.backdrop.as_ref().filter(|_| !self.redrawn)
    }

    /// The light on bodies indoors.
    pub fn light(&self) -> Light {
        Light { alpha: self.world.settings.light_alpha, beta: self.world.settings.light_beta }
    }

    /// The camera for what moves, once an island has been drawn. After an object has been shown in
    /// a frame, it may be a unit from where the scenery's was.
    pub fn outdoor_view(&self) -> Option<View> {
        self.world.sight.outdoor_view
    }

    /// The rounding in which the light's direction was worked out, which may not be the camera's.
    pub fn light_rounding(&self) -> Rounding {
        self.world.sight.light_rounding.unwrap_or(self.world.profile.rounding)
    }

    /// The corners of the part of the screen in which the pieces show, both included.
    pub fn window(&self) -> [Pixel; 2] {
        reach::window(self.world.view(), self.world.sight.bars)
    }

    /// The height of each of the black bars that are painted last.
    pub fn bars(&self) -> i32 {
        // Shrinking bars leave their old rows black for a tick, unless all is drawn anew.
        self.world.camera.bars.max(if self.redrawn { 0 } else { self.world.sight.bars })
    }

    /// The palette that was last chosen. As in a screenshot, lightning does not flicker it.
    pub fn tint(&self) -> Tint {
        self.world.sight.tint
    }

    /// The camera for the first body alone, in the drawing that switches the engine's rounding.
    pub fn first_view(&self) -> Option<View> {
        let view = self.world.view();
        (self.world.sight.first_ever && !self.world.land.is_outdoors())
            .then(|| View::new(view.camera(), view.screen(), Rounding::Nearest))
    }

    /// Whether this is the game's demonstration, which shows a logo.
    pub fn is_demo(&self) -> bool {
        self.world.demo
    }
}
