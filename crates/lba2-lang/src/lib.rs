//! The text forms of Little Big Adventure 2 content.

mod diagnostic;
mod names;

pub use diagnostic::{Diagnostic, Severity, Span};
pub use names::{NameError, Names};
