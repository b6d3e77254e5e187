//! What the pieces of a stage are drawn over: a room or an island.

use lba2_sim::{Assets, Error, Stage};

use super::background::Background;
use crate::Frame;
use crate::island::Vista;

#[derive(Debug, Clone)]
pub(super) enum Setting {
    Room(Box<Background>),
    Island(Box<Vista>),
}

impl Setting {
    pub(super) fn new(stage: Stage<'_>, assets: &Assets<'_>) -> Result<Self, Error> {
        Ok(match stage.landscape() {
            Some((landscape, _)) => Self::Island(Vista::new(&landscape, assets)?.into()),
            None => Self::Room(Background::new(stage.scenery(), assets)?.into()),
        })
    }

    /// Whether it will do for a stage, once it is brought [up to date](Self::animate).
    pub(super) fn suits(&self, stage: Stage<'_>) -> bool {
        match (self, stage.landscape()) {
            (Self::Room(background), None) => background.scenery == stage.scenery(),
            (Self::Island(vista), Some((landscape, progress))) => {
                vista.landscape == *landscape && vista.can_reach(progress)
            }
            _ => false,
        }
    }

    pub(super) fn animate(&mut self, stage: Stage<'_>, assets: &Assets<'_>) -> Result<(), Error> {
        match (self, stage.landscape()) {
            (Self::Island(vista), Some((_, progress))) => vista.animate(progress, assets),
            _ => Ok(()),
        }
    }

    pub(super) fn vista(&self) -> Option<&Vista> {
        if let Self::Island(vista) = self { Some(vista) } else { None }
    }

    pub(super) fn frame(&mut self) -> &mut Frame {
        match self {
            Self::Room(background) => &mut background.frame,
            Self::Island(vista) => &mut vista.frame,
        }
    }
}
