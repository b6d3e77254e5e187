//! A deterministic simulation of Little Big Adventure 2 that matches the engine bit for bit.
//!
//! A [`Simulation`] is a plain value: clone it to keep a moment. What it reads from the game stays
//! outside it, in [`Assets`]. Where the engine would crash or read stray memory, a tick fails with
//! an [`Error`] that names the impact.
//!
//! ```
//! use bytes::Bytes;
//! use lba2_formats::flow::Flow;
//! use lba2_formats::{ArchiveName, Entries, EntryError, EntryId, ImpactId, Vec3, offset_table};
//! use lba2_sim::{Assets, Camera, Firing, Setup, Simulation};
//!
//! /// A game whose only impact starts a cloud of five dots.
//! struct Game;
//!
//! impl Entries for Game {
//!     fn slot_count(&self, archive: &ArchiveName) -> usize {
//!         if *archive == ArchiveName::RESS { 48 } else { 0 }
//!     }
//!
//!     fn read(&self, entry: &EntryId) -> Result<Option<Bytes>, EntryError> {
//!         let flow = Flow { count: 5, speed: 10, max_z: 500, ..Flow::default() };
//!         let script = offset_table::write(&[[3, 0, 0]]).unwrap();
//!         let entries = [(EntryId::FLOWS, flow.to_bytes()), (EntryId::IMPACTS, script)];
//!         Ok(entries.into_iter().find(|(id, _)| id == entry).map(|(_, bytes)| bytes.into()))
//!     }
//! }
//!
//! let (assets, place) = (Assets::new(&Game), Vec3::new(8000, 1000, 8000));
//! let mut simulation = Simulation::new(&Setup::new(Camera::Isometric { target: place }));
//! simulation.tick(&assets, &[Firing::new(ImpactId(0), place)])?;
//! simulation.tick(&assets, &[])?;
//! assert_eq!(simulation.clouds().flat_map(|cloud| cloud.dots()).count(), 5);
//! # Ok::<(), lba2_sim::Error>(())
//! ```

mod assets;
mod camera;
mod case;
mod difference;
mod effects;
mod error;
mod events;
mod ids;
mod occlusion;
mod profile;
mod random;
mod rate;
mod simulation;
mod terrain;
mod time;
mod trace;
mod world;

pub mod flight;
pub mod maths;
pub mod posing;

pub use assets::Assets;
pub use camera::{Camera, Light, Pixel, Screen, View};
pub use case::{Amount, Case, CaseError, Expectation, Hold, ItemUse, Name, Player, SceneCase};
pub use difference::Difference;
pub use effects::{Cloud, Dot, Extra, Firing, Look, Subject, Visible};
pub use error::Error;
pub use events::{Events, Hit, Sound};
pub use ids::{ActorId, ScriptPlace};
pub use maths::Rounding;
pub use occlusion::Occlusion;
pub use profile::{AimOrder, Profile};
pub use simulation::{Owner, Setup, Simulation};
pub use terrain::{DecorId, Obstacle, Terrain};
pub use world::nav;
pub use world::{Actor, Badge, Dart, Ending, Event, Happening, Overlay, Progress, Start, World};
pub use world::{
    Costume, Figure, Landscape, Piece, Role, Scenery, Square, Stage, Streak, TileFrame,
    TileProgress, Tint,
};
