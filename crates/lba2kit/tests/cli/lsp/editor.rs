//! An editor's end of the protocol, talking to the real binary.

use std::collections::BTreeMap;
use std::io::{BufRead, BufReader, Read, Write};
use std::process::{Child, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;
use std::{fs, thread};

use serde_json::{Value, json};

use crate::sandbox::Sandbox;

/// Only so that a server that never answers fails the test.
const PATIENCE: Duration = Duration::from_secs(60);

pub(super) struct Editor<'a> {
    sandbox: &'a Sandbox,
    server: Child,
    inbox: Receiver<Value>,
    pub(super) in_utf8: bool,
    /// The open texts by URI, and the latest diagnostics of each.
    texts: BTreeMap<String, String>,
    news: BTreeMap<String, Value>,
    count: i64,
}

fn read(output: &mut impl BufRead) -> Option<Value> {
    let mut header = String::new();
    (0..2).try_for_each(|_| output.read_line(&mut header).ok().filter(|&n| n > 0).map(drop))?;
    let length = header.trim().strip_prefix("Content-Length: ").unwrap().parse().unwrap();
    Some(serde_json::from_reader(output.take(length)).unwrap())
}

impl<'a> Editor<'a> {
    pub(super) fn spawn(sandbox: &'a Sandbox) -> Self {
        let mut command = sandbox.command(&["lsp", "--stdio"]);
        command.stderr(Stdio::null());
        let mut server = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let mut output = BufReader::new(server.stdout.take().unwrap());
        let (sender, inbox) = mpsc::channel();
        thread::spawn(move || {
            std::iter::from_fn(|| read(&mut output)).try_for_each(|it| sender.send(it))
        });
        let (texts, news) = Default::default();
        Self { sandbox, server, inbox, in_utf8: false, texts, news, count: 0 }
    }

    pub(super) fn with(sandbox: &'a Sandbox, capabilities: Value) -> Self {
        let mut editor = Self::spawn(sandbox);
        let answer = editor.request("initialize", json!({ "capabilities": capabilities }));
        editor.in_utf8 = answer["result"]["capabilities"]["positionEncoding"] == "utf-8";
        editor.notify("initialized", json!({}));
        editor
    }

    pub(super) fn new(sandbox: &'a Sandbox) -> Self {
        let capabilities = json!({
            "workspace": { "workspaceEdit": { "resourceOperations": ["create", "rename"] } },
            "textDocument": {
                "hover": { "contentFormat": ["markdown"] },
                "documentSymbol": { "hierarchicalDocumentSymbolSupport": true },
            },
        });
        Self::with(sandbox, capabilities)
    }

    pub(super) fn send(&mut self, body: &str) {
        let frame = format!("Content-Length: {}\r\n\r\n{body}", body.len());
        self.server.stdin.as_ref().unwrap().write_all(frame.as_bytes()).unwrap();
    }

    pub(super) fn receive(&mut self) -> Value {
        let message = self.inbox.recv_timeout(PATIENCE).unwrap();
        if let Some(uri) = message["params"]["uri"].as_str() {
            self.news.insert(uri.into(), message["params"].clone());
        }
        message
    }

    pub(super) fn notify(&mut self, method: &str, params: Value) {
        self.send(&json!({ "jsonrpc": "2.0", "method": method, "params": params }).to_string());
    }

    pub(super) fn request(&mut self, method: &str, params: Value) -> Value {
        self.count += 1;
        let id = self.count;
        self.send(
            &json!({ "jsonrpc": "2.0", "id": id, "method": method, "params": params }).to_string(),
        );
        std::iter::repeat_with(|| self.receive()).find(|message| message["id"] == id).unwrap()
    }

    pub(super) fn exit(mut self) -> Option<i32> {
        self.notify("exit", Value::Null);
        self.server.wait().unwrap().code()
    }

    /// A path of the sandbox as a URI. One that is a URI already stays as it is.
    pub(super) fn uri(&self, path: &str) -> String {
        if path.contains(':') {
            return path.into();
        }
        let whole = self.sandbox.path(path).to_str().unwrap().replace('\\', "/");
        let escaped = whole.trim_start_matches('/').bytes().map(|byte| match byte {
            b' ' | b':' | 0x80.. => format!("%{byte:02X}"),
            _ => char::from(byte).into(),
        });
        format!("file:///{}", String::from_iter(escaped))
    }

    /// The path in the sandbox that a URI stands for.
    fn path(&self, uri: &Value) -> String {
        let folder = self.sandbox.path("");
        let own = folder.file_name().unwrap().to_str().unwrap();
        let path = uri.as_str().unwrap().split_once(own).unwrap().1;
        path[1..].replace("%20", " ").replace("%C3%A9", "é")
    }

    pub(super) fn open_as(&mut self, path: &str, language: &str, text: &str) {
        let uri = self.uri(path);
        let item = json!({ "uri": uri, "languageId": language, "version": 0, "text": text });
        self.notify("textDocument/didOpen", json!({ "textDocument": item }));
        self.news.remove(&uri);
        self.texts.insert(uri, text.into());
    }

    pub(super) fn open(&mut self, path: &str) {
        self.open_as(path, "", &self.sandbox.text(path));
    }

    pub(super) fn close(&mut self, path: &str) {
        self.texts.remove(&self.uri(path));
        self.notify("textDocument/didClose", json!({ "textDocument": { "uri": self.uri(path) } }));
    }

    /// Types `new` over the first `old`, and gives the text's version.
    pub(super) fn replace(&mut self, path: &str, old: &str, new: &str) -> i64 {
        self.count += 1;
        let (uri, version) = (self.uri(path), self.count);
        let [start, end] =
            [format!("^{old}"), format!("{old}^")].map(|it| self.position(path, &it));
        let change = json!({ "range": { "start": start, "end": end }, "text": new });
        let document = json!({ "uri": uri, "version": version });
        let params = json!({ "textDocument": document, "contentChanges": [change] });
        self.notify("textDocument/didChange", params);
        self.texts.insert(uri.clone(), self.texts[&uri].replacen(old, new, 1));
        self.news.remove(&uri);
        version
    }

    fn width(&self, text: &str) -> usize {
        if self.in_utf8 { text.len() } else { text.encode_utf16().count() }
    }

    /// The position of the `^` in `marked`, which is otherwise a piece of an open text.
    fn position(&self, path: &str, marked: &str) -> Value {
        let text = &self.texts[&self.uri(path)];
        let before =
            &text[..text.find(&marked.replace('^', "")).unwrap() + marked.find('^').unwrap()];
        let character = self.width(before.rsplit('\n').next().unwrap());
        json!({ "line": before.matches('\n').count(), "character": character })
    }

    fn span(&self, text: &str, range: &Value) -> std::ops::Range<usize> {
        let offset = |position: &Value| {
            let lines =
                text.split_inclusive('\n').take(position["line"].as_u64().unwrap() as usize);
            let start: usize = lines.map(str::len).sum();
            let is_there = |end: &usize| {
                text.get(start..*end).is_some_and(|it| self.width(it) == position["character"])
            };
            (start..=text.len()).find(is_there).unwrap()
        };
        offset(&range["start"])..offset(&range["end"])
    }

    /// An editor keeps no byte order mark of a file that it loads.
    fn text(&self, path: &str) -> String {
        let saved = || self.sandbox.text(path).trim_start_matches('\u{feff}').into();
        self.texts.get(&self.uri(path)).cloned().unwrap_or_else(saved)
    }

    pub(super) fn words(&self, path: &str, range: &Value) -> String {
        let text = self.text(path);
        text[self.span(&text, range)].into()
    }

    /// Each of some locations as `path:line words`.
    pub(super) fn places(&self, answer: &Value) -> Vec<String> {
        let place = |it: &Value| {
            let (path, range) = (self.path(&it["uri"]), &it["range"]);
            format!("{path}:{} {}", range["start"]["line"], self.words(&path, range))
        };
        answer["result"].as_array().unwrap().iter().map(place).collect()
    }

    /// Asks something of the place that `marked` shows.
    pub(super) fn ask(&mut self, method: &str, path: &str, marked: &str, mut more: Value) -> Value {
        more["textDocument"] = json!({ "uri": self.uri(path) });
        more["position"] = self.position(path, marked);
        self.request(&format!("textDocument/{method}"), more)
    }

    /// Waits for diagnostics of a file that are `wanted`, and gives each as `rule words: message`.
    pub(super) fn diagnostics(
        &mut self,
        path: &str,
        wanted: impl Fn(&Value) -> bool,
    ) -> Vec<String> {
        let uri = self.uri(path);
        while !self.news.get(&uri).is_some_and(&wanted) {
            self.receive();
        }
        let show = |it: &Value| {
            let [rule, message] = ["code", "message"].map(|key| it[key].as_str().unwrap());
            format!("{rule} {}: {message}", self.words(path, &it["range"]))
        };
        self.news[&uri]["diagnostics"].as_array().unwrap().iter().map(show).collect()
    }

    pub(super) fn edited(&self, path: &str, edits: &Value) -> String {
        let mut text = self.text(path);
        for edit in edits.as_array().unwrap().iter().rev() {
            text.replace_range(self.span(&text, &edit["range"]), edit["newText"].as_str().unwrap());
        }
        text
    }

    /// Carries out a rename on disk.
    pub(super) fn save(&self, answer: &Value) {
        for step in
            answer["result"]["documentChanges"].as_array().unwrap_or_else(|| panic!("{answer}"))
        {
            match step["kind"].as_str() {
                Some("create") => self.sandbox.write(&self.path(&step["uri"]), ""),
                Some(_) => {
                    let [from, to] =
                        ["oldUri", "newUri"].map(|it| self.sandbox.path(&self.path(&step[it])));
                    fs::rename(from, to).unwrap();
                }
                None => {
                    let path = self.path(&step["textDocument"]["uri"]);
                    self.sandbox.write(&path, self.edited(&path, &step["edits"]));
                }
            }
        }
    }
}

impl Drop for Editor<'_> {
    fn drop(&mut self) {
        drop(self.server.stdin.take());
        _ = self.server.wait();
    }
}
