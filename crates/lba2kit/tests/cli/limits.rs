//! What is too large is refused with its limit.

use std::fs::{self, File};

use lba2_formats::offset_table;
use lba2_hqr::{Archive, Entry, Method, Rules};

use crate::sandbox::Sandbox;

#[test]
fn a_file_past_its_limit_is_refused() {
    let build = &["build", "mod", "-o", "out"][..];
    for (path, mebibytes, args) in [
        ("mod/effects/flows/000.TOML", 4, build),
        ("mod/effects/impacts/000.imp", 16, build),
        ("mod/audio/samples/000.wav", 32, build),
        ("mod/raw/body.hqr/000.bin", 1024, build),
        ("case.json", 16, &["run", "case.json"]),
        ("big.lba", 4, &["save", "show", "big.lba"]),
        ("blob.bin", 4, &["impact", "decompile", "blob.bin"]),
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
fn unpack_writes_no_source_that_build_would_refuse() {
    // A shape of no points, and spare bytes that take twice their size as text.
    let shapes = offset_table::write(&[vec![0; 2 << 20]]).unwrap();
    let mut archive = Archive::default();
    archive.set(46, vec![Entry::pack(shapes.into(), Method::Stored, Rules::default()).unwrap()]);
    archive.fill_first_slot("ress.hqr");
    let sandbox = Sandbox::new();
    sandbox.write("game/RESS.HQR", archive.to_bytes().unwrap());
    assert!(sandbox.run(&["unpack", "game", "mod"]).stderr.contains("too large to read back"));
    sandbox.ok(&["build", "mod", "-o", "out"]);
    assert!(sandbox.tree("out") == sandbox.tree("game"));
}
