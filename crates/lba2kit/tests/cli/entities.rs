//! Entities.

use lba2_formats::body::Body;
use lba2_formats::offset_table::OffsetTable;
use lba2_hqr::Archive;

use crate::sandbox::{Sandbox, vector};

const GUARD: &str = "mod/entities/000-guard.toml";
const SOURCE: &str = r#"[[animation]]
id = "walk"
animation = 0
actions = [
  { action = "sound", frame = 2, sample = "step" },
  { action = "thrown_transparent" },
]

[[body]]
id = "tunic"
character = 0
box = { min = [-1, 0, -2], max = [1, 3, 2] }
"#;
const BYTES: &[u8] = &[
    3, 1, 0, 9, 0, 0, 2, 6, 2, 0, 0, 35, 1, 1, 17, 0, 0, 1, 14, 255, 255, 0, 0, 254, 255, 1, 0, 3,
    0, 2, 0, 255,
];

/// A project with no base.
fn guard() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("mod/lba2kit.toml", "format = 1");
    sandbox.write("mod/raw/samples.hqr/000-step.bin", "noise");
    sandbox.write(GUARD, SOURCE);
    sandbox
}

fn entry(sandbox: &Sandbox, game: &str, file: &str, slot: usize) -> Vec<u8> {
    let mut files = sandbox.tree(game).into_iter();
    let (_, bytes) = files.find(|(path, _)| path.eq_ignore_ascii_case(file)).unwrap();
    Archive::parse(bytes.into()).unwrap().parts(slot)[0].content().unwrap().to_vec()
}

fn entities(sandbox: &Sandbox, game: &str) -> Vec<Vec<u8>> {
    let table = entry(sandbox, game, "ress.hqr", 44);
    OffsetTable::read(&table).unwrap().items().into_iter().map(Vec::from).collect()
}

fn animation(frames: u8, bones: u8) -> Vec<u8> {
    let mut bytes = vec![frames, 0, bones, 0, 0, 0, 0, 0];
    bytes.resize(8 + usize::from(frames) * (8 + 8 * usize::from(bones)), 0);
    bytes
}

fn findings(sandbox: &Sandbox) -> String {
    let outcome = sandbox.run(&["check", "mod"]);
    outcome.stdout + &outcome.stderr
}

#[test]
fn builds_with_no_base_however_it_is_typed() {
    let shouted = format!("\u{feff}{}", SOURCE.to_uppercase().replace('\n', "\r\n"));
    for source in [SOURCE, &shouted] {
        let sandbox = guard();
        sandbox.write(GUARD, source);
        sandbox.ok(&["build", "mod", "-o", "out"]);
        assert_eq!(entities(&sandbox, "out"), [BYTES]);
    }
}

#[test]
fn an_edit_changes_exactly_that() {
    let sandbox = guard();
    sandbox.write("mod/entities/001.toml", SOURCE);
    sandbox.ok(&["build", "mod", "-o", "game"]);
    sandbox.ok(&["unpack", "game", "again", "--only", "entities"]);
    assert!(sandbox.text("again/entities/001.toml").ends_with(&SOURCE.replace("\"step\"", "0")));
    sandbox.edit("again/entities/001.toml", "frame = 2", "frame = 1");
    sandbox.ok(&["build", "again", "-o", "out"]);
    let mut edited = BYTES.to_vec();
    edited[8] = 1;
    assert_eq!(entities(&sandbox, "out"), [BYTES, &edited]);
    let diff = sandbox.run(&["diff", "game", "out"]).stdout;
    assert!(
        diff.contains("entity 1") && diff.contains("animation walk, action 0 (sound)"),
        "{diff}"
    );
}

#[test]
fn odd_bytes_come_back() {
    let sandbox = guard();
    let odd = [3, 5, 0, 9, 7, 0, 2, 6, 0, 0, 0, 99, 9, 0, 2, 7, 255, 1, 2];
    sandbox.write("mod/raw/entity/001.bin", odd);
    sandbox.ok(&["build", "mod", "-o", "game"]);
    sandbox.ok(&["unpack", "game", "again", "--only", "entities"]);
    sandbox.edit("again/entities/001.toml", "09 00 02 07", "09 00 02 08");
    sandbox.ok(&["build", "again", "-o", "out"]);
    assert_eq!(entities(&sandbox, "out")[1], [&odd[..15], &[8], &odd[16..]].concat());
    assert!(sandbox.ok(&["refs", "out", "sample:0"]).contains("entity 1"));
}

#[test]
fn references_point_at_their_lines() {
    let uses = guard().ok(&["refs", "mod", "sample:step"]);
    assert!(uses.contains("entity 0 (guard)") && uses.contains("000-guard.toml:5"), "{uses}");
}

#[test]
fn mistakes_are_refused_at_their_lines() {
    let crowd = "{ action = \"hit\", force = 1 },".repeat(84) + "\n]";
    for (old, new, line, cause) in [
        ("\"walk\"", "\"walc\"", 2, "did you mean `walk`"),
        ("\"sound\"", "\"sond\"", 5, "did you mean `sound`"),
        ("frame = 2", "fram = 2", 5, "did you mean `frame`"),
        ("frame = 2", "frame = 256", 5, "0 to 255"),
        (", sample = \"step\"", "", 5, "needs `sample`"),
        ("\"step\"", "\"stop\"", 5, "no sample is named"),
        ("\n]", &crowd, 2, "fewer actions"),
        ("[[body]]", "[[raw]]\nbytes = \"01 02\"\n[[body]]", 10, "one whole record"),
    ] {
        let sandbox = guard();
        sandbox.edit(GUARD, old, new);
        sandbox.refused(&["build", "mod", "-o", "out"], &[&format!("guard.toml:{line}:"), cause]);
    }
}

#[test]
fn each_rule_is_raised() {
    let second = |id, n| format!("[[animation]]\nid = {id}\nanimation = {n}\n[[body]]");
    let dart = "action = \"dart\", speed = 1, weight = 1 }, { action = \"sound\"";
    for (old, new, rule) in [
        ("frame = 2", "frame = 3", "action-past-end"),
        ("action = \"sound\"", dart, "dart-not-last"),
        ("[[body]]", &second(2, 1), "mixed-bone-counts"),
        ("[[body]]", &second(1, 0), "repeated-entity-id"),
        ("animation = 0", "animation = 2", "missing-asset"),
        ("[[animation]]", "ending = \"01\"\n[[animation]]", "malformed-entry"),
    ] {
        let sandbox = guard();
        sandbox.write("mod/raw/anim.hqr/000.bin", animation(2, 1));
        sandbox.write("mod/raw/anim.hqr/001.bin", animation(2, 2));
        assert!(!findings(&sandbox).contains(rule));
        sandbox.edit(GUARD, old, new);
        assert!(findings(&sandbox).contains(rule), "{rule}");
    }
}

#[test]
fn a_body_needs_keys_for_all_its_bones() {
    let sandbox = guard();
    let body = entry(&sandbox, &vector("game"), "body.hqr", 0);
    let bones = Body::read(&body).unwrap().bones.len() as u8;
    sandbox.write("mod/raw/body.hqr/000.bin", body);
    for (animated, raised) in [(bones, false), (bones - 1, true)] {
        sandbox.write("mod/raw/anim.hqr/000.bin", animation(2, animated));
        assert_eq!(findings(&sandbox).contains("unanimated-bones"), raised);
    }
}

#[test]
fn scenes_need_the_hero_s_entities() {
    let sandbox = guard();
    sandbox.write("mod/raw/scene.hqr/001.bin", entry(&sandbox, &vector("game"), "scene.hqr", 1));
    assert!(findings(&sandbox).contains("hero-entities"));
    (1..14).for_each(|n| sandbox.write(&format!("mod/entities/{n:03}.toml"), SOURCE));
    assert!(!findings(&sandbox).contains("hero-entities"));
}

#[test]
fn a_list_with_a_value_too_many_is_refused() {
    let sandbox = Sandbox::new();
    sandbox.write("p/lba2kit.toml", "format = 1");
    sandbox.write("p/holomap/places.toml", "[scene.1]\nposition = [5, 1, 2, 3]");
    sandbox.refused(&["build", "p", "-o", "out"], &["places.toml:2", "expected 3 values, found 4"]);
}
