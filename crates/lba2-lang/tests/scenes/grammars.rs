//! The word lists of the editors' grammars agree with the tables.

use std::collections::BTreeSet;

use lba2_formats::impact::Spec;
use lba2_lang::scene;

use crate::{names, read};

/// The words of the list that starts with `start`, in each editor's grammar.
fn lists(language: &str, start: &str) -> [BTreeSet<String>; 2] {
    [format!("vscode/syntaxes/{language}.tmLanguage.json"), format!("neovim/syntax/{language}.vim")]
        .map(|path| String::from_utf8(read(&format!("editors/{path}"))).unwrap())
        .map(|text| {
            let text = text.replace(' ', "|");
            let list = text[text.find(start).unwrap()..].split([')', '\r', '\n']).next().unwrap();
            list.split('|').map(String::from).collect()
        })
}

#[test]
fn the_grammars_list_every_command_of_an_impact() {
    let commands = Spec::ALL.iter().map(|spec| spec.keyword).chain(["raw", "raw_end"]);
    let commands: BTreeSet<_> = commands.map(String::from).collect();
    assert_eq!(lists("lba2impact", "sample|"), [commands.clone(), commands]);
}

#[test]
fn the_grammars_list_only_words_that_a_scene_has() {
    let starts = ["", "sound { ", "hero { ", "hero { life { ", "hero { track { "];
    let places = starts.into_iter().chain(["hero { life { if zone == 1 "]);
    let choices = places.flat_map(|text| scene::complete(text, text.len(), &names()).choices);
    let known: BTreeSet<_> = choices.map(|choice| choice.word).collect();
    for list in ["if|if_", "actor|", "hero|life"].into_iter().flat_map(|it| lists("lba2scene", it))
    {
        assert!(list.len() > 5 && list.is_subset(&known), "{:?}", list.difference(&known));
    }
}
