//! Still pictures of places.

use lba2_formats::island::IslandFiles;
use lba2_formats::vocabulary::Inputs;
use lba2_formats::{Colour, Entries, RoomId, SceneId};
use lba2_render::{Frame, Guides, SceneRenderer};
use lba2_sim::{Assets, Landscape, Scenery, Start, World};

use crate::Error;

/// What to take a picture of.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Place {
    /// A whole room, with nothing in it.
    Room(RoomId),
    /// The whole room of a scene, as its first tick leaves it. Outdoors it is the same as [`Self::Screen`].
    Scene(SceneId),
    /// The same moment, as the game's camera shows it.
    Screen(SceneId),
    /// A whole island from above, with nobody on it.
    Island(IslandFiles),
}

/// A PNG of a place in the game that has `entries`. Only a scene has anything for `guides` to show.
pub fn survey(entries: &dyn Entries, place: Place, guides: Guides) -> Result<Vec<u8>, Error> {
    let (assets, mut renderer) = (lba2_render::assets(entries), SceneRenderer::new(entries)?);
    let frame = match place {
        Place::Room(room) => renderer.draw_scenery(Scenery::whole_room(room, &assets)?, &assets)?,
        Place::Island(island) => {
            renderer.draw_landscape(&Landscape::whole_island(island, &assets)?, &assets)?
        }
        Place::Scene(scene) | Place::Screen(scene) => {
            let mut world = opening(scene, &assets)?;
            if let Place::Scene(_) = place {
                world = world.overview(&assets)?;
            }
            let mut frame = Frame::new(world.view().screen(), Colour(0));
            renderer.draw(&mut frame, &world, &assets)?;
            guides.draw(&mut frame, &world, renderer.palette());
            frame
        }
    };
    crate::png(&frame, renderer.palette())
}

/// A scene once its scripts have set it up, or as it is loaded if they fail or lead elsewhere.
fn opening(scene: SceneId, assets: &Assets<'_>) -> Result<World, Error> {
    let loaded = World::new(assets, &Start::new(scene))?;
    let mut played = loaded.clone();
    let stayed = played.tick(assets, Inputs::empty()).is_ok() && played.scene() == scene;
    Ok(if stayed { played } else { loaded })
}
