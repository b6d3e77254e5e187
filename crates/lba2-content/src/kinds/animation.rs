//! Animations of characters: a glTF clip, and a TOML file for what glTF cannot say.

mod angles;
mod curve;
mod frames;
mod motion;
mod read;
pub(crate) mod rig;
mod settings;

use lba2_formats::Namespace;
use lba2_formats::animation::{Animation, Key};
use lba2_lang::Spot;

use self::rig::{Cast, Rig};
use self::settings::Settings;
use super::{Kind, Layout};
use crate::asset::{Asset, Compiled, Context, Decompiled, Sources};
use crate::check::{At, rules};
use crate::diff::{Outline, Row, compare_rows};
use crate::forms::gltf::read::Gltf;
use crate::{Cause, Detail, Finding, Rule};

pub(super) const KINDS: &[&dyn Kind] = &[&Animations];

/// The keys that an actor has room for, and bone 0.
const MOST_BONES: usize = 31;
const LONGEST_FRAME: u16 = i16::MAX as u16;
/// The engine's cache of animations is never smaller.
const SMALLEST_CACHE: usize = 40_000;

rules! {
    "Animations"
    NO_FRAMES: Error "empty-animation",
        "An animation with no frames.",
        "It takes whatever follows in memory for frame 0.",
        "Give it a key.";
    TOO_MANY_BONES: Error "animation-bones",
        "An animation of more than 31 bones.",
        "It copies the pose past the end of the actor's own.",
        "Lower `bones`. A body can have 30.";
    LOOP_PAST_END: Error "loop-past-end",
        "A loop frame that the animation does not have.",
        "After the last frame it takes whatever follows in memory for a pose.",
        "Lower `loop_frame`. Frames count from 0.";
    FRAME_TOO_LONG: Warning "animation-frame-too-long",
        "A frame that takes more than 32767 ms to reach.",
        "It reads the time as negative, and jumps to the frame.",
        "Add a key on the way.";
    OVER_CACHE: Warning "animation-over-cache",
        "An animation of more than 40000 bytes.",
        "With the least memory, its cache of animations cannot hold it.",
        "Use fewer keys, or linear ones.";
}

struct Animations;

impl Kind for Animations {
    fn layout(&self) -> Layout {
        Layout::new("animations", "animations", &["glb", "toml"]).of(Namespace::Animation)
    }

    fn decompile(&self, asset: Asset<'_>, context: &Context<'_>) -> Result<Decompiled, Cause> {
        let animation = Animation::read(&asset.content()?)?;
        let number = asset.id.number_in(Namespace::Animation).unwrap_or_default();
        let cast = context.shared("", || Cast::of(asset.game));
        let mut rig = match cast.body_for(asset.game, number, animation.bone_count()) {
            Some(body) => Rig::of(&body, asset.game),
            None => Rig::default(),
        };
        rig.add_clip(&format!("animation_{number:03}"), &animation)?;
        let files = Decompiled::default().with("glb", rig.into_glb());
        Ok(files.with("toml", settings::print(&animation)))
    }

    fn compile(&self, sources: &Sources, context: &Context<'_>) -> Result<Compiled, Vec<Finding>> {
        let file = sources.file("glb")?;
        let settings = Settings::read(sources)?;
        let gltf = Gltf::open(file, context.files)?;
        let base = context.base.record(&sources.id).ok().flatten();
        let base = base.and_then(|bytes| Animation::read(&bytes).ok()).unwrap_or_default();

        let mut losses = Vec::new();
        let motion = read::motion(&gltf, settings.clip(), &mut losses);
        let motion = motion.map_err(|cause| file.error(cause))?;
        let bones = settings.bones().unwrap_or(motion.bones.len());
        let animation = frames::animation(motion, bones, &base, &mut losses);
        let mut animation = animation.map_err(|cause| file.error(cause))?;
        settings.apply(&mut animation)?;
        let bytes = animation.to_bytes().map_err(|cause| file.error(cause))?;
        let warning = |loss| Finding::warning("animation-loss", &file.path, loss);
        Ok(Compiled::default().with(sources.id.clone(), bytes).warn(losses.iter().map(warning)))
    }

    fn describe(&self, spot: &Spot) -> String {
        let frame = spot.index.map(|index| format!("frame {index}"));
        frame.unwrap_or_else(|| spot.field.unwrap_or_default().into())
    }

    fn rules(&self) -> &'static [&'static Rule] {
        RULES
    }

    fn check(&self, asset: Asset<'_>, at: &mut At<'_, '_>) -> Result<(), Cause> {
        let bytes = asset.content()?;
        let animation = Animation::read(&bytes)?;
        let (frames, bones, size) = (animation.frames.len(), animation.bone_count(), bytes.len());
        let loop_frame = usize::from(animation.loop_frame);
        if frames == 0 {
            at.raise(NO_FRAMES, Spot::whole(), "it has no frames");
        } else if loop_frame >= frames {
            let message = format!("it loops to frame {loop_frame}, and ends at {}", frames - 1);
            at.raise(LOOP_PAST_END, Spot::field("loop_frame"), message);
        }
        let message = format_args!("it has {bones} bones");
        at.raise_if(bones > MOST_BONES, TOO_MANY_BONES, Spot::field("bones"), message);
        let message = format_args!("its {frames} frames take {size} bytes");
        at.raise_if(size > SMALLEST_CACHE, OVER_CACHE, Spot::whole(), message);
        for (index, time) in animation.frames.iter().map(|frame| frame.duration.0).enumerate() {
            let message = format_args!("frame {index} takes {time} ms");
            at.raise_if(time > LONGEST_FRAME, FRAME_TOO_LONG, Spot::item(index), message);
        }
        Ok(())
    }

    fn compare(&self, sides: [(Asset<'_>, &Context<'_>); 2]) -> Vec<Detail> {
        match sides.map(|(asset, _)| Animation::read(&asset.content().ok()?).ok()) {
            [Some(old), Some(new)] => compare_rows(&outline(&old), &outline(&new)),
            _ => Vec::new(),
        }
    }
}

fn outline(animation: &Animation) -> Outline {
    let whole = [("loop_frame", animation.loop_frame.into()), ("bones", animation.bone_count())];
    let frames = animation.frames.iter().enumerate().map(|(index, frame)| {
        let own = [
            ("duration", frame.duration.0.to_string()),
            ("step", format!("{:?}", frame.step)),
            ("turn", format!("{:?}", frame.turn.map(|angle| angle.0))),
            ("turns", frame.turns().to_string()),
            ("weightless", frame.is_weightless().to_string()),
        ];
        let key = |(key, bone): (&Key, usize)| {
            let shift = if key.is_translation() { "shift " } else { "" };
            (rig::bone_name(bone), format!("{shift}{:?}", key.values))
        };
        let own = own.into_iter().map(|(name, value)| (name.to_owned(), value));
        (format!("frame {index}"), Row::new("", own.chain(frame.keys.iter().zip(1..).map(key))))
    });
    [(String::new(), Row::new("animation", whole))].into_iter().chain(frames).collect()
}
