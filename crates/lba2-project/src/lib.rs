//! Little Big Adventure 2 games and lba2kit projects on disk.

mod error;
pub mod file;

pub use error::Error;
