//! Answering the questions that the simulation has about the picture.

use std::cell::{RefCell, RefMut};

use lba2_formats::Entries;
use lba2_sim::posing::Posed;
use lba2_sim::{
    ActorId, Assets, Costume, Error, Figure, Landscape, Occlusion, Streak, View, World,
};

use crate::area::Area;
use crate::island::{Sheet, Vista};

/// The assets with which to play a game's worlds, whether or not they are drawn.
///
/// Unlike [`Assets::new`] alone, they know when an island hides the actor whom the camera follows,
/// and when its ground is animated.
pub fn assets(entries: &dyn Entries) -> Assets<'_> {
    Assets::new(entries).with_sight(Sight::default())
}

/// The last picture that was asked about. It lasts for as long as the camera keeps still.
#[derive(Default)]
struct Sight(RefCell<Option<Vista>>);

impl Sight {
    fn vista(
        &self,
        landscape: &Landscape,
        assets: &Assets<'_>,
    ) -> Result<RefMut<'_, Vista>, Error> {
        let mut kept = self.0.borrow_mut();
        let vista = match kept.take().filter(|vista| vista.landscape == *landscape) {
            Some(vista) => vista,
            None => Vista::new(landscape, assets)?,
        };
        Ok(RefMut::map(kept, |kept| kept.insert(vista)))
    }
}

impl Occlusion for Sight {
    fn hides(&self, world: &World, assets: &Assets<'_>, id: ActorId) -> Result<bool, Error> {
        let (stage, actor) = (world.stage(), &world.actors()[usize::from(id.0)]);
        let Some((landscape, _)) = stage.landscape() else { return Ok(false) };
        let Some(Figure { costume: Costume::Body(body, keys), angles, .. }) =
            stage.figure(id, assets)?
        else {
            return Ok(false);
        };
        let (vista, mut posed) = (self.vista(&landscape, assets)?, Posed::default());
        let (body, position, bounds) =
            (assets.character(body)?, actor.position(), actor.world_bounds());
        posed.animated(&vista.view, body, &keys, position, angles);
        let extent = posed.extent(&vista.view, body, stage.window());
        let area = extent.map_or(Area::EMPTY, Area::from).within(stage.window().into());
        Ok(!area.is_empty()
            && vista.hides(area, Sheet::new(position, bounds.max.y - position.y, bounds)))
    }

    fn is_struck(&self, world: &World, assets: &Assets<'_>, by: Streak) -> Result<bool, Error> {
        let Some((landscape, _)) = world.stage().landscape() else { return Ok(false) };
        Ok(self.vista(&landscape, assets)?.is_struck(by, world.stage().window()))
    }

    fn view_after(
        &self,
        landscape: &Landscape,
        assets: &Assets<'_>,
    ) -> Result<Option<View>, Error> {
        Ok(Some(self.vista(landscape, assets)?.view))
    }

    fn shows_animation(&self, landscape: &Landscape, assets: &Assets<'_>) -> Result<bool, Error> {
        Ok(self.vista(landscape, assets)?.is_animated())
    }
}
