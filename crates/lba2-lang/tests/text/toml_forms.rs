//! One flow or shape per text.

use lba2_lang::{Spot, flow, shape};

use crate::{assert_errors, habits, names};

const FLOW: &str = "\
alpha = 1\nbeta = 2\nalpha_spread = 3\nbeta_spread = 4\nmin = [5, 6, 7]\nmax = [8, 9, 10]
delay = 11\nspeed = 12\nweight = 13\ncount = 14\nramp = 15\nfirst_colour = 16\ncolour_range = 17\n";
const SHAPE: &str = "colour = 79\npoints = [[-1, 2], [256, 4]]\nlines = [[0, 1]]\n";
const SHAPE_BYTES: &[u8] = &[79, 2, 255, 255, 2, 0, 0, 1, 4, 0, 1, 0, 1];

fn flow_bytes() -> Vec<u8> {
    (1..=15).flat_map(|value| [value, 0]).chain([16, 17, 0, 0, 0, 0]).collect()
}

#[test]
fn known_texts_compile_however_they_are_saved() {
    for text in habits(FLOW) {
        assert_eq!(flow::compile(&text, &names()), Ok(flow_bytes()), "{text}");
    }
    for text in habits(SHAPE) {
        assert_eq!(shape::compile(&text, &names()).unwrap(), SHAPE_BYTES, "{text}");
    }
}

#[test]
fn a_flow_takes_the_engines_names() {
    let text = FLOW.replace("min = [5, 6, 7]", "XMin = 5\nmin_y = 6\nmin-z = 0x7");
    assert_eq!(flow::compile(&text.replace("count", "NbDot"), &names()), Ok(flow_bytes()));
}

#[test]
fn every_error_of_a_flow_is_found() {
    let text = (FLOW.replace("speed", "sped").replace("= 16", "= 256").replace(", 7]", "]"))
        .replace("count = 14", "COUNT = 1.5\nNbDot = 1\nmax_y = 99")
        .replace("ramp = 15\n", "");
    let expected = [
        ("", "lacks `ramp`"),
        ("[5, 6]", "expected 3 numbers"),
        ("sped", "did you mean `speed`?"),
        ("1.5", "whole number"),
        ("NbDot", "`count` is given twice"),
        ("99", "`max` already gives this"),
        ("256", "from 0 to 255"),
    ];
    assert_errors(&text, flow::compile(&text, &names()), &expected);
}

#[test]
fn a_syntax_error_hides_no_other() {
    let text = FLOW.replace("= 2", "= two").replace("= 13", "= 70000") + "ramp = 1\n";
    let expected = [("two", "whole number"), ("70000", "does not fit"), ("ramp", "only one")];
    assert_errors(&text, flow::compile(&text, &names()), &expected);
}

#[test]
fn a_space_that_toml_refuses_is_named() {
    let text = SHAPE.replace("= 79", "=\u{a0}79");
    assert_errors(&text, shape::compile(&text, &names()), &[("\u{a0}", "U+00A0")]);
}

#[test]
fn every_error_of_a_shape_is_found() {
    let text =
        format!("colour = -1\npoints = [3, [0, 40000]]\nlines = [{}[9, 9]]", "[0,0],".repeat(255));
    let expected =
        [("-1", "0 to 255"), ("3", "[x, y]"), ("40000", "32767"), ("[9, 9]", "at most 255 lines")];
    assert_errors(&text, shape::compile(&text, &names()), &expected);
}

#[test]
fn only_the_odd_piece_of_a_shape_is_raw() {
    let cut = shape::decompile(&SHAPE_BYTES[..12], &names());
    assert!(cut.contains("[256, 4],") && cut.ends_with("cut = \"01 00\"\n"), "{cut}");
    let long = shape::decompile(&[SHAPE_BYTES, &[171]].concat(), &names());
    assert!(long.contains("[0, 1],") && long.ends_with("spare = \"ab\"\n"), "{long}");
}

#[test]
fn formatting_changes_white_space_only() {
    let text =
        "\u{feff}\r\n  Colour=0x4f#red\r\n\r\n\r\npoints=[ # two\n[ -1,2 ],#a\n\t# b\n[256 ,4]]";
    let formatted =
        "Colour = 0x4f  #red\n\npoints = [  # two\n  [-1, 2],  #a\n  # b\n  [256, 4]]\n";
    assert_eq!(shape::format(text).unwrap(), formatted);
}

#[test]
fn spots_are_found() {
    let in_flow = |spot| flow::locate(FLOW, &[spot]).remove(0).map(|span| &FLOW[span]);
    assert_eq!(in_flow(Spot::field("count")), Some("14"));
    assert_eq!(in_flow(Spot::field("max_y")), Some("9"));
    assert_eq!(in_flow(Spot::field("flags")), None);
    let in_shape = |spot| shape::locate(SHAPE, &[spot]).remove(0).map(|span| &SHAPE[span]);
    assert_eq!(in_shape(Spot::item(1).with_field("points")), Some("[256, 4]"));
    assert_eq!(in_shape(Spot::field("lines")), Some("[[0, 1]]"));
    assert_eq!(in_shape(Spot::item(1).with_field("lines")), None);
}
