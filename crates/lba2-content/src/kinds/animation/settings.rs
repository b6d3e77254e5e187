//! The TOML file: what an editor would not carry through.

use std::num::NonZeroU8;

use lba2_formats::Angle;
use lba2_formats::animation::{Animation, Frame};
use serde::Deserialize;
use toml::Spanned;

use super::motion::turn;
use crate::Finding;
use crate::asset::Sources;
use crate::project::Text;

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Keys {
    clip: Option<String>,
    bones: Option<NonZeroU8>,
    loop_frame: u16,
    weightless: Option<Spanned<Frames>>,
    turns: Option<Spanned<Frames>>,
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "expected true, false or a list of frame numbers")]
enum Frames {
    All(bool),
    Some(Vec<usize>),
}

#[derive(Default)]
pub(super) struct Settings {
    keys: Keys,
    /// The file, if it is the project's own. The base's may name frames that have since gone.
    text: Option<Text>,
}

impl Settings {
    pub(super) fn read(sources: &Sources) -> Result<Self, Vec<Finding>> {
        if sources.optional("toml").is_none() {
            return Ok(Self::default());
        }
        let (keys, text) = sources.toml("toml")?;
        Ok(Self { keys, text: sources.is_own("toml").then_some(text) })
    }

    pub(super) fn clip(&self) -> Option<&str> {
        self.keys.clip.as_deref()
    }

    pub(super) fn bones(&self) -> Option<usize> {
        self.keys.bones.map(|bones| bones.get().into())
    }

    pub(super) fn apply(&self, animation: &mut Animation) -> Result<(), Vec<Finding>> {
        let Keys { loop_frame, weightless, turns, .. } = &self.keys;
        animation.loop_frame = *loop_frame;
        let count = animation.frames.len();
        for (flag, frames) in [(Frame::WEIGHTLESS, weightless), (Frame::TURNS, turns)] {
            let Some(frames) = frames else { continue };
            let numbers = match frames.get_ref() {
                Frames::All(all) => (0..count).filter(|_| *all).collect(),
                Frames::Some(numbers) => numbers.clone(),
            };
            for number in numbers {
                match (animation.frames.get_mut(number), &self.text) {
                    (Some(frame), _) => {
                        if flag == Frame::TURNS && !frame.turns() {
                            // Angles that the base stores and does not use must not come to life.
                            frame.turn = [Angle(0); 3];
                        }
                        frame.flags |= flag;
                    }
                    (None, Some(text)) => {
                        let message =
                            format!("there is no frame {number}; the last is {}", count - 1);
                        return Err(text.error(Some(frames.span()), message));
                    }
                    (None, None) => {}
                }
            }
        }
        Ok(())
    }
}

pub(super) fn print(animation: &Animation) -> String {
    let frames = |has: fn(&Frame) -> bool| {
        let numbers = (0..animation.frames.len()).filter(|&n| has(&animation.frames[n]));
        match numbers.collect::<Vec<_>>() {
            none if none.is_empty() => "false".into(),
            all if all.len() == animation.frames.len() => "true".into(),
            some => format!("{some:?}"),
        }
    };
    let (bones, loop_frame) = (animation.bone_count(), animation.loop_frame);
    let mut text = format!(
        "# The clip's first key is the start. The keys after it are frames 0, 1 and so on.\n\
         bones = {bones}\n\
         loop_frame = {loop_frame} # follows the last frame\n\
         weightless = {} # true, false, or the frames that are reached without gravity\n",
        frames(Frame::is_weightless),
    );
    if animation.frames.iter().any(|frame| frame.turns() && turn(frame) == [0; 3]) {
        let turns = frames(Frame::turns);
        text += &format!("turns = {turns} # steer the actor, even where bone_00 does not turn\n");
    }
    text
}
