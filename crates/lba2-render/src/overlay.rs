//! What lies over a scene: numbers, words, icons and objects in frames.

mod plaque;
mod text;

use lba2_formats::{Colour, SpriteId};
use lba2_sim::{Assets, Badge, Error, Overlay, Pixel, World};

use self::text::Text;
use crate::raster::picture;
use crate::raster::sprite::{Scaler, UNSCALED};
use crate::{Frame, Renderer};

const NUMBER_COLOUR: Colour = Colour(158);
const COUNTER_COLOUR: Colour = Colour(155);
/// The row on which a counter is centred.
const COUNTER_ROW: i32 = 20;

/// Draws a world's overlays between the cinema bars.
pub(crate) fn draw(
    frame: &mut Frame,
    renderer: &Renderer,
    world: &World,
    assets: &Assets<'_>,
) -> Result<(), Error> {
    let all = |frame: &mut Frame| {
        world.overlays().try_for_each(|it| draw_one(frame, renderer, world, assets, it))
    };
    frame.within(world.stage().window(), all).unwrap_or(Ok(()))
}

fn draw_one(
    frame: &mut Frame,
    renderer: &Renderer,
    world: &World,
    assets: &Assets<'_>,
    overlay: &Overlay,
) -> Result<(), Error> {
    let (top, space) = (frame.clip()[0].y, world.space_width());
    let lowered = if overlay.below_bar { top } else { 0 };
    let at @ Pixel { x, y } = Pixel { y: overlay.at.y + lowered, ..overlay.at };
    match overlay.badge {
        Badge::Sprite(entry) => icon(frame, assets, entry, at)?,
        Badge::Number(number) => {
            let digits = number.to_string();
            let text = Text::new(assets.font()?, digits.as_bytes(), space);
            text.draw(
                frame,
                Pixel { x: x - text.width() / 2, y: y - Text::HEIGHT / 2 },
                NUMBER_COLOUR,
            );
        }
        Badge::Counter { shown, .. } => {
            let corner = Pixel { x, y: COUNTER_ROW + lowered - Text::HEIGHT / 2 };
            Text::new(assets.font()?, shown.to_string().as_bytes(), space).draw(
                frame,
                corner,
                COUNTER_COLOUR,
            );
        }
        badge => {
            if let Some(body) = badge.body() {
                plaque::draw(frame, renderer, assets.body(body)?, at, world);
            } else if let Some((words, colour)) = world.words(overlay, assets)? {
                let text = Text::new(assets.font()?, words, space);
                let centred =
                    Pixel { x: x - (text.width() + 1) / 2, y: top.max(y - Text::HEIGHT / 2) };
                let corner = if matches!(badge, Badge::Speech(_)) { centred } else { at };
                text.draw_shadowed(frame, corner, colour);
            }
        }
    }
    Ok(())
}

fn icon(
    frame: &mut Frame,
    assets: &Assets<'_>,
    entry: i16,
    Pixel { x, y }: Pixel,
) -> Result<(), Error> {
    let offset = assets.actor_box(entry, false)?;
    let anchor = Pixel { x: x + i32::from(offset.screen_x), y: y + i32::from(offset.screen_y) };
    match assets.actor_picture(entry, false)? {
        Some(picture) => _ = picture::draw(frame, picture, anchor),
        None => {
            _ = Scaler::default().draw(
                frame,
                assets.sprite(SpriteId(entry))?,
                anchor,
                UNSCALED,
                None,
            )
        }
    }
    Ok(())
}
