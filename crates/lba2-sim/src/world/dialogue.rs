//! Everything that stops the game to show or ask something.

use std::collections::VecDeque;

use lba2_formats::TextId;
use lba2_formats::scene::Zone;

use super::{Outcome, World};
use crate::Assets;

/// The question that is being put together, and the answers.
#[derive(Debug, Clone, Default)]
pub(super) struct Conversation {
    waiting: VecDeque<TextId>,
}

impl Conversation {
    pub(super) fn answering(answers: &[TextId]) -> Self {
        Self { waiting: answers.iter().copied().collect() }
    }
}

impl World {
    /// Queues the answer to a question that a script will ask, as the text of the choice.
    ///
    /// With no answer waiting, the first choice is taken. One that is not offered stops the tick.
    pub fn answer(&mut self, choice: TextId) {
        self.conversation.waiting.push_back(choice);
    }
}

pub(super) fn play_video(_world: &mut World, _assets: &Assets<'_>, _name: &[u8]) -> Outcome {
    Ok(())
}

pub(super) fn read_sign(
    _world: &mut World,
    _assets: &Assets<'_>,
    _text: TextId,
    _view: Option<&Zone>,
) -> Outcome {
    Ok(())
}
