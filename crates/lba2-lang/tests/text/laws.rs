//! What holds for any bytes and any text.

use lba2_formats::{Namespace, offset_table};
use lba2_lang::blob::{self, Kind};
use lba2_lang::{Diagnostic, Names, Spot, flow, impact, render, shape};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;

type Errors = Vec<Diagnostic>;

struct Form {
    decompile: fn(&[u8], &Names) -> String,
    is_readable: fn(&[u8]) -> bool,
    compile: fn(&str, &Names) -> Result<Vec<u8>, Errors>,
    format: fn(&str) -> Result<String, Errors>,
    locate: fn(&str, &[Spot]) -> Vec<Option<lba2_lang::Span>>,
}

macro_rules! forms {
    ($($form:ident),*) => {[$(Form {
        decompile: $form::decompile,
        is_readable: $form::is_readable,
        compile: $form::compile,
        format: $form::format,
        locate: $form::locate,
    }),*]};
}

const FORMS: [Form; 3] = forms![impact, flow, shape];

#[rustfmt::skip]
const PIECES: &[&str] = &[
    " ", " ", "\n", "\n", "\r\n", "\r", "\t", "\n\n", "=", " = ", ",", "[", "]", "{", "}", ".", "\"",
    " ; note\n", " # note\n", "\n# note\n", "\u{feff}", "\x1a", "\0", "é", "-", "0x", " 1", " 2 ",
    "99999999999999999999", "\nflow 1", " FLOW_O 1 end 2 ", " sp 1 2\n3 4 5 6", " END ", "flow=",
    "\nraw 03", "\nraw_end 00", "\nimpact 0:", " (3 bytes)", " (empty)", "\n??? 0x0b (stop)",
    "\n=== command frequency\n", "\nFLOW: 2\n", "\n9 bytes, 2 impact slots\n", "\ntable 0 end\n",
    "\n[flow.0]\n", "\n[shape.1]\n", "\ncut = '01'\n", "\nspare = \"\"\"\r\n01\"\"\"\n",
];

/// Names that could be taken for something else.
fn awkward_names() -> Names {
    let mut names = Names::default();
    for &namespace in Namespace::ALL {
        for (number, name) in (0..).zip(["end", "flow", "S", "Éclair", "a-b", "raw"]) {
            names.insert(namespace, number, name).unwrap();
        }
    }
    names
}

fn bytes() -> impl Strategy<Value = Vec<u8>> {
    let byte = prop_oneof![4 => 0..12u8, 1 => any::<u8>()];
    prop_oneof![vec(byte.clone(), 0..60), vec(byte, 36)]
}

/// A correct text with a few pieces put in, so that it often still compiles.
fn edited(mut text: String, edits: &[(Index, &str)]) -> String {
    for (place, piece) in edits {
        let gaps: Vec<_> = text.match_indices([' ', '\n']).map(|(at, _)| at).chain([0]).collect();
        text.insert_str(*place.get(&gaps), piece);
    }
    text
}

fn check_text(form: &Form, text: &str) {
    let names = awkward_names();
    let compiled = (form.compile)(text, &names);
    for error in compiled.as_ref().err().into_iter().flatten() {
        assert!(text.get(error.span.clone()).is_some(), "{error:?}");
        assert!(render(error, None, "file", text).contains("file"));
    }
    let spots = [Spot::item(1).with_field("lines"), Spot::field("max_y"), Spot::item(0)];
    assert!((form.locate)(text, &spots).into_iter().flatten().all(|span| text.get(span).is_some()));
    for kind in [Kind::Impacts, Kind::Flows, Kind::Shapes] {
        let errors = blob::compile(kind, text, &names).err().unwrap_or_default();
        assert!(errors.iter().all(|error| text.get(error.span.clone()).is_some()));
    }
    let Ok(formatted) = (form.format)(text) else { return assert!(compiled.is_err()) };
    assert_eq!((form.format)(&formatted).as_ref(), Ok(&formatted));
    assert_eq!((form.compile)(&formatted, &names).ok(), compiled.ok(), "{formatted}");
    assert_eq!(formatted.matches("note").count(), text.matches("note").count());
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Default::default()
    })]

    #[test]
    fn any_bytes_come_back_from_formatted_text(bytes in bytes()) {
        let names = awkward_names();
        for form in FORMS {
            let text = (form.decompile)(&bytes, &names);
            prop_assert_eq!((form.compile)(&text, &names), Ok(bytes.clone()));
            prop_assert_eq!((form.format)(&text), Ok(text.clone()));
            let is_raw = |line: &str| ["raw", "cut", "spare"].iter().any(|w| line.starts_with(w));
            prop_assert_eq!((form.is_readable)(&bytes), !text.lines().any(is_raw));
            prop_assert!(!text.contains("Not a"), "needed the last resort:\n{}", text);
        }
    }

    #[test]
    fn formatting_an_edited_text_keeps_its_bytes_and_comments(
        bytes in bytes(),
        edits in vec((any::<Index>(), select(PIECES)), 1..4),
    ) {
        for form in FORMS {
            check_text(&form, &edited((form.decompile)(&bytes, &awkward_names()), &edits));
        }
    }

    #[test]
    fn any_table_that_points_into_its_blob_comes_back(
        items in vec(bytes(), 0..5),
        moves in vec((any::<Index>(), any::<Index>()), 0..3),
    ) {
        let mut bytes = offset_table::write(&items).unwrap();
        let (closing, length) = (items.len(), bytes.len());
        for (slot, target) in moves.iter().filter(|_| closing > 0) {
            let slot = 1 + slot.index(closing);
            let least = if slot == closing { 0 } else { 4 * (closing + 1) };
            let offset = (least + target.index(length + 1 - least)) as u32;
            bytes[4 * slot..][..4].copy_from_slice(&offset.to_le_bytes());
        }
        let names = awkward_names();
        for kind in [Kind::Impacts, Kind::Shapes] {
            let text = blob::decompile(kind, &bytes, &names).map(|decompiled| decompiled.text);
            if !matches!(text, Err(blob::Error::OtherKind(_))) {
                prop_assert_eq!(&blob::compile(kind, &text?, &names).unwrap().bytes, &bytes);
            }
        }
    }

    #[test]
    fn no_text_panics(pieces in vec(select(PIECES), 0..12), noise in vec(any::<char>(), 0..4)) {
        let text = pieces.concat() + &String::from_iter(noise);
        FORMS.iter().for_each(|form| check_text(form, &text));
    }
}
