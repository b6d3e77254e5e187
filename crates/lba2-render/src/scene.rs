//! Drawing a whole scene: its room or island, then the pieces from back to front, then what lies on top.

mod background;
mod pieces;
mod setting;

use std::sync::Arc;

use lba2_formats::island::IslandFiles;
use lba2_formats::palette::Palette;
use lba2_formats::{Entries, EntryError, EntryId, Vec3};
use lba2_sim::{Assets, Camera, Error, Landscape, Pixel, Scenery, Tint, World};

use self::background::Background;
use self::setting::Setting;
use crate::island::Vista;
use crate::raster::picture;
use crate::{Frame, Renderer, overlay};

const BLACK: Palette = Palette([[0; 3]; 256]);
/// From the top right corner of the screen.
const LOGO: Pixel = Pixel { x: -104, y: 11 };

/// Draws [`World`]s. The picture depends only on the world, whichever ticks were drawn before.
#[derive(Debug, Clone)]
pub struct SceneRenderer {
    indoors: Renderer,
    /// While the last frame was of an island: that island, and a renderer in its colours.
    outdoors: Option<(IslandFiles, Renderer)>,
    plain: Option<Palette>,
    lightning: Option<Palette>,
    tint: Tint,
    /// The last background, and the moment whose actors are painted into it.
    kept: Option<(Setting, Option<Arc<World>>)>,
}

impl SceneRenderer {
    /// A renderer with a game's colours. Of its palettes, only that of interiors has to be there.
    pub fn new(entries: &dyn Entries) -> Result<Self, EntryError> {
        let palette = |entry: EntryId| {
            let read = entries.read(&entry)?.map(|data| Palette::read(&data));
            read.transpose().map_err(|cause| EntryError::new(&entry, cause))
        };
        Ok(Self {
            outdoors: None,
            indoors: Renderer::load(entries, Camera::Isometric { target: Vec3::ZERO })?,
            plain: palette(EntryId::PALETTE)?,
            lightning: palette(EntryId::LIGHTNING_PALETTE)?,
            tint: Tint::Scene,
            kept: None,
        })
    }

    /// The colours that the pixels of the last frame drawn stand for.
    pub fn palette(&self) -> &Palette {
        let chosen = match self.tint {
            Tint::Plain => self.plain.as_ref(),
            Tint::Scene => None,
            Tint::Lightning => self.lightning.as_ref(),
            Tint::Black => Some(&BLACK),
        };
        chosen.unwrap_or(self.renderer().palette())
    }

    fn renderer(&self) -> &Renderer {
        self.outdoors.as_ref().map_or(&self.indoors, |(_, renderer)| renderer)
    }

    /// Takes the colours of an island, or of interiors.
    fn go_to(
        &mut self,
        island: Option<IslandFiles>,
        tint: Tint,
        assets: &Assets<'_>,
    ) -> Result<(), Error> {
        if self.outdoors.as_ref().map(|&(island, _)| island) != island {
            let colours = island.map(|island| assets.island_colours(island)).transpose()?;
            self.outdoors = island.zip(colours.map(|colours| self.indoors.recoloured(colours)));
        }
        self.tint = tint;
        Ok(())
    }

    /// The bricks of a room, with nothing in it.
    pub fn draw_scenery(&mut self, scenery: Scenery, assets: &Assets<'_>) -> Result<Frame, Error> {
        self.go_to(None, Tint::Scene, assets)?;
        Ok(Background::new(scenery, assets)?.frame)
    }

    /// The ground, decor, sea and sky of an island, with nobody on it.
    pub fn draw_landscape(
        &mut self,
        landscape: &Landscape,
        assets: &Assets<'_>,
    ) -> Result<Frame, Error> {
        self.go_to(Some(landscape.island()), Tint::Scene, assets)?;
        Ok(Vista::new(landscape, assets)?.frame)
    }

    /// Makes `frame` the screen after the world's latest tick, at the size of that screen.
    ///
    /// It fails if a brick, or anything else that shows, is missing or bad.
    pub fn draw(
        &mut self,
        frame: &mut Frame,
        world: &World,
        assets: &Assets<'_>,
    ) -> Result<(), Error> {
        let stage = world.stage();
        self.go_to(stage.landscape().map(|(it, _)| it.island()), stage.tint(), assets)?;
        let backdrop = stage.backdrop();
        let still_holds = |(setting, moment): &(Setting, Option<Arc<World>>)| {
            setting.suits(stage) && moment.as_ref().map(Arc::as_ptr) == backdrop.map(Arc::as_ptr)
        };
        let mut setting = match self.kept.take().filter(still_holds) {
            Some((setting, _)) => setting,
            None => {
                let mut setting = Setting::new(stage, assets)?;
                if let Some(moment) = backdrop {
                    pieces::draw(frame, self.renderer(), &mut setting, moment, assets)?;
                }
                setting
            }
        };
        setting.animate(stage, assets)?;
        let has_painted = pieces::draw(frame, self.renderer(), &mut setting, world, assets)?;
        self.kept = (!has_painted).then(|| (setting, backdrop.cloned()));
        overlay::draw(frame, self.renderer(), world, assets)?;

        let screen = frame.screen();
        for y in (0..stage.bars()).flat_map(|y| [y, screen.height() - 1 - y]) {
            frame.span(y, 0, screen.width()).fill(0);
        }
        if stage.is_demo() {
            picture::draw(frame, assets.logo()?, Pixel { x: screen.width() + LOGO.x, ..LOGO });
        }
        Ok(())
    }
}
