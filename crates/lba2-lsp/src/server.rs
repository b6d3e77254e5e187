//! The life of a server, and the order in which it works.

use std::path::PathBuf;

use crossbeam_channel::{Sender, select, unbounded};
use lsp_server::{Connection, ErrorCode, Message, Notification, Request, RequestId, Response};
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

enum Phase {
    New,
    Running(Session),
    ShutDown,
}

struct Server {
    connection: Connection,
    phase: Phase,
    /// Takes the root of each project whose files have changed on disk.
    disk_changes: Sender<PathBuf>,
}

/// Serves the editor at the other end of `connection`, until it says to exit.
pub fn serve(connection: Connection) -> Result<(), Error> {
    let (disk_changes, changed_roots) = unbounded();
    let inbox = connection.receiver.clone();
    let mut server = Server { connection, phase: Phase::New, disk_changes };
    loop {
        select! {
            recv(inbox) -> first => {
                let Ok(first) = first else { return server.ending() };
                let batch: Vec<_> = [first].into_iter().chain(inbox.try_iter()).collect();
                let cancelled: Vec<_> = batch.iter().filter_map(cancelled_id).collect();
                for message in batch {
                    match message {
                        Message::Request(request) => server.answer(request, &cancelled),
                        Message::Notification(it) if it.method == Exit::METHOD => {
                            return server.ending();
                        }
                        Message::Notification(notification) => server.take_note(notification),
                        Message::Response(_) => {}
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

fn cancelled_id(message: &Message) -> Option<RequestId> {
    let Message::Notification(Notification { method, params }) = message else { return None };
    (method == Cancel::METHOD).then(|| serde_json::from_value(params["id"].clone()).ok())?
}

impl Server {
    fn ending(&self) -> Result<(), Error> {
        if matches!(self.phase, Phase::ShutDown) { Ok(()) } else { Err(Error::NoShutdown) }
    }

    fn send(&self, message: impl Into<Message>) {
        // An editor that has gone shows as the end of the input.
        _ = self.connection.sender.send(message.into());
    }

    fn publish(&self, news: PublishDiagnosticsParams) {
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
