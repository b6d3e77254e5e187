//! Readers and writers for the data formats of Little Big Adventure 2.
//!
//! Every format is plain data. Readers never panic and name the offset of what they refuse.
//!
//! ```
//! use lba2_formats::FlowId;
//! use lba2_formats::impact::{Command, EmitDots, Impact};
//!
//! let impact = Impact::read(&[3, 65, 0]);
//! assert_eq!(impact.commands, [Command::Flow(EmitDots { flow: FlowId(65) })]);
//! assert_eq!(impact.to_bytes(), [3, 65, 0]);
//! ```

mod entries;
mod error;
mod ids;
mod reader;
mod units;

pub mod animation;
pub mod body;
pub mod credits;
pub mod entity;
pub mod field;
pub mod flow;
pub mod font;
pub mod holomap;
pub mod impact;
pub mod island;
pub mod offset_table;
pub mod palette;
pub mod room;
pub mod save;
pub mod scene;
pub mod script;
pub mod shape;
pub mod sound;
pub mod sprite;
pub mod text;
pub mod video;
pub mod vocabulary;

pub use entries::{ArchiveName, Entries, EntryError, EntryId};
pub use error::Error;
pub use ids::{
    ActorSpriteId, AnimationId, BrickId, CharacterId, EntityId, FixedBodyId, FlowId, FragmentId,
    FrameId, GameVarId, ImpactId, LibraryId, Namespace, PictureId, RoomId, SampleId, SceneId,
    ShapeId, SpriteId, TextId, VideoId,
};
pub use units::{Angle, Bounds, Colour, Millis, Vec3};
