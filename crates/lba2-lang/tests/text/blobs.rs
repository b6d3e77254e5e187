//! All the items of a kind in one text.

use lba2_lang::blob::{Error, Kind, compile, decompile};

use crate::{assert_errors, habits, names};

/// An empty slot, an impact with no end and two with an unknown opcode.
const LISTING: &str = "\
34 bytes, 6 impact slots
impact 0: (3 bytes)
    FLOW flow=7
    END
impact 1: (empty)
impact 2: (2 bytes)
    FLOW flow=8
impact 3: (1 bytes)
    ??? 0x0b (stop)
impact 4: (4 bytes)
    FLOW flow=9
    ??? 0x01 (stop)
impact 5: (empty)

=== command frequency across all impacts ===
  FLOW: 3
  ???: 2
  END: 1
";

fn blob(slots: &[u32], items: &[u8]) -> Vec<u8> {
    slots.iter().flat_map(|slot| slot.to_le_bytes()).chain(items.iter().copied()).collect()
}

fn impacts(text: &str) -> Vec<u8> {
    compile(Kind::Impacts, text, &names()).unwrap().bytes
}

#[test]
fn the_communitys_listing_compiles_to_its_blob() {
    let expected = blob(&[24, 27, 27, 29, 30, 34], &[3, 7, 0, 3, 8, 11, 3, 9, 1, 0]);
    for text in habits(LISTING) {
        assert_eq!(impacts(&text), expected, "{text}");
    }
    assert_eq!(impacts(&lba2_lang::impact::format(LISTING).unwrap()), expected);
}

#[test]
fn a_listing_may_lack_the_closing_slot() {
    let text = "7 bytes, 1 impact slots\nimpact 0: (3 bytes)\n    FLOW flow=7\n    END\n";
    assert_eq!(impacts(text), blob(&[4], &[3, 7, 0]));
}

#[test]
fn commands_under_the_closing_slot_are_a_new_impact() {
    let text = "4 bytes, 1 impact slots\nimpact 0: (empty)\n    FLOW flow=7\n";
    assert_eq!(impacts(text), blob(&[8, 11], &[3, 7, 0]));
}

#[test]
fn what_a_listing_leaves_out_is_not_passed_over() {
    let text = LISTING.replace("(4 bytes)", "(9 bytes)").replace("(2 bytes)", "(-2 bytes)");
    let expected = [("impact 2: (-2 bytes)", "out of order"), ("??? 0x01 (stop)", "6 bytes")];
    assert_errors(&text, compile(Kind::Impacts, &text, &names()), &expected);

    let spare = compile(Kind::Impacts, &LISTING.replace("(3 bytes)", "(5 bytes)"), &names());
    assert_eq!(spare.unwrap().notes[0].message, "this impact is listed with 5 bytes and has 3");
}

#[test]
fn a_text_with_no_headers_is_one_item() {
    assert_eq!(impacts("flow sparks"), blob(&[8, 11], &[3, 65, 0]));
    let shape = compile(Kind::Shapes, "colour = 5\npoints = []\nlines = []", &names());
    assert_eq!(shape.unwrap().bytes, blob(&[8, 11], &[5, 0, 0]));
}

#[test]
fn headers_give_the_order() {
    let text = "impact 2:\nflow 2\nimpact 0 first:\nimpact:\nflow 1";
    assert_eq!(impacts(text), blob(&[16, 17, 20, 23], &[0, 3, 1, 0, 3, 2, 0]));
}

#[test]
fn numbers_and_names_are_checked() {
    let text = "flow 1\nimpact 0 a:\nimpact 0:\nimpact 2 A:";
    let expected = [
        ("flow 1", "no impact"),
        ("impact 0:", "twice"),
        ("impact 2 A:", "impact 1 is missing"),
        ("impact 2 A:", "already the name"),
    ];
    assert_errors(text, compile(Kind::Impacts, text, &names()), &expected);
    let text = "[flow.0]\ncut = '00'\n[flow.x]";
    let expected = [("[flow.0]", "not 36"), ("x", "not the number")];
    assert_errors(text, compile(Kind::Flows, text, &names()), &expected);
}

#[test]
fn an_unusual_table_follows_edits() {
    let bytes = blob(&[20, 22, 21, 20, 0], &[0, 0, 3, 1, 0]);
    let text = decompile(Kind::Impacts, &bytes, &names()).unwrap().text;
    assert!(text.contains("\ntable 0 1 2 0 @0\n"), "{text}");
    let edited = text.replace("impact 0:", "impact 0:\nflow 9");
    assert_eq!(impacts(&edited), blob(&[20, 24, 23, 20, 0], &[3, 9, 0, 0, 3, 1, 0]));
    let added = text + "impact 5:";
    assert_errors(&added, compile(Kind::Impacts, &added, &names()), &[("impact 5:", "slot 5")]);
}

#[test]
fn what_is_no_blob_is_refused() {
    let error = |kind, bytes: &[u8]| decompile(kind, bytes, &names()).unwrap_err();
    let two = blob(&[12, 15, 18], &[3, 1, 0, 3, 2, 0]);
    assert_eq!(error(Kind::Shapes, &[]), Error::Empty);
    assert_eq!(error(Kind::Impacts, &two[..17]), Error::Cut { expected: 18, found: 17 });
    assert_eq!(error(Kind::Flows, &[1; 40]), Error::Cut { expected: 72, found: 40 });
    assert_eq!(error(Kind::Flows, &two), Error::OtherKind(Kind::Impacts));
    assert!(matches!(error(Kind::Impacts, b"some text"), Error::Table(_)));
}

#[test]
fn a_text_past_4_mib_is_neither_read_nor_written() {
    let text = "flow 7".to_owned() + &" ".repeat((4 << 20) - 6);
    assert_eq!(impacts(&text), impacts("flow 7"));
    for kind in [Kind::Impacts, Kind::Flows, Kind::Shapes] {
        let errors = compile(kind, &format!("{text} "), &names()).unwrap_err();
        assert_eq!(errors[0].message, "the text is larger than the limit of 4 MiB");
    }
    let (spare, slots) = (vec![0; 3 << 19], [8, 8 + (3 << 19)]);
    assert_eq!(decompile(Kind::Impacts, &blob(&slots, &spare), &names()), Err(Error::TextTooLarge));
}
