//! The blob commands.

use lba2_hqr::Archive;

use crate::sandbox::{Sandbox, vector};

const KINDS: [(&str, usize); 3] = [("flow", 45), ("pof", 46), ("impact", 47)];

fn entry(game: &str, slot: usize) -> Vec<u8> {
    let file = std::fs::read(vector(&format!("effects/games/{game}/RESS.HQR"))).unwrap();
    Archive::parse(file.into()).unwrap().parts(slot)[0].content().unwrap().into()
}

#[test]
fn the_blobs_of_both_games_are_readable_and_come_back() {
    let sandbox = Sandbox::new();
    for game in ["standard", "edge"] {
        for (kind, slot) in KINDS {
            sandbox.write("blob", entry(game, slot));
            let decompiled = sandbox.run(&[kind, "decompile", "blob"]);
            assert_eq!((decompiled.status, &*decompiled.stderr), (Some(0), ""));
            sandbox.write("text", decompiled.stdout);
            sandbox.ok(&[kind, "compile", "text", "-o", "new/blob"]);
            assert!(sandbox.read("new/blob") == sandbox.read("blob"), "{game} {kind}");
        }
    }
}

#[test]
fn names_work_both_ways() {
    let sandbox = Sandbox::new();
    sandbox.write("old.imp", "FLOW_OBJ 1 PLANK.O3D 0\r\nEND\r\n\x1a");
    sandbox.ok(&["impact", "compile", "old.imp", "-o", "blob", "--name", "body:plank=62"]);
    assert_eq!(sandbox.read("blob"), [8, 0, 0, 0, 14, 0, 0, 0, 9, 1, 62, 0, 0, 0]);
    let text = sandbox.ok(&["impact", "decompile", "blob", "--name", "body:plank=62"]);
    assert_eq!(text, "impact 0:\nflow_obj flow=1 body=plank force=0\n");
    assert_eq!(sandbox.run(&["impact", "decompile", "blob", "--name", "plank"]).status, Some(2));
}

#[test]
fn raw_bytes_are_kept_with_a_warning() {
    let sandbox = Sandbox::new();
    sandbox.write("blob", [8, 0, 0, 0, 10, 0, 0, 0, 11, 0]);
    let outcome = sandbox.run(&["impact", "decompile", "blob"]);
    assert_eq!(outcome.status, Some(0));
    assert!(outcome.stdout.contains("raw 0b") && outcome.stderr.contains("raw bytes in impact 0"));
}

#[test]
fn errors_show_their_lines_and_leave_the_output_alone() {
    let sandbox = Sandbox::new();
    sandbox.write("blob", "kept");
    sandbox.write("a.imp", "flow 300\nsampel 1 2 3 4\n");
    let words = ["a.imp:1:6", "1 | flow 300", "0 to 255", "a.imp:2:1", "did you mean `sample`?"];
    sandbox.refused(&["impact", "compile", "a.imp", "-o", "blob"], &words);
}

#[test]
fn unfit_files_are_refused() {
    let sandbox = Sandbox::new();
    let archive = vector("effects/games/standard/SPRIRAW.HQR");
    sandbox.write("empty", "");
    sandbox.write("letter", "Dear Twinsen,\n");
    for (kind, slot) in KINDS {
        let blob = entry("standard", slot);
        sandbox.write("cut", &blob[..blob.len() - 1]);
        sandbox.refused(&[kind, "decompile", "cut"], &["cut short"]);
        sandbox.refused(&[kind, "decompile", "empty"], &["it is empty"]);
        sandbox.refused(&[kind, "decompile", "letter"], &["letter is not a blob"]);
        sandbox.refused(&[kind, "decompile", "absent"], &["cannot read absent"]);
        sandbox.refused(&[kind, "decompile", &archive], &["hqr extract"]);
        sandbox.refused(&[kind, "compile", "empty", "-o", "out"], &["the text is empty"]);
        sandbox.refused(&[kind, "compile", "letter", "-o", "out"], &["letter:1:"]);
        sandbox.refused(&[kind, "compile", "letter", "-o", "./letter"], &["is the input"]);
    }
}
