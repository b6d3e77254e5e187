//! Playing a scene case, and saying what happens in the words of its project.

mod conditions;
mod guide;
mod judge;
mod notes;
pub mod replay;
mod route;

use lba2_formats::SceneId;
use lba2_formats::save::Save;
use lba2_sim::{Assets, Player, SceneCase, World};

use self::guide::Guide;
pub use self::judge::Verdict;
pub use self::notes::Note;
pub use self::route::{Destination, NoRoute};
use crate::Content;

/// Why a case cannot start or go on. It names the field, or the tick, actor and script line.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct PlayError(String);

/// A scene case that is being played on a game or a project.
pub struct Playthrough<'a> {
    assets: Assets<'a>,
    player: Player,
    world: World,
    /// Where the latest tick began. Its events are of this scene until one enters another.
    began_in: SceneId,
    guide: Guide<'a>,
}

impl<'a> Playthrough<'a> {
    /// The case at tick 0. `save` is the one that the case names, if it does.
    pub fn new(
        content: &'a Content,
        case: &SceneCase,
        save: Option<&Save>,
    ) -> Result<Self, PlayError> {
        let player = player(content, case)?;
        let assets = lba2_render::assets(content.entries());
        let world = match save {
            Some(save) => World::from_save(&assets, player.start(), save),
            None => World::new(&assets, player.start()),
        };
        let world = world.map_err(|error| PlayError(error.to_string()))?;
        Ok(Self { assets, player, began_in: world.scene(), world, guide: Guide::new(content) })
    }

    /// Plays the next tick. Gives `false` once the case or the game is over.
    pub fn step(&mut self) -> Result<bool, PlayError> {
        self.advance().map_err(|error| self.explain(&error))
    }

    fn advance(&mut self) -> Result<bool, lba2_sim::Error> {
        let scene = self.world.scene();
        let played = self.player.step(&mut self.world, &self.assets).map(|it| it.is_some());
        if played != Ok(false) {
            self.began_in = scene;
        }
        played
    }

    /// The state after the latest tick.
    pub fn world(&self) -> &World {
        &self.world
    }

    /// The case, with its names looked up.
    pub fn player(&self) -> &Player {
        &self.player
    }

    /// What that world reads from the game.
    pub fn assets(&self) -> &Assets<'a> {
        &self.assets
    }

    fn explain(&mut self, error: &lba2_sim::Error) -> PlayError {
        let tick = self.world.ticks();
        let Some(actor) = error.actor() else { return PlayError(format!("tick {tick}: {error}")) };
        let parts = [
            error.place().map(|place| self.guide.place(place)),
            Some(self.guide.actor(self.began_in, actor)),
            error.impact().map(|impact| impact.to_string()),
        ];
        let parts: String = parts.into_iter().flatten().map(|part| part + ": ").collect();
        PlayError(format!("tick {tick}: {parts}{}", error.cause()))
    }
}

fn player(content: &Content, case: &SceneCase) -> Result<Player, PlayError> {
    let names = |namespace, word: &str| content.resolve(namespace, word).map_err(|it| it.0);
    Player::with_names(case, &names).map_err(|it| PlayError(it.to_string()))
}
