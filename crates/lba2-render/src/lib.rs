//! An indexed-colour renderer that matches the Little Big Adventure 2 engine pixel for pixel.
//!
//! A [`Renderer`] draws what a simulation found on screen onto a [`Frame`], over whatever is there
//! already. A [`SceneRenderer`] draws the whole screen of a world. Neither changes what it draws.
//!
//! Outdoors the game itself depends on the picture, so a world is to be played with [`assets`].
//!
//! ```
//! use lba2_formats::Colour;
//! use lba2_render::Frame;
//! use lba2_sim::{Pixel, Screen};
//!
//! let mut frame = Frame::new(Screen::new(3, 2).unwrap(), Colour(0));
//! frame.line(Pixel { x: -4, y: 1 }, Pixel { x: 1, y: 1 }, Colour(7));
//! assert_eq!(frame.pixels(), [0, 0, 0, 7, 7, 0]);
//! ```

mod area;
mod body;
mod figures;
mod frame;
mod guides;
mod island;
mod order;
mod overlay;
mod portrait;
mod raster;
mod renderer;
mod scene;
mod shadow;
mod sight;

pub use frame::Frame;
pub use guides::Guides;
pub use portrait::Portrait;
pub use renderer::Renderer;
pub use scene::SceneRenderer;
pub use sight::assets;
