//! Times the way from a key press in the largest of 222 scenes to its diagnostics.

use std::io::{BufReader, PipeReader, PipeWriter, pipe};
use std::time::{Duration, Instant};
use std::{fs, thread};

use lsp_server::{Message, Notification, Request};
use serde_json::{Value, json};
use tempfile::TempDir;

const CHANGES: i32 = 100;
const TARGET: Duration = Duration::from_millis(100);

struct Editor(PipeWriter, BufReader<PipeReader>);

impl Editor {
    /// Sends a message, and waits for the next one.
    fn exchange(&mut self, message: impl Into<Message>) -> Message {
        message.into().write(&mut self.0).unwrap();
        Message::read(&mut self.1).unwrap().unwrap()
    }
}

/// Sends a notification, and waits for the diagnostics that follow.
fn diagnose(editor: &mut Editor, method: &str, params: Value) -> (Duration, Value) {
    let start = Instant::now();
    let news = editor.exchange(Notification::new(format!("textDocument/{method}"), params));
    let Message::Notification(news) = news else { panic!("no diagnostics") };
    (start.elapsed(), news.params)
}

fn main() {
    let folder = TempDir::new().unwrap();
    let game = format!("{}/../../vectors/scripts", env!("CARGO_MANIFEST_DIR"));
    lba2_project::unpack(game.as_ref(), folder.path()).unwrap();
    let scenes = fs::read_dir(folder.path().join("scenes")).unwrap().map(|it| it.unwrap().path());
    let scenes: Vec<_> = scenes.collect();
    let largest = scenes.iter().max_by_key(|path| path.metadata().unwrap().len()).unwrap();
    let text = fs::read_to_string(largest).unwrap();
    let uri = format!("file:///{}", largest.to_str().unwrap().replace('\\', "/").trim_matches('/'));

    let ((input, requests), (answers, output)) = (pipe().unwrap(), pipe().unwrap());
    thread::spawn(|| lba2_lsp::serve(input, output));
    let mut editor = Editor(requests, BufReader::new(answers));
    editor.exchange(Request::new(0.into(), "initialize".into(), json!({ "capabilities": {} })));
    let item = json!({ "uri": uri, "languageId": "lba2scene", "version": 0, "text": text });
    let (opening, _) = diagnose(&mut editor, "didOpen", json!({ "textDocument": item }));

    // Each change gives the scene other bytes, so it is compiled, indexed and checked.
    let end = text.lines().count();
    let time = |version: i32| {
        let range = json!({
            "start": { "line": end, "character": 0 },
            "end": { "line": end, "character": 99 },
        });
        let change = json!({ "range": range, "text": format!("point extra {version}, 0, 0") });
        let document = json!({ "uri": uri, "version": version });
        let params = json!({ "textDocument": document, "contentChanges": [change] });
        let (time, news) = diagnose(&mut editor, "didChange", params);
        assert!(news["version"] == version && !news.to_string().contains("invalid-source"));
        time
    };
    let mut times: Vec<_> = (1..=CHANGES).map(time).collect();
    times.sort();
    let (median, worst) = (times[times.len() / 2], times[times.len() - 1]);
    println!("{} scenes; the largest has {end} lines; opening takes {opening:.0?}", scenes.len());
    println!("from a change to its diagnostics: median {median:.1?}, worst {worst:.1?}");
    assert!(worst <= TARGET, "the target is {TARGET:?}");
}
