//! Pictures and sound. Nothing is kept between requests: each runs the effect from its start.

use std::sync::Arc;

use axum::http::header::CONTENT_TYPE;
use axum::response::{IntoResponse, Response};
use lba2_content::Budget;
use lba2_formats::{Angle, FlowId, Millis, Vec3};
use lba2_preview::{Format, Framing, Load, Note, Options, Projection};
use serde::Deserialize;
use serde_json::json;

use super::emitter::Unit;
use super::{Item, Kind};
use crate::api::picture::Picture;
use crate::desk::Desk;
use crate::refusal::Reply;

const THUMBNAIL_SIZE: [u16; 2] = [160, 120];
const THUMBNAIL_TICK: Millis<u16> = Millis(40);

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Camera {
    Perspective,
    Isometric,
}

/// An effect, and how it is fired and filmed.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Take {
    kind: Kind,
    number: usize,
    seed: u32,
    tick_length: u16,
    /// In degrees.
    facing: f64,
    camera: Camera,
    zoom: f64,
    width: Option<u16>,
    height: Option<u16>,
    /// As an earlier picture gave it.
    framing: Option<String>,
    #[serde(default)]
    tick: usize,
    /// The flow whose cone and box are wanted.
    outlined: Option<u8>,
}

impl Take {
    fn item(&self) -> Item {
        Item { kind: self.kind, number: self.number }
    }

    fn options(&self) -> Reply<Options> {
        let mut options = Options::default();
        options.seed = self.seed;
        options.tick = Millis(self.tick_length);
        options.facing = Angle::wrapping(Unit::DEGREES.stored(self.facing % 360.0) as i32);
        options.projection = match self.camera {
            Camera::Perspective => Projection::Perspective,
            Camera::Isometric => Projection::Isometric,
        };
        options.zoom = self.zoom;
        options.size = self.width.zip(self.height).map(Into::into);
        if let Some(framing) = &self.framing {
            let (target, scale): ([i32; 3], f64) = serde_json::from_str(framing)?;
            options.framing = Some(Framing { target: Vec3::from(target), scale });
        }
        Ok(options)
    }
}

pub(super) fn still(desk: &Arc<Desk>, take: Take) -> Reply<Picture> {
    let revision = desk.status.borrow().revision;
    let content = desk.content();
    let (effect, outlined) = (take.item().compiled(&content)?, take.outlined.map(FlowId));
    let still =
        lba2_preview::still(content.entries(), effect, &take.options()?, take.tick, outlined)?;
    let pool = |slots: usize, taken: fn(&Load) -> usize| json!({ "slots": slots, "taken": Vec::from_iter(still.loads.iter().map(taken)) });
    let about = json!({
        "revision": revision,
        "tick": still.tick,
        "ticks": still.loads.len(),
        "flows": pool(Budget::FLOW_SLOTS, |load| load.flows),
        "extras": pool(Budget::EXTRA_SLOTS, |load| load.extras),
        "framing": json!([still.framing.target.to_array(), still.framing.scale]).to_string(),
        "cone": still.outline.as_ref().map(|outline| &outline.cone),
        "bounds": still.outline.as_ref().map(|outline| &outline.bounds),
        "isCutOff": still.notes.iter().any(|note| matches!(note, Note::CutOff(_))),
        "isInvisible": still.notes.contains(&Note::Invisible),
    });
    Ok(Picture::new(&still.pixels, still.width, &still.palette, about))
}

pub(super) fn thumbnail(desk: &Arc<Desk>, item: Item) -> Reply<Response> {
    let mut options = Options::default();
    (options.size, options.tick) = (Some(THUMBNAIL_SIZE), THUMBNAIL_TICK);
    record(desk, item, Format::Gif, &options)
}

pub(super) fn gif(desk: &Arc<Desk>, take: Take) -> Reply<Response> {
    record(desk, take.item(), Format::Gif, &take.options()?)
}

pub(super) fn sound(desk: &Arc<Desk>, take: Take) -> Reply<Response> {
    record(desk, take.item(), Format::Wav, &take.options()?)
}

fn record(desk: &Desk, item: Item, format: Format, options: &Options) -> Reply<Response> {
    let content = desk.content();
    let preview =
        lba2_preview::preview(content.entries(), item.compiled(&content)?, format, options)?;
    let media_type = if format == Format::Wav { "audio/wav" } else { "image/gif" };
    Ok(([(CONTENT_TYPE, media_type)], preview.file).into_response())
}
