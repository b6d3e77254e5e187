//! A language server for `.imp` and `.scene` files.
//!
//! This crate is the protocol only. What a word means comes from `lba2_lang::survey`, and what a
//! project holds from [`lba2_project::Workspace`].
//!
//! ```
//! use std::io::{BufRead, BufReader, Write, pipe};
//!
//! let ((input, mut editor), (answers, output)) = (pipe()?, pipe()?);
//! std::thread::spawn(|| lba2_lsp::serve(input, output));
//! let request = r#"{"id": 1, "method": "initialize", "params": {"capabilities": {}}}"#;
//! write!(editor, "Content-Length: {}\r\n\r\n{request}", request.len())?;
//! drop(editor);
//! let answer = BufReader::new(answers).lines().last().unwrap()?;
//! assert!(answer.contains("hoverProvider"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod client;
mod diagnostics;
mod document;
mod lines;
mod project;
mod requests;
mod server;
mod session;
mod transport;
mod uri;

pub use server::serve;

/// Why the server did not end in good order.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The protocol asks for an exit status of 1 in this case.
    #[error("the editor left without asking for a shutdown")]
    NoShutdown,
    /// The input is not a run of messages.
    #[error("cannot read the editor's messages")]
    Input(#[from] std::io::Error),
}
