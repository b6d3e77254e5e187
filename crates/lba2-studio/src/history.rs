//! Undo and redo.

use std::collections::VecDeque;

use lba2_project::{Edit, Error};

const MOST_STEPS: usize = 500;

/// What the user did at one go.
pub(crate) struct Step {
    /// It completes "Undo …".
    pub(crate) label: String,
    /// Steps in a row with the same one, such as those of a drag, are undone together.
    pub(crate) gesture: Option<String>,
    pub(crate) edits: Vec<Edit>,
}

#[derive(Debug, Clone, Copy)]
pub(crate) enum Direction {
    Undo,
    Redo,
}

#[derive(Default)]
pub(crate) struct History {
    done: VecDeque<Step>,
    undone: VecDeque<Step>,
}

impl History {
    pub(crate) fn record(&mut self, step: Step) {
        self.undone.clear();
        if let Some(last) = self.done.back_mut()
            && step.gesture.is_some()
            && last.gesture == step.gesture
            && let ([earlier], [later]) = (&mut last.edits[..], &step.edits[..])
            && (&earlier.path, &earlier.new) == (&later.path, &later.old)
        {
            earlier.new = later.new.clone();
            return;
        }
        if self.done.len() == MOST_STEPS {
            self.done.pop_front();
        }
        self.done.push_back(step);
    }

    /// The label of the step that would be taken.
    pub(crate) fn next(&self, direction: Direction) -> Option<&str> {
        let steps = match direction {
            Direction::Undo => &self.done,
            Direction::Redo => &self.undone,
        };
        steps.back().map(|step| &*step.label)
    }

    /// Has `save` take the latest step back, or again. One that something else has overtaken is
    /// dropped, so that those before it stay within reach.
    pub(crate) fn travel(
        &mut self,
        direction: Direction,
        save: impl FnOnce(&[Edit]) -> Result<(), Error>,
    ) -> Result<Vec<Edit>, Error> {
        let (from, to) = match direction {
            Direction::Undo => (&mut self.done, &mut self.undone),
            Direction::Redo => (&mut self.undone, &mut self.done),
        };
        let Some(step) = from.pop_back() else { return Ok(Vec::new()) };
        let reverse = |Edit { path, old, new }| Edit { path, old: new, new: old };
        let edits: Vec<_> = step.edits.iter().rev().cloned().map(reverse).collect();
        let outcome = save(&edits);
        match outcome {
            Ok(()) => to.push_back(Step { label: step.label, gesture: None, edits: edits.clone() }),
            Err(Error::Changed(_)) => {}
            Err(_) => from.push_back(step),
        }
        outcome.map(|()| edits)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_latest_500_steps_are_kept() {
        let mut history = History::default();
        for number in 0..501 {
            history.record(Step { label: number.to_string(), gesture: None, edits: Vec::new() });
        }
        for number in (1..501).rev() {
            assert_eq!(history.next(Direction::Undo), Some(&*number.to_string()));
            history.travel(Direction::Undo, |_| Ok(())).unwrap();
        }
        assert_eq!(history.next(Direction::Undo), None);
    }
}
