//! The TOML file beside a sprite's picture.

use lba2_formats::sprite::{RunLengthSprite, SpriteBox};
use serde::Deserialize;
use toml::Spanned;

use super::Bank;
use crate::Finding;
use crate::asset::Sources;

/// In an interior, a cell of 512 units is 48 pixels across, and one of 256 is 15 pixels high.
const UNITS_PER_PIXEL: [i16; 2] = [512 / 48, 256 / 15];

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct Form {
    #[serde(default, deserialize_with = "crate::forms::toml::exactly")]
    pub(super) hot_spot: Option<[i8; 2]>,
    /// The size of a picture with nothing in it, as a PNG cannot have a side of 0.
    #[serde(default, deserialize_with = "crate::forms::toml::exactly")]
    pub(super) blank: Option<[u8; 2]>,
    no_box: bool,
    #[serde(rename = "box")]
    sprite_box: Option<Spanned<BoxForm>>,
}

#[derive(Clone, Copy, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct BoxForm {
    #[serde(default, deserialize_with = "crate::forms::toml::exactly")]
    screen_offset: Option<[i16; 2]>,
    #[serde(default, deserialize_with = "crate::forms::toml::exactly")]
    min: Option<[i16; 3]>,
    #[serde(default, deserialize_with = "crate::forms::toml::exactly")]
    max: Option<[i16; 3]>,
}

impl Form {
    pub(super) fn read(bank: Bank, sources: &Sources) -> Result<Self, Vec<Finding>> {
        if sources.optional("toml").is_none() {
            return Ok(Self::default());
        }
        let (form, text) = sources.toml::<Self>("toml")?;
        match form.sprite_box.as_ref().map(Spanned::span) {
            span @ Some(_) if bank == Bank::Bricks => Err(text.error(span, "a brick has no box")),
            span @ Some(_) if form.no_box => Err(text.error(span, "remove `no_box`, or this box")),
            _ => Ok(form),
        }
    }

    /// The file's text, which is empty if the picture says everything.
    pub(super) fn write(
        bank: Bank,
        sprite: Option<&RunLengthSprite>,
        sprite_box: Option<SpriteBox>,
    ) -> String {
        let mut text = String::new();
        if let Some(RunLengthSprite { width, height, hot, pixels }) = sprite {
            if bank != Bank::Bricks || *hot != [0; 2] {
                text += &format!("hot_spot = {hot:?} # from the anchor to the top left corner\n");
            }
            if pixels.is_empty() {
                text += &format!("blank = [{width}, {height}]\n");
            }
        }
        match sprite_box {
            Some(SpriteBox { screen_x, screen_y, min_x, max_x, min_y, max_y, min_z, max_z }) => {
                format!(
                    "{text}\n[box]\nscreen_offset = [{screen_x}, {screen_y}] # pixels, never scaled\n\
                 min = [{min_x}, {min_y}, {min_z}] # world units\nmax = [{max_x}, {max_y}, {max_z}]\n"
                )
            }
            None if bank == Bank::Bricks => text,
            None => text + "no_box = true\n",
        }
    }

    /// An effect is centred by default.
    pub(super) fn hot_spot(&self, bank: Bank, size: [u8; 2]) -> [i8; 2] {
        let centre = size.map(|side| -((side / 2) as i8));
        self.hot_spot.unwrap_or(if bank == Bank::Effects { centre } else { [0; 2] })
    }

    /// The box. What is left out fits a picture of `size`, which stands on the ground unless it is
    /// an effect.
    pub(super) fn sprite_box(
        &self,
        bank: Bank,
        size: Option<[u8; 2]>,
        by_default: bool,
    ) -> Option<SpriteBox> {
        let implied = (by_default && size.is_some() && !self.no_box).then(BoxForm::default);
        let form = self.sprite_box.as_ref().map(|form| *form.get_ref()).or(implied)?;
        let [width, height] = size.unwrap_or_default().map(i16::from);
        let (half, tall) = (width * UNITS_PER_PIXEL[0] / 2, height * UNITS_PER_PIXEL[1]);
        let (offset, bottom) = match bank {
            Bank::Effects => ([0; 2], -tall / 2),
            _ => ([-width / 2, -height], 0),
        };
        let [screen_x, screen_y] = form.screen_offset.unwrap_or(offset);
        let [min_x, min_y, min_z] = form.min.unwrap_or([-half, bottom, -half]);
        let [max_x, max_y, max_z] = form.max.unwrap_or([half, bottom + tall, half]);
        Some(SpriteBox { screen_x, screen_y, min_x, max_x, min_y, max_y, min_z, max_z })
    }
}
