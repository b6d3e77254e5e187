//! What is too large is refused with its limit.

use std::fs::{self, File};

use lba2_formats::offset_table;
use lba2_hqr::{Archive, Entry, Method, Rules};
use serde_json::json;

use crate::sandbox::{Sandbox, vector};

#[test]
fn a_file_past_its_limit_is_refused() {
    let build = &["build", "mod", "-o", "out"][..];
    let case = vector("scenes/hero-walk/case.json");
    for (path, mebibytes, args) in [
        ("mod/effects/flows/000.TOML", 4, build),
        ("mod/effects/impacts/000.imp", 1, build),
        ("mod/audio/samples/000.wav", 32, build),
        ("mod/raw/body.hqr/000.bin", 1024, build),
        ("case.json", 16, &["run", "case.json"]),
        ("big.lba", 4, &["save", "show", "big.lba"]),
        ("blob.bin", 4, &["impact", "decompile", "blob.bin"]),
        ("one-line.jsonl", 16, &["trace", &case, "--against", "one-line.jsonl"]),
    ] {
        let sandbox = Sandbox::new();
        sandbox.write("mod/lba2kit.toml", "format = 1");
        fs::create_dir_all(sandbox.path(path).parent().unwrap()).unwrap();
        File::create(sandbox.path(path)).unwrap().set_len((mebibytes << 20) + 1).unwrap();
        let outcome = sandbox.run(args);
        assert_eq!(outcome.status, Some(1), "{path}");
        for part in [path.trim_start_matches("mod/"), &format!("the limit of {mebibytes} MiB")] {
            assert!(outcome.stderr.contains(part), "{part}\n{}", outcome.stderr);
        }
    }
}

#[test]
fn a_source_past_a_limit_is_refused() {
    let nested = |depth| format!("a = {}{}", "[".repeat(depth), "]".repeat(depth));
    for (path, text, cause) in [
        ("effects/flows/000.toml", nested(80), "no key `a`"),
        ("effects/flows/000.toml", nested(81), "more than 80 deep"),
        ("names.toml", nested(100_000), "more than 80 deep"),
        ("scenes/000.scene", format!("hero {{ life {{ {} }} }}", "nop;".repeat(32_767)), "32767"),
        ("raw/screen.hqr/65536.bin", "x".into(), "0 to 65535"),
        ("effects/flows/256.toml", String::new(), "end at 255"),
        ("rooms/256.toml", String::new(), "end at 255"),
        ("rooms/libraries/256.toml", String::new(), "end at 255"),
        ("effects/impacts/32768.imp", String::new(), "end at 32767"),
    ] {
        let sandbox = Sandbox::new();
        sandbox.write("mod/lba2kit.toml", "format = 1");
        sandbox.write(&format!("mod/{path}"), text);
        sandbox.refused(&["build", "mod", "-o", "out"], &[path, cause]);
    }
}

#[test]
fn a_case_past_a_limit_is_refused() {
    let nested = (0..128).fold(json!(0), |inner, _| json!([inner]));
    for (field, value, cause) in [
        ("ticks", json!(1_000_001), "0 to 1000000"),
        ("tick_ms", json!(2_147_484), "1 to 2147483"),
        ("frames", json!(vec![1; 10_001]), "0 to 10000"),
        ("expect", json!(vec![json!({"dead": true}); 1001]), "0 to 1000"),
        ("expect", json!([{"life": nested}]), "recursion limit"),
    ] {
        let (sandbox, mut case) = (Sandbox::new(), json!({"scene": 0, "ticks": 1000}));
        case[field] = value;
        sandbox.write("case.json", case.to_string());
        sandbox.refused(&["run", "case.json"], &["case.json", field, cause]);
    }
}

/// A sandbox with a `game` whose `RESS.HQR` has only this table.
fn with_table(slot: usize, items: &[Vec<u8>]) -> Sandbox {
    let table = offset_table::write(items).unwrap();
    let mut archive = Archive::default();
    archive.set(slot, vec![Entry::pack(table.into(), Method::Stored, Rules::default()).unwrap()]);
    archive.fill_first_slot("ress.hqr");
    let sandbox = Sandbox::new();
    sandbox.write("game/RESS.HQR", archive.to_bytes().unwrap());
    sandbox
}

#[test]
fn a_table_with_too_many_items_is_kept_raw() {
    let outcome = with_table(47, &vec![vec![0]; 65_537]).run(&["verify", "game"]);
    assert!(outcome.stderr.contains("kept-raw]: 65537 items"), "{}", outcome.stderr);
    assert_eq!(outcome.status, Some(0));
}

#[test]
fn unpack_writes_no_source_that_build_would_refuse() {
    // A shape of no points, and spare bytes that take twice their size as text.
    let sandbox = with_table(46, &[vec![0; 2 << 20]]);
    assert!(sandbox.run(&["unpack", "game", "mod"]).stderr.contains("too large to read back"));
    sandbox.ok(&["build", "mod", "-o", "out"]);
    assert!(sandbox.tree("out") == sandbox.tree("game"));
}
