//! Videos and their names.

use lba2_hqr::{Archive, Entry, Method, Rules};

use crate::sandbox::{Sandbox, vector};

const ARCHIVE: &str = "VIDEO/VIDEO.HQR";

fn unpacked() -> Sandbox {
    let sandbox = Sandbox::new();
    for path in ["RESS.HQR", ARCHIVE] {
        sandbox
            .write(&format!("game/{path}"), sandbox.read(&vector(&format!("media/game/{path}"))));
    }
    sandbox.ok(&["unpack", "game", "p", "--only", "video"]);
    sandbox
}

fn smacker(width: u32, filler: u8) -> Vec<u8> {
    let fields = [width, 200, 7].map(u32::to_le_bytes);
    [b"SMK2", fields.as_flattened(), &vec![filler; 100_000]].concat()
}

fn videos(sandbox: &Sandbox, game: &str) -> Vec<Vec<u8>> {
    let archive = Archive::parse(sandbox.read(&format!("{game}/{ARCHIVE}")).into()).unwrap();
    (0..archive.len()).map(|slot| archive.parts(slot)[0].content().unwrap().into()).collect()
}

#[test]
fn videos_are_their_files_under_their_names() {
    let sandbox = unpacked();
    let expected: serde_json::Value =
        serde_json::from_str(&sandbox.text(&vector("media/expected.json"))).unwrap();
    for (slot, content) in videos(&sandbox, "game").into_iter().enumerate() {
        let name = expected["videos"][slot]["name"].as_str().unwrap();
        assert!(sandbox.text("p/video/names.toml").contains(name));
        assert_eq!(sandbox.read(&format!("p/video/{slot:03}-{}", name.to_lowercase())), content);
        assert_eq!(content[12], expected["videos"][slot]["frames"]);
    }
    sandbox.ok(&["build", "p", "-o", "out"]);
    assert!(sandbox.tree("out") == sandbox.tree("game"));
}

#[test]
fn a_replaced_and_an_added_video_reach_builds_mods_and_installs() {
    let sandbox = unpacked();
    let (original, mut expected) = (sandbox.tree("game"), videos(&sandbox, "game"));
    expected[1] = smacker(320, 1);
    expected.push(smacker(320, 2));
    sandbox.write("p/video/001-moths.smk", &expected[1]);
    sandbox.write("p/video/4 Finale.SMK", &expected[4]);
    sandbox.edit("p/video/names.toml", "\"HARBOUR.SMK\"", "\"HARBOUR.SMK\", \"finale.smk\"");
    sandbox.ok(&["build", "p", "-o", "out"]);
    assert!(videos(&sandbox, "out") == expected);
    assert!(sandbox.read(&format!("out/{ARCHIVE}")).len() > 200_000, "videos are stored");
    let diff = sandbox.run(&["diff", "game", "out"]).stdout;
    assert!(diff.contains("7 frames, 100016 bytes") && diff.contains("finale.smk"), "{diff}");
    assert!(!diff.contains("video 2"), "{diff}");

    sandbox.ok(&["mod", "pack", "p", "-o", "v.lba2mod"]);
    sandbox.ok(&["mod", "apply", "game", "v.lba2mod", "-o", "modded"]);
    assert!(sandbox.tree("modded") == sandbox.tree("out"));
    sandbox.ok(&["install", "p"]);
    assert!(videos(&sandbox, "game") == expected);
    sandbox.ok(&["uninstall", "game"]);
    assert!(sandbox.tree("game") == original);
}

#[test]
fn a_compressed_video_of_the_base_keeps_its_stream() {
    let (sandbox, mut archive) = (Sandbox::new(), Archive::default());
    let entry = Entry::pack(smacker(320, 0).into(), Method::Lzss, Rules::default()).unwrap();
    archive.set(0, vec![entry]);
    sandbox.write(&format!("game/{ARCHIVE}"), archive.to_bytes().unwrap());
    sandbox.ok(&["verify", "game"]);
    sandbox.ok(&["unpack", "game", "p"]);
    assert!(sandbox.read("p/video/000.smk") == smacker(320, 0));
    sandbox.write("p/video/001.smk", smacker(320, 1));
    sandbox.ok(&["build", "p", "-o", "out"]);
    assert!(videos(&sandbox, "out") == [smacker(320, 0), smacker(320, 1)]);
    assert!(sandbox.read(&format!("out/{ARCHIVE}")).len() < 150_000);
}

#[test]
fn videos_build_with_no_base() {
    let sandbox = Sandbox::new();
    sandbox.write("p/lba2kit.toml", "format = 1\n");
    sandbox.write("p/video/000.smk", smacker(320, 3));
    sandbox.write("p/video/Names.toml", "\u{feff}NAMES\t= ['a.smk']\r\n");
    sandbox.ok(&["build", "p", "-o", "out"]);
    assert!(videos(&sandbox, "out") == [smacker(320, 3)]);
    assert!(sandbox.read("out/RESS.HQR").ends_with(b"a.smk\r\n"));
}

#[test]
fn what_the_engine_cannot_play_is_reported() {
    let sandbox = unpacked();
    sandbox.write("p/video/000-kites.smk", "BIKi");
    sandbox.write("p/video/001-moths.smk", smacker(640, 0));
    sandbox.write("p/video/002-tide.smk", "");
    sandbox.write("p/video/060.smk", smacker(320, 0));
    sandbox.write("p/video/names.toml", format!("names = {:?}", ["fifteen_letters"; 49]));
    let rules = ["video-format", "video-size", "video-unnamed", "video-name-length"];
    let more = ["video-name-twice", "video-count", "001-moths.smk", "640 × 200", "is empty"];
    sandbox.refused(&["build", "p", "-o", "out"], &[&rules[..], &more].concat());

    sandbox.write("p/video/names.toml", "names = ['two words']");
    sandbox.refused(&["build", "p", "-o", "out"], &["names.toml:1", "one word"]);
    std::fs::remove_file(sandbox.path("p/video/names.toml")).unwrap();
    sandbox.write("p/raw/ress.hqr/048.bin", "a b");
    sandbox.refused(&["build", "p", "-o", "out"], &["video-list-end"]);
}
