//! The life of a server, and the order in which it works.

use std::io::{Read, Write};
use std::path::PathBuf;

use crossbeam_channel::{Sender, select, unbounded};
use lsp_server::{ErrorCode, Message, Notification, Request, RequestId, Response};
use lsp_types::notification::{
    Cancel, DidChangeTextDocument, DidChangeWatchedFiles, DidCloseTextDocument,
    DidOpenTextDocument, DidSaveTextDocument, Exit, Notification as Method, PublishDiagnostics,
};
use lsp_types::request::{Initialize, Request as _, Shutdown};
use lsp_types::{InitializeParams, PublishDiagnosticsParams};
use serde_json::{Value, json};

use crate::Error;
use crate::client::Client;
use crate::requests::{self, Refusal};
use crate::session::Session;
use crate::transport::{self, Frame};

enum Phase {
    New,
    Running(Session),
    ShutDown,
}

struct Server<W> {
    output: W,
    phase: Phase,
    /// Takes the root of each project whose files have changed on disk.
    disk_changes: Sender<PathBuf>,
}

/// Serves the editor that writes to `input` and reads `output`, until it says to exit.
pub fn serve(input: impl Read + Send + 'static, output: impl Write) -> Result<(), Error> {
    let (disk_changes, changed_roots) = unbounded();
    let inbox = transport::listen(input);
    let mut server = Server { output, phase: Phase::New, disk_changes };
    loop {
        select! {
            recv(inbox) -> first => {
                let Ok(first) = first else { return server.end(Error::NoShutdown) };
                let batch: Vec<_> = [first].into_iter().chain(inbox.try_iter()).collect();
                let cancelled: Vec<_> = batch.iter().filter_map(cancelled_id).collect();
                for frame in batch {
                    match frame {
                        Ok(Ok(Message::Request(request))) => server.answer(request, &cancelled),
                        Ok(Ok(Message::Notification(it))) if it.method == Exit::METHOD => {
                            return server.end(Error::NoShutdown);
                        }
                        Ok(Ok(Message::Notification(it))) => server.take_note(it),
                        Ok(Ok(Message::Response(_))) => {}
                        Ok(Err(cause)) => _ = transport::refuse(&cause, &mut server.output),
                        Err(cause) => return server.end(cause.into()),
                    }
                }
            }
            recv(changed_roots) -> root => {
                if let (Ok(root), Phase::Running(session)) = (root, &mut server.phase) {
                    session.refresh(&root);
                }
            }
        }
        // Diagnostics are worked out only when nothing waits, and so only for the latest text.
        while inbox.is_empty()
            && let Phase::Running(session) = &mut server.phase
            && let Some(news) = session.check_next()
        {
            news.into_iter().for_each(|news| server.publish(news));
        }
    }
}

fn cancelled_id(frame: &Frame) -> Option<RequestId> {
    let Ok(Ok(Message::Notification(Notification { method, params }))) = frame else { return None };
    (method == Cancel::METHOD).then(|| serde_json::from_value(params["id"].clone()).ok())?
}

impl<W: Write> Server<W> {
    /// After a shutdown, any end is in good order.
    fn end(&self, otherwise: Error) -> Result<(), Error> {
        if matches!(self.phase, Phase::ShutDown) { Ok(()) } else { Err(otherwise) }
    }

    fn send(&mut self, message: impl Into<Message>) {
        // An editor that has gone shows as the end of the input.
        _ = message.into().write(&mut self.output);
    }

    fn publish(&mut self, news: PublishDiagnosticsParams) {
        self.send(Notification::new(PublishDiagnostics::METHOD.into(), news));
    }

    fn answer(&mut self, Request { id, method, params }: Request, cancelled: &[RequestId]) {
        let result = match (&mut self.phase, method.as_str()) {
            (Phase::New, Initialize::METHOD) => self.initialize(params),
            (Phase::New, _) => {
                Err(Refusal(ErrorCode::ServerNotInitialized, "initialize first".into()))
            }
            (Phase::ShutDown, _) | (_, Initialize::METHOD) => {
                Err(Refusal(ErrorCode::InvalidRequest, format!("it is too late for {method}")))
            }
            (_, Shutdown::METHOD) => {
                self.phase = Phase::ShutDown;
                Ok(Value::Null)
            }
            _ if cancelled.contains(&id) => {
                Err(Refusal(ErrorCode::RequestCanceled, "cancelled".into()))
            }
            (Phase::Running(session), _) => requests::answer(session, &method, params),
        };
        self.send(match result {
            Ok(result) => Response::new_ok(id, result),
            Err(Refusal(code, message)) => Response::new_err(id, code as i32, message),
        });
    }

    fn initialize(&mut self, params: Value) -> Result<Value, Refusal> {
        let InitializeParams { capabilities, .. } = serde_json::from_value(params)?;
        let client = Client::of(&capabilities);
        self.phase = Phase::Running(Session::new(client, self.disk_changes.clone()));
        let about = json!({ "name": "lba2kit", "version": env!("CARGO_PKG_VERSION") });
        Ok(json!({ "capabilities": client.offer(), "serverInfo": about }))
    }

    /// One that is malformed or unknown is dropped, since a notification has no answer.
    fn take_note(&mut self, Notification { method, params }: Notification) {
        fn read<N: Method>(params: &Value) -> Option<N::Params> {
            serde::Deserialize::deserialize(params).ok()
        }
        let Phase::Running(session) = &mut self.phase else { return };
        match method.as_str() {
            DidOpenTextDocument::METHOD if let Some(it) = read::<DidOpenTextDocument>(&params) => {
                session.open(it.text_document);
            }
            DidChangeTextDocument::METHOD
                if let Some(it) = read::<DidChangeTextDocument>(&params) =>
            {
                session.change(it);
            }
            DidCloseTextDocument::METHOD
                if let Some(it) = read::<DidCloseTextDocument>(&params) =>
            {
                session.close(&it.text_document.uri);
                self.publish(PublishDiagnosticsParams::new(it.text_document.uri, Vec::new(), None));
            }
            DidSaveTextDocument::METHOD | DidChangeWatchedFiles::METHOD => session.refresh_all(),
            _ => {}
        }
    }
}
