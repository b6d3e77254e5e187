//! Pictures and sound of Little Big Adventure 2 effects, and pictures of its places.
//!
//! [`preview`] fires one impact over flat ground, finds a camera that shows all of it, and gives
//! the bytes of a GIF, an APNG, a sprite sheet or a WAV. [`still`] gives the picture of one tick.
//!
//! ```
//! use lba2_formats::ImpactId;
//! use lba2_preview::{Format, Options, Projection, preview};
//!
//! let starter = lba2_project::Workspace::starter()?;
//! let mut options = Options::default();
//! options.projection = Projection::Isometric;
//! let blast = preview(starter.content().entries(), ImpactId(0), Format::Gif, &options)?;
//! assert!(blast.file.starts_with(b"GIF89a"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod arena;
mod chart;
mod effect;
mod encode;
mod error;
mod film;
mod framing;
mod ground;
mod load;
mod mixer;
mod options;
mod outline;
mod picture;
mod report;
mod sheet;
mod shot;
mod soundtrack;
mod still;
mod survey;

use lba2_formats::Entries;
use lba2_formats::palette::Palette;
use lba2_render::Frame;

pub use chart::chart;
pub use effect::Effect;
pub use error::Error;
pub use load::Load;
pub use options::{Format, Framing, Options, Projection};
pub use outline::{Outline, Stroke};
pub use report::{Frames, Note, Preview};
pub use still::{Still, still};
pub use survey::{Place, survey};

/// Runs `effect` of the game that has `entries`, and records it.
///
/// Fails if an option is outside its limits, or the impact needs something that the game lacks or
/// that would crash the engine.
pub fn preview(
    entries: &dyn Entries,
    effect: impl Into<Effect>,
    format: Format,
    options: &Options,
) -> Result<Preview, Error> {
    options.check()?;
    let showing = effect::Showing::new(entries, effect.into())?;
    let arena = arena::Arena::new(&showing, showing.impact, options);
    match format {
        Format::Gif => film::animation(&arena, encode::gif),
        Format::Apng => film::animation(&arena, encode::apng),
        Format::Sheet => film::sheet(&arena),
        Format::Wav => soundtrack::record(&arena),
    }
}

/// A frame as an 8-bit indexed PNG.
pub fn png(frame: &Frame, palette: &Palette) -> Result<Vec<u8>, Error> {
    encode::png(frame.pixels(), frame.screen().width() as usize, palette)
}
