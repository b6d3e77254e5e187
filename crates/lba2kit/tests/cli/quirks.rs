//! What is reported of the retail game, in made-up games that have the same oddities.

use std::collections::BTreeSet;
use std::fs;

use lba2_formats::island::IslandFiles;
use lba2_formats::text::{Bank, Line};
use lba2_hqr::{Archive, Entry, Method, Rules};
use serde_json::{Value, json};
use walkdir::WalkDir;

use crate::sandbox::{Sandbox, vector};

const BUILD: &[&str] = &["build", "mod", "-o", "out", "--json"];

fn archive(sandbox: &Sandbox, path: &str) -> Archive {
    Archive::parse(sandbox.read(path).into()).unwrap()
}

fn packed(content: Vec<u8>, method: Method) -> Entry {
    Entry::pack(content.into(), method, Rules::default()).unwrap()
}

/// Unpacks `game` with nothing kept raw, and builds the same files from it.
#[track_caller]
fn comes_back_readable(sandbox: &Sandbox) {
    assert_eq!(sandbox.json(&["unpack", "game", "mod", "--json"])["findings"], json!([]));
    assert!(!sandbox.path("mod/raw").exists());
    assert_eq!(sandbox.json(BUILD)["changes"], json!([]));
    assert!(sandbox.tree("out") == sandbox.tree("game"));
}

/// Gives the middle entry of an archive an unknown method, or else content of no format.
fn damage(file: &mut [u8], unpackable: bool) -> usize {
    let word = |at: usize| u32::from_le_bytes(file[at..][..4].try_into().unwrap()) as usize;
    let archive = Archive::parse(file.to_vec().into()).unwrap();
    let has_content = |&slot: &usize| archive.parts(slot).first().is_some_and(|it| it.size() > 0);
    let slots = Vec::from_iter((0..archive.len()).filter(has_content));
    let slot = slots[slots.len() / 2];
    let (start, size) = (word(4 * slot), word(word(4 * slot) + 4));
    file.copy_within(start + 4..start + 8, start);
    file[start + 8] = if unpackable { 0 } else { 7 };
    file[start + 10..][..size].fill(0xff);
    slot
}

#[test]
fn one_damaged_entry_in_every_archive_stops_nothing() {
    for unpackable in [false, true] {
        let sandbox = Sandbox::new();
        sandbox.copy(&vector("exterior/game"), "game");
        for file in ["VOX/EN_002.VOX", "SCRSHOT.HQR"] {
            sandbox.write(
                &format!("game/{file}"),
                sandbox.read(&vector(&format!("media/game/{file}"))),
            );
        }
        let mut places = Vec::new();
        for (path, mut file) in sandbox.tree("game") {
            places.push(format!("{path} entry {}", damage(&mut file, unpackable)));
            sandbox.write(&format!("game/{path}"), file);
        }

        let unpacked = sandbox.run(&["unpack", "game", "mod"]);
        assert_eq!(unpacked.status, Some(0), "{}", unpacked.stderr);
        let verified = sandbox.json(&["verify", "game", "--json"]);
        assert_eq!(verified["archives"].as_array().unwrap().len(), places.len());
        let checked = sandbox.run(&["check", "game"]);
        assert_eq!(checked.status, Some(1));
        // Bytes of 255 are a fine picture or sound, so only the unknown method must be noticed.
        for place in places.iter().filter(|_| !unpackable) {
            assert!(unpacked.stderr.contains(place), "unpack: {place}\n{}", unpacked.stderr);
            assert!(checked.stdout.contains(place), "check: {place}\n{}", checked.stdout);
        }

        sandbox.write("mod/effects/impacts/000.imp", "flow flow=0\nflow flow=0\n");
        assert_eq!(sandbox.json(BUILD)["changes"], json!(["impact 0"]));
        let (mut built, game) = (sandbox.tree("out"), sandbox.tree("game"));
        built.retain(|path, file| game[path] != *file);
        assert_eq!(Vec::from_iter(built.keys()), ["ress.hqr"]);
    }
}

#[test]
fn scenes_with_every_quirk_can_be_edited_among_blank_slots() {
    let sandbox = Sandbox::new();
    let expected: Value =
        serde_json::from_slice(&sandbox.read(&vector("scripts/expected.json"))).unwrap();
    let quirks = expected["quirks"].as_object().unwrap().values();
    let scenes =
        BTreeSet::from_iter(quirks.map(|it| it["scripts"][0]["scene"].as_u64().unwrap() as usize));
    let mut file = archive(&sandbox, &vector("scripts/SCENE.HQR"));
    (1..file.len())
        .filter(|slot| !scenes.contains(&(slot - 1)))
        .for_each(|slot| file.set(slot, Vec::new()));
    sandbox.write("game/SCENE.HQR", file.to_bytes().unwrap());
    comes_back_readable(&sandbox);

    for scene in &scenes {
        let path = format!("mod/scenes/{scene:03}.scene");
        sandbox.write(&path, sandbox.text(&path).replace("\n  life {\n", "\n  life {\nnop\n"));
    }
    assert_eq!(sandbox.json(BUILD)["changes"].as_array().unwrap().len(), scenes.len());
}

#[test]
fn the_largest_bank_is_editable_and_keeps_method_2() {
    let line = |n: u16| {
        let length = if n == 0 { 1133 } else { 90 + usize::from(n <= 188) };
        Line {
            id: 400 - n,
            attribute: 1,
            text: b"ab ".iter().cycle().take(length).copied().collect(),
        }
    };
    let (ids, strings) = Bank { lines: (0..347).map(line).collect() }.to_bytes().unwrap();
    assert_eq!(strings.len(), 33_851);
    let mut file = Archive::default();
    (0..180).for_each(|slot| file.set(slot, vec![packed(Vec::new(), Method::Stored)]));
    file.set(6, vec![packed(ids, Method::Stored)]);
    file.set(7, vec![packed(strings, Method::Lzmit)]);
    let sandbox = Sandbox::new();
    sandbox.write("game/TEXT.HQR", file.to_bytes().unwrap());
    comes_back_readable(&sandbox);

    sandbox.edit("mod/text/en/000.po", "msgstr \"ab", "msgstr \"cab");
    assert_eq!(sandbox.json(BUILD)["findings"], json!([]));
    let built = archive(&sandbox, "out/TEXT.HQR");
    let strings = &built.parts(7)[0];
    assert_eq!((strings.method(), strings.size()), (Some(Method::Lzmit), 33_852));
    assert!((0..180).all(|slot| slot == 7 || built.parts(slot) == file.parts(slot)));
}

/// A piece of a voice in IMA ADPCM, which is four times as large as plain samples.
fn adpcm_piece(size: u32, flag: u8) -> Entry {
    let format = [17, 1, 22050, 0, 11100, 0, 512, 4, 2, 1017].map(u16::to_le_bytes).concat();
    let [rest, format_size, data_size] = [size - 8, 20, size - 48].map(u32::to_le_bytes);
    let mut wav =
        [&[flag][..], b"IFF", &rest, b"WAVEfmt ", &format_size, &format, b"data", &data_size]
            .concat();
    wav.extend((0..size - 48).map(|at| if at % 512 < 4 { 0 } else { 0x19 }));
    packed(wav, Method::Stored)
}

#[test]
fn the_longest_voice_is_editable_though_it_outgrows_its_buffer_as_pcm() {
    let mut file = Archive::default();
    let chain = [(187_692, 1), (999, 1), (999, 1), (999, 1), (999, 0)];
    file.set(154, chain.map(|(size, flag)| adpcm_piece(size, flag)).into());
    file.set(346, vec![adpcm_piece(999, 0)]);
    let sandbox = Sandbox::new();
    sandbox.write("game/VOX/EN_000.VOX", file.to_bytes().unwrap());
    comes_back_readable(&sandbox);

    let path = "mod/audio/voices/en_000/154.wav";
    let mut wav = sandbox.read(path);
    wav[1001] ^= 9;
    sandbox.write(path, wav);
    sandbox.ok(BUILD);
    let built = archive(&sandbox, "out/VOX/EN_000.VOX");
    assert!(built.parts(154).len() > chain.len());
    assert!(built.parts(154).iter().all(|piece| piece.size() <= 307_200));
    assert!(built.parts(346) == file.parts(346));
}

#[test]
fn all_fourteen_islands_come_back_and_sendell_is_not_missed() {
    let sandbox = Sandbox::new();
    let media = |file: &str| sandbox.read(&vector(&format!("media/game/{file}")));
    let shipped = Vec::from_iter(IslandFiles::ALL.iter().filter(|it| it.stem != "sendell"));
    // The map and the pages are enough to tell one island's sources from another's.
    let mut terrain = Archive::parse(media("ASCENCE.ILE").into()).unwrap();
    terrain.truncate(3);
    terrain.set(0, vec![packed(vec![0; 256], Method::Stored)]);
    for stem in shipped.iter().map(|island| island.stem.to_uppercase()) {
        sandbox.write(&format!("game/{stem}.ILE"), terrain.to_bytes().unwrap());
        sandbox.write(&format!("game/{stem}.OBL"), media("ASCENCE.OBL"));
    }
    comes_back_readable(&sandbox);
    assert_eq!(fs::read_dir(sandbox.path("mod/islands")).unwrap().count(), 14);
    assert!(!sandbox.ok(&["info", "game"]).contains("sendell"));
}

#[test]
fn a_game_with_the_demos_files_checks_and_plays() {
    let sandbox = Sandbox::new();
    for (path, file) in sandbox.tree(&vector("outdoors/game")) {
        if !["lba2", "anim3ds", "citabau", "desert", "video"].iter().any(|it| path.starts_with(it))
        {
            sandbox.write(&format!("game/{}", path.to_uppercase()), file);
        }
    }
    sandbox.write("game/SCRSHOT.HQR", sandbox.read(&vector("media/game/SCRSHOT.HQR")));
    let missing = &sandbox.json(&["info", "game", "--json"])["missing"];
    assert_eq!(*missing, json!(["anim3ds.hqr", "lba2.hqr", "video/video.hqr"]));
    assert_eq!(sandbox.json(&["verify", "game", "--json"])["counts"]["slides"], 2);
    sandbox.ok(&["check", "game"]);
    sandbox.ok(&["run", "game", "0", "--ticks", "5"]);
}

#[test]
fn every_test_that_the_manual_names_exists() {
    let root = concat!(env!("CARGO_MANIFEST_DIR"), "/../..");
    let files = WalkDir::new(format!("{root}/crates")).into_iter().map(Result::unwrap);
    let files = files.filter(|file| file.path().extension().is_some_and(|it| it == "rs"));
    let code = String::from_iter(files.map(|file| fs::read_to_string(file.path()).unwrap()));
    let page = fs::read_to_string(format!("{root}/docs/quirks.md")).unwrap();
    let cells = page.lines().filter_map(|row| row.strip_suffix(" |")?.rsplit(" | ").next());
    let names = Vec::from_iter(cells.flat_map(|cell| cell.split('`').skip(1).step_by(2)));
    assert!(names.len() > 30);
    for name in names {
        assert!(code.contains(&format!("fn {name}(")), "{name}");
    }
}
