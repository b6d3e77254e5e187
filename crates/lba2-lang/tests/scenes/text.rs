//! Formatting, errors, and input that is damaged.

use std::sync::LazyLock;

use lba2_formats::scene::Scene;
use lba2_hqr::Bytes;
use lba2_lang::scene;
use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::RngSeed;

use crate::{compile, names, records};

static SCENES: LazyLock<Vec<Bytes>> = LazyLock::new(|| {
    let all = ["scripts/SCENE.HQR", "game/scene.hqr"].into_iter().flat_map(records);
    all.map(|(_, bytes)| bytes).filter(|bytes| bytes.len() < 1500).collect()
});

const UNTIDY: &str = "\
# A guard.
point   well 1,2 ,3 # dry


hero{position 1,2,3}
actor guard {
life {
      # First of all.
behaviour start {
if distance( hero )<1500 and   # near
zone==1 {say 42} else { set_track patrol }
} }
track {
label 0 patrol :
go_to well;goto patrol
# Never reached.
}
}
# The end.";

#[test]
fn formatting_keeps_comments_and_meaning_and_is_stable() {
    let tidy = scene::format(UNTIDY).unwrap();
    let comments = |text: &str| -> Vec<String> {
        text.lines().filter_map(|line| Some(line.split_once('#')?.1.into())).collect()
    };
    assert_eq!(comments(&tidy), comments(UNTIDY));
    assert!(tidy.contains("\n      if distance(hero) < 1500 and  # near\n"), "{tidy}");
    assert_eq!(scene::format(&tidy).unwrap(), tidy);
    assert_eq!(compile(&tidy), compile(UNTIDY));
}

#[test]
fn formatting_keeps_spaces_that_are_not_the_languages() {
    for text in ["ligh\x0bt 1, 2\n", "var a\u{3000}\n"] {
        assert_eq!(scene::format(text).unwrap(), text);
    }
    let once = scene::format("wait_do\x0bor\nstop\n").unwrap();
    assert_eq!(scene::format(&once).unwrap(), once);
}

#[test]
fn habits_of_typing_and_saving_make_no_difference() {
    let habits = [
        format!("\u{feff}{UNTIDY}"),
        UNTIDY.replace('\n', "\r\n"),
        UNTIDY.replace(' ', "\t"),
        UNTIDY.to_uppercase(),
        UNTIDY.replace('\n', "  \n\n"),
        UNTIDY.replace('{', "\n{"),
        UNTIDY.replace("say", "LM_MESSAGE").replace("go_to", "GOTO_POINT"),
    ];
    for text in habits {
        assert_eq!(compile(&text), compile(UNTIDY), "{text}");
    }
}

#[test]
fn five_mistakes_give_five_errors_at_their_places() {
    let text = "\
point well 1, 2, 3
hero { position 1, 2, 3 }
actor guard {
  armor 3
  life {
    behaviour start {
      if distance(nobody) < 1500 { sya 42 }
      set_track petrol
    }
  }
  track { label 0 patrol: go_to well; wait_seconds 300; goto patrol }
}";
    let errors = scene::compile(text, &names()).unwrap_err();
    let marked: Vec<_> = errors.iter().map(|error| &text[error.span.clone()]).collect();
    assert_eq!(marked, ["armor", "nobody", "sya", "petrol", "300"]);
    assert_eq!(errors[3].help.as_deref(), Some("did you mean `patrol`?"));
}

#[test]
fn named_zones_share_a_number_only_when_they_say_so() {
    let text = "hero {}; zone scenario yard { number 0 }; zone scenario hall {}; zone ladder up {}";
    let errors = scene::compile(text, &names()).unwrap_err();
    assert_eq!(Vec::from_iter(errors.iter().map(|error| &text[error.span.clone()])), ["hall"]);
    compile(&text.replace("hall {}", "hall { number 0 }"));
}

#[test]
fn nesting_past_the_limit_is_refused() {
    let script = |body: String| format!("hero {{ life {{ {body} }} }}");
    let blocks = script("if zone == 1 { ".repeat(10_000) + &"}".repeat(10_000));
    let brackets = script(format!("if {}zone == 1 {{}}", "(".repeat(10_000)));
    for text in [blocks, brackets] {
        assert!(scene::compile(&text, &names()).unwrap_err()[0].message.contains("100 deep"));
    }
}

const PIECES: &[&str] = &[
    "",
    "{",
    "}",
    "(",
    ")",
    ";",
    ":",
    ",",
    "\n",
    "#",
    "\"",
    "->",
    "@",
    "@at0",
    "-1",
    "99999999999",
    "é",
    "\u{1f600}",
    " and ",
    " or ",
    " else ",
    " none ",
    "\nbreak\n",
    "\ncase 1 {}\n",
    "\nlabel\n",
];

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Default::default()
    })]

    #[test]
    fn damaged_bytes_come_back_the_same(
        choice: Index,
        changes in prop::collection::vec(any::<(Index, u8)>(), 1..6),
    ) {
        let mut bytes = choice.get(&SCENES).to_vec();
        for (place, value) in changes {
            *place.get_mut(&mut bytes) = value;
        }
        let text = scene::decompile(&bytes, &names());
        prop_assert!(compile(&text) == bytes);
        prop_assert_eq!(text.starts_with("settings"), Scene::read(&bytes).is_ok());
        prop_assert_eq!(text.contains("raw \"") && scene::is_readable(&bytes), false, "{}", text);
    }

    #[test]
    fn damaged_text_gives_errors_within_it_or_survives_formatting(
        choice: Index,
        changes in prop::collection::vec((any::<Index>(), 0..8usize, prop::sample::select(PIECES)), 1..4),
    ) {
        let mut text = scene::decompile(&choice.get(&SCENES)[..], &names());
        for (place, length, piece) in changes {
            let start = place.index(text.len());
            if text.get(start..start + length).is_some() {
                text.replace_range(start..start + length, piece);
            }
        }
        let compiled = scene::compile(&text, &names());
        for error in compiled.as_ref().err().into_iter().flatten() {
            prop_assert!(text.get(error.span.clone()).is_some());
        }
        if let Ok(tidy) = scene::format(&text) {
            prop_assert_eq!(scene::compile(&tidy, &names()).ok(), compiled.ok());
            prop_assert_eq!(scene::format(&tidy).unwrap(), tidy);
        }
    }
}

#[test]
fn an_outline_differs_only_where_the_scene_was_edited() {
    let rows = |text: &str| {
        let rows = scene::outline(&compile(text)).into_iter().filter(|row| row.1 != "checksum");
        rows.map(|(_, head, values)| format!("{head} {values}")).collect::<Vec<_>>()
    };
    let one = rows("hero {}; point well 4, 5, 6");
    let mut two = rows("hero {}; point gate 1, 2, 3; point well 4, 5, 6");
    assert_eq!(two.remove(one.len() - 1), "point 1, 2, 3");
    assert_eq!(one, two);
    assert_ne!(
        rows("hero { life { if zone == 1 { say 1; say 2 } } }"),
        rows("hero { life { if zone == 1 { say 1 }; say 2 } }")
    );
}
