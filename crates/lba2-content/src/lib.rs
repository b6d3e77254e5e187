//! Little Big Adventure 2 games as projects of source files.
//!
//! A [`Game`] is a set of archives. [`unpack`] turns one into source files, and
//! [`Content::compile`] lays such files over a base game. Nothing here touches a disk: files are
//! seen through [`Files`], so an editor's unsaved text works too.
//!
//! ```
//! use std::sync::Arc;
//! use lba2_content::{Content, Game, Manifest, MemoryFiles};
//! use lba2_formats::EntryId;
//!
//! let files = MemoryFiles::from_iter([("effects/impacts/000-puff.imp", "flow flow=7")]);
//! let content = Content::compile(Arc::new(files), Manifest::default(), Game::default());
//! let impacts = content.entries().read(&EntryId::IMPACTS)?.unwrap();
//! assert!(impacts.ends_with(&[3, 7, 0]));
//! # Ok::<(), lba2_formats::EntryError>(())
//! ```

mod asset;
mod cache;
mod catalogue;
mod check;
mod content;
mod diff;
mod export;
mod files;
mod finding;
mod forms;
mod game;
mod kinds;
pub mod mods;
mod overlay;
mod play;
mod project;
mod record;
mod refs;
mod rename;
mod script;
mod table;
mod thing;
mod unpack;
mod verify;
mod workers;

pub use cache::{Cache, Key};
pub use catalogue::{Listed, Phrase, Repertoire, Translation};
pub use check::Rule;
pub use content::Content;
pub use diff::{Change, Detail, Difference, diff};
pub use export::{ExportError, Subject};
pub use files::{File, Files, MemoryFiles, Stream, size_limit};
pub use finding::{Finding, Location};
pub use game::{Game, GameError};
pub use kinds::impact::Budget;
pub use lba2_lang::Severity;
pub use play::{Destination, NoRoute, Note, PlayError, Playthrough, Verdict, replay};
pub use project::names_file::NAMES_FILE;
pub use project::{Manifest, format_sources, is_source_folder};
pub use refs::{Access, Use, Uses};
pub use rename::{RenameError, Renaming, Rewrite};
pub use script::Script;
pub use thing::ThingError;
pub use unpack::{Selection, Unpacked, unpack, unpack_each};
pub use verify::{ArchiveReport, BugReport, Comparison, Figure, Release, Verification, verify};
pub use workers::Workers;

/// Why some bytes cannot be read, in words for a message that names their place.
type Cause = Box<dyn std::error::Error + Send + Sync>;
