//! What an editor is told of a scene agrees with the compiler.

use lba2_lang::survey::Sort;
use lba2_lang::{impact, scene};

use crate::{compile, names, read, records};

fn samples() -> Vec<String> {
    let manual = String::from_utf8(read("docs/scenes.md")).unwrap().replace('\r', "");
    let example = manual.split("```scene\n").nth(1).unwrap().split("```").next().unwrap();
    let scenes = records("scripts/SCENE.HQR").into_iter().step_by(5);
    scenes.map(|(_, bytes)| scene::decompile(&bytes, &names())).chain([example.into()]).collect()
}

#[test]
fn renaming_every_name_of_a_scene_changes_no_byte() {
    for text in samples() {
        let survey = scene::survey(&text, &names());
        let mut renamed = text.clone();
        for it in survey.mentions.iter().rev().filter(|it| it.name.is_some()) {
            if !matches!(it.sort, Some(Sort::Asset(_))) && !it.is_called("hero") {
                let declaration = survey.declaration(it).unwrap_or_else(|| panic!("{it:?}"));
                renamed.replace_range(it.span.clone(), &format!("n{}", declaration.span.start));
            }
        }
        assert!(compile(&renamed) == compile(&text));
    }
}

#[test]
fn a_brace_that_is_amiss_costs_no_declaration() {
    let text = samples().pop().unwrap();
    let declared = |text: &str| {
        let mentions = scene::survey(text, &names()).mentions.into_iter().filter(|it| it.declares);
        Vec::from_iter(mentions.map(|it| (it.sort, it.name)))
    };
    let broken = [text.replace("== 0 {", "== 0"), text.replace("alarm, 1\n      }", "alarm, 1")];
    let closings = text.match_indices('}').map(|(at, _)| [&text[..at], &text[at + 1..]].concat());
    for broken in closings.chain(broken) {
        assert_eq!(declared(&broken), declared(&text), "{broken}");
    }
}

#[test]
fn any_half_typed_text_can_be_surveyed_and_completed() {
    let odd = "flow_obj 1 é\\🙂.O3D force== ; x\nEND\n@ @é: \"🙂 } { ( -> case \x1a raw 0";
    let text = samples().pop().unwrap() + odd;
    for (at, _) in text.char_indices().step_by(5) {
        for (text, at) in [(&text[..at], at), (&text[at..], 0), (&text[..], at)] {
            let surveys = [scene::survey(text, &names()), impact::survey(text, &names())];
            let mentions = surveys.into_iter().flat_map(|it| it.mentions).map(|it| it.span);
            let places = [scene::complete, impact::complete].map(|it| it(text, at, &names()).span);
            assert!(mentions.chain(places).all(|span| text.get(span).is_some()), "{text}");
        }
    }
}
