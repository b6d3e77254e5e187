//! A language server for `.imp` and `.scene` files.
//!
//! This crate is the protocol only. What a word means comes from `lba2_lang::survey`, and what a
//! project holds from [`lba2_project::Workspace`].
//!
//! ```
//! use lba2_lsp::{Connection, serve};
//! use serde_json::{from_value, json, to_value};
//!
//! let (ours, editor) = Connection::memory();
//! std::thread::spawn(|| serve(ours));
//! let file = json!({"uri": "untitled:a.imp", "languageId": "", "version": 1, "text": "flwo"});
//! for message in [
//!     json!({"id": 1, "method": "initialize", "params": {"capabilities": {}}}),
//!     json!({"method": "textDocument/didOpen", "params": {"textDocument": file}}),
//! ] {
//!     editor.sender.send(from_value(message)?)?;
//! }
//! let _capabilities = editor.receiver.recv()?;
//! let news = to_value(editor.receiver.recv()?)?;
//! assert!(news["params"]["diagnostics"][0]["message"].to_string().contains("`flow`"));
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
mod stdio;
mod uri;

pub use lsp_server::Connection;
pub use server::serve;
pub use stdio::serve_stdio;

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
