//! The text forms of Little Big Adventure 2 content.
//!
//! [`impact`], [`flow`] and [`shape`] each hold one item per text and have the same functions.
//! Any bytes decompile, and the text compiles back to the same bytes. [`blob`] holds all the items
//! of a kind in one text.
//!
//! ```
//! use lba2_formats::Namespace;
//! use lba2_lang::{Names, impact};
//!
//! let mut names = Names::default();
//! names.insert(Namespace::Flow, 65, "sparks")?;
//! assert_eq!(impact::decompile(&[3, 65, 0], &names), "flow flow=sparks\n");
//! assert_eq!(impact::compile("FLOW 65", &names), Ok(vec![3, 65, 0]));
//!
//! let errors = impact::compile("flow flow=spraks", &names).unwrap_err();
//! assert_eq!(errors[0].help.as_deref(), Some("did you mean `sparks`?"));
//! # Ok::<(), lba2_lang::NameError>(())
//! ```

mod diagnostic;
mod encoding;
mod names;
mod raw;
mod render;
mod splice;
mod spot;
mod toml_text;
mod value;
mod words;

pub mod blob;
pub mod flow;
pub mod impact;
pub mod scene;
pub mod shape;
pub mod survey;

pub use diagnostic::{Diagnostic, MAX_DIAGNOSTICS, Severity, Span};
pub use encoding::{NotUtf8, decode};
pub use names::{NameError, Names};
pub use render::{line_column, render, render_at};
pub use spot::{Part, Spot};
pub use toml_text::format as format_toml;
pub use words::{did_you_mean, with_suggestion};
