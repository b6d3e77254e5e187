//! Games in disc images, and `info`.

use std::collections::BTreeMap;

use crate::sandbox::{Sandbox, vector};

const SECTOR: usize = 2048;
const FILES: [&str; 3] = ["TEXT.HQR", "VOX/EN_GAM.VOX", "VIDEO/VIDEO.HQR"];

fn record(name: &str, (sector, size): (usize, usize), is_folder: bool) -> Vec<u8> {
    let mut record = vec![0; 33];
    record[2..6].copy_from_slice(&(sector as u32).to_le_bytes());
    record[10..14].copy_from_slice(&(size as u32).to_le_bytes());
    (record[25], record[32]) = (2 * u8::from(is_folder), name.len() as u8);
    record.extend(name.bytes());
    record.resize(record.len().next_multiple_of(2), 0);
    record[0] = record.len() as u8;
    record
}

fn append(image: &mut Vec<u8>, content: &[u8]) -> (usize, usize) {
    let sector = image.len() / SECTOR;
    image.extend(content);
    image.resize(image.len().next_multiple_of(SECTOR), 0);
    (sector, content.len())
}

fn folder(image: &mut Vec<u8>, files: BTreeMap<&str, &[u8]>) -> (usize, usize) {
    let mut records = [record("\0", (0, 0), true), record("\x01", (0, 0), true)].concat();
    let mut folders = BTreeMap::<_, BTreeMap<_, _>>::new();
    for (path, content) in files {
        match path.split_once('/') {
            Some((top, rest)) => _ = folders.entry(top).or_default().insert(rest, content),
            None => records.extend(record(&format!("{path};1"), append(image, content), false)),
        }
    }
    for (name, files) in folders {
        records.extend(record(name, folder(image, files), true));
    }
    append(image, &records)
}

/// An image with some of the media vectors under `top`, and an installer beside that.
fn iso(sandbox: &Sandbox, top: &str) -> Vec<u8> {
    let game = FILES.map(|file| {
        (format!("{top}/{file}"), sandbox.read(&vector(&format!("media/game/{file}"))))
    });
    let files = game.iter().map(|(path, content)| (path.as_str(), &content[..]));
    let mut image = vec![0; 18 * SECTOR];
    let root = folder(&mut image, files.chain([("SETUP.EXE", &b"MZ"[..])]).collect());
    with_root(image, root)
}

fn with_root(mut image: Vec<u8>, root: (usize, usize)) -> Vec<u8> {
    let root = record("\0", root, true);
    image[16 * SECTOR..][..6].copy_from_slice(b"\x01CD001");
    image[16 * SECTOR + 156..][..root.len()].copy_from_slice(&root);
    image
}

fn raw(iso: &[u8], lead: usize) -> Vec<u8> {
    iso.chunks(SECTOR)
        .flat_map(|data| [&vec![0xff; lead], data, &vec![0xee; 304 - lead]].concat())
        .collect()
}

#[test]
fn every_kind_of_image_builds_to_the_files_in_it() {
    let sandbox = Sandbox::new();
    sandbox.write("a.iso", iso(&sandbox, "LBA2"));
    sandbox.write("Rip One.BIN", raw(&iso(&sandbox, "TWINSEN"), 24));
    sandbox.write(
        "b.cue",
        "\u{feff}REM rip\r\nFILE \"C:\\rips\\rip one.bin\" BINARY\r\n  TRACK 01 MODE2/2352\r\n",
    );
    sandbox.write("LBA2.GOG", raw(&iso(&sandbox, "LBA2"), 16));
    for (number, image) in ["a.iso", "b.cue", "LBA2.GOG"].into_iter().enumerate() {
        let [project, out] = ["mod", "out"].map(|name| format!("{name}{number}"));
        sandbox.ok(&["unpack", image, &project]);
        sandbox.ok(&["build", &project, "-o", &out]);
        let expected = FILES
            .map(|file| (file.to_owned(), sandbox.read(&vector(&format!("media/game/{file}")))));
        assert!(sandbox.tree(&out) == expected.into(), "{image}");
    }
}

#[test]
fn loose_files_come_before_those_of_an_image_beside_them() {
    let sandbox = Sandbox::new();
    sandbox.write("gog/LBA2.GOG", raw(&iso(&sandbox, "LBA2"), 16));
    sandbox.write("gog/driver.bin", "no image");
    std::fs::create_dir(sandbox.path("gog/VOX")).unwrap();
    assert_eq!(sandbox.json(&["info", "gog", "--json"])["archives"][0]["on_disc"], true);

    sandbox.write("gog/text.hqr", sandbox.read(&vector("game/text.hqr")));
    let info = sandbox.json(&["info", "gog", "--json"]);
    let places: Vec<_> = info["archives"]
        .as_array()
        .unwrap()
        .iter()
        .map(|a| (a["file"].as_str().unwrap(), a["on_disc"] == true))
        .collect();
    assert_eq!(places, [("text.hqr", false), ("VIDEO/VIDEO.HQR", true), ("VOX/EN_GAM.VOX", true)]);
    assert_eq!(info["voices"][0], "en");
    assert!(sandbox.ok(&["verify", "gog"]).contains("VOX/EN_GAM.VOX"));
}

#[test]
fn an_image_among_mods_is_the_game() {
    let sandbox = Sandbox::new();
    sandbox.write("a.iso", iso(&sandbox, "LBA2"));
    sandbox.ok(&["unpack", "a.iso", "mod", "--only", "flows"]);
    sandbox.write("mod/effects/impacts/000.imp", "");
    sandbox.ok(&["mod", "pack", "mod", "-o", "a.lba2mod"]);
    sandbox.ok(&["mod", "apply", "a.iso", "a.lba2mod", "-o", "out"]);
    assert_eq!(sandbox.tree("out").len(), FILES.len() + 1);
    sandbox.refused(&["install", "a.lba2mod", "a.iso"], &["a.iso", "cannot be changed in place"]);
}

#[test]
fn a_bad_image_is_named_with_its_cause() {
    let sandbox = Sandbox::new();
    let image = iso(&sandbox, "LBA2");
    sandbox.write("cut.iso", &image[..image.len() - SECTOR]);
    sandbox.refused(&["unpack", "cut.iso", "mod"], &["cut.iso", "cut short"]);

    let mut looped = image.clone();
    let root = &image[16 * SECTOR + 158..][..4];
    let name = looped.windows(5).rposition(|bytes| bytes == b"\x04LBA2").unwrap();
    looped[name - 30..][..4].copy_from_slice(root);
    sandbox.write("loop.iso", looped);
    sandbox.refused(&["info", "loop.iso"], &["loop.iso", "folders overlap"]);

    sandbox.write("lost.cue", "FILE gone.bin BINARY");
    sandbox.refused(&["info", "lost.cue"], &["lost.cue", "gone.bin"]);
    sandbox.write("whole.iso", image);
    sandbox.refused(&["uninstall", "whole.iso"], &["cannot be changed in place"]);
}

#[test]
fn an_image_past_a_limit_is_refused() {
    let sandbox = Sandbox::new();
    let image_of = |files: usize, depth: usize| {
        let mut image = vec![0; 18 * SECTOR];
        let records = Vec::from_iter((0..files).map(|n| record(&format!("{n}.X"), (0, 0), false)));
        let sectors = records.chunks(40).map(|records| append(&mut image, &records.concat()));
        let mut inner = (18, sectors.count() * SECTOR);
        for _ in 0..depth {
            inner = append(&mut image, &record("D", inner, true));
        }
        with_root(image, inner)
    };
    for (files, depth, cause) in [
        (100_000, 16, "no game here"),
        (100_001, 0, "the limit of 100000 files"),
        (1, 17, "the limit of folders 16 deep"),
    ] {
        sandbox.write("a.iso", image_of(files, depth));
        sandbox.refused(&["info", "a.iso"], &["a.iso", cause]);
    }
}

#[test]
fn sizes_name_the_release() {
    let sandbox = Sandbox::new();
    let release = |sizes: [usize; 3]| {
        for (file, size) in ["RESS", "SCENE", "TEXT"].into_iter().zip(sizes) {
            sandbox.write(&format!("game/{file}.HQR"), vec![0; size]);
        }
        sandbox.ok(&["info", "game"]).lines().next().unwrap().to_owned()
    };
    assert_eq!(release([582_473, 543_251, 442_979]), "Release: Electronic Arts, GOG or Steam");
    assert_eq!(release([582_445, 543_198, 442_911]), "Release: Activision, Brazil");
    assert_eq!(release([289_888, 49_017, 231_241]), "Release: 1997 demo");
    assert_eq!(release([582_445, 600_000, 443_010]), "Release: Activision (modified)");
    assert_eq!(release([582_445, 1, 1]), "Release: unknown");
}

#[test]
fn unpacking_can_be_limited_to_some_kinds() {
    let sandbox = Sandbox::new();
    let counts =
        sandbox.json(&["unpack", &vector("game"), "mod", "--only", "Flows,scenes", "--json"]);
    assert_eq!(Vec::from_iter(counts["counts"].as_object().unwrap().keys()), ["flows", "scenes"]);
    sandbox.ok(&["build", "mod", "-o", "out"]);
    assert!(sandbox.tree("out") == sandbox.tree(&vector("game")));
    sandbox.refused(&["unpack", &vector("game"), "other", "--only", "flws"], &["`flws`", "flows"]);
}
