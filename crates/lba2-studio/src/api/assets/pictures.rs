//! What sprites and bodies look like.

use std::sync::Arc;

use axum::http::header::CONTENT_TYPE;
use axum::response::IntoResponse;
use lba2_content::Content;
use lba2_formats::palette::Palette;
use lba2_formats::{Angle, AnimationId, CharacterId, Colour, FixedBodyId, Millis, Vec3};
use lba2_render::{Frame, Portrait, Renderer};
use lba2_sim::posing::Rehearsal;
use lba2_sim::{Assets, Camera, Screen};
use serde::Deserialize;
use serde_json::json;

use super::Kind;
use crate::api::picture::Picture;
use crate::desk::Desk;
use crate::refusal::{Refusal, Reply};

const LONGEST_SIDE: u16 = 2048;
/// The page's `--well`, which a body is drawn over.
const BACKDROP: [u8; 3] = [0x0d, 0x0f, 0x14];

#[derive(Deserialize)]
pub(super) struct Sprite {
    kind: Kind,
    number: u16,
}

pub(super) fn sprite(desk: &Arc<Desk>, sprite: Sprite) -> Reply<impl IntoResponse + use<>> {
    let Sprite { kind, number } = sprite;
    let files = kind.namespace().and_then(|of| desk.content().unpack_asset(of, number.into()));
    let png = files.into_iter().flatten().find(|file| file.path.ends_with(".png"));
    let png = png.ok_or_else(|| Refusal::missing("it has no picture"))?;
    Ok(([(CONTENT_TYPE, "image/png")], png.content))
}

#[derive(Deserialize)]
pub(super) struct Sitting {
    number: i16,
    /// Whether `number` is a fixed body, rather than a character.
    #[serde(default)]
    fixed: bool,
    animation: Option<i16>,
    /// In milliseconds.
    #[serde(default)]
    time: u32,
    /// In degrees.
    yaw: i16,
    pitch: i16,
    width: u16,
    height: u16,
}

/// A still, for a list.
pub(super) fn portrait(desk: &Arc<Desk>, sitting: Sitting) -> Reply<impl IntoResponse + use<>> {
    let (frame, palette, _) = sitting.draw(&desk.content())?;
    Ok(([(CONTENT_TYPE, "image/png")], lba2_preview::png(&frame, &palette)?))
}

/// One of many, for the stage.
pub(super) fn pose(desk: &Arc<Desk>, sitting: Sitting) -> Reply<Picture> {
    let (frame, palette, moment) = sitting.draw(&desk.content())?;
    let about = json!({ "frame": moment.frame, "length": moment.length.0 });
    Ok(Picture::new(frame.pixels(), sitting.width.into(), &palette, about))
}

impl Sitting {
    fn draw(&self, content: &Content) -> Reply<(Frame, Palette, Rehearsal)> {
        let screen = Screen::new(self.width, self.height);
        let screen = screen.filter(|_| self.width.max(self.height) <= LONGEST_SIDE);
        let unfit = || Refusal::unfit(format!("a side has from 1 to {LONGEST_SIDE} pixels"));
        let mut frame = Frame::new(screen.ok_or_else(unfit)?, Colour(0));
        let assets = Assets::new(content.entries());
        let body = if self.fixed {
            assets.body(FixedBodyId(self.number))?
        } else {
            assets.character(CharacterId(self.number))?
        };
        let animation = self.animation.map(|it| assets.animation(AnimationId(it))).transpose()?;
        let moment = animation.map(|it| Rehearsal::at(it, Millis(self.time))).unwrap_or_default();
        let keys = (!self.fixed).then_some(&moment.keys[..]);
        let [yaw, pitch] =
            [self.yaw, self.pitch].map(|degrees| Angle::wrapping(i32::from(degrees) * 4096 / 360));
        let renderer = Renderer::load(content.entries(), Camera::Isometric { target: Vec3::ZERO })?;
        let mut portrait = Portrait::of(body);
        (portrait.keys, portrait.yaw, portrait.pitch) = (keys, yaw, pitch);
        renderer.draw_portrait(&mut frame, portrait);
        let mut palette = renderer.palette().clone();
        palette.0[0] = BACKDROP;
        Ok((frame, palette, moment))
    }
}
