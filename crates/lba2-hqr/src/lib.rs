//! The HQR archives of Little Big Adventure 2 and their LZ codecs.
//!
//! `.hqr`, `.ile`, `.obl` and `.vox` files share one container. An [`Archive`] keeps every byte
//! that is not edited, and decodes an [`Entry`] only when asked. [`Rules`] say what the engine can
//! load from a slot, and [`Problem`]s what it cannot. No input causes a panic.
//!
//! ```
//! use lba2_hqr::{Archive, Bytes, Entry, Method, Rules};
//!
//! let content = Bytes::from_static(b"abababababababab");
//! let mut archive = Archive::default();
//! let rules = Rules::for_slot("body.hqr", 0, &archive);
//! archive.set(0, vec![Entry::pack(content.clone(), Method::Lzss, rules)?]);
//!
//! let archive = Archive::parse(archive.to_bytes()?)?;
//! assert_eq!(archive.parts(0)[0].stored_size(), 5);
//! assert_eq!(archive.parts(0)[0].content()?, content);
//! assert_eq!(archive.problems("body.hqr"), []);
//! # Ok::<(), lba2_hqr::Error>(())
//! ```

mod archive;
mod edit;
mod entry;
mod error;
mod kind;
mod problem;
mod rules;
mod sizes;

pub mod lz;

pub use archive::Archive;
pub use bytes::Bytes;
pub use entry::{Entry, Method};
pub use error::Error;
pub use kind::Kind;
pub use problem::{Place, Problem};
pub use rules::Rules;

/// The largest archive that is written, and the largest content that is decoded or packed.
/// The largest retail archive has 234 MB.
pub const MAX_SIZE: usize = 1 << 30;
