//! Times the way from a key press in the largest of 222 scenes to its diagnostics.

use std::time::{Duration, Instant};
use std::{fs, thread};

use lsp_server::{Connection, Message, Notification, Request};
use serde_json::{Value, json};
use tempfile::TempDir;

const CHANGES: i32 = 100;
const TARGET: Duration = Duration::from_millis(100);

/// Sends a notification, and waits for the diagnostics that follow.
fn diagnose(editor: &Connection, method: &str, params: Value) -> (Duration, Value) {
    let start = Instant::now();
    editor.sender.send(Notification::new(format!("textDocument/{method}"), params).into()).unwrap();
    let Ok(Message::Notification(news)) = editor.receiver.recv() else { panic!("no diagnostics") };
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

    let (editor, server) = Connection::memory();
    thread::spawn(|| lba2_lsp::serve(server));
    let greeting = Request::new(0.into(), "initialize".into(), json!({ "capabilities": {} }));
    editor.sender.send(greeting.into()).unwrap();
    editor.receiver.recv().unwrap();
    let item = json!({ "uri": uri, "languageId": "lba2scene", "version": 0, "text": text });
    let (opening, _) = diagnose(&editor, "didOpen", json!({ "textDocument": item }));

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
        let (time, news) = diagnose(&editor, "didChange", params);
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
