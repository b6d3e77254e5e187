//! Who is answered, and what can be reached.

use std::io::{self, Write};
use std::net::TcpStream;
use std::{fs, thread};

use lba2_studio::{Opening, Studio};
use serde_json::json;
use tempfile::TempDir;

struct Served {
    folder: TempDir,
    host: String,
}

impl Served {
    fn start() -> Self {
        let folder = TempDir::new().unwrap();
        let root = folder.path().join("project");
        fs::create_dir_all(root.join("effects/impacts")).unwrap();
        fs::write(root.join("lba2kit.toml"), "format = 1").unwrap();
        fs::write(root.join("effects/impacts/000.imp"), "; first").unwrap();
        fs::write(folder.path().join("secret"), "secret").unwrap();
        let studio = Studio::bind(Opening::Path(root), 0).unwrap();
        let host = studio.address().trim_start_matches("http://").trim_end_matches('/').into();
        thread::spawn(|| studio.serve());
        Self { folder, host }
    }

    /// The status and the body.
    fn ask(&self, line: &str, headers: &[&str], body: &str) -> (u16, String) {
        let own = format!("Host: {}", self.host);
        let host =
            if headers.iter().any(|it| it.starts_with("Host")) { "Accept: */*" } else { &own };
        let length = format!("Content-Length: {}", body.len());
        let fixed = [host, &length, "Content-Type: application/json", "Connection: close"];
        let mut stream = TcpStream::connect(&self.host).unwrap();
        let headers = [&fixed, headers].concat().join("\r\n");
        stream.write_all(format!("{line} HTTP/1.1\r\n{headers}\r\n\r\n{body}").as_bytes()).unwrap();
        let answer = io::read_to_string(stream).unwrap();
        (answer[9..12].parse().unwrap(), answer.split_once("\r\n\r\n").unwrap().1.into())
    }

    fn token(&self) -> String {
        let (_, page) = self.ask("GET /", &[], "");
        let (_, rest) = page.split_once(r#""studio-token" content=""#).unwrap();
        format!("X-Studio-Token: {}", &rest[..32])
    }
}

#[test]
fn a_foreign_host_or_origin_is_refused() {
    let served = Served::start();
    let port = served.host.split_once(':').unwrap().1;
    let status =
        |header: &str| served.ask("GET /api/status", &[&header.replace("PORT", port)], "").0;
    for own in ["Host: localhost:PORT", "Origin: http://127.0.0.1:PORT"] {
        assert_eq!(status(own), 200, "{own}");
    }
    for foreign in [
        "Host: example.test:PORT",
        "Host: 127.0.0.1.example.test:PORT",
        "Origin: http://example.test",
        "Origin: http://127.0.0.1:1",
        "Origin: null",
    ] {
        assert_eq!(status(foreign), 403, "{foreign}");
    }
}

#[test]
fn a_write_needs_the_token_and_the_version() {
    let served = Served::start();
    let path = "effects/impacts/000.imp";
    let (_, opened) = served.ask(&format!("GET /api/file?path={path}"), &[], "");
    let opened: serde_json::Value = serde_json::from_str(&opened).unwrap();
    let edit = json!({"path": path, "version": opened["version"], "text": "; second"}).to_string();
    let write = |header: &str| {
        let (status, _) = served.ask("POST /api/file", &[header], &edit);
        (status, fs::read_to_string(served.folder.path().join("project").join(path)).unwrap())
    };
    assert_eq!(write("Accept: */*"), (403, "; first".into()));
    assert_eq!(write("X-Studio-Token: guess"), (403, "; first".into()));
    assert_eq!(write(&served.token()), (200, "; second".into()));
    assert_eq!(write(&served.token()).0, 409);
}

#[test]
fn nothing_outside_is_served() {
    let served = Served::start();
    let secret = served.folder.path().join("secret").display().to_string();
    for target in [
        "/api/file?path=../secret",
        "/api/file?path=effects/../../secret",
        &format!("/api/file?path={secret}"),
        "/../Cargo.toml",
        "/%2e%2e/Cargo.toml",
    ] {
        let (status, _) = served.ask(&format!("GET {target}"), &[], "");
        assert!([404, 422].contains(&status), "{target}: {status}");
    }
}

#[test]
fn a_play_past_its_limit_is_refused() {
    let served = Served::start();
    let wish = json!({
        "case": { "cube": 0, "ticks": 90_001 },
        "tick": 90_001,
        "breakpoints": [],
        "layers": { "zones": false, "points": false, "tracks": false },
    });
    let (status, body) =
        served.ask("POST /api/scenes/frame", &[&served.token()], &wish.to_string());
    assert!(status == 422 && body.contains("at most 90,000 ticks"), "{status} {body}");
}
