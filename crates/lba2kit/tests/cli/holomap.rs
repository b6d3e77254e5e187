//! The holomap.

use lba2_hqr::Archive;

use crate::sandbox::{Sandbox, vector};

const BUILD: &[&str] = &["build", "p", "-o", "out"];
const PLACES: &str = "p/holomap/places.toml";
const DESERT: &str = "p/holomap/views/white_leaf_desert";

fn unpacked() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("game/HOLOMAP.HQR", sandbox.read(&vector("media/game/HOLOMAP.HQR")));
    sandbox.ok(&["unpack", "game", "p", "--only", "place-lists,globes,planets,suns,views"]);
    sandbox
}

fn entry(sandbox: &Sandbox, game: &str, slot: usize) -> Vec<u8> {
    let archive = Archive::parse(sandbox.read(&format!("{game}/HOLOMAP.HQR")).into()).unwrap();
    archive.parts(slot).first().map(|entry| entry.content().unwrap().into()).unwrap_or_default()
}

fn changed_slots(sandbox: &Sandbox) -> Vec<usize> {
    (0..46).filter(|&n| entry(sandbox, "game", n) != entry(sandbox, "out", n)).collect()
}

#[test]
fn sources_agree_with_the_expected_values() {
    let sandbox = unpacked();
    let expected: serde_json::Value =
        serde_json::from_str(&sandbox.text(&vector("media/expected.json"))).unwrap();
    let (places, arrows) =
        (sandbox.text(PLACES), expected["holomap"]["arrows"].as_object().unwrap());
    assert_eq!(places.matches("\n[").count(), arrows.len());
    for (index, a) in arrows {
        let index: usize = index.parse().unwrap();
        let key =
            if index < 50 { format!("globe.{index}") } else { format!("scene.{}", index - 50) };
        let [x, y, z, pitch, heading, altitude, text, _, flags, planet, island] =
            std::array::from_fn(|n| a[n].as_i64().unwrap());
        let flags = ["", "", "", "", "\"exterior\"", "\"shown\", \"exterior\""][flags as usize];
        let table = format!(
            "[{key}]\nplanet = {planet}\nisland = {island}\nposition = [{x}, {y}, {z}]\npitch = {pitch}\n\
             heading = {heading}\naltitude = {altitude}\ntext = {text}\nflags = [{flags}]\n"
        );
        assert!(places.contains(&table), "{table}\n{places}");
    }
    let camera = sandbox.text(&format!("{DESERT}.toml"));
    let view = &expected["holomap"]["views"]["23"];
    assert!(camera.contains(&format!("offset = [{}, {}]", view[2], view[3])), "{camera}");
    assert!(camera.contains(&format!("distance = {}", view[6])), "{camera}");
}

#[test]
fn edits_change_only_their_entries() {
    let sandbox = unpacked();
    sandbox.edit(PLACES, "altitude = 1003", "altitude = 1004");
    sandbox.edit(&format!("{DESERT}.toml"), "pitch = 556", "PITCH\t= 557");
    sandbox.edit("p/holomap/globe.toml", "u = [", "w = [");
    sandbox.edit("p/holomap/globe.toml", "v = [", "u = [");
    sandbox.edit("p/holomap/globe.toml", "w = [", "v = [");
    sandbox.write("p/holomap/sun.png", sandbox.read("p/holomap/planets/0.texture.png"));
    sandbox.write("p/holomap/planets/1.relief.png", sandbox.read("p/holomap/planets/0.relief.png"));
    sandbox.ok(BUILD);
    assert_eq!(changed_slots(&sandbox), [0, 3, 9, 12, 23]);
    assert!(entry(&sandbox, "out", 3) == entry(&sandbox, "game", 1));
    assert!(entry(&sandbox, "out", 9) == entry(&sandbox, "game", 2));
    let mut places = entry(&sandbox, "game", 12);
    places[51 * 32 + 20] += 1;
    assert!(entry(&sandbox, "out", 12) == places);
    let diff = sandbox.run(&["diff", "game", "out"]).stdout;
    for word in ["scene 1", "1004", "557", "row 0", "relief"] {
        assert!(diff.contains(word), "{word}\n{diff}");
    }
}

#[test]
fn it_builds_with_no_base() {
    let sandbox = unpacked();
    sandbox.write("p/lba2kit.toml", "format = 1\n");
    sandbox.write(PLACES, format!("\u{feff}{}", sandbox.text(PLACES).replace('\n', "\r\n")));
    sandbox.ok(BUILD);
    assert_eq!(changed_slots(&sandbox), [10, 11, 13, 14], "only the bodies are missing");
}

#[test]
fn mistakes_are_reported_where_they_are() {
    let sandbox = unpacked();
    for (text, cause) in [
        ("[scene.255]", "below 255"),
        ("[globe.50]", "below 50"),
        ("count = 306", "room for 305"),
        ("scene = { 1 = {}, 01 = {} }", "twice"),
        ("globe.0.flags = ['outside']", "not a flag"),
    ] {
        sandbox.write(PLACES, text);
        sandbox.refused(BUILD, &["places.toml:1", cause]);
    }
    sandbox.write(PLACES, "\n[globe.3]\nplanet = 4");
    sandbox.write("p/holomap/sun.png", sandbox.read("p/holomap/planets/0.relief.png"));
    sandbox.write("p/raw/holomap.hqr/019.bin", [0; 37]);
    let rules = ["holomap-planet", "holomap-entry-size", "holomap-pair"];
    sandbox.refused(BUILD, &[&rules[..], &["places.toml:2", "needs 256 × 256"]].concat());
}
