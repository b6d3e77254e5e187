//! The editor's questions about an open script.

mod completion;
mod formatting;
mod hover;
mod navigation;
mod rename;
mod symbols;

use lba2_content::{Content, Script};
use lba2_lang::survey::Survey;
use lsp_server::ErrorCode;
use lsp_types::request::{
    Completion, DocumentSymbolRequest, Formatting, GotoDefinition, HoverRequest,
    PrepareRenameRequest, References, Rename, Request,
};
use lsp_types::{TextDocumentIdentifier, Uri};
use serde::Deserialize;
use serde_json::Value;

use crate::document::{Document, Home};
use crate::lines::Lines;
use crate::session::Session;
use crate::uri;

/// An error in answer to a request.
pub(crate) struct Refusal(pub(crate) ErrorCode, pub(crate) String);

impl Refusal {
    fn because(cause: impl ToString) -> Self {
        Self(ErrorCode::RequestFailed, cause.to_string())
    }
}

impl From<serde_json::Error> for Refusal {
    fn from(cause: serde_json::Error) -> Self {
        Self(ErrorCode::InvalidParams, cause.to_string())
    }
}

/// The script that a request is about.
struct Subject<'a> {
    session: &'a Session,
    document: &'a Document,
    script: Script,
    content: &'a Content,
    lines: Lines<'a>,
}

pub(crate) fn answer(session: &mut Session, method: &str, params: Value) -> Result<Value, Refusal> {
    // Only these read other scripts. The rest need not wait for one to compile.
    let reads_all = [References::METHOD, Rename::METHOD].contains(&method);
    if reads_all {
        session.refresh_all();
    }
    session.catch_up(|document| reads_all || document.script.is_none());
    match method {
        Completion::METHOD => run::<Completion>(session, params, |it, p| Ok(it.complete(&p))),
        HoverRequest::METHOD => run::<HoverRequest>(session, params, |it, p| Ok(it.hover(&p))),
        GotoDefinition::METHOD => {
            run::<GotoDefinition>(session, params, |it, p| Ok(it.definition(&p)))
        }
        References::METHOD => run::<References>(session, params, |it, p| Ok(it.references(&p))),
        PrepareRenameRequest::METHOD => {
            run::<PrepareRenameRequest>(session, params, |it, p| it.prepare_rename(&p).map(Some))
        }
        Rename::METHOD => run::<Rename>(session, params, |it, p| it.rename(&p).map(Some)),
        Formatting::METHOD => run::<Formatting>(session, params, |it, _| Ok(it.format())),
        DocumentSymbolRequest::METHOD => {
            run::<DocumentSymbolRequest>(session, params, |it, _| Ok(Some(it.symbols())))
        }
        _ => Err(Refusal(ErrorCode::MethodNotFound, format!("{method} is not offered"))),
    }
}

/// Of anything but an open script, the answer is `null`.
fn run<R: Request>(
    session: &Session,
    params: Value,
    handle: fn(&Subject<'_>, R::Params) -> Result<R::Result, Refusal>,
) -> Result<Value, Refusal> {
    let TextDocumentIdentifier { uri } = Deserialize::deserialize(&params["textDocument"])?;
    let params = serde_json::from_value(params)?;
    let Some(document @ &Document { script: Some(script), .. }) = session.document(&uri) else {
        return Ok(Value::Null);
    };
    let (content, lines) =
        (session.content_of(document), Lines::new(&document.text, session.client.encoding));
    Ok(serde_json::to_value(handle(
        &Subject { session, document, script, content, lines },
        params,
    )?)?)
}

impl Subject<'_> {
    fn survey(&self) -> Survey {
        self.script.survey(self.document.body(), self.content.names())
    }

    /// Its path in its project, if a build reads it.
    fn source_path(&self) -> Option<&str> {
        self.document.home.as_ref().map(|home| &*home.path).filter(|it| self.content.is_source(it))
    }

    /// Another file of its project, if the editor has that open.
    fn sibling(&self, path: &str) -> Option<&Document> {
        let home = Home { root: self.document.home.as_ref()?.root.clone(), path: path.into() };
        self.session.documents.iter().find(|document| document.home.as_ref() == Some(&home))
    }

    /// An open file keeps the spelling that the editor gave it.
    fn uri_of(&self, path: &str) -> Option<Uri> {
        let on_disk = || uri::of_path(&self.document.home.as_ref()?.root.join(path));
        self.sibling(path).map(|document| document.uri.clone()).or_else(on_disk)
    }

    /// The lines of the file at `path`, which holds `text` to the compiler.
    fn lines_of<'a>(&'a self, path: &str, text: &'a str) -> Lines<'a> {
        let text = self.sibling(path).map_or(text, |document| &document.text);
        Lines::new(text, self.session.client.encoding)
    }
}
