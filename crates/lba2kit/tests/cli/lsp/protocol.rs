//! Starting, stopping, and messages that make no sense.

use serde_json::{Value, json};

use super::{Editor, IMPACT, SCENE, has, project};

#[test]
fn it_starts_and_stops_as_the_protocol_says() {
    let sandbox = project();
    let mut editor = Editor::spawn(&sandbox);
    assert_eq!(editor.request("shutdown", Value::Null)["error"]["code"], -32002);
    assert_eq!(editor.exit(), Some(1));
    let mut editor = Editor::new(&sandbox);
    assert_eq!(
        editor.request("initialize", json!({ "capabilities": {} }))["error"]["code"],
        -32600
    );
    assert_eq!(editor.request("shutdown", Value::Null).get("result"), Some(&Value::Null));
    assert_eq!(editor.request("textDocument/hover", json!({}))["error"]["code"], -32600);
    assert_eq!(editor.exit(), Some(0));
}

#[test]
fn it_outlives_malformed_messages() {
    let sandbox = project();
    let mut editor = Editor::new(&sandbox);
    for (body, code) in [("{ é", -32700), ("", -32700), ("{}", -32600), ("3", -32600)] {
        editor.send(body);
        assert_eq!(editor.receive()["error"]["code"], code, "{body}");
    }
    editor.notify("textDocument/didOpen", json!(3));
    assert_eq!(editor.request("textDocument/moniker", json!({}))["error"]["code"], -32601);
    assert_eq!(editor.request("textDocument/hover", json!([]))["error"]["code"], -32602);
    editor.open(SCENE);
    // Inside a surrogate pair, past a line's end, and past the text's end.
    let positions = [(0, 4), (2, 7), (2, 999), (u32::MAX, u32::MAX)]
        .map(|(line, character)| json!({ "line": line, "character": character }));
    for (path, position) in
        [SCENE, IMPACT].into_iter().flat_map(|it| positions.iter().map(move |p| (it, p)))
    {
        let document = json!({ "uri": editor.uri(path), "version": 1 });
        for method in ["hover", "completion", "definition", "documentSymbol"] {
            let params = json!({ "textDocument": document, "position": position });
            assert!(editor.request(&format!("textDocument/{method}"), params)["error"].is_null());
        }
        let change = json!({ "range": { "start": position, "end": positions[0] }, "text": "}" });
        let params = json!({ "textDocument": document, "contentChanges": [change] });
        editor.notify("textDocument/didChange", params);
    }
    editor.request("shutdown", Value::Null);
    assert_eq!(editor.exit(), Some(0));
}

#[test]
fn after_a_burst_of_changes_the_last_text_is_judged() {
    let sandbox = project();
    let mut editor = Editor::new(&sandbox);
    editor.open(IMPACT);
    let typed =
        (9..300).map(|n| editor.replace(IMPACT, &format!("me={n}"), &format!("me={}", n + 1)));
    let last = typed.max().unwrap();
    has(&editor.diagnostics(IMPACT, |it| it["version"] == last), "invalid-source 300");
}
