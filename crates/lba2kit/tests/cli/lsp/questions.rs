//! Completion, hover, navigation, renaming, formatting and symbols.

use serde_json::{Value, json};

use super::{Editor, IMPACT, NAMES, SCENE, SCENE_TEXT, project};
use crate::sandbox::Sandbox;

fn opened(sandbox: &Sandbox) -> Editor<'_> {
    let mut editor = Editor::new(sandbox);
    [SCENE, IMPACT].into_iter().for_each(|path| editor.open(path));
    editor
}

fn labels(editor: &mut Editor<'_>, path: &str, marked: &str) -> Vec<String> {
    let answer = editor.ask("completion", path, marked, json!({}));
    let label = |item: &Value| item["label"].as_str().unwrap().to_owned();
    answer["result"].as_array().unwrap().iter().map(label).collect()
}

#[test]
fn completion_fits_the_place_in_a_half_typed_scene() {
    let sandbox = project();
    let mut editor = opened(&sandbox);
    let (life, track, actor, top) = ("say 42", "wait_seconds 1", "actor penguin { }", "hero { }");
    let cases = [
        (life, "set_b^", "set_behaviour", "go_to"),
        (track, "^", "go_to", "say"),
        (life, "if (zone == 1 or dist^", "distance", "say"),
        (life, "if distance(^", "penguin", "yard"),
        (life, "if zone == ^ {", "yard", "guard"),
        (life, "if zone == 1 ^", "and", "zone"),
        (life, "if oops == 1 and scene_var(^", "été", "clovers"),
        (life, "if zone == 1 { } else ^ {", "if", "say"),
        (life, "switch hero_mode { case athletic, ^", "aggressive", "walk"),
        (life, "set_anim ^", "walk", "athletic"),
        (life, "set_behaviour ^", "watch", "patrol"),
        (life, "set_track_of guard, ^", "patrol", "watch"),
        (life, "@here: goto @^", "here", "watch"),
        (life, "set_game_var ^", "clovers", "été"),
        (life, "play_sample b^", "boom", "bang"),
        (track, "go_to ^", "ẘell", "guard"),
        (actor, "actor ṕ { ^", "life_points", "island"),
        (actor, "actor ṕ { flags ^", "sprite", "walk"),
        (top, "zone exit { ^", "arrival", "cell"),
        (top, "zone ^", "camera", "actor"),
        (top, "^", "settings", "say"),
    ];
    for (old, typed, wanted, unwanted) in cases {
        let marked = format!("🙂; {typed}");
        editor.open_as(SCENE, "", &SCENE_TEXT.replace(old, &marked.replace('^', "")));
        let found = labels(&mut editor, SCENE, &marked);
        let has = |word: &str| found.iter().any(|it| it == word);
        assert!(has(wanted) && !has(unwanted), "{typed}: {found:?}");
    }
    assert!(labels(&mut editor, SCENE, "# 🙂^").is_empty());
}

#[test]
fn completion_in_an_impact_offers_what_is_still_missing() {
    let sandbox = project();
    let mut editor = Editor::new(&sandbox);
    editor.open_as(IMPACT, "", "sample sample=𝒆c volume=1 \nflow flow=1\nthr");
    assert_eq!(labels(&mut editor, IMPACT, "volume=1 ^"), ["pitch=", "spread="]);
    assert_eq!(labels(&mut editor, IMPACT, "𝒆c^"), ["𝒆cho", "boom"]);
    assert!(labels(&mut editor, IMPACT, "thr^").contains(&"throw_obj".into()));
    let answer = editor.ask("completion", IMPACT, "𝒆c^", json!({}));
    assert_eq!(editor.words(IMPACT, &answer["result"][0]["textEdit"]["range"]), "𝒆c");
}

#[test]
fn hover_gives_meanings_numbers_and_dialogue() {
    let sandbox = project();
    sandbox.write(
        "my modé/text/en/000.po",
        "msgctxt \"id=42\"\nmsgid \"Halt [you]\"\nmsgstr \"Halt [you]\"\n",
    );
    let mut editor = opened(&sandbox);
    let cases = [
        (SCENE, "s^ay", "say TEXT\n```\n\nShows a dialogue."),
        (SCENE, "say 4^2", "“Halt \\[you\\]”"),
        (SCENE, "(gu^ard)", "actor 2 (guard)\n\n`object`, 0 to 255. An actor of this scene"),
        (SCENE, "ba^ng", "impact 1 (bang)"),
        (SCENE, "num^ber", "The number by which scripts refer to it."),
        (IMPACT, "pi^tch", "4096 is the recorded rate"),
        (IMPACT, "bo^om", "sample 2 (boom)"),
    ];
    editor.diagnostics(SCENE, super::any);
    for (path, marked, wanted) in cases {
        let answer = editor.ask("hover", path, marked, json!({}));
        let text = answer["result"]["contents"]["value"].as_str().unwrap_or_default();
        assert!(text.contains(wanted), "{marked}: {answer}");
    }
}

#[test]
fn definitions_and_references_cross_files() {
    let sandbox = project();
    let mut editor = Editor::new(&sandbox);
    editor.open(SCENE);
    let mut find = |method, marked, declaration: bool| {
        let more = json!({ "context": { "includeDeclaration": declaration } });
        let answer = editor.ask(method, SCENE, marked, more);
        editor.places(&answer).join(", ")
    };
    assert_eq!(find("definition", "goto pat^rol", true), format!("{SCENE}:14 patrol"));
    assert_eq!(find("definition", "set_behaviour ^watch", true), format!("{SCENE}:9 watch"));
    assert_eq!(find("definition", "bang^", true), format!("{IMPACT}:0 "));
    assert_eq!(find("definition", "^boom", true), format!("{NAMES}:2 boom"));
    assert_eq!(find("references", "var ^été", false), format!("{SCENE}:8 été, {SCENE}:10 été"));
    let all = find("references", "^boom", true);
    let mut all = Vec::from_iter(all.split(", "));
    all.sort();
    assert_eq!(
        all,
        [format!("{IMPACT}:1 boom"), format!("{NAMES}:2 boom"), format!("{SCENE}:10 boom")]
    );
}

#[test]
fn a_rename_keeps_what_the_project_builds() {
    let build = |sandbox: &Sandbox| {
        let content = lba2_project::open(&sandbox.path("my modé")).unwrap();
        content.game().changed_files().unwrap()
    };
    let cases = [
        ("bo^om", IMPACT, "volume=9 sample new 4096"),
        ("ba^ng", "my modé/effects/impacts/001-new.imp", "sample boom"),
        ("12^0", SCENE, "set_game_var new, 1"),
        ("go_to ^ẘell", SCENE, "point new 1"),
        ("goto ^patrol", SCENE, "set_track new;"),
    ];
    for (marked, path, wanted) in cases {
        let sandbox = project();
        let (before, mut editor) = (build(&sandbox), Editor::new(&sandbox));
        editor.open(SCENE);
        let prepared = editor.ask("prepareRename", SCENE, marked, json!({}))["result"].clone();
        assert_eq!(prepared["placeholder"], editor.words(SCENE, &prepared["range"]));
        let answer = editor.ask("rename", SCENE, marked, json!({ "newName": "new" }));
        editor.save(&answer);
        assert!(sandbox.text(path).contains(wanted) && build(&sandbox) == before, "{marked}");
    }
}

#[test]
fn a_rename_that_cannot_work_says_why() {
    let sandbox = project();
    let mut editor = Editor::with(&sandbox, json!({}));
    editor.open(SCENE);
    let cases = [
        ("12^0", "Clovers", "already the name of game_var"),
        ("actor ^guard", "Penguin", "already the name of another"),
        ("actor ^guard", "a b", "is not a name"),
        ("^hero", "twinsen", "always `hero`"),
        ("^say", "tell", "no name here"),
        ("^bang", "new", "move files"),
    ];
    for (marked, name, wanted) in cases {
        let answer = editor.ask("rename", SCENE, marked, json!({ "newName": name }));
        assert!(answer["error"]["message"].to_string().contains(wanted), "{answer}");
    }
    let answer = editor.ask("rename", SCENE, "^boom", json!({ "newName": "new" }));
    assert_eq!(answer["result"]["changes"].as_object().unwrap().len(), 3);
}

#[test]
fn formatting_keeps_line_ends_and_leaves_a_broken_text_alone() {
    let sandbox = project();
    let mut editor = opened(&sandbox);
    let options = || json!({ "options": { "tabSize": 8, "insertSpaces": false } });
    editor.replace(SCENE, "  life {", "life   {");
    let answer = editor.ask("formatting", SCENE, "^", options());
    let text = editor.edited(SCENE, &answer["result"]);
    assert!(text.starts_with("\u{feff}# 🙂\r\n") && text.contains("\r\n  life {\r\n"), "{text}");
    let answer = editor.ask("formatting", IMPACT, "^", options());
    assert!(editor.edited(IMPACT, &answer["result"]).contains("\nsample sample=boom pitch=4096"));
    editor.replace(SCENE, "life   {", "life");
    assert_eq!(editor.ask("formatting", SCENE, "^", options()).get("result"), Some(&Value::Null));
}

#[test]
fn symbols_nest_as_the_scene_does() {
    let sandbox = project();
    let mut editor = opened(&sandbox);
    let symbols = editor.ask("documentSymbol", SCENE, "^", json!({}))["result"].clone();
    let names = symbols.as_array().unwrap().iter().map(|it| it["name"].as_str().unwrap());
    assert_eq!(Vec::from_iter(names), ["été", "ẘell", "yard", "hero", "penguin", "guard"]);
    let track = &symbols[5]["children"][1];
    assert!(editor.words(SCENE, &track["range"]).ends_with("goto patrol }"));
    assert_eq!(editor.words(SCENE, &track["children"][0]["selectionRange"]), "patrol");
    assert_eq!(editor.ask("documentSymbol", IMPACT, "^", json!({}))["result"][1]["name"], "sample");
}
