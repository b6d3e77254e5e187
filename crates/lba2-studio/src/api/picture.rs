//! A frame on its way to the page. It is not compressed, which on one machine would only cost time.

use axum::response::{IntoResponse, Response};
use lba2_formats::palette::Palette;
use serde::Serialize;
use serde_json::json;

/// The length of a JSON header in four bytes, that header, the palette, and a byte for each pixel.
pub(super) struct Picture(Vec<u8>);

impl Picture {
    /// `about` is whatever the page shows beside it.
    pub(super) fn new(
        pixels: &[u8],
        width: usize,
        palette: &Palette,
        about: impl Serialize,
    ) -> Self {
        let height = pixels.len() / width.max(1);
        let header = json!({ "width": width, "height": height, "about": about }).to_string();
        let length = (header.len() as u32).to_le_bytes();
        Self([&length, header.as_bytes(), palette.0.as_flattened(), pixels].concat())
    }
}

impl IntoResponse for Picture {
    fn into_response(self) -> Response {
        self.0.into_response()
    }
}
