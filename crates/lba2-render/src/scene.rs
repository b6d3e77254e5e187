//! Drawing a whole interior: its bricks, then the pieces from back to front, then what lies on top.

mod background;
pub(crate) mod picture;
mod pieces;

use std::sync::Arc;

use lba2_formats::palette::Palette;
use lba2_formats::{Entries, EntryError, EntryId, Vec3};
use lba2_sim::{Assets, Camera, Error, Pixel, Scenery, Tint, World};

use self::background::Background;
use self::pieces::Canvas;
use crate::{Frame, Renderer, overlay};

const BLACK: Palette = Palette([[0; 3]; 256]);
/// From the top right corner of the screen.
const LOGO: Pixel = Pixel { x: -104, y: 11 };

/// Draws [`World`]s. The picture depends only on the world, whichever ticks were drawn before.
#[derive(Debug, Clone)]
pub struct SceneRenderer {
    renderer: Renderer,
    plain: Option<Palette>,
    lightning: Option<Palette>,
    tint: Tint,
    /// The last background, and the moment whose actors are painted into it.
    kept: Option<(Background, Option<Arc<World>>)>,
}

impl SceneRenderer {
    /// A renderer with a game's colours. Of its palettes, only that of interiors has to be there.
    pub fn new(entries: &dyn Entries) -> Result<Self, EntryError> {
        let palette = |entry: EntryId| {
            let read = entries.read(&entry)?.map(|data| Palette::read(&data));
            read.transpose().map_err(|cause| EntryError::new(&entry, cause))
        };
        Ok(Self {
            renderer: Renderer::load(entries, Camera::Isometric { target: Vec3::ZERO })?,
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
        chosen.unwrap_or(self.renderer.palette())
    }

    /// The bricks of a room, with nothing in it.
    pub fn draw_scenery(&mut self, scenery: Scenery, assets: &Assets<'_>) -> Result<Frame, Error> {
        self.tint = Tint::Scene;
        Ok(Background::new(scenery, assets)?.frame)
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
        self.tint = stage.tint();
        let (scenery, backdrop) = (stage.scenery(), stage.backdrop());
        let still_holds = |(background, moment): &(Background, Option<Arc<World>>)| {
            background.scenery == scenery
                && moment.as_ref().map(Arc::as_ptr) == backdrop.map(Arc::as_ptr)
        };
        let mut background = match self.kept.take().filter(still_holds) {
            Some((background, _)) => background,
            None => {
                let mut background = Background::new(scenery, assets)?;
                if let Some(moment) = backdrop {
                    Canvas::new(&self.renderer, &mut background, moment, assets).draw(frame)?;
                }
                background
            }
        };
        let has_painted =
            Canvas::new(&self.renderer, &mut background, world, assets).draw(frame)?;
        self.kept = (!has_painted).then(|| (background, backdrop.cloned()));
        overlay::draw(frame, &self.renderer, world, assets)?;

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
