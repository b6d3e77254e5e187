//! After a rename, the project builds to the same bytes.

use std::collections::BTreeMap;
use std::sync::Arc;

use bytes::Bytes;
use lba2_content::{Content, Game, Manifest, MemoryFiles};
use lba2_formats::Namespace::{self, Animation, Character, FixedBody, GameVar, Impact, Sample};

type Tree = BTreeMap<String, Bytes>;

const IMPACT: &str = "effects/impacts/001-bang.imp";
const SCENE: &str = "scenes/000.scene";
const ENTITY: &str = "entities/000.toml";

fn tree() -> Tree {
    let files = [
        ("lba2kit.toml", "format = 1\nallow = ['hits-owner in impact Bang']\n"),
        (
            "names.toml",
            "\u{feff}[sample]\r\nboom = 3 # loud\r\nthud = 3\r\nclick = 4\r\n[body]\r\nplank = 2\r\n\
             [animation]\r\nwalk = 5\r\n[character]\r\nwalk = 6\r\n",
        ),
        (IMPACT, "; é boom\nsample BOOM 1 2 3\nsample thud 1 2 3\nflow_obj 0 OBJ\\PLANK.O3D 0\n"),
        (
            SCENE,
            "hero { life { if game_var(clovers) == 1 { play_sample boom } } }\nactor boom { }\n",
        ),
        (
            ENTITY,
            "\u{feff}[[body]]\nid = 0\ncharacter = 'walk'\n[[animation]]\nid = 'walk'\n\
             animation = 'walk'\n[[animation]]\nid = 0\nanimation = \"Walk\"\n",
        ),
    ];
    files.into_iter().map(|(path, text)| (path.into(), text.into())).collect()
}

fn compile(tree: &Tree) -> Content {
    let files = Arc::new(MemoryFiles::from_iter(tree.clone()));
    Content::compile(files.clone(), Manifest::read(&*files).unwrap(), Game::default())
}

#[track_caller]
fn renamed(mut tree: Tree, namespace: Namespace, number: i64, name: &str) -> Tree {
    let before = compile(&tree);
    let renaming = before.rename(namespace, number, name).unwrap();
    for (path, content) in renaming.outcome(before.files()).unwrap() {
        match content {
            Some(content) => tree.insert(path, content),
            None => tree.remove(&path),
        };
    }
    let after = compile(&tree);
    assert_eq!(after.names().number(namespace, name), Some(number));
    assert_eq!(after.findings().len(), before.findings().len());
    assert!(after.game().changed_files().unwrap() == before.game().changed_files().unwrap());
    tree
}

fn text<'a>(tree: &'a Tree, path: &str) -> &'a str {
    str::from_utf8(&tree[path]).unwrap()
}

#[test]
fn only_the_uses_of_that_name_change() {
    assert_eq!(compile(&tree()).findings(), []);
    let (old, new) = (tree(), renamed(tree(), Sample, 3, "éclat"));
    assert_eq!(text(&new, IMPACT), text(&old, IMPACT).replace("BOOM", "éclat"));
    assert_eq!(text(&new, SCENE), text(&old, SCENE).replacen("boom", "éclat", 1));
    assert_eq!(text(&new, "names.toml"), text(&old, "names.toml").replace("boom", "\"éclat\""));
    assert!(text(&renamed(tree(), FixedBody, 2, "log"), IMPACT).contains("OBJ\\log.O3D"));
}

#[test]
fn a_toml_source_changes_only_where_the_word_is_that_name() {
    let (old, new) = (tree(), renamed(tree(), Animation, 5, "long_stride"));
    let expected = text(&old, ENTITY).replace("animation = 'walk'", "animation = 'long_stride'");
    assert_eq!(text(&new, ENTITY), expected.replace("Walk", "long_stride"));
    assert!(text(&renamed(tree(), Character, 6, "a"), ENTITY).contains("character = 'a'"));
}

#[test]
fn files_move_and_the_manifest_follows() {
    let new = renamed(tree(), Impact, 1, "blast");
    assert!(!new.contains_key(IMPACT) && new.contains_key("effects/impacts/001-blast.imp"));
    assert!(text(&new, "lba2kit.toml").contains("in impact blast'"));
    assert!(renamed(tree(), Namespace::Scene, 0, "home").contains_key("scenes/000-home.scene"));
}

#[test]
fn a_thing_with_no_file_is_named_in_the_names_file() {
    assert!(text(&renamed(tree(), GameVar, 120, "met"), "names.toml").contains("met = 120\r\n"));
    let bare = Tree::from_iter(tree().into_iter().filter(|(path, _)| path == "lba2kit.toml"));
    assert_eq!(text(&renamed(bare, Sample, 1, "a"), "names.toml"), "[sample]\na = 1\n");
}

#[test]
fn a_script_with_errors_follows_too() {
    let mut tree = tree();
    tree.insert(SCENE.into(), "hero { life { if oops == 1 { play_sample boom\n".into());
    assert!(text(&renamed(tree, Sample, 3, "pop"), SCENE).contains("play_sample pop"));
}

#[test]
fn what_cannot_work_is_refused() {
    let refusal = |tree: &Tree, namespace, number, name| {
        compile(tree).rename(namespace, number, name).unwrap_err().to_string()
    };
    for name in ["", "9a", "a b", "a/../b", "a-", "a\"b"] {
        assert!(refusal(&tree(), Sample, 3, name).contains("is not a name"), "{name}");
    }
    assert!(refusal(&tree(), Sample, 3, "CLICK").contains("already the name of sample 4"));
    assert!(refusal(&tree(), GameVar, 120, "clovers").contains("already the name of game_var"));
    assert!(refusal(&tree(), Sample, 3, "or").contains("word of the scene language"));
    let mut broken = tree();
    broken.insert(ENTITY.into(), "[[animation\nanimation = 'walk'".into());
    assert!(refusal(&broken, Animation, 5, "run").contains("entities/000.toml has errors"));
}
