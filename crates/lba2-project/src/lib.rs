//! Little Big Adventure 2 games and lba2kit projects on disk.
//!
//! Whatever writes here does so whole or not at all, and never over its own input.
//!
//! ```
//! let scratch = tempfile::tempdir()?;
//! let (project, game) = (scratch.path().join("project"), scratch.path().join("game"));
//! lba2_project::create(&project)?;
//! lba2_project::build(&project, &game)?;
//! assert!(lba2_content::verify(&lba2_project::open_game(&game)?)?.is_identical());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod batch;
mod build;
mod cache;
mod case_file;
mod create;
mod disc;
mod error;
pub mod file;
mod folder;
mod game_folder;
mod info;
pub mod install;
pub mod mods;
mod project;
mod stamp;
mod targets;
mod template;
pub mod watch;
mod workers;
mod workspace;

pub use build::{Built, build};
pub use case_file::CaseFile;
pub use create::{create, create_from, unpack, unpack_only};
pub use error::Error;
pub use game_folder::open_game;
pub use info::{ArchiveInfo, Info, info};
pub use project::{GAME_DIR_VARIABLE, format, open, open_with_errors, refuse_input, unformatted};
pub use template::Template;
pub use workers::{in_background, show_progress};
pub use workspace::{Edit, Workspace};
