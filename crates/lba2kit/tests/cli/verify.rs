//! `verify` beside the published figures, and its report.

use std::collections::BTreeSet;

use lba2_content::Rule;
use serde_json::{Value, json};
use sha2::{Digest, Sha256};

use crate::sandbox::{Sandbox, vector};

fn found<'a>(verified: &'a Value, archive: &str, what: &str) -> &'a Value {
    let mut figures = verified["retail"]["figures"].as_array().unwrap().iter();
    &figures.find(|it| it["archive"] == archive && it["what"] == what).expect(what)["found"]
}

fn expected(path: &str) -> Value {
    serde_json::from_slice(&std::fs::read(vector(path)).unwrap()).unwrap()
}

#[test]
fn another_game_gets_one_line() {
    let printed = Sandbox::new().ok(&["verify", &vector("effects/games/standard")]);
    assert!(printed.lines().last().unwrap().starts_with("This is not a retail game"), "{printed}");
    assert_eq!(printed.matches("published").count(), 1);
}

#[test]
fn figures_that_differ_are_listed_and_change_no_status() {
    let sandbox = Sandbox::new();
    // One entry, which has no form, in a file of the size that the release has.
    let of_size = |size: u32| {
        let mut file = [8, size, size - 18, size - 18].map(u32::to_le_bytes).concat();
        file.resize(size as usize, 0);
        file
    };
    sandbox.write("game/RESS.HQR", of_size(582_445));
    sandbox.write("game/TEXT.HQR", of_size(443_010));
    let printed = sandbox.ok(&["verify", "game"]);
    for part in [
        "Compared with the release Activision: 2 of",
        "text.hqr, slots: 1; published 180 for every full release",
        "Absent or unreadable",
        "desert.ile",
    ] {
        assert!(printed.contains(part), "{part}\n{printed}");
    }
    assert!(!printed.contains("582473"));
}

#[test]
fn scenes_are_counted_as_their_generator_counted_them() {
    let sandbox = Sandbox::new();
    sandbox.write("game/SCENE.HQR", sandbox.read(&vector("scripts/SCENE.HQR")));
    let game = lba2_project::open_game(&sandbox.path("game")).unwrap();
    let verified = json!({"retail": lba2_content::Comparison::of(&game)});
    let scenes = &expected("scripts/expected.json")["scenes"];
    let most =
        |key: &str| scenes.as_array().unwrap().iter().map(|it| it[key].as_u64().unwrap()).max();
    for (what, count) in [
        ("bytes", 529_805),
        ("scenes", 222),
        ("exteriors", 74),
        ("actors", 3115),
        ("Life and Track scripts", 6230),
        ("most actors in a scene", most("objects").unwrap()),
        ("most zones in a scene", most("zones").unwrap()),
    ] {
        assert_eq!(found(&verified, "scene.hqr", what), count, "{what}");
    }
}

#[test]
fn media_are_counted_as_their_generator_counted_them() {
    let game = lba2_project::open_game(vector("media/game").as_ref()).unwrap();
    let verified = json!({"retail": lba2_content::Comparison::of(&game)});
    let expected = expected("media/expected.json");
    let languages = expected["text"].as_object().unwrap().values();
    let banks = languages.flat_map(|it| it.as_object().unwrap().values());
    let banks = Vec::from_iter(banks.map(|bank| bank.as_array().unwrap()));
    let lengths =
        banks.iter().copied().flatten().map(|row| row[2].as_str().unwrap().chars().count());
    let unsorted = banks.iter().filter(|bank| !bank.is_sorted_by_key(|row| row[0].as_u64()));
    for (archive, what, count) in [
        ("desert.ile", "cubes", 4),
        ("desert.obl", "slots", 6),
        ("ascence.ile", "cubes", 1),
        ("video/video.hqr", "slots", 4),
        ("lba2.hqr", "figures in the credits", 7),
        ("vox/en_gam.vox", "slots with content", 3),
        ("text.hqr", "slots with content", 168),
        ("text.hqr", "most lines in a bank", banks.iter().map(|bank| bank.len()).max().unwrap()),
        ("text.hqr", "lines over 255 characters", lengths.clone().filter(|&n| n > 255).count()),
        ("text.hqr", "characters of the longest line", lengths.max().unwrap()),
        ("text.hqr", "banks with unsorted ids", unsorted.count()),
    ] {
        assert_eq!(found(&verified, archive, what), count, "{archive} {what}");
    }
    assert!(found(&verified, "citadel.ile", "cubes").is_null());
}

fn strings<'a>(value: &'a Value, all: &mut BTreeSet<&'a str>) {
    match value {
        Value::String(text) => _ = all.insert(text),
        Value::Array(items) => items.iter().for_each(|item| strings(item, all)),
        Value::Object(fields) => fields.values().for_each(|field| strings(field, all)),
        _ => {}
    }
}

#[test]
fn a_report_has_sizes_hashes_and_places_and_nothing_of_the_game_or_the_machine() {
    let sandbox = Sandbox::new();
    sandbox.copy(&vector("media/game"), "secret place/Common");
    sandbox.write("secret place/Common/secret.hqr", "cut");
    sandbox.write("names", "SECRET_AND_TOO_LONG.SMK\r\n");
    sandbox.write("cut", "sec");
    let replace = |archive: &str, slot, content| {
        let path = format!("secret place/Common/{archive}");
        sandbox.ok(&["hqr", "replace", &path, slot, content, "-o", "new.hqr"]);
        sandbox.write(&path, sandbox.read("new.hqr"));
    };
    replace("RESS.HQR", "48", "names");
    replace("HOLOMAP.HQR", "0", "cut");
    let game = sandbox.path("secret place");
    let game = game.to_str().unwrap();
    assert!(sandbox.run(&["check", game, "--json"]).stdout.contains("SECRET_AND"));

    let outcome = sandbox.run(&["verify", game, "--report", "report.json"]);
    assert_eq!((outcome.status, outcome.stdout.matches("identical").count()), (Some(1), 17));
    let text = sandbox.text("report.json");
    for private in ["secret", "common", "harbour"] {
        assert!(!text.to_lowercase().contains(private), "{private}\n{text}");
    }
    let report: Value = serde_json::from_str(&text).unwrap();
    assert_eq!((&report["format"], &report["identical"]), (&json!(1), &json!(false)));
    let file = sandbox.read("secret place/Common/ANIM3DS.HQR");
    assert_eq!(report["archives"][0]["size"], file.len());
    assert_eq!(report["archives"][0]["sha256"], hex::encode(Sha256::digest(&file)));
    let problems = report["problems"].as_array().unwrap();
    let kept = problems.iter().find(|it| it["place"] == "holomap.hqr entry 0").unwrap();
    assert_eq!((&kept["rule"], &kept["byte"]), (&json!("kept-raw"), &json!(2)));

    // Every word of every problem is a number, an archive or a word of ours.
    let mut all = BTreeSet::new();
    strings(&report["problems"], &mut all);
    let ours = "verify check error warning kept-raw unreadable-archive other archive entry part line \
        decor frame clip place";
    for word in all.iter().flat_map(|text| text.split(' ')) {
        let is_ours = ours.split(' ').any(|it| it == word) || Rule::named(word).is_some();
        let is_archive = lba2_formats::ArchiveName::parse(word).is_some();
        assert!(is_ours || is_archive || word.parse::<u32>().is_ok(), "{word}");
    }
}

#[test]
fn a_report_replaces_only_a_report() {
    let sandbox = Sandbox::new();
    sandbox.write("game/BODY.HQR", sandbox.read(&vector("game/body.hqr")));
    sandbox.write("game/LBA2.CFG", "Language: English");
    for taken in ["game/BODY.HQR", "game/LBA2.CFG", "game"] {
        sandbox.refused(&["verify", "game", "--report", taken], &["not an earlier report"]);
    }
    let [first, second] = [(); 2].map(|()| {
        sandbox.ok(&["verify", "game", "--report", "report.json"]);
        sandbox.text("report.json")
    });
    assert_eq!(first, second);
}

#[test]
fn one_of_a_kind_is_counted_in_the_singular() {
    let sandbox = Sandbox::new();
    sandbox.write("mod/lba2kit.toml", "format = 1");
    for path in ["entities/000.toml", "effects/impacts/000.imp"] {
        sandbox.write(&format!("mod/{path}"), "");
    }
    sandbox.ok(&["build", "mod", "-o", "game"]);
    assert!(sandbox.ok(&["verify", "game"]).contains("\n1 entity, 1 impact\n"));
}
