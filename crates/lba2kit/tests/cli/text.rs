//! Text and credits.

use lba2_formats::credits::Credits;
use lba2_formats::text::{Bank, BankId, CodePage, Line};

use crate::sandbox::{Sandbox, vector};

const ENGLISH: &str = "p/text/en/000.po";
const FRENCH: &str = "p/text/fr/000.po";
const CREDITS: &str = "p/credits/credits.toml";
const BUILD: &[&str] = &["build", "p", "-o", "out"];
const NEW_LINE: &str = "\nmsgctxt \"id=900\"\nmsgid \"Halt!\"\nmsgstr \"Halte !\"\n";

/// A project of the text and credits in the media vectors.
fn project() -> Sandbox {
    let sandbox = Sandbox::new();
    for name in ["TEXT.HQR", "LBA2.HQR"] {
        sandbox
            .write(&format!("game/{name}"), sandbox.read(&vector(&format!("media/game/{name}"))));
    }
    sandbox.ok(&["unpack", "game", "p"]);
    sandbox
}

fn forget_base(sandbox: &Sandbox) {
    sandbox.write("p/lba2kit.toml", "format = 1\n");
    std::fs::remove_file(sandbox.path("p/base.local")).unwrap();
}

fn entry(sandbox: &Sandbox, folder: &str, name: &str, slot: usize) -> Vec<u8> {
    let mut files = sandbox.tree(folder).into_iter();
    let (_, file) = files.find(|(path, _)| path.eq_ignore_ascii_case(name)).unwrap();
    let archive = lba2_hqr::Archive::parse(file.into()).unwrap();
    archive.parts(slot).first().map_or(Vec::new(), |entry| entry.content().unwrap().into())
}

fn bank(sandbox: &Sandbox, folder: &str, bank: BankId) -> Vec<Line> {
    let [ids, strings] =
        [0, 1].map(|n| entry(sandbox, folder, "text.hqr", bank.ids_entry().slot + n));
    if ids.is_empty() { Vec::new() } else { Bank::read(&ids, &strings).unwrap().lines }
}

fn french(sandbox: &Sandbox, folder: &str) -> Vec<Line> {
    bank(sandbox, folder, BankId::of_island(1, 0).unwrap())
}

fn credits(sandbox: &Sandbox, folder: &str) -> Credits {
    Credits::read(&entry(sandbox, folder, "lba2.hqr", 0)).unwrap()
}

fn expected() -> serde_json::Value {
    serde_json::from_slice(&std::fs::read(vector("media/expected.json")).unwrap()).unwrap()
}

fn append(sandbox: &Sandbox, path: &str, more: &str) {
    sandbox.write(path, sandbox.text(path) + more);
}

fn said(sandbox: &Sandbox, args: &[&str]) -> String {
    let outcome = sandbox.run(args);
    outcome.stdout + &outcome.stderr
}

#[test]
fn every_line_builds_with_no_base_as_the_engine_read_it() {
    let (sandbox, expected, page) = (project(), expected(), CodePage::default());
    assert!(!sandbox.path("p/raw").exists());
    forget_base(&sandbox);
    sandbox.ok(BUILD);
    for id in BankId::all() {
        let row = |line: &Line| {
            serde_json::json!([
                line.id,
                line.attribute,
                page.decode(&line.text).replace('␁', "\x01")
            ])
        };
        let rows: serde_json::Value = bank(&sandbox, "out", id).iter().map(row).collect();
        assert_eq!(rows, expected["text"][id.language().to_uppercase()][id.name()], "{id:?}");
    }
    let [old, new] = ["game", "out"].map(|folder| entry(&sandbox, folder, "lba2.hqr", 0));
    assert!(old == new);
}

#[test]
fn an_edit_of_english_changes_one_line() {
    let sandbox = project();
    sandbox.edit(ENGLISH, "msgstr \"The café", "msgstr \"The \\\"cafe\u{301}\\\"\\nkiosk");
    sandbox.edit(ENGLISH, "id=7 box=normal", "id=7 box=normal+radio");
    sandbox.ok(BUILD);
    for id in BankId::all() {
        let mut lines = bank(&sandbox, "game", id);
        if Some(id) == BankId::of_island(0, 0) {
            lines[0].attribute = 33;
            lines[0].text = b"The \"caf\x82\" @ kiosk by the jetty shuts at dusk.".into();
        }
        assert_eq!(bank(&sandbox, "out", id), lines);
    }
    let diff = said(&sandbox, &["diff", "game", "out"]);
    assert!(diff.contains("position 0 (id 7)") && diff.contains("normal+radio"), "{diff}");
    assert_eq!(diff.matches("position").count(), 2, "{diff}");
}

#[test]
fn a_sorted_and_wrapped_file_keeps_its_order_and_new_lines_go_last() {
    let sandbox = project();
    let text = sandbox.text(FRENCH) + NEW_LINE;
    let obsolete = "#, fuzzy\n#~ msgctxt \"id=1\"\n#~ msgid \"a\"\n#~ msgstr \"b\"";
    let mut entries: Vec<_> = text.split("\n\n").chain([obsolete]).collect();
    entries.reverse();
    let text = entries.join("\n\n").replace(" la ", " \"\n\"la ").replace(" box", "\"\n\" BOX");
    sandbox.write(FRENCH, format!("\u{feff}{}", text.replace('\n', "\r\n")));
    let mut lines = french(&sandbox, "game");
    lines.push(Line { id: 900, attribute: 1, text: b"Halte !".into() });
    assert!(!said(&sandbox, BUILD).contains("fuzzy"));
    assert_eq!(french(&sandbox, "out"), lines);
    sandbox.ok(&["fmt", "p"]);
    assert!(sandbox.text(FRENCH).contains("msgctxt \"position=004 id=900 box=normal\""));
}

#[test]
fn unfinished_entries_are_built_with_a_warning() {
    let sandbox = project();
    append(&sandbox, FRENCH, &format!("\n#, fuzzy{NEW_LINE}"));
    for context in ["id=901", "id=902 blank"] {
        append(&sandbox, FRENCH, &format!("msgctxt \"{context}\"\nmsgid \"Go\"\nmsgstr \"\"\n"));
    }
    let said = said(&sandbox, BUILD);
    assert!(said.contains("marked fuzzy") && said.contains("no translation"), "{said}");
    let texts: Vec<_> = french(&sandbox, "out").drain(4..).map(|line| line.text).collect();
    assert_eq!(texts, [&b"Halte !"[..], b"Go", b""]);
}

#[test]
fn bad_files_are_refused_at_their_line() {
    let sandbox = project();
    let (good, long) = (sandbox.text(FRENCH), "a".repeat(70_000));
    for (old, new, words) in [
        ("marée", "\"\n\"cœur", &["000.po:17:3", "U+0153", "write `oe`"][..]),
        ("marée", "mąrée", &["write `a`"]),
        ("marée", "\"marée\"", &["000.po:16", "outside the quotes"]),
        ("marée", "\\q", &["escape"]),
        (&good, "", &["no entries"]),
        ("marée", &long, &["65535 bytes"]),
        ("monte.\"", "monte.", &["closing quote"]),
        ("position=001", "position=000", &["two entries have position 0"]),
        ("position=001", "", &["no entry has position 1"]),
        ("id=7 ", "", &["000.po:14", "needs an id"]),
        ("box=normal", "box=huge", &["no box `huge`", "large"]),
    ] {
        sandbox.write(FRENCH, good.replacen(old, new, 1));
        sandbox.refused(BUILD, words);
    }
}

#[test]
fn a_fan_font_brings_its_own_table() {
    let sandbox = project();
    sandbox.write("p/text/codepage.toml", "[glyphs]\n0xB0 = \"ąę\"\n");
    sandbox.edit(FRENCH, "marée", "ęą");
    assert!(said(&sandbox, BUILD).contains("the font draws `ą` for `░`"));
    assert_eq!(french(&sandbox, "out")[0].text, b"\x90coute : la \xb1\xb0 monte.");
    let unpack = ["unpack", "out", "fan", "--code-page", "p/text/codepage.toml"];
    sandbox.ok(&unpack);
    assert!(sandbox.text("fan/text/fr/000.po").contains("la ęą monte"));
    assert_eq!(sandbox.read("fan/text/codepage.toml"), sandbox.read("p/text/codepage.toml"));
    sandbox.write("p/text/codepage.toml", "[glyphs]\n255 = \"ąę\"\n");
    assert_eq!(said(&sandbox, BUILD).matches("run past byte 0xff").count(), 1);
    sandbox.refused(&unpack, &["codepage.toml:2", "run past"]);
}

#[test]
fn limits_are_checked() {
    let sandbox = project();
    let floating = format!("id=7 box=floating\"\nmsgid \"\"\nmsgstr \"{}\"\n", "a".repeat(256));
    let many: String = (1000..1512).map(|id| NEW_LINE.replace("900", &id.to_string())).collect();
    let good = sandbox.text(FRENCH);
    for (text, rule) in [
        (format!("{good}msgctxt \"{floating}"), "text-cut"),
        (format!("{good}msgctxt \"{floating}"), "text-id-repeated"),
        (good.replace("id=10 ", "id=11 "), "text-order"),
        (good.replacen("marée", &"a".repeat(40_000), 1), "entry-too-large"),
        (good.clone() + &many, "entry-too-large"),
    ] {
        sandbox.write(FRENCH, text);
        let said = said(&sandbox, &["check", "p", "--json"]);
        let report: serde_json::Value =
            serde_json::from_str(&said[..=said.rfind(['}', ']']).unwrap()]).unwrap();
        let findings = report.as_array().or(report["findings"].as_array()).unwrap();
        let here = |it: &serde_json::Value| {
            !rule.starts_with("text") || it.to_string().contains("fr/000.po")
        };
        assert!(findings.iter().any(|it| it["rule"] == rule && here(it)), "{rule}: {said}");
    }
}

#[test]
fn a_mod_holds_single_lines() {
    let sandbox = project();
    sandbox.copy("p", "q");
    sandbox.edit(FRENCH, "marée", "mer");
    sandbox.edit("q/text/fr/000.po", "pêcheur", "queux");
    sandbox.ok(&["mod", "pack", "p", "-o", "p.lba2mod"]);
    sandbox.ok(&["mod", "pack", "q", "-o", "q.lba2mod"]);
    sandbox.ok(&["mod", "apply", "game", "p.lba2mod", "q.lba2mod", "-o", "out"]);
    let lines = french(&sandbox, "out");
    let [first, third] = [0, 2].map(|n| CodePage::default().decode(&lines[n].text));
    assert!(first.contains("la mer monte") && third.contains("queux"), "{first} {third}");
}

#[test]
fn scenes_quote_their_dialogue() {
    let sandbox = project();
    sandbox.edit(ENGLISH, "msgstr \"The café by the jetty shuts at dusk.", "msgstr \"allow(x) é");
    let life = "say 7; say 8; if choice == 7 { nop }; switch choice { case 7 { nop } }";
    let zone = "zone text { from 0, 0, 0; to 9, 9, 9; text 7 }";
    let scene = format!("settings {{ island 0 }}\nhero {{ life {{ {life} }} }}\n{zone}\n");
    sandbox.write("p/scenes/000.scene", scene);
    sandbox.ok(BUILD);
    sandbox.ok(&["unpack", "out", "again"]);
    let text = sandbox.text("again/scenes/000.scene");
    for code in ["say 7", "choice == 7 {", "case 7 {", "text 7"] {
        assert!(text.contains(&format!("{code}  # \"allow (x) é\"\n")), "{code}:\n{text}");
    }
    assert!(text.contains("say 8\n"));
}

#[test]
fn an_edit_of_the_credits_moves_their_parts() {
    let sandbox = project();
    let (mut wanted, page) = (credits(&sandbox, "game"), CodePage::default());
    let rows = wanted.lines.iter().map(|it| [page.decode(&it.0[..1]), page.decode(it.text())]);
    assert_eq!(serde_json::json!(Vec::from_iter(rows)), expected()["credits"]["lines"]);
    sandbox.edit(CREDITS, "> Tides", "> Tides océan");
    sandbox.ok(BUILD);
    wanted.lines[0].0.extend(b" oc\x82an");
    assert_eq!(credits(&sandbox, "out"), wanted);
    assert!(said(&sandbox, &["diff", "game", "out"]).contains("Tides océan"));
}

#[test]
fn bad_credits_are_refused() {
    let sandbox = project();
    let good = sandbox.text(CREDITS);
    let figure = "[[figure]]\nbody = \"00-body\"\nwalk = \"00-walk\"\ngreeting = \"00-walk\"\n";
    sandbox.write("p/credits/credits.huge.bin", vec![0; 614_400]);
    for (text, word) in [
        (good.replace("00-body", "nobody"), "no file credits.nobody.bin"),
        (good.replace("Tides", "T’ides"), "write `'`"),
        (good.replace("Tides", "Ti\\ndes"), "line break"),
        (good.replace("\".", "\"*"), "credits-endless"),
        (good.replace("00-body", "huge"), "credits-too-large"),
        (good.clone() + &figure.repeat(60), "credits-figures"),
    ] {
        sandbox.write(CREDITS, text);
        sandbox.refused(BUILD, &[word]);
    }
    std::fs::remove_dir_all(sandbox.path("p/credits")).unwrap();
    sandbox.write("p/raw/lba2.hqr/000.bin", [1, 2, 3]);
    assert!(said(&sandbox, &["check", "p"]).contains("credits-unplayable"));
}

#[test]
fn a_stand_in_for_the_credits_is_a_note() {
    let sandbox = Sandbox::new();
    sandbox.ok(&["unpack", &vector("game"), "p", "--only", "credits"]);
    sandbox.edit(CREDITS, "note = \"Stand-in content.\"", "note = \"Mine\"");
    sandbox.ok(BUILD);
    assert_eq!(entry(&sandbox, "out", "lba2.hqr", 0), b"Mine\0");
}
