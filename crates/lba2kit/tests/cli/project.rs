//! `new`, `unpack`, `build`, `verify` and `fmt`.

use std::fs;

use lba2_hqr::{Archive, Bytes};
use serde_json::json;

use crate::sandbox::{Sandbox, vector};

const STANDARD: &str = "effects/games/standard";

/// A sandbox with the standard game in `game` and its sources in `mod`.
pub(crate) fn unpacked() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.copy(&vector(STANDARD), "game");
    sandbox.ok(&["unpack", "game", "mod"]);
    sandbox
}

fn archive(sandbox: &Sandbox, path: &str) -> Archive {
    Archive::parse(sandbox.read(path).into()).unwrap()
}

fn entry(sandbox: &Sandbox, path: &str, slot: usize) -> Bytes {
    archive(sandbox, path).parts(slot)[0].content().unwrap()
}

fn impacts(sandbox: &Sandbox, game: &str) -> Vec<Vec<u8>> {
    let blob = entry(sandbox, &format!("{game}/RESS.HQR"), 47);
    let table = lba2_formats::offset_table::OffsetTable::read(&blob).unwrap();
    table.items().into_iter().map(<[u8]>::to_vec).collect()
}

/// The slots of an archive whose stored entries differ between `game` and `out`.
fn changed_slots(sandbox: &Sandbox, file: &str) -> Vec<usize> {
    let [old, new] = ["game", "out"].map(|game| archive(sandbox, &format!("{game}/{file}")));
    (0..old.len().max(new.len())).filter(|&slot| old.parts(slot) != new.parts(slot)).collect()
}

#[test]
fn every_game_builds_back_to_identical_files() {
    for game in [STANDARD, "effects/games/edge", "game", "exterior/game", "media/game"] {
        let sandbox = Sandbox::new();
        sandbox.ok(&["unpack", &vector(game), "mod"]);
        assert_eq!(sandbox.json(&["build", "mod", "-o", "out", "--json"])["changes"], json!([]));
        assert!(sandbox.tree("out") == sandbox.tree(&vector(game)), "{game}");
        assert_eq!(sandbox.json(&["verify", &vector(game), "--json"])["identical"], true);
    }
}

#[test]
fn verify_counts_the_effects() {
    let sandbox = Sandbox::new();
    let counts = &sandbox.json(&["verify", &vector(STANDARD), "--json"])["counts"];
    assert_eq!([&counts["impacts"], &counts["flows"], &counts["shapes"]], [42, 96, 11]);
    assert!(sandbox.ok(&["verify", &vector(STANDARD)]).contains("42 impacts"));
}

#[test]
fn one_operand_changes_one_entry_and_nothing_else() {
    let sandbox = unpacked();
    let path = "mod/effects/impacts/000.imp";
    let volume = sandbox
        .text(path)
        .split_whitespace()
        .find(|w| w.starts_with("volume="))
        .unwrap()
        .to_owned();
    sandbox.edit(path, &volume, "volume=5");
    sandbox.ok(&["build", "mod", "-o", "out"]);

    assert_eq!(changed_slots(&sandbox, "RESS.HQR"), [47]);
    let [old, new] = ["game", "out"].map(|game| entry(&sandbox, &format!("{game}/RESS.HQR"), 47));
    let differing: Vec<_> = old.iter().zip(&new).filter(|(a, b)| a != b).map(|(_, &b)| b).collect();
    assert_eq!((differing, new.len()), (vec![5], old.len()));
    for file in ["SAMPLES.HQR", "SPRIRAW.HQR", "OBJFIX.HQR"] {
        assert_eq!(sandbox.read(&format!("out/{file}")), sandbox.read(&format!("game/{file}")));
    }
}

#[test]
fn adding_a_file_adds_an_item_and_names_it() {
    let sandbox = unpacked();
    sandbox.write("mod/effects/flows/096-embers.toml", sandbox.read("mod/effects/flows/065.toml"));
    sandbox.write("mod/names.toml", "[flow]\nold = 65\n");
    sandbox.write(
        "mod/Effects/IMPACTS/mine/43-Big Bang.IMP",
        "\u{feff}flow flow=embers\r\nflow flow=old",
    );
    sandbox.ok(&["build", "mod", "-o", "out"]);
    let built = impacts(&sandbox, "out");
    assert_eq!(built[..42], impacts(&sandbox, "game"));
    assert_eq!(built[42..], [vec![0], vec![3, 96, 3, 65, 0]]);
    assert_eq!(changed_slots(&sandbox, "RESS.HQR"), [45, 47]);
}

#[test]
fn a_deleted_file_comes_from_the_base_and_the_manifest_removes() {
    let sandbox = unpacked();
    fs::remove_dir_all(sandbox.path("mod/effects")).unwrap();
    fs::remove_dir_all(sandbox.path("mod/raw")).ok();
    sandbox.ok(&["build", "mod", "-o", "out"]);
    assert!(sandbox.tree("out") == sandbox.tree("game"));

    sandbox.edit("mod/lba2kit.toml", "# remove = [", "remove = [\"impact 2\", ");
    sandbox.edit("mod/lba2kit.toml", ", \"samples.hqr entry 3\"", "");
    sandbox.ok(&["build", "mod", "-o", "out"]);
    let (old, new) = (impacts(&sandbox, "game"), impacts(&sandbox, "out"));
    assert_eq!((new.len(), &new[2], &new[3]), (41, &vec![0], &old[3]));
}

#[test]
fn a_project_with_no_base_is_the_whole_game() {
    let sandbox = unpacked();
    sandbox.write("mod/lba2kit.toml", "format = 1\n");
    fs::rename(sandbox.path("game"), sandbox.path("moved")).unwrap();
    sandbox.ok(&["build", "mod", "-o", "out"]);
    for slot in [8, 42, 45, 46, 47] {
        assert_eq!(entry(&sandbox, "out/RESS.HQR", slot), entry(&sandbox, "moved/RESS.HQR", slot));
    }
}

#[test]
fn the_starter_builds_and_is_formatted() {
    let sandbox = Sandbox::new();
    sandbox.ok(&["new", "starter"]);
    sandbox.ok(&["fmt", "starter", "--check"]);
    assert_eq!(sandbox.json(&["build", "starter", "-o", "out", "--json"])["findings"], json!([]));
    assert!(sandbox.json(&["verify", "out", "--json"])["counts"]["impacts"].as_u64() >= Some(8));
    sandbox.refused(&["new", "starter"], &["not empty"]);
}

#[test]
fn every_release_layout_is_found_and_kept() {
    for folder in ["Common", "CommonClassic", "LBA2", "twinsen", "Speedrun/Windows"] {
        let sandbox = Sandbox::new();
        let data = format!("game/{folder}");
        sandbox.write(
            &format!("{data}/Ress.Hqr"),
            sandbox.read(&vector(&format!("{STANDARD}/RESS.HQR"))),
        );
        sandbox.write(
            &format!("{data}/Vox/EN_GAM.vox"),
            sandbox.read(&vector("media/game/VOX/EN_GAM.VOX")),
        );
        sandbox.write(&format!("{data}/Music/track.ogg"), "music");
        assert_eq!(
            sandbox.json(&["verify", "game", "--json"])["archives"].as_array().unwrap().len(),
            2
        );
        sandbox.ok(&["unpack", "game", "mod"]);
        sandbox.write("mod/effects/impacts/000.imp", "");
        sandbox.ok(&["build", "mod", "-o", "out"]);
        assert!(sandbox.tree("out").keys().eq(sandbox.tree("game").keys()), "{folder}");
    }
}

#[test]
fn a_project_and_its_output_may_lie_inside_the_game() {
    let sandbox = Sandbox::new();
    sandbox.copy(&vector(STANDARD), "game");
    sandbox.ok(&["unpack", "game", "game/mod"]);
    for _ in 0..2 {
        sandbox.ok(&["build", "game/mod", "-o", "game/out"]);
        assert!(sandbox.tree("game/out") == sandbox.tree(&vector(STANDARD)));
    }
}

#[test]
fn the_environment_can_name_the_game() {
    let sandbox = unpacked();
    fs::rename(sandbox.path("game"), sandbox.path("moved")).unwrap();
    sandbox.refused(&["build", "mod", "-o", "out"], &["missing", "base.local", "LBA2_GAME_DIR"]);
    for args in [&["build", "mod", "-o", "out"][..], &["unpack", "second"], &["verify"]] {
        let output = sandbox.command(args).env("LBA2_GAME_DIR", "moved").output().unwrap();
        assert!(output.status.success(), "{args:?}");
    }
    assert_eq!(sandbox.run(&["unpack", "third"]).status, Some(2));
}

#[test]
fn cut_empty_and_foreign_archives_are_refused() {
    let sandbox = unpacked();
    sandbox.write("mod/effects/impacts/000.imp", "");
    let whole = sandbox.read("game/RESS.HQR");
    for bad in [&whole[..whole.len() / 2], &[], b"GIF89a, and certainly not an archive"] {
        sandbox.write("game/RESS.HQR", bad);
        sandbox.refused(&["unpack", "game", "new/mod"], &["RESS.HQR"]);
        sandbox.refused(&["verify", "game"], &["RESS.HQR"]);
        sandbox.refused(&["build", "mod", "-o", "new/out"], &["RESS.HQR"]);
        assert!(!sandbox.path("new").exists());
    }
}

#[test]
fn wrong_paths_are_refused() {
    let sandbox = unpacked();
    sandbox.write("lba1/RESS.HQR", "");
    sandbox.write("lba1/FILE3D.HQR", "");
    sandbox.write("other/notes.txt", "");
    sandbox.refused(&["unpack", "nowhere", "new"], &["nowhere"]);
    sandbox.refused(&["unpack", "other", "new"], &["no game here"]);
    sandbox.refused(&["unpack", "lba1", "new"], &["first game"]);
    sandbox.refused(&["unpack", "game", "./game/"], &["the output is the input"]);
    sandbox.refused(&["unpack", "game", "mod"], &["not empty"]);
    sandbox.refused(&["build", "nowhere", "-o", "out"], &["nowhere"]);
    sandbox.refused(&["build", "game", "-o", "out"], &["not a project"]);
    sandbox.refused(&["build", "mod", "-o", "mod"], &["the output is the input"]);
    sandbox.refused(&["build", "mod", "-o", "game"], &["the output is the input"]);
    sandbox.refused(&["build", "mod", "-o", "new/../game"], &["the output is the input"]);
    sandbox.refused(&["build", "mod", "-o", "mod/effects/out"], &["sources"]);
    sandbox.refused(&["build", "mod", "-o", "other/notes.txt"], &["is a file"]);
}

#[test]
fn one_run_reports_every_error_at_its_line() {
    let sandbox = unpacked();
    sandbox.write("mod/effects/impacts/001.imp", "flow flow=300\nflwo flow=1\n");
    sandbox.write("mod/effects/impacts/002-twin.imp", "");
    sandbox.write("mod/effects/impacts/fireball.imp", "");
    sandbox.write("mod/effects/impacts/050.imp.txt", "");
    sandbox.write("mod/effects/flows/256.toml", "");
    sandbox.write("mod/names.toml", "[flows]\n\"2nd\" = 2\n");
    sandbox.refused(
        &["build", "mod", "-o", "out"],
        &[
            "001.imp:1:",
            "001.imp:2:",
            "flwo flow=1",
            "also in",
            "fireball.imp",
            "not built",
            "end at 255",
            "names.toml:2:",
        ],
    );
}

#[test]
fn a_newer_project_format_is_refused() {
    let sandbox = unpacked();
    sandbox.write("mod/lba2kit.toml", "format = 99\nnew_key = true\n");
    sandbox.refused(&["build", "mod", "-o", "out"], &["lba2kit.toml:1:", "newer"]);
}

#[test]
fn an_entry_that_cannot_be_decoded_does_not_stop_the_rest() {
    let sandbox = Sandbox::new();
    sandbox.copy(&vector(STANDARD), "game");
    sandbox.write("game/BODY.HQR", sandbox.read(&vector("hqr/edge/truncated-stream.hqr")));
    assert!(sandbox.run(&["unpack", "game", "mod"]).stderr.contains("BODY.HQR entry 0"));
    sandbox.ok(&["build", "mod", "-o", "out"]);
    assert!(sandbox.tree("out") == sandbox.tree("game"));
}

#[test]
fn fmt_keeps_comments_and_meaning() {
    let sandbox = unpacked();
    sandbox.ok(&["fmt", "mod", "--check"]);
    sandbox.write("mod/effects/impacts/001.imp", "  FLOW\t65 ; the burst\r\n");
    sandbox.refused(&["fmt", "mod", "--check"], &["1 file"]);
    assert_eq!(sandbox.ok(&["fmt", "mod"]), "effects/impacts/001.imp\n");
    assert!(sandbox.text("mod/effects/impacts/001.imp").contains("; the burst"));
    sandbox.ok(&["fmt", "mod", "--check"]);
    sandbox.ok(&["build", "mod", "-o", "out"]);
    assert_eq!(impacts(&sandbox, "out")[1], [3, 65, 0]);
}

#[test]
fn what_is_not_ours_is_not_overwritten() {
    let sandbox = unpacked();
    sandbox.write("other/ress.hqr", sandbox.read("game/RESS.HQR"));
    sandbox.write("a.bin", "content");
    sandbox.write("a.imp", "flow 1");
    sandbox.refused(&["build", "mod", "-o", "other"], &["another game", "ress.hqr"]);
    sandbox.refused(&["impact", "compile", "a.imp", "-o", "other/ress.hqr"], &["hqr replace"]);
    sandbox.refused(&["hqr", "extract", "game/RESS.HQR", "47", "-o", "other/ress.hqr"], &["whole"]);
    sandbox.refused(&["hqr", "pack", "a.bin", "a.imp"], &["a.bin", "not an archive"]);
}

#[test]
fn slips_in_a_project_name_their_file_and_line() {
    let sandbox = unpacked();
    sandbox.write("mod/effects/impacts/001.imp", b"flow 1\n; d\xe9bris");
    sandbox.write("mod/raw/ress.hqr/046.bin", "not a table of shapes");
    sandbox
        .refused(&["build", "mod", "-o", "out"], &["line 2 is not UTF-8", "raw/ress.hqr/046.bin"]);
    sandbox.write("mod/lba2kit.toml", sandbox.text("mod/lba2kit.toml") + "remove = [\"flow 1\"]\n");
    sandbox.refused(&["build", "mod", "-o", "out"], &["above `[base]`"]);
}
