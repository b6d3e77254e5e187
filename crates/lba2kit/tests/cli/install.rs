//! `install`, `uninstall` and `build --watch`.

use std::fs;
use std::io::{BufRead, BufReader};
use std::process::{Child, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::Duration;

use serde_json::json;

use crate::project::unpacked;
use crate::sandbox::{Sandbox, vector};

const IMPACT: &str = "mod/effects/impacts/000.imp";

/// The standard game in `game` and `clean`, and a project in `mod` that changes impact 0.
fn edited() -> Sandbox {
    let sandbox = unpacked();
    sandbox.copy("game", "clean");
    sandbox.write(IMPACT, "flow flow=7\n");
    sandbox
}

#[track_caller]
fn assert_clean(sandbox: &Sandbox, game: &str) {
    assert!(sandbox.tree(game) == sandbox.tree("clean"));
    let count = |folder| fs::read_dir(sandbox.path(folder)).unwrap().count();
    assert_eq!(count(game), count("clean"), "a folder was left");
}

#[test]
fn a_later_install_starts_from_the_originals() {
    let sandbox = edited();
    sandbox.write("mod/raw/vox/en_000.vox/000.bin", "speech");
    let first = sandbox.json(&["install", "mod", "--json"]);
    assert_eq!(first["archives"], json!(["RESS.HQR", "VOX/EN_000.VOX"]));

    sandbox.ok(&["unpack", "game", "other"]);
    sandbox.write("other/effects/impacts/001.imp", "flow flow=8\n");
    let built = sandbox.json(&["build", "other", "-o", "out", "--json"]);
    assert_eq!(built["changes"], json!(["impact 1"]));
    let second = sandbox.json(&["install", "other", "game", "--json"]);
    assert_eq!(second["restored"], json!(["VOX/EN_000.VOX"]));
    assert!(sandbox.read("game/RESS.HQR") == sandbox.read("out/RESS.HQR"));

    sandbox.ok(&["uninstall", "game"]);
    assert_clean(&sandbox, "game");
    assert!(sandbox.ok(&["uninstall", "game"]).contains("nothing is installed"));
    assert_clean(&sandbox, "game");
}

#[test]
fn a_project_sees_the_originals_of_its_installed_base() {
    let sandbox = edited();
    sandbox.ok(&["install", "mod", "game"]);
    fs::remove_file(sandbox.path(IMPACT)).unwrap();
    sandbox.ok(&["build", "mod", "-o", "out"]);
    assert_clean(&sandbox, "out");
    sandbox.ok(&["install", "mod"]);
    assert_clean(&sandbox, "game");
}

#[test]
fn a_foreign_change_needs_force_and_is_kept() {
    let sandbox = edited();
    sandbox.ok(&["install", "mod"]);
    sandbox.write("game/RESS.HQR", "patched");
    sandbox.refused(&["install", "mod"], &["RESS.HQR", "--force"]);
    sandbox.refused(&["uninstall", "game"], &["RESS.HQR", "--force"]);

    let report = sandbox.json(&["uninstall", "game", "--force", "--json"]);
    let kept = report["kept"][0].as_str().unwrap();
    assert_eq!(sandbox.text(kept), "patched");
    fs::remove_file(sandbox.path(kept)).unwrap();
    assert_clean(&sandbox, "game");
}

#[test]
fn another_game_must_agree_with_the_base() {
    let sandbox = edited();
    sandbox.copy("clean", "steam/Common");
    sandbox.ok(&["install", "mod", "steam"]);
    assert!(sandbox.read("steam/Common/RESS.HQR") != sandbox.read("clean/RESS.HQR"));
    assert_clean(&sandbox, "game");
    sandbox.ok(&["uninstall", "steam/Common"]);
    assert_clean(&sandbox, "steam/Common");

    sandbox.copy(&vector("effects/games/edge"), "edge");
    sandbox.refused(&["install", "mod", "edge"], &["RESS.HQR", "mod pack"]);
    sandbox.ok(&["new", "starter", "--template", "effects"]);
    sandbox.refused(&["install", "starter", "game"], &["no base", "--force"]);
    sandbox.refused(&["install", "starter"], &["no base"]);
}

#[test]
fn findings_stop_an_install_and_are_the_json_result() {
    let sandbox = edited();
    sandbox.write(IMPACT, "flwo flow=7\n");
    sandbox.refused(&["install", "mod"], &["000.imp"]);
    for args in [&["install", "mod", "--json"][..], &["build", "mod", "-o", "out", "--json"]] {
        let result: serde_json::Value = serde_json::from_str(&sandbox.run(args).stdout).unwrap();
        assert_eq!(result["findings"][0]["severity"], "error");
    }
}

#[test]
fn mod_files_install_as_their_project_builds() {
    let sandbox = edited();
    sandbox.ok(&["mod", "pack", "mod", "-o", "a.mod"]);
    sandbox.ok(&["build", "mod", "-o", "out"]);
    assert_eq!(sandbox.run(&["install", "a.mod"]).status, Some(2));
    sandbox.ok(&["install", "a.mod", "game"]);
    let again = sandbox.command(&["install", "a.mod"]).env("LBA2_GAME_DIR", "game").output();
    assert!(again.unwrap().status.success());
    assert!(sandbox.read("game/RESS.HQR") == sandbox.read("out/RESS.HQR"));
    sandbox.ok(&["uninstall", "game"]);
    assert_clean(&sandbox, "game");
}

/// A running `build --watch`, and the lines of both its outputs.
struct Watching(Child, Receiver<String>);

impl Watching {
    fn start(sandbox: &Sandbox) -> Self {
        let (reader, writer) = std::io::pipe().unwrap();
        let mut command = sandbox.command(&["build", "mod", "-o", "mod/out", "--watch"]);
        command.stdin(Stdio::null()).stdout(writer.try_clone().unwrap()).stderr(writer);
        let (sender, lines) = mpsc::channel();
        thread::spawn(move || {
            BufReader::new(reader).lines().map_while(Result::ok).try_for_each(|l| sender.send(l))
        });
        Self(command.spawn().unwrap(), lines)
    }

    /// The time limit only turns a hang into a failure.
    #[track_caller]
    fn until(&self, words: &str) {
        while !self.1.recv_timeout(Duration::from_secs(120)).expect(words).contains(words) {}
    }
}

impl Drop for Watching {
    fn drop(&mut self) {
        _ = self.0.kill();
        _ = self.0.wait();
    }
}

#[test]
fn watching_survives_errors_renames_and_new_folders() {
    let sandbox = unpacked();
    let watching = Watching::start(&sandbox);
    watching.until("no changes");

    sandbox.write(IMPACT, "flwo flow=7\n");
    watching.until("stopped by 1 error");

    sandbox.write("mod/effects/impacts/.draft", "flow flow=7\n");
    fs::rename(sandbox.path("mod/effects/impacts/.draft"), sandbox.path(IMPACT)).unwrap();
    watching.until(": impact 0 in");

    sandbox.write("mod/effects/impacts/new/042.imp", "flow flow=7\n");
    watching.until("impact 0, impact 42 in");
    sandbox.write("mod/effects/impacts/new/043.imp", "flow flow=7\n");
    watching.until("impact 0, impact 42, impact 43 in");
}

#[test]
fn a_clone_installs_over_the_game_that_is_named() {
    let sandbox = crate::project::unpacked();
    std::fs::remove_file(sandbox.path("mod/base.local")).unwrap();
    sandbox.write("mod/effects/impacts/001.imp", "flow 65");
    assert_eq!(sandbox.json(&["install", "mod", "game", "--json"])["replaced"], false);
    assert_eq!(sandbox.json(&["install", "mod", "game", "--json"])["replaced"], true);
    sandbox.ok(&["new", "starter", "--template", "effects"]);
    sandbox.refused(&["build", "starter", "-o", "game"], &["installed"]);
}
